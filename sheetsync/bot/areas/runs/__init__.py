"""The gyoji's jobs, each with a preview and a Confirm button. They are all under `/gyoji`."""

from sheetsync.bot.area import Area
from sheetsync.bot.areas.runs import commands, next_step

__all__ = ["AREA", "commands", "next_step"]

AREA = Area()
