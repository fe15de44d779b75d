"""Reading years of rows quickly: a column at a time, and each distinct value only once.

The rows give what a tab's ordinary rows would. A cell that is empty or faulty is still read in the
ordinary way, so its fault has the same words and address.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

from sheetsync.league import limits
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.quick_row import UNUSUAL, parsed_if_ordinary
from sheetsync.workbook.reading.row import OFTEN_MERGED, Row, as_meant
from sheetsync.workbook.reading.tab_layout import is_a_subject
from sheetsync.workbook.reading.table import Pages, Source, Table
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells

T = TypeVar("T")


def by_column(table: Table) -> Source:
    """For a job that reads most of a table. One that takes in a hoshitori is read row by row."""
    if not isinstance(table.source, Pages):
        return table
    return Pages([_WholePage(page) if page.exists else page for page in table.pages])


class _Columns(dict[Column[Any], list[T]]):
    """A value for each row. A column is read when it is first asked for."""

    def __init__(self, read: Callable[[Column[Any]], list[T]]) -> None:
        self._read = read

    def __missing__(self, column: Column[Any]) -> list[T]:
        return self.setdefault(column, self._read(column))


class _WholePage(Page):
    def __init__(self, page: Page) -> None:
        super().__init__(page.tab, page.grid, page.problems, page.naming)
        self.basho_cells = page.basho_cells
        self._typed = _Columns(partial(_typed, page))
        self.raw = _Columns(partial(_raw, page, self._typed))
        self.parsed = _Columns(partial(_parsed, page, self._typed))

    def _rows(self, numbers: Iterable[int]) -> Iterator[Row]:
        for number in numbers:
            if self._is_surely_an_entry[number] or number in self._filled([number]):
                yield _RowOfColumns(self, number)

    @cached_property
    def _is_surely_an_entry(self) -> list[bool]:
        """By row. One with a subject and two different texts, neither a heading, is an entry."""
        columns = [self._typed[column] for column in self.places if column.required]
        header = self.grid.rows[max(self.header_row - 1, 0) : self.header_row + 1]
        values = set[Value]().union(*columns).difference(*header)
        texts = {each for each in values if isinstance(each, str) and not cells.is_blank(each)}
        if not (texts and self._subject_places):
            return [False] * len(self.grid.rows)
        subjects = _each_once(is_a_subject, self.grid.column(self._subject_places[0]))
        rows = zip(subjects, zip(*columns, strict=True), strict=True)
        return [has_one and len(texts.intersection(row)) > 1 for has_one, row in rows]


def _typed(page: Page, column: Column[Any]) -> list[Value]:
    """As the grid has it."""
    place = page.places[column]
    values = page.grid.column(place)
    for each in set(values):
        if isinstance(each, str) and len(each) > limits.TEXT_LENGTH:
            page.grid.value(values.index(each), place)  # The store refuses it, by its address.
    return values


def _raw(page: Page, typed: _Columns[Value], column: Column[Any]) -> list[Value]:
    """As `Row.raw` gives it."""
    may_be_merged = column.name in OFTEN_MERGED
    values = page.grid.merged_down(page.places[column]) if may_be_merged else typed[column]
    if column.name == "Basho":
        values = _each_once(page.basho_cells.name_of, values)
    return _each_once(partial(as_meant, page.naming, column), values) if page.naming else values


def _parsed(page: Page, typed: _Columns[Value], column: Column[Any]) -> list[Any]:
    """As `row[column]` gives it, wherever the value alone decides that."""
    if column not in page.places or column.is_percentage:
        return [UNUSUAL] * len(page.grid.rows)

    def parse(cell: Value) -> object:
        cell = page.basho_cells.name_of(cell) if column.name == "Basho" else cell
        value = as_meant(page.naming, column, cell) if page.naming else cell
        return UNUSUAL if cells.is_blank(cell) else parsed_if_ordinary(value, column.parse)

    return _each_once(parse, typed[column])


def _each_once(work: Callable[[Value], T], values: list[Value]) -> list[T]:
    return list(map(lru_cache(maxsize=None, typed=True)(work), values))  # TRUE is not 1.


class _RowOfColumns(Row):
    """Some three times as fast as a `QuickRow`, but only if most of the tab is read."""

    def __init__(self, page: _WholePage, number: int) -> None:
        super().__init__(page, number)
        self._page = page

    def raw(self, column: Column[Any]) -> Value:
        if column in self._page.places:
            return self._page.raw[column][self.number]
        return super().raw(column)

    def __getitem__(self, column: Column[T]) -> T:
        value: T = self._page.parsed[column][self.number]
        return super().__getitem__(column) if value is UNUSUAL else value
