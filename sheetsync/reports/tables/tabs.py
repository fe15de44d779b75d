"""The roster, History and the Ledger, as sheetsync understands them."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.change import Shown, shown
from sheetsync.league.rikishi import Derived, Field, Rikishi
from sheetsync.league.settings import Settings
from sheetsync.reports.tables.table import ReportTable, long_table, table
from sheetsync.rules.derived import derive


def values_of(rikishi: Rikishi, settings: Settings) -> dict[str, Shown]:
    """By roster column, the derived ones last."""
    derived = {str(name): each.value for name, each in derive(rikishi, settings).items()}
    return {str(field): shown(rikishi[field]) for field in Field} | derived


def rikishi(survey: Survey) -> ReportTable[tuple[Shown, ...]]:
    rows = [(each.id, *values_of(each, survey.settings).values()) for each in survey.people]
    return ReportTable(["ID", *map(str, Field), *map(str, Derived)], rows)


class _Result(NamedTuple):
    basho: str
    id: str
    shikona: str
    heya: str
    division: str
    rank: str
    wins: int
    losses: int
    absences: int
    participation: str
    prizes: str


def history(survey: Survey) -> ReportTable[_Result]:
    rows = (
        _Result(
            basho,
            each.id,
            each.shikona,
            each.heya,
            str(each.division),
            str(each.rank),
            each.wins,
            each.losses,
            each.absences,
            str(each.participation),
            ", ".join(each.prizes),
        )
        for basho, results in survey.past.history.items()
        for each in results
    )
    return table(_Result, rows)


class _Line(NamedTuple):
    run: int
    basho: str
    id: str
    shikona: str
    field: str
    old: Shown
    new: Shown
    rule: str
    why: str


def ledger(survey: Survey) -> ReportTable[_Line]:
    def lines() -> Iterator[_Line]:
        for run, it in survey.ledger:
            yield _Line(run, it.basho, it.id, it.shikona, it.field, it.old, it.new, it.rule, it.why)

    return long_table(_Line, lines)
