"""A workbook that is a Google Sheet."""

from dataclasses import dataclass, field
from types import MappingProxyType

import msgspec

from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.words import tidy
from sheetsync.stores.base import Receipt, Snapshot, StoreError, Wanted, revision_of
from sheetsync.stores.google import batches, formats, obstacles, sheet_state
from sheetsync.stores.google.batches import Marker
from sheetsync.stores.google.connection import Connection, patiently
from sheetsync.stores.google.placing import Placing
from sheetsync.stores.google.refusals import BadRequestError
from sheetsync.stores.google.sheet_state import Extract, SheetState
from sheetsync.stores.google.writing import Writer, look_at, look_to_the_ends, refuse_changes
from sheetsync.workbook.grid import Batch
from sheetsync.workbook.writing.reliance import Reliance

MAX_BATCH_BYTES = 8_000_000  # Google advises 2 MB, and has been seen to refuse 10.


@dataclass(frozen=True, eq=False)
class _SheetSnapshot(Snapshot):
    state: SheetState = field(repr=False)
    extract: Extract | None  # What was asked for, so that a later look can ask for the same.
    generation: int  # The number of the last write's marker.


class GoogleStore:
    name = "the Google Sheet"  # Its title is known only to a snapshot.

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def read(self, wanted: Wanted | None) -> Snapshot:
        """Two calls, as tabs can be asked for only by their exact names; one for everything."""
        outline = sheet_state.outline(self._connection) if wanted else SheetState({}, Extract())
        extract = Extract.of(outline.tabs, wanted) if wanted else None
        state = look_to_the_ends(self._connection, self.name, extract)
        generation = max((*outline.markers, *state.markers), default=0)
        contents = generation, list(outline.tabs), [tab.sheet for tab in state.tabs.values()]
        return _SheetSnapshot(
            f'"{tidy(state.title)}"',
            revision_of(msgspec.json.encode(contents)),
            MappingProxyType({**outline.grids, **state.grids}),
            state,
            extract and state.extract,
            generation,
        )

    def revision(self) -> None:
        return None

    def check_unchanged(self, base: Snapshot, used: Reliance) -> None:
        assert isinstance(base, _SheetSnapshot)
        now = look_at(self._connection, base.name, base.extract)
        refuse_changes(base.name, base.state, now, used)

    def check_writable(self, base: Snapshot, batch: Batch) -> None:
        assert isinstance(base, _SheetSnapshot)
        self._checked(base.state, batch)

    def _checked(self, state: SheetState, batch: Batch) -> tuple[Batch, list[str]]:
        """The batch as this sheet can hold it, and what a gyoji should know once it is written."""
        edits, notes = [], []
        for edit in batch:
            placing = Placing.of(edit, state.tabs.get(edit.name))
            obstacles.refuse(placing, self._connection.account.name)
            fitted, remarks = formats.fitted(placing)
            edits.append(fitted)
            notes += placing.notes + remarks
        size = len(batches.body(edits, state, Marker.new(1))) if batch else 0
        if size > MAX_BATCH_BYTES:
            raise StoreError(
                Advice(
                    f"This run is {size / 1e6:.1f} MB, and Google takes "
                    f"{MAX_BATCH_BYTES / 1e6:.0f} MB in one piece: about 1,400 rikishi. Nothing "
                    "was written. Keep a league of this size in an .xlsx file, which ",
                    NextStep("mirror"),
                    " makes.",
                )
            )
        return edits, notes

    def check_access(self) -> None:
        """A batch of no requests changes nothing: a viewer is forbidden it, an editor told off."""
        try:
            patiently(lambda: self._connection.batch_update(b'{"requests":[]}'))
        except BadRequestError:
            return

    def write(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        assert isinstance(base, _SheetSnapshot)
        batch, notes = self._checked(base.state, batch)
        writer = Writer(self._connection, base.name, base.generation)
        before = writer.send(batch, base.state, used, base.extract)
        return Receipt(notes=(*notes, *writer.verify(batch, before)))

    def write_entries(self, base: Snapshot, batch: Batch, used: Reliance) -> Receipt:
        return self.write(base, batch, used)

    def export(self) -> bytes:
        from sheetsync.stores.google.exporting import as_xlsx

        return as_xlsx(sheet_state.take(self._connection, None))
