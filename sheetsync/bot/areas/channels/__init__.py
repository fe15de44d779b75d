"""The league's channels: choosing them, posting in them, deadlines, and the match records."""

from typing import TYPE_CHECKING

import discord

from sheetsync.bot.area import Area
from sheetsync.bot.areas.channels import (
    deadlines,
    on_demand,
    records,
    reread,
    setup,
    waiting,
    watch,
)
from sheetsync.bot.areas.channels.news import after_a_run

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

# The modules are here because importing them adds their commands to `/gyoji`.
__all__ = ["AREA", "after_a_run", "deadlines", "on_demand", "reread", "setup", "waiting"]


async def _on_ready(bot: "Bot") -> None:
    await records.on_ready(bot)
    await watch.begin(bot)


async def _on_message(bot: "Bot", message: discord.Message) -> None:
    await records.on_message(bot, message)
    if not message.author.bot:
        await watch.stir(bot)


AREA = Area((), _on_ready, _on_message, records.on_edit, records.on_new_channel)
