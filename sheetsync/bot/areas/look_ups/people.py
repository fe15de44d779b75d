"""`/rikishi`, `/record`, `/why` and `/odds`."""

import asyncio
from dataclasses import replace

from discord.app_commands import autocomplete, describe

from sheetsync.app import OddsOf, Why
from sheetsync.app.bouts import ScheduleOf
from sheetsync.app.discord import Member, OverviewOf
from sheetsync.bot.areas.look_ups.caveats import waits_for_a_sync, with_caveats
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.names import any_shikona, any_shikona_or_bot, anyone, one_of
from sheetsync.bot.interactions.paging import Pages
from sheetsync.league.rikishi import Derived, Field
from sheetsync.league.words import for_discord
from sheetsync.reports.discord.look_ups import record as records
from sheetsync.reports.discord.look_ups.basho import next_opponent
from sheetsync.reports.discord.look_ups.card import card
from sheetsync.reports.discord.look_ups.reasons import odds_page, story_pages
from sheetsync.reports.discord.message import Button, Message

_WHO = "A shikona or an ID. Leave it out for your own rikishi."


@command("rikishi", public=True)
@describe(shikona=_WHO)
@autocomplete(shikona=any_shikona_or_bot)
async def rikishi(call: Call, shikona: str = "") -> None:
    """See a rikishi's stat line, Focus, fatigue, injuries and kensho."""
    who = await anyone(call, shikona)
    overview = await call.bot.reader.ask(OverviewOf())
    page = card(overview, who.id, await waits_for_a_sync(call, who.id))
    await call.say(*with_caveats(call, [page]))


@command("record", public=True)
@describe(shikona=_WHO, opponent="Someone to show the head-to-head with.")
@autocomplete(shikona=any_shikona_or_bot, opponent=any_shikona_or_bot)
async def record(call: Call, shikona: str = "", opponent: str = "") -> None:
    """See a rikishi's latest basho and career, or a head-to-head."""
    who = await anyone(call, shikona)
    if not opponent.strip():
        await _career.say(call, who.id)
        return
    other = await _opponent(call, who, opponent)
    found = await call.bot.reader.ask(OverviewOf(every_bout=True))
    page = await asyncio.to_thread(records.head_to_head, found.board, who.id, other)
    await call.say(*with_caveats(call, [page], found.has_faults))


@Pages("record")
async def _career(call: Call, key: str) -> list[Message]:
    found = await call.bot.reader.ask(OverviewOf())
    pages = await asyncio.to_thread(records.record, found.board, key)
    button = Button("Every opponent", _list_opponents.on(key))
    return [replace(e, buttons=((button,),)) for e in with_caveats(call, pages, found.has_faults)]


@Action("record.list", Answer.APART)
async def _list_opponents(call: Call, key: str) -> None:
    await _opponents.say(call, key)


@Pages("record.opponents")
async def _opponents(call: Call, key: str) -> list[Message]:
    found = await call.bot.reader.ask(OverviewOf(every_bout=True))
    pages = await asyncio.to_thread(records.opponents, found.board, key)
    return with_caveats(call, pages, found.has_faults)


@command("why", public=True)
@describe(shikona=_WHO, field="One number, such as Kensho, to follow through the whole career.")
@autocomplete(shikona=any_shikona, field=one_of({e.value: e.value for e in (*Derived, *Field)}))
async def why(call: Call, shikona: str = "", field: str = "") -> None:
    """See the reason for each change to a rikishi's numbers."""
    who = await anyone(call, shikona)
    story = await call.bot.reader.ask(Why(who.id, field.strip() or None))
    await _story.say(call, story.id, story.field or "")


@Pages("why")
async def _story(call: Call, key: str, field: str) -> list[Message]:
    is_unsynced = await waits_for_a_sync(call, key)
    story = await call.bot.reader.ask(Why(key, field or None))
    return with_caveats(call, await asyncio.to_thread(story_pages, story, is_unsynced))


@command("odds", public=True)
@describe(
    shikona=_WHO,
    opponent="Leave it out for the next opponent on the torikumi.",
    spar="For a degeiko bout.",
)
@autocomplete(shikona=any_shikona_or_bot, opponent=any_shikona_or_bot)
async def odds(call: Call, shikona: str = "", opponent: str = "", spar: bool = False) -> None:
    """See the chances in a bout, and the best use of TP."""
    who = await anyone(call, shikona)
    other = await (
        _opponent(call, who, opponent) if opponent.strip() else _next_opponent(call, who)
    )
    found = await call.bot.reader.ask(OddsOf(who.id, other, spar=spar, overlooks_others=True))
    page = odds_page(found, await waits_for_a_sync(call, who.id, other))
    await call.say(*with_caveats(call, [page]))


async def _opponent(call: Call, who: Member, name: str) -> str:
    if (other := await anyone(call, name)).id == who.id:
        raise RefusalError(f"Both names are {for_discord(who.shikona)}. Give two rikishi.")
    return other.id


async def _next_opponent(call: Call, who: Member) -> str:
    if other := next_opponent(await call.bot.reader.ask(ScheduleOf()), who.id):
        return other
    raise RefusalError(f"{for_discord(who.shikona)} has no bout to come, so give an opponent.")
