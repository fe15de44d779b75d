"""Plays the games between basho on simcord."""

from tests.support import bouts
from tests.support.discord import answer, labels_of
from tests.support.sheet import Sheet


async def trial(server, member, name):
    """Meets every bot that is left in `maezumo` or the `gauntlet`."""
    card = answer(await server.slash(member, name))
    for bot in labels_of(card):
        await member.click(card, label=bot)
        await bouts.play_out(server, member)


async def forfeit(server, loser, winner):
    """The loser's time runs out, which decides a bout whatever the dice would do."""
    await bouts.accept(server, loser, winner)
    await bouts.move(server, winner)
    await server.env.advance_time(310)


async def pick(server, member, opponent):
    """From the latest board of the moshi-ai."""
    return await member.select(bouts.latest(server, "Join"), [str(opponent.id)])


async def press(member, server, label):
    return await member.click(bouts.latest(server, label), label=label)


def events_in(book):
    return [(e["Shikona"], e["Event"], e.get("Value", "")) for e in Sheet.load(book).rows("Events")]


def spars_in(book):
    return [(each["East"], each["West"]) for each in Sheet.load(book).rows("Spars")]
