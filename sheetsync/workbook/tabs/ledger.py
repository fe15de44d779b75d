"""The Ledger and Runs tabs, which are only ever added to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import itemgetter

from sheetsync.league.change import Change, Rule, Shown
from sheetsync.league.rikishi import Field
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.by_column import by_column
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs.common import ID, NAMED_BASHO, SHIKONA_THEN
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft

RUN = Column("Run", cells.whole(1), 0, "The run's number.", required=True, width=7)
TIME = Column("Time", cells.text, "", "When it ran, in UTC.", width=21)
BASHO = replace(NAMED_BASHO, required=False)
FIELD = Column(
    "Field", cells.text, "", "The column of the roster that changed.", required=True, width=17
)
OLD = Column("Old", cells.text, "", "Its value before this line.", width=16)
NEW = Column("New", cells.text, "", "Its value after this line.", width=16)
RULE = Column("Rule", cells.text, "", "The rule that changed it.", width=17)
WHY = Column("Why", cells.text, "", "The days, dice and rates behind it.", width=100)
TAB = Tab(
    "Ledger",
    "Every change, with its reason. A run writes one line for each rikishi, column and rule.",
    (RUN, TIME, BASHO, ID, SHIKONA_THEN, FIELD, OLD, NEW, RULE, WHY),
    by_tool=True,
)

JOB = Column("Job", cells.text, "", "The job that was run.", required=True)
WHO = Column("Who", cells.text, "", "The gyoji or the account that ran it.", width=18)
CHANGES = Column("Changes", cells.whole(), 0, "The number of lines that it wrote in the Ledger.")
KENSHO = Column(
    "Kensho",
    cells.text,
    "",
    "The kensho that it paid, minus any that it took back. Hand edits are not counted.",
)
MOCHIKYUKIN = Column("Mochikyukin", cells.text, "", "The same for mochikyukin.")
NOTE = Column("Note", cells.text, "", "A summary of what the run did.", width=50)
RUNS = Tab(
    "Runs",
    "One row for each run that wrote something.",
    (RUN, TIME, JOB, BASHO, WHO, CHANGES, KENSHO, MOCHIKYUKIN, NOTE),
    by_tool=True,
)


@dataclass(frozen=True)
class RunRow:
    number: int
    time: str
    job: str
    basho: str
    who: str
    note: str


def paid(changes: Sequence[Change], field: Field) -> int:
    return sum(
        int(change.new) - int(change.old)
        for change in changes
        if change.field == field and change.rule != Rule.HAND_EDIT
    )


def lines_of(ledger: Table, rikishi_id: str | None = None) -> list[tuple[int, Change]]:
    """Changes with their runs, oldest first even if the tab has been sorted."""
    return _lines(
        by_column(ledger) if rikishi_id is None else _rows_of(ledger.home, ID, rikishi_id)
    )


def lines_of_run(ledger: Table, run: int) -> list[Change]:
    return [change for _, change in _lines(_rows_of(ledger.home, RUN, str(run)))]


def _lines(rows: Iterable[Row]) -> list[tuple[int, Change]]:
    as_shown = lru_cache(maxsize=None, typed=True)(cells.as_shown)
    lines = []
    for row in rows:
        row.report = row.table.problems.warn  # No job needs these cells, so a fault stops none.
        old, new = as_shown(row.raw(OLD)), as_shown(row.raw(NEW))
        who = row[ID], row[SHIKONA_THEN]
        change = Change(*who, row[FIELD], old, new, row[RULE], row[WHY], row[BASHO])
        lines.append((row[RUN], change))
    return sorted(lines, key=itemgetter(0))


def _rows_of(ledger: Page, column: Column[object], text: str) -> list[Row]:
    """By that column alone, so that no other line is parsed."""
    place = ledger.places.get(column) if ledger.is_sound else None
    values = [] if place is None else ledger.grid.column(place)
    numbers = range(ledger.header_row + 1, len(values))
    return [Row(ledger, number) for number in numbers if cells.text(values[number]) == text]


def last_run(runs: Iterable[Row]) -> int:
    numbers = (cells.text(row.raw(RUN)) for row in runs)
    return max((int(number) for number in numbers if number.isdecimal()), default=0)


def run_of_last_line(ledger: Table) -> int:
    """It needs only the header and the last row, which is all of the Ledger that a job reads."""
    grid, place = ledger.grid, ledger.places.get(RUN)
    last = grid.last_row or (grid.rows[-1] if grid.rows else ())
    number = cells.text(last[place]) if place is not None and place < len(last) else ""
    return int(number) if number.isdecimal() else 0


def last_logged(ledger: Table, runs: Table) -> int:
    """The last run that either tab has. A row that someone typed into Runs has no time in UTC."""
    rows = (row for row in runs if not row.has(TIME) or cells.text(row.raw(TIME)).endswith("UTC"))
    return max(last_run(rows), run_of_last_line(ledger))


def add_lines(draft: Draft, ledger: Table, run: int, time: str, changes: Sequence[Change]) -> None:
    for each in changes:
        line: tuple[Value, ...] = (
            *(run, time, each.basho, each.id, each.shikona),
            *(str(each.field), each.old, each.new, str(each.rule), each.why),
        )
        draft.append(ledger, dict(zip(TAB.columns, line, strict=True)))


def record(
    draft: Draft, ledger: Table, runs: Table, run: RunRow, changes: Sequence[Change]
) -> tuple[Shown, ...]:
    """Returns the row of Runs."""
    add_lines(draft, ledger, run.number, run.time, changes)
    totals = len(changes), paid(changes, Field.KENSHO), paid(changes, Field.MOCHIKYUKIN)
    summary = run.number, run.time, str(run.job), run.basho, run.who, *totals, run.note
    draft.append(runs, dict(zip(RUNS.columns, summary, strict=True)))
    return summary
