"""Every bout in Matches, and who has beaten whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from sheetsync.jobs.queries.scoreboard import Scoreboard
from sheetsync.league import moves
from sheetsync.league.bout import Bout
from sheetsync.reports.tables.table import ReportTable, long_table, table

WIN, LOSS, TO_COME = "Win", "Loss", "To come"
PLAYOFF = "Playoff"

_NAMES = moves.KIMARITE_NAMES | {
    moves.CRITICAL_TACHIAI: "Critical tachiai",
    moves.REVERSAL: "Reversal",
    moves.FUSENSHO: "Fusen",
    moves.FUSENPAI: "Fusen",
}


def kimarite_name(code: str) -> str:
    """A special variant keeps its code: `Yorikiri (Y1a)`."""
    if len(code) == 3 and code[:2] in moves.KIMARITE:
        return f"{_NAMES[code[:2]]} ({code})"
    return _NAMES.get(code, code.capitalize() if code.isalpha() and code.islower() else code)


class BoutSide(NamedTuple):
    basho: str
    day: str
    id: str
    shikona: str
    opponent_id: str
    opponent: str
    result: str
    forfeit: bool
    kimarite: str


def bouts(survey: Scoreboard) -> ReportTable[BoutSide]:
    """Each bout twice, once from each side."""
    return long_table(BoutSide, lambda: sides(survey, survey.past.bouts))


def sides(survey: Scoreboard, basho_names: Iterable[str]) -> Iterator[BoutSide]:
    shikona, name_of, number = cache(survey.shikona), cache(kimarite_name), cache(str)
    for basho in basho_names:
        for bout in survey.past.bouts.get(basho, ()):
            day = PLAYOFF if bout.is_playoff else number(bout.day)
            forfeit, kimarite = bout.is_forfeit, name_of(bout.kimarite)
            unless_won = LOSS if bout.is_decided else TO_COME
            for key, other in (bout.east.id, bout.west.id), (bout.west.id, bout.east.id):
                result = WIN if bout.winner == key else unless_won
                yield BoutSide(
                    basho, day, key, shikona(key), other, shikona(other), result, forfeit, kimarite
                )


class Rivalry(NamedTuple):
    id: str
    shikona: str
    opponent_id: str
    opponent: str
    bouts: int
    wins: int
    losses: int


def head_to_head(survey: Scoreboard) -> ReportTable[Rivalry]:
    return table(Rivalry, rivalries(survey, chain.from_iterable(survey.past.bouts.values())))


def rivalries(survey: Scoreboard, among: Iterable[Bout]) -> list[Rivalry]:
    """With playoffs, and without forfeits. Each rikishi's most frequent opponents come first."""
    met: dict[str, list[str]] = defaultdict(list)
    beaten: dict[str, list[str]] = defaultdict(list)
    for bout in among:
        if bout.winner is not None and not bout.is_forfeit:
            for key, other in (bout.east.id, bout.west.id), (bout.west.id, bout.east.id):
                met[key].append(other)
                if bout.winner == key:
                    beaten[key].append(other)

    shikona = {key: survey.shikona(key) for key in met}
    rows = []
    for key in sorted(met):
        bouts, wins = Counter(met[key]), Counter(beaten[key])
        for other in sorted(bouts, key=lambda other: (-bouts[other], shikona[other], other)):
            fought, won = bouts[other], wins.get(other, 0)
            rows.append(
                Rivalry(key, shikona[key], other, shikona[other], fought, won, fought - won)
            )
    return rows
