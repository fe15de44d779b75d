"""`/banzuke`, `/standings` and `/torikumi`."""

import asyncio

from discord.app_commands import Range, autocomplete, describe

from sheetsync.app.bouts import ScheduleOf
from sheetsync.app.discord import OverviewOf
from sheetsync.bot.areas.channels.news import told_of
from sheetsync.bot.areas.look_ups.caveats import with_caveats
from sheetsync.bot.interactions.call import Call
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.names import any_shikona, anyone, meant, one_of
from sheetsync.bot.interactions.paging import Pages
from sheetsync.league.rank import Division
from sheetsync.reports.discord.look_ups import basho
from sheetsync.reports.discord.message import Message

_DIVISIONS = {each.value: each.value for each in Division}
_WHICH = "Leave it out for every division."


@command("banzuke", public=True)
@describe(division=_WHICH)
@autocomplete(division=one_of(_DIVISIONS))
async def banzuke(call: Call, division: str = "") -> None:
    """See everyone's rank."""
    await _banzuke.say(call, _division(division))


@Pages("banzuke")
async def _banzuke(call: Call, division: str) -> list[Message]:
    found = await call.bot.reader.ask(OverviewOf())
    posted = told_of(call.bot, "banzuke", found.coming).lines if found.coming else {}
    return with_caveats(call, basho.banzuke(found, division, posted), bool(found.faults))


@command("standings", public=True)
@describe(division=_WHICH)
@autocomplete(division=one_of(_DIVISIONS))
async def standings(call: Call, division: str = "") -> None:
    """See everyone's record in the latest basho, leaders first."""
    await _standings.say(call, _division(division))


@Pages("standings")
async def _standings(call: Call, division: str) -> list[Message]:
    found = await call.bot.reader.ask(OverviewOf())
    return with_caveats(call, basho.standings(found.board, division), found.has_faults)


@command("torikumi", public=True)
@describe(
    day="Leave it out for the days that are being fought.", shikona="For one rikishi's bouts only."
)
@autocomplete(shikona=any_shikona)
async def torikumi(call: Call, day: Range[int, 1, 99] | None = None, shikona: str = "") -> None:
    """See who fights whom, and the results so far."""
    key = (await anyone(call, shikona)).id if shikona.strip() else ""
    await _torikumi.say(call, str(day or ""), key)


@Pages("torikumi")
async def _torikumi(call: Call, day: str, key: str) -> list[Message]:
    schedule = await call.bot.reader.ask(ScheduleOf())
    own = [each.id for each in call.membership.played_by(call.user)]
    pages = await asyncio.to_thread(basho.torikumi, schedule, int(day) if day else None, key, own)
    return with_caveats(call, pages, basho.has_faults(schedule))


def _division(typed: str) -> str:
    return meant(typed, _DIVISIONS, "division") if typed.strip() else ""
