"""Each job's secret dice. They stay the same in every preview, until the job is written."""

import secrets
from typing import TYPE_CHECKING

from sheetsync.bot.keeping.cabinet import Drawer

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

DICE = Drawer("dice", str)  # By job.


async def dice_for(bot: "Bot", job: str) -> str:
    if not (dice := bot.cabinet[DICE].get(job)):
        await bot.keep(DICE.put(job, dice := secrets.token_hex(16)))
    return dice
