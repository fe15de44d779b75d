"""Gathers the parts, checks them, and writes the zip. `windows/build-zip` runs this."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from windows import licences
from windows.libraries import libraries
from windows.parts import Part

LARGEST = 80_000_000
# Windows allows 259 characters. This leaves 139 for the folder in which it is unzipped.
LONGEST_PATH = 120
_OWN_FILES = Path(__file__).with_name("download")


def write_zip(parts: Sequence[Part], target: Path) -> list[str]:
    """Gives the reasons why it must not be handed out, if there are any."""
    files = {name: source for part in parts for name, source in part.files.items()}
    files |= licences.texts(parts)
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, text in _own_files():
            archive.writestr(name, text)
        archive.writestr("licences/list.txt", licences.listing(parts))
        for name, source in sorted(files.items()):
            archive.write(source, name)
    faults = [f"{name} has no licence text." for name in licences.unlicensed(parts)]
    faults += [f"This path is too long: {name}" for name in files if len(name) > LONGEST_PATH]
    if (size := target.stat().st_size) >= LARGEST:
        faults.append(f"It has {size:,} bytes, and must have under {LARGEST:,}.")
    return faults


def _own_files() -> Iterator[tuple[str, str]]:
    """With Windows' line endings, without which a .cmd file can lose its place."""
    for path in sorted(_OWN_FILES.rglob("*")):
        if path.is_file() and path.suffix != ".pyc":
            text = path.read_text("utf-8").replace("\n", "\r\n")
            yield path.relative_to(_OWN_FILES).as_posix(), text


def main(folder: Path) -> None:
    from windows.runtime import runtime  # Its library is installed only for a build.

    with TemporaryDirectory() as name:
        scratch = Path(name)
        made = scratch / "sheetsync-windows.zip"
        if faults := write_zip(runtime(scratch) + libraries(scratch), made):
            sys.exit("\n".join(["The zip was not made.", *faults]))
        folder.mkdir(parents=True, exist_ok=True)
        target = Path(shutil.move(made, folder / made.name))
    print(f"{target}: {target.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
