"""The consoles that this user has running, so that a second double click starts no other.

Each keeps a note, which only this user can read, and holds a lock beside it. The system lets go of
a lock when its process ends, so a note without one was left by a crash.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import filelock
import msgspec

from sheetsync.app import StoreError, config
from sheetsync.app.memory import is_same, located
from sheetsync.console.desk import Desk

_PATIENCE = 60  # Seconds. A console reads its workbook before it is ready.


@dataclass(frozen=True)
class Note:
    link: str
    port: int
    read_only: bool
    book: str = ""
    signup: str = ""
    credentials: str = ""

    def has(self, book: str | None, signup: str | None, credentials: str | None) -> bool:
        """Whether it has open all that a command line names."""
        pairs = ((book, self.book), (signup, self.signup), (credentials, self.credentials))
        return all(is_same(located(typed), its) for typed, its in pairs if typed)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Of two consoles that start together, the second waits here until the first has its note."""
    with ExitStack() as held:
        with suppress(OSError):  # A console is of use even where it can keep no note.
            held.enter_context(filelock.FileLock(_folder() / "starting.lock", _PATIENCE))
        yield


def notes() -> list[Note]:
    """The latest console first."""
    found = []
    for file in _folder().glob("*.json"):
        with suppress(OSError, ValueError):
            if _is_held(file):
                found.append(
                    (file.stat().st_mtime, msgspec.json.decode(file.read_bytes(), type=Note))
                )
            else:
                _clear(file)
    return [note for _, note in sorted(found, key=lambda each: -each[0])]


@contextmanager
def noted(desk: Desk, link: str, port: int) -> Iterator[None]:
    file = _folder() / f"{port}.json"

    def write() -> None:
        note = Note(link, port, desk.read_only, desk.wanted)
        if desk.is_open:
            signup, key = desk.book.signup or "", desk.book.credentials or ""
            note = replace(note, book=desk.book.location, signup=signup, credentials=key)
        # A file's name that is not valid Unicode raises UnicodeError.
        with suppress(StoreError, UnicodeError):
            config.write_privately(file, msgspec.json.encode(note), "The link")

    with ExitStack() as held:
        with suppress(OSError):
            held.callback(_clear, file)
            held.enter_context(_lock_of(file))
            desk.on_open = write
            write()
        yield


def _is_held(file: Path) -> bool:
    with suppress(filelock.Timeout), _lock_of(file):
        return False
    return True


def _lock_of(file: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(file.with_suffix(".lock"), timeout=0)


def _clear(file: Path) -> None:
    with suppress(OSError):
        file.unlink(missing_ok=True)
        file.with_suffix(".lock").unlink(missing_ok=True)


def _folder() -> Path:
    return config.folder() / "consoles"
