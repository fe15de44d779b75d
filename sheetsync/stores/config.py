"""Where sheetsync keeps what belongs to this user and to no workbook."""

import secrets
from contextlib import suppress
from pathlib import Path

import platformdirs

from sheetsync.stores.base import StoreError


def folder() -> Path:
    return platformdirs.user_config_path("sheetsync", appauthor=False)


def write_privately(file: Path, secret: bytes, what: str) -> None:
    """Only this user can read it, whatever the file's permissions were before."""
    whole = file.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        whole.touch(0o600, exist_ok=False)
        whole.write_bytes(secret)
        whole.replace(file)
    except OSError as fault:
        with suppress(OSError):
            whole.unlink()
        raise StoreError(f"{what} could not be kept in {file.parent}: {fault.strerror}.") from None
