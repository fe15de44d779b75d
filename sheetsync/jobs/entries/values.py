"""An entry's values, as the cells that would hold them."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sheetsync.jobs.entries.pending_row import PendingRow, Values
from sheetsync.jobs.entries.pending_sheet import RefusedError
from sheetsync.jobs.entries.records import Entry
from sheetsync.league.limits import PARSED_LENGTH
from sheetsync.league.problem import Level, Problem
from sheetsync.league.words import did_you_mean, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs.common import STAMPS
from sheetsync.workbook.values import cells, times


def refusal(entry: Entry, message: str) -> RefusedError:
    return RefusedError(Problem(Level.ERROR, entry.tab.name, "", message))


def values_of(entry: Entry, known: Sequence[Column[Any]] = ()) -> Values:
    known = known or [*entry.tab.columns, *(c for c in entry.tab.stamps if c not in STAMPS)]
    columns = {key: column for column in known for key in column.keys}
    values: Values = {}
    for name, given in entry.values:
        column = columns.get(squash(name))
        if column is None:
            hint = did_you_mean(name, (each.name for each in known))
            raise refusal(entry, f"There is no column {quoted(name)}.{hint}")
        if column in values:
            raise refusal(entry, f"{column.name} is given twice.")
        typed = in_utc(given) if isinstance(given, datetime) else text_of(given)
        if len(typed) > PARSED_LENGTH:
            raise refusal(entry, f"{column.name} should be {PARSED_LENGTH:,} characters at most.")
        if cells.is_blank(typed):
            typed = ""
        is_text = column.is_text or column.parse is cells.text
        values[column] = typed if is_text else cells.as_shown(typed)
    return values


def text_of(value: Value) -> str:
    """Half of an emoji, as in a message that was cut short, would spoil the whole batch's write."""
    return cells.text(value).encode(errors="replace").decode()


def in_utc(time: datetime) -> str:
    """A time with no zone is taken as it stands, as one in a cell is."""
    return f"{time.astimezone(UTC) if time.tzinfo else time:%Y-%m-%d %H:%M:%S}"


def settle_time(
    row: PendingRow, column: Column[times.Moment | None], order: times.DateOrder | None
) -> None:
    """Write a given time year first: one that reads two ways could stop the next run."""
    if column not in row.values or not (moment := row[column]):
        return
    readings = {moment[order]} if order is not None and order in moment else set(moment.values())
    if len(readings) > 1:
        row.fault(column, "This date could be month first or day first. Give it year first.")
    else:
        row.values[column] = in_utc(readings.pop())
