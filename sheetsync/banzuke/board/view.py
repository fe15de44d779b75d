"""An arrangement as the board shows it: east and west, with the check's findings and the luck."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from sheetsync.banzuke.board.arrangement import Arrangement, high_title
from sheetsync.banzuke.board.board import Board, Member
from sheetsync.banzuke.claim import at_par
from sheetsync.banzuke.ladder import depths, is_above
from sheetsync.banzuke.review import Fault, faults
from sheetsync.league.banzuke_settings import DIVISION_SIZE, SANYAKU_MINIMUM
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.result import Participation

_NOTABLE_LUCK = 5  # Places, or fewer in a league that is too small for anyone to have so much.


@dataclass(frozen=True)
class Tile:
    """One rikishi on the board."""

    member: Member
    rank: Rank | None
    drafted: Rank | None
    is_pinned: bool
    note: str
    findings: tuple[str, ...]
    par: Rank | None  # Where a rank for each net win would lead, if that is notably elsewhere.
    luck: int  # Places above that.

    @property
    def was(self) -> str:
        """`M3e`, or nothing for a newcomer."""
        return str(self.member.form.rank) if self.member.form else ""

    @property
    def record(self) -> str:
        """`9-6` or `Kosho`, or nothing if there is none."""
        if self.member.form is None:
            return ""
        result = self.member.form.result
        if result.participation in (Participation.KYUJO, Participation.KOSHO):
            return str(result.participation)
        return result.record if result.wins or result.losses or result.absences else ""

    @property
    def way(self) -> str:
        """Whether the rank goes `up` or `down`, if either."""
        form, rank = self.member.form, self.rank
        if not (form and rank):
            return ""
        return "up" if is_above(rank, form.rank) else "down" if is_above(form.rank, rank) else ""


class Line(NamedTuple):
    title: Title
    number: int
    seats: tuple[tuple[Rank, Tile | None], ...]  # East and west.


@dataclass(frozen=True)
class View:
    divisions: dict[Division, list[Line]]
    ranked: list[Tile]
    off: list[Tile]
    findings: list[Fault]
    places: dict[Title | Division, int]  # The numbers that the team may change.

    @property
    def lucky(self) -> list[Tile]:
        return sorted((each for each in self.ranked if each.luck > 0), key=lambda t: -t.luck)

    @property
    def unlucky(self) -> list[Tile]:
        return sorted((each for each in self.ranked if each.luck < 0), key=lambda t: t.luck)


def view(board: Board, now: Arrangement) -> View:
    found, told = findings(board, now), defaultdict(list)
    for each in found:
        told[each.id].append(each.message)
    luck = {} if board.is_first else dict(_luck(board, now))
    tiles = {
        id: Tile(
            member,
            now.ranks.get(id),
            board.drafted.ranks.get(id),
            id in now.pins,
            now.notes.get(id, ""),
            tuple(told[id]),
            *luck.get(id, (None, 0)),
        )
        for id, member in board.members.items()
    }
    lowest = max(map(list(Division).index, now.sizes), default=0)
    resizable: list[Title | Division] = [*SANYAKU_MINIMUM, *list(DIVISION_SIZE)[: lowest + 1]]
    return View(
        _divisions({rank: tiles[id] for id, rank in now.ranks.items()}),
        [tiles[id] for id in now.ranks],
        [each for each in tiles.values() if not each.rank],
        found,
        {each: now.places(each) for each in resizable},
    )


def findings(board: Board, now: Arrangement) -> list[Fault]:
    """What `banzuke` would find once this is saved, and where the draft's rules are overruled."""
    found = faults(replace(board.candidates(now), pinned=now.ranks), list(now.ranks.items()))
    told = {each.id for each in found}
    return found + [each for each in _overruled(board, now) if each.id not in told]


def _overruled(board: Board, now: Arrangement) -> Iterator[Fault]:
    for id, due in board.drafted.ranks.items():
        member, rank = board.members[id], now.ranks.get(id)
        form = member.form
        if rank is None:
            what = "is left off"
        elif board.is_first:
            continue
        elif high_title(rank) != high_title(due):
            what = f"is {Rank(rank.title)}"
        elif form and form.is_kosho and is_above(form.rank, rank) and is_above(due, rank):
            what = f"goes down to {rank} on a kosho"
        else:
            continue
        yield Fault(id, f"{member.shikona} {what}, though the draft gives {due}.")


def _luck(board: Board, now: Arrangement) -> Iterator[tuple[str, tuple[Rank, int]]]:
    """Ozeki and Yokozuna go by rule, so they have none, and no other record can reach them."""
    depth = depths([rank for rank in now.ranks.values() if not rank.is_ozeki_or_yokozuna])
    at_depth = {each: rank for rank, each in depth.items()}
    notable = min(max(len(depth) // 6, 2), _NOTABLE_LUCK)
    for id, rank in now.ranks.items():
        form = board.members[id].form
        if form and rank in depth and not form.rank.is_ozeki_or_yokozuna:
            due = at_par(form, at_depth)
            if abs(luck := depth[due] - depth[rank]) >= notable and not board.members[id].arrival:
                yield id, (due, luck)


def _divisions(seated: dict[Rank, Tile]) -> dict[Division, list[Line]]:
    divisions = defaultdict(list)
    for title, last in {rank.title: rank.number for rank in seated}.items():
        for number in range(1, last + 1):
            ranks = [Rank(title, number, side) for side in "ew"]
            seats = tuple((rank, seated.get(rank)) for rank in ranks)
            divisions[ranks[0].division].append(Line(title, number, seats))
    return dict(divisions)
