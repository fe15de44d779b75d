"""One write to a Google Sheet: sent only if the sheet is as it was read, then read back."""

from sheetsync.league.advice import Advice, NextStep, Option
from sheetsync.league.problem import Cell
from sheetsync.stores.base import ChangedError, StoreError
from sheetsync.stores.google import sheet_state
from sheetsync.stores.google.batches import Marker
from sheetsync.stores.google.connection import Connection
from sheetsync.stores.google.refusals import BadRequestError
from sheetsync.stores.google.sending import Delivery, MarkerTakenError
from sheetsync.stores.google.sheet_state import Extract, SheetState
from sheetsync.stores.google.verifying import BeyondRepairError, repairs
from sheetsync.workbook.grid import Batch, TabEdit
from sheetsync.workbook.writing.reliance import Reliance, first_change, with_targets

_UNVERIFIED = Advice(
    "It was written, but could not be read back. If anyone was sorting just then, values may be on "
    "the wrong rows: ",
    NextStep("sync", Option("dry run")),
    " would then show hand edits that nobody made. If it does, go back with File > Version "
    "history.",
)
_REPAIRS = 2
_LOOKS = 6
_HIDDEN_MARKERS = 15


def look_at(connection: Connection, name: str, extract: Extract | None) -> SheetState:
    try:
        return sheet_state.take(connection, extract)
    except BadRequestError as refusal:
        if "range" not in str(refusal).lower():
            raise
        raise ChangedError(name, "a tab was renamed, cut short or deleted") from None


def look_to_the_ends(connection: Connection, name: str, extract: Extract | None) -> SheetState:
    """As `look_at`, but reads further if a tab has grown, or ends in many empty rows."""
    for _ in range(_LOOKS):
        state = look_at(connection, name, extract)
        if not (extract := state.wider_extract()):
            return state
    raise ChangedError(name, "rows keep being added")


def refuse_changes(
    name: str, before: SheetState, now: SheetState, used: Reliance, batch: Batch = ()
) -> None:
    """Where a plan writes but has not read, the results of formulas are free to change."""
    wider = with_targets(used, batch)
    unread = wider.keys() - used.keys()
    old, new = (
        {title: tab.typed_grid if title in unread else tab.grid for title, tab in each.tabs.items()}
        for each in (before, now)
    )
    if at := first_change(old, new, wider):
        raise ChangedError(name, f"at {at}")


class Writer:
    """Sends batches to one sheet, and checks where they landed.

    `generation` is the number of the newest marker that was read. Each batch claims the next.
    """

    def __init__(self, connection: Connection, name: str, generation: int) -> None:
        self._connection, self._name, self._generation = connection, name, generation

    def send(
        self, batch: Batch, basis: SheetState, used: Reliance, extract: Extract | None
    ) -> SheetState:
        """Send the batch, and return the sheet as it was last read before the batch landed."""
        generation = self._generation
        read = look_to_the_ends if any(edit.appended for edit in batch) else look_at

        def look() -> SheetState:
            now = read(self._connection, self._name, extract)
            if max(now.markers, default=0) > self._generation:
                raise ChangedError(self._name, "another sheetsync run wrote to it")
            refuse_changes(self._name, basis, now, used, batch)
            return now

        while True:
            generation += 1
            delivery = Delivery(self._connection, self._name, Marker.new(generation), look)
            try:
                before = delivery.send(batch)
            except MarkerTakenError:
                if generation > self._generation + _HIDDEN_MARKERS:
                    raise
            else:
                self._generation = generation
                return before

    def verify(self, batch: Batch, before: SheetState) -> list[str]:
        """Read the sheet back, and repair any values that a last-moment sort misplaced."""
        edits = [edit for edit in batch if not (edit.is_new or edit.hidden)]
        extract = Extract(
            whole=tuple(edit.name for edit in edits if edit.cells),
            ends={edit.name: edit.header_row + 1 for edit in edits if not edit.cells},
        )
        notes: list[str] = []
        for _ in range(_REPAIRS + 1 if edits else 0):
            try:
                after = look_at(self._connection, self._name, extract)
            except StoreError:
                return [*notes, _UNVERIFIED]
            try:
                edits = [
                    TabEdit(edit.name, header_row=edit.header_row, cells=cells)
                    for edit in edits
                    if (cells := repairs(before.tabs[edit.name], edit, after.tabs[edit.name]))
                ]
                if not edits:
                    break
                before = self.send(edits, after, {}, extract)
            except BeyondRepairError as fault:
                raise self._misplaced(fault.at) from None
            except StoreError:
                raise self._misplaced(Cell(edits[0].name)) from None
            notes = [
                "Rows moved at the moment of writing. Each value has been put on its right row."
            ]
        if edits:
            raise self._misplaced(Cell(edits[0].name))
        return notes

    def _misplaced(self, at: Cell) -> StoreError:
        return StoreError(
            f"The run was written, but {self._name} was rearranged at that very moment, so values "
            f"around {at} may be in the wrong cells. Go back with File > Version history in the "
            "sheet, then try again."
        )
