"""Writing a report's files, without losing any that people have made or changed there."""

import hashlib
import json
import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from sheetsync.league.advice import Advice, Option
from sheetsync.stores import paths
from sheetsync.stores.base import StoreError

MANIFEST = ".sheetsync-report.json"
"""The digest of each file as it was written, by which a later report knows its own."""


def check(folder: Path) -> None:
    """Refuse a folder that could not take a whole report."""
    paths.check_place(folder)
    if os.path.isfile(folder):  # noqa: PTH113  Path.is_file raises inside a locked folder.
        example = Option("out", "report")
        raise StoreError(
            Advice(f"{folder} is a file. The report needs a folder, such as ", example, ".")
        )
    paths.check_place(folder, folder, folder / "csv", folder / "rikishi")


def write(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[str]:
    """Takes each file's path and content. Returns a note for each that displaced someone's."""
    check(folder)
    ours, notes = _manifest(folder), []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            stale = set(ours)
            for name, content in files:
                stale.discard(name)
                if kept := _put(folder / name, content, ours.get(name)):
                    notes.append(f"{name} was not as sheetsync left it, so it is kept as {kept}.")
                ours[name] = _digest(content)
            for name in stale:
                _remove(folder, name, ours[name])
                del ours[name]
        finally:  # Even after a failure, or the next report would take these files for people's.
            (folder / MANIFEST).write_text(json.dumps(ours))
    except OSError as fault:
        raise StoreError(
            f"The report could not be written to {fault.filename or folder} ({fault.strerror}), "
            "so it may be incomplete. If that file is open, close it. The workbook is untouched."
        ) from fault
    return notes


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _manifest(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()).items())
    except (OSError, ValueError, AttributeError):
        return {}


def _remove(folder: Path, name: str, digest: str) -> None:
    path = folder / name
    is_within = path.is_file() and path.resolve().is_relative_to(folder.resolve())
    if is_within and _digest(path.read_bytes()) == digest:
        path.unlink()


def _put(path: Path, content: bytes, last_digest: str | None) -> str | None:
    """Returns the new name of what was there, if that was not ours to replace."""
    kept = None
    if path.exists() and _digest(path.read_bytes()) not in (last_digest, _digest(content)):
        aside = (path.with_stem(f"{path.stem} (yours {number})") for number in count(1))
        kept = path.rename(next(each for each in aside if not each.exists())).name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return kept
