"""The bouts that are going on: how one starts, keeps its time, and ends."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from sheetsync.bot.areas.bouts import buttons, corners
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.posts import post
from sheetsync.bot.registry import Registered
from sheetsync.dohyo.live import MINUTES_OF_PAUSE, MINUTES_TO_ANSWER, LiveBout, Seat
from sheetsync.reports.discord.bouts import ringside
from sheetsync.reports.discord.message import Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_TO_POST = 3600  # Seconds. A channel that takes no message must not hold its players for ever.

LIVE = Drawer("live bouts", LiveBout)

Ending = Callable[["Bot", LiveBout], Awaitable[Iterable[Change]]]
Beginning = Callable[["Bot", LiveBout], Awaitable[LiveBout]]


class Occasion(Registered):
    """Decorates `async def ended(bot, bout)`, which says what follows from a win or a cancellation.

    Its changes are kept as the bout is dropped.
    `begins` may bring the bout up to date as it is accepted, or raise `RefusalError` to cancel it.
    With `clock_decides`, running out of time loses the bout. Otherwise, in a game that can be
    played again, a player who was behind could wait for it to be cancelled.
    """

    def __init__(
        self, name: str, begins: Beginning | None = None, clock_decides: bool = False
    ) -> None:
        super().__init__(name)
        self.begins, self.clock_decides = begins, clock_decides

    def __call__(self, ended: Ending) -> "Occasion":
        self.ended = ended
        return self


def bout_of(bot: "Bot", user: int) -> LiveBout | None:
    return next((e for e in bot.cabinet[LIVE].values() if e.seat_of(user) and not e.is_over), None)


def _bout_with(bot: "Bot", seat: Seat) -> LiveBout | None:
    """A rikishi may have been handed to another player in mid-bout."""
    going = (each for each in bot.cabinet[LIVE].values() if not each.is_over)
    return next((e for e in going if seat.name in (each.name for each in e.seats)), None)


def start(bot: "Bot", bout: LiveBout, call: Call | None = None) -> list[Change]:
    """Gives the changes that start it. Keep them before any `await`, or its checks go stale.

    With `call`, that user is sent their first choice of moves without having to ask for it.
    """
    east, west = bout.seats
    for seat in bout.seats:
        if not (seat.user or seat.personality):
            raise RefusalError(
                f"{ringside.name(seat)} has no player on Discord yet. Theirs can use `/claim`."
            )
        if seat.user and (other := bout_of(bot, seat.user) or _bout_with(bot, seat)):
            raise RefusalError(
                f"{ringside.name(seat)} is in a bout already: {ringside.billing(other)}, in "
                f"<#{other.channel}>."
            )
    if east.user == west.user:
        whose = "have the same player" if east.user else "are both bots"
        raise RefusalError(f"{ringside.name(east)} and {ringside.name(west)} {whose}.")
    bout = replace(bout, clock_decides=Occasion.named[bout.occasion].clock_decides)
    if call:
        corners.remember(call, bout)
    if bout.has_begun:
        return next_turn(bout, ringside.opening(bout, buttons.in_a_round(bout)))
    return next_turn(bout, ringside.challenge(bout, buttons.in_a_challenge(bout)))


def next_turn(bout: LiveBout, *told: Message) -> list[Change]:
    """The players' time starts only when Discord has taken what tells them of their turn."""
    kept = LIVE.put(bout.id, replace(bout, turn=bout.turn + 1, is_prompted=False))
    if bout.is_over:
        stopped = (each.cancel(bout.id) for each in (_warn, _time_up, _give_up))
        return [kept, *post(bout.channel, *told), *stopped, _close.now(bout.id)]
    return [
        kept,
        *post(bout.channel, *told, then=(_prompted, bout.id)),
        *(each.cancel(bout.id) for each in (_warn, _time_up)),
        _give_up.after(_TO_POST, bout.id),
    ]


def cancel(bout: LiveBout, why: str, late: Iterable[Seat] = ()) -> list[Change]:
    over = replace(bout, cancelled=why, late=tuple(late))
    return next_turn(over, ringside.cancelled(over))


def resume(bout: LiveBout) -> list[Change]:
    going = replace(bout, is_paused=False)
    return next_turn(going, ringside.resumed(going, buttons.in_a_round(going)))


async def give_back_lost_time(bot: "Bot") -> None:
    """Nobody could move while the bot was away, so every clock starts again."""
    changes = []
    for bout in (each for each in bot.cabinet[LIVE].values() if not each.is_over):
        changes += (
            _with_new_clock(bout) if bout.is_prompted else [_give_up.after(_TO_POST, bout.id)]
        )
    await bot.keep(*changes)


def _with_new_clock(bout: LiveBout) -> list[Change]:
    prompted = replace(bout, turn=bout.turn + 1, is_prompted=True)
    kept = LIVE.put(bout.id, prompted), _give_up.cancel(bout.id)
    if bout.is_paused:
        return [*kept, _time_up.after(60 * MINUTES_OF_PAUSE, bout.id)]
    seconds = 60 * MINUTES_TO_ANSWER
    return [*kept, _warn.after(seconds - 60, bout.id), _time_up.after(seconds, bout.id)]


def going_on(bot: "Bot", bout_id: str) -> LiveBout | None:
    bout = bot.cabinet[LIVE].get(bout_id)
    return None if bout is None or bout.is_over else bout


@Errand("bouts.prompted")
async def _prompted(bot: "Bot", bout_id: str) -> None:
    if bout := going_on(bot, bout_id):
        await bot.keep(*_with_new_clock(bout))
    if (bout := going_on(bot, bout_id)) and bout.has_begun and not bout.is_paused:
        await corners.offer_moves(bot, bout)


@Errand("bouts.warn")
async def _warn(bot: "Bot", bout_id: str) -> None:
    if (bout := going_on(bot, bout_id)) and not bout.is_paused:
        offered = buttons.in_a_round(bout) if bout.has_begun else buttons.in_a_challenge(bout)
        warning = ringside.last_minute(bout, offered)
        await bot.keep(_warn.cancel(bout_id), *post(bout.channel, warning))


@Errand("bouts.time_up")
async def _time_up(bot: "Bot", bout_id: str) -> None:
    if not (before := going_on(bot, bout_id)):
        return
    could_move = await _is_discord_there(bot)
    bout = going_on(bot, bout_id)
    if bout is None or bout.turn != before.turn:
        return
    if bout.is_paused:
        await bot.keep(*resume(bout))
    elif could_move:
        await bot.keep(*cancel(bout, ringside.out_of_time(bout), bout.waits_for))
    else:
        await bot.keep(*_with_new_clock(bout))


async def _is_discord_there(bot: "Bot") -> bool:
    try:
        await bot.application_info()
    except (discord.HTTPException, OSError):
        return False
    return True


@Errand("bouts.give_up")
async def _give_up(bot: "Bot", bout_id: str) -> None:
    if bout := going_on(bot, bout_id):
        await bot.keep(*cancel(bout, "The bot could not post in its channel."))


@Errand("bouts.close")
async def _close(bot: "Bot", bout_id: str) -> None:
    if bout := bot.cabinet[LIVE].get(bout_id):
        corners.forget(bout)
        changes = await Occasion.named[bout.occasion].ended(bot, bout)
        await bot.keep(*changes, LIVE.drop(bout_id))
