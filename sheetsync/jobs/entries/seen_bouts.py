"""A bout's row as a form shows it, and a correction of the row that still says just that."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from sheetsync.jobs.entries.pending_row import PendingRow, Values
from sheetsync.jobs.entries.pending_sheet import RefusedError
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Level, Problem
from sheetsync.league.words import fold, listed
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.tabs.common import BASHO
from sheetsync.workbook.tabs.matches import DAY, EAST, FOUGHT, KIMARITE, WEST, WINNER
from sheetsync.workbook.values import cells

Shown: TypeAlias = dict[Column[Any], str]

PAIRING = (DAY, EAST.name, WEST.name)
_COLUMNS = tuple(each for each in matches.TAB.columns if each not in (BASHO, FOUGHT))


def shown(row: Row, directory: Directory) -> Shown:
    """Two rows that mean the same show the same. A cell that cannot be read is as it was typed."""
    found = {each: _text(row, each) if row.has(each) else "" for each in _COLUMNS}
    if winner := found[WINNER]:
        ids, sides = set(directory.find(winner)), (found[EAST.name], found[WEST.name])
        named = [each for each in sides if ids.intersection(directory.find(each))]
        named = named or [each for each in sides if fold(each) == matches.winner_in(row)]
        found[WINNER] = named[0] if len(named) == 1 else winner
    return found


def _text(row: Row, column: Column[Any]) -> str:
    value, fault = row.attempt(column)
    if not fault and column is DAY:
        return str(matches.day_cell(value))
    if not fault and (column is KIMARITE or isinstance(value, int)):
        return str(value or "")
    return cells.text(row.raw(column))


def corrected(
    rows: Iterable[Row], was: Row, values: Values, directory: Directory, meeting: int
) -> PendingRow:
    """The row that says what `was` does, with only those values in it that are news."""
    before, pair = shown(was, directory), set(matches.pair_in(was))
    theirs = (row for row in rows if set(matches.pair_in(row)) == pair)
    same_pairing = [row for row in theirs if shown(row, directory)[DAY] == before[DAY]]
    likeliest = same_pairing[meeting - 1 : meeting] or same_pairing[-1:]
    for row in likeliest:
        again = _with(row, values, directory)
        if shown(row, directory) == before or not again.values:  # Someone else may have entered it.
            return again
    for row in same_pairing:
        if shown(row, directory) == before:
            return _with(row, values, directory)
    message = "This bout has been moved or removed meanwhile."
    for row in likeliest:
        said = shown(row, directory).items()
        has = listed(f"{each.name} {text}" for each, text in said if text and each not in PAIRING)
        message = f"This bout has been changed meanwhile, and now has {has or 'no result'}."
    raise RefusedError(Problem(Level.ERROR, matches.TAB.name, "", message))


def _with(old: Row, values: Values, directory: Directory) -> PendingRow:
    given, before = shown(PendingRow.over(old, values), directory), shown(old, directory)
    changes = {
        column: given[column] if column in (WINNER, KIMARITE) else value
        for column, value in values.items()
        if column is not BASHO and (column not in given or given[column] != before[column])
    }
    row = PendingRow.over(old, changes)
    if shown(row, directory)[WINNER] != given[WINNER]:  # It says East, and the sides have changed.
        row.values[WINNER] = given[WINNER]
    if changes and row.has(FOUGHT) and not (matches.is_decided(row) or row.obstacle(FOUGHT)):
        row.values[FOUGHT] = ""
    row.is_cleared = not any(given.values())
    if row.is_cleared and row.has(BASHO) and not row.obstacle(BASHO):
        row.values[BASHO] = ""
    return row


def only_clears(row: PendingRow) -> bool:
    """Whether the entry only clears a result or a row, which no old fault should prevent."""
    is_left = any(map(row.has, row.values)) or matches.is_decided(row)
    return row.is_cleared or (not is_left and row.values.keys().isdisjoint(PAIRING))
