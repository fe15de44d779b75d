"""Posts the torikumi, the results and the banzuke, once each, by what the workbook says."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakKeyDictionary

from sheetsync.app import StoreError, SurveyOf
from sheetsync.app.channels import UNNAMED, News, NewsOf, ScheduleOf, Synced
from sheetsync.app.discord import Membership
from sheetsync.bot.areas.channels import records, register
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.posts import post
from sheetsync.league.problem import WorkbookError
from sheetsync.league.words import basho_key
from sheetsync.reports.discord.channels import news as words
from sheetsync.reports.discord.channels.news import Told

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

Kind = Literal["torikumi", "results", "banzuke"]

_TOLD = Drawer("news told", Told)  # By kind and basho.
_TOLD_KEPT = 18  # Three kinds for six basho, which is further back than an undo can go.
_LAST_RUN = Drawer("last run seen", int)  # Empty until the bot has first read the workbook.
_OFFERED = Drawer("register lines offered", tuple[str, ...])
_TURNS: "WeakKeyDictionary[Bot, asyncio.Lock]" = WeakKeyDictionary()


class Item(NamedTuple):
    kind: Kind
    basho: str
    told: Told
    messages: Sequence[str]


def turn(bot: "Bot") -> asyncio.Lock:
    """Held from reading the workbook to keeping the posts, or old news could follow new."""
    return _TURNS.setdefault(bot, asyncio.Lock())


async def after_a_run(bot: "Bot", channel: int) -> None:
    """News for which no channel is chosen goes to `channel`."""
    await bot.keep(_after_a_run.now(str(channel)))


@Errand("news of a run")
async def _after_a_run(bot: "Bot", channel: str) -> None:
    with suppress(WorkbookError):  # The regular look will post it, once that is mended.
        await spread(bot, otherwise=int(channel))
    await records.follow_the_settings(bot)


async def spread(bot: "Bot", otherwise: int | None = None, only_looks: bool = False) -> bool:
    """Posts what is new, and says whether anything was. News with no channel is passed over."""
    async with turn(bot):
        news = await bot.reader.ask(NewsOf())
        if bot.reader.trouble:
            raise StoreError(bot.reader.trouble)
        items, last_run = await _items(bot, news), bot.cabinet[_LAST_RUN].get("")
        if not items and last_run == news.run:
            return False
        if only_looks and last_run is not None:
            return True
        membership = await bot.reader.membership()
        changes = [_LAST_RUN.put("", news.run), _OFFERED.put("", news.to_register)]
        for each in items:
            changes += remembered(bot, each)
            channel = await channel_for(bot, membership, each.kind) or otherwise
            if channel and last_run is not None:
                changes += post(channel, *each.messages)
        # A torikumi or a slohyo leaves the lines as they were.
        if last_run is not None and news.to_register != bot.cabinet[_OFFERED].get(""):
            changes += await _offer_of_lines(bot, membership, news, otherwise)
        await bot.keep(*changes)
        return last_run is not None


async def _items(bot: "Bot", news: News) -> list[Item]:
    """In the order in which they happen."""
    schedule, items = await bot.reader.ask(ScheduleOf()), []
    syncs = list(news.syncs)
    current = sync_of(schedule.basho, news)
    if current not in syncs and told_of(bot, "results", current.basho).sync:  # It has been undone.
        syncs.append(current)
    for each in syncs:
        told = told_of(bot, "results", each.basho)
        if told.sync != words.name_of(each):
            now, messages = await results_of(bot, each, told)
            is_old = not told.sync and each is not syncs[-1]
            items.append(Item("results", each.basho, now, () if is_old else messages))
    if ranking := news.ranking:
        told = told_of(bot, "banzuke", ranking.basho)
        if ranking.is_latest or not told.lines:
            update = words.banzuke(ranking.basho, ranking.rikishi, told)
            items.append(Item("banzuke", ranking.basho, *update))
    told = told_of(bot, "torikumi", schedule.basho)
    update = await asyncio.to_thread(words.torikumi, schedule, told)
    items.append(Item("torikumi", schedule.basho, *update))
    return [each for each in items if each.told != told_of(bot, each.kind, each.basho)]


def sync_of(basho: str, news: News) -> Synced:
    found = (e for e in news.syncs if _key("results", e.basho) == _key("results", basho))
    return next(found, Synced(basho, 0, "", ()))


async def results_of(bot: "Bot", synced: Synced, told: Told) -> words.Update:
    schedule, board = await bot.reader.ask(ScheduleOf(synced.basho)), None
    if not synced.results:
        with suppress(WorkbookError):
            board = await bot.reader.ask(SurveyOf(bot.signup))
    return await asyncio.to_thread(words.results, schedule, synced, board, told)


async def _offer_of_lines(
    bot: "Bot", membership: Membership, news: News, otherwise: int | None
) -> list[Change]:
    setup = membership.setup
    channel = await bot.channel_named(membership, setup.gyoji_channel) or otherwise
    has_own_bot = setup.record_bot or await bot.channel_named(membership, setup.record_channel)
    if not (channel and has_own_bot and news.to_register):
        return []
    is_ready = bool(news.ranking and news.ranking.is_latest)
    return post(channel, register.offer(len(news.to_register), is_ready))


def told_of(bot: "Bot", kind: Kind, basho: str) -> Told:
    return bot.cabinet[_TOLD].get(_key(kind, basho), Told())


def _key(kind: Kind, basho: str) -> str:
    return f"{kind} {basho_key(basho or UNNAMED)}"


def remembered(bot: "Bot", item: Item) -> list[Change]:
    oldest = list(bot.cabinet[_TOLD])[:-_TOLD_KEPT]
    return [*map(_TOLD.drop, oldest), _TOLD.put(_key(item.kind, item.basho), item.told)]


async def channel_for(bot: "Bot", membership: Membership, kind: Kind) -> int | None:
    return await bot.channel_named(membership, getattr(membership.setup, f"{kind}_channel"))
