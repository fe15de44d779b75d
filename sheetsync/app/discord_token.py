"""The bot's token, which is its password: where it is kept, and the invite link that it gives."""

import base64
import math
import os
import re
import stat
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes

from sheetsync.league.problem import NotFoundError
from sheetsync.stores import config
from sheetsync.stores.base import StoreError

VARIABLE = "DISCORD_TOKEN"
NEW_TOKEN = "In Discord's Developer Portal, open your application's Bot page and press Reset Token."
PERMISSIONS = {
    "View Channels": 1 << 10,
    "Send Messages": 1 << 11,
    "Send Messages in Threads": 1 << 38,
    "Embed Links": 1 << 14,
    "Attach Files": 1 << 15,
    "Add Reactions": 1 << 6,
    "Read Message History": 1 << 16,
}
_SHAPE = re.compile(r"([\w-]{20,})\.[\w-]{5,}\.[\w-]{25,}", re.ASCII)


@dataclass(frozen=True)
class Token:
    secret: str = field(repr=False)
    source: str  # The variable's name, or the file's path.


def file() -> Path:
    return config.folder() / "discord-token.txt"


def find() -> Token | None:
    """The variable comes before the file."""
    given = _bare(os.environ.get(VARIABLE, ""))
    token = Token(given, VARIABLE) if given else Token(_bare(_read()), str(file()))
    if not re.fullmatch("[!-~]*", token.secret):
        raise NotFoundError(f"{token.source} should hold the bot's token and nothing else.")
    return token if token.secret else None


def keep(pasted: str) -> None:
    if application_in(pasted) is None:
        raise NotFoundError(
            "That is not a bot's token, which has about 70 characters and two dots. The "
            f"Application ID, Public Key and Client Secret are other things. {NEW_TOKEN}"
        )
    config.write_privately(file(), _bare(pasted).encode(), "The token")


def forget() -> None:
    try:
        file().unlink(missing_ok=True)
    except OSError as fault:
        raise StoreError(f"{file()} could not be deleted ({fault.strerror}).") from None


def application_in(text: str) -> int | None:
    """A token begins with its bot's ID, which is no secret. None if it is not a token."""
    if found := _SHAPE.fullmatch(_bare(text)):
        with suppress(ValueError):
            return int(base64.urlsafe_b64decode(found[1] + "=="))
    return None


def invite_link(application: int) -> str:
    return (
        f"https://discord.com/oauth2/authorize?client_id={application}"
        f"&scope=bot+applications.commands&permissions={sum(PERMISSIONS.values())}"
    )


def _read() -> str:
    try:
        data, mode = file().read_bytes(), file().stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as fault:
        raise StoreError(f"{file()} could not be read ({fault.strerror}).") from None
    if sys.platform != "win32" and mode & (stat.S_IRGRP | stat.S_IROTH):
        raise NotFoundError(
            f"Other users of this computer may read the bot's token. Run: chmod 600 '{file()}'"
        )
    # PowerShell writes UTF-16. A token looks like noise, so no reading is too messy.
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16"], threshold=math.inf).best()
    return "\N{REPLACEMENT CHARACTER}" if text is None else str(text)


def _bare(text: str) -> str:
    return text.strip().strip("\"'").removeprefix("Bot ").strip()
