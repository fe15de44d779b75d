"""`sync`: apply a basho's bouts, and settle it once it is finished."""

from dataclasses import dataclass, replace

from sheetsync.jobs.careers import imported_bouts
from sheetsync.jobs.careers.new_steps import with_sync_step
from sheetsync.jobs.careers.overview import SyncPreview
from sheetsync.jobs.careers.replay_plan import play_from
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.league.change import Rule
from sheetsync.league.words import basho_key, tidy
from sheetsync.replay.journal import Job
from sheetsync.stores.base import Snapshot
from sheetsync.stores.opening import Location
from sheetsync.stores.text import TextFile


@dataclass(frozen=True)
class Sync(Request[SyncPreview]):
    basho: str | None = None  # The current one, unless given.
    final: bool = False  # Settles it with days missing.
    signup: Location | None = None
    matches: Location | None = None

    def plan(self, books: Books, asked: Asked) -> SyncPreview:
        # An import ignores `only` and sees every row, or it would add a hidden bout a second time.
        planner = Planner.of(books, replace(asked, only=None) if self.matches else asked)
        form, bouts = books.other(self.signup), books.other(self.matches)
        preview = sync(planner, form, self.basho, self.final, bouts=bouts)
        assert isinstance(preview, SyncPreview)
        return preview


def sync(
    planner: Planner,
    form: Snapshot | None,
    basho: str | None,
    final: bool,
    from_ready: bool = False,
    bouts: Snapshot | None = None,
) -> Preview:
    """Plan a sync. With `from_ready`, the basho's `ready` step is replayed first, if it has one."""
    reading = planner.reading
    asked = tidy(basho or "")
    paste = (
        bouts if isinstance(bouts, TextFile) and imported_bouts.is_a_paste(reading, bouts) else None
    )
    file = imported_bouts.read_bouts(reading, bouts) if bouts and not paste else None
    if file and not (asked or reading.setup.basho):
        asked = "".join(file.basho_names[-1:])
    current = current_basho(reading, asked)
    name, sign_ups = asked or current, SignUps(reading, form)
    if file:
        imported_bouts.take_in(planner, file, name, basho_key(name) == basho_key(current))
    elif paste:
        from sheetsync.jobs.careers.pasting import job as pasting  # Slow to load.

        pasting.take_in(planner, paste, name, basho_key(name) == basho_key(current))
    journal = with_sync_step(reading, name, current) if reading.has_roster() else None
    if journal is None:
        return planner.refusal(SyncPreview, name)

    place = journal.find(Job.SYNC, name)
    assert place is not None
    steps = list(journal.steps)
    # `final` is remembered, or the next plain sync would reopen the basho.
    steps[place] = replace(steps[place], final=final or steps[place].final)
    start = place - (from_ready and journal.find(Job.READY, name) is not None)
    return play_from(planner, replace(journal, steps=tuple(steps)), start, sign_ups, current)


def is_corrected(preview: Preview, basho: str) -> bool:
    return bool(corrected(preview, basho))


def corrected(preview: Preview, basho: str) -> frozenset[str]:
    """For whom the preview changes anything in `basho` besides hand edits and derived values.

    Hand edits, such as the next basho's ranks, can wait for whichever job comes next.
    """
    theirs = (each for each in preview.changes if basho_key(each.basho) == basho_key(basho))
    return frozenset(e.id for e in theirs if e.rule not in (Rule.HAND_EDIT, Rule.DERIVED))


def corrected_before(reading: Reading, current: str) -> str:
    """The basho before `current`, if it has a correction, which no later sync would read."""
    steps = reading.found.steps
    for name in [step.basho for step in steps if step.settled and not step.is_for(current)][-1:]:
        if is_corrected(sync(Planner.trial(reading.snapshot), None, name, final=False), name):
            return name
    return ""
