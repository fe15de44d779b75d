"""Which file a name means, and why a file of that name cannot be written."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from sheetsync.stores.base import StoreError

ON_WINDOWS = sys.platform == "win32"
FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
DEVICE = re.compile(r"^(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\$|conout\$)(?= *(\.|$))", re.I)
"""Windows takes `con`, and `con.xlsx` too, for the keyboard and screen."""

_LONGEST_NAME = 245  # Of a disk's 255, as a temporary file's name is a little longer.
_LONGEST_PATH = 259  # On Windows, unless an administrator has lifted it.
_INSIDE = 60  # The longest path within a report, or that a backup adds to its workbook's.


def meant(path: Path) -> Path:
    """`~/league.xlsx` is in the home folder. `~league.xlsx` is a name like any other."""
    first, *rest = path.parts or ("",)
    is_home = first == "~" or (bool(rest) and not ON_WINDOWS)
    return Path(os.path.expanduser(path)) if is_home and not os.path.lexists(first) else path


def resolved(path: Path) -> Path:
    """A bad name stays as it is, since Windows would make some other file's name of it."""
    return path if fault_of_name(path) else Path(os.path.realpath(meant(path)))


def fault_of_name(path: Path) -> str:
    """Why no file on this computer can have that name, or nothing."""
    for name in path.parts:
        if "\0" in name:
            return "A name cannot have the invisible character NUL in it."
        if (len(name) if ON_WINDOWS else len(os.fsencode(name))) > _LONGEST_NAME:
            return f'The name "{name[:20]}..." is too long. Choose a shorter one.'
    return _fault_on_windows(path) if ON_WINDOWS else ""


def _fault_on_windows(typed: Path) -> str:
    path = PureWindowsPath(typed)
    if path.drive and not path.root:
        return (
            f'Windows does not allow ":" in a name, and would take "{path}" to be on the drive '
            f"{path.drive.upper()} Choose another name, or give the whole path."
        )
    for name in path.parts[bool(path.anchor) :]:
        if found := FORBIDDEN.search(name):
            sign = f'"{found[0]}"' if found[0].isprintable() else "an invisible character"
            return (
                f'Windows does not allow {sign} in a name, as in "{name}". '
                'Choose one without < > : " | ? or *.'
            )
        if found := DEVICE.match(name):
            return (
                f"Windows reserves the name {found[0].upper()} for a device, so nothing can be "
                f'called "{name}". Choose another name.'
            )
        if name != ".." and name.endswith((".", " ")):
            last = "a dot" if name.endswith(".") else "a space"
            return f'Windows does not allow a name to end in {last}, as "{name}" does. Take it off.'
    return ""


def fault_of_length(path: Path) -> str:
    """Why Windows may refuse it, or the files that sheetsync keeps in or beside it."""
    while_copied = len(f" backups/entries/.{path.name}.tmp")
    length, most = len(os.path.abspath(path)), _LONGEST_PATH - max(_INSIDE, while_copied)
    if not ON_WINDOWS or length <= most:
        return ""
    return (
        f"The path of {path.name} is too long for Windows: it has {length} characters, and there "
        f"is room for {most}. Use a shorter name, or a folder nearer the top of the drive."
    )


def check_place(path: Path, *folders: Path) -> None:
    """Refuse now if `path` could not be written, which takes new files in each of `folders`."""
    fault = fault_of_name(path) or ("" if os.path.exists(path) else fault_of_length(path))
    if fault := fault or next(filter(None, map(_fault_of_folder, folders)), ""):
        raise StoreError(f"{fault} Nothing was written.")


def _fault_of_folder(wanted: Path) -> str:
    wanted = wanted.absolute()
    folder = next((each for each in (wanted, *wanted.parents) if os.path.exists(each)), None)
    if folder is None:
        return f"There is no drive {wanted.anchor} on this computer just now."
    if not os.path.isdir(folder):
        return f"{folder} is a file, where a folder is needed. Rename it, or choose another place."
    if _takes_files(folder):
        return ""
    return (
        f"The folder {folder} is read-only, or you are not allowed to write in it. "
        "Use a folder of your own, such as Documents."
    )


def _takes_files(folder: Path) -> bool:
    if sys.platform == "win32":  # On Windows `os.access` allows any folder, so a file is tried.
        try:
            trial = folder / f".{secrets.token_hex(4)}.tmp"
            os.close(os.open(trial, os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY))
        except OSError as fault:
            # Any other error is left for the write itself to report.
            return not isinstance(fault, PermissionError)
    return os.access(folder, os.W_OK | os.X_OK)


@contextmanager
def making(folder: Path) -> Iterator[None]:
    """Make the folder. If what follows fails, take away those that it made and are still empty."""
    missing = [each for each in (folder, *folder.parents) if not os.path.exists(each)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise
