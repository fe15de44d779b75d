"""Finding the moves that a team makes freely, though the professionals avoid them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from sheetsync.banzuke.claim import claim
from sheetsync.banzuke.habits import Liberty
from sheetsync.banzuke.ladder import depths, is_above, skipped
from sheetsync.banzuke.precedents import Precedent
from sheetsync.banzuke.seating import Candidate, seat
from sheetsync.league.rank import Rank

_STEADILY, _OF_THE_LAST = 3, 6  # banzuke


def taken_steadily(past: Sequence[Precedent]) -> frozenset[Liberty]:
    """Those that the team keeps taking where the places could have been filled otherwise."""
    recent = past[:_OF_THE_LAST]
    made = [_moves(each, each.ranks) for each in recent]
    often = _in_enough(made)  # Seating is slow, so these are counted first.
    return _in_enough(
        [
            moves - _moves(each, _reseated(each, ()))
            for each, moves in zip(recent, made, strict=True)
            if often & moves.keys()
        ]
    )


def borne_out(
    liberties: frozenset[Liberty], past: Sequence[Precedent], weights: Mapping[str, float]
) -> frozenset[Liberty]:
    """Less those that a team grants as an exception, and refuses more often than not."""

    def error(allowed: Collection[Liberty]) -> int:
        total = 0
        for each in past[:_OF_THE_LAST]:
            depth = depths(list(each.ranks.values()))
            for id, rank in _reseated(each, allowed, weights).items():
                total += abs(depth[rank] - depth[each.ranks[id]])
        return total

    with_all = error(liberties) if liberties else 0
    return frozenset(each for each in liberties if error(liberties - {each}) > with_all)


def _in_enough(banzuke: Sequence[Counter[Liberty]]) -> frozenset[Liberty]:
    return frozenset(
        each for each in Liberty if sum(each in moves for moves in banzuke) >= _STEADILY
    )


def _moves(banzuke: Precedent, ranks: Mapping[str, Rank]) -> Counter[Liberty]:
    found: Counter[Liberty] = Counter()
    for form in banzuke.by_claim:
        old, new = form.rank, ranks[form.id]
        found[Liberty.RISE] += form.is_losing and is_above(new, old)
        found[Liberty.FALL] += form.is_winning and is_above(old, new)
        if old.title is not new.title:
            found[Liberty.SKIP] += bool(skipped(old.division, new.division, banzuke.in_use))
    return +found


def _reseated(
    banzuke: Precedent, allowed: Collection[Liberty], weights: Mapping[str, float] | None = None
) -> dict[str, Rank]:
    """The same ranks given out again: by `weights`, or else in the team's own order."""
    forms = banzuke.by_claim
    ranks = [banzuke.ranks[form.id] for form in forms]
    if weights:
        forms = sorted(forms, key=lambda form: claim(form, weights).depth)
    candidates = [Candidate.on_record(form, allowed) for form in forms]
    return seat(candidates, ranks, in_use=banzuke.in_use)
