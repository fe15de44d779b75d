"""Hoshitori as rows of Matches and Events, so that no job needs to know of them."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.calendar import distinct, in_order
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.hoshitori.pairing import GridBout, GridEntry, meetings
from sheetsync.workbook.hoshitori.reading import Hoshitori
from sheetsync.workbook.hoshitori.stars import Mark
from sheetsync.workbook.reading.row import Excerpt, Row, filled_in
from sheetsync.workbook.reading.table import Source
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import common, events, matches
from sheetsync.workbook.values import cells

Values = dict[Column[Any], Value]

_UNKNOWN = "?"  # A result that cannot be read is still a result.


def of_basho(hoshitori: list[Hoshitori], basho: str) -> list[Hoshitori]:
    """The hoshitori of `basho`, of which there may be one for each division."""
    return [each for each in hoshitori if basho_key(each.basho) == basho_key(basho)]


def by_day(hoshitori: list[Hoshitori]) -> dict[int, dict[str, GridEntry]]:
    days: dict[int, dict[str, GridEntry]] = defaultdict(dict)
    for each in hoshitori:
        for day, entries in each.days.items():
            days[day] |= entries
    return days


class _WithHoshitori(ABC):
    def __init__(self, typed: Source, hoshitori: list[Hoshitori]) -> None:
        self._typed, self._hoshitori = typed, hoshitori

    def __iter__(self) -> Iterator[Row]:
        return (row for name in (*self.basho_names, "") for row in self.rows_of(name))

    @property
    def basho_names(self) -> list[str]:
        begun = (each.basho for each in self._hoshitori if each.has_entries)
        return in_order(distinct((*begun, *self._typed.basho_names)))

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]:
        typed, hoshitori = (
            self._typed.rows_of(basho, with_unnamed),
            of_basho(self._hoshitori, basho),
        )
        return iter(self._merged(hoshitori, list(typed)) if hoshitori else typed)

    @abstractmethod
    def _merged(self, hoshitori: list[Hoshitori], typed: list[Row]) -> list[Row]: ...


class Bouts(_WithHoshitori):
    """Matches with the hoshitori's bouts added. A typed row for the same bout supplies details."""

    def _merged(self, hoshitori: list[Hoshitori], typed: list[Row]) -> list[Row]:
        unreadable: Values = {common.BASHO: hoshitori[0].basho, matches.WINNER: _UNKNOWN}
        if faults := [
            *_twice(hoshitori),
            *(fault for each in hoshitori for fault in each.faults()),
        ]:
            page = hoshitori[0].page
            return [*(Excerpt(page, at, unreadable, doubt=why) for at, why in faults), *typed]
        rows = {row: row for row in typed}
        for day, entries in by_day(hoshitori).items():
            today = (row for row in typed if matches.day_in(row) == day)
            twins = {key: row for row in today for key in matches.pair_in(row) if key in entries}
            named = {key: _with_opponent(each, twins.get(key)) for key, each in entries.items()}
            for meeting in meetings(named):
                row = _row_of(hoshitori[0], day, meeting)
                twin = next(filter(None, map(twins.get, matches.pair_in(row))), None)
                if twin is None:
                    rows[row] = row
                elif day == PLAYOFF:  # It may be several bouts, which only Matches can hold.
                    continue
                elif doubt := meeting.doubt or _disagreement(row, twin):
                    rows[twin] = _row_of(hoshitori[0], day, replace(meeting, doubt=doubt))
                else:
                    rows[twin] = filled_in(twin, row, (matches.WINNER, matches.KIMARITE))
        return sorted(rows.values(), key=lambda row: matches.day_in(row) or cells.MAX_NUMBER)


def _twice(hoshitori: list[Hoshitori]) -> Iterator[tuple[Cell, str]]:
    first: dict[str, Row] = {}
    for row, _ in (rikishi for each in hoshitori for rikishi in each.rikishi):
        name = cells.text(row.raw(layout.SHIKONA))
        if (other := first.setdefault(fold(name), row)) is not row:
            twice = Advice(f"{name} is in ", other.seen_from(row), " too. Keep one.")
            yield row.at(layout.SHIKONA), twice


def _with_opponent(entry: GridEntry, twin: Row | None) -> GridEntry:
    star = entry.star
    if twin is None or star.opponent or not (star.mark is Mark.WON or star.is_loss):
        return entry
    east, west = (cells.text(twin.raw(side.name)) for side in (matches.EAST, matches.WEST))
    opponent = west if fold(east) == fold(entry.shikona) else east
    return replace(entry, star=replace(star, opponent=opponent))


def _row_of(hoshitori: Hoshitori, day: int, meeting: GridBout) -> Row:
    values: Values = {
        common.BASHO: hoshitori.basho,
        matches.DAY: matches.day_cell(day),
        matches.EAST.name: meeting.east.shikona,
        matches.WEST.name: meeting.west.shikona,
        matches.WINNER: _UNKNOWN if meeting.doubt else meeting.winner,
        matches.KIMARITE: meeting.kimarite,
    }
    return Excerpt(hoshitori.page, meeting.east.star.at, values, doubt=meeting.doubt)


def _disagreement(row: Row, twin: Row) -> str:
    def told(column: Column[Any], what: str) -> str:
        where = Pointer(str(at := twin.at(column)), f"The tab {at.tab}")
        return Advice(where, f" has another {what}. Correct one.")

    if set(matches.pair_in(row)) != set(matches.pair_in(twin)):
        return told(matches.DAY, "opponent for this day")
    both = matches.is_decided(row) and matches.is_decided(twin)
    if both and matches.winner_in(row) != matches.winner_in(twin):
        return told(matches.WINNER, "result for this bout")
    return ""


class Withdrawals(_WithHoshitori):
    """Events with a withdrawal added for each rikishi's first day marked kyujo or kosho.

    None is added for a rikishi whose withdrawal is in Events already.
    """

    def _merged(self, hoshitori: list[Hoshitori], typed: list[Row]) -> list[Row]:
        rows = list(typed)
        known = {
            fold(cells.text(row.raw(common.SHIKONA)))
            for row in typed
            if fold(cells.text(row.raw(events.EVENT))) in ("kyujo", "kosho")
        }
        for day, entries in by_day(hoshitori).items():
            for key, entry in entries.items():
                if entry.star.is_absence and key not in known and day != PLAYOFF:
                    known.add(key)
                    values: Values = {
                        events.BASHO: hoshitori[0].basho,
                        common.SHIKONA: entry.shikona,
                        events.EVENT: entry.star.mark.name.title(),
                        events.VALUE: day,
                    }
                    rows.append(Excerpt(hoshitori[0].page, entry.star.at, values))
        return rows
