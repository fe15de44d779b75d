"""Tells when a player may have put words in another bot's mouth, as with `!say`.

Players' commands are noted as they come, since such a bot often deletes them.
"""

import re
from collections import deque
from datetime import timedelta
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import discord

from sheetsync.league.words import fold

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_A_COMMAND = re.compile(r"\w{0,3}[!?.$%&/;,+=-]\w")
_SOON = timedelta(minutes=1)
_COMMANDS: "WeakKeyDictionary[Bot, deque[discord.Message]]" = WeakKeyDictionary()


def hear(bot: "Bot", message: discord.Message) -> None:
    if not message.author.bot and _A_COMMAND.match(message.content):
        _COMMANDS.setdefault(bot, deque(maxlen=1000)).append(message)


def prompts_of(bot: "Bot", message: discord.Message) -> list[discord.Message]:
    """The commands just before it, and the message that it answers, if it repeats their words."""
    earlier = [
        each
        for each in _COMMANDS.get(bot, ())
        if each.id < message.id and message.created_at - each.created_at < _SOON
    ]
    answered = message.reference and message.reference.resolved
    if isinstance(answered, discord.Message):
        earlier.append(answered)
    embedded = (text for each in message.embeds for text in _texts_in(each))
    said = _phrases(" ".join((message.content, *embedded)))
    return [each for each in earlier if said & _phrases(each.content)]


def _texts_in(embed: discord.Embed) -> list[str]:
    fields = (text for each in embed.fields for text in (each.name, each.value))
    texts = embed.author.name, embed.title, embed.description, *fields, embed.footer.text
    return list(filter(None, texts))


def _phrases(text: str) -> set[tuple[str, ...]]:
    """Of three words, as a command may well name both rikishi."""
    words = re.findall(r"\w+", fold(text))
    return set(zip(words, words[1:], words[2:], strict=False))
