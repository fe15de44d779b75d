"""`/spar`: a degeiko bout, with no dice to spend, no fatigue and no injuries."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from discord import app_commands

from sheetsync.app import SparEntry
from sheetsync.app.live import LiveBout, SparringOf, row_of_spars
from sheetsync.bot.areas.bouts import challenges
from sheetsync.bot.areas.bouts.opponents import sparring_partners
from sheetsync.bot.areas.bouts.ring import Occasion
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.names import any_shikona
from sheetsync.bot.keeping.cabinet import Change
from sheetsync.bot.keeping.outbox import to_outbox
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.reports.discord.bouts import ringside

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@dataclass(frozen=True)
class Variation:
    """Lets another area change a `/spar`: whom the typed name means, and what the bout is."""

    opponent: Callable[[Call, str], str]
    bout: Callable[[Call, LiveBout], Awaitable[LiveBout]]


VARIATIONS: list[Variation] = []


@command("spar")
@app_commands.describe(opponent="Another player's rikishi, or a bot.", **challenges.OPTIONS)
@app_commands.autocomplete(opponent=sparring_partners, commentator=any_shikona, rikishi=any_shikona)
async def spar(call: Call, opponent: str, commentator: str = "", rikishi: str = "") -> None:
    """Fight a degeiko bout, with no fatigue or injuries."""
    first = challenges.challenger(call, rikishi)
    if await challenges.is_shown_own_bout(call, first):
        return
    for each in VARIATIONS:
        opponent = each.opponent(call, opponent)
    found = await call.bot.reader.ask(SparringOf((first.id, opponent)))
    if found.seats[1].rikishi == first.id:
        raise RefusalError("A spar takes two. Name another rikishi, or a bot.")
    bout = LiveBout.between(
        found.seats, found.settings, occasion=_sparred.name, title="Spar", channel=call.channel
    )
    for each in VARIATIONS:
        bout = await each.bout(call, bout)
    await challenges.challenge(call, bout, commentator)


@Occasion("bouts.spar")
async def _sparred(_bot: "Bot", bout: LiveBout) -> list[Change]:
    return recorded(bout)


def recorded(bout: LiveBout) -> list[Change]:
    """Its row of Spars, if it was fought to the end."""
    if not bout.winner:
        return []
    entry = SparEntry(f"live-{bout.id}", challenges.author(), row_of_spars(bout))
    return to_outbox(Parcel.of(entry, f"The spar {ringside.billing(bout)}", bout.channel))
