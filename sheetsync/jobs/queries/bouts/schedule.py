"""A basho's bouts by day, as a gyoji enters and corrects them. A faulty row is shown too."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from sheetsync.dohyo.entrants import blocks
from sheetsync.jobs.core import slohyo_results
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import count_bouts, is_settled
from sheetsync.jobs.entries import seen_bouts
from sheetsync.jobs.entries.pending_row import PendingRow
from sheetsync.jobs.entries.pending_sheet import PendingSheet, RefusedError
from sheetsync.league.bout import PLAYOFF, day_name
from sheetsync.league.problem import Problem, WorkbookError
from sheetsync.league.rank import Division, Rank
from sheetsync.league.rikishi import RULEBOOK_BOTS, Status
from sheetsync.league.settings import DAYS
from sheetsync.league.words import basho_key
from sheetsync.replay.journal import Job
from sheetsync.workbook.reading.row import Excerpt, Row
from sheetsync.workbook.tabs import matches, matches_reading


@dataclass(frozen=True)
class Corner:
    shikona: str  # As it is typed, if it is nobody's.
    id: str = ""
    rank: Rank | None = None
    is_bot: bool = False
    before: tuple[int, int] = (0, 0)  # Wins and losses on earlier days.
    after: tuple[int, int] = (0, 0)  # With this bout.


@dataclass(frozen=True)
class ScheduledBout:
    key: str  # The same whatever its result, and wherever its row is. It ends in `-meeting`.
    east: Corner
    west: Corner
    division: Division | None  # That of the higher rank.
    is_decided: bool
    cells: Mapping[str, str]  # By column, for a correction's `was`.
    problems: tuple[Problem, ...]
    is_a_slohyo: bool  # Its result is still the one that a slohyo gave.
    read_from: str  # The hoshitori that has its result, which is only read.


@dataclass(frozen=True)
class ScheduledDay:
    number: int | None  # None for the bouts whose day is no day of the basho.
    block: int | None
    bouts: tuple[ScheduledBout, ...]  # From the top division down.
    decided: int
    doubtful: int  # How many have a problem.

    @property
    def is_open(self) -> bool:
        return self.decided < len(self.bouts)

    @property
    def name(self) -> str:
        assert self.number is not None
        return day_name(self.number)


@dataclass(frozen=True)
class Schedule:
    basho: str  # Empty while the league has given it no name.
    correctable: tuple[str, ...]  # The current one is last.
    is_settled: bool
    days: tuple[ScheduledDay, ...]
    unsynced: int
    rikishi: tuple[str, ...]
    bots: tuple[str, ...]


@dataclass(frozen=True)
class ScheduleOf(Query[Schedule]):
    basho: str = ""  # The current one, unless this is one that can be corrected.

    def answer(self, books: Books) -> Schedule:
        sheet = PendingSheet(reading := Reading.of(books.master()))
        try:
            current = sheet.current_basho()
        except RefusedError as doubt:
            raise WorkbookError(doubt.problems) from doubt
        pages = reading.sheet[matches.TAB].pages
        is_hidden = any(each.exists and not each.is_sound for each in pages) or not reading.roster
        if is_hidden and sheet.errors:
            raise WorkbookError(sheet.errors)
        synced = (step.basho for step in reading.found.steps if step.job is Job.SYNC)
        names = (*(each for each in synced if not sheet.is_current(each)), current)
        basho = next((each for each in names if basho_key(each) == basho_key(self.basho)), current)
        days = _Days(sheet, basho)
        count = count_bouts(reading, days.step.basho)
        everyone = [each for each in days.everyone.values() if each.status is not Status.RETIRED]
        everyone.sort(key=lambda each: each.order)
        name = days.directory.name_to_write
        return Schedule(
            basho,
            names,
            is_settled(reading, days.step.basho),
            days.all(),
            max(count.decided - count.synced, 0),
            tuple(name(each.id) for each in everyone if not each.is_bot),
            tuple(map(name, days.bots)),
        )


class _Days:
    """Makes the schedule's days.

    They must be made in order, as each rikishi's record is added up along the way.
    """

    def __init__(self, sheet: PendingSheet, basho: str) -> None:
        self.step, self._reading, self._basho = sheet.step(Job.SYNC, basho), sheet.reading, basho
        self.directory, self._settings = sheet.directory(self.step), sheet.settings(self.step)
        # After a basho is settled the roster may have the next one's ranks, so use its opening.
        states = self.step.opening.values() if self.step.settled else self.step.states
        self.everyone = {each.id: each for each in states}
        own = (key for key, each in self.everyone.items() if each.is_bot)
        self.bots = [*own, *(bot for bot in RULEBOOK_BOTS if self.directory.find(bot) == [bot])]
        self._rows = list(filter(matches.is_entered, sheet.rows(matches.TAB, basho)))
        self._records: dict[str, tuple[int, int]] = {}
        self._seen: Counter[str] = Counter()

    def all(self) -> tuple[ScheduledDay, ...]:
        days, by_day = self._settings[DAYS], defaultdict(list)
        # Each row collects its own problems.
        rows = [PendingRow.over(each, {}) for each in self._rows]
        matches_reading.in_row_order(rows, self.directory, set(self.bots), days)
        for row in rows:
            day = matches.day_in(row)
            by_day[None if day is None or day > days else day].append(row)
        block_of = {day: n for n, each in enumerate(blocks(self._settings), 1) for day in each}
        found = []
        for day in (*range(1, days + 1), PLAYOFF, *[None] * (None in by_day)):
            bouts = sorted(map(self._bout, by_day[day]), key=_from_the_top)
            decided = sum(each.is_decided for each in bouts)
            doubtful = sum(bool(each.problems) for each in bouts)
            found.append(ScheduledDay(day, block_of.get(day or 0), tuple(bouts), decided, doubtful))
        return tuple(found)

    def _bout(self, row: PendingRow) -> ScheduledBout:
        cells = seen_bouts.shown(row, self.directory)
        east, west = (
            self._corner(row, cells[side.name], cells[matches.WINNER])
            for side in (matches.EAST, matches.WEST)
        )
        ranks = [each.rank for each in (east, west) if each.rank]
        pairing = repr((cells[matches.DAY], sorted(matches.pair_in(row))))
        self._seen[pairing] += 1
        key = hashlib.blake2b(pairing.encode(), digest_size=6)
        slohyo = slohyo_results.of(
            self._reading, self._basho, matches.day_in(row), east.id, west.id
        )
        is_only_read = isinstance(row.old, Excerpt) and matches.is_decided(row)
        return ScheduledBout(
            f"b{key.hexdigest()}-{self._seen[pairing]}",
            east,
            west,
            min(ranks, key=lambda each: each.order).division if ranks else None,
            matches.is_decided(row),
            {column.name: text for column, text in cells.items()},
            tuple(row.problems),
            slohyo is not None and slohyo == matches.result_in(row, self.directory),
            row.old.at(matches.WINNER).tab if is_only_read and row.old else "",
        )

    def _corner(self, row: Row, typed: str, winner: str) -> Corner:
        if len(ids := self.directory.find(typed)) != 1:
            return Corner(typed)
        key, shikona = ids[0], self.directory.shikona(ids[0])
        if key in self.bots or key not in self.everyone:
            return Corner(shikona, key, is_bot=key in self.bots)
        wins, losses = before = self._records.get(key, (0, 0))
        if matches.is_decided(row) and matches.day_in(row) != PLAYOFF:
            self._records[key] = wins + (typed == winner), losses + (typed != winner)
        after = self._records.get(key, before)
        return Corner(shikona, key, self.everyone[key].rank, False, before, after)


def _from_the_top(bout: ScheduledBout) -> int:
    return [*Division, None].index(bout.division)
