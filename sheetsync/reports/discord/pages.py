"""A long list as several panels, each short enough to read on a phone."""

from collections.abc import Iterable

from sheetsync.league.words import in_messages
from sheetsync.reports.discord.message import Message, Panel

_LINES = 25


def pages_of(title: str, lines: Iterable[str], footer: str = "") -> list[Message]:
    """There is always one. Lines that are joined by a newline stay on the same page."""
    texts = in_messages(lines, most=_LINES) or ("",)
    return [Message(panel=Panel(title, each.strip(), footer=footer)) for each in texts]
