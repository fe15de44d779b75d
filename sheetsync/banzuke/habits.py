"""How a banzuke team weighs a record. Until a league shows otherwise, as the professionals do."""

from collections.abc import Mapping
from dataclasses import dataclass, field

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


@dataclass(frozen=True)
class Habits:
    weights: Mapping[str, float] = field(default_factory=WEIGHTS.copy)
    lessons: tuple[str, ...] = ()  # What was learnt from the league's History, as sentences.
