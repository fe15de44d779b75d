"""A hidden tab of records.

Each is one row: a label, then its JSON, as xz in base64, over as many cells as it takes.
Packed, it is small, and any damage to it shows.
"""

import base64
import io
import lzma
from collections.abc import Collection
from typing import TypeVar

import msgspec

from sheetsync.league import limits
from sheetsync.league.problem import Cell
from sheetsync.league.words import squash
from sheetsync.workbook.grid import Book, Grid, TabEdit
from sheetsync.workbook.values import cells

_CELL_LENGTH = 30_000  # A cell of an .xlsx file holds 32,767 characters.
_PACKING = 3  # The tightest of xz's quick levels.
_LEAST_WINDOW = 4096
_GUARD = "z"  # So that no cell is ever taken for a number or a formula.

T = TypeVar("T")


class DamagedError(Exception):
    """A record cannot be unpacked. The message follows "This hidden tab"."""


class TooNewError(DamagedError):
    """A record is whole, but of a shape that this version does not know."""


def pack(record: object) -> str:
    encoded = msgspec.json.encode(record, order="deterministic")
    # xz would otherwise clear megabytes of memory for each small record.
    window = max(len(encoded), _LEAST_WINDOW)
    filters = [{"id": lzma.FILTER_LZMA2, "preset": _PACKING, "dict_size": window}]
    return base64.b64encode(lzma.compress(encoded, filters=filters)).decode()


def unpack(packed: str, kind: type[T]) -> T:
    try:
        with lzma.open(io.BytesIO(base64.b64decode(packed))) as unpacking:
            encoded = unpacking.read(limits.REPLAY_SIZE + 1)
        if len(encoded) > limits.REPLAY_SIZE:
            raise DamagedError(f"unpacks to more than {limits.megabytes(limits.REPLAY_SIZE)}")
        return msgspec.json.decode(encoded, type=kind)
    except msgspec.ValidationError:
        raise TooNewError("was written by a later sheetsync") from None
    except (ValueError, EOFError, lzma.LZMAError, msgspec.DecodeError):
        raise DamagedError("has been damaged") from None


class PackedTab:
    """`edit` gathers what is put or dropped. Reading always gives what the tab had at first."""

    def __init__(self, name: str, notice: str, book: Book) -> None:
        grid = next((book[each] for each in book if squash(each) == squash(name)), None)
        self.exists = grid is not None
        self.grid, self._notice = grid or Grid(name), notice
        self.edit = TabEdit(self.grid.name, is_new=grid is None, by_tool=True, hidden=True)
        labels = enumerate(map(cells.text, self.grid.column(0)))
        records = [(label, row) for row, label in labels if label not in ("", notice)]
        self._found = dict(reversed(records))
        self._repeats = {row for _, row in records} - set(self._found.values())  # Pasted twice.
        self._rows = dict(self._found)

    @property
    def labels(self) -> Collection[str]:
        return self._rows.keys()

    def at(self, label: str) -> Cell:
        return Cell(self.grid.name, self._found.get(label), 1)

    def packed(self, label: str) -> str:
        row = self.grid.rows[self._found[label]] if label in self._found else ()
        return "".join(str(value)[len(_GUARD) :] for value in row[1:])

    def sound(self, label: str, kind: type[T]) -> T | None:
        """The record, unless it is missing or damaged."""
        try:
            return unpack(self.packed(label), kind)
        except DamagedError:
            return None

    def put(self, label: str, packed: str) -> None:
        if 0 not in self._rows.values() and self.grid.value(0, 0) != self._notice:
            self.edit.cells[0, 0] = self._notice
        while self._repeats:
            self._fill(self._repeats.pop(), [])
        free = min(set(range(1, len(self._rows) + 2)) - set(self._rows.values()))
        starts = range(0, len(packed), _CELL_LENGTH)
        parts = [_GUARD + packed[start : start + _CELL_LENGTH] for start in starts]
        self._fill(self._rows.setdefault(label, free), [label, *parts])

    def relabel(self, old: str, new: str) -> None:
        self._rows[new] = self._rows.pop(old)
        self.edit.cells[self._rows[new], 0] = new

    def drop(self, *labels: str) -> None:
        for label in self._rows.keys() & labels:
            self._fill(self._rows.pop(label), [])

    def _fill(self, row: int, values: list[str]) -> None:
        width = len(self.grid.rows[row]) if row < len(self.grid.rows) else 0
        for column in range(max(len(values), width)):
            value = values[column] if column < len(values) else ""
            if value or self.grid.value(row, column):
                self.edit.cells[row, column] = value
