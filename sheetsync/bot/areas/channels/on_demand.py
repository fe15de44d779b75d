"""`/gyoji post`. What it posts counts as told, so the bot does not repeat it."""

from typing import TYPE_CHECKING

from discord import app_commands

from sheetsync.app import SurveyOf
from sheetsync.app.channels import NewsOf, ScheduleOf
from sheetsync.bot.areas.channels.news import (
    Item,
    Kind,
    channel_for,
    remembered,
    results_of,
    sync_of,
    told_of,
    turn,
)
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.bot.keeping.posts import post
from sheetsync.league.words import for_discord
from sheetsync.reports.discord.channels import news as words
from sheetsync.reports.discord.channels.news import Told
from sheetsync.reports.discord.message import Button, Look, Message, version_of

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@command("post", under=GYOJI)
@app_commands.describe(what="What to post.", block="For a torikumi. By default, the latest.")
async def post_now(call: Call, what: Kind, block: app_commands.Range[int, 1] | None = None) -> None:
    """Post the torikumi, the results or the banzuke now, in full."""
    bot = call.bot
    async with turn(bot):
        if what == "torikumi":
            await _post(call, await _whole_torikumi(bot, block))
        elif what == "results":
            await _post(call, await _whole_results(bot))
        else:
            item, is_in_force = await _whole_banzuke(bot)
            await (_post(call, item) if is_in_force else call.show(_question(item)))


def _question(item: Item) -> Message:
    text = (
        f"The banzuke of {for_discord(item.basho)} is not in force yet, so the Banzuke tab may "
        "still be a draft. Is it final?"
    )
    button = Button("Publish it", _publish.on(version_of(item.messages)), Look.YES)
    return Message(text, buttons=((button,),), file=("banzuke.txt", "\n".join(item.messages)))


@Action("league.publish", gyoji=True)
async def _publish(call: Call, seen: str) -> None:
    async with turn(call.bot):
        item, _ = await _whole_banzuke(call.bot)
        if version_of(item.messages) != seen:
            await call.show(_question(item))
        elif item.told == told_of(call.bot, "banzuke", item.basho):
            await call.show("That banzuke has been posted already.")
        else:
            await _post(call, item)


async def _post(call: Call, item: Item) -> None:
    if not item.messages:
        raise RefusalError("There is nothing of that kind to post yet.")
    channel = await channel_for(call.bot, call.membership, item.kind) or call.channel
    await call.bot.keep(*remembered(call.bot, item), *post(channel, *item.messages))
    await call.show(f"It is on its way to <#{channel}>.")


async def _whole_torikumi(bot: "Bot", block: int | None) -> Item:
    schedule = await bot.reader.ask(ScheduleOf())
    days, was = words.latest_block(schedule, block), told_of(bot, "torikumi", schedule.basho)
    told = words.with_days_told(schedule, was, days)
    return Item("torikumi", schedule.basho, told, words.whole_torikumi(schedule, days))


async def _whole_results(bot: "Bot") -> Item:
    """Of the current basho, synced or not. Before its first result, of the last one."""
    schedule, news = await bot.reader.ask(ScheduleOf()), await bot.reader.ask(NewsOf())
    synced = sync_of(schedule.basho, news)
    if not any(day.decided for day in schedule.days):
        synced = next((each for each in reversed(news.syncs) if each.bouts), synced)
    return Item("results", synced.basho, *await results_of(bot, synced, Told()))


async def _whole_banzuke(bot: "Bot") -> tuple[Item, bool]:
    """Also whether its ranks are in force."""
    if ranking := (await bot.reader.ask(NewsOf())).ranking:
        update = words.banzuke(ranking.basho, ranking.rikishi, Told())
        return Item("banzuke", ranking.basho, *update), True
    survey = await bot.reader.ask(SurveyOf(bot.signup))
    drafted = survey.drafted
    if drafted and not drafted.is_published:
        raise RefusalError(
            "The next banzuke is still a draft, as the Banzuke tab does not rank everyone. "
            "Finish it in the console first."
        )
    basho = drafted.basho if drafted else survey.basho
    ranked = drafted.draft.places if drafted else [e for e in survey.people if e.rank]
    return Item("banzuke", basho, *words.banzuke(basho, ranked, Told())), not drafted
