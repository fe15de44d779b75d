"""Where things lie in one real tab: our columns, the filled rows and the section headings."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, Self

from sheetsync.league.problem import Problems
from sheetsync.workbook.grid import Grid, Value
from sheetsync.workbook.reading import asides
from sheetsync.workbook.reading.header import Header, Naming
from sheetsync.workbook.schema import Column, ColumnShape, Tab
from sheetsync.workbook.values import cells
from sheetsync.workbook.values.basho_cells import BashoCells
from sheetsync.workbook.writing.reliance import Use

_EXAMPLE_ROWS = 300  # Enough to show how a league spells a column.
_OF_EMPTY_CELLS = ("#N/A", "#VALUE!", "#DIV/0!", "#NUM!")  # What formulas make of empty cells.


def is_a_subject(value: Value) -> bool:
    """Not what a formula gives where it has nothing to fetch, which in Excel is 0."""
    return not (cells.is_blank(value) or value in (0, *_OF_EMPTY_CELLS))


class TabLayout:
    """A tab that is missing, or whose header is broken, has no rows."""

    def __init__(
        self,
        tab: Tab,
        grid: Grid | None,
        problems: Problems,
        naming: Naming | None = None,
        name: str = "",
    ) -> None:
        self.tab, self.problems, self.naming = tab, problems, naming
        self.exists = grid is not None
        self.grid = grid or Grid(name or tab.name)
        self.header = Header(tab, self.grid, naming or Naming())
        self.header_row = self.header.row
        self.places: dict[Column[Any], int] = self.header.places
        self.forms: dict[Column[Any], ColumnShape] = self.header.forms
        self.is_blank = all(cells.is_blank(value) for row in self.grid.rows for value in row)
        self.is_sound = not (tab.required and grid is None)
        if self.exists and (tab.required or not self.is_blank):
            self.is_sound = self.header.check(problems)
        self.siblings: list[Self] = []  # Tabs between which people move rows.
        self.basho_cells = BashoCells()

    @property
    def use(self) -> Use:
        return Use(self.header_row, frozenset(self.places.values()) or None)

    def respelt(self, column: Column[Any], value: Value, number: int | None = None) -> Value:
        """A value spelt as an adopted tab spells that column, going by row `number` first."""
        if not (self.naming and column.spelling and column in self.places and value != ""):
            return value
        own = "" if number is None else self.grid.value(number, self.places[column])
        examples = [cells.text(own)] * (not cells.is_blank(own)) + self._examples[column]
        return column.spelling.write(value, examples) if examples else value

    @cached_property
    def _examples(self) -> dict[Column[Any], list[str]]:
        numbers = list(islice(self._filled(self._row_numbers()), _EXAMPLE_ROWS))
        return {
            column: [
                cells.text(value)
                for value in dict.fromkeys(self.grid.value(number, place) for number in numbers)
                if not cells.is_blank(value)
            ]
            for column, place in self.places.items()
            if column.spelling
        }

    def _row_numbers(self) -> range:
        return range(self.header_row + 1, len(self.grid.rows) if self.is_sound else 0)

    def _filled(self, numbers: Iterable[int]) -> Iterator[int]:
        typed_in = [
            place for column, place in self.places.items() if self.tab.by_tool or not column.by_tool
        ]
        for number in numbers:
            values = (self.grid.value(number, place) for place in typed_in)
            # An unticked checkbox is no entry.
            is_filled = any(not cells.is_blank(value) and value is not False for value in values)
            if not is_filled or self._is_filled_down(number):
                continue
            if not (self.tab.is_divided and self.is_aside(number)):
                yield number

    @cached_property
    def _subject_places(self) -> list[int]:
        return [self.places[column] for column in self.tab.subjects if column in self.places]

    def _has_uncalculated_subject(self, number: int) -> bool:
        return any((number, place) in self.grid.uncalculated for place in self._subject_places)

    def _is_filled_down(self, number: int) -> bool:
        """Whether the row has only formulas that wait for someone to be typed in beside them.

        A row whose formulas fetch a name from elsewhere is an entry like any other.
        """
        grid = self.grid
        if any(is_a_subject(grid.value(number, place)) for place in self._subject_places):
            return False
        if self._has_uncalculated_subject(number):
            return False
        filled = {
            column: (number, place) in grid.formulas
            for column, place in self.places.items()
            if (self.tab.by_tool or not column.by_tool)
            and not (cells.is_blank(value := grid.value(number, place)) or value is False)
        }
        typed = {column.name for column, is_formula in filled.items() if not is_formula}
        return any(filled.values()) and typed <= {"Basho", "Day"}

    def is_aside(self, number: int) -> bool:
        """Whether the row is no entry but a division's name, a total, a note or a second header."""
        header = range(max(self.header_row - 1, 0), self.header_row + 1)
        first, others = self._first_and_others(number)
        return (
            bool(asides.section_in(first, others))
            or asides.is_remark(first, others)
            or any(self._repeats(number, row) for row in header)
        )

    def _repeats(self, number: int, header_row: int) -> bool:
        values = enumerate(self.grid.rows[number])
        return all(value in ("", self.grid.value(header_row, at)) for at, value in values)

    def _first_and_others(self, number: int) -> tuple[Value, list[Value]]:
        """The row's first filled cell, and the rest of those that are read."""
        row = self.grid.rows[number]
        first = next((value for value in row if value != ""), "")
        ours = (row[place] for place in self.places.values() if place < len(row))
        return first, [value for value in ours if value not in ("", first)]

    @cached_property
    def sections(self) -> list[str]:
        """For each row, the heading that it lies under, or that the tab is named for."""
        sections = [asides.section_in(self.grid.name)]
        for number in range(1, len(self.grid.rows)):
            sections.append(asides.section_in(*self._first_and_others(number)) or sections[-1])
        return sections
