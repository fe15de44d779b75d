"""The backups of a file, each with the run that it came before."""

import os
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from sheetsync.jobs.queries.run_log import Run, runs_in
from sheetsync.league.problem import NotFoundError
from sheetsync.stores.base import StoreError
from sheetsync.stores.opening import Location, is_link
from sheetsync.stores.xlsx import disk
from sheetsync.stores.xlsx.store import XlsxStore
from sheetsync.workbook.grid import Extent
from sheetsync.workbook.tabs import ledger

_RUNS_KEPT = 50  # Of each backup, as the next is never many runs on.


@dataclass(frozen=True)
class Backup:
    name: str  # Tells it from the others.
    at: datetime
    occasion: disk.Occasion
    run: Run | None = None  # The one that it came before.
    is_damaged: bool = False


def file_of(book: Location) -> Path | None:
    """None for a Google Sheet, which keeps its own history."""
    is_a_file = isinstance(book, str | os.PathLike) and not is_link(book)
    return XlsxStore(Path(str(book))).path if is_a_file else None


def backups_of(book: Location) -> list[Backup]:
    """Latest first."""
    path, found = file_of(book), []
    later = _runs_of(path) if path else None
    for each in disk.kept_backups(path) if path else ():
        runs, run = _runs_of(each.path), None
        if runs is not None and each.occasion is disk.Occasion.RUN:
            run = (later or {}).get(max(runs, default=0) + 1)
        found.append(Backup(each.name, each.at, each.occasion, run, runs is None))
        later = later if each.occasion is disk.Occasion.ENTRY else runs
    return found


def backup_named(book: Location, name: str) -> disk.KeptBackup:
    """Only one that is listed, so a name can lead to no other file."""
    path = file_of(book)
    for each in disk.kept_backups(path) if path else ():
        if each.name == name:
            return each
    raise NotFoundError("There is no such backup. Only the latest are kept.")


def _runs_of(path: Path) -> dict[int, Run] | None:
    try:
        found = path.stat()
        return _read_runs(path, found.st_mtime_ns, found.st_size)
    except (OSError, StoreError):
        return None


@lru_cache(maxsize=3 * disk.BACKUPS_KEPT)
def _read_runs(path: Path, _changed: int, _size: int) -> dict[int, Run]:
    snapshot = XlsxStore(path).read(
        lambda name, _: Extent.EVERYTHING if ledger.RUNS.is_named(name) else Extent.NOTHING
    )
    return {each.number: each for each in runs_in(snapshot.book)[-_RUNS_KEPT:]}
