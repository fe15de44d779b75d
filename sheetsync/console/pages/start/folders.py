"""This computer's folders, with nothing in them but folders and workbooks."""

import os
import stat
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import platformdirs

_SHOWN = 500


@dataclass(frozen=True)
class Listing:
    folder: Path
    folders: tuple[Path, ...] = ()
    files: tuple[Path, ...] = ()
    more: int = 0
    fault: str = ""


def listing(folder: Path, suffixes: tuple[str, ...]) -> Listing:
    folders, files = [], []
    try:
        with os.scandir(folder) as entries:
            for entry in sorted(entries, key=lambda each: each.name.casefold()):
                with suppress(OSError):  # Such as a link to nothing.
                    if _is_hidden(entry):
                        continue
                    if entry.is_dir():
                        folders.append(Path(entry))
                    elif entry.name.lower().endswith(suffixes):
                        files.append(Path(entry))
    except (OSError, ValueError) as fault:
        cause = getattr(fault, "strerror", fault)
        return Listing(folder, fault=f"This folder cannot be opened ({cause}).")
    more = len(folders[_SHOWN:]) + len(files[_SHOWN:])
    return Listing(folder, tuple(folders[:_SHOWN]), tuple(files[:_SHOWN]), more)


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    """`~$` marks a workbook as open in Excel. A name that is not text could not go in a link."""
    if entry.name.startswith((".", "~$")) or any("\ud800" <= c <= "\udfff" for c in entry.name):
        return True
    return bool(getattr(entry.stat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)


def places(started_in: Path) -> dict[str, Path]:
    """The usual folders that this computer has, and its drives."""
    usual = {
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "OneDrive": Path(os.environ.get("ONEDRIVE") or Path.home() / "OneDrive"),
        "Home": Path.home(),
        **({f"{each}:": Path(f"{each}:\\") for each in ascii_uppercase} if _is_windows() else {}),
        "Drives": Path("/Volumes" if sys.platform == "darwin" else "/media"),
    }
    if started_in not in usual.values():
        usual = {"Where sheetsync started": started_in} | usual
    return {name: path for name, path in usual.items() if os.path.isdir(path)}


def _is_windows() -> bool:
    return sys.platform == "win32"
