"""Putting the rows that a run entered back as they were.

A store cannot delete a row, and people sort and insert them, so each is found by what it holds.
"""

from collections import defaultdict
from typing import Any

from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.row_edits import typed_in
from sheetsync.league.calendar import distinct, in_order
from sheetsync.league.change import Shown
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, counted, some
from sheetsync.replay.journal import Checkpoint, RowEdit
from sheetsync.workbook import master
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import history, mapping
from sheetsync.workbook.values import cells

_BASHO = "Basho"


def take_out(planner: Planner, checkpoint: Checkpoint) -> None:
    for tab in (*master.TABS, mapping.TAB):
        if edits := [edit for edit in checkpoint.rows if edit.tab == tab.name]:
            _put_back(planner, planner.reading.sheet[tab], edits, checkpoint.basho)


class _Search:
    """Gives each row once."""

    def __init__(self, table: Table, edits: list[RowEdit], basho: str) -> None:
        self.columns = {str(each.name): each for each in table.tab.readable}
        self._telling = {str(each.name) for each in table.tab.columns} - {_BASHO}
        # A row that was entered with no Basho may have been given one since, by `sync` or `ready`.
        names = in_order(distinct((*table.basho_names, basho)))
        self._since = ["", *map(basho_key, names)]
        del self._since[1 : self._since.index(basho_key(basho), 1)]
        named = (basho_key(str(edit.after.get(_BASHO, ""))) for edit in edits)
        self._rows: dict[object, list[Row]] = defaultdict(list)
        for name in dict.fromkeys((*self._since, *named)):
            for row in table.rows_of(name):
                self._rows[name, self._content(typed_in(row))].append(row)

    def row_with(self, values: dict[str, Shown]) -> Row | None:
        content = self._content(values)
        names = [basho_key(str(values[_BASHO]))] if _BASHO in values else self._since
        found = next(filter(None, (self._rows[name, content] for name in names)), None)
        return found.pop() if found else None

    def _content(self, values: dict[str, Shown]) -> frozenset[tuple[str, str]]:
        filled = ((name, each) for name, each in values.items() if name in self._telling)
        return frozenset((name, _meaning(self.columns[name], each)) for name, each in filled)


def _put_back(planner: Planner, table: Table, edits: list[RowEdit], basho: str) -> None:
    reading = planner.reading
    search = _Search(table, edits, basho)
    found = [(edit, search.row_with(edit.after)) for edit in edits if edit.after]
    cleared = [edit for edit in edits if not edit.after]
    changed = [edit for edit, row in found if row is None]
    at = Cell(table.grid.name)
    if changed and table.tab is history.TAB:  # Part of a basho would pass for the whole.
        reading.problems.warn(
            at, f"All its rows stay, as some were changed: {_told(table, changed)}."
        )
        return
    for edit, row in found:
        if row:
            _restore(planner, row, edit, search.columns)
    if changed:
        reading.problems.warn(at, f"Changed since, and so left alone: {_told(table, changed)}.")
    if changed and cleared:
        told = _told(table, cleared)
        reading.problems.warn(at, f"Not put back, as they might clash with those: {told}.")
        changed += cleared
    else:
        for edit in cleared:
            values = {search.columns[name]: each for name, each in edit.before.items()}
            planner.draft.append(table, values)
    planner.note(
        f"Puts {counted(len(edits) - len(changed), 'row')} of {table.tab.name} back as before."
    )


def _restore(planner: Planner, row: Row, edit: RowEdit, columns: dict[str, Column[Any]]) -> None:
    now = edit.after if edit.before else edit.after | typed_in(row)
    for name in now | edit.before:
        if edit.before.get(name) != now.get(name):
            planner.draft.set(row, columns[name], edit.before.get(name, ""))


def _meaning(column: Column[Any], value: Shown) -> str:
    """The same however the league spells it: `Day 3` is 3."""
    try:
        return repr(column.parse(value))
    except cells.UnreadableError:
        return str(value)


def _told(table: Table, edits: list[RowEdit]) -> str:
    names = [each.name for each in table.tab.columns if each.name != _BASHO]
    filled = (edit.after or edit.before for edit in edits)
    rows = ([f"{name} {row[name]}" for name in names if name in row] for row in filled)
    return some([f"({', '.join(row[:3])})" for row in rows])
