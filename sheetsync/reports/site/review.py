"""The review page's lists of cases, and the order by which its rank columns sort."""

from sheetsync.banzuke.cases import Case
from sheetsync.banzuke.field import Arrival
from sheetsync.banzuke.roster import KYUJO_TO_COME_OFF
from sheetsync.banzuke.standards import OZEKI_RUN
from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import counted
from sheetsync.reports.tables.review import earlier_basho


def review(survey: Survey) -> dict[str, object]:
    earlier = earlier_basho(survey)
    ranks = {each.rank for each in survey.places.values()}
    for results in (survey.results, *earlier.values()):
        ranks |= {each.rank for each in results.values()}
    ladder = sorted(filter(None, ranks), key=lambda rank: rank.order)
    return {
        "lists": cases(survey),
        "others": [each for each in survey.people if each.id not in survey.results],
        "earlier": earlier,
        "is_history_short": len(survey.past.history) < OZEKI_RUN,
        "order": {str(rank): place for place, rank in enumerate(ladder)},
    }


def cases(survey: Survey) -> dict[str, list[Case]]:
    return survey.cases | _comings_and_goings(survey)


def _comings_and_goings(survey: Survey) -> dict[str, list[Case]]:
    if not survey.drafted:
        return {}
    draft, field = survey.drafted.draft, survey.drafted.field
    off = field.banzukegai.union(each.id for each in draft.off) - {each.id for each in draft.places}
    entrants = [each for each in field.entrants if each.id not in field.left_off]
    return {
        "Banzukegai": [_banzukegai(survey, each) for each in survey.people if each.id in off],
        "Near banzukegai": [
            Case(each.id, each.shikona, f"Ranked {each.rank}, but off after another kyujo.")
            for each in draft.places
            if survey.kyujo_streak(each.id) == KYUJO_TO_COME_OFF - 1
        ],
        "Returners": [
            Case(each.id, each.shikona, f"Back at {survey.places[each.id].rank}.")
            for each in entrants
            if each.is_returner
        ],
        "Newcomers": [_newcomer(survey, each) for each in entrants if not each.is_returner],
    }


def _banzukegai(survey: Survey, rikishi: Rikishi) -> Case:
    place = survey.places.get(rikishi.id)
    return Case(rikishi.id, rikishi.shikona, place.why if place else "Still off the banzuke.")


def _newcomer(survey: Survey, entrant: Arrival) -> Case:
    wins = entrant.gauntlet
    gauntlet = "No gauntlet" if wins is None else f"{counted(wins, 'win')} in the gauntlet"
    rank = survey.places[entrant.id].rank
    return Case(entrant.id, entrant.shikona, f"{gauntlet}; starts at {rank}.")
