"""Each job's secret dice. They change only when it is written, so it rolls the same until then."""

import secrets
from typing import TYPE_CHECKING

from sheetsync.bot.cabinet import Drawer

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

DICE = Drawer("dice", str)  # By job.


async def dice_for(bot: "Bot", job: str) -> str:
    if not (dice := bot.cabinet[DICE].get(job)):
        await bot.keep(DICE.put(job, dice := secrets.token_hex(16)))
    return dice
