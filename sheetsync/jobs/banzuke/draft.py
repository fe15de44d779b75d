"""The coming basho and its draft, which `banzuke`, the board and the report share."""

from dataclasses import dataclass, replace

from sheetsync.banzuke.draft import BanzukeDraft, Place, draft
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.learning import learn
from sheetsync.jobs.banzuke.field import History, gather
from sheetsync.jobs.core.past import directory_today
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.jobs.core.which_basho import UNNAMED
from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.calendar import basho_after, in_order
from sheetsync.league.directory import Directory
from sheetsync.league.editions import LATEST
from sheetsync.league.event import Intention
from sheetsync.league.problem import Cell
from sheetsync.league.readying import Placing
from sheetsync.league.words import basho_key
from sheetsync.replay.journal import Job, Step
from sheetsync.stores.base import Snapshot
from sheetsync.workbook import event_kinds
from sheetsync.workbook.tabs import banzuke, events, history, matches


@dataclass(frozen=True)
class Drafted:
    basho: str
    field: Candidates
    draft: BanzukeDraft
    placings: tuple[Placing, ...]  # The ranks that the Banzuke tab has already.
    directory: Directory
    notes: tuple[str, ...]  # Notes on where the sign-ups came from.

    @property
    def unplaced(self) -> list[Place]:
        return [place for place in self.draft.places if place.id not in self.field.pinned]

    @property
    def is_published(self) -> bool:
        return bool(self.placings) and not self.unplaced


def coming_basho(reading: Reading, past: History) -> str:
    """The basho to draft for: a later one named in the Banzuke tab or Settings, if any.

    Otherwise it is the next in the calendar.
    """
    over = {basho_key(name) for name in past}
    published = in_order(reading.sheet[banzuke.TAB].basho_names)
    last_over = max((n for n, name in enumerate(published) if basho_key(name) in over), default=-1)
    for name in (*published[last_over + 1 :][-1:], reading.setup.basho):
        if name and basho_key(name) not in over and in_order([*past, name])[-1] == name:
            return name
    return basho_after(list(past)[-1]) if past else UNNAMED


def draft_for(reading: Reading, past: History, name: str, form: Snapshot | None) -> Drafted | None:
    """Draft the banzuke for the basho `name`. Returns None if the workbook has errors."""
    directory = directory_today(reading)
    event_rows = list(reading.sheet[events.TAB].rows_of(name, with_unnamed=True))
    for who, shikona in events.pending_shikona(event_rows):
        directory.expect(who, shikona)
    wanted = events.of_kinds(event_rows, event_kinds.INTAI, event_kinds.GAUNTLET)
    pending = events.read_for_ready((row for _, row in wanted), directory)
    rows = list(reading.sheet[banzuke.TAB].rows_of(name))
    placings, left_off = banzuke.read(rows, directory), banzuke.left_off(rows, directory)
    coming = Step(Job.READY, name, dict(reading.roster), edition=LATEST)
    standing = SignUps(reading, form).of(coming, directory)
    answers = standing.intentions()
    signed_up = {key for key, each in answers.items() if each.entry is Intention.YES}
    if reading.problems.has_errors:
        return None
    field = gather(reading, past, pending, signed_up, {each.id: each.rank for each in placings})
    field = replace(field, left_off=left_off, habits=learn(field))
    return Drafted(name, field, draft(field), placings, directory, standing.notes)


def refuse_too_early(reading: Reading, past: History, name: str) -> None:
    current, over = reading.setup.basho, {basho_key(each) for each in past}
    rows = reading.sheet[matches.TAB].rows_of(current, with_unnamed=True)
    table = reading.sheet[history.TAB]
    if basho_key(name) in over:
        reading.problems.error(
            Cell(history.TAB.name), f"{name} is over. Give the coming basho's name."
        )
    elif basho_key(current) not in over and current and any(table.rows_of(current)):
        reading.problems.error(
            Cell(history.TAB.name),
            f"The rows of {current} have no Rank, so there is nothing to rank by. Type in each "
            "rikishi's rank in that basho, in the History tab.",
        )
    elif current and basho_key(current) not in over and any(map(matches.is_decided, rows)):
        reading.problems.error(
            Cell(history.TAB.name),
            Advice(
                f"{current} is not in History yet, so there is nothing to rank by. Settle it with ",
                NextStep("sync"),
                ".",
            ),
        )
