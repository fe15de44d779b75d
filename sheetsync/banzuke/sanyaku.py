"""Who is Yokozuna, Ozeki, Sekiwake and Komusubi, and in what order."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.form import BashoRecord
from sheetsync.banzuke.ladder import SANYAKU, balanced, free_ranks, places_down_to
from sheetsync.banzuke.seating import Candidate, seat
from sheetsync.banzuke.standards import Right, title_by_right
from sheetsync.league.banzuke_settings import SANYAKU_MINIMUM
from sheetsync.league.event import Prize
from sheetsync.league.rank import Rank, Title
from sheetsync.league.settings import Settings


def choose_sanyaku(
    by_claim: Sequence[BashoRecord], pinned: Mapping[str, Rank], room: int, field: Candidates
) -> dict[str, Title]:
    """Titles by pin and by right, then the open places for as long as Makuuchi has `room`."""
    settings = field.settings
    titles = {id: rank.title for id, rank in pinned.items() if rank.is_sanyaku}
    free = [form for form in by_claim if form.id not in pinned]
    titles |= {form.id: right[0] for form in free if (right := title_by_right(form, settings))}
    for title, minimum in SANYAKU_MINIMUM.items():
        to_reach_pins = [places_down_to(rank) for rank in pinned.values() if rank.title is title]
        wanted = max([field.sanyaku_places.get(title, settings[minimum]), *to_reach_pins])
        for form in _in_line_for(title, free, titles):
            if Counter(titles.values())[title] >= wanted:
                break
            if form.id in titles or len(titles) < room:
                titles[form.id] = title
    return titles


def _in_line_for(
    title: Title, by_claim: Sequence[BashoRecord], titles: Mapping[str, Title]
) -> list[BashoRecord]:
    def precedence(form: BashoRecord) -> int:
        if form.rank.is_sanyaku and form.is_winning:
            return 0
        if form.rank.title is Title.SEKIWAKE and title is Title.KOMUSUBI and form.net >= -1:
            return 0  # The narrowest of losing records costs one title, never two.
        if form.depth == 0 and form.is_winning and title is Title.KOMUSUBI:
            return 1  # The top Maegashira has nowhere else to rise to.
        return 3 if form.is_losing and form.rank.title is title else 2

    eligible = [
        form
        for form in by_claim
        if not Rank(titles.get(form.id, Title.MAEGASHIRA)).reaches(title)
        and (form.is_winning or form.rank.reaches(title))
    ]
    return sorted(eligible, key=precedence)


def seat_sanyaku(
    by_claim: Sequence[BashoRecord],
    titles: Mapping[str, Title],
    pins: Mapping[str, Rank],
    settings: Settings,
) -> dict[str, Rank]:
    ranks = {id: rank for id, rank in pins.items() if rank.is_sanyaku}
    forms = {form.id: form for form in by_claim}
    for title in SANYAKU:
        holders = [id for id, held in titles.items() if held is title and id not in pins]
        known = [form for id, form in forms.items() if id in holders]
        known.sort(key=lambda form: _standing(form, title, settings))
        candidates = [_candidate(form) for form in known]
        candidates += [Candidate(id) for id in holders if id not in forms]
        above = [rank for rank in ranks.values() if not Rank(title).reaches(rank.title)]
        free = free_ranks(title, len(holders), pins.values())
        ranks |= seat(candidates, balanced(free, pins.values(), above))
    return ranks


def _standing(form: BashoRecord, title: Title, settings: Settings) -> tuple[float, ...]:
    """Those who held the title come first. Newcomers to it tie, and so stay in order of claim."""
    if form.rank.title is title:
        if form.rank.is_ozeki_or_yokozuna:
            return Right.KEEPS.value, -form.net, form.honour is not Prize.YUSHO, form.depth
        return Right.KEEPS.value, form.is_losing, form.depth
    _, right = title_by_right(form, settings) or (title, Right.EARNS)
    if right is Right.KEEPS:  # A Komusubi who fills an open place.
        right = Right.EARNS
    return right.value, not (form.rank.is_sanyaku and form.is_winning)


def _candidate(form: BashoRecord) -> Candidate:
    """Yokozuna and Ozeki are ordered by record alone, even if that lifts a losing one."""
    is_free = form.may_rise or form.rank.is_ozeki_or_yokozuna
    return Candidate(form.id, ceiling=None if is_free else form.rank)
