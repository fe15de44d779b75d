"""What sheetsync.cmd runs. It keeps leagues out of this download, which an upgrade deletes."""

import os
import sys
from pathlib import Path

import platformdirs

from sheetsync.cli import main

DOWNLOAD = Path(__file__).resolve().parent.parent


def start(arguments: list[str]) -> None:
    is_clicked = not arguments or Path(arguments[0]).is_absolute()  # Or a file was dropped on it.
    if is_clicked:
        arguments = ["console", *arguments]
    # These two offer the current folder for a new league.
    if is_clicked or (arguments[0] in {"console", "menu"} and _is_in_download()):
        arguments[1:] = map(_from_anywhere, arguments[1:])
        os.chdir(_documents())
    try:
        main(arguments, prog_name="sheetsync")
    finally:
        _warn_of_workbooks()


def _documents() -> Path:
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def _is_in_download() -> bool:
    return Path.cwd().resolve().is_relative_to(DOWNLOAD)


def _from_anywhere(argument: str) -> str:
    """A file's name is made whole, so that it means the same file in another folder."""
    option, equals, value = argument.partition("=") if argument[:2] == "--" else ("", "", argument)
    return f"{option}{equals}{Path(value).resolve()}" if Path(value).is_file() else argument


def _warn_of_workbooks() -> None:
    if _documents() != DOWNLOAD and (book := next(DOWNLOAD.glob("*.xlsx"), None)):
        print(
            f"{book.name} is in sheetsync's own folder, which you will delete when you upgrade. "
            f"Move it to a folder of yours, such as {_documents()}.",
            file=sys.stderr,
        )


if __name__ == "__main__":
    start(sys.argv[1:])
