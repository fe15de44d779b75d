"""Where sheetsync keeps what belongs to this user and to no workbook."""

import secrets
from pathlib import Path

import platformdirs


def folder() -> Path:
    return platformdirs.user_config_path("sheetsync", appauthor=False)


def write_privately(file: Path, contents: bytes) -> None:
    """For a secret. Only this user can read it, whatever the file's permissions were before."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    whole = file.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        whole.touch(0o600, exist_ok=False)
        whole.write_bytes(contents)
        whole.replace(file)
    finally:
        whole.unlink(missing_ok=True)
