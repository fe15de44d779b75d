"""Asking about the league as it will be once some waiting entries are in it."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from sheetsync.jobs.core.request import A, Books, Query
from sheetsync.jobs.entries.job import plan_entries
from sheetsync.jobs.entries.records import Entry, EntryStatus
from sheetsync.league.problem import Problem
from sheetsync.stores.base import Snapshot, Wanted
from sheetsync.stores.opening import Location
from sheetsync.workbook.master import for_a_job
from sheetsync.workbook.writing.patching import Patch

# Many queries are asked while the same entries wait.
_LATEST: WeakKeyDictionary[Snapshot, tuple[tuple[Entry, ...], Snapshot]] = WeakKeyDictionary()


@dataclass(frozen=True)
class AsIfEntered(Query[A]):
    """Entries that are there already, or that would be refused, make no difference."""

    query: Query[A]
    entries: tuple[Entry, ...]

    def answer(self, books: Books) -> A:
        return self.query.answer(_WithEntries(books, self.entries))


@dataclass(frozen=True)
class WhyRefused(Query[tuple[Problem, ...]]):
    """Empty if the entry would be taken."""

    entry: Entry

    def answer(self, books: Books) -> tuple[Problem, ...]:
        [result], _ = plan_entries(books.master(), [self.entry])
        return result.problems if result.status is EntryStatus.REFUSED else ()


class _WithEntries:
    def __init__(self, books: Books, entries: tuple[Entry, ...]) -> None:
        self.location, self.progress = books.location, books.progress
        self._books, self._entries = books, entries

    def master(self, wanted: Wanted = for_a_job) -> Snapshot:
        base = self._books.master(wanted)
        entries, found = _LATEST.get(base, ((), base))
        if entries != self._entries:
            patch, (_, write) = Patch(base.book), plan_entries(base, self._entries)
            patch.apply(write.batch if write else [])
            found = Snapshot(base.name, base.revision, patch.book)
            _LATEST[base] = self._entries, found
        return found

    def master_or_blank(self) -> Snapshot:
        return self.master()

    def other(self, location: Location | None) -> Snapshot | None:
        return self._books.other(location)
