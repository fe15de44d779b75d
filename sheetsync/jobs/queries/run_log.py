"""Who did what and when: the runs, the entries between them, and what one run changed."""

import heapq
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from sheetsync.jobs.core.request import Books, Query
from sheetsync.league.change import Change
from sheetsync.league.problem import Problems
from sheetsync.workbook.grid import Book, Value
from sheetsync.workbook.master import ENTERED, MasterSheet, with_the_ledger
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import common, events, ledger, matches, sign_up
from sheetsync.workbook.tabs.spare import SpareTab
from sheetsync.workbook.values import cells, times

ENTRIES_LISTED = 3000
_PAUSE = timedelta(hours=1)  # A longer one ends a sitting.
_STAMP = re.compile(r"(?:^|; )(.{0,100}?) ?\((\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) UTC\)")
_LONG_AGO = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Run:
    number: int
    at: datetime | None
    job: str
    basho: str
    who: str
    note: str
    changes: int
    kensho: int
    mochikyukin: int
    takes_back: int | None = None
    undone_by: int | None = None
    undo_turn: int = 0  # How many undos would reach it, if any would.


class Typed(NamedTuple):
    """One entry, with its row as that is now."""

    at: datetime
    who: str
    tab: str
    row: str
    is_change: bool  # An earlier entry was made in the same row.


@dataclass(frozen=True)
class Sitting:
    """What one person entered with no run or long pause between, latest first."""

    who: str
    entries: list[Typed] = field(default_factory=list)

    @property
    def at(self) -> datetime:
        return self.entries[0].at


@dataclass(frozen=True)
class RunLog:
    happenings: tuple[Run | Sitting, ...]  # Latest first.

    @cached_property
    def runs(self) -> dict[int, Run]:
        return {each.number: each for each in self.happenings if isinstance(each, Run)}

    @property
    def next_to_undo(self) -> Run | None:
        return next((each for each in self.runs.values() if each.undo_turn == 1), None)


@dataclass(frozen=True)
class LogOfRuns(Query[RunLog]):
    """The log of runs. It reports no problems, so it can be shown whatever has gone wrong."""

    def answer(self, books: Books) -> RunLog:
        book = books.master().book
        entries = latest_entries(book)
        happenings: list[Run | Sitting] = []
        for run in (*reversed(runs_in(book)), None):
            since = []
            # A run's time has no seconds, and entries are usually made just before one.
            while entries and (
                run is None or (run.at and entries[-1].at.replace(second=0) > run.at)
            ):
                since.append(entries.pop())
            happenings += [*_sittings(since), *filter(None, [run])]
        return RunLog(tuple(happenings))


@dataclass(frozen=True)
class ChangesOfRun(Query[tuple[Change, ...]]):
    number: int

    def answer(self, books: Books) -> tuple[Change, ...]:
        sheet = MasterSheet(books.master(with_the_ledger).book, Problems())
        return tuple(ledger.lines_of_run(sheet[ledger.TAB], self.number))


def runs_in(book: Book) -> list[Run]:
    """Oldest first, even if the tab has been sorted."""
    sheet = MasterSheet(book, Problems())
    rows = {row[ledger.RUN]: row for row in sheet[ledger.RUNS] if row[ledger.RUN]}
    notes = {n: re.match(r"Takes back run ([0-9]+)", row[ledger.NOTE]) for n, row in rows.items()}
    takes_back = {number: int(match[1]) for number, match in notes.items() if match}
    undone_by = {old: new for new, old in takes_back.items()}
    turns = {run: turn for turn, run in enumerate(reversed(sheet.replay.checkpoints), 1)}
    return [
        Run(
            number,
            _in_utc(row.raw(ledger.TIME)),
            row[ledger.JOB],
            row[ledger.BASHO],
            row[ledger.WHO],
            row[ledger.NOTE],
            row[ledger.CHANGES],
            _amount(row.raw(ledger.KENSHO)),
            _amount(row.raw(ledger.MOCHIKYUKIN)),
            takes_back.get(number),
            undone_by.get(number),
            turns.get(number, 0),
        )
        for number, row in sorted(rows.items())
    ]


def _amount(value: Value) -> int:
    return shown if isinstance(shown := cells.as_shown(value), int) else 0


def _in_utc(value: Value) -> datetime | None:
    with suppress(ValueError):  # As sheetsync writes it, which is the quick way.
        return datetime.fromisoformat(cells.text(value).removesuffix(" UTC")).replace(tzinfo=UTC)
    with suppress(cells.UnreadableError):
        return min(times.moment(value).values()).replace(tzinfo=UTC)
    return None


def latest_entries(book: Book) -> list[Typed]:
    """Oldest first."""
    latest = heapq.nlargest(ENTRIES_LISTED, _stamps(book), key=lambda each: each[:2])
    stamped = [
        Typed(at, who, row.table.tab.name, _told(row), is_change)
        for at, _, who, row, is_change in reversed(latest)
    ]
    deeds = SpareTab(book).edited(0).deeds
    others = (Typed(_in_utc(e.at) or _LONG_AGO, e.who, e.tab, e.what, False) for e in deeds)
    return sorted((*stamped, *others), key=lambda each: each.at)


def _stamps(book: Book) -> Iterator[tuple[datetime, int, str, Row, bool]]:
    sheet = MasterSheet(book, Problems())
    for page in (page for tab in ENTERED for page in sheet[tab].pages):
        place = page.places.get(common.ENTRY_AUTHORS)
        for number, value in enumerate(() if place is None else page.grid.column(place)):
            for earlier, (who, time) in enumerate(_STAMP.findall(cells.text(value))):
                yield _in_utc(time) or _LONG_AGO, number, who, Row(page, number), bool(earlier)


def _told(row: Row) -> str:
    tab = row.table.tab
    east, west, winner, day, shikona, event, value, entry = (
        cells.text(row.raw(column))
        for column in (
            *(matches.EAST.name, matches.WEST.name, matches.WINNER, matches.DAY),
            *(common.SHIKONA, events.EVENT, events.VALUE, sign_up.PARTICIPATION),
        )
    )
    if not any(map(row.has, tab.subjects)):
        return "A row that has been cleared since"
    if tab is matches.TAB:
        return f"Day {day}: {east} v {west}" + f", won by {winner}" * bool(winner)
    if tab is events.TAB:
        return f"{shikona}: {event} {value}".strip()
    if tab is sign_up.TAB:
        return f"{shikona}'s sign-up: {entry}"
    return f"A spar: {east} v {west}"


def _sittings(entries: list[Typed]) -> list[Sitting]:
    found: list[Sitting] = []
    latest: dict[str, Sitting] = {}
    for each in entries:
        if each.who not in latest or latest[each.who].entries[-1].at - each.at > _PAUSE:
            latest[each.who] = Sitting(each.who)
            found.append(latest[each.who])
        latest[each.who].entries.append(each)
    return found
