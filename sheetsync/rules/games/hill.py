"""The climb to the Pink Mawashi. Rulebook: King of the Hill."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import IntEnum

TIME_TO_ANSWER = timedelta(hours=24)


class Level(IntEnum):
    START = 0
    STEP = 1
    TOP = 2


@dataclass(frozen=True)
class Climb:
    after_basho: str  # Everyone starts again after the next.
    levels: dict[str, Level] = field(default_factory=dict)  # Of those above the start.

    def level_of(self, shikona: str) -> Level:
        return self.levels.get(shikona, Level.START)

    def at(self, level: Level) -> list[str]:
        return [shikona for shikona, each in self.levels.items() if each is level]

    def after_a_win(self, winner: str) -> "Climb":
        """The loser stays put: at the start, or "over again" at the step, as the rulebook says."""
        level = Level(min(self.level_of(winner) + 1, Level.TOP))
        return replace(self, levels={**self.levels, winner: level})

    def without(self, *shikona: str) -> "Climb":
        """Whoever takes the mawashi, loses it or fails to take it has to climb anew."""
        return replace(self, levels={k: v for k, v in self.levels.items() if k not in shikona})
