"""Posts the torikumi, the results and the banzuke, once each, by what the workbook says."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakKeyDictionary

from discord import app_commands

from sheetsync.app import StoreError, SurveyOf
from sheetsync.app.channels import News, NewsOf, ScheduleOf, Synced
from sheetsync.app.discord import Membership
from sheetsync.bot.areas.league import register
from sheetsync.bot.cabinet import Change, Drawer
from sheetsync.bot.call import Call, RefusalError
from sheetsync.bot.commands import GYOJI, command
from sheetsync.bot.errands import Errand
from sheetsync.bot.posts import post
from sheetsync.league.problem import WorkbookError
from sheetsync.league.words import basho_key
from sheetsync.reports.discord.channels import news as words
from sheetsync.reports.discord.channels.news import Told

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

Kind = Literal["torikumi", "results", "banzuke"]

_TOLD = Drawer("news told", Told)  # By kind and basho.
_TOLD_KEPT = 18  # Three kinds, of more basho than an undo can go back through.
_LAST_RUN = Drawer("last run seen", int)  # Empty until the bot has first read the workbook.
_TURNS: "WeakKeyDictionary[Bot, asyncio.Lock]" = WeakKeyDictionary()


class _Item(NamedTuple):
    kind: Kind
    basho: str
    told: Told
    messages: Sequence[str]


async def after_a_run(bot: "Bot", channel: int) -> None:
    """`channel` serves where none is chosen."""
    await bot.keep(_after_a_run.now(str(channel)))


@Errand("news of a run")
async def _after_a_run(bot: "Bot", channel: str) -> None:
    with suppress(WorkbookError):  # The regular look will post it, once that is mended.
        await spread(bot, otherwise=int(channel))


async def spread(bot: "Bot", otherwise: int | None = None, only_looks: bool = False) -> bool:
    """Posts what is new, and says whether anything was. News with no channel is passed over."""
    async with _TURNS.setdefault(bot, asyncio.Lock()):
        news = await bot.reader.ask(NewsOf())
        if bot.reader.trouble:
            raise StoreError(bot.reader.trouble)
        items, last_run = await _items(bot, news), bot.cabinet[_LAST_RUN].get("")
        if not items and last_run == news.run:
            return False
        if only_looks and last_run is not None:
            return True
        membership = await bot.reader.membership()
        changes = [_LAST_RUN.put("", news.run)]
        for each in items:
            changes += _remembered(bot, each)
            channel = await _channel(bot, membership, each.kind) or otherwise
            if channel and last_run is not None:
                changes += post(channel, *each.messages)
        if last_run not in (None, news.run):
            changes += await _offer_of_lines(bot, membership, news, otherwise)
        await bot.keep(*changes)
        return last_run is not None


async def _items(bot: "Bot", news: News) -> list[_Item]:
    """In the order in which they happen."""
    schedule, items = await bot.reader.ask(ScheduleOf()), []
    syncs = list(news.syncs)
    is_synced = any(basho_key(each.basho) == basho_key(schedule.basho) for each in syncs)
    if not is_synced and _told(bot, "results", schedule.basho).sync:  # It has been undone.
        syncs.append(Synced(schedule.basho, 0, "", ()))
    for each in syncs:
        told = _told(bot, "results", each.basho)
        if told.sync != words.name_of(each):
            now, messages = await _results(bot, each, told)
            is_old = not told.sync and each is not syncs[-1]
            items.append(_Item("results", each.basho, now, () if is_old else messages))
    if ranking := news.ranking:
        told = _told(bot, "banzuke", ranking.basho)
        if ranking.is_latest or not told.lines:
            update = words.banzuke(ranking.basho, ranking.rikishi, told)
            items.append(_Item("banzuke", ranking.basho, *update))
    told = _told(bot, "torikumi", schedule.basho)
    update = await asyncio.to_thread(words.torikumi, schedule, told)
    items.append(_Item("torikumi", schedule.basho, *update))
    return [each for each in items if each.told != _told(bot, each.kind, each.basho)]


async def _results(bot: "Bot", synced: Synced, told: Told) -> words.Update:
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
    return post(channel, register.offer(news.to_register, is_ready))


def _told(bot: "Bot", kind: Kind, basho: str) -> Told:
    return bot.cabinet[_TOLD].get(f"{kind} {basho_key(basho)}", Told())


def _remembered(bot: "Bot", item: _Item) -> list[Change]:
    oldest = list(bot.cabinet[_TOLD])[:-_TOLD_KEPT]
    return [*map(_TOLD.drop, oldest), _TOLD.put(f"{item.kind} {basho_key(item.basho)}", item.told)]


async def _channel(bot: "Bot", membership: Membership, kind: Kind) -> int | None:
    return await bot.channel_named(membership, getattr(membership.setup, f"{kind}_channel"))


@command("post", under=GYOJI)
@app_commands.describe(what="What to post.", block="For a torikumi. By default, the latest.")
async def post_now(call: Call, what: Kind, block: app_commands.Range[int, 1] | None = None) -> None:
    """Post the torikumi, the results or the banzuke now, in full."""
    bot = call.bot
    channel = await _channel(bot, call.membership, what) or call.channel
    async with _TURNS.setdefault(bot, asyncio.Lock()):
        item = await (_whole_torikumi(bot, block) if what == "torikumi" else _WHOLE[what](bot))
        if not item.messages:
            raise RefusalError(f"There is no {what} to post yet.")
        await bot.keep(*_remembered(bot, item), *post(channel, *item.messages))
    await call.say(f"It is on its way to <#{channel}>.")


async def _whole_torikumi(bot: "Bot", block: int | None) -> _Item:
    schedule = await bot.reader.ask(ScheduleOf())
    days, was = words.latest_block(schedule, block), _told(bot, "torikumi", schedule.basho)
    told = words.with_days_told(schedule, was, days)
    return _Item("torikumi", schedule.basho, told, words.whole_torikumi(schedule, days))


async def _whole_results(bot: "Bot") -> _Item:
    syncs = [each for each in (await bot.reader.ask(NewsOf())).syncs if each.bouts]
    if not syncs:
        raise RefusalError("There are no results to post yet. Run `/gyoji sync` first.")
    return _Item("results", syncs[-1].basho, *await _results(bot, syncs[-1], Told()))


async def _whole_banzuke(bot: "Bot") -> _Item:
    survey = await bot.reader.ask(SurveyOf(bot.signup))
    drafted = survey.drafted
    if drafted and not drafted.is_published:
        raise RefusalError(
            "The next banzuke is still a draft, as the Banzuke tab does not rank everyone. "
            "Finish it in the console first."
        )
    basho = drafted.basho if drafted else survey.basho
    ranked = drafted.draft.places if drafted else [e for e in survey.people if e.rank]
    return _Item("banzuke", basho, *words.banzuke(basho, ranked, Told()))


_WHOLE = {"results": _whole_results, "banzuke": _whole_banzuke}
