"""A long list as several panels, each short enough to read on a phone."""

from collections.abc import Iterable

from sheetsync.league.words import in_messages
from sheetsync.reports.discord.message import Message, Panel


def pages_of(title: str, lines: Iterable[str], footer: str = "", most: int = 25) -> list[Message]:
    """At least one, of `most` lines. Lines that are joined by a newline stay on the same page."""
    texts = in_messages(lines, most) or ("",)
    return [Message(panel=Panel(title, each.strip(), footer=footer)) for each in texts]
