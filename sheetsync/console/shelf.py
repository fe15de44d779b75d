"""Files of the console's own, which outlast it. What cannot be written is held in memory."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from sheetsync.app import StoreError, config
from sheetsync.console.desk import desk


class Shelf:
    def __init__(self, kind: str, league: str) -> None:
        """`league` is the key of its `Book`."""
        self._folder, self._held = config.folder() / kind / league, desk().not_on_disk

    @property
    def is_on_disk(self) -> bool:
        return not any(self._held.get(self._file(id)) for id in self.ids())

    def ids(self) -> set[str]:
        files = [file for file in self._held.copy() if file.parent == self._folder]
        with suppress(OSError):
            files += self._folder.glob("*.kept")
        return {file.stem for file in files}

    def read(self, id: str) -> bytes:
        """Empty if there is no such file."""
        with suppress(KeyError):
            return self._held[self._file(id)]
        with suppress(OSError):
            return self._file(id).read_bytes()
        return b""

    def write(self, id: str, data: bytes) -> None:
        file = self._file(id)
        self._held[file] = data
        if not desk().read_only:
            with suppress(StoreError):
                config.write_privately(file, data, "It")
                self._held.pop(file, None)

    def drop(self, id: str) -> None:
        file = self._file(id)
        self._held[file] = b""
        if not desk().read_only:
            with suppress(OSError):
                if file.exists():
                    file.unlink()
                self._held.pop(file, None)

    def _file(self, id: str) -> Path:
        return self._folder / f"{quote(id, safe='')}.kept"
