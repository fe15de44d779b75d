"""The events that `ready` applies. The journal stores their class names, so none may be renamed."""

from dataclasses import dataclass

from sheetsync.league.attributes import Attribute
from sheetsync.league.event import Event
from sheetsync.league.rikishi import Field


@dataclass(frozen=True)
class HeyaBonus(Event):
    """Its `id` is the heya's name."""

    attribute: Attribute


@dataclass(frozen=True)
class OyakataBonus(Event):
    pass


@dataclass(frozen=True)
class SpecPurchase(Event):
    code: str


@dataclass(frozen=True)
class ShikonaChange(Event):
    shikona: str
    is_free: bool


@dataclass(frozen=True)
class HeyaTransfer(Event):
    heya: str
    is_free: bool


@dataclass(frozen=True)
class EarlyRecoveryDie(Event):
    """A Recovery Die that is used before the basho begins."""


@dataclass(frozen=True)
class Reward(Event):
    amounts: tuple[tuple[Field, int], ...]
    note: str = ""


@dataclass(frozen=True)
class Intai(Event):
    pass


@dataclass(frozen=True)
class Maezumo(Event):
    wins: int


@dataclass(frozen=True)
class Gauntlet(Event):
    wins: int


@dataclass(frozen=True)
class MoshiAi(Event):
    streak: int
    opponents: int = 0
    rikishi: int | None = None  # How many took part, if that is given.
    is_lower: bool = False  # Only Juryo and Makushita took part.
    is_mixed: bool = False  # Both Makuuchi and Makushita took part.


@dataclass(frozen=True)
class Recordkeeper(Event):
    pass


@dataclass(frozen=True)
class KingOfTheHill(Event):
    pass


@dataclass(frozen=True)
class Prestige(Event):
    retired: str


@dataclass(frozen=True)
class PerkPurchase(Event):
    code: str
