"""The ranks of a banzuke, before anyone stands on them."""

import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count, islice

from sheetsync.league.banzuke_settings import DIVISION_SIZE
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.settings import Settings

SANYAKU = (Title.YOKOZUNA, Title.OZEKI, Title.SEKIWAKE, Title.KOMUSUBI)
RANK_AND_FILE = (Title.MAEGASHIRA, Title.JURYO, Title.MAKUSHITA, Title.SANDANME)


def highest(rank: Rank) -> Rank:
    """The best that a rank may mean: M3e for `M3`, and O1e for `Ozeki`."""
    return Rank(rank.title, rank.number or 1, rank.side or "e")


def lowest(rank: Rank) -> Rank:
    return Rank(rank.title, rank.number or (1 if rank.side else sys.maxsize), rank.side or "w")


def is_above(rank: Rank, other: Rank) -> bool:
    """However either is read."""
    if rank.number and rank.side and other.number and other.side:
        return rank.order < other.order
    return lowest(rank).order < highest(other).order


def rungs(title: Title) -> Iterator[Rank]:
    """1e, 1w, 2e and so on without end."""
    return (Rank(title, number, side) for number in count(1) for side in "ew")


def places_down_to(rank: Rank) -> int:
    """How many of its title a banzuke needs for there to be no gap above `rank`."""
    if rank.is_sanyaku:  # The odd one out may stand on either side.
        return 2 * rank.number - 1
    return 2 * rank.number - (rank.side == "e")


def depths(ranks: Collection[Rank]) -> dict[Rank, int]:
    """From the top down: places below the first rank outside sanyaku, so negative within it."""
    in_order = sorted(ranks, key=lambda rank: rank.order)
    sanyaku = sum(rank.is_sanyaku for rank in ranks)
    return {rank: depth for depth, rank in enumerate(in_order, start=-sanyaku)}


def free_ranks(title: Title, wanted: int, taken: Collection[Rank]) -> list[Rank]:
    return list(islice((rank for rank in rungs(title) if rank not in taken), wanted))


def balanced(ranks: list[Rank], taken: Collection[Rank], above: Iterable[Rank]) -> list[Rank]:
    """A title's odd one out stands on the west if the sanyaku above lean to the east."""
    sides = Counter(rank.side for rank in above)
    if ranks and ranks[-1].side == "e" and sides["e"] > sides["w"]:
        west = Rank(ranks[-1].title, ranks[-1].number, "w")
        if not any(rank.title is west.title and rank.order >= west.order for rank in taken):
            return [*ranks[:-1], west]
    return ranks


def division_sizes(last: Iterable[Rank], settings: Settings) -> dict[Division, int]:
    """The lowest division in use has no limit, unless it is given one and so overflows."""
    before = Counter(rank.division for rank in last)
    chosen = {division: settings[size] for division, size in DIVISION_SIZE.items()}
    sizes = {division: chosen.get(division) or before[division] for division in Division}
    divisions = list(Division)
    bottom = max((divisions.index(each) for each in Division if sizes[each]), default=0)
    bottom += bool(chosen.get(divisions[bottom]))
    return sizes | {divisions[bottom]: sys.maxsize}


def within_reach(division: Division, in_use: Collection[Division]) -> list[Division]:
    """From the top down: those to which a move from `division` skips none that is in use."""
    return [each for each in Division if not skipped(division, each, in_use)]


def skipped(start: Division, end: Division, in_use: Collection[Division]) -> list[Division]:
    divisions = list(Division)
    upper, lower = sorted(map(divisions.index, (start, end)))
    return [each for each in divisions[upper + 1 : lower] if each in in_use]


def exact_pins(pinned: Mapping[str, Rank]) -> dict[str, Rank]:
    """A rank of its own for each pin that has a number. Of two on one rank, the later yields."""
    numbered = {id: rank for id, rank in pinned.items() if rank.number or rank.side}
    holders: dict[Rank, str] = {}
    for id, rank in numbered.items():
        if rank.side:
            holders.setdefault(highest(rank), id)
    placed = set(holders.values())
    for id, rank in numbered.items():
        if id not in placed:
            free = (each for each in rungs(rank.title) if each not in holders)
            holders[next(each for each in free if not is_above(each, rank))] = id
    return {id: rank for rank, id in holders.items()}
