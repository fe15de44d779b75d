"""Candidates for the prizes, with the evidence. The choice is the gyoji's."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sheetsync.jobs.queries.scoreboard import Meeting
from sheetsync.jobs.queries.survey import Survey
from sheetsync.league import settings as s
from sheetsync.league.event import Prize
from sheetsync.league.rank import Division, Title
from sheetsync.league.result import Result
from sheetsync.league.words import counted, fold, listed
from sheetsync.reports.tables.bouts import kimarite_name
from sheetsync.reports.tables.table import ReportTable, table
from sheetsync.rules.attendance import is_kachikoshi

SHORTLIST = 4


class _Merit(NamedTuple):
    score: int
    evidence: str


class _Candidate(NamedTuple):
    prize: str
    id: str
    shikona: str
    rank: str
    wins: int
    losses: int
    absences: int
    evidence: str
    awarded: bool


def candidates(survey: Survey) -> ReportTable[_Candidate]:
    maegashira = [
        each
        for each in survey.standings
        if _is(each, Title.MAEGASHIRA) and is_kachikoshi(each, survey.settings)
    ]
    lower = [each for each in survey.standings if _is(each, Title.JURYO, Title.MAKUSHITA)]
    rows = (
        *_shortlist(survey, Prize.SHUKUNSHO, maegashira, _upsets),
        *_shortlist(survey, Prize.KANTOSHO, maegashira, _spirit),
        *_shortlist(survey, Prize.GINOSHO, maegashira, _variety),
        *_shortlist(survey, Prize.SHIMPAN, lower, _variety),
    )
    return table(_Candidate, rows)


def _shortlist(
    survey: Survey, prize: Prize, field: list[Result], judge: Callable[[Result, Survey], _Merit]
) -> Iterator[_Candidate]:
    """The best few, whoever ties with the last of them, and whoever has been given it."""
    merits = {each: judge(each, survey) for each in field}
    best = sorted((merit.score for merit in merits.values() if merit.score), reverse=True)
    for each, merit in sorted(merits.items(), key=lambda pair: -pair[1].score):
        if merit.score in best[:SHORTLIST] or prize in each.prizes:
            yield _Candidate(
                str(prize),
                each.id,
                each.shikona,
                str(each.rank),
                each.wins,
                each.losses,
                each.absences,
                merit.evidence,
                awarded=prize in each.prizes,
            )


def _upsets(result: Result, survey: Survey) -> _Merit:
    """An Ozeki counts 1, a Yokozuna 2, and the Makuuchi champion 1 more."""
    score, names = 0, []
    for each in _beaten(result, survey):
        is_champion = Prize.YUSHO in each.prizes and each.division is Division.MAKUUCHI
        if weight := _is(each, Title.OZEKI) + 2 * _is(each, Title.YOKOZUNA) + is_champion:
            score += weight
            title = f"{each.rank}{', the champion' if is_champion else ''}"
            names.append(f"{survey.shikona(each.id)} ({title})")
    return _Merit(score, f"Beat {listed(names) or 'no Yokozuna, Ozeki or champion'}")


def _spirit(result: Result, survey: Survey) -> _Merit:
    forfeits = sum(each.is_won and each.bout.is_forfeit for each in survey.meetings(result.id))
    position = survey.positions[result.id]
    upwards = sum(survey.positions[each.id] < position for each in _beaten(result, survey))
    evidence = [counted(result.wins, "win")]
    if upwards:
        evidence.append(f"{upwards} over higher ranks")
    if forfeits:
        evidence.append(f"{forfeits} by forfeit")
    return _Merit(result.wins, ", ".join(evidence))


def _variety(result: Result, survey: Survey) -> _Merit:
    """Each special variant counts as a kimarite of its own."""
    codes = (each.bout.kimarite for each in _fought_wins(result, survey))
    used = {fold(code): kimarite_name(code) for code in codes if code}
    return _Merit(
        len(used), f"{len(used)} kimarite: {', '.join(sorted(used.values())) or 'none recorded'}"
    )


def kinboshi_of(result: Result, survey: Survey) -> list[Result]:
    if not _is(result, Title.MAEGASHIRA):
        return []
    return [
        opponent
        for bout, is_won, opponent in survey.meetings(result.id)
        if is_won and opponent and _is(opponent, Title.YOKOZUNA)
        if survey.settings[s.FORFEIT_KINBOSHI] or not bout.is_forfeit
    ]


def _fought_wins(result: Result, survey: Survey) -> list[Meeting]:
    return [each for each in survey.meetings(result.id) if each.is_won and not each.bout.is_forfeit]


def _beaten(result: Result, survey: Survey) -> list[Result]:
    return [each.opponent for each in _fought_wins(result, survey) if each.opponent]


def _is(result: Result, *titles: Title) -> bool:
    return result.rank is not None and result.rank.title in titles
