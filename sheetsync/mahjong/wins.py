"""A win as it is recorded, what it is worth, and the points that change hands."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from sheetsync.league.words import counted, did_you_mean, listed, squash, tidy
from sheetsync.mahjong.faults import ImpossibleError, Part
from sheetsync.mahjong.tiles import Hand, Tile

Seat: TypeAlias = int
"""Where a player began the match, in turn order from 0, the first dealer."""

SEATS = range(4)
WINDS = ("East", "South", "West", "North")
YAKUMAN_HAN = 13


class Flag(StrEnum):
    """A circumstance of a win that the tiles alone do not show."""

    RIICHI = "riichi"
    DOUBLE_RIICHI = "double-riichi"
    IPPATSU = "ippatsu"
    AFTER_KAN = "after-kan"
    KAN_DISCARD = "kan-discard"
    ROBBED_KAN = "robbed-kan"
    LAST_TILE = "last-tile"
    HEAVEN = "heaven"
    EARTH = "earth"


IN_RIICHI = frozenset({Flag.RIICHI, Flag.DOUBLE_RIICHI})
BLESSINGS = frozenset({Flag.HEAVEN, Flag.EARTH})

_FLAGS = {
    **{squash(flag): flag for flag in Flag},
    **dict.fromkeys(("rinshan", "rinshankaihou", "afterakan"), Flag.AFTER_KAN),
    **dict.fromkeys(("chankan", "robbingakan"), Flag.ROBBED_KAN),
    **dict.fromkeys(("haitei", "houtei", "underthesea", "undertheriver"), Flag.LAST_TILE),
    **dict.fromkeys(("tenhou", "blessingofheaven"), Flag.HEAVEN),
    **dict.fromkeys(("chiihou", "blessingofearth"), Flag.EARTH),
}


def read_flags(names: Iterable[str]) -> frozenset[Flag]:
    flags: set[Flag] = set()
    for name in names:
        words = [name] if squash(name) in _FLAGS else name.split()
        if not all(squash(word) in _FLAGS for word in words):
            hint = did_you_mean(name, Flag) or f" They are {listed(Flag)}."
            raise ImpossibleError(Part.FLAGS, f'"{tidy(name)[:60]}" is not a flag.{hint}')
        flags.update(_FLAGS[squash(word)] for word in words)
    return frozenset(flags)


class Runs(NamedTuple):
    """The longest run of each kind of discard in the winner's pond."""

    azure: int = 0
    crimson: int = 0


class Yaku(NamedTuple):
    name: str
    han: int


@dataclass(frozen=True)
class Value:
    han: int
    fu: int = 0  # 0 where it makes no difference
    yakuman: int = 0  # How many; a hand that only counts up to 13 han has none.
    yaku: tuple[Yaku, ...] = ()

    def __str__(self) -> str:
        if self.yakuman:
            names = ", ".join(each.name for each in self.yaku)
            total = counted(self.yakuman, "yakuman", "yakuman")
        else:
            names = ", ".join(f"{each.name} {each.han}" for each in self.yaku)
            is_capped = sum(each.han for each in self.yaku) > self.han
            total = f"{self.han} han" + f" {self.fu} fu" * bool(self.fu) + ", the cap" * is_capped
        return f"{total} ({names})" if names else total


@dataclass(frozen=True)
class Win:
    """One win, given by its tiles, by the value that the game showed, or by both if they agree."""

    winner: Seat
    discarder: Seat | None = None  # None for a tsumo
    hand: Hand | None = None
    tile: Tile | None = None
    stated: Value | None = None
    flags: frozenset[Flag] = frozenset()
    dora: tuple[Tile, ...] = ()  # Indicators, as are the ura dora.
    ura_dora: tuple[Tile, ...] = ()
    void: str = ""
    wareme: Seat | None = None
    pond: Runs | None = None

    @property
    def is_tsumo(self) -> bool:
        return self.discarder is None


@dataclass(frozen=True)
class Round:
    """How the table stands when someone wins."""

    players: tuple[str, ...] = WINDS
    dealer: Seat = 0
    wind: int = 0
    honba: int = 0
    out: tuple[Seat, ...] = ()  # Those who have won already, the first winner first.

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat in SEATS if seat not in self.out]

    def payers(self, payee: Seat, discarder: Seat | None) -> list[Seat]:
        if discarder is not None:
            return [discarder]
        return [seat for seat in self.still_in if seat != payee]

    def check_in(self, seat: Seat | None, part: Part) -> None:
        if seat is not None and seat in self.out:
            raise ImpossibleError(
                part, f"{self.players[seat]} has won already this round, and is out of it."
            )

    def check_pair(self, who: Seat, discarder: Seat | None) -> None:
        self.check_in(who, Part.WHO)
        self.check_in(discarder, Part.FROM)
        if who == discarder:
            raise ImpossibleError(Part.FROM, f"{self.players[who]} cannot call their own discard.")


class Payment(NamedTuple):
    """Points that change hands. A payer or payee of None is the table's pot of riichi sticks."""

    payer: Seat | None
    payee: Seat | None
    points: int
    why: str = ""


def net(payments: Iterable[Payment]) -> tuple[int, ...]:
    """Each seat's gain or loss."""
    changes = [0 for _ in SEATS]
    for payer, payee, points, _ in payments:
        if payer is not None:
            changes[payer] -= points
        if payee is not None:
            changes[payee] += points
    return tuple(changes)
