"""One tab of a Google Sheet, as it was read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from sheetsync.stores.google.cells import (
    Json,
    cells_in,
    is_computed,
    is_percent,
    number_format,
    span,
    value_of,
)
from sheetsync.stores.google.tables import SheetsTable
from sheetsync.workbook.grid import HEADER_WITHIN, Grid, Place, Value


@dataclass(frozen=True)
class GoogleTab:
    sheet: Json
    is_whole: bool = True  # If not, only its header and its last rows were read.

    @property
    def id(self) -> int:
        return int(self.sheet["properties"].get("sheetId", 0))

    @property
    def rows(self) -> int:
        return int(self.sheet["properties"].get("gridProperties", {}).get("rowCount", 0))

    @property
    def columns(self) -> int:
        return int(self.sheet["properties"].get("gridProperties", {}).get("columnCount", 0))

    @property
    def is_filtered(self) -> bool:
        return "basicFilter" in self.sheet

    @cached_property
    def cells(self) -> Mapping[Place, Json]:
        return dict(cells_in(self.sheet))

    @cached_property
    def tables(self) -> list[SheetsTable]:
        found = self.sheet.get("tables", ())
        tables = (SheetsTable.of(each, self.rows, self.columns) for each in found)
        return sorted(tables, key=lambda table: (table.rows.start, table.columns.start))

    @cached_property
    def footers(self) -> frozenset[Place]:
        """The footer rows of its tables.

        They hold totals, which no job may take for a rikishi or a bout.
        """
        return frozenset(
            (table.body.stop, column)
            for table in self.tables
            if table.has_footer
            for column in table.columns
        )

    @cached_property
    def left_out(self) -> frozenset[Place]:
        """The footers, and the unticked boxes with which Google fills a table's spare rows."""
        return self.footers.union(
            (row, column)
            for table in self.tables
            for row in set(table.body) - self.rows_of(table)
            for column in table.types
            if (row, column) in self._filled
        )

    @property
    def merges(self) -> list[tuple[range, range]]:
        return [
            (span(area, "Row", self.rows), span(area, "Column", self.columns))
            for area in self.sheet.get("merges", ())
        ]

    @cached_property
    def grid(self) -> Grid:
        rows: list[list[Value]] = []
        formulas, percents = set(), set()
        for (row, column), cell in self.cells.items():
            if not self.is_whole and row >= HEADER_WITHIN:
                break
            if (row, column) in self.left_out:
                continue
            if is_percent(number_format(cell)):
                percents.add((row, column))
            if is_computed(cell):
                formulas.add((row, column))
            if (value := value_of(cell)) != "" or (row, column) in formulas:
                rows.extend([] for _ in range(row + 1 - len(rows)))
                rows[row].extend([""] * (column - len(rows[row])))
                rows[row].append(value)
        merged = {place for area in self.merges for place in list(product(*area))[1:]}
        title = self.sheet["properties"]["title"]
        last = () if self.is_whole else self._last_row()
        return Grid(title, rows, formulas, merged=merged, percents=percents, last_row=last)

    @cached_property
    def typed_grid(self) -> Grid:
        """Without the results of formulas, which Google may work out afresh at any time."""
        grid = self.grid
        rows = [list(row) for row in grid.rows]
        for row, column in grid.formulas:
            rows[row][column] = ""
        formulas = {place for place in grid.formulas if self.formula_at(place)}
        return Grid(grid.name, rows, formulas, merged=grid.merged)

    def formula_at(self, place: Place) -> str:
        return str(self.cells.get(place, {}).get("userEnteredValue", {}).get("formulaValue", ""))

    def _last_row(self) -> list[Value]:
        last = self.end - 1
        found = {at: value_of(cell) for (row, at), cell in self._filled.items() if row == last}
        return [found.get(at, "") for at in range(max(found, default=-1) + 1)]

    @cached_property
    def _filled(self) -> Mapping[Place, Json]:
        cells = self.cells.items()
        return {place: cell for place, cell in cells if value_of(cell) != "" or is_computed(cell)}

    @cached_property
    def bottom(self) -> int:
        """The row below the last value or formula, among those that were read."""
        return max((row + 1 for row, _ in self._filled), default=0)

    @cached_property
    def end(self) -> int:
        """As `bottom`, but of the table if the tab starts with one."""
        left = min((column for _, column in self._filled), default=0)
        for table in self.tables:
            if table.rows.start < HEADER_WITHIN and left in table.columns:
                return max(self.rows_of(table), default=table.rows.start) + 1
        return self.bottom

    def rows_of(self, table: SheetsTable) -> set[int]:
        """The rows that hold its records, including any that were left below it.

        A lone cell below it is taken for a note.
        """
        below = range(table.rows.stop, self.rows)
        others = (each.rows.start for each in self.tables if each.meets(below, table.columns))
        below = range(below.start, min(others, default=below.stop))
        counts = Counter(
            row
            for (row, column), cell in self._filled.items()
            if column in table.columns and not table.is_untouched(column, value_of(cell))
        )
        return {
            row
            for row, count in counts.items()
            if row in table.body or (row in below and count > 1)
        }

    @property
    def _guards(self) -> list[Json]:
        return [
            guard
            for guard in self.sheet.get("protectedRanges", ())
            if "range" in guard
            and not (guard.get("requestingUserCanEdit") or guard.get("warningOnly"))
        ]

    @property
    def has_protection(self) -> bool:
        return bool(self._guards)

    def is_protected(self, row: int, column: int) -> bool:
        def holds(area: Json) -> bool:
            return row in span(area, "Row", row + 1) and column in span(area, "Column", column + 1)

        return any(
            holds(guard["range"]) and not any(map(holds, guard.get("unprotectedRanges", ())))
            for guard in self._guards
        )
