"""Forms that could not be saved. They wait in files, so that they outlast the console."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from sheetsync.app import config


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


_NOT_ON_DISK: dict[Path, KeptForm | None] = {}
"""What each file would hold, if the folder could be written."""


class KeptForms:
    def __init__(self, league: str) -> None:
        """`league` is the key of its `Book`."""
        self._folder = config.folder() / "unsaved" / league

    @property
    def is_on_disk(self) -> bool:
        return not any(_NOT_ON_DISK.get(file) for file in self._files())

    def all(self) -> list[KeptForm]:
        found = (self.find(file.stem) for file in self._files())
        return sorted(filter(None, found), key=lambda each: each.at)

    def find(self, id: str) -> KeptForm | None:
        with suppress(KeyError):
            return _NOT_ON_DISK[self._file(id)]
        with suppress(OSError, ValueError):
            return msgspec.json.decode(self._file(id).read_bytes(), type=KeptForm)
        return None

    def keep(self, form: KeptForm) -> None:
        file = self._file(form.id)
        _NOT_ON_DISK[file] = form
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            whole = file.with_suffix(".tmp")  # A full disk must not spoil what was kept before.
            whole.write_bytes(msgspec.json.encode(form, enc_hook=str))  # For an Advice.
            whole.replace(file)
            _NOT_ON_DISK.pop(file, None)

    def drop(self, id: str) -> None:
        file = self._file(id)
        _NOT_ON_DISK[file] = None
        with suppress(OSError):
            if os.path.exists(file):
                file.unlink()
            _NOT_ON_DISK.pop(file, None)

    def _file(self, id: str) -> Path:
        return self._folder / f"{id}.json"

    def _files(self) -> set[Path]:
        files = {file for file in _NOT_ON_DISK.copy() if file.parent == self._folder}
        with suppress(OSError):
            files.update(self._folder.glob("*.json"))
        return files
