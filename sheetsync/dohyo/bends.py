"""The ways in which a torikumi can fall short of its rules."""

from enum import StrEnum
from typing import NamedTuple


class Bent(StrEnum):
    ODD = "There is an odd number to pair, so these get a bot"
    BOT = "These get a bot, as nobody is left whom they may meet"
    DIVISIONS = "These meet across divisions, as too few are left in their own"
    SECOND_BOUT = "These meet again, as no new opponent is left"
    TOO_EARLY = "These top ranks meet before the last days, as no other opponent is left"
    DISPLACED = "These top ranks do not meet on their day, as other bouts come first"


class Bend(NamedTuple):
    what: Bent
    day: int
    ids: tuple[str, ...]
