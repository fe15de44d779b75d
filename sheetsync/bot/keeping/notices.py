"""Troubles that a gyoji must mend. Each is told once, however often the bot runs into it."""

from typing import TYPE_CHECKING

from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.posts import post

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

TOLD = Drawer("troubles told", int)  # The channel, by the trouble's name.


async def gyoji_channel(bot: "Bot") -> int | None:
    known = bot.reader.known
    return await bot.channel_named(known, known.setup.gyoji_channel) if known else None


async def tell_once(bot: "Bot", trouble: str, text: str, otherwise: int) -> None:
    """In the gyoji channel or, if there is none, in `otherwise`."""
    channel = await gyoji_channel(bot) or otherwise
    if trouble not in bot.cabinet[TOLD]:
        await bot.keep(TOLD.put(trouble, channel), *post(channel, text))


def is_over(bot: "Bot", trouble: str, *texts: str) -> list[Change]:
    """For `bot.keep`. The texts go where the trouble was told, if it was."""
    channel = bot.cabinet[TOLD].get(trouble)
    return [TOLD.drop(trouble), *post(channel, *texts)] if channel else []
