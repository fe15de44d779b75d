"""A gyoji has a record read again, after mending the sheet or the message."""

import re

import discord
from discord import app_commands

from sheetsync.bot.areas.channels import marks
from sheetsync.bot.areas.channels.authors import Authors, record_channel
from sheetsync.bot.areas.channels.records import read_again
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.league.words import counted

_LAST_ID = re.compile(r"([0-9]{15,19})/?\s*$")


@command("reread", under=GYOJI)
@app_commands.describe(message="A link to one message. By default, all that were not taken.")
async def reread(call: Call, message: str = "") -> None:
    """Read match records again, after mending what kept them out."""
    channel = call.bot.get_channel(await record_channel(call.bot, call.membership) or 0)
    if not isinstance(channel, discord.TextChannel):
        raise RefusalError("There is no record channel. Choose one with `/gyoji setup`.")
    left = call.bot.cabinet[marks.LEFT]
    ids = [int(key) for key, each in left.items() if each.channel == channel.id]
    await _ask_for(call, channel.id, [await _linked(call, channel, message)] if message else ids)


@Action(marks.READ_AGAIN, Answer.APART, gyoji=True)
async def _read_it_again(call: Call, channel: str, message: str) -> None:
    is_left = message in call.bot.cabinet[marks.LEFT]
    await _ask_for(call, int(channel), [int(message)] if is_left else [])


async def _linked(call: Call, channel: discord.TextChannel, link: str) -> int:
    id = _LAST_ID.search(link)
    try:
        found = await channel.fetch_message(int(id[1])) if id else None
    except (discord.NotFound, discord.Forbidden):
        found = None
    if found is None:
        raise RefusalError(
            f"The bot finds no such message in {channel.mention}. Use **Copy Message Link** on it."
        )
    if not await Authors(call.bot, call.membership.setup).count(found):
        raise RefusalError("Only a message of the league's own bot or of a gyoji is a record.")
    return found.id


async def _ask_for(call: Call, channel: int, ids: list[int]) -> None:
    if not ids:
        raise RefusalError("Nothing is waiting to be read again.")
    changes = (each for id in ids for each in read_again(channel, id, call.interaction.id))
    await call.bot.keep(*changes)
    await call.say(
        f"Reading {counted(len(ids), 'message')} again. What is taken gets a {marks.TAKEN}. "
        "There is a new reply only if there is a new reason."
    )
