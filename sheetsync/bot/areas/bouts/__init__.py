"""Live bouts. Other areas start their own with `start`, for an `Occasion`."""

from typing import TYPE_CHECKING

from sheetsync.bot.area import Area
from sheetsync.bot.areas.bouts import opponents
from sheetsync.bot.areas.bouts.fight import fight
from sheetsync.bot.areas.bouts.ring import Occasion, bout_of, give_back_lost_time, start
from sheetsync.bot.areas.bouts.spar import recorded, spar

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

__all__ = ["AREA", "Occasion", "bout_of", "recorded", "start"]


async def _on_ready(bot: "Bot") -> None:
    await give_back_lost_time(bot)
    await opponents.read_again(bot)


AREA = Area([fight, spar], on_ready=_on_ready)
