"""Finding the moves that a team makes freely, though the professionals avoid them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from sheetsync.banzuke.claim import claim
from sheetsync.banzuke.form import BashoRecord
from sheetsync.banzuke.habits import Liberty
from sheetsync.banzuke.ladder import is_above, skipped
from sheetsync.banzuke.precedents import Precedent
from sheetsync.banzuke.seating import Candidate, seat
from sheetsync.league.rank import Rank

_STEADILY, _OF_THE_LAST = 3, 6  # banzuke
_TRIED_ON = 4  # Any more would be slow in a large league.


def taken_steadily(past: Sequence[Precedent]) -> frozenset[Liberty]:
    """The liberties that the team keeps taking, even where it need not."""
    recent = [(each, _moves(each, each.ranks)) for each in past[:_OF_THE_LAST]]
    made = Counter(liberty for _, moves in recent for liberty in moves)
    freely: Counter[Liberty] = Counter()
    for each, moves in recent:
        if any(freely[liberty] < _STEADILY <= made[liberty] for liberty in moves):
            forced = _moves(each, _reseated(each, each.by_claim, ()))
            freely.update((moves - forced).keys())
    return frozenset(liberty for liberty, times in freely.items() if times >= _STEADILY)


def borne_out(
    liberties: frozenset[Liberty], past: Sequence[Precedent], weights: Mapping[str, float]
) -> frozenset[Liberty]:
    """Drop the liberties that a team refuses more often than it grants."""
    if not liberties:
        return liberties
    trials = [
        (each, sorted(each.by_claim, key=lambda form: claim(form, weights).depth))
        for each in past[:_TRIED_ON]
    ]

    def error(allowed: Collection[Liberty]) -> int:
        total = 0
        for each, forms in trials:
            for id, rank in _reseated(each, forms, allowed).items():
                total += abs(each.depths[rank] - each.depths[each.ranks[id]])
        return total

    with_all = error(liberties)
    return frozenset(each for each in liberties if error(liberties - {each}) > with_all)


def _moves(banzuke: Precedent, ranks: Mapping[str, Rank]) -> Counter[Liberty]:
    found: Counter[Liberty] = Counter()
    for form in banzuke.by_claim:
        old, new = form.rank, ranks[form.id]
        if form.is_losing and is_above(new, old):
            found[Liberty.RISE] += 1
        if form.is_winning and is_above(old, new):
            found[Liberty.FALL] += 1
        if old.title is not new.title and skipped(old.division, new.division, banzuke.in_use):
            found[Liberty.SKIP] += 1
    return found


def _reseated(
    banzuke: Precedent, forms: Sequence[BashoRecord], allowed: Collection[Liberty]
) -> dict[str, Rank]:
    """The same ranks, given out again in the order of `forms` as far as the limits allow."""
    ranks = [banzuke.ranks[form.id] for form in banzuke.by_claim]
    candidates = [Candidate.on_record(form, allowed) for form in forms]
    return seat(candidates, ranks, in_use=banzuke.in_use)
