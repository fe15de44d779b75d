"""The History tab."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from sheetsync.league.change import shown
from sheetsync.league.directory import Directory
from sheetsync.league.event import Prize
from sheetsync.league.result import Participation, Result
from sheetsync.league.words import squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs.common import ID, NAMED_BASHO, SHIKONA_THEN
from sheetsync.workbook.values import cells, shapes, spelling
from sheetsync.workbook.writing.draft import Draft

HEYA = Column("Heya", cells.text, "", "The rikishi's heya at the time.", width=15)
RANK = Column("Rank", cells.rank, None, "The rank held in that basho.", spelling=spelling.RANK)
WINS = Column("Wins", cells.whole(0, 99), 0, "This includes wins by forfeit, but not playoffs.")
LOSSES = Column(
    "Losses", cells.whole(0, 99), 0, "This includes losses by forfeit, but not playoffs."
)
ABSENCES = Column("Absences", cells.whole(0, 99), 0, "Days with no bout.")
PARTICIPATION = Column(
    "Participation",
    cells.one_of(Participation),
    Participation.FULL,
    ", ".join(Participation) + ".",
    width=18,
)
PRIZES: Column[tuple[str, ...]] = Column(
    "Prizes", cells.names, (), "Titles and prizes, with commas between.", width=40
)


def _record(value: Value) -> tuple[int, ...]:
    match = re.fullmatch(
        r"([0-9]{1,2})\D{1,3}([0-9]{1,2})(?:\D{1,3}([0-9]{1,2}))?", cells.text(value)
    )
    if not match:
        raise cells.UnreadableError("a record such as 9-6 or 4-4-7, typed as text")
    return tuple(int(number or 0) for number in match.groups())


RECORD: Column[tuple[int, ...]] = Column(
    "Record", _record, (0, 0, 0), "In place of Wins, Losses and Absences."
)
TAB = Tab(
    "History",
    "A row for each ranked rikishi in each settled basho, oldest first. You may paste in earlier "
    "basho.",
    (NAMED_BASHO, ID, SHIKONA_THEN, HEYA, RANK, WINS, LOSSES, ABSENCES, PARTICIPATION, PRIZES),
    by_tool=True,
    forms=shapes.bundled(RECORD, (WINS, LOSSES, ABSENCES)),
)
_KNOWN_PRIZES = {squash(prize): prize for prize in Prize}


def read(rows: Iterable[Row], directory: Directory) -> Iterator[Result]:
    """Pasted rows may have no ID, and may be of people who are in the roster no more."""
    for row in rows:
        row.report = row.table.problems.warn
        found = [row[ID]] if row.has(ID) else directory.find(row[SHIKONA_THEN])
        won = tuple(_KNOWN_PRIZES[key] for key in map(squash, row[PRIZES]) if key in _KNOWN_PRIZES)
        record = row[WINS], row[LOSSES], row[ABSENCES]
        key = found[0] if len(found) == 1 else ""
        yield Result(key, row[SHIKONA_THEN], row[HEYA], row[RANK], *record, row[PARTICIPATION], won)


def line_for(basho: str, result: Result) -> dict[Column[Any], Value]:
    values = (
        *(basho, result.id, result.shikona, result.heya, result.rank),
        *(result.wins, result.losses, result.absences, result.participation, result.prizes),
    )
    return dict(zip(TAB.columns, map(shown, values), strict=True))


def write(
    draft: Draft, table: Table, basho: str, old: Iterable[Result], results: Iterable[Result]
) -> None:
    """Make a basho's rows say `results`, changing only the cells in which they differ from `old`.

    So what the league has typed in or beside a row stays, as do rows for anyone in neither list.
    """
    lines = {result.id: line_for(basho, result) for result in results}
    before = {result.id: line_for(basho, result) for result in old}
    cleared: dict[Column[Any], Value] = dict.fromkeys(table.places, "")
    for row in table.rows_of(basho):
        key = cells.text(row.raw(ID))
        line = lines.pop(key, cleared if key in before else {})
        for column, value in line.items():
            if line is cleared or value != before.get(key, {}).get(column):
                draft.set(row, column, value)
    for line in lines.values():
        draft.append(table, line)
