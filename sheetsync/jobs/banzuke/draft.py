"""`banzuke`: draft the next banzuke around the ranks that the team has put in, and check those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sheetsync.banzuke.draft import BanzukeDraft, Place, draft
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.learning import learn
from sheetsync.banzuke.precedents import BASHO_NEEDED
from sheetsync.banzuke.review import faults
from sheetsync.banzuke.standards import OZEKI_RUN
from sheetsync.jobs.banzuke.field import History, gather
from sheetsync.jobs.core.passed_over import warn_of_slips
from sheetsync.jobs.core.past import directory_today, read_history
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import history_rows
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.row_edits import RowValues, edit_rows
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.jobs.core.which_basho import UNNAMED
from sheetsync.league.advice import Advice, NextStep, Pointer
from sheetsync.league.calendar import basho_after, in_order
from sheetsync.league.directory import Directory
from sheetsync.league.editions import LATEST
from sheetsync.league.event import Intention
from sheetsync.league.problem import Cell, Level
from sheetsync.league.readying import Placing
from sheetsync.league.rikishi import Status
from sheetsync.league.words import basho_key, counted, some, tidy
from sheetsync.replay.journal import Job, Step
from sheetsync.stores.base import Snapshot
from sheetsync.stores.opening import Location
from sheetsync.workbook import event_kinds
from sheetsync.workbook.grid import Value
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import banzuke, common, events, history, matches

_TAB = Cell(banzuke.TAB.name)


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


@dataclass(frozen=True)
class BanzukePreview(Preview):
    job = "banzuke"
    draft: tuple[Place, ...] = ()  # The whole of the next banzuke.
    off: tuple[Place, ...] = ()  # The rikishi whom the draft leaves off the banzuke.
    learnt: tuple[str, ...] = ()  # The team's habits, as sentences.


@dataclass(frozen=True)
class Banzuke(Request[BanzukePreview]):
    """Adds to the Banzuke tab everyone whom the team has not placed there."""

    basho: str | None = None
    signup: Location | None = None

    def plan(self, books: Books, asked: Asked) -> BanzukePreview:
        return _plan_banzuke(Planner.of(books, asked), self.basho, books.other(self.signup))


def _plan_banzuke(planner: Planner, basho: str | None, form: Snapshot | None) -> BanzukePreview:
    reading = planner.reading
    past = read_history(reading, latest=BASHO_NEEDED)
    name = tidy(basho or "") or coming_basho(reading, past)
    if not reading.has_roster():
        return planner.refusal(BanzukePreview, name)
    planner.progress("Drafting")
    refuse_too_early(reading, past, name)
    _warn_of_rows_passed_over(reading, name)
    for finding in reading.witnesses.ask(history_rows.recent):
        finding.report(reading.problems)
    drafted = draft_for(reading, past, name, form)
    if drafted:
        _review(reading, drafted)
    if drafted is None or reading.problems.has_errors:
        return planner.refusal(BanzukePreview, name)

    planner.note(*drafted.notes)
    _note_who_is_left_out(planner, past, drafted)
    _note_what_is_written(planner, past, drafted)
    preview = BanzukePreview(
        reading.name,
        name,
        draft=drafted.draft.places,
        off=drafted.draft.off,
        learnt=drafted.field.habits.lessons,
    )
    return edit_rows(
        planner, preview, _lines(drafted), f"Drafted {counted(len(drafted.unplaced), 'rank')}"
    )


def _lines(drafted: Drafted) -> Iterator[RowValues]:
    for place in drafted.unplaced:
        values: dict[Column[Any], Value] = {
            common.NAMED_BASHO: drafted.basho,
            banzuke.RANK: str(place.rank),
            common.SHIKONA: drafted.directory.name_to_write(place.id),
        }
        yield RowValues(banzuke.TAB, values)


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


def _warn_of_rows_passed_over(reading: Reading, name: str) -> None:
    warn_of_slips(reading, name)
    if unnamed := list(reading.sheet[banzuke.TAB].rows_of("")):
        reading.problems.warn(
            unnamed[0].at(common.NAMED_BASHO),
            f"Ignores {counted(len(unnamed), 'row')} with no Basho. If a row is for this banzuke, "
            f'put "{name}" as its Basho.',
        )


def _review(reading: Reading, drafted: Drafted) -> None:
    """Report the faults that the Banzuke tab would have once the draft is written to it."""
    placings = []
    for each in drafted.placings:
        if each.id in drafted.field.pinned:
            placings.append(each)
        else:
            reading.problems.error(
                each.at,
                f"{drafted.directory.shikona(each.id)} has retired or is a bot, but is ranked "
                f"{each.rank}. Delete this row.",
            )
    cells = {each.id: each.at for each in placings}
    rows: Sequence[Placing | Place] = (*drafted.unplaced, *placings)
    for fault in faults(drafted.field, [(each.id, each.rank) for each in rows if each.rank]):
        level = Level.ERROR if fault.is_clash else Level.WARNING
        reading.problems.add(level, cells.get(fault.id, _TAB), fault.message)
    # A team that pins a few ranks expects the rest to be added. If it has ranked most rikishi, the
    # others may have been overlooked.
    if 0 < len(drafted.unplaced) < len(placings):
        added = [f"{each.shikona} at {each.rank}" for each in drafted.unplaced]
        reading.problems.warn(
            _TAB, f"These were missing from the banzuke, so the draft adds them: {some(added, 12)}."
        )


def _note_who_is_left_out(planner: Planner, past: History, drafted: Drafted) -> None:
    listed = {each.id for each in (*drafted.draft.places, *drafted.draft.off)}
    *_, last = past.values() or [()]
    if gone := [each.shikona for each in last if each.id in drafted.field.retired]:
        planner.note(f"Leaves out {some(gone)}: retired, or not in the roster.")
    for status, lacks in ((Status.AMATEUR, "Gauntlet event"), (Status.BANZUKEGAI, "Yes sign-up")):
        waiting = [
            each.shikona
            for each in planner.reading.roster.values()
            if each.status is status and each.id in drafted.field.streaks.keys() - listed
            if each.id not in drafted.field.left_off
        ]
        if waiting:
            planner.note(f"Leaves out {some(waiting)}: {status.lower()}, with no {lacks}.")


def _note_what_is_written(planner: Planner, past: History, drafted: Drafted) -> None:
    if drafted.placings:
        planner.note(
            f"Keeps the {counted(len(drafted.placings), 'rank')} that the Banzuke tab has."
        )
    if drafted.unplaced:
        source = f", from the results of {list(past)[-1]}" if past else ""
        planner.note(f"Adds {len(drafted.unplaced)} rikishi to the Banzuke tab{source}.")
        if 0 < len(past) < OZEKI_RUN:
            planner.note(
                f"History has only {len(past)} basho, so the draft cannot see a promotion run or "
                "kadoban that began earlier. You can paste older results into the History tab."
            )
    else:
        planner.note("Everyone has a rank already.")
    by_hand = (
        f"To redraft, delete the tab's rows for {drafted.basho}, except those that should stay, "
        "and draft it again."
    )
    plainly = "You can change it afterwards on the console's Banzuke page."
    planner.note(Advice(Pointer(by_hand, plainly)))
