"""What a store gives and takes: whole grids in, one batch of edits out."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from functools import cached_property
from typing import TypeAlias, overload

Value: TypeAlias = str | int | float | bool | datetime | date | time | timedelta
"""An empty cell is "", and an error value is its text, such as `#REF!`."""

Place: TypeAlias = tuple[int, int]
"""Row and column, from 0."""

HEADER_WITHIN = 50
"""The rows in which a header is looked for."""


class Extent(Enum):
    """How much of a tab a job needs."""

    NOTHING = auto()
    HEADER = auto()
    EVERYTHING = auto()


class LazyRows(Sequence[Sequence[Value]]):
    """Rows that cost something each, from a store that can give a column more cheaply."""

    @abstractmethod
    def row(self, number: int) -> list[Value]:
        """Empty below the last."""

    @abstractmethod
    def column(self, column: int) -> list[Value]: ...

    @property
    @abstractmethod
    def width(self) -> int: ...

    @overload
    def __getitem__(self, index: int) -> list[Value]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[Value]]: ...
    def __getitem__(self, index: int | slice) -> list[Value] | list[list[Value]]:
        found = range(len(self))[index]
        return self.row(found) if isinstance(found, int) else list(map(self.row, found))

    def __iter__(self) -> Iterator[list[Value]]:
        return map(self.row, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


@dataclass(frozen=True)
class Grid:
    """Ask for the cells that you need: to go through `rows` or a set of places reads them all."""

    name: str
    rows: Sequence[Sequence[Value]] = ()
    formulas: Set[Place] = frozenset()
    uncalculated: Set[Place] = frozenset()  # Formulas that were saved without a result.
    merged: Set[Place] = frozenset()  # Cells covered by a merge that starts elsewhere.
    percents: Set[Place] = frozenset()
    last_row: Sequence[Value] = ()  # Of a tab that was read only as far as its header.

    def value(self, row: int, column: int) -> Value:
        cells = self._row(row)
        return cells[column] if column < len(cells) else ""

    @cached_property
    def _row(self) -> Callable[[int], Sequence[Value]]:
        rows = self.rows
        if isinstance(rows, LazyRows):
            return rows.row
        return lambda row: rows[row] if row < len(rows) else ()

    def column(self, column: int) -> list[Value]:
        """A value for each row."""
        if isinstance(self.rows, LazyRows):
            return self.rows.column(column)
        return [cells[column] if column < len(cells) else "" for cells in self.rows]

    def merged_down(self, column: int) -> list[Value]:
        """The column as it looks: a cell that is merged with the one above shows the same."""
        if column not in self._merged_down:
            values = list(self.column(column))
            for row, value in enumerate(values):
                if value == "" and row and (row, column) in self.merged:
                    values[row] = values[row - 1]
            # Stored only when complete, as threads share a grid.
            self._merged_down[column] = values
        return self._merged_down[column]

    @cached_property
    def _merged_down(self) -> dict[int, list[Value]]:
        return {}

    @property
    def width(self) -> int:
        if isinstance(self.rows, LazyRows):
            return self.rows.width
        marked = (column + 1 for _, column in (*self.formulas, *self.merged))
        return max((*map(len, self.rows), *marked), default=0)


Book: TypeAlias = Mapping[str, Grid]
"""Every tab by name; those that were not asked for have no rows."""


@dataclass(frozen=True)
class Heading:
    """A column to lay out."""

    name: str
    note: str = ""
    width: int = 12
    by_tool: bool = False
    is_text: bool = False  # Keeps a spreadsheet from taking `2019.10` for a number.
    choices: tuple[str, ...] = ()
    choices_from: str = ""  # A range, such as 'Rikishi'!$B$2:$B$2000
    must_be_text: bool = False  # Even where it joins a tab whose look it would otherwise take.


@dataclass
class TabEdit:
    """Cells are set first; `appended` rows then go below the tab's last value."""

    name: str
    is_new: bool = False
    by_tool: bool = False
    hidden: bool = False
    frozen_columns: int = 0
    header_row: int = 0
    headings: dict[int, Heading] = field(default_factory=dict)  # New columns only.
    cells: dict[Place, Value] = field(default_factory=dict)
    appended: list[dict[int, Value]] = field(default_factory=list)
    is_for_printing: bool = False  # Only in a new .xlsx file: one page wide, with text wrapped.

    def __bool__(self) -> bool:
        return bool(self.is_new or self.headings or self.cells or self.appended)


Batch: TypeAlias = Sequence[TabEdit]
