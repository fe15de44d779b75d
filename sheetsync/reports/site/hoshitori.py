"""The hoshitori page: each division's results by day and, in mid-basho, its yusho race."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sheetsync.jobs.queries.survey import Survey
from sheetsync.league import settings as s
from sheetsync.league.bout import Bout, day_name
from sheetsync.league.result import Result
from sheetsync.reports.tables.bouts import PLAYOFF, BoutSide, sides

_WINS_BEHIND = 1  # Further back than this, nobody is named in the race.


class Board(NamedTuple):
    field: list[Result]
    days: list[str]
    race: dict[str, list[Result]]  # By record, best first.


def hoshitori(survey: Survey) -> dict[str, object]:
    stars: dict[tuple[str, str], list[BoutSide]] = defaultdict(list)
    kimarite: dict[str, list[str]] = defaultdict(list)
    for row in sides(survey, [survey.basho]):
        kimarite[row.id].append(row.kimarite)
        stars[row.id, row.day].append(row)
    last_day = max([survey.settings[s.DAYS], *(bout.day for bout in survey.bouts)])

    boards = {}
    for division, theirs in groupby(survey.standings, lambda each: each.division):
        field = list(theirs)
        days = [str(day) for day in range(1, last_day + 1)]
        if any((each.id, PLAYOFF) in stars for each in field):
            days.append(PLAYOFF)
        boards[division] = Board(
            field, days, _race(survey.contenders(division) if division else [])
        )
    return {
        "boards": boards,
        "stars": dict(stars),
        "kimarite": dict(kimarite),
        "to_come": _to_come(survey.bouts),
    }


def _to_come(bouts: Sequence[Bout]) -> dict[str, list[Bout]]:
    by_day = defaultdict(list)
    for bout in sorted(bouts, key=lambda bout: (bout.is_playoff, bout.day)):
        if not bout.is_decided:
            by_day[day_name(bout.day)].append(bout)
    return dict(by_day)


def _race(field: list[Result]) -> dict[str, list[Result]]:
    enough = max(1, max((each.wins for each in field), default=0) - _WINS_BEHIND)
    chasing = [each for each in field if each.wins >= enough]
    chasing.sort(key=lambda each: (-each.wins, each.losses))
    return {record: list(level) for record, level in groupby(chasing, lambda each: each.record)}
