"""What readying is given, and the league as it stands part way through."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.change import HandEdit, Rule
from sheetsync.league.editions import LATEST, Edition
from sheetsync.league.event import Event
from sheetsync.league.problem import Problems
from sheetsync.league.rank import Rank
from sheetsync.league.readying import Answer, PerkTerms, Placing, Readied, Spar
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Field, Rikishi, Roster, Status
from sheetsync.league.settings import Settings
from sheetsync.rules.career import Career
from sheetsync.rules.dice import Dice


class RefusedError(Exception):
    """An event that the rules do not allow. It is raised before anything has changed."""


@dataclass(frozen=True)
class ComingBasho:
    name: str
    settings: Settings = field(default_factory=Settings)
    banzuke: tuple[Placing, ...] = ()
    events: tuple[Event, ...] = ()
    answers: Mapping[str, Answer] = field(default_factory=dict)
    spars: tuple[Spar, ...] = ()
    perks: Mapping[str, PerkTerms] = field(default_factory=dict)
    edits: tuple[HandEdit, ...] = ()
    # Sign-ups that earlier runs accepted.
    readied: Mapping[str, Readied] = field(default_factory=dict)
    # IDs with a bout in this basho, whose sign-ups are therefore locked.
    fought: frozenset[str] = frozenset()
    joining: frozenset[str] = frozenset()  # IDs that join in mid-basho.
    past: tuple[Result, ...] = ()  # Every earlier result, or none if no event needs them.
    last_ranks: Mapping[str, Rank | None] = field(default_factory=dict)
    last_favoured: frozenset[str] = frozenset()  # Given last basho's Oyakata bonus.
    bystanders: frozenset[str] = frozenset()
    # How many heya transfers earlier runs applied, by ID.
    transfers: Mapping[str, int] = field(default_factory=dict)
    edition: Edition = LATEST
    left_off: frozenset[str] = frozenset()  # IDs that the Banzuke tab has as Banzukegai.


class ReadyingLeague:
    def __init__(self, opening: Roster, basho: ComingBasho, dice: Dice, problems: Problems) -> None:
        self.basho, self.settings, self.dice, self.problems = basho, basho.settings, dice, problems
        self.opening = opening
        ordered = sorted(opening.values(), key=lambda rikishi: rikishi.order)
        self.careers = {rikishi.id: Career(rikishi) for rikishi in ordered}
        self.heya_bonuses: dict[str, Attribute] = {}  # By folded name.
        self.favoured: dict[tuple[str, str], Rikishi] = {}  # By folded heya and division.
        self.claims: Counter[tuple[str, str]] = Counter()  # By ID and what was claimed.
        self.before_sign_up: dict[str, Rikishi] = {}  # With all that they have to spend.
        self.levels_to_come: dict[str, Stats] = {}  # The training of those who buy a spec.

    def __iter__(self) -> Iterator[Career]:
        """The careers of everyone but bots, bystanders and the retired."""
        return (
            career
            for key, career in self.careers.items()
            if career.now.status not in (Status.BOT, Status.RETIRED)
            and key not in self.basho.bystanders
        )


def raise_momentum(career: Career, points: int, rule: Rule, reason: str) -> None:
    """Momentum does not stack: only the highest counts."""
    if points > career.now.momentum:
        career.set(Field.MOMENTUM, points, rule, reason)
