"""The download's folder of licences."""

from collections.abc import Sequence
from pathlib import Path

from windows.parts import PYTHON, Part

_NEED_NO_TEXT = {
    "libsqlite": "in the public domain",
    "sheetsync": "this program",
}
_HEADING = f"""\
This download holds the programs and libraries below, each under its own licence. The texts are
in the folders beside this list. Each is published under the same name and version, on
conda-forge or the Python Package Index. The notices of the code that Python itself has taken in
are at https://docs.python.org/{PYTHON}/license.html
"""


def unlicensed(parts: Sequence[Part]) -> list[str]:
    return [
        part.name
        for part in parts
        if part.name not in _NEED_NO_TEXT
        and not any(text.stat().st_size for text in part.licences.values())
    ]


def texts(parts: Sequence[Part]) -> dict[str, Path]:
    return {
        f"licences/{part.name}/{name}": text
        for part in parts
        for name, text in part.licences.items()
    }


def listing(parts: Sequence[Part]) -> str:
    lines = (
        f"{part.name} {part.version}: {_NEED_NO_TEXT.get(part.name, part.terms)}" for part in parts
    )
    return "\r\n".join([*_HEADING.splitlines(), "", *sorted(lines, key=str.casefold), ""])
