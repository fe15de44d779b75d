"""Cells as `batchUpdate` requests, in few bytes: every cell costs 40 on top of its value."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from sheetsync.workbook.grid import Place, Value

Request = dict[str, Any]
Line = Mapping[int, Value]

_VALUE_ONLY = "userEnteredValue"  # So formats, notes and dropdowns stay.
NUMBER_FORMAT = "userEnteredFormat.numberFormat"
MANY_ROWS = 200
_CELLS_WORTH_A_REQUEST = 6
_ROWS_WORTH_SKIPPING = 40


def cell(value: Value) -> Request:
    """Encode a value with its type, so that `007` and `=1+1` stay text in any locale."""
    if value == "":
        return {}
    if isinstance(value, bool):
        return {_VALUE_ONLY: {"boolValue": value}}
    if isinstance(value, int | float):
        return {_VALUE_ONLY: {"numberValue": value}}
    return {_VALUE_ONLY: {"stringValue": str(value)}}


def area(tab: int, rows: range | None, columns: range) -> Request:
    down = {"startRowIndex": rows.start, "endRowIndex": rows.stop} if rows else {}
    return {
        "sheetId": tab,
        **down,
        "startColumnIndex": columns.start,
        "endColumnIndex": columns.stop,
    }


def _runs(numbers: Iterable[int], step: int = 1) -> list[range]:
    """The stretches in which no number is more than `step` past the one before."""
    runs: list[range] = []
    for number in sorted(numbers):
        is_near = runs and number - runs[-1][-1] <= step
        runs.append(range(runs.pop().start if is_near else number, number + 1))
    return runs


def scattered(
    tab: int, cells: Mapping[Place, Value], fields: str = _VALUE_ONLY
) -> Iterator[Request]:
    """Requests that write these cells and none between them, which may hold someone's data.

    The rows of one request start in the same column, but may be of any length, or empty.
    """
    columns_of: dict[int, list[int]] = defaultdict(list)
    for row, column in cells:
        columns_of[row].append(column)
    starting_at: dict[int, dict[int, Request]] = defaultdict(dict)
    for row, columns in columns_of.items():
        for run in _runs(columns):
            starting_at[run.start][row] = {"values": [cell(cells[row, at]) for at in run]}
    for column, lines in starting_at.items():
        for rows in _runs(lines, _ROWS_WORTH_SKIPPING):
            start = {"sheetId": tab, "rowIndex": rows.start, "columnIndex": column}
            data = [lines.get(row, {}) for row in rows]
            yield {"updateCells": {"start": start, "rows": data, "fields": fields}}


def placed(first_row: int, lines: Sequence[Line]) -> dict[Place, Value]:
    columns = {column for line in lines for column in line}
    return {
        (row, column): line.get(column, "")
        for row, line in enumerate(lines, first_row)
        for column in columns
    }


def packed(
    tab: int, first_row: int, lines: Sequence[Line], numeric: Collection[int]
) -> Iterator[Request]:
    """Requests that write empty rows: each column in broad strokes, then the cells that differ.

    A `repeatCell` is reported to skip rows that a filter hides, so do not use this on a filtered
    tab. `numeric` has the columns whose format lets pasted digits be the number that they spell.
    """
    rest, rows = placed(first_row, lines), range(first_row, first_row + len(lines))
    for column in sorted({column for _, column in rest}):
        values = [rest[row, column] for row in rows]
        so_far: dict[int, Value] = {}
        if column in numeric and _is_worth_pasting(values):
            digits = [each if _is_whole(each) else 0 for each in values]
            so_far.update(zip(rows, digits, strict=True))
            yield _pasted(tab, first_row, column, digits)
        else:
            for covered, value in _fills(rows, values):
                so_far.update(dict.fromkeys(covered, value))
                where = area(tab, covered, range(column, column + 1))
                yield {"repeatCell": {"range": where, "cell": cell(value), "fields": _VALUE_ONLY}}
        for row, value in so_far.items():
            if _typed(rest[row, column]) == _typed(value):
                del rest[row, column]
    yield from scattered(tab, rest)


def _is_whole(value: Value) -> bool:
    return type(value) is int and abs(value) < 10**15  # Google reads 15 digits.


def _is_worth_pasting(values: list[Value]) -> bool:
    return sum(map(_is_whole, values)) >= max(MANY_ROWS, len(values) / 2) and len(set(values)) > 1


def _pasted(tab: int, row: int, column: int, numbers: list[Value]) -> Request:
    """Google reads what is pasted as if it were typed, so paste only whole numbers.

    Those mean the same in every locale. No line is blank, in case blank ones are skipped.
    """
    start = {"sheetId": tab, "rowIndex": row, "columnIndex": column}
    data = "\n".join(map(str, numbers))
    how = {"type": "PASTE_VALUES", "delimiter": "\t"}
    return {"pasteData": {"coordinate": start, "data": data, **how}}


def _typed(value: Value) -> tuple[type, Value]:
    """Pair a value with its type, since 1 would otherwise equal True."""
    return type(value), value


def _fills(rows: range, values: list[Value]) -> Iterator[tuple[range, Value]]:
    """The commonest value over all the rows, and then long runs of others on top of it."""
    typed = [_typed(value) for value in values]
    [(commonest, count)] = Counter(typed).most_common(1)
    is_filled = commonest[1] != "" and count >= max(_CELLS_WORTH_A_REQUEST, len(rows) / 12)
    if is_filled:
        yield rows, commonest[1]
    row = rows.start
    for each, run in groupby(typed):
        length = len(list(run))
        is_wanted = each[1] != "" and not (is_filled and each == commonest)
        if is_wanted and length >= _CELLS_WORTH_A_REQUEST:
            yield range(row, row + length), each[1]
        row += length


def appended(to: Request, lines: Sequence[Line]) -> Request:
    """A request that adds rows below the last of a tab or table, so that one just typed is kept."""
    columns = range(1 + max(column for line in lines for column in line))
    rows = [{"values": [cell(line.get(column, "")) for column in columns]} for line in lines]
    return {"appendCells": {**to, "rows": rows, "fields": _VALUE_ONLY}}
