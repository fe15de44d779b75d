"""The bot's commands, by who they are for."""

from importlib import import_module

from sheetsync.bot.area import Area

_NAMES = ("look_ups", "players", "slohyo", "bouts", "degeiko", "runs", "league")
AREAS: tuple[Area, ...] = tuple(import_module(f"{__name__}.{each}").AREA for each in _NAMES)
