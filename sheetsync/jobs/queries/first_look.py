"""Whether a workbook can be read at all, and whether it holds anything."""

from dataclasses import dataclass

from sheetsync.jobs.core.request import Books, Query
from sheetsync.stores.opening import Location
from sheetsync.workbook import master
from sheetsync.workbook.values import cells


@dataclass(frozen=True)
class Glance:
    name: str
    is_empty: bool


@dataclass(frozen=True)
class FirstLook(Query[Glance]):
    """At the Master Sheet, or at `other`."""

    other: Location | None = None

    def answer(self, books: Books) -> Glance:
        snapshot = books.other(self.other) or books.master(master.everything)
        values = (value for grid in snapshot.book.values() for row in grid.rows for value in row)
        return Glance(snapshot.name.strip('"'), all(map(cells.is_blank, values)))
