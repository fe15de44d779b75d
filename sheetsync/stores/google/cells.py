"""Cells and ranges as Google's replies give them."""

from collections.abc import Iterator, Mapping
from typing import Any

from sheetsync.stores.look import is_percent_format
from sheetsync.workbook.grid import Place, Value
from sheetsync.workbook.values.times import from_serial

Json = Mapping[str, Any]

_ERRORS = {
    "DIVIDE_BY_ZERO": "#DIV/0!",
    "N_A": "#N/A",
    "NAME": "#NAME?",
    "NULL_VALUE": "#NULL!",
    "NUM": "#NUM!",
    "REF": "#REF!",
    "VALUE": "#VALUE!",
    "LOADING": "#GETTING_DATA",
}


def cells_in(sheet: Json) -> Iterator[tuple[Place, Json]]:
    for block in sheet.get("data", ()):
        for row, line in enumerate(block.get("rowData", ()), block.get("startRow", 0)):
            for column, cell in enumerate(line.get("values", ())):
                if cell:
                    yield (row, column), cell


def number_format(cell: Json) -> Json:
    formats = cell.get("effectiveFormat") or cell.get("userEnteredFormat") or {}
    found: Json = formats.get("numberFormat", {})
    return found


def value_of(cell: Json) -> Value:
    """The cell's unformatted value, which the sheet's locale and time zone do not affect."""
    effective = cell.get("effectiveValue", {})
    if "errorValue" in effective:
        return _ERRORS.get(effective["errorValue"].get("type"), "#ERROR!")
    if "numberValue" not in effective:
        text: Value = effective.get("stringValue", effective.get("boolValue", ""))
        return text
    number = float(effective["numberValue"])
    is_date = number_format(cell).get("type") in ("DATE", "DATE_TIME") and 0 < number < 2_900_000
    return from_serial(number) if is_date else number


def is_computed(cell: Json) -> bool:
    """A formula, or a cell that another one spills into, as ARRAYFORMULA and IMPORTRANGE do."""
    entered = cell.get("userEnteredValue", {})
    return "formulaValue" in entered or (not entered and bool(cell.get("effectiveValue")))


def span(area: Json, kind: str, size: int) -> range:
    """The rows or columns of a range. Google leaves out a start of 0, and an end that is open."""
    return range(area.get(f"start{kind}Index", 0), area.get(f"end{kind}Index", size))


def is_percent(shape: Json) -> bool:
    pattern = shape.get("pattern")
    return is_percent_format(pattern) if pattern else shape.get("type") == "PERCENT"


def length_of(text: str) -> int:
    """As Google and Excel count it: an emoji is two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
