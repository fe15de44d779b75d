"""The Banzuke tab."""

from collections.abc import Iterable
from dataclasses import replace

from sheetsync.league.advice import Advice
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell
from sheetsync.league.rank import Rank
from sheetsync.league.readying import Placing
from sheetsync.league.rikishi import Status
from sheetsync.league.words import squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs.common import NAMED_BASHO, SHIKONA
from sheetsync.workbook.values import cells, spelling

OFF = Status.BANZUKEGAI.value


def _is_off(value: Value) -> bool:
    return squash(cells.text(value)) == squash(OFF)


RANK: Column[Rank | None] = Column(
    "Rank",
    lambda value: None if _is_off(value) else cells.rank(value),
    None,
    f"Such as M3e, Ms12w or Ozeki. {OFF} leaves someone off.",
    required=True,
    width=12,
    spelling=replace(
        spelling.RANK,
        write=lambda value, like: value if _is_off(value) else spelling.RANK.write(value, like),
    ),
)
NOTE = Column("Note", cells.text, "", "The team's remark, shown on the board.", width=50)
PLACING = (NAMED_BASHO, RANK, SHIKONA)
TAB = Tab("Banzuke", "Ranks, as the banzuke team publishes them.", (*PLACING, NOTE))


def read(rows: Iterable[Row], directory: Directory) -> tuple[Placing, ...]:
    placings, first_at = [], dict[str, Cell]()
    for row in (row for row in rows if row.has(SHIKONA)):  # A rank may stand vacant.
        row.need(RANK, "a rank such as M3e")
        who, rank = row.rikishi(SHIKONA, directory), row[RANK]
        if who in first_at:
            row.fault(
                SHIKONA,
                Advice(f"{row[SHIKONA]} is ranked twice, here and ", first_at[who].pointer, "."),
            )
        elif who and (rank or _is_off(row.raw(RANK))):
            first_at[who] = row.at(RANK)
            placings += [Placing(who, rank, row.at(RANK))] if rank else []
    return tuple(placings)


def left_off(rows: Iterable[Row], directory: Directory) -> frozenset[str]:
    """The IDs of those whose Rank is Banzukegai."""
    named = (row for row in rows if row.has(SHIKONA) and _is_off(row.raw(RANK)))
    return frozenset(filter(None, (row.rikishi(SHIKONA, directory) for row in named)))
