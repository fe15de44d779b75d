"""The latest work on a league's board waits in a file, so that it outlasts the console."""

from contextlib import suppress

import msgspec

from sheetsync.console.desk import desk
from sheetsync.console.shelf import Shelf

_BASHO_KEPT = 4
_ID = "work"
_Work = dict[str, dict[str, str]]  # A turn's texts by basho, latest last.


def _shelf() -> Shelf:
    return Shelf("boards", desk().book.key)


def _all() -> _Work:
    with suppress(ValueError):
        return msgspec.json.decode(_shelf().read(_ID), type=_Work)
    return {}


def find(basho: str) -> dict[str, str]:
    return _all().get(basho, {})


def keep(basho: str, texts: dict[str, str]) -> bool:
    """False if it should have gone to a file, and could not."""
    others = [each for each in _all().items() if each[0] != basho]
    _shelf().write(_ID, msgspec.json.encode(dict([*others, (basho, texts)][-_BASHO_KEPT:])))
    return desk().read_only or _shelf().is_on_disk
