"""The latest work on a league's board waits in a file, so that it outlasts the console."""

from contextlib import suppress
from pathlib import Path

import msgspec

from sheetsync.app import config
from sheetsync.console.desk import desk

_BASHO_KEPT = 4
_Work = dict[str, dict[str, str]]  # A turn's texts by basho, latest last.


def _file() -> Path:
    return config.folder() / "boards" / f"{desk().book.key}.json"


def _all() -> _Work:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(_file().read_bytes(), type=_Work)
    return {}


def find(basho: str) -> dict[str, str]:
    return _all().get(basho, {})


def keep(basho: str, texts: dict[str, str]) -> bool:
    """Whether it could be written."""
    others = [each for each in _all().items() if each[0] != basho]
    with suppress(OSError):
        _file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _file().write_bytes(msgspec.json.encode(dict([*others, (basho, texts)][-_BASHO_KEPT:])))
        return True
    return False
