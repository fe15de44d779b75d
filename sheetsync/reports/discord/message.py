"""A message with its buttons, and a form. They are only data, so they can wait to be sent.

Their texts are Discord's markdown. Whatever a user typed goes in through `for_discord` or `said`.
Labels are not markdown, and are shown as they are.
"""

import zlib
from dataclasses import dataclass, replace
from enum import StrEnum


class Look(StrEnum):
    PLAIN = "secondary"
    MAIN = "primary"
    YES = "success"
    NO = "danger"


@dataclass(frozen=True)
class Button:
    label: str
    does: str  # An action's name and arguments.
    look: Look = Look.PLAIN
    is_open: bool = True


@dataclass(frozen=True)
class MenuItem:
    label: str
    value: str
    note: str = ""
    is_chosen: bool = False


@dataclass(frozen=True)
class Menu:
    prompt: str
    does: str
    items: tuple[MenuItem, ...]  # Up to 25.
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class Fact:
    name: str
    text: str
    is_wide: bool = False


@dataclass(frozen=True)
class Panel:
    """What Discord calls an embed."""

    title: str = ""
    text: str = ""
    facts: tuple[Fact, ...] = ()
    footer: str = ""


@dataclass(frozen=True)
class Message:
    """Each menu takes a row, above the buttons. Discord allows five rows, of five buttons each."""

    text: str = ""
    panel: Panel | None = None
    menus: tuple[Menu, ...] = ()
    buttons: tuple[tuple[Button, ...], ...] = ()
    pings: tuple[int, ...] = ()  # No other mention in the text notifies anyone.
    file: tuple[str, str] | None = None  # A name and its text, for what is too long to post.


@dataclass(frozen=True)
class Blank:
    name: str
    label: str
    is_required: bool = True
    longest: int = 200
    filled: str = ""


@dataclass(frozen=True)
class Form:
    """What Discord calls a modal. It has up to five blanks."""

    title: str
    does: str
    blanks: tuple[Blank, ...]


def mention(user: int) -> str:
    return f"<@{user}>"


def version_of(shown: object) -> str:
    """A short code for a button to carry, by which to tell later whether `shown` has changed.

    A panel's footer does not count.
    """
    terms = replace(shown, footer="") if isinstance(shown, Panel) else shown
    return f"{zlib.crc32(ascii(terms).encode()):08x}"
