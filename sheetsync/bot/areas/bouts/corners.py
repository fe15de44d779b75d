"""Each player's private buttons.

To save a tap, a round's buttons follow as one more answer to the player's last click. That click
is only in memory, and Discord may refuse it, so the channel always has a button for them too.
"""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from sheetsync.bot.areas.bouts.buttons import MOVE, TAKE_DIE
from sheetsync.bot.interactions.call import Call
from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.live import LiveBout, Seat
from sheetsync.reports.discord.bouts import corner
from sheetsync.reports.discord.message import Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_last_clicks: dict[tuple[str, int | None], Call] = {}


def choices(bout: LiveBout, seat: Seat, die: Die | None = None) -> Message:
    return corner.choices(
        bout,
        seat,
        die,
        make=lambda code: MOVE.on(bout.id, bout.exchange, code, die.name if die else ""),
        take=lambda name: TAKE_DIE.on(bout.id, bout.exchange, name),
    )


def remember(call: Call, bout: LiveBout) -> None:
    # Discord would show the first answer to a public command to everyone.
    if bout.seat_of(call.user) and not call.is_public:
        _last_clicks[bout.id, call.user] = call


def forget(bout: LiveBout) -> None:
    for seat in bout.seats:
        _last_clicks.pop((bout.id, seat.user), None)


async def offer_moves(bot: "Bot", bout: LiveBout) -> None:
    for seat in bout.waits_for:
        call = _last_clicks.pop((bout.id, seat.user), None)
        if call and call.bot is bot and not call.interaction.is_expired():
            with suppress(discord.HTTPException, OSError):
                await call.say(choices(bout, seat))
