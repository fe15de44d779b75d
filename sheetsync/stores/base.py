"""What every store does: give a snapshot, and write a batch that was made from one.

A store remembers nothing between calls, so any number of jobs and threads can share it.
"""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Protocol

from sheetsync.workbook.grid import Batch, Book, Extent
from sheetsync.workbook.writing.reliance import Reliance

Wanted = Callable[[str, Collection[str]], Extent]
"""How much to read of the tab of that name, given the names of all the tabs."""


class StoreError(Exception):
    """A workbook could not be read or written. The message is meant for a gyoji."""


class NoFileError(StoreError):
    """There is no file of that name."""


class BusyError(StoreError):
    """Another process is writing the file at this moment."""


class ChangedError(StoreError):
    def __init__(self, name: str, how: str = "") -> None:
        self.cause = f"{name} has changed since it was read{f' ({how})' if how else ''}."
        super().__init__(f"{self.cause} Nothing was written. Try again.")


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A workbook at one moment. Two with the same revision hold the same."""

    name: str
    revision: str  # Empty for a file that does not exist yet.
    book: Book = field(repr=False)


def revision_of(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


@dataclass(frozen=True)
class Receipt:
    """What a gyoji should know after a write."""

    backup: str = ""
    notes: tuple[str, ...] = ()


class Store(Protocol):
    """`base` is always a snapshot that this store's `read` gave."""

    @property
    def name(self) -> str: ...

    def read(self, wanted: Wanted | None) -> Snapshot:
        """None wants everything."""

    def revision(self) -> str | None:
        """The one that a read would give now, or None if only a read can tell."""

    def check_unchanged(self, base: Snapshot, used: Reliance) -> None:
        """Refuse if what was used of `base` has changed."""

    def check_writable(self, base: Snapshot, batch: Batch) -> None:
        """Refuse now what would be refused at the write, before a gyoji is asked anything."""

    def check_access(self) -> None:
        """Refuse if this user may not write at all. It changes nothing."""

    def write(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        """Apply all of the batch or none, and none if what was used of `base` has changed."""

    def write_entries(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        """As `write`, for what is no run, and so must not push out a run's backup."""

    def export(self) -> bytes:
        """The whole workbook as an .xlsx file."""
