"""A Google Sheet as an .xlsx file.

Formulas become their values, since Excel lacks many of Google's functions and may refuse a file
that has them. What a file cannot hold in its place is listed on tabs of its own: those formulas,
texts that are too long for a cell, and the footers of tables, which would be read as rows.
"""

import io
import re

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from sheetsync.league import limits
from sheetsync.league.problem import Cell, column_letters
from sheetsync.stores.google.cells import Json, length_of, number_format, value_of
from sheetsync.stores.google.sheet_state import SheetState
from sheetsync.stores.google.tab import GoogleTab
from sheetsync.stores.look import LONG_TEXTS_TAB
from sheetsync.stores.xlsx.creating import put
from sheetsync.stores.xlsx.markup import escaped
from sheetsync.workbook.grid import Value

FORMULAS_TAB = "Formulas in Google"
FOOTERS_TAB = "Footers in Google"
_LONGEST_NAME = 31
_PIECE = 4000  # It fits in a cell even if each character has to be escaped as seven.
_FORMATS = {"PERCENT": "0%", "TEXT": "@", "TIME": "hh:mm:ss"}
_WIDTHS = (9, 60)

_Entry = tuple[Cell, Value]


def as_xlsx(snapshot: SheetState) -> bytes:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    formulas: list[_Entry] = []
    footers: list[_Entry] = []
    texts: list[_Entry] = []
    for name, tab in snapshot.tabs.items():
        _copy(tab, workbook.create_sheet(_legal_name(name, workbook.sheetnames)))
        for place, cell in tab.cells.items():
            if formula := tab.formula_at(place):
                formulas.append((Cell(name, *place), formula))
            if (value := value_of(cell)) != "" and place in tab.footers:
                footers.append((Cell(name, *place), value))
            elif _is_too_long(value):
                texts.append((Cell(name, *place), value))
    _list(workbook, FORMULAS_TAB, "Formula", formulas)
    _list(workbook, FOOTERS_TAB, "Value", footers)
    _list(workbook, LONG_TEXTS_TAB, "Text, in pieces", texts)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _is_too_long(value: Value) -> bool:
    """Whether a file's cell cannot hold the text, which openpyxl would silently cut short."""
    return isinstance(value, str) and length_of(escaped(value)) > limits.TEXT_LENGTH


def _pieces(value: Value) -> list[Value]:
    if not _is_too_long(value):
        return [value]
    return [str(value)[at : at + _PIECE] for at in range(0, len(str(value)), _PIECE)]


def _list(workbook: Workbook, name: str, heading: str, entries: list[_Entry]) -> None:
    if entries:
        sheet = workbook.create_sheet(_legal_name(name, workbook.sheetnames))
        lines: list[list[Value]] = [["Tab", "Cell", heading]]
        lines += ([at.tab, at.address, *_pieces(value)] for at, value in entries)
        for row, line in enumerate(lines):
            for column, value in enumerate(line):
                put(sheet, row, column, value)


def _legal_name(name: str, taken: list[str]) -> str:
    plain = re.sub(r"[\[\]:*?/\\\x00-\x1f]|^'|'$", " ", name)
    legal, number = plain[:_LONGEST_NAME], 1
    while legal.casefold() in map(str.casefold, taken):
        number += 1
        legal = f"{plain[: _LONGEST_NAME - 4]} {number}"
    return legal


def _copy(tab: GoogleTab, sheet: Worksheet) -> None:
    properties: Json = tab.sheet["properties"]
    if properties.get("hidden"):
        sheet.sheet_state = "hidden"
    grid = properties.get("gridProperties", {})
    sheet.freeze_panes = Cell(
        "", grid.get("frozenRowCount", 0), grid.get("frozenColumnCount", 0)
    ).address
    widths: dict[int, int] = {}
    for (row, column), cell in tab.cells.items():
        value, shape = value_of(cell), number_format(cell)
        if (row, column) in tab.left_out or (value == "" and shape.get("type") in (None, "TEXT")):
            continue
        if _is_too_long(value):
            value = f"{_pieces(value)[0]}... (The whole text is on the tab {LONG_TEXTS_TAB}.)"
        copy = put(sheet, row, column, value)
        if not copy.is_date:
            copy.number_format = shape.get("pattern") or _FORMATS.get(
                shape.get("type", ""), "General"
            )
        widths[column] = max(widths.get(column, _WIDTHS[0]), min(len(str(value)) + 2, _WIDTHS[1]))
    for column, width in widths.items():
        sheet.column_dimensions[column_letters(column)].width = width
    for rows, columns in tab.merges:
        sheet.merge_cells(None, rows.start + 1, columns.start + 1, rows.stop, columns.stop)
