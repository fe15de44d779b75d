"""Tiles, melds and hands, and the notation for them: `123m456p11z pon 777s`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from sheetsync.league.words import counted, tidy
from sheetsync.mahjong.faults import ImpossibleError, Part
from sheetsync.mahjong.spelling import words_in

SUITS = "mpsz"
HONORS = "z"
COPIES = 4
WINNING_SIZE = 14


@dataclass(frozen=True, order=True)
class Tile:
    suit: str
    number: int
    is_red: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"{self.number}{self.suit}"


class Call(StrEnum):
    CHI = "chi"
    PON = "pon"
    KAN = "kan"
    ANKAN = "ankan"

    @property
    def size(self) -> int:
        return COPIES if self in (Call.KAN, Call.ANKAN) else 3


@dataclass(frozen=True)
class Meld:
    call: Call
    tiles: tuple[Tile, ...]

    @property
    def is_kan(self) -> bool:
        return len(self.tiles) == COPIES


@dataclass(frozen=True)
class Hand:
    concealed: tuple[Tile, ...]
    melds: tuple[Meld, ...] = ()

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return (*self.concealed, *(tile for meld in self.melds for tile in meld.tiles))

    @property
    def suits(self) -> set[str]:
        return {tile.suit for tile in self.tiles}

    @property
    def size(self) -> int:
        """The number of tiles, with a kan counted as three."""
        return len(self.concealed) + 3 * len(self.melds)

    def __str__(self) -> str:
        melds = (f"{meld.call} {notation(meld.tiles)}" for meld in self.melds)
        return " ".join((notation(self.concealed), *melds))


def notation(tiles: Iterable[Tile]) -> str:
    digits = dict.fromkeys(SUITS, "")
    for tile in sorted(tiles):
        digits[tile.suit] += "0" if tile.is_red else str(tile.number)
    return "".join(numbers + suit for suit, numbers in digits.items() if numbers)


def read_tiles(typed: str, part: Part) -> tuple[Tile, ...]:
    return tuple(tile for word in words_in(typed) for tile in _group(word, typed, part))


def read_win_tile(typed: str) -> Tile | None:
    tiles = read_tiles(typed, Part.WIN_TILE)
    if len(tiles) > 1:
        raise ImpossibleError(Part.WIN_TILE, "The winning tile should be one tile, such as 5p.")
    return tiles[0] if tiles else None


def read_hand(typed: str) -> Hand:
    """Read a hand's concealed tiles and melds, typed in any order."""
    concealed: list[Tile] = []
    called: list[tuple[Call, list[Tile]]] = []
    for word in words_in(typed):
        if word in tuple(Call):
            called.append((Call(word), []))
        elif called and len(called[-1][1]) < called[-1][0].size:
            called[-1][1].extend(_group(word, typed, Part.HAND))
        else:
            concealed.extend(_group(word, typed, Part.HAND))
    hand = Hand(tuple(concealed), tuple(_meld(call, sorted(tiles)) for call, tiles in called))
    check_copies(hand.tiles, Part.HAND)
    return hand


def _group(word: str, typed: str, part: Part) -> list[Tile]:
    if not re.fullmatch(r"[0-9]+[mps]|[1-7]+z", word):
        raise ImpossibleError(
            part,
            f'"{tidy(typed)[:60]}" cannot be read as tiles. Put digits and then their suit, as in '
            "123m456p789s11z. Honors are 1z to 7z, and 0 is a red five.",
        )
    return [Tile(word[-1], int(digit) or 5, is_red=digit == "0") for digit in word[:-1]]


def _meld(call: Call, tiles: list[Tile]) -> Meld:
    if not tiles:
        raise ImpossibleError(Part.HAND, f'The tiles of a meld go after the word "{call}".')
    first, is_run = tiles[0], call is Call.CHI
    proper = [Tile(first.suit, first.number + step * is_run) for step in range(call.size)]
    if tiles != proper or (is_run and first.suit == HONORS):
        alike = "three alike" if call is Call.PON else "four alike"
        wanted = "three of a suit in a row" if is_run else alike
        raise ImpossibleError(
            Part.HAND, f"{notation(tiles)[:20]} is not a valid {call}, which is {wanted}."
        )
    return Meld(call, tuple(tiles))


def check_copies(tiles: Iterable[Tile], part: Part) -> None:
    for tile, copies in Counter(tiles).items():
        if copies > COPIES:
            raise ImpossibleError(part, f"That makes {copies} of {tile}, and there are only four.")


def check_size(hand: Hand, size: int, part: Part) -> None:
    if hand.size != size:
        kind = "with its winning tile" if size == WINNING_SIZE else "while it waits"
        raise ImpossibleError(
            part,
            f"The hand has {counted(hand.size, 'tile')}, counting three for each meld, but should "
            f"have {size} {kind}.",
        )
