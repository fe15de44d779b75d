"""Keeping a cell's number format from misstating what is written in it.

As in a file, a date's format is dropped from any cell that gets a number, and a percentage's from
one in a new row or column. A table's typed column will not give up its format, so there the number
goes in as text, which every job reads as the same number.
"""

from dataclasses import replace

from sheetsync.league.problem import column_letters
from sheetsync.stores.google.cells import Json, is_percent, number_format
from sheetsync.stores.google.placing import Placing, columns_of
from sheetsync.workbook.grid import Place, TabEdit, Value
from sheetsync.workbook.values import cells

_DATES = ("DATE", "TIME", "DATE_TIME")


def _misstates(shape: Json, value: Value, is_new: bool) -> bool:
    """Whether the format would show 7 as a date, or as 700% in a cell that no job has read."""
    if not shape or isinstance(value, str | bool):
        return False
    return shape.get("type") in _DATES or (is_new and value != 0 and is_percent(shape))


def _format_at(placing: Placing, row: int, column: int) -> Json:
    """A row or column that is added at the tab's edge takes the formats of the last one."""
    tab = placing.tab
    return number_format(tab.cells.get((min(row, tab.rows - 1), min(column, tab.columns - 1)), {}))


def _old_cell(placing: Placing, row: int, column: int) -> tuple[Json, str]:
    """The format of a cell in a row that exists, and its column's type if it has one."""
    kinds = (table.types.get(column) for table in placing.tab.tables if row in table.body)
    return _with_type(_format_at(placing, row, column), next(filter(None, kinds), ""))


def _new_cell(placing: Placing, row: int, column: int) -> tuple[Json, str]:
    types = placing.table.types if placing.table and placing.joins_table else {}
    return _with_type(_format_at(placing, placing.model_of(row), column), types.get(column, ""))


def _with_type(shape: Json, kind: str) -> tuple[Json, str]:
    return {"type": kind} if kind in (*_DATES, "PERCENT", "TEXT") else shape, kind


def fitted(placing: Placing) -> tuple[TabEdit, list[str]]:
    """The edit with each value as its cell can hold it, and notes on any that became text."""
    edit, as_text = placing.edit, set()

    def fit(value: Value, column: int, shape: Json, kind: str, is_new: bool) -> Value:
        if not isinstance(value, str | int | float):  # A date is text in a file too.
            return cells.text(value)
        if kind == "BOOLEAN" and value in ("Yes", "No"):
            return value == "Yes"
        if kind and _misstates(shape, value, is_new):
            as_text.add(column)
            return cells.text(value)
        return value

    changed = {
        (row, at): fit(value, at, *_old_cell(placing, row, at), at in edit.headings)
        for (row, at), value in edit.cells.items()
    }
    lines = [
        {at: fit(value, at, *_new_cell(placing, row, at), True) for at, value in line.items()}
        for row, line in zip(placing.rows, edit.appended, strict=True)
    ]
    notes = [
        f"The type of column {column_letters(column)} of {edit.name} would misstate a number, so "
        "numbers went in as text. In the column's menu, choose Edit column type > None."
        for column in sorted(as_text)
    ]
    return replace(edit, cells=changed, appended=lines), notes


def misstated_cells(placing: Placing) -> list[Place]:
    edit = placing.edit
    return [
        (row, at)
        for (row, at), value in edit.cells.items()
        if _misstates(_old_cell(placing, row, at)[0], value, at in edit.headings)
    ]


def misstated_in_new_rows(placing: Placing) -> list[Place]:
    return [
        (row, at)
        for row, line in zip(placing.rows, placing.edit.appended, strict=True)
        for at, value in line.items()
        if _misstates(_new_cell(placing, row, at)[0], value, is_new=True)
    ]


def numeric_columns(placing: Placing) -> set[int]:
    """Those in which a number that is typed into any of the new rows stays that number."""
    edit = placing.edit

    def is_numeric(shape: Json, kind: str) -> bool:
        is_plain = shape.get("type") in (None, "NUMBER", "CURRENCY") and not is_percent(shape)
        return is_plain and kind in ("", "DOUBLE", "CURRENCY")

    return {
        column
        for column in columns_of(edit)
        if not (column in edit.headings and edit.headings[column].is_text)
        and all(is_numeric(*_new_cell(placing, row, column)) for row in placing.rows)
    }
