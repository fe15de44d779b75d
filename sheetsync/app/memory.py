"""The leagues that were opened on this computer, each with the choices that go with it."""

import json
import os
import re
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from sheetsync.stores import config, paths
from sheetsync.stores.opening import is_link

_KEPT = 20
# A path that is copied from Windows' Properties window has an invisible character in it.
_UNSEEN = re.compile("[\x00-\x1f\u202a-\u202e]")
_changing = threading.Lock()


@dataclass(frozen=True)
class Remembered:
    book: str = ""
    signup: str = ""
    forms: tuple[str, ...] = ()  # The slohyo forms' own sheets.
    credentials: str = ""  # The key file's path, never the key.
    gyoji: str = ""
    title: str = ""  # Of a Google Sheet, whose link tells a person nothing.


@dataclass(frozen=True)
class _Saved(Remembered):
    """The saved file. The latest league's fields are at its top level, as in the first release."""

    earlier: tuple[Remembered, ...] = ()


def recent() -> list[Remembered]:
    """The latest first. If the file cannot be read there are none, and a gyoji is asked again."""
    with suppress(OSError, ValueError):
        saved = msgspec.json.decode(_file().read_bytes(), type=_Saved)
        latest = msgspec.convert(asdict(saved), Remembered)
        return [each for each in (latest, *saved.earlier) if each.book]
    return []


def recall(book: str) -> Remembered:
    """A league that is new here starts with the key and the gyoji's name that were last used."""
    leagues = recent()
    for each in leagues:
        if is_same(each.book, book):
            return each
    return Remembered(
        book,
        credentials=next(filter(None, (each.credentials for each in leagues)), ""),
        gyoji=next(filter(None, (each.gyoji for each in leagues)), ""),
    )


def keep(league: Remembered) -> None:
    with _changing:
        _save([league, *_without(league.book)][:_KEPT])


def forget(book: str) -> None:
    with _changing:
        _save(_without(book))


def located(typed: str, folder: Path = Path()) -> str:
    """The link or absolute path that was typed, pasted or dragged in.

    Windows copies a path in quotes, PowerShell puts an & before it, and a browser gives file://.
    """
    is_a_name = typed.strip() and not paths.fault_of_name(Path(typed))
    # A file of just that name exists, so its quotes and spaces are part of the name.
    if is_a_name and os.path.lexists(folder / typed):
        return str(paths.resolved(folder / typed))
    bare = _UNSEEN.sub("", typed).strip().removeprefix("& ").strip('"\u201c\u201d ')
    # A single quotation mark is part of the name, as in '24.xlsx.
    if bare.startswith("'") and bare.endswith("'"):
        bare = bare[1:-1]
    if bare.lower().startswith("file://"):
        from urllib.request import url2pathname

        bare = url2pathname(urlsplit(bare).path)
    if not bare or is_link(bare) or paths.fault_of_name(Path(bare)):
        return bare
    return str(paths.resolved(folder / paths.meant(Path(bare))))


def sheet_in(link: str) -> str:
    """The ID of the Google Sheet, which is the same in all of its links."""
    return link.partition("/d/")[2].partition("/")[0].partition("?")[0] or link


def is_same(one: str, other: str) -> bool:
    return sheet_in(one) == sheet_in(other) if is_link(one) else Path(one) == Path(other)


def _without(book: str) -> list[Remembered]:
    return [each for each in recent() if not is_same(each.book, book)]


def _save(leagues: list[Remembered]) -> None:
    latest, *earlier = map(asdict, leagues or [Remembered()])
    with suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_text(json.dumps({**latest, "earlier": earlier}, indent=2), "utf-8")


def _file() -> Path:
    return config.folder() / "menu.json"
