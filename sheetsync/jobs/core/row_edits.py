"""Writing rows, such as a torikumi's, with a record of each so that `undo` can take it out."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from sheetsync.jobs.core.planner import P, Planner
from sheetsync.league.change import Shown
from sheetsync.league.words import counted
from sheetsync.replay.journal import Checkpoint, RowEdit
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import is_writable


class RowValues(NamedTuple):
    """Values for a new row of `tab`, or for `row`."""

    tab: Tab
    values: Mapping[Column[Any], Value]
    row: Row | None = None


def clearing(row: Row) -> RowValues:
    columns = (each for each in row.table.tab.columns if row.has(each) and is_writable(row, each))
    return RowValues(row.table.tab, dict.fromkeys(columns, ""), row)


def draft_lines(planner: Planner, lines: Iterable[RowValues], undoable: bool = True) -> None:
    for tab, values, row in lines:
        if row is None:
            planner.draft.append(planner.reading.sheet[tab], values)
        else:
            for column, value in values.items():
                planner.draft.set(row, column, value)
        if undoable:
            before = typed_in(row) if row else {}
            after = _filled({**before, **_by_name(values)})
            planner.entered.append(RowEdit(tab.name, before, after))


def edit_rows(planner: Planner, preview: P, lines: Iterable[RowValues], note: str) -> P:
    """Finish `preview` as a run that writes `lines` and leaves the careers alone.

    Whatever else has been drafted, such as Rolls, is written too and stays after an undo.
    """
    reading = planner.reading
    draft_lines(planner, lines)
    if not planner.draft.batch:
        return planner.unwritten(preview)
    rows = tuple(planner.entered)
    checkpoint = Checkpoint(reading.next_run, preview.job, preview.basho, rows=rows)
    reading.sheet.replay.push(checkpoint, replace(reading.stored, run=reading.next_run))
    return planner.written(preview, note)


def fill_in_basho(
    planner: Planner, rows: Iterable[Row], basho: str, undoable: bool = False
) -> None:
    """Rows with an empty Basho would be taken for the next basho's too, and paid again.

    A sync leaves a cell that it may not write. For `adopt`, which is `undoable`, that is an error.
    """
    lines = [
        RowValues(row.table.tab, {column: basho}, row)
        for row in rows
        for column in row.table.tab.columns
        if column.name == "Basho" and not row.has(column) and (undoable or is_writable(row, column))
    ]
    draft_lines(planner, lines, undoable)
    if lines:
        planner.note(f"Puts {basho} in {counted(len(lines), 'empty Basho cell')}.")


def typed_in(row: Row) -> dict[str, Shown]:
    columns = (each for each in row.table.tab.columns if is_writable(row, each))
    return _filled(_by_name({each: row.raw(each) for each in columns}))


def _by_name(values: Mapping[Column[Any], Value]) -> dict[str, Value]:
    return {str(column.name): value for column, value in values.items()}


def _filled(values: Mapping[str, Value]) -> dict[str, Shown]:
    return {name: cells.as_shown(each) for name, each in values.items() if not cells.is_blank(each)}
