"""Forms that could not be saved. They wait in files, so that they outlast the console."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from sheetsync.app import config
from sheetsync.console.book import Book


@dataclass(frozen=True)
class KeptForm:
    id: str
    at: datetime
    about: str  # Such as "Day 3: Aoi v Beni".
    action: str
    nonce: str
    fields: tuple[tuple[str, str], ...]
    back: str  # The page that it was typed on.
    cause: str
    faults: tuple[tuple[str, str], ...] = ()  # By field, if it was refused when it was sent.


class KeptForms:
    def __init__(self, book: Book) -> None:
        self._folder = config.folder() / "unsaved" / book.key

    def all(self) -> list[KeptForm]:
        found = (self.find(file.stem) for file in self._folder.glob("*.json"))
        return sorted(filter(None, found), key=lambda each: each.at)

    def find(self, id: str) -> KeptForm | None:
        with suppress(OSError, ValueError):
            return msgspec.json.decode(self._file(id).read_bytes(), type=KeptForm)
        return None

    def keep(self, form: KeptForm) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._file(form.id).write_bytes(msgspec.json.encode(form))

    def drop(self, id: str) -> None:
        self._file(id).unlink(missing_ok=True)

    def _file(self, id: str) -> Path:
        return self._folder / f"{id}.json"
