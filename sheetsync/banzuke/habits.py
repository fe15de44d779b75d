"""How a banzuke team weighs a record. Until a league shows otherwise, as the professionals do."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from sheetsync.league.rank import Title

SOFT_FALL = "place of too soft a fall"

# In places upwards, at two places to a rank. `python -m benchmarks.banzuke_fit` gives these.
WEIGHTS = {
    "winning record": 1.52,
    "net win": 2.06,
    "net win beyond five": -0.46,  # A big score is usually made against weaker opponents.
    "net win near the top": -0.60,  # There is less room to rise.
    "net win below Makuuchi": -0.53,
    "net loss": -2.44,
    "net loss beyond five": 0.33,
    "net loss near the top": 0.43,  # The schedule is harder.
    "sanyaku": 1.60,  # A fall from sanyaku is cushioned.
    "west": 0.65,  # West is less than a whole place behind east.
    "below Makuuchi": -2.49,  # A close call goes to the incumbent,
    "place below Makuuchi": 0.21,  # but the places in Juryo lie closer together.
    SOFT_FALL: -1.74,  # Even where there is room, a losing record should be seen to fall.
}

# How far a team may well be from each of those, as a standard deviation. The professionals
# give the later ones no weight.
LEEWAY = {
    "winning record": 1.2,
    "net win": 0.4,
    "net win beyond five": 0.4,
    "net win near the top": 0.4,
    "net win below Makuuchi": 0.4,
    "net loss": 0.4,
    "net loss beyond five": 0.4,
    "net loss near the top": 0.4,
    "sanyaku": 1.6,
    "west": 0.3,
    "below Makuuchi": 2.2,
    "place below Makuuchi": 0.14,
    SOFT_FALL: 0.8,
    "net loss below Makuuchi": 0.4,
    "below Juryo": 1.6,
    "net win below Juryo": 0.8,
    "net loss below Juryo": 0.8,
    "absence": 0.2,
    "declared kyujo": 5,
    "yusho": 2,
    "earlier net win": 0.05,
}

# Many amateur teams know none of those niceties, and move everyone so far for each net win or loss.
RULE_OF_THUMB = {"net win": 2.0, "net loss": -2.0}
RULE_OF_THUMB_LEEWAY = {name: 0.15 * leeway for name, leeway in LEEWAY.items()} | {
    "winning record": 0.5,
    "net win": 1,
    "net loss": 1,
    "net win below Juryo": 0.4,
    "net loss below Juryo": 0.4,
    "absence": 0.8,
    "declared kyujo": 5,
}

NEVER = 16  # wins of 15


class Liberty(Enum):
    """A move that the professionals make only if they must, and that some teams make freely."""

    RISE = auto()  # on a losing record
    FALL = auto()  # on a winning record
    SKIP = auto()  # a division


@dataclass(frozen=True)
class Custom:
    """How many Sekiwake, or Komusubi, a team has."""

    places: int
    wins: int = NEVER  # with which a Komusubi, or the top Maegashira, rises even if none is open
    bar: float = -math.inf  # A winning record with a claim this strong does so too,
    example: str = ""  # such as "11-4 at M2e".


@dataclass(frozen=True)
class Habits:
    weights: Mapping[str, float] = field(default_factory=WEIGHTS.copy)
    customs: Mapping[Title, Custom] = field(default_factory=dict)  # where not as in the settings
    lessons: tuple[str, ...] = ()  # What was learnt from the league's History, as sentences.
    liberties: frozenset[Liberty] = frozenset()
