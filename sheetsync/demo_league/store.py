"""The demo's workbook, while the league is being played."""

from sheetsync.stores.base import Receipt, Snapshot, Wanted
from sheetsync.stores.memory import MemoryStore
from sheetsync.workbook.grid import Batch, Grid
from sheetsync.workbook.writing.reliance import Reliance


class DemoStore(MemoryStore):
    """A `MemoryStore` that only `write` changes.

    So it can count its revisions, and copy only the tabs that were written to.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._writes = 0
        self._grids: dict[tuple[str, int | None], Grid] = {}
        self._snapshots: dict[Wanted | None, Snapshot] = {}

    def revision(self) -> str:
        return str(self._writes)

    def read(self, wanted: Wanted | None) -> Snapshot:
        if wanted not in self._snapshots:
            self._snapshots[wanted] = super().read(wanted)
        return self._snapshots[wanted]

    def grid(self, name: str, depth: int | None) -> Grid:
        if (name, depth) not in self._grids:
            self._grids[name, depth] = super().grid(name, depth)
        return self._grids[name, depth]

    def write(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        receipt, written = super().write(base, batch, used), {edit.name for edit in batch}
        self._writes += 1
        self._grids = {key: grid for key, grid in self._grids.items() if key[0] not in written}
        self._snapshots = {}
        return receipt
