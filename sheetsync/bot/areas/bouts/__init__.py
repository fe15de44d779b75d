"""Live bouts. Other areas start their own with `start`, for an `Occasion`."""

from sheetsync.bot.area import Area
from sheetsync.bot.areas.bouts.ring import Occasion, bout_of, give_back_lost_time, start
from sheetsync.bot.areas.bouts.spar import spar, spar_parcel

__all__ = ["AREA", "Occasion", "bout_of", "spar_parcel", "start"]

AREA = Area([spar], on_ready=give_back_lost_time)
