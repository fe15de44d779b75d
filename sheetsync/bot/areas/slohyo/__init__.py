"""`/slohyo`: a player's moves for a bout that they cannot fight live."""

from sheetsync.bot.area import Area
from sheetsync.bot.areas.slohyo.pages import slohyo
from sheetsync.bot.areas.slohyo.safe import clear_out

AREA = Area([slohyo], on_ready=clear_out)
