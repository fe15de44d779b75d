"""Reads the record channel from a bookmark, both for a new message and after a time away."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import discord
from discord.utils import utcnow

from sheetsync.app import Author, StoreError
from sheetsync.app.channels import Beginning, BeginningOf, Recorded, VerdictsOn
from sheetsync.bot.areas.channels import echoes, marks
from sheetsync.bot.areas.channels.authors import Authors, record_channel
from sheetsync.bot.keeping import notices
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.posts import post
from sheetsync.league.discord_setup import USUAL_RECORDS
from sheetsync.league.problem import WorkbookError
from sheetsync.league.words import basho_key
from sheetsync.reports.discord.advice import problem_lines
from sheetsync.reports.discord.channels import records as words

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_PAGE = 100  # As many messages as Discord gives at once.
_JUST_NOW = timedelta(minutes=1)
_HELD_UP, _NO_CONTENT = "records held up", "no message content"


@dataclass(frozen=True)
class Bookmark:
    channel: int
    first: int  # Messages up to this ID were there before the bot began to read.
    last: int  # The latest that has been read.
    at: datetime  # When that was.


@dataclass(frozen=True)
class Again:
    channel: int
    attempt: int  # 0 for an edit.


_BOOKMARK = Drawer("record bookmark", Bookmark)
_AGAIN = Drawer("records to read again", Again)  # By the message's ID.
_BEGINNING = Drawer("basho's beginning", Beginning)


def read_again(channel: int, message: int, attempt: int = 0) -> list[Change]:
    return [_AGAIN.put(str(message), Again(channel, attempt)), _catch_up.now()]


async def on_ready(bot: "Bot") -> None:
    await bot.keep(_find_edits.now())


async def on_new_channel(bot: "Bot", channel: discord.abc.GuildChannel) -> None:
    if USUAL_RECORDS.means(channel.id, channel.name):
        await bot.keep(_catch_up.now())


async def on_message(bot: "Bot", message: discord.Message) -> None:
    echoes.hear(bot, message)
    known = bot.reader.known
    if known and message.author.bot and message.author != bot.user:
        known = await bot.reader.membership()  # The channel may just have been typed in Settings.
    is_there = known and message.channel.id == await record_channel(bot, known)
    if known and is_there and await Authors(bot, known.setup).count(message):
        is_new = _bookmark_in(bot, message.channel.id) is None
        bookmark = [_begun(message.channel.id, message.id - 1)] if is_new else []
        await bot.keep(*bookmark, _catch_up.now())


async def on_edit(bot: "Bot", message: discord.Message) -> None:
    bookmark = _bookmark_in(bot, message.channel.id)
    if bookmark and message.id > bookmark.first and message.author != bot.user:
        await bot.keep(*read_again(bookmark.channel, message.id))


async def follow_the_settings(bot: "Bot") -> None:
    """Another channel may have been chosen, a trouble mended, or a new basho begun."""
    channel = await record_channel(bot, await bot.reader.membership())
    if bookmark := bot.cabinet[_BOOKMARK].get(""):
        await _beginning(bot)
    if channel != (bookmark and bookmark.channel) or _HELD_UP in bot.cabinet[notices.TOLD]:
        await bot.keep(_catch_up.now())


@Errand("find edited records")
async def _find_edits(bot: "Bot", _key: str) -> None:
    """Discord does not say what was edited while the bot was away, so it looks at the last page."""
    changes = [_catch_up.now()]
    if mark := bot.cabinet[_BOOKMARK].get(""):
        channel, end = bot.get_partial_messageable(mark.channel), discord.Object(mark.last + 1)
        with suppress(discord.Forbidden, discord.NotFound):
            async for each in channel.history(limit=_PAGE, before=end):
                if each.id > mark.first and each.edited_at and each.edited_at >= mark.at:
                    changes += read_again(mark.channel, each.id)
    await bot.keep(*changes)


@Errand("read the records")
async def _catch_up(bot: "Bot", _key: str) -> None:
    membership = await bot.reader.membership()
    channel = bot.get_channel(await record_channel(bot, membership) or 0)
    if not isinstance(channel, discord.TextChannel):
        if bot.cabinet[_BOOKMARK] and not any(each.unavailable for each in bot.guilds):
            await bot.keep(_BOOKMARK.drop(""))
        return
    allowed = channel.permissions_for(channel.guild.me)
    if not (allowed.view_channel and allowed.read_message_history):  # It would seem to be empty.
        if allowed.view_channel or membership.setup.record_channel:
            text = words.NO_ACCESS.format(channel=channel.mention)
            await notices.tell_once(bot, _HELD_UP, text, channel.id)
        return
    authors = Authors(bot, membership.setup)
    try:
        await _read_what_is_new(bot, channel, authors)
        await _read_again(bot, channel, authors)
    except WorkbookError as fault:
        lines = [words.NO_SENSE.format(channel=channel.mention), *problem_lines(fault.problems)]
        await notices.tell_once(bot, _HELD_UP, "\n".join(lines), channel.id)
    else:
        if over := notices.is_over(bot, _HELD_UP):
            await bot.keep(*over)


async def _read_what_is_new(bot: "Bot", channel: discord.TextChannel, authors: Authors) -> None:
    if _bookmark_in(bot, channel.id) is None:
        latest = [each.id async for each in channel.history(limit=1)]
        if _bookmark_in(bot, channel.id) is None:
            await bot.keep(_begun(channel.id, max(latest, default=channel.id)))
        await _beginning(bot)
    if (bookmark := _bookmark_in(bot, channel.id)) is None:
        return
    began, unread = utcnow(), []
    async for each in channel.history(limit=None):
        if each.id <= bookmark.last:
            break
        unread.append(each)
    unread.reverse()
    for start in range(0, len(unread), _PAGE):
        page = unread[start : start + _PAGE]
        for each in page:
            echoes.hear(bot, each)
        counted = [each for each in page if await authors.count(each)]
        changes = await _judge(bot, channel, authors, counted)
        if _bookmark_in(bot, channel.id):  # No other channel has been chosen meanwhile.
            changes.append(_BOOKMARK.put("", replace(bookmark, last=page[-1].id, at=began)))
        await bot.keep(*changes)


async def _read_again(bot: "Bot", channel: discord.TextChannel, authors: Authors) -> None:
    wanted, found = dict(bot.cabinet[_AGAIN]), []
    for id in sorted(int(key) for key, each in wanted.items() if each.channel == channel.id):
        with suppress(discord.NotFound):
            if await authors.count(message := await channel.fetch_message(id)):
                found.append(message)
    if wanted:
        attempts = {int(key): each.attempt for key, each in wanted.items()}
        changes = await _judge(bot, channel, authors, found, attempts)
        gone = wanted.keys() - {str(each.id) for each in found}
        done = (key for key, each in wanted.items() if bot.cabinet[_AGAIN].get(key) is each)
        await bot.keep(*changes, *map(marks.LEFT.drop, gone), *map(_AGAIN.drop, done))


async def _judge(
    bot: "Bot",
    channel: discord.TextChannel,
    authors: Authors,
    messages: Sequence[discord.Message],
    attempts: dict[int, int] | None = None,
) -> list[Change]:
    """`attempts` is given for messages that have been read before."""
    if not messages:
        return []
    since, tries = await _beginning(bot), attempts or {}
    recorded = [await _recorded(each, tries.get(each.id, 0), authors) for each in messages]
    verdicts = await bot.reader.ask(VerdictsOn(tuple(recorded), since))
    if bot.reader.trouble:  # An old reading may lack the torikumi, and Discord keeps the messages.
        raise StoreError(bot.reader.trouble)
    changes: list[Change] = []
    old = []
    for message, verdict in zip(messages, verdicts, strict=True):
        if _is_empty(message):
            changes.append(marks.LEFT.put(str(message.id), marks.Judged(channel.id)))
        elif verdict.is_old:
            old.append(message.id)
            changes.append(marks.LEFT.drop(str(message.id)))
        elif verdict.is_an_echo:
            changes.append(marks.LEFT.drop(str(message.id)))
            changes += post(channel.id, words.AN_ECHO, reply_to=message.id)
        else:
            changes += marks.judged(bot, message, verdict, bool(attempts))
    if old:
        changes += post(channel.id, words.too_old(len(old), since.basho), reply_to=old[-1])
    if all(map(_is_empty, messages)):
        text = words.NO_CONTENT.format(channel=channel.mention)
        await notices.tell_once(bot, _NO_CONTENT, text, channel.id)
        return changes
    return changes + notices.is_over(bot, _NO_CONTENT)


async def _beginning(bot: "Bot") -> Beginning:
    """A basho that was begun by hand has no time in the workbook, so it began when first seen."""
    found, kept = await bot.reader.ask(BeginningOf()), bot.cabinet[_BEGINNING].get("")
    if kept and basho_key(kept.basho) == basho_key(found.basho):
        return kept
    if not (found.at and found.at <= utcnow()):  # A run's time is by another computer's clock.
        found = replace(found, at=utcnow() - _JUST_NOW if kept else None)
    await bot.keep(_BEGINNING.put("", found))
    return found


async def _recorded(message: discord.Message, attempt: int, authors: Authors) -> Recorded:
    said = {"content": message.content, "embeds": [each.to_dict() for each in message.embeds]}
    by = Author(f"{message.author.name} on Discord", message.created_at)
    doubts = await authors.prompts_of(message), authors.may_be_dictated(message)
    return Recorded(message.id, by, message.author.bot, json.dumps(said), attempt, *doubts)


def _is_empty(message: discord.Message) -> bool:
    """Discord lets nobody send an empty message, so its content has been withheld."""
    parts = (message.content, message.embeds, message.attachments, message.components)
    others = (message.stickers, message.poll, message.message_snapshots, message.flags.loading)
    return not any((*parts, *others))


def _bookmark_in(bot: "Bot", channel: int) -> Bookmark | None:
    found = bot.cabinet[_BOOKMARK].get("")
    return found if found and found.channel == channel else None


def _begun(channel: int, after: int) -> Change:
    return _BOOKMARK.put("", Bookmark(channel, after, after, utcnow()))
