"""Cancelled bouts of the torikumi. Their rounds stand, so that leaving does not earn new rolls."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from discord.utils import format_dt, utcnow
from msgspec import structs

from sheetsync.app.live import LiveBout, LiveRounds, OpenPairings
from sheetsync.bot.areas.bouts import ring
from sheetsync.bot.areas.bouts.clicks import going
from sheetsync.bot.areas.bouts.ring import LIVE
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.bot.interactions.paging import Pages
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord.bouts import results, ringside
from sheetsync.reports.discord.message import Button, Look, Message, mention

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_REASONS_KEPT = 3
_TO_A_PAGE = 4


@dataclass(frozen=True)
class Stopped:
    bout: LiveBout
    reasons: tuple[str, ...]  # For each of its latest cancellations.


STOPPED = Drawer("stopped bouts", Stopped)


def noted(bot: "Bot", bout: LiveBout, gyoji_channel: int | None) -> list[Change]:
    earlier = bot.cabinet[STOPPED].get(bout.key)
    reasons = (*(earlier.reasons if earlier else ()), f"{format_dt(utcnow())}: {bout.cancelled}")
    reasons = reasons[-_REASONS_KEPT:]
    bout = replace(bout, state=structs.replace(bout.state, sealed=None))
    changes = [STOPPED.put(bout.key, Stopped(bout, reasons))]
    if bout.has_begun and bout.state.exchanges:
        changes += post(bout.channel, results.rounds_stand(bout))
    if bout.has_begun and gyoji_channel:
        changes += post(gyoji_channel, results.stopped(bout, reasons))
    return changes


def rounds_that_stand(bot: "Bot") -> tuple[LiveRounds, ...]:
    bouts = (each.bout for each in bot.cabinet[STOPPED].values() if each.bout.state.exchanges)
    return tuple(LiveRounds(each.key, each.rolls_before, each.state) for each in bouts)


def finished_with(bot: "Bot", won: LiveBout) -> list[Change]:
    """Drops what is kept of that bout, and of any from another basho."""
    kept = bot.cabinet[STOPPED].items()
    return [STOPPED.drop(key) for key, e in kept if key == won.key or e.bout.basho != won.basho]


@command("bouts", under=GYOJI)
async def list_bouts(call: Call) -> None:
    """See the live bouts that are going on, and those that were cancelled."""
    await _listed.say(call)


@Pages("bouts.list", gyoji=True)
async def _listed(call: Call) -> list[Message]:
    unfought = {each.key for each in await call.bot.reader.ask(OpenPairings())}
    live = [each for each in call.bot.cabinet[LIVE].values() if not each.is_over]
    unfought -= {each.key for each in live}
    items: list[tuple[str, Button | None]] = [
        (results.stopped(each.bout, each.reasons), _to_wipe(each))
        for key, each in call.bot.cabinet[STOPPED].items()
        if key in unfought
    ]
    items += ((results.going(e), Button("Call off", _call_off.on(e.id), Look.NO)) for e in live)
    starts = range(0, len(items) or 1, _TO_A_PAGE)
    return [results.for_the_gyoji(items[at : at + _TO_A_PAGE], at + 1) for at in starts]


def _to_wipe(stopped: Stopped) -> Button | None:
    wipe = Button("Wipe its rounds", _wipe.on(stopped.bout.id), Look.NO)
    return wipe if stopped.bout.state.exchanges else None


@Action("bouts.call_off", gyoji=True)
async def _call_off(call: Call, bout_id: str) -> None:
    bout = going(call, bout_id)
    await call.bot.keep(*ring.cancel(bout, f"{mention(call.user)} called it off, as a gyoji."))
    await call.say(f"{ringside.billing(bout)} is called off.")


@Action("bouts.wipe", gyoji=True)
async def _wipe(call: Call, bout_id: str) -> None:
    kept = call.bot.cabinet
    bout = next((each.bout for each in kept[STOPPED].values() if each.bout.id == bout_id), None)
    if bout is None or any(each.key == bout.key for each in kept[LIVE].values()):
        raise RefusalError("That bout has moved on. Give `/gyoji bouts` again.")
    told = f"{mention(call.user)} has wiped the rounds of {ringside.billing(bout)}, as a gyoji."
    told += " It will start from the tachiai, with new dice."
    await call.bot.keep(STOPPED.drop(bout.key), *post(bout.channel, told))
    await call.say(f"{ringside.billing(bout)} will start from the tachiai.")
