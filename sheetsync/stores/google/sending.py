"""Getting one batch to land exactly once, over a connection that may lose requests and replies."""

from collections.abc import Callable

from sheetsync.league.advice import Advice, message_of
from sheetsync.stores.base import ChangedError, StoreError
from sheetsync.stores.google import batches, sheet_state
from sheetsync.stores.google.batches import Marker
from sheetsync.stores.google.connection import Connection, patiently
from sheetsync.stores.google.refusals import BadRequestError, PassingError
from sheetsync.stores.google.sheet_state import SheetState
from sheetsync.workbook.grid import Batch

_IN_DOUBT = (
    " The write may or may not land, but Google never applies only a part of it. Wait three "
    "minutes for Google to finish, then try again, and read its preview to see what is left to "
    "do."
)


class MarkerTakenError(StoreError):
    """The marker's ID is taken by a named range on a deleted tab, which no read shows."""


class Delivery:
    """Sends one batch, with retries, without ever applying it twice.

    `look` reads the sheet again, and raises `ChangedError` if the batch no longer fits it.
    """

    def __init__(
        self, connection: Connection, name: str, marker: Marker, look: Callable[[], SheetState]
    ) -> None:
        self._connection, self._name, self._marker, self._look = connection, name, marker, look
        self._in_doubt = False
        self._before: SheetState | None = None

    def send(self, batch: Batch) -> SheetState:
        """Send the batch, and return the sheet as it was last read before the batch landed."""
        try:
            patiently(lambda: self._attempt(batch))
        except StoreError as refusal:
            # A slow batch can land at any time, and is then itself the cause of the refusal.
            if (
                not (self._in_doubt or isinstance(refusal, BadRequestError))
                or not self._is_known_to_have_landed()
            ):
                raise self._explained(refusal) from None
        assert self._before is not None
        return self._before

    def _attempt(self, batch: Batch) -> None:
        self._connection.prepare_to_write()
        try:
            if self._in_doubt and self._has_landed():
                return
            self._before = self._look()
        except PassingError as fault:  # A read has had its own tries.
            raise StoreError(message_of(fault)) from None
        try:
            self._connection.batch_update(batches.body(batch, self._before, self._marker))
        except PassingError as fault:
            self._in_doubt |= fault.may_have_landed
            raise

    def _has_landed(self) -> bool:
        holder = sheet_state.outline(self._connection).markers.get(self._marker.generation)
        if holder not in (None, self._marker.name):
            self._in_doubt = False  # Another run has our marker's ID, so our batch cannot land.
            raise ChangedError(self._name, "another sheetsync run wrote to it")
        return holder is not None

    def _is_known_to_have_landed(self) -> bool:
        try:
            return self._has_landed()
        except ChangedError:
            raise
        except StoreError:
            return False

    def _explained(self, refusal: StoreError) -> StoreError:
        if self._in_doubt:
            cause = refusal.cause if isinstance(refusal, ChangedError) else message_of(refusal)
            return StoreError(Advice(cause, _IN_DOUBT))
        if isinstance(refusal, ChangedError):
            return refusal
        is_taken = isinstance(refusal, BadRequestError) and ".addNamedRange" in str(refusal)
        kind = MarkerTakenError if is_taken else StoreError
        return kind(Advice(message_of(refusal), " Nothing was written."))
