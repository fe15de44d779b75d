"""A banzuke as the team has it on the board, and how an order of rikishi is given its ranks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sheetsync.banzuke.ladder import RANK_AND_FILE, SANYAKU, balanced, free_ranks, places_down_to
from sheetsync.league.rank import Division, Rank, Title

Shape = Counter[Title]
"""How many places each title has."""


class PinnedError(Exception):
    """A pinned rikishi would have to move."""

    def __init__(self, id: str) -> None:
        self.id = id


@dataclass(frozen=True)
class Arrangement:
    ranks: Mapping[str, Rank]  # By ID, from the top down.
    off: frozenset[str] = frozenset()  # Left off by the team.
    pins: frozenset[str] = frozenset()
    notes: Mapping[str, str] = field(default_factory=dict)

    @property
    def shape(self) -> Shape:
        return Counter(rank.title for rank in self.ranks.values())

    @property
    def sizes(self) -> Counter[Division]:
        return Counter(rank.division for rank in self.ranks.values())

    @property
    def pinned(self) -> dict[str, Rank]:
        return {id: rank for id, rank in self.ranks.items() if id in self.pins}

    def places(self, what: Title | Division) -> int:
        return self.shape[what] if isinstance(what, Title) else self.sizes[what]

    def laid_out(self, order: Sequence[str], shape: Shape) -> "Arrangement":
        """Those who are pinned keep their ranks, and the rest take the others in that order."""
        return self.seated(order, self.ladder(fitted(shape, len(order))), self.pinned)

    def seated(
        self, order: Sequence[str], ladder: Sequence[Rank], fixed: Mapping[str, Rank]
    ) -> "Arrangement":
        holders = {rank: id for id, rank in fixed.items()}
        rest = (id for id in order if id not in fixed)
        ranks = {holders.get(rank) or next(rest): rank for rank in ladder}
        return replace(self, ranks=ranks, off=self.off.difference(ranks))

    def ladder(self, shape: Shape, wanted: Rank | None = None) -> list[Rank]:
        """The ranks of that shape. A title is numbered anew only if it must be, or has `wanted`."""
        ladder: list[Rank] = []
        for title in Title:
            held = [rank for rank in self.ranks.values() if rank.title is title]
            is_wanted = wanted and wanted.title is title and wanted not in held
            opened = [wanted] if wanted and is_wanted else []
            if opened or len(held) != shape[title]:
                pins = {id: rank for id, rank in self.pinned.items() if rank.title is title}
                kept = [*pins.values(), *opened]
                if pins and max(len(kept), *map(places_down_to, pins.values())) > shape[title]:
                    raise PinnedError(list(pins)[-1])
                free = free_ranks(title, shape[title] - len(kept), kept)
                held = kept + (balanced(free, kept, ladder) if title in SANYAKU else free)
            ladder += sorted(held, key=lambda rank: rank.order)
        return ladder


def high_title(rank: Rank | None) -> Title | None:
    return rank.title if rank and rank.is_ozeki_or_yokozuna else None


def lowest_title(shape: Shape) -> Title:
    return next((each for each in reversed(RANK_AND_FILE) if shape[each] > 0), Title.MAEGASHIRA)


def fitted(shape: Shape, rikishi: int) -> Shape:
    """For that many rikishi: places are filled from the top, and the lowest title has the rest."""
    filled = Shape()
    for title in Title:
        filled[title] = min(max(shape[title], 0), rikishi - filled.total())
    filled[lowest_title(shape)] += rikishi - filled.total()
    return filled


def with_more(shape: Shape, title: Title, more: int) -> Shape:
    """Makuuchi keeps its size, so a place in sanyaku comes from Maegashira, or goes back to it."""
    changed = shape.copy()
    changed[title] += more
    changed[Title.MAEGASHIRA] -= more
    return changed
