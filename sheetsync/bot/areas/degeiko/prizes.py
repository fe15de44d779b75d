"""A moshi-ai's prizes. One that the bouts alone prove is entered; any other is for a gyoji."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sheetsync.app import EventEntry
from sheetsync.app.degeiko import Degeiko, DegeikoNow, MoshiAi, Prize
from sheetsync.bot.areas.degeiko.shared import event
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.outbox import to_outbox
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.bot.keeping.posts import post
from sheetsync.bot.petitions import Matter, Terms
from sheetsync.reports.discord.games import moshi_ai as words

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_GONE = "That prize has been given already, or a basho has been fought since."


@dataclass(frozen=True)
class Owed:
    id: str  # Of its entry, so that it is never given twice.
    prize: Prize
    bouts: int
    after_basho: str

    @property
    def entry(self) -> EventEntry:
        return event(self.id, self.prize.shikona, self.prize.event, self.prize.value)


OWED = Drawer("degeiko.prizes", Owed)


def award(bot: "Bot", game: MoshiAi, id: str, channel: int, degeiko: Degeiko) -> list[Change]:
    stale = (e for e in bot.cabinet[OWED].values() if e.after_basho != degeiko.after_basho)
    changes, lines, claims = [OWED.drop(each.id) for each in stale], [], []
    for number, prize in enumerate(game.prizes(), 1):
        owed = Owed(f"moshi-ai-{id}-{number}", prize, len(game.meetings), degeiko.after_basho)
        if prize.shikona in game.unpaid:
            lines.append(words.not_for_makuuchi(prize))
        elif prize.shikona in degeiko.fully_paid:
            lines.append(words.fully_paid(prize))
        elif prize.doubt:
            lines.append(words.to_be_claimed(prize))
            claims.append((prize, _claim.on(owed.id)))
            changes.append(OWED.put(owed.id, owed))
        else:
            lines.append(words.given(prize))
            changes += to_outbox(Parcel.of(owed.entry, "The moshi-ai's prize", channel))
    return [*changes, *post(channel, words.ending(game, lines, claims))]


@Action("degeiko.claim", Answer.APART)
async def _claim(call: Call, id: str) -> None:
    if not (owed := call.bot.cabinet[OWED].get(id)):
        raise RefusalError(_GONE)
    call.rikishi(call.membership.named(owed.prize.shikona).id)
    await call.say(await _prize.ask(call, owed, id))


@Matter("moshi-ai prize", Owed)
async def _prize(call: Call, owed: Owed, _entry_id: str) -> Terms:
    degeiko = await call.bot.reader.ask(DegeikoNow())
    if degeiko.after_basho != owed.after_basho:
        raise RefusalError(_GONE)
    if call.membership.named(owed.prize.shikona).shikona in degeiko.fully_paid:
        raise RefusalError(words.fully_paid(owed.prize))
    panel = words.claim(owed.prize, owed.bouts)
    return Terms(panel, words.given(owed.prize), owed.entry, (OWED.drop(owed.id),))
