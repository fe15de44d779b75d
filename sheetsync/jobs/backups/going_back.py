"""Putting a backup in the file's place, after showing what that would lose."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from sheetsync.jobs.backups.listing import backup_named, file_of
from sheetsync.jobs.core.preview import Preview, Replacement
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.queries.run_log import Run, runs_in
from sheetsync.league.change import Change, Rule, shown
from sheetsync.league.problem import Level, Problem
from sheetsync.league.words import counted, listed, some
from sheetsync.stores.base import Snapshot, StoreError, revision_of
from sheetsync.stores.xlsx import disk
from sheetsync.stores.xlsx.store import XlsxStore
from sheetsync.workbook.grid import Grid
from sheetsync.workbook.master import everything
from sheetsync.workbook.tabs import ledger, replay, spare
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing import lists

_OUR_OWN = (replay.NAME, spare.NAME, lists.NAME, ledger.TAB.name, ledger.RUNS.name)


@dataclass(frozen=True)
class GoBackPreview(Preview):
    job = "backup"
    at: datetime | None = None  # When the backup was made.
    lost: tuple[Run, ...] = ()
    regained: tuple[Run, ...] = ()  # If the backup was made before an earlier going back.
    tabs: tuple[str, ...] = ()  # How each differs, in words.


@dataclass(frozen=True)
class GoBack(Request[GoBackPreview]):
    """It is no run: the file, even if it is damaged or gone, becomes the backup byte for byte."""

    backup: str

    def plan(self, books: Books, asked: Asked) -> GoBackPreview:
        backup, path = backup_named(books.location, self.backup), file_of(books.location)
        assert path
        books.progress("Reading the backup")
        data = disk.read(backup.path)
        then = XlsxStore.snapshot_of(data, None, f"The backup {backup.path.name}")
        preview = GoBackPreview(path.name, at=backup.at)
        try:
            now = books.master(everything)
        except StoreError as fault:
            warning = Problem(Level.WARNING, "", "", f"What would be lost cannot be shown. {fault}")
            replacement = Replacement(path, data, _revision_of(path))
            return replace(preview, problems=(warning,), replacement=replacement)
        if now.revision == then.revision:
            return replace(preview, notes=(f"{path.name} is the same as that backup.",))
        books.progress("Comparing them")
        runs, old_runs = _runs_of(now), _runs_of(then)
        readings = Reading.of(now), Reading.of(then)
        return replace(
            preview,
            changes=tuple(_changes(*readings)),
            lost=tuple(run for key, run in runs.items() if key not in old_runs),
            regained=tuple(run for key, run in old_runs.items() if key not in runs),
            tabs=(*_newcomers(*readings), *_differences(now, then)),
            replacement=Replacement(path, data, now.revision),
        )


def _revision_of(path: Path) -> str:
    return revision_of(disk.read(path)) if path.exists() else ""


def _runs_of(snapshot: Snapshot) -> dict[object, Run]:
    return {(each.number, each.at, each.job): each for each in runs_in(snapshot.book)}


def _changes(now: Reading, then: Reading) -> Iterator[Change]:
    for rikishi in sorted(now.roster.values(), key=lambda each: each.order):
        old = then.roster.get(rikishi.id, rikishi)
        for field in rikishi.differences(old):
            values = shown(rikishi[field]), shown(old[field])
            yield Change(
                rikishi.id, rikishi.shikona, field, *values, Rule.UNDO, "As in the backup", ""
            )


def _newcomers(now: Reading, then: Reading) -> Iterator[str]:
    if gone := [each.shikona for key, each in now.roster.items() if key not in then.roster]:
        yield f"The backup does not have {some(gone)}."
    if back := [each.shikona for key, each in then.roster.items() if key not in now.roster]:
        yield f"The backup brings back {some(back)}."


def _differences(now: Snapshot, then: Snapshot) -> Iterator[str]:
    for name in (each for each in {**now.book, **then.book} if each not in _OUR_OWN):
        rows, old = _rows(now.book.get(name)), _rows(then.book.get(name))
        goes, comes = (rows - old).total(), (old - rows).total()
        changed = min(goes, comes)
        counts = {
            "put back as before": changed,
            "lost": goes - changed,
            "brought back": comes - changed,
        }
        if told := [f"{counted(count, 'row')} {what}" for what, count in counts.items() if count]:
            yield f"{name}: {listed(told)}."


def _rows(grid: Grid | None) -> Counter[tuple[tuple[int, str], ...]]:
    """Less the first, whose headings grow as columns are added."""
    rows = (
        tuple((place, cells.text(value)) for place, value in enumerate(row) if value != "")
        for row in (grid.rows[1:] if grid else ())
    )
    return Counter(filter(None, rows))
