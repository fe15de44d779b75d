"""A workbook that is kept in memory, so that many jobs can run before a file is made."""

from dataclasses import replace
from types import MappingProxyType

import msgspec

from sheetsync.stores.base import ChangedError, Receipt, Snapshot, Wanted, revision_of
from sheetsync.workbook.grid import HEADER_WITHIN, Batch, Extent, Grid, TabEdit, Value
from sheetsync.workbook.writing.reliance import Reliance

_DEPTH = {Extent.NOTHING: 0, Extent.HEADER: HEADER_WITHIN, Extent.EVERYTHING: None}


class MemoryStore:
    """`tabs` is the workbook itself: to change it is to edit it by hand."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.tabs: dict[str, list[list[Value]]] = {}
        self._layouts: dict[str, TabEdit] = {}

    def read(self, wanted: Wanted | None) -> Snapshot:
        grids = {
            name: self.grid(name, _DEPTH[wanted(name, self.tabs)] if wanted else None)
            for name in self.tabs
        }
        return Snapshot(self.name, self.revision(), MappingProxyType(grids))

    def grid(self, name: str, depth: int | None) -> Grid:
        rows = self.tabs[name]
        last = next((row for row in reversed(rows) if any(row)), []) if depth else []
        return Grid(name, [list(row) for row in rows[:depth]], last_row=list(last))

    def revision(self) -> str:
        return revision_of(msgspec.msgpack.encode(self.tabs, enc_hook=repr))

    def check_unchanged(self, base: Snapshot, used: Reliance) -> None:
        if self.revision() != base.revision:
            raise ChangedError(self.name)

    def check_writable(self, base: Snapshot, batch: Batch) -> None:
        return None

    def check_access(self) -> None:
        return None

    def write(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        self.check_unchanged(base, used)
        for edit in batch:
            layout = replace(edit, headings={}, cells={}, appended=[])
            self._layouts.setdefault(edit.name, layout).headings.update(edit.headings)
            rows = self.tabs.setdefault(edit.name, [])
            for column, heading in edit.headings.items():
                self.put(rows, edit.header_row, column, heading.name)
            for place, value in edit.cells.items():
                self.put(rows, *place, value)
            while rows and all(value == "" for value in rows[-1]):
                rows.pop()
            for row, line in enumerate(edit.appended, len(rows)):
                for column, value in line.items():
                    self.put(rows, row, column, value)
        return Receipt()

    def write_entries(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        return self.write(base, batch, used)

    @staticmethod
    def put(rows: list[list[Value]], row: int, column: int, value: Value) -> None:
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = str(value) if isinstance(value, str) else value  # No enums in a cell.

    def as_a_batch(self) -> Batch:
        """What would make this workbook from nothing."""
        return [self._whole(name) for name in self.tabs]

    def _whole(self, name: str) -> TabEdit:
        layout = self._layouts.get(name) or TabEdit(name, is_new=True)
        cells = {
            (row, column): value
            for row, values in enumerate(self.tabs[name])
            for column, value in enumerate(values)
            if value != "" and not (row == layout.header_row and layout.headings)
        }
        return replace(layout, cells=cells)

    def export(self) -> bytes:
        from sheetsync.stores.xlsx.creating import create

        return create(self.as_a_batch())
