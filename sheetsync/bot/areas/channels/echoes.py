"""Finds what a player may have made another bot repeat, as with `!say`.

Players' commands are noted as they come, since such a bot often deletes them.
"""

import re
from collections import deque
from datetime import timedelta
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import discord

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_A_COMMAND = re.compile(r"\w{0,3}[!?.$%&/;,+=-]\w")
_SOON = timedelta(minutes=1)
_COMMANDS: "WeakKeyDictionary[Bot, deque[discord.Message]]" = WeakKeyDictionary()


def hear(bot: "Bot", message: discord.Message) -> None:
    if not message.author.bot and _A_COMMAND.match(message.content):
        _COMMANDS.setdefault(bot, deque(maxlen=1000)).append(message)


def prompts_of(bot: "Bot", message: discord.Message) -> list[discord.Message]:
    """The commands that came just before it, and the message that it replies to."""
    earlier = {
        each.id: each
        for each in _COMMANDS.get(bot, ())
        if each.id < message.id and message.created_at - each.created_at < _SOON
    }
    answered = message.reference and message.reference.resolved
    return [*earlier.values(), *([answered] if isinstance(answered, discord.Message) else [])]
