"""Python for Windows and the DLLs that it calls, from conda-forge."""

import asyncio
import re
from pathlib import Path

import rattler

from windows.parts import PYTHON, Part

# Tk is for windows of Python's own, and OpenMP for programs that ask for it. Nothing here does.
_UNUSED_PACKAGES = {"tk", "vcomp14"}
_WANTED = re.compile(r"python\.exe|(Library/bin/)?[^/]+\.dll|DLLs/.+\.pyd|Lib/.+\.py")
_UNUSED_FILES = re.compile(
    r"Lib/(test|idlelib|tkinter|turtledemo|ensurepip|lib2to3|distutils|venv|pydoc_data)/"
    r"|/tests?/|DLLs/(_tkinter|_test|_ctypes_test|xxlimited)"
    r"|api-ms-win-"  # Part of Windows since version 10.
)


def runtime(scratch: Path) -> list[Part]:
    records = asyncio.run(
        rattler.solve(["conda-forge"], [f"python {PYTHON}.*"], platforms=["win-64", "noarch"])
    )
    prefix = scratch / "runtime"
    asyncio.run(
        rattler.install(records, prefix, platform=rattler.Platform("win-64"), show_progress=False)
    )
    installed = map(rattler.PrefixRecord.from_path, sorted(prefix.glob("conda-meta/*.json")))
    parts = (_part(record, prefix) for record in installed)
    return [part for part in parts if part.files and part.name not in _UNUSED_PACKAGES]


def _part(record: rattler.PrefixRecord, prefix: Path) -> Part:
    names = (Path(each).as_posix() for each in record.files)
    kept = (name for name in names if _WANTED.fullmatch(name) and not _UNUSED_FILES.search(name))
    texts = Path(record.extracted_package_dir or "", "info", "licenses")
    return Part(
        name=record.name.normalized,
        version=str(record.version),
        terms=record.license or "",
        licences={path.name: path for path in texts.rglob("*") if path.is_file()},
        # Beside python.exe, a DLL is found before any other of its name on the computer.
        files={f"python/{name.removeprefix('Library/bin/')}": prefix / name for name in kept},
    )
