"""Replacing a file so that it is at every moment either the old one or the new one."""

import heapq
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from enum import StrEnum
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from sheetsync.league import limits
from sheetsync.league.words import did_you_mean
from sheetsync.stores import paths
from sheetsync.stores.base import BusyError, ChangedError, NoFileError, StoreError, revision_of
from sheetsync.stores.xlsx.package import MOVE_SOME, too_large

BACKUPS_KEPT = 20
ENTRY_BACKUPS_KEPT = 5
_GOING_BACK = " before going back"
_BACKUP = re.compile(rf"(\d{{4,}}) (\d{{4}}-\d\d-\d\d \d\d\.\d\d)({_GOING_BACK})?\.xlsx")
_TIME = "%Y-%m-%d %H.%M"


class Occasion(StrEnum):
    """What a backup was made before."""

    RUN = "run"
    ENTRY = "entry"
    GOING_BACK = "going back"


class KeptBackup(NamedTuple):
    name: str  # Within the folder of backups.
    path: Path
    at: datetime
    occasion: Occasion


def backups_of(path: Path) -> Path:
    return path.with_name(f"{path.stem} backups")


def kept_backups(path: Path) -> list[KeptBackup]:
    """Latest first."""
    home = backups_of(path)
    kinds = (_kept(home, home, Occasion.RUN), _kept(home, home / "entries", Occasion.ENTRY))
    return [each for _, each in heapq.merge(*kinds, key=itemgetter(0), reverse=True)]


def _kept(home: Path, folder: Path, occasion: Occasion) -> Iterator[tuple[object, KeptBackup]]:
    """The backups, each with its sort key.

    A backup's name has only the minute, so its file's time breaks a tie.
    """
    files = _backups(folder) if os.access(folder, os.R_OK) and folder.is_dir() else {}
    for _, file in sorted(files.items(), reverse=True):
        with suppress(OSError, ValueError):  # It has just been pushed out, or has no true date.
            match, found = _BACKUP.fullmatch(file.name), file.lstat()
            if match and stat.S_ISREG(found.st_mode):
                at = datetime.strptime(match[2], _TIME).astimezone()
                kind = Occasion.GOING_BACK if match[3] else occasion
                name = file.relative_to(home).as_posix()
                yield (at, found.st_mtime_ns), KeptBackup(name, file, at, kind)


def read(path: Path, limit: int = limits.FILE_SIZE, cure: str = MOVE_SOME) -> bytes:
    if fault_of_name := paths.fault_of_name(path):
        raise StoreError(fault_of_name)
    try:
        if (size := path.stat().st_size) > limit:
            raise too_large(f"{path.name} is", size, limit, cure)
        return path.read_bytes()
    except FileNotFoundError:
        files = (each for each in path.parent.glob("*") if each.suffix in (path.suffix, ".xlsx"))
        hint = did_you_mean(path.name, (each.name for each in files))
        length = paths.fault_of_length(path)  # Windows does not find what it cannot reach.
        raise NoFileError(f"There is no file {path}.{hint} {length}".rstrip()) from None
    except NotADirectoryError:
        raise NoFileError(f"There is no file {path}.") from None
    except OSError as fault:
        is_a_folder = os.path.isdir(path)  # noqa: PTH112  Path.is_dir would meet the same fault.
        advice = "Give the workbook in it" if is_a_folder else "If it is open in Excel, close it"
        what = "is a folder" if is_a_folder else f"could not be read ({fault.strerror})"
        raise StoreError(f"{path} {what}. {advice}.") from fault


def is_open_elsewhere(path: Path) -> str:
    """What to tell a gyoji if Excel or LibreOffice has the file open; otherwise nothing."""
    markers = {"Excel": f"~${path.name}", "LibreOffice": f".~lock.{path.name}#"}
    for program, marker in markers.items():
        with suppress(OSError):
            if path.with_name(marker).exists():
                return (
                    f"{path.name} is open in {program}. Save and close it, then try again. "
                    f'If it is not open anywhere, delete the hidden file "{marker}".'
                )
    return ""


def check_writable(path: Path) -> None:
    paths.check_place(path, path.parent)
    if message := is_open_elsewhere(path):
        raise StoreError(f"{message} Nothing was written.")
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise StoreError(
            f"{path.name} is read-only. Nothing was written. On Windows, right-click the file, "
            "choose Properties, and untick Read-only. Then try again."
        )
    if path.exists():
        paths.check_place(path, backups_of(path), backups_of(path) / "entries")


def create(path: Path, data: bytes) -> None:
    with _plainly(path), paths.making(path.parent):
        _put(path, data)


def replace(
    path: Path, data: bytes, revision: str | None = None, occasion: Occasion = Occasion.RUN
) -> Path:
    """Back the file up and put `data` in its place, if it is still at that revision."""
    with _plainly(path), _held(path):
        check_writable(path)
        old = path.read_bytes()
        if revision is not None and revision_of(old) != revision:
            raise ChangedError(path.name)
        is_run = occasion is not Occasion.ENTRY
        folder = backups_of(path) if is_run else backups_of(path) / "entries"
        folder.mkdir(exist_ok=True)
        backups, kept = _backups(folder), BACKUPS_KEPT if is_run else ENTRY_BACKUPS_KEPT
        name = f"{max(backups, default=0) + 1:04} {datetime.now():{_TIME}}"
        backup = folder / f"{name}{_GOING_BACK * (occasion is Occasion.GOING_BACK)}.xlsx"
        _put(backup, old, like=path)
        try:
            _put(path, data, like=path)
        except OSError:
            backup.unlink()  # Or each try on a full disk would leave one, and push out older ones.
            raise
        # A backup that was made before going back holds work that is nowhere else, so no run may
        # push it out.
        is_apart = _GOING_BACK in backup.name
        alike = (n for n, file in backups.items() if (_GOING_BACK in file.name) == is_apart)
        for number in sorted(alike)[: 1 - kept]:
            with suppress(OSError):  # It may be open; the next run will try again.
                backups[number].unlink()
        return backup


def _backups(folder: Path) -> dict[int, Path]:
    files = folder.iterdir()
    return {int(match[1]): file for file in files if (match := _BACKUP.fullmatch(file.name))}


def _put(path: Path, data: bytes, like: Path | None = None) -> None:
    temporary = path.with_name(f".{(like or path).name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if like:
            with suppress(OSError):  # Some drives have no permissions to copy.
                shutil.copymode(like, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def _held(path: Path) -> Iterator[None]:
    import filelock

    backups_of(path).mkdir(exist_ok=True)
    try:
        with filelock.FileLock(backups_of(path) / ".lock", timeout=0):
            yield
    except filelock.Timeout:
        raise BusyError(
            f"Another sheetsync run is writing {path.name}. Nothing was written. Wait for it to "
            "finish, then try again."
        ) from None


@contextmanager
def _plainly(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        advice = " If it is open in Excel, close it." if isinstance(fault, PermissionError) else ""
        is_lost = isinstance(fault, FileNotFoundError)
        cause = (is_lost and paths.fault_of_length(path)) or (
            f"{path} could not be written ({fault.strerror or fault}).{advice}"
        )
        raise StoreError(f"{cause} Nothing was changed.") from fault
