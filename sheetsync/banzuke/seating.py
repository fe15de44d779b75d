"""Giving ranks to rikishi in order of claim, within what each one's record allows."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, count, islice
from operator import attrgetter, le
from typing import NamedTuple

from sheetsync.banzuke.form import BashoRecord
from sheetsync.banzuke.habits import Liberty
from sheetsync.banzuke.ladder import highest, lowest, within_reach
from sheetsync.league.rank import Division, Rank


@dataclass(frozen=True)
class Candidate:
    id: str
    ceiling: Rank | None = None
    floor: Rank | None = None
    is_pinned: bool = False  # To a title. Their limits then come before anyone else's.
    is_entrant: bool = False
    division: Division | None = None  # The one that they come from.

    @classmethod
    def on_record(cls, form: BashoRecord, liberties: Collection[Liberty]) -> "Candidate":
        """No rise on a losing record, no fall on a winning one, and no division skipped."""
        may_rise = form.may_rise or (form.is_losing and Liberty.RISE in liberties)
        is_safe = form.is_kosho or (form.is_winning and Liberty.FALL not in liberties)
        return cls(
            form.id,
            ceiling=None if may_rise else form.rank,
            floor=form.rank if is_safe else None,
            division=None if Liberty.SKIP in liberties else form.rank.division,
        )


class _Window(NamedTuple):
    """A candidate's limits, as the first and last seat that they allow."""

    turn: int  # Their place among the candidates, by which windows sort.
    first: int
    last: int
    reach: range  # The seats that skip no division. This limit is the last to be broken.
    candidate: Candidate


class _Queue:
    """Candidates who wait for a seat, kept in order so that no seat has to sort them again."""

    def __init__(
        self, members: Iterable[_Window], floor: Callable[[_Window], int] = attrgetter("last")
    ) -> None:
        self.allowed: list[_Window] = []  # Those who may have the next seat.
        self._floor_of = {each.turn: floor(each) for each in members}
        self._floors = sorted(self._floor_of.values())

    def allow(self, window: _Window) -> None:
        if window.turn in self._floor_of:
            insort(self.allowed, window)

    def discard(self, window: _Window) -> None:
        if window.turn in self._floor_of:
            del self._floors[bisect_left(self._floors, self._floor_of.pop(window.turn))]
            place = bisect_left(self.allowed, window)
            if self.allowed[place : place + 1] == [window]:
                del self.allowed[place]

    def cannot_wait(self, index: int) -> Iterator[_Window] | None:
        """Of the smallest group that needs every seat from `index` down to its floor, if any does.

        Someone who may not have this seat still needs a later one, and so counts in the group.
        """
        for floor in compress(self._floors, map(le, self._floors, count(index))):
            group = self._down_to(floor)
            if first := next(group, None):
                return chain([first], group)
        return None

    def _down_to(self, floor: int) -> Iterator[_Window]:
        return (each for each in self.allowed if self._floor_of[each.turn] <= floor)


class _Seating:
    """Who is in line for each seat, as the seats are taken from the top."""

    def __init__(
        self, candidates: Sequence[Candidate], ranks: Sequence[Rank], in_use: Collection[Division]
    ) -> None:
        windows = list(_windows(candidates, ranks, in_use))
        self.waiting = {window.turn: window for window in windows}
        ranked = [each for each in windows if not each.candidate.is_entrant]
        self._ranked = _Queue(ranked)
        self._pinned = _Queue(each for each in ranked if each.candidate.is_pinned)
        could_skip = [each for each in windows if each.reach.stop < len(ranks)]
        self._could_skip = _Queue(could_skip, lambda window: window.reach.stop - 1)
        for window in could_skip:
            self._could_skip.allow(window)
        self._opening = defaultdict(list)
        for window in ranked:
            self._opening[window.first].append(window)

    def in_line(self, index: int) -> Iterable[_Window]:
        for window in self._opening.pop(index, ()):
            self._ranked.allow(window)
            self._pinned.allow(window)
        return (
            self._pinned.cannot_wait(index)
            or self._about_to_skip(index)
            or self._ranked.cannot_wait(index)
            or self._ranked.allowed
            or self._anyone(index)
        )

    def take(self, window: _Window) -> None:
        del self.waiting[window.turn]
        for queue in (self._ranked, self._pinned, self._could_skip):
            queue.discard(window)

    def _about_to_skip(self, index: int) -> list[_Window]:
        group = list(self._could_skip.cannot_wait(index) or ())
        queue = _Queue(group)
        for window in group:
            if window.first <= index:
                queue.allow(window)
        return list(queue.cannot_wait(index) or queue.allowed or group)

    def _anyone(self, index: int) -> list[_Window]:
        free = [each for each in self.waiting.values() if not each.candidate.is_pinned]
        near = [each for each in free if index in each.reach and not each.candidate.is_entrant]
        return near or free or list(self.waiting.values())


def seat(
    candidates: Sequence[Candidate],
    ranks: Sequence[Rank],
    claim_to: Callable[[Rank, str], float] = lambda _rank, _id: 0,
    at_best: Callable[[str], float] = lambda _id: 0,
    in_use: Collection[Division] = (),
) -> dict[str, Rank]:
    """Each rank, from the top, goes to the best claim that may have it; in a tie, to the first.

    The lower a claim, the better. `at_best` is one that neither that candidate nor any later one
    can better, for any rank. A limit is broken only where no seating keeps them all.
    """
    seating, seated = _Seating(candidates, ranks, in_use), {}
    for index, rank in enumerate(ranks):
        chosen = _best(seating.in_line(index), partial(claim_to, rank), at_best)
        seating.take(chosen)
        seated[chosen.candidate.id] = rank
    return seated


def passed_over(
    seated: Sequence[Candidate], ranks: Sequence[Rank], in_use: Collection[Division], most: int
) -> Iterator[list[int]]:
    """For each rank of a finished banzuke, the next who could have had it, by place in `seated`."""
    seating = _Seating(seated, ranks, in_use)
    for index in range(len(ranks)):
        chosen, *others = (each.turn for each in islice(seating.in_line(index), most + 1))
        yield others if chosen == index else []
        seating.take(seating.waiting[index])


def _windows(
    candidates: Sequence[Candidate], ranks: Sequence[Rank], in_use: Collection[Division]
) -> Iterator[_Window]:
    orders = [rank.order for rank in ranks]
    divisions = [rank.division for rank in ranks]
    reaches: dict[Division | None, range] = {None: range(len(ranks) + 1)}
    for division in Division:
        near = within_reach(division, in_use)
        above = list(Division)[: list(Division).index(near[0])]
        start = sum(map(divisions.count, above))
        stop = start + sum(map(divisions.count, near))
        reaches[division] = range(start, stop + (stop == len(ranks)))
    for turn, each in enumerate(candidates):
        reach = reaches[each.division]
        first = bisect_left(orders, highest(each.ceiling).order) if each.ceiling else 0
        last = bisect_right(orders, lowest(each.floor).order) - 1 if each.floor else len(ranks)
        yield _Window(turn, max(first, reach.start), min(last, reach.stop - 1), reach, each)


def _best(
    in_line: Iterable[_Window], claim: Callable[[str], float], at_best: Callable[[str], float]
) -> _Window:
    rest = iter(in_line)
    best = next(rest)
    to_beat = claim(best.candidate.id)
    for each in rest:
        if at_best(each.candidate.id) >= to_beat:
            break
        if (theirs := claim(each.candidate.id)) < to_beat:
            best, to_beat = each, theirs
    return best
