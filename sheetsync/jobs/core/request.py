"""What a job is asked, by whom, and where it gets its workbooks."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, Protocol, TypeVar

from sheetsync.jobs.core.preview import Preview
from sheetsync.stores.base import Snapshot, Wanted
from sheetsync.stores.opening import Location
from sheetsync.workbook.master import for_a_job
from sheetsync.workbook.reading.seen_rows import SeenRows

P = TypeVar("P", bound=Preview, covariant=True)
A = TypeVar("A", covariant=True)

OnProgress = Callable[[str], None]
"""Is told of each stage of a job as it starts."""


def quietly(_stage: str) -> None:
    return None


@dataclass(frozen=True)
class Author:
    """Who asks, and when. No job looks either up for itself."""

    name: str
    at: datetime  # With its time zone.


@dataclass(frozen=True)
class Asked:
    by: Author
    dice: str = field(repr=False)  # Seeds the rolls unless Settings does, so a remake repeats them.
    only: SeenRows | None = None  # Rows that were entered after these wait.


class Books(Protocol):
    """All that a job can reach. Asked twice for a workbook, it gives the same snapshot."""

    location: Location  # Of the Master Sheet.
    progress: OnProgress

    def master(self, wanted: Wanted = for_a_job) -> Snapshot: ...

    def master_or_blank(self) -> Snapshot:
        """With no tabs if its file does not exist yet."""

    def other(self, location: Location | None) -> Snapshot | None:
        """Such as a sign-up sheet. None if no location is given."""


class Request(ABC, Generic[P]):
    """A job that writes, as a frozen record of its arguments."""

    @abstractmethod
    def plan(self, books: Books, asked: Asked) -> P: ...


class Query(ABC, Generic[A]):
    """A job that only reads. Its answer is kept, so it must follow from the snapshots alone."""

    @abstractmethod
    def answer(self, books: Books) -> A: ...
