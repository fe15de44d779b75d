"""The next banzuke: sanyaku by rule, then everyone else by the strength of their claim."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sheetsync.banzuke import ladder, reasons
from sheetsync.banzuke.claim import at_par, claim, par
from sheetsync.banzuke.field import Arrival, Candidates
from sheetsync.banzuke.form import BashoRecord
from sheetsync.banzuke.habits import Liberty
from sheetsync.banzuke.roster import Roster, call_roster
from sheetsync.banzuke.sanyaku import choose_sanyaku, seat_sanyaku
from sheetsync.banzuke.seating import Candidate, seat
from sheetsync.league.rank import Division, Rank, Title


@dataclass(frozen=True)
class Place:
    id: str
    shikona: str
    rank: Rank | None
    why: str


@dataclass(frozen=True)
class BanzukeDraft:
    places: tuple[Place, ...]  # in banzuke order
    off: tuple[Place, ...]  # banzukegai; the retired are in neither


def draft(field: Candidates, weights: Mapping[str, float] | None = None) -> BanzukeDraft:
    """`weights` is there for trying out a new fit."""
    weights = weights or field.habits.weights
    roster = call_roster(field)
    off = tuple(
        Place(
            form.id,
            form.result.shikona,
            None,
            reasons.for_banzukegai(form, field),
        )
        for form in roster.banzukegai
    )
    ranks = _ranks(field, roster, weights)
    unpinned = _ranks(replace(field, pinned={}), roster, weights) if field.pinned else ranks
    return BanzukeDraft(_explained(ranks, unpinned, field, roster), off)


def _ranks(field: Candidates, roster: Roster, weights: Mapping[str, float]) -> dict[str, Rank]:
    everyone = roster.shikona
    pinned = {id: rank for id, rank in field.pinned.items() if id in everyone}
    pins = ladder.exact_pins(pinned)
    sizes = ladder.division_sizes((form.rank for form in roster.last), field.settings)
    claims = {form.id: claim(form, weights) for form in roster.staying}
    by_claim = sorted(roster.staying, key=lambda form: claims[form.id].depth)

    room = sizes[Division.MAKUUCHI] - sum(pin.title is Title.MAEGASHIRA for pin in pinned.values())
    may_skip = Liberty.SKIP in field.habits.liberties
    contenders = by_claim if may_skip else _near_sanyaku(by_claim, sizes)
    strengths = {id: each.depth for id, each in claims.items()}
    titles = choose_sanyaku(contenders, strengths, pinned | pins, room, field)
    ranks = pins | seat_sanyaku(by_claim, titles, pins, field.settings)

    on_record = [Candidate.on_record(form, field.habits.liberties) for form in by_claim]
    waiting = [
        each for each in _candidates(on_record, roster.entering, pinned) if each.id not in ranks
    ]
    open_ranks = _open_ranks(waiting, set(ranks.values()), sizes)
    depths = ladder.depths([*ranks.values(), *open_ranks])

    def claim_to(rank: Rank, id: str) -> float:
        return claims[id].to(depths[rank]) if id in claims else math.inf

    def at_best(id: str) -> float:
        return claims[id].at_best if id in claims else math.inf

    return ranks | seat(waiting, open_ranks, claim_to, at_best, {rank.division for rank in depths})


def _near_sanyaku(
    by_claim: Sequence[BashoRecord], sizes: Mapping[Division, int]
) -> list[BashoRecord]:
    """Those who can rise to it without skipping a division, or making someone else skip one."""
    near = ladder.within_reach(Division.MAKUUCHI, [each for each in sizes if sizes[each]])
    inside = {form.id for form in by_claim if form.rank.division is Division.MAKUUCHI}
    spare = max(sum(sizes[each] for each in near) - len(inside), 0)
    below = [
        form.id
        for form in by_claim
        if form.is_winning and form.id not in inside and form.rank.division in near
    ]
    allowed = inside.union(below[:spare])
    return [form for form in by_claim if form.id in allowed]


def _candidates(
    on_record: Sequence[Candidate], entering: Sequence[Arrival], pinned: Mapping[str, Rank]
) -> list[Candidate]:
    candidates = [*on_record, *(Candidate(entrant.id, is_entrant=True) for entrant in entering)]
    return [
        Candidate(each.id, pin, pin, is_pinned=True) if (pin := pinned.get(each.id)) else each
        for each in candidates
    ]


def _open_ranks(
    waiting: Sequence[Candidate], taken: set[Rank], sizes: Mapping[Division, int]
) -> list[Rank]:
    """One rank for everyone waiting. A division grows sooner than leave a gap above a pin."""
    promised = Counter(each.floor.title for each in waiting if each.is_pinned and each.floor)
    left = len(waiting) - promised.total()
    ranks = []
    for title in ladder.RANK_AND_FILE:
        division = Rank(title).division
        pins = [rank for rank in taken if rank.title is title]
        by_size = sizes[division] - sum(rank.division is division for rank in taken)
        by_pins = max(map(ladder.places_down_to, pins), default=0) - len(pins)
        takes = min(left, max(by_size, by_pins, promised[title]) - promised[title])
        ranks += ladder.free_ranks(title, takes + promised[title], taken)
        left -= takes
    return ranks


def _explained(
    ranks: Mapping[str, Rank], unpinned: Mapping[str, Rank], field: Candidates, roster: Roster
) -> tuple[Place, ...]:
    """Someone pinned at the rank that the draft would give anyway keeps the draft's reason."""
    shikona = roster.shikona
    forms = {form.id: form for form in roster.staying}
    entrants = {entrant.id: entrant for entrant in roster.entering}
    holders = {rank: id for id, rank in ranks.items()}
    in_use = {rank.division for rank in holders}
    depths = ladder.depths(holders)
    at_depth = {depth: rank for rank, depth in depths.items()}
    places = []
    for rank, depth in depths.items():
        id = holders[rank]
        if id in field.pinned and rank != unpinned[id]:
            why = reasons.for_pin(field.pinned[id], rank, forms.get(id), unpinned[id])
        elif id in entrants:
            why = reasons.for_entrant(entrants[id])
        else:
            form = forms[id]
            why = reasons.for_division(form, rank, at_par(form, at_depth), in_use, field.habits)
            why = why or reasons.for_record(form, rank, par(form) - depth, field)
        places.append(Place(id, shikona[id], rank, why))
    return tuple(places)
