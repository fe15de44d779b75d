"""Who is Yokozuna, Ozeki, Sekiwake and Komusubi, and in what order."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.form import BashoRecord
from sheetsync.banzuke.habits import NEVER, Custom
from sheetsync.banzuke.ladder import SANYAKU, balanced, free_ranks, places_down_to
from sheetsync.banzuke.seating import Candidate, seat
from sheetsync.banzuke.standards import Right, title_by_right
from sheetsync.league.banzuke_settings import EXTRA_SEKIWAKE_WINS, SANYAKU_MINIMUM
from sheetsync.league.event import Prize
from sheetsync.league.rank import Rank, Title
from sheetsync.league.settings import Settings


class Contender(NamedTuple):
    """Someone in line for an open Sekiwake or Komusubi place."""

    form: BashoRecord
    claim: float  # to an extra place, so infinite without a winning record
    wins_at_the_door: float  # Of a winning record just below the title; otherwise 0.


def choose_sanyaku(
    by_claim: Sequence[BashoRecord],
    claims: Mapping[str, float],
    pinned: Mapping[str, Rank],
    room: int,
    field: Candidates,
) -> dict[str, Title]:
    """Titles by pin and by right, then the open places for as long as Makuuchi has `room`."""
    titles = {id: rank.title for id, rank in pinned.items() if rank.is_sanyaku}
    free = [form for form in by_claim if form.id not in pinned]
    rights = {form.id: title_by_right(form, field.settings) for form in free}
    titles |= {id: right[0] for id, right in rights.items() if right}
    for title in SANYAKU_MINIMUM:
        custom = custom_for(title, field)
        to_reach_pins = [places_down_to(rank) for rank in pinned.values() if rank.title is title]
        custom = replace(custom, places=max([custom.places, *to_reach_pins]))
        below = [
            form for form in free if not Rank(titles.get(form.id, Title.MAEGASHIRA)).reaches(title)
        ]
        line = in_line_for(title, below, claims)
        outsiders = [each for each in line if each.form.id not in titles]
        no_room = {each.form.id for each in outsiders[max(room - len(titles), 0) :]}
        line = [each for each in line if each.form.id not in no_room]
        held = Counter(titles.values())[title]
        titles |= {each.form.id: title for each in admitted(line, held, custom)}
    return titles


def by_settings(title: Title, settings: Settings) -> Custom:
    wins = settings[EXTRA_SEKIWAKE_WINS] if title is Title.SEKIWAKE else NEVER
    return Custom(settings[SANYAKU_MINIMUM[title]], wins)


def custom_for(title: Title, field: Candidates) -> Custom:
    if title in field.sanyaku_places:
        return Custom(field.sanyaku_places[title])
    return field.habits.customs.get(title) or by_settings(title, field.settings)


def admitted(line: Sequence[Contender], held: int, custom: Custom) -> list[Contender]:
    """Those in line who get a title that `held` others have already."""
    outright = [each for each in line if each.wins_at_the_door >= custom.wins]
    rest = [each for each in line if each.wins_at_the_door < custom.wins]
    still_open = max(custom.places - held - len(outright), 0)
    extra = [each for each in rest[still_open:] if each.claim <= custom.bar]
    return [*outright, *rest[:still_open], *extra]


def wins_at_the_door(form: BashoRecord, title: Title) -> float:
    is_next = form.rank.title is Title.KOMUSUBI if title is Title.SEKIWAKE else form.depth == 0
    return form.wins if is_next and form.is_winning else 0


def in_line_for(
    title: Title, by_claim: Sequence[BashoRecord], claims: Mapping[str, float]
) -> list[Contender]:
    def precedence(form: BashoRecord) -> int:
        if form.rank.is_sanyaku and form.is_winning:
            return 0
        if form.rank.title is Title.SEKIWAKE and title is Title.KOMUSUBI and form.net >= -1:
            return 0  # The narrowest of losing records costs one title, never two.
        if form.depth == 0 and form.is_winning and title is Title.KOMUSUBI:
            return 1  # The top Maegashira has nowhere else to rise to.
        return 3 if form.is_losing and form.rank.title is title else 2

    eligible = [form for form in by_claim if form.is_winning or form.rank.reaches(title)]
    return [
        Contender(
            form, claims[form.id] if form.is_winning else math.inf, wins_at_the_door(form, title)
        )
        for form in sorted(eligible, key=precedence)
    ]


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
