"""A row as it would be with an entry in it, for the jobs' own parsers to read."""

import copy
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from sheetsync.league.problem import Level, Problem, Problems
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.reading.tab_layout import TabLayout
from sheetsync.workbook.schema import Column

Values: TypeAlias = dict[Column[Any], Value]


class PendingRow(Row):
    """It has problems of its own, so that no other row's fault is held against it."""

    def __init__(
        self, page: TabLayout, number: int, values: Mapping[Column[Any], Value], old: Row | None
    ) -> None:
        own = copy.copy(page)
        own.problems = self.problems = Problems()
        super().__init__(own, number)
        self.values: Values = dict(values)
        self.old = old  # As the workbook has it. None for a new row.
        self.before = old  # As the batch's earlier entries left it.
        self.is_cleared = False
        self.goes_before: int | None = None  # The number of another row.
        self.field = ""  # What a form calls its faulty cell, if not by the name of its column.
        self._faults: dict[str, Column[Any]] = {}
        self._excused: set[str] = set()

    @classmethod
    def over(cls, row: Row, values: Values) -> "PendingRow":
        if isinstance(row, PendingRow):
            over = cls(row.table, row.number, row.values | values, row.old)
            over.before = row
            return over
        return cls(row.table, row.number, values, row)

    def raw(self, column: Column[Any]) -> Value:
        if column in self.values:
            return self.values[column]
        if (form := self.table.forms.get(column)) and not self.values.keys().isdisjoint(form.parts):
            return form.join([self.raw(part) for part in form.parts])
        return self.old.raw(column) if self.old else ""

    def place(self, column: Column[Any]) -> tuple[int, int]:
        return self.old.place(column) if self.old else (self.number, -1)

    def is_percent(self, column: Column[Any]) -> bool:
        return column not in self.values and super().is_percent(column)

    def fault(self, column: Column[Any], message: str) -> None:
        self._faults[message] = column
        super().fault(column, message)

    def others_among(self, rows: Iterable[Row]) -> list[Row]:
        own = self.table.grid.name, self.number
        return [row for row in rows if (row.table.grid.name, row.number) != own]

    def excuse(self, before: "PendingRow", but_for: Collection[Column[Any]]) -> None:
        """What was wrong before only warns, unless it is in one of those columns."""
        had = {each.message for each in before.problems}
        self._excused = {each for each in had if self._faults.get(each) not in but_for}

    @property
    def found(self) -> list[Problem]:
        return [
            replace(each, level=Level.WARNING) if each.message in self._excused else each
            for each in self.problems
        ]

    @property
    def faults(self) -> list[tuple[str, str]]:
        """Each error, after the name of its field."""
        errors = (each.message for each in self.found if each.level is Level.ERROR)
        names = {message: str(column.name) for message, column in self._faults.items()}
        return [(self.field or names.get(each, ""), each) for each in errors]
