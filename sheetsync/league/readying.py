"""What `ready` is given: ranks, sign-ups, spars and perks. See also `ready_events.py`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from sheetsync.league.attributes import NO_STATS, Attribute, Stats
from sheetsync.league.event import Intention
from sheetsync.league.problem import NOWHERE, Cell
from sheetsync.league.rank import Rank, Title
from sheetsync.league.rikishi import Perk

# Rulebook: Starting Stat lines.
BUILDS = {
    "Yotsu": Stats(4, 4, 2, 3, 2),
    "Nagete": Stats(3, 4, 2, 2, 4),
    "Kakete": Stats(2, 2, 4, 4, 3),
    "Tokushuwaza": Stats(4, 2, 3, 4, 2),
    "Oshi": Stats(2, 3, 4, 2, 4),
}


@dataclass(frozen=True)
class Placing:
    """One row of the Banzuke tab."""

    id: str
    rank: Rank
    at: Cell = NOWHERE


def shared_ranks(banzuke: Iterable[Placing]) -> Iterator[tuple[Placing, Placing]]:
    """Each pair of rows with one rank: the row that had it first, and a row that repeats it."""
    holders: dict[Rank, Placing] = {}
    for placing in banzuke:
        first = holders.setdefault(placing.rank, placing)
        if first is not placing and placing.rank.side:  # Two may well be plain `Ozeki`.
            yield first, placing


class Part(StrEnum):
    """The answers of a sign-up, each of which stands or falls alone."""

    PARTICIPATION = "Participation"
    TRAINING = "Training"  # With Rest and Toward, as they share the TP.
    MOMENTUM = "Momentum"
    DEGEIKO = "Degeiko"


class Leaving(StrEnum):
    """An answer that is no `Intention`, as only an Intai event retires anyone."""

    RETIRING = "Retiring"


class Sharing(StrEnum):
    AS_NAMED = "as named"  # A lone attribute takes all, and several take one each.
    EVENLY = "evenly"
    IN_TURN = "in turn"  # One each, for as long as there is any.


class Share(NamedTuple):
    """Attributes that were named with no number, to share what the numbers leave."""

    attributes: tuple[Attribute, ...] = ()
    how: Sharing = Sharing.AS_NAMED


NO_SHARE = Share()


class Resting(StrEnum):
    """Rest that was asked for with no number."""

    SOME = "some"
    ENOUGH = "enough"  # To reach base fatigue.
    ALL = "all"  # Every TP that is not spent on levels.


@dataclass(frozen=True)
class Wishes:
    """What a player asks for on the sign-up."""

    entry: Intention = Intention.YES
    training: Stats = NO_STATS  # The levels to raise.
    stat_line: Stats | None = None  # Or else the five trained values wanted.
    rest: int = 0  # TP to spend on rest.
    toward: Attribute | None = None  # The attribute that leftover TP are assigned to.
    momentum: Stats = NO_STATS  # Where to place momentum.
    degeiko: int = 0  # Degeiko points earned since the last basho.
    # What the fields below come to depends on the rikishi. Readying turns them into those above.
    tp_in: Stats = NO_STATS  # TP, and not levels, to put into each attribute.
    raised_from: Stats = NO_STATS  # The 6 of "Power 6 to 8".
    raised_to: Stats = NO_STATS
    training_share: Share = NO_SHARE
    resting: Resting | None = None
    momentum_share: Share = NO_SHARE

    def taking(self, part: Part, other: "Wishes") -> "Wishes":
        """A copy with that part as `other` has it."""
        return replace(self, **{name: getattr(other, name) for name in _FIELDS[part]})

    def only(self, part: Part) -> "Wishes":
        return Wishes().taking(part, self)


_FIELDS = {
    Part.PARTICIPATION: ("entry",),
    Part.TRAINING: (
        *("training", "stat_line", "rest", "toward"),
        *("tp_in", "raised_from", "raised_to", "training_share", "resting"),
    ),
    Part.MOMENTUM: ("momentum", "momentum_share"),
    Part.DEGEIKO: ("degeiko",),
}


@dataclass(frozen=True)
class Answer:
    """One sign-up as it was read, whether or not it keeps the rules."""

    wishes: Wishes
    at: Cell = NOWHERE
    faults: tuple[str, ...] = ()  # Of format 1, where a cell that is not read costs all the others.
    unread: dict[Part, str] = field(default_factory=dict)  # Why each of those was not understood.
    is_retiring: bool = False
    typed: dict[str, str] = field(default_factory=dict, compare=False)  # Its cells, by column.
    unasked: tuple[str, ...] = field(default=(), compare=False)  # Columns that its form lacks.

    @property
    def entry(self) -> Intention | None:
        """None unless the player has plainly said Yes, Kyujo or Kosho."""
        return None if self.is_retiring or Part.PARTICIPATION in self.unread else self.wishes.entry


@dataclass(frozen=True)
class Readied:
    """What has been accepted of a sign-up. No later correction can make that unacceptable."""

    wishes: Wishes  # In numbers.
    levels: Stats  # The levels that it raised.
    asked: Wishes | None = None  # As it was put, if that is not `wishes`.
    refused: dict[Part, str] = field(default_factory=dict)  # Why each of those was left out.


@dataclass(frozen=True)
class Spar:
    pair: tuple[str, str]
    commentators: tuple[str, ...] = ()


@dataclass(frozen=True)
class Requirement:
    """What a perk requires: a number of basho at this title or above."""

    title: Title
    basho: int = 1

    def __str__(self) -> str:
        return self.title.name.title() + (f" x{self.basho}" if self.basho > 1 else "")


@dataclass(frozen=True)
class PerkTerms:
    price: int | None = None
    requires: Requirement | None = None


# Rulebook: Training Roll Perks.
PERK_REQUIREMENTS = {
    Perk.T1A: Requirement(Title.OZEKI),
    Perk.T1B: Requirement(Title.KOMUSUBI, 2),
    Perk.T1C: Requirement(Title.MAEGASHIRA, 5),
    Perk.T2A: Requirement(Title.YOKOZUNA),
    Perk.T2B: Requirement(Title.KOMUSUBI, 5),
    Perk.T2C: Requirement(Title.MAEGASHIRA, 5),
    Perk.T2D: Requirement(Title.JURYO, 3),
}
