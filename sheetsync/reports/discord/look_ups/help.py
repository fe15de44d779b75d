"""`/help`: what one user can do."""

from collections.abc import Mapping, Sequence

from sheetsync.league.words import for_discord, listed
from sheetsync.reports.discord.message import Message
from sheetsync.reports.discord.pages import pages_of


def help_pages(own: Sequence[str], commands: Mapping[str, str], a_minute: int) -> list[Message]:
    """`commands` has the description of each that is open to the player of the `own` shikona."""
    who = (
        f"You play {listed(map(for_discord, own))}. A look-up with no shikona is of your own."
        if own
        else "You have no rikishi yet. Ask for yours with `/claim`. Anyone may look things up."
    )
    lines = [who, "", *(f"`/{name}` {what}" for name, what in commands.items())]
    return pages_of("What you can do", lines, f"Up to {a_minute} commands a minute.")
