"""The commands that anyone may give. They change nothing."""

from sheetsync.bot.area import Area
from sheetsync.bot.areas.look_ups.basho import banzuke, standings, torikumi
from sheetsync.bot.areas.look_ups.guides import kimarite, list_commands
from sheetsync.bot.areas.look_ups.people import odds, record, rikishi, why

AREA = Area((rikishi, record, kimarite, why, odds, banzuke, standings, torikumi, list_commands))
