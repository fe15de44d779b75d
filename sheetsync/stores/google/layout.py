"""New tabs and columns as `batchUpdate` requests."""

from collections.abc import Iterator

from sheetsync.stores import look
from sheetsync.stores.google.encoding import Request, area, cell
from sheetsync.workbook.grid import Heading, TabEdit

_PIXELS_PER_CHARACTER = 7.5


def _colour(code: str) -> Request:
    shares = (round(level / 255, 3) for level in bytes.fromhex(code))
    return {"rgbColor": dict(zip(("red", "green", "blue"), shares, strict=True))}


def new_tab(tab: int, edit: TabEdit, rows: int, columns: int) -> Request:
    frozen = (
        {"frozenRowCount": 1, "frozenColumnCount": edit.frozen_columns} if edit.headings else {}
    )
    properties = {
        "sheetId": tab,
        "title": edit.name,
        "hidden": edit.hidden,
        "tabColorStyle": _colour(look.TOOL_COLOUR if edit.by_tool else look.PEOPLE_COLOUR),
        "gridProperties": {"rowCount": rows, "columnCount": columns, **frozen},
    }
    return {"addSheet": {"properties": properties}}


def new_columns(tab: int, edit: TabEdit) -> Iterator[Request]:
    if not edit.headings:
        return
    first, below = min(edit.headings), {"startRowIndex": edit.header_row + 1}
    header = {
        "start": {"sheetId": tab, "rowIndex": edit.header_row, "columnIndex": first},
        "rows": [{"values": [_header_cell(each) for _, each in sorted(edit.headings.items())]}],
        "fields": "userEnteredValue,note,userEnteredFormat(backgroundColorStyle,textFormat)",
    }
    yield {"updateCells": header}
    for column, heading in edit.headings.items():
        width = {
            "range": {
                "sheetId": tab,
                "dimension": "COLUMNS",
                "startIndex": column,
                "endIndex": column + 1,
            },
            "properties": {"pixelSize": round(heading.width * _PIXELS_PER_CHARACTER)},
            "fields": "pixelSize",
        }
        yield {"updateDimensionProperties": width}
        body = area(tab, None, range(column, column + 1)) | below
        if heading.must_be_text or (heading.is_text and not first):
            text = {"userEnteredFormat": {"numberFormat": {"type": "TEXT"}}}
            yield {
                "repeatCell": {
                    "range": body,
                    "cell": text,
                    "fields": "userEnteredFormat.numberFormat",
                }
            }
        if (heading.choices or heading.choices_from) and not first:
            yield {"setDataValidation": {"range": body, "rule": _dropdown(heading)}}


def _header_cell(heading: Heading) -> Request:
    style = {
        "backgroundColorStyle": _colour(look.colour(heading)),
        "textFormat": {"bold": True, "foregroundColorStyle": _colour(look.HEADER_TEXT)},
    }
    return cell(heading.name) | {"note": look.note(heading), "userEnteredFormat": style}


def _dropdown(heading: Heading) -> Request:
    kind, values = "ONE_OF_LIST", heading.choices
    if heading.choices_from:  # Open at the bottom, as the grid may be shorter than the range.
        kind, values = "ONE_OF_RANGE", ("=" + heading.choices_from.rstrip("$0123456789"),)
    condition = {"type": kind, "values": [{"userEnteredValue": str(each)} for each in values]}
    return {"condition": condition, "showCustomUi": True, "strict": False}
