"""What several of the games need."""

from discord.utils import utcnow

from sheetsync.app import Author, EventEntry
from sheetsync.app.degeiko import Degeiko, DegeikoNow
from sheetsync.app.live import LiveBout, Seat
from sheetsync.bot.areas.bouts import spar_parcel
from sheetsync.bot.cabinet import Change
from sheetsync.bot.call import Call, RefusalError
from sheetsync.bot.outbox import to_outbox
from sheetsync.bot.posts import post
from sheetsync.league.words import for_discord
from sheetsync.reports.discord.bouts import ringside


def event(id: str, shikona: str, kind: str, value: str = "") -> EventEntry:
    """For the next `ready`."""
    by = Author("The Discord bot", utcnow())
    return EventEntry(id, by, {"Shikona": shikona, "Event": kind, "Value": value})


def victor(bout: LiveBout) -> Seat | None:
    """Whoever alone runs out of time has lost, or the clock would be a way out of losing."""
    is_forfeit = bout.has_begun and len(bout.late) == 1
    return bout.opponent_of(bout.late[0]) if is_forfeit else bout.winner


def recorded(bout: LiveBout) -> list[Change]:
    """Its row of Spars if it was fought to the end, or else word of a loss on time."""
    if bout.winner:
        return to_outbox(spar_parcel(bout))
    if victor(bout):
        return post(bout.channel, f"That counts as a loss for {ringside.name(bout.late[0])}.")
    return []


async def between_basho(call: Call, game: str) -> Degeiko:
    degeiko = await call.bot.reader.ask(DegeikoNow())
    if degeiko.under_way:
        basho = for_discord(degeiko.under_way)
        raise RefusalError(f"{game} is played between basho, and {basho} is under way.")
    return degeiko
