"""Heya standings and all-time records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from sheetsync.jobs.queries.scoreboard import Scoreboard
from sheetsync.jobs.queries.survey import Survey
from sheetsync.league import settings as s
from sheetsync.league.event import Prize
from sheetsync.league.rank import Division
from sheetsync.league.result import Result
from sheetsync.league.words import fold
from sheetsync.reports.tables.table import ReportTable, table
from sheetsync.rules.attendance import is_kachikoshi

HOLDERS = 5
HOLDERS_WITH_TIES = 15


class _Heya(NamedTuple):
    heya: str
    rikishi: int
    wins: int
    losses: int
    kachikoshi: int
    win_percent: float
    alltime_wins: int
    alltime_yusho: int


def heya(survey: Survey) -> ReportTable[_Heya]:
    """Those with someone in this basho, best first. Old wins stay with the heya of their day."""
    now, ever = _by_heya(survey.standings), _by_heya(_history(survey))
    rows = (_heya(survey, members, ever[key]) for key, members in now.items())
    return table(_Heya, sorted(rows, key=lambda row: (-row.win_percent, row.heya)))


def _history(survey: Survey) -> list[Result]:
    return list(chain.from_iterable(survey.past.history.values()))


def _by_heya(results: Iterable[Result]) -> defaultdict[str, list[Result]]:
    found = defaultdict(list)
    for each in results:
        if each.heya:
            found[fold(each.heya)].append(each)
    return found


def _heya(survey: Survey, members: list[Result], ever: list[Result]) -> _Heya:
    wins, losses = sum(each.wins for each in members), sum(each.losses for each in members)
    percent = 100 * wins / max(1, wins + losses)
    return _Heya(
        heya=members[0].heya,
        rikishi=len(members),
        wins=wins,
        losses=losses,
        kachikoshi=sum(has_kachikoshi(each, survey) for each in members),
        win_percent=round(10 * percent) / 10,
        alltime_wins=sum(each.wins for each in ever),
        alltime_yusho=sum(map(_yusho, ever)),
    )


def has_kachikoshi(result: Result, survey: Scoreboard) -> bool:
    """In mid-basho, only once they have won on more than half of all the days."""
    if survey.settled:
        return is_kachikoshi(result, survey.settings)
    return 2 * result.wins > survey.settings[s.DAYS]


def has_makekoshi(result: Result, survey: Scoreboard) -> bool:
    """Days missed on a kosho count against nobody."""
    against = result.losses + (0 if result.participation.is_kosho else result.absences)
    return against > result.wins if survey.settled else 2 * against > survey.settings[s.DAYS]


class _Holder(NamedTuple):
    record: str
    id: str
    shikona: str
    total: int


def records(survey: Survey) -> ReportTable[_Holder]:
    history = sorted(_history(survey), key=lambda each: each.id)  # The order of those who tie.
    in_makuuchi = [each for each in history if each.division is Division.MAKUUCHI]
    best_last = sorted(history, key=lambda each: (each.id, each.wins))
    totals = {
        "Makuuchi yusho": _totals(in_makuuchi, _yusho),
        "Yusho in any division": _totals(history, _yusho),
        "Special prizes": _totals(history, lambda each: len(each.special_prizes)),
        "Kinboshi": {each.id: each.kinboshi for each in survey.people},
        "Career wins": _totals(history, lambda each: each.wins),
        "Makuuchi wins": _totals(in_makuuchi, lambda each: each.wins),
        "Wins in one basho": {each.id: each.wins for each in best_last},
        "Basho on the banzuke": Counter(each.id for each in history),
    }
    rows = (
        _Holder(record, key, survey.shikona(key), total)
        for record, theirs in totals.items()
        for key, total in _holders(theirs)
    )
    return table(_Holder, rows)


def _yusho(result: Result) -> int:
    return result.prizes.count(Prize.YUSHO)


def _totals(results: Iterable[Result], count: Callable[[Result], int]) -> dict[str, int]:
    totals: dict[str, int] = defaultdict(int)
    for each in results:
        totals[each.id] += count(each)
    return totals


def _holders(totals: Mapping[str, int]) -> list[tuple[str, int]]:
    """The first few, and whoever ties with the last of them unless that makes too many."""
    ranked = [(key, total) for key, total in Counter(totals).most_common() if total > 0]
    least = min((total for _, total in ranked[:HOLDERS]), default=0)
    best = [(key, total) for key, total in ranked if total >= least]
    if len(best) > HOLDERS_WITH_TIES:
        return [(key, total) for key, total in best if total > least]
    return best
