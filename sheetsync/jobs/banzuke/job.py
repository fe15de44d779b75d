"""`banzuke`: draft the next banzuke around the ranks that the team has put in, and check those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sheetsync.banzuke.draft import Place
from sheetsync.banzuke.precedents import BASHO_NEEDED
from sheetsync.banzuke.review import faults
from sheetsync.banzuke.standards import OZEKI_RUN
from sheetsync.jobs.banzuke.draft import Drafted, coming_basho, draft_for, refuse_too_early
from sheetsync.jobs.banzuke.field import History
from sheetsync.jobs.core.passed_over import warn_of_slips
from sheetsync.jobs.core.past import read_history
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import history_rows
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.row_edits import RowValues, edit_rows
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.problem import Cell, Level
from sheetsync.league.readying import Placing
from sheetsync.league.rikishi import Status
from sheetsync.league.words import counted, some, tidy
from sheetsync.stores.base import Snapshot
from sheetsync.stores.opening import Location
from sheetsync.workbook.grid import Value
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import banzuke, common

_TAB = Cell(banzuke.TAB.name)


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
