"""One of our tabs as a job sees it. In an adopted workbook, several real tabs may make it up."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Protocol

from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.calendar import distinct, in_order, oldest_first
from sheetsync.league.problem import Cell, Problems, column_letters
from sheetsync.league.words import did_you_mean, nearest, squash
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row, quoted
from sheetsync.workbook.schema import OURS, Column, Tab
from sheetsync.workbook.writing.reliance import Use

__all__ = ["Row", "Source", "Table", "find_grid", "quoted"]

_RANGE_ROWS = 2000
_NO_TAB = Advice(
    " ",
    NextStep("adopt"),
    " takes a tab of another name, and ",
    NextStep("init"),
    " adds a blank one.",
)


def find_grid(book: Book, tab: Tab, problems: Problems) -> Grid | None:
    found = [name for name in book if squash(name) in map(squash, (tab.name, tab.name + OURS))]
    found = found or [name for name in book if tab.is_named(name)]
    if len(found) > 1:
        problems.error(
            Cell(found[1]), f'This tab and "{found[0]}" are both {tab.name}. Rename one of them.'
        )
    if not found and tab.required:
        hint = did_you_mean(tab.name, book) or _NO_TAB
        problems.error(Cell(tab.name), f"The workbook has no {tab.name} tab." + hint)
    elif not found and (close := nearest(tab.name, book, cutoff=0.85)):
        problems.warn(
            Cell(close), f'This tab is not read. If it should be, rename it "{tab.name}".'
        )
    return book[found[0]] if found else None


class Source(Protocol):
    """Where rows come from: tabs, and perhaps hoshitori or a file besides."""

    def __iter__(self) -> Iterator[Row]: ...

    @property
    def basho_names(self) -> list[str]: ...

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]: ...


class Pages:
    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(self._pages)

    @property
    def basho_names(self) -> list[str]:
        lists = list(filter(None, (page.basho_names for page in self._pages)))
        names = distinct(chain.from_iterable(lists))
        return in_order(names) if lists[1:] else oldest_first(names)  # Tabs come in any order.

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]:
        return chain.from_iterable(page.rows_of(basho, with_unnamed) for page in self._pages)


class Table:
    def __init__(self, home: Page, pages: Sequence[Page] = ()) -> None:
        self.tab, self.problems = home.tab, home.problems
        self.home = home  # Where new rows go.
        self.pages = list(pages or [home])
        self.source: Source = Pages(self.pages)

    @property
    def grid(self) -> Grid:
        return self.home.grid

    @property
    def places(self) -> dict[Column[Any], int]:
        return self.home.places

    @property
    def exists(self) -> bool:
        return self.home.exists

    @property
    def is_blank(self) -> bool:
        return self.home.is_blank

    @property
    def is_sound(self) -> bool:
        return self.home.is_sound

    @property
    def use(self) -> Use:
        return self.home.use

    def range_of(self, column: Column[Any]) -> str:
        """The column's cells as a formula names them, where it is or will be laid out."""
        letters = column_letters(self.places.get(column, self.tab.columns.index(column)))
        tab = self.grid.name.replace("'", "''")
        return f"'{tab}'!${letters}${self.home.header_row + 2}:${letters}${_RANGE_ROWS}"

    def __iter__(self) -> Iterator[Row]:
        return iter(self.source)

    @property
    def basho_names(self) -> list[str]:
        """As first spelt, oldest first."""
        return self.source.basho_names

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]:
        """The rows of one basho. No other row is parsed, so old mistakes stop nothing."""
        return self.source.rows_of(basho, with_unnamed)
