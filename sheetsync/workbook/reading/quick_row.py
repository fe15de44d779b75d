"""A row that reads its ordinary cells by a short cut, as a job reads some hundred thousand.

Any other cell is left to `Row`, so that each fault has one wording.
"""

from functools import lru_cache
from typing import Any, TypeVar

from sheetsync.league import limits
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.row import ERROR_VALUE, OFTEN_MERGED, Row
from sheetsync.workbook.reading.tab_layout import TabLayout
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells

T = TypeVar("T")

UNUSUAL: Any = object()  # In place of a value that is left to `Row`.
_is_blank = lru_cache(maxsize=16384)(cells.is_blank)


class QuickRow(Row):
    def __init__(self, page: TabLayout, number: int) -> None:
        super().__init__(page, number)
        self._places, self._forms, self._naming = page.places, page.forms, page.naming
        self._values, self._uncalculated = page.grid.rows[number], page.grid.uncalculated

    def raw(self, column: Column[Any]) -> Value:
        if self._naming:
            return super().raw(column)
        place = self._places.get(column)
        if place is None:
            return super().raw(column) if column in self._forms else ""
        value = self._values[place] if place < len(self._values) else ""
        if value == "":
            return super().raw(column) if column.name in OFTEN_MERGED else value
        return self.table.basho_cells.name_of(value) if column.name == "Basho" else value

    def has(self, column: Column[Any]) -> bool:
        value = self.raw(column)
        return value != "" and not _is_blank(value)

    def read(self, column: Column[Any], parse: cells.Parser[T], default: T, what: str = "") -> T:
        place = self.number, self._places.get(column, -1)
        if not (column in self._forms or column.is_percentage or place in self._uncalculated):
            value = self.raw(column)
            found: T = default if value == "" else _parsed(value, parse)
            if found is not UNUSUAL:
                return found
        return super().read(column, parse, default, what)


def parsed_if_ordinary(value: Value, parse: cells.Parser[Any]) -> Any:
    typed = str(value)
    if len(typed) > limits.PARSED_LENGTH or cells.is_blank(value) or ERROR_VALUE.match(typed):
        return UNUSUAL
    try:
        return parse(value)
    except cells.UnreadableError:
        return UNUSUAL


_parsed = lru_cache(maxsize=16384, typed=True)(parsed_if_ordinary)  # Typed, as TRUE is not 1.
