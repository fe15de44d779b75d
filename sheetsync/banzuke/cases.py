"""The rikishi whom the banzuke team will want to talk about."""

import math
from dataclasses import dataclass

from sheetsync.banzuke import standards
from sheetsync.banzuke.claim import at_par
from sheetsync.banzuke.draft import BanzukeDraft
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.form import FULL_BASHO, BashoRecord
from sheetsync.banzuke.ladder import depths, is_above
from sheetsync.banzuke.reasons import named, showing, tally
from sheetsync.banzuke.roster import call_roster
from sheetsync.league import banzuke_settings as s
from sheetsync.league.event import Prize
from sheetsync.league.rank import Rank, Title
from sheetsync.league.settings import Settings
from sheetsync.league.words import counted

_WITHIN_REACH = 13  # A run that needs more wins than this is not worth watching.


@dataclass(frozen=True)
class Case:
    id: str
    shikona: str
    text: str


def cases(field: Candidates, draft: BanzukeDraft) -> dict[str, list[Case]]:
    """Each list is in the order of the last banzuke, and tells of the ranks that `draft` gives."""
    ranks = {place.id: place.rank for place in draft.places if place.rank}
    at_depth = {depth: rank for rank, depth in depths(ranks.values()).items()}
    found: dict[str, list[Case]] = {
        heading: []
        for heading in (
            "Yokozuna runs",
            "Ozeki runs",
            "Kadoban",
            "Promotion cases",
            "Demotion cases",
        )
    }
    for form in call_roster(field).staying:
        rank = ranks[form.id]
        asked = at_par(form, at_depth)
        texts = (
            _yokozuna_run(form, rank, field.settings),
            _ozeki_run(form, rank, field.settings),
            _kadoban(form, rank),
            _promotion(form, rank, asked),
            _demotion(form, rank, asked),
        )
        for listing, text in zip(found.values(), texts, strict=True):
            if text:
                listing.append(Case(form.id, form.result.shikona, text))
    return found


def _wins(form: BashoRecord, of_fifteen: float) -> str:
    """A standard, in the wins that this league's basho can give."""
    return counted(math.ceil(round(of_fifteen * form.days / FULL_BASHO, 6)), "win")


def _yokozuna_run(form: BashoRecord, rank: Rank, settings: Settings) -> str | None:
    spell = standards.as_ozeki(form)
    if standards.earns_yokozuna(form, settings):
        return f"Meets the standard: {showing(spell[1])}, then {showing(form)}."
    if not spell or not spell[0].honour or rank.title is not Title.OZEKI:
        return None
    latest = spell[0]
    if latest.honour is Prize.YUSHO:
        return f"{showing(latest)} at Ozeki; another yusho earns promotion."
    needs = max(settings[s.YOKOZUNA_WINS] - latest.wins, 1)
    if needs > FULL_BASHO:
        return None
    return f"{showing(latest)} at Ozeki; a yusho with {_wins(form, needs)} earns promotion."


def _ozeki_run(form: BashoRecord, rank: Rank, settings: Settings) -> str | None:
    to_return = _wins(form, settings[s.OZEKI_RETURN_WINS])
    match standards.title_by_right(form, settings):
        case Title.OZEKI, standards.Right.EARNS:
            return f"Meets the standard with {tally(standards.ozeki_run(form, settings))}."
        case _, standards.Right.RETURNS_TO_OZEKI:
            return f"{showing(form)} meets the {to_return} needed to return to Ozeki."
    if rank.title is not Title.SEKIWAKE:
        return None
    if form.rank.title is Title.OZEKI or (form.is_kosho and standards.has_just_lost_ozeki(form)):
        return f"Returns to Ozeki with {to_return} next basho."
    run = standards.ozeki_run(form, settings, to_come=1)
    needs = settings[s.OZEKI_WINS] - sum(each.wins for each in run)
    if len(run) < standards.OZEKI_RUN - 1 or needs > _WITHIN_REACH:
        return None
    needs = max(needs, settings[s.OZEKI_LAST_WINS], (FULL_BASHO + 1) / 2)
    return f"{tally(run)}; needs {_wins(form, needs)} next basho."


def _kadoban(form: BashoRecord, rank: Rank) -> str | None:
    if rank.title is Title.OZEKI and standards.losing_basho_as_ozeki(form):
        return f"Kadoban after {showing(form)}; another losing record loses the rank."
    return None


def _tier(rank: Rank) -> Rank:
    """A division or, above Maegashira, all of sanyaku."""
    return Rank(Title.KOMUSUBI if rank.is_sanyaku else rank.title)


def _tier_name(rank: Rank) -> str:
    return "sanyaku" if rank.is_sanyaku else rank.division


def _promotion(form: BashoRecord, rank: Rank, asked: Rank) -> str | None:
    """`asked` is where a rank for each net win would lead."""
    record = f"{showing(form).capitalize()} at {form.rank}"
    if is_above(_tier(rank), _tier(form.rank)):
        return f"{record}: promoted to {_tier_name(rank)}, at {rank}."
    if form.is_winning and is_above(_tier(asked), _tier(form.rank)):
        return f"{record} is enough for {_tier_name(asked)}, but the draft gives {rank}."
    return None


def _demotion(form: BashoRecord, rank: Rank, asked: Rank) -> str | None:
    record = f"{showing(form).capitalize()} at {form.rank}"
    if is_above(_tier(form.rank), _tier(rank)):
        where = "out of sanyaku" if form.rank.is_sanyaku else f"to {rank.division}"
        return f"{record}: demoted {where}, at {rank}."
    if form.rank.is_ozeki_or_yokozuna:
        is_demoted = is_above(Rank(form.rank.title), rank)
        return (
            f"{record}: demoted from {named(form.rank.title)}, at {rank}." if is_demoted else None
        )
    if form.is_losing and is_above(_tier(form.rank), _tier(asked)):
        return f"{record} is enough to leave {_tier_name(form.rank)}, but the draft gives {rank}."
    return None
