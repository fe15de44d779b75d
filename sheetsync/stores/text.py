"""A text file that is only ever read: a .csv table, or results pasted from Discord."""

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from sheetsync.league import limits
from sheetsync.league.advice import Advice, Option
from sheetsync.stores import paths
from sheetsync.stores.base import ChangedError, Snapshot, StoreError, Wanted, revision_of
from sheetsync.stores.xlsx import disk
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.writing.reliance import Reliance

_TABLES = (".csv", ".tsv")
_EXPORTS = (".json", ".html", ".htm")  # These hold far more than the text of each message.
SUFFIXES = (*_TABLES, *_EXPORTS, ".txt", ".md", ".log")
# What Excel and Google save as, in the languages that the league is played in.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932"]
_MOST_MESS = 0.9  # Emoji and rules of signs count as mess, and a chat is full of them.
_ONE_BASHO = "Keep only the rows of the current basho in it"


def _reader(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict)


def _excess(row: list[str], number: int) -> str:
    if number >= limits.ROWS:
        return f"is past the limit of {limits.ROWS:,} rows. {_ONE_BASHO}"
    if any(row[limits.COLUMNS :]):
        return f"has more than {limits.COLUMNS:,} columns. Delete those that are not needed"
    if max(map(len, row), default=0) > limits.TEXT_LENGTH:
        return f"has a cell of more than {limits.TEXT_LENGTH:,} characters. Shorten it"
    return ""


def _rows(name: str, text: str) -> list[list[str]]:
    try:
        delimiter = max(",;\t", key=lambda each: sum(map(len, _reader(text, each))))
    except csv.Error as fault:
        raise StoreError(f"{name} cannot be read as a table ({fault}).") from fault
    rows: list[list[str]] = []
    try:
        # Strictly, or a quotation mark that is never closed would swallow the rows below it.
        for row in _reader(text, delimiter, strict=True):
            if excess := _excess(row, len(rows)):
                raise StoreError(f"Row {len(rows) + 1} of {name} {excess}.")
            rows.append(row)
    except csv.Error as fault:
        raise StoreError(
            f"Row {len(rows) + 1} of {name} has a quotation mark that starts a cell and "
            "does not end it. Remove it."
        ) from fault
    return rows


class _OneTab(Mapping[str, Grid]):
    """Parsed only when it is asked for, as a chat is no table and would be refused."""

    def __init__(self, name: str, text: str) -> None:
        self._name, self._text = name, text

    @cached_property
    def _book(self) -> Book:
        return {self._name: Grid(self._name, _rows(self._name, self._text))}

    def __getitem__(self, name: str) -> Grid:
        return self._book[name]

    def __iter__(self) -> Iterator[str]:
        return iter([self._name])

    def __len__(self) -> int:
        return 1


@dataclass(frozen=True, eq=False)
class TextFile(Snapshot):
    text: str = field(repr=False)
    left_out: frozenset[tuple[int, str]] = frozenset()  # Lines of a paste, by number and text.

    @property
    def is_named_as_a_table(self) -> bool:
        return self.name.lower().endswith(_TABLES)


class _OnlyRead(ABC):
    name: str

    @abstractmethod
    def _bytes(self) -> bytes: ...

    def read(self, wanted: Wanted | None) -> TextFile:
        if wanted:  # Only a Master Sheet is read tab by tab.
            self._refuse()
        data = self._bytes()
        text = self._text(data)
        return TextFile(self.name, revision_of(data), _OneTab(self.name, text), text)

    def revision(self) -> str:
        return revision_of(self._bytes())

    def _text(self, data: bytes) -> str:
        from charset_normalizer import from_bytes

        # What is valid as UTF-8 is that, though a short file may look more like Japanese.
        readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS)
        found = max(readings, key=lambda each: each.encoding == "utf_8", default=None)
        if found is None:
            raise StoreError(
                f"{self.name} is not text that sheetsync can read. Open it, choose Save As, and "
                'pick "CSV UTF-8" in Excel, or the encoding UTF-8 in Notepad.'
            )
        return str(found)

    def check_unchanged(self, base: Snapshot, used: Reliance) -> None:
        if self.revision() != base.revision:
            raise ChangedError(self.name)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise StoreError(
            Advice(
                f"{self.name} has only one tab, so it cannot be the Master Sheet. Give an .xlsx "
                "file, and this one as ",
                Option("signup"),
                " or ",
                Option("matches"),
                ".",
            )
        )

    check_writable = check_access = write = write_entries = export = _refuse


class TextStore(_OnlyRead):
    def __init__(self, path: Path) -> None:
        self.path, self.name = paths.meant(path), path.name

    def _bytes(self) -> bytes:
        if self.path.suffix.lower() in _EXPORTS:
            return disk.read(self.path, limits.FILE_SIZE, "Export only the current basho's dates")
        return disk.read(self.path, limits.CSV_SIZE, _ONE_BASHO)


@dataclass(frozen=True)
class Paste(_OnlyRead):
    """Text that was pasted or uploaded. A request can carry it wherever it takes a file."""

    name: str
    data: bytes = field(repr=False)
    left_out: frozenset[tuple[int, str]] = frozenset()

    def read(self, wanted: Wanted | None) -> TextFile:
        return replace(super().read(wanted), left_out=self.left_out)

    def _bytes(self) -> bytes:
        return self.data
