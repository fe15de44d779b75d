"""Pastes are kept in files, so that they outlast the console."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import msgspec

from sheetsync.app import Paste
from sheetsync.console.desk import desk
from sheetsync.console.shelf import Shelf
from sheetsync.league.words import counted

DAYS_KEPT = 90


@dataclass(frozen=True)
class KeptPaste:
    """What a list needs, which is read without the text."""

    id: str
    at: datetime
    about: str


@dataclass(frozen=True)
class _Whole(KeptPaste):
    paste: Paste


def _shelf() -> Shelf:
    return Shelf("pastes", desk().book.key)


def keep(paste: Paste, id: str = "") -> str:
    """Gives its ID, which is the same for the same text."""
    id, now = id or hashlib.sha256(paste.data).hexdigest()[:16], datetime.now(UTC)
    for each in listed():
        if now - each.at > timedelta(DAYS_KEPT):
            drop(each.id)
    lines = paste.read(None).text.strip().splitlines()
    about = f"{paste.name}, {counted(len(lines), 'line')}: {max(lines[-9:], key=len)[:80]}"
    _shelf().write(id, msgspec.msgpack.encode(_Whole(id, now, about, paste)))
    return id


def listed() -> list[KeptPaste]:
    """Latest first."""
    found = []
    for id in _shelf().ids():
        with suppress(ValueError):
            found.append(msgspec.msgpack.decode(_shelf().read(id), type=KeptPaste))
    return sorted(found, key=lambda each: each.at, reverse=True)


def find(id: str) -> Paste | None:
    with suppress(ValueError):
        return msgspec.msgpack.decode(_shelf().read(id), type=_Whole).paste
    return None


def drop(id: str) -> None:
    _shelf().drop(id)
