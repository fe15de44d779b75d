"""Players serve themselves: they claim a rikishi or join, sign up, and ask things of the gyoji."""

from sheetsync.bot.area import Area
from sheetsync.bot.areas.players import claims, joining, requests, signing_up, waiting_list

__all__ = ["AREA", "waiting_list"]

AREA = Area([claims.claim, joining.join, signing_up.signup, requests.REQUEST])
