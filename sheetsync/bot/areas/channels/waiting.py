"""`/gyoji outbox`: all that has yet to reach the workbook or a channel."""

import hashlib
from collections import Counter
from typing import TYPE_CHECKING

import discord

from sheetsync.bot.areas.channels import marks
from sheetsync.bot.areas.channels.setup import lacking
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.bot.interactions.paging import Pages
from sheetsync.bot.keeping.outbox import REFUSED, WAITING, Refused, to_outbox
from sheetsync.bot.keeping.posts import POSTS
from sheetsync.reports.discord.channels import waiting as words
from sheetsync.reports.discord.message import Button, Look, Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@command("outbox", under=GYOJI)
async def outbox(call: Call) -> None:
    """See what has yet to reach the Master Sheet or a channel, and what was refused."""
    await _pages.say(call)


@Pages("league.outbox", gyoji=True)
async def _pages(call: Call) -> list[Message]:
    bot, cabinet = call.bot, call.bot.cabinet
    unsent = Counter(each.channel for each in cabinet[POSTS].values())
    summary = words.summary(
        [each.what for each in cabinet[WAITING].values()],
        bot.outbox.trouble,
        [words.Unsent(id, count, _why_unsent(bot, id)) for id, count in unsent.items()],
        len(cabinet[REFUSED]),
        len(cabinet[marks.LEFT]),
    )
    discard = Button("Discard the posts", _discard_posts.on(), Look.NO)
    first = Message(panel=summary, buttons=((discard,),) if unsent else ())
    return [first, *map(_offered, cabinet[REFUSED].values())]


def _why_unsent(bot: "Bot", id: int) -> str:
    channel = bot.get_channel(id)
    return lacking(channel) if isinstance(channel, discord.abc.GuildChannel) else ""


def _offered(refused: Refused) -> Message:
    key = _short(refused.parcel.id)
    buttons = (
        Button("Send again", _send_again.on(key), Look.MAIN),
        Button("Discard", _discard.on(key), Look.NO),
    )
    parcel = refused.parcel
    return Message(panel=words.refused(parcel.what, parcel.entry, refused.why), buttons=(buttons,))


def _short(id: str) -> str:
    """An entry's ID may be too long for a button."""
    return hashlib.blake2b(id.encode(), digest_size=8).hexdigest()


def _refused(bot: "Bot", key: str) -> Refused | None:
    return next((each for id, each in bot.cabinet[REFUSED].items() if _short(id) == key), None)


@Action("league.send again", gyoji=True)
async def _send_again(call: Call, key: str) -> None:
    if (found := _refused(call.bot, key)) is None:
        await call.show(words.DEALT_WITH)
        return
    # Not `send`, which would keep nothing of it if it were refused again.
    await call.bot.keep(REFUSED.drop(found.parcel.id), *to_outbox(found.parcel))
    await call.show(words.sent_again(found.parcel.what))


@Action("league.discard", gyoji=True)
async def _discard(call: Call, key: str) -> None:
    if found := _refused(call.bot, key):
        await call.bot.keep(REFUSED.drop(found.parcel.id))
    await call.show(f"{found.parcel.what} is discarded." if found else words.DEALT_WITH)


@Action("league.discard posts", gyoji=True)
async def _discard_posts(call: Call) -> None:
    """Only those for channels where the bot may not post. Any others will still be sent."""
    posts = call.bot.cabinet[POSTS].items()
    barred = [key for key, each in posts if _why_unsent(call.bot, each.channel)]
    await call.bot.keep(*map(POSTS.drop, barred))
    await call.show(words.discarded(len(barred)))
