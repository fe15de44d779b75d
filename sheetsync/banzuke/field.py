"""What a banzuke is drafted from: past results, who comes and goes, and the team's pins."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sheetsync.banzuke.habits import Habits
from sheetsync.league.rank import Rank, Title
from sheetsync.league.result import Result
from sheetsync.league.settings import Settings


@dataclass(frozen=True)
class Arrival:
    """Someone who was not on the last banzuke."""

    id: str
    shikona: str
    is_returner: bool = False
    gauntlet: int | None = None  # wins in the Rookie Gauntlet


@dataclass(frozen=True)
class Candidates:
    history: tuple[tuple[Result, ...], ...]  # one tuple per basho, oldest first
    entrants: tuple[Arrival, ...] = ()
    retired: frozenset[str] = frozenset()
    banzukegai: frozenset[str] = frozenset()  # by a gyoji's ruling, whatever their streak
    streaks: Mapping[str, int] = field(default_factory=dict)  # kyujo in a row, by ID
    pinned: Mapping[str, Rank] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    left_off: frozenset[str] = frozenset()  # by the banzuke team, though they may be due a rank
    habits: Habits = field(default_factory=Habits)  # Learnt once: a redraft keeps them.
    # The team's ruling on how many Sekiwake and Komusubi, which comes before settings and habits.
    # There are more only if pins or rights need them.
    sanyaku_places: Mapping[Title, int] = field(default_factory=dict)
