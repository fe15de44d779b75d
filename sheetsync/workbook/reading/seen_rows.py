"""Telling the rows that a preview was made from apart from those entered since.

People sort and insert rows, so a row is known by what it holds and not by where it is.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row, Source, Table
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import matches

Place = tuple[str, int]


@dataclass(frozen=True)
class SeenRows:
    """It holds only text and numbers, so that the bot can keep it through a restart."""

    basho: str
    digests: dict[str, dict[str, int]]  # By the name of our tab, how many rows had each.
    open_bouts: frozenset[tuple[str, ...]]  # The columns that a bout with no result had filled.

    @classmethod
    def of(cls, basho: str, tables: Iterable[Table]) -> "SeenRows":
        rows = {each.tab.name: list(_rows(each, basho)) for each in tables}
        digests = {name: dict(Counter(map(_digest, each))) for name, each in rows.items()}
        unfought = (row for row in rows.get(matches.TAB.name, ()) if not matches.is_decided(row))
        return cls(basho, digests, frozenset(tuple(_contents(row)) for row in unfought))

    def hide_the_rest(self, table: Table) -> None:
        """Have the table pass over this basho's rows that are new or changed.

        A bout that has got its result since is shown still open, as the pairing was seen.
        """
        if table.tab.name not in self.digests:
            return
        left = Counter(self.digests[table.tab.name])

        def was_seen(row: Row) -> bool:
            """Each row of the preview can match only one row now, so a new duplicate is unseen."""
            left[digest := _digest(row)] -= 1
            return left[digest] >= 0

        unseen = [row for row in _rows(table, self.basho) if not was_seen(row)]
        filled = sorted(self.open_bouts) if table.tab is matches.TAB else ()
        shown = {
            _place(row): next(filter(was_seen, (_AsSeen(row, each) for each in filled)), None)
            for row in unseen
        }
        table.source = _Replaced(table.source, shown)


def _rows(table: Table, basho: str) -> Iterator[Row]:
    return (row for page in table.pages for row in page.rows_of(basho, with_unnamed=True))


def _contents(row: Row) -> dict[str, Value]:
    """Its filled cells, by the name of their column."""
    columns = (each for each in row.table.places if each not in row.table.tab.stamps)
    return {each.name: value for each in columns if (value := row.raw(each)) != ""}


def _digest(row: Row) -> str:
    return hashlib.blake2b(repr(_contents(row)).encode(), digest_size=8).hexdigest()


def _place(row: Row) -> Place:
    return row.table.grid.name, row.number


class _AsSeen(Row):
    """A row with only some of its columns filled."""

    def __init__(self, row: Row, filled: tuple[str, ...]) -> None:
        super().__init__(row.table, row.number)
        self._values = {name: value for name, value in _contents(row).items() if name in filled}

    def raw(self, column: Column[Any]) -> Value:
        return self._values.get(column.name, "")


class _Replaced:
    """A row that is replaced by None is passed over."""

    def __init__(self, source: Source, shown: Mapping[Place, Row | None]) -> None:
        self._source, self._shown = source, shown

    def __iter__(self) -> Iterator[Row]:
        return self._as_seen(self._source)

    @property
    def basho_names(self) -> list[str]:
        return self._source.basho_names

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]:
        return self._as_seen(self._source.rows_of(basho, with_unnamed))

    def _as_seen(self, rows: Iterable[Row]) -> Iterator[Row]:
        return filter(None, (self._shown.get(_place(row), row) for row in rows))
