"""A workbook that is a file on this computer."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType

from sheetsync.stores import paths
from sheetsync.stores.base import ChangedError, Receipt, Snapshot, StoreError, Wanted, revision_of
from sheetsync.stores.xlsx import disk
from sheetsync.stores.xlsx.package import SAVE_AGAIN, Package
from sheetsync.stores.xlsx.reading import Workbook
from sheetsync.workbook.grid import Batch, Book, Extent, Grid, TabEdit
from sheetsync.workbook.writing.patching import patched
from sheetsync.workbook.writing.reliance import Reliance


@dataclass(frozen=True, eq=False)
class _FileSnapshot(Snapshot):
    workbook: Workbook = field(repr=False)


def with_results(snapshot: Snapshot) -> Book:
    """Its tabs, with the formulas that were saved without a result worked out where they can be."""
    tabs = [name for name, grid in snapshot.book.items() if any(grid.uncalculated)]
    if not (tabs and isinstance(snapshot, _FileSnapshot)):
        return snapshot.book
    from sheetsync.stores.xlsx.formulas import worked_out

    package = worked_out(snapshot.workbook.package, tabs)
    fresh = snapshot.workbook.changed_to(package).grids(lambda *_: Extent.EVERYTHING)
    return {**snapshot.book, **{name: _filled(snapshot.book[name], fresh[name]) for name in tabs}}


def _filled(old: Grid, new: Grid) -> Grid:
    """A result that was saved stays: it came from a program that knows more than formualizer."""
    found = {
        place: new.value(*place) for place in old.uncalculated if place not in new.uncalculated
    }
    grid = patched(old, TabEdit(old.name, cells=found))
    return replace(grid, uncalculated=frozenset(old.uncalculated) - found.keys())


class XlsxStore:
    def __init__(self, path: Path) -> None:
        # Resolved, so that a link stays a link and two names for one file share one lock.
        self.path = paths.resolved(path)
        self.name = path.name

    def read(self, wanted: Wanted | None) -> Snapshot:
        return self.snapshot_of(disk.read(self.path), wanted, self.name)

    @staticmethod
    def snapshot_of(data: bytes, wanted: Wanted | None, name: str) -> Snapshot:
        workbook = Workbook(Package.of(data, name))
        grids = workbook.grids(wanted or (lambda *_: Extent.EVERYTHING))
        return _FileSnapshot(name, revision_of(data), MappingProxyType(grids), workbook)

    def revision(self) -> str:
        """From the contents: a file's time is too coarse to tell two quick saves apart."""
        return revision_of(disk.read(self.path))

    def check_unchanged(self, base: Snapshot, used: Reliance) -> None:
        """A file is replaced whole, so any change to it counts."""
        if self.revision() != base.revision:
            raise ChangedError(self.name)

    def check_writable(self, base: Snapshot, batch: Batch) -> None:
        # If the file exists, advise saving it again: only renaming it would spoil it.
        self._check_name(f" {SAVE_AGAIN}." if base.revision else "")
        disk.check_writable(self.path)
        if isinstance(base, _FileSnapshot):
            base.workbook.package.check_editable()

    def check_access(self) -> None:
        paths.check_place(self.path)
        self._check_name(f" {SAVE_AGAIN}." if self.path.is_file() else "")
        disk.check_writable(self.path)

    def _check_name(self, advice: str) -> None:
        if self.path.suffix.lower() != ".xlsx":
            raise StoreError(f"{self.name} should be a file whose name ends in .xlsx.{advice}")

    def write(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        return self._write(base, batch, disk.Occasion.RUN)

    def write_entries(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        return self._write(base, batch, disk.Occasion.ENTRY)

    def _write(self, base: Snapshot, batch: Batch, occasion: disk.Occasion) -> Receipt:
        from sheetsync.stores.xlsx.rewriting import rewrite

        if not isinstance(base, _FileSnapshot):
            return self.create(batch)
        self.check_writable(base, batch)
        data, notes = rewrite(base.workbook, batch)
        backup = disk.replace(self.path, data, base.revision, occasion)
        return Receipt(str(backup), notes)

    def create(self, batch: Batch, replacing: bool = False) -> Receipt:
        from sheetsync.stores.xlsx.creating import create

        if self.path.exists() and not replacing:
            raise StoreError(f"{self.name} exists by now. Nothing was written.")
        return self.put(create(batch))

    def put(self, data: bytes) -> Receipt:
        """Make the file, or replace it whole, keeping a backup."""
        self.check_access()
        if self.path.exists():
            return Receipt(str(disk.replace(self.path, data)))
        disk.create(self.path, data)
        return Receipt()

    def go_back(self, data: bytes, revision: str) -> Receipt:
        """Put a backup in its place, if it is still at that revision, or still missing."""
        if self.path.exists():
            return Receipt(str(disk.replace(self.path, data, revision, disk.Occasion.GOING_BACK)))
        return self.put(data)

    def export(self) -> bytes:
        return disk.read(self.path)
