"""Putting an edit's cells into the XML of a tab. Every other byte of its rows stays as it is.

Text is written in the cell itself, so the shared strings never change and never pile up.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import TypeAlias

from sheetsync.league import limits
from sheetsync.league.problem import Cell, column_letters
from sheetsync.stores.base import StoreError
from sheetsync.stores.xlsx import markup, ranges
from sheetsync.stores.xlsx.contents import Format
from sheetsync.stores.xlsx.rows import SheetRows
from sheetsync.stores.xlsx.sheet import CELL, Sheet, column_of
from sheetsync.stores.xlsx.zipping import Member, Piece
from sheetsync.workbook.grid import TabEdit, Value
from sheetsync.workbook.values.cells import text as as_text

Lines: TypeAlias = dict[int, dict[int, Value]]
"""Values by row and column."""

_letters = cache(column_letters)


def first_free_row(rows: SheetRows | None, edit: TabEdit) -> int:
    """Where appended rows start. `rows` is None for a tab that is still to be made."""
    arrays = (area.bottom + 1 for area in rows.arrays) if rows else ()
    filled = (row + 1 for (row, _), value in edit.cells.items() if value != "")
    free = max(edit.header_row + 1, len(rows or ()), *arrays, *filled)
    columns = {column for line in edit.appended for column in line}
    if rows is not None and columns:
        # A merge would hide what was written under it.
        for top, left, bottom, right in sorted(rows.merges):
            if top < free + len(edit.appended) and left <= max(columns) and right >= min(columns):
                free = max(free, bottom + 1)
    return free


def lines_of(edit: TabEdit, first_free: int) -> Lines:
    """Every cell that an edit writes, from the top down."""
    lines: Lines = defaultdict(dict)
    for column, heading in edit.headings.items():
        lines[edit.header_row][column] = heading.name
    for (row, column), value in edit.cells.items():
        lines[row][column] = _storable(value)
    for row, line in enumerate(edit.appended, first_free):
        lines[row].update({column: _storable(value) for column, value in line.items()})
    return dict(sorted(lines.items()))


def _storable(value: Value) -> Value:
    """A date goes in as text, as the cell may have no format for one."""
    return value if isinstance(value, str | int | float) else as_text(value)


def spliced(
    sheet: Sheet, edit: TabEdit, first_free: int, plain: str, texts: dict[int, str]
) -> Member:
    """`plain` is the style for a number that its cell's own would misstate.

    `texts` has the styles of the new columns that must be text.
    """
    lines = lines_of(edit, first_free)
    _refuse_excess(sheet, lines)
    # A new column takes the style of the one beside it, and a new row that of the one above.
    neighbour = min(edit.headings, default=0) - 1
    beside = _styles(sheet, edit.header_row, dict.fromkeys(edit.headings, neighbour))
    appended = {column: column for line in edit.appended for column in line}
    above = _styles(sheet, first_free - 1, appended) if first_free > edit.header_row + 1 else {}
    used = {*appended, *(column for _, column in edit.cells)}
    by_column = {column: sheet.column_at(column).get("style", "0") for column in used}
    below = by_column | above

    head = _with_dimension(
        with_columns(sheet, edit, texts) if neighbour >= 0 else sheet.head, lines
    )
    pieces: list[Piece] = [head, b"<sheetData>"]
    new, done = bytearray(), sheet.start
    for row, line in lines.items():
        start, end = sheet.span_of(row)
        if start > done:
            pieces += [bytes(new), memoryview(sheet.xml)[done:start]]
            new.clear()
        is_appended = first_free <= row < first_free + len(edit.appended)
        if is_appended:
            line = dict.fromkeys(above, "") | line
            styles = (above if start < end else below) | texts
        elif row == edit.header_row:
            styles = beside
        else:
            styles = ({} if start < end else by_column) | texts
        written = {}
        for column, value in line.items():
            style = styles.get(column) or sheet.style_at(row, column)
            if shape := sheet.contents.formats.get(style):
                is_new = is_appended or column in edit.headings
                style = plain if _distorts(shape, value, is_new) else style
            written[column] = cell_xml(row, column, style, value)
        new += row_xml(row, sheet.xml[start:end], written)
        done = end
    tail = ranges.stretched(sheet.tail, edit, first_free)
    rest = memoryview(sheet.xml)[done : sheet.end]
    return Member.of(*pieces, bytes(new), rest, b"</sheetData>", tail)


def _refuse_excess(sheet: Sheet, lines: Lines) -> None:
    if max(lines, default=0) >= limits.ROWS:
        raise StoreError(
            f"{sheet.name} would pass the limit of {limits.ROWS:,} rows. Move the oldest to "
            "another tab, or shorten any array formula that runs to its end. Nothing was written."
        )
    for row, line in lines.items():
        for column, value in line.items():
            if isinstance(value, str) and len(value) > limits.TEXT_LENGTH:
                raise StoreError(
                    f"{Cell(sheet.name, row, column)} would have more than "
                    f'{limits.TEXT_LENGTH:,} characters: "{value[:40]}...". Nothing was written.'
                )


def _styles(sheet: Sheet, row: int, sources: dict[int, int]) -> dict[int, str]:
    """For each column, the style of its source in that row, if it has one."""
    found = {to: sheet.style_at(row, source) for to, source in sources.items() if source >= 0}
    return {column: style for column, style in found.items() if style != "0"}


def _distorts(shape: Format, value: Value, is_new: bool) -> bool:
    """Whether the format would show 7 as a date, or as 700% in a cell that no job has read."""
    if isinstance(value, str | bool):
        return False
    return shape is not Format.PERCENT or (is_new and value != 0)


def cell_xml(row: int, column: int, style: str, value: Value) -> bytes:
    return f'<c r="{_letters(column)}{row + 1}"{_content(style, value)}'.encode()


@lru_cache(maxsize=4096, typed=True)
def _content(style: str, value: Value) -> str:
    styled = f' s="{markup.quoted(style)}"'  # Even 0, or LibreOffice would take the column's.
    if isinstance(value, bool):
        return f'{styled} t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float):
        return f"{styled}><v>{value + 0!r}</v></c>"
    if value == "":
        return f"{styled}/>"
    text = markup.quoted(markup.escaped(str(value)))
    spaced = ' xml:space="preserve"' if text != text.strip() or "&#" in text else ""
    return f'{styled} t="inlineStr"><is><t{spaced}>{text}</t></is></c>'


def row_xml(row: int, old: bytes, cells: dict[int, bytes]) -> bytes:
    opening, ending = b'<row r="%d"' % (row + 1), b"</row>"
    if old:
        found = list(CELL.finditer(old))
        cells = {column_of(each[1]): each[0] for each in found} | cells
        opening, _, inside = old.partition(b">")
        if not opening.endswith(b"/"):
            ending = old[found[-1].end() :] if found else inside
        # `spans` is a hint of which columns are used, and would no longer be true.
        opening = re.sub(rb'\sspans="[^"]*"|/$', b"", opening)
    return b"".join((opening, b">", *(cells[column] for column in sorted(cells)), ending))


def _with_dimension(head: bytes, lines: Lines) -> bytes:
    """Streaming readers stop at the recorded dimension."""

    def grown(found: re.Match[bytes]) -> bytes:
        bottom, right = markup.place_of(found[1].decode())
        right = max(right, *(max(line, default=0) for line in lines.values()))
        return f'<dimension ref="A1:{Cell("", max(bottom, *lines), right).address}"'.encode()

    recorded = rb'<dimension ref="(?:\w+:)?([A-Z]{1,3}\d{1,7})"'
    return re.sub(recorded, grown, head) if lines else head


def with_columns(sheet: Sheet, edit: TabEdit, styles: dict[int, str]) -> bytes:
    """The tab's head, with the new columns. A record that spans many is cut around them."""
    records = sheet.columns
    for column, heading in edit.headings.items():
        at = column + 1
        own = {"min": str(at), "max": str(at), "width": str(heading.width), "customWidth": "1"}
        own |= {"style": styles[column]} if column in styles else {}
        spans = [(each, int(each["min"]), int(each["max"])) for each in records]
        records = [
            *(each | {"max": str(min(last, at - 1))} for each, first, last in spans if first < at),
            sheet.column_at(column) | own,
            *(each | {"min": str(max(first, at + 1))} for each, first, last in spans if last > at),
        ]
    before_them = re.split(rb"<cols[\s/>]", sheet.head)[0]  # They come last in the head.
    return b"%b<cols>%b</cols>" % (before_them, b"".join(markup.tag("col", r) for r in records))
