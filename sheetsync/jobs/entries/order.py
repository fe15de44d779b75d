"""Putting a row before another. A store only sets cells, so the rows between each move down one."""

from collections.abc import Iterable, Iterator, Sequence

from sheetsync.jobs.entries.shown_rows import text_in
from sheetsync.league.words import basho_key, squash
from sheetsync.workbook.grid import Grid, TabEdit, Value
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.tabs import events, mahjong

ORDERED = (events.TAB, mahjong.TAB)
"""The tabs whose rows apply from the top down."""


def tables_of(rows: Iterable[Row]) -> Iterator[tuple[Row, str, str]]:
    """Each mahjong row with its jungyo and table, where an empty cell means as above."""
    jungyo = table = ""
    for row in rows:
        own = text_in(row, mahjong.JUNGYO) or jungyo
        if squash(text_in(row, mahjong.EVENT)) == squash(mahjong.TableEvent.PRIZE):
            yield row, own, ""
            continue
        above = table if table and basho_key(own) == basho_key(jungyo) else "1"
        jungyo, table = own, text_in(row, mahjong.TABLE) or above
        yield row, jungyo, table


def obstacle_among(grid: Grid, numbers: range) -> str:
    """Name a cell in those rows that could not be moved down, such as a formula."""
    marks = {
        "a formula": grid.formulas,
        "a merged cell": grid.merged,
        "a percentage": grid.percents,
    }
    for number in numbers:
        for place in range(grid.width):
            if found := next((what for what, at in marks.items() if (number, place) in at), ""):
                return found
            if not isinstance(grid.value(number, place), str | int | float):
                return "a date"
    return ""


def reorder(edit: TabEdit, grid: Grid, end: int, moves: Sequence[tuple[int, int]]) -> None:
    """Each move puts one row before another. New rows are numbered from `end`."""
    places = range(max([grid.width, *(place + 1 for place in edit.headings)]))
    numbers = range(min(map(min, moves)), end + len(edit.appended))

    def line(number: int) -> dict[int, Value]:
        if number >= end:
            return edit.appended[number - end]
        return {at: edit.cells.get((number, at), grid.value(number, at)) for at in places}

    lines, order = {number: line(number) for number in numbers}, list(numbers)
    for moved, other in moves:
        order.remove(moved)
        order.insert(order.index(other), moved)
    for number, source in zip(numbers, order, strict=True):
        if number >= end:
            edit.appended[number - end] = {at: e for at, e in lines[source].items() if e != ""}
        elif number != source:
            edit.cells |= {(number, at): lines[source].get(at, "") for at in places}
