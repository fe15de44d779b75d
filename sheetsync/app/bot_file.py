"""The bot's own file for one league: what is on its way to the workbook or to Discord.

It is in the user's folder and not beside the workbook, which is often shared, as it holds sealed
moves.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from sheetsync.app.memory import sheet_in
from sheetsync.stores import config
from sheetsync.stores.base import StoreError
from sheetsync.stores.opening import Location, is_link

Record = tuple[str, str, bytes | None]
"""A drawer's name, a key in it, and the JSON to keep there, or None to drop it."""

_TABLE = """CREATE TABLE IF NOT EXISTS records
    (drawer TEXT NOT NULL, key TEXT NOT NULL, json BLOB NOT NULL, UNIQUE (drawer, key))"""
_PUT = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json"
_DROP = "DELETE FROM records WHERE drawer = ? AND key = ?"


class BotFile:
    def __init__(self, book: Location) -> None:
        key = hashlib.sha256(_identity(book).encode(errors="replace")).hexdigest()[:16]
        self.path = config.folder() / "bot" / key / "outbox.sqlite3"

    def read(self) -> list[tuple[str, str, bytes]]:
        """In the order in which they were first kept."""
        with self._open() as file:
            return file.execute("SELECT * FROM records ORDER BY rowid").fetchall()

    def write(self, records: Iterable[Record]) -> None:
        """All of them or none. They are on the disk when it returns."""
        with self._open() as file:
            for drawer, key, json in records:
                if json is None:
                    file.execute(_DROP, (drawer, key))
                else:
                    file.execute(_PUT, (drawer, key, json))

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as file, file:
                file.execute(_TABLE)
                yield file
        except (OSError, sqlite3.Error) as fault:
            raise StoreError(f"The bot cannot use its outbox, {self.path}: {fault}.") from fault


def _identity(book: Location) -> str:
    """A key for the league that is the same however its file or link is spelt."""
    return sheet_in(str(book)) if is_link(book) else os.path.realpath(str(book))
