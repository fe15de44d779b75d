"""What several of the games need."""

from discord.utils import utcnow

from sheetsync.app import Author, EventEntry
from sheetsync.app.degeiko import Degeiko, DegeikoNow
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.league.words import for_discord


def event(id: str, shikona: str, kind: str, value: str = "") -> EventEntry:
    """A row of Events, which the next `ready` applies."""
    by = Author("The Discord bot", utcnow())
    return EventEntry(id, by, {"Shikona": shikona, "Event": kind, "Value": value})


async def between_basho(call: Call, game: str) -> Degeiko:
    degeiko = await call.bot.reader.ask(DegeikoNow())
    if degeiko.under_way:
        basho = for_discord(degeiko.under_way)
        raise RefusalError(f"{game} is played between basho, and {basho} is under way.")
    return degeiko
