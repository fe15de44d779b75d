"""The hoshitori in a tab, which may hold several, and may have its days down the side."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

from sheetsync.league.problem import Cell, Problems
from sheetsync.league.words import squash
from sheetsync.workbook.grid import Grid, Value
from sheetsync.workbook.hoshitori import layout, sources
from sheetsync.workbook.hoshitori.reading import Hoshitori
from sheetsync.workbook.layouts import headings
from sheetsync.workbook.layouts.rows import Area, Spot, Spots, values_of
from sheetsync.workbook.moving.matching import Values
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.reading.header import Meaning, Naming, key_of
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Excerpt, Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.study.tabs import Finding, as_kind
from sheetsync.workbook.tabs import common, events, history, matches
from sheetsync.workbook.values import cells

_FEWEST_BARE_DAYS = 6  # Fewer, and 1 2 3 may be anything.
_OF_A_DAY = {"Opponent", "Result", "Kimarite"}
_WIDEST_DAY = 3  # Columns.


@dataclass(eq=False)
class DayGrid:
    area: Area  # Turned so that the days go across.
    top: int  # The row of `area` at which `grid` starts.
    grid: Grid
    basho: Spot | None
    names: Names

    @cached_property
    def finding(self) -> Finding:
        days = layout.days_in(self.grid)
        assert days
        finding = as_kind(self.grid, layout.TAB, self.names, self.area.name)
        own = {cells.text(self.grid.value(days.row, at)) for at in chain(*days.columns.values())}
        guesses = (each for each in finding.guesses if own.isdisjoint(each.label) or each.column)
        basho = self.basho.text if self.basho else ""
        return replace(finding, guesses=tuple(guesses), basho=basho)

    def read(self, basho: str) -> Hoshitori:
        guesses = (each for each in self.finding.guesses if each.column)
        meanings = {key_of(each.heading): Meaning(each.heading, each.column) for each in guesses}
        return Hoshitori(self.grid, Naming(meanings, basho), Problems())

    def real(self, at: Cell) -> Cell:
        spot = None if at.row is None else self.area.get(at.row + self.top, at.column)
        return spot.at if spot else Cell(self.area.name)

    @cached_property
    def day_cells(self) -> set[Cell]:
        days, hoshitori = layout.days_in(self.grid), self.read("")
        columns = list(chain(*days.columns.values())) if days else []
        numbers = (number for _, own in hoshitori.rikishi for number in own)
        return {self.real(Cell("", number, at)) for number in numbers for at in columns}

    def cells_read(self, hoshitori: Hoshitori) -> Iterator[Cell]:
        header = hoshitori.page.header_row
        numbers = [header - 1, header, header + 1]
        numbers += (number for _, own in hoshitori.rikishi for number in own)
        for number in numbers:
            row = self.area.rows.get(number + self.top, {})
            yield from (spot.at for spot in row.values() if len(row) > 1 or number > header)
        yield from [self.basho.at] if self.basho else ()

    def ranks(self, hoshitori: Hoshitori) -> Iterator[tuple[Values, dict[str, Spot]]]:
        for row, _ in hoshitori.rikishi:
            own = {common.SHIKONA_THEN: layout.SHIKONA, history.RANK: history.RANK}
            own[history.HEYA] = history.HEYA
            values = {
                ours: Spot(row.raw(column), self.real(row.at(column)))
                for ours, column in own.items()
                if row.has(column)
            }
            at = values[common.SHIKONA_THEN].at
            section = Spot(hoshitori.page.sections[row.number], at)
            yield values, {headings.BASHO: Spot(hoshitori.basho, at), headings.DIVISION: section}


def grids_in(area: Area, names: Names) -> list[DayGrid]:
    return list(_across(area, names)) or list(_across(area.flipped(), names))


def _first_day(row: Spots) -> int | None:
    """The column of day 1, if the row is a hoshitori's header."""
    days = layout.days_in(Grid("", [values_of(row)])) if len(row) > 2 else None
    if days is None:
        return None
    first = days.columns[1][0]
    is_bare = headings.is_a_number(row[first])
    is_spread = days.columns[2][0] - first > _WIDEST_DAY
    return None if is_spread or (is_bare and len(days.columns) < _FEWEST_BARE_DAYS) else first


def _across(area: Area, names: Names) -> Iterator[DayGrid]:
    firsts = {n: first for n, row in area.rows.items() if (first := _first_day(row))}
    tops = [0, *(number - 1 for number in list(firsts)[1:])]
    basho, above = headings.said_by_the_tab(area.name).get(headings.BASHO), -1
    ends = pairwise((*tops, max(area.rows, default=0) + 1))
    for (header, first), (top, end) in zip(firsts.items(), ends, strict=False):
        titles = (area.rows.get(number, {}) for number in range(above + 1, header + 1))
        for spot in (spot for row in titles for spot in list(row.values())[:1]):
            basho = headings.said_by(spot).get(headings.BASHO, basho)
        above = header
        body = {n: area.rows[n] for n in range(header + 1, end) if n in area.rows}
        place = next((at for at in range(first) if _holds_names(body, at, names)), None)
        if place is None:
            continue
        rows = [values_of(area.rows.get(number, {})) for number in range(top, header + 1)]
        rows += (_tidied(body.get(number, {}), place, names) for number in range(header + 1, end))
        upper = area.rows.get(header - 1, {})
        if not (rows[header - top][place] or (place in upper and len(upper) > 1)):
            rows[header - top][place] = layout.SHIKONA.name
        merged = frozenset((r - top, c) for r, c in area.merged if top <= r < end)
        yield DayGrid(area, top, Grid(f"{area.name} {header}", rows, merged=merged), basho, names)


def _holds_names(body: dict[int, Spots], column: int, names: Names) -> bool:
    texts = [row[column].text for row in body.values() if column in row and len(row) > 1]
    texts = [text for text in texts if not _names_a_row(text)]
    found = {text for text in texts if text in names}
    return len(found) > 1 and 2 * len(found) > len(texts)


def _names_a_row(text: str) -> bool:
    """As `vs` or `Result` does, below a shikona."""
    return squash(text) in ("v", "vs") or bool(headings.meanings(text) & _OF_A_DAY)


def _without_a_rank(spot: Spot, names: Names) -> Spot:
    bare = names.without_ranks(spot.text)
    return spot if bare == spot.text else spot.saying(bare)


def _tidied(row: Spots, place: int, names: Names) -> list[Value]:
    """With its shikona as the roster spells it. A note or a title is no row of the hoshitori."""
    row = {at: _without_a_rank(spot, names) if at > place else spot for at, spot in row.items()}
    if place in row and (name := names.find(row[place].text)):
        return values_of({**row, place: row[place].saying(name)})
    if place in row and _names_a_row(row[place].text):
        return values_of({at: spot for at, spot in row.items() if at != place})
    is_a_note = len(row) == 1 and min(row) <= place and not headings.section_of(row[min(row)].text)
    return [] if is_a_note else values_of(row)


class _Typed:
    """Rows that have been gathered already, as a source for the hoshitori to add to."""

    def __init__(self, rows: list[Row]) -> None:
        self._rows = rows
        self.basho_names = list(dict.fromkeys(str(row.raw(common.BASHO)) for row in rows))

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]:
        return (row for row in self._rows if basho and row.raw(common.BASHO) == basho)


def with_hoshitori(
    bouts: list[Values], read: dict[DayGrid, Hoshitori], problems: Problems
) -> tuple[list[Values], list[Values]]:
    """The rows of Matches with the hoshitori's bouts among them, and its withdrawals."""
    grids = {each.grid.name: each for each in read}

    def real(at: Cell) -> Cell:
        return grids[at.tab].real(at) if at.tab in grids else at

    def values(row: Row, columns: tuple[Column[Any], ...]) -> Values:
        row.report = lambda at, message: problems.warn(real(at), message)
        row.read(common.BASHO, cells.text, "")  # Reports the doubt, if the row has one.
        return {each: Spot(row.raw(each), real(row.at(each))) for each in columns if row.has(each)}

    page, hoshitori = Page(matches.TAB, Grid(""), Problems()), list(read.values())
    typed: list[Row] = [
        Excerpt(
            page,
            bout[matches.EAST.name].at,
            {column: spot.value for column, spot in bout.items()},
            {column: spot.at for column, spot in bout.items()},
        )
        for bout in bouts
    ]
    return (
        [values(row, matches.TAB.columns) for row in sources.Bouts(_Typed(typed), hoshitori)],
        [values(row, events.TAB.columns) for row in sources.Withdrawals(_Typed([]), hoshitori)],
    )
