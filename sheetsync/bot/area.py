"""One part of the bot: its commands, and what it listens for."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from sheetsync.bot.interactions.commands import Command

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@dataclass(frozen=True)
class Area:
    commands: Sequence[Command | app_commands.Group] = ()
    # Each time that the bot connects, before any errand runs for the first time.
    on_ready: Callable[["Bot"], Awaitable[None]] | None = None
    on_message: Callable[["Bot", discord.Message], Awaitable[None]] | None = None
    on_edit: Callable[["Bot", discord.Message], Awaitable[None]] | None = None
    # When a channel is made, and for each channel of a server when the bot joins it.
    on_new_channel: Callable[["Bot", discord.abc.GuildChannel], Awaitable[None]] | None = None
