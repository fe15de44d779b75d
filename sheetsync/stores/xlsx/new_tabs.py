"""Adding tabs to a workbook, and laying out empty ones. No value is written yet."""

import math
import re
from collections.abc import Iterator
from itertools import count

from sheetsync.league.problem import Cell, column_letters
from sheetsync.stores import look
from sheetsync.stores.xlsx import markup, notes, splicing
from sheetsync.stores.xlsx.new_parts import NewParts
from sheetsync.stores.xlsx.package import WORKBOOK_ORDER, Package
from sheetsync.stores.xlsx.parent import Parent, extended
from sheetsync.stores.xlsx.reading import Workbook
from sheetsync.stores.xlsx.sheet import Sheet
from sheetsync.stores.xlsx.styles import Styles
from sheetsync.workbook.grid import Batch, Heading, TabEdit

_HEADER_HEIGHT, _TALLEST = 22, 409
_HIGHEST_ID = 65_534
_NOTES_OR_DROPDOWNS = re.compile(rb"<(?:legacyDrawing|(?:\w+:)?dataValidation)\s")
_PRINTING = (
    '<printOptions gridLines="1"/>'
    '<pageMargins left="0.5" right="0.5" top="0.5" bottom="0.7" header="0.3" footer="0.3"/>'
    '<pageSetup orientation="landscape" fitToHeight="0"/>'
    "<headerFooter><oddFooter>&amp;CPage &amp;P of &amp;N</oddFooter></headerFooter>"
)
_ORDER = (
    *("sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios", "autoFilter"),
    *("sortState", "dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr"),
    *("conditionalFormatting", "dataValidations", "hyperlinks", "printOptions", "pageMargins"),
    *("pageSetup", "headerFooter", "rowBreaks", "colBreaks", "customProperties", "cellWatches"),
    *("ignoredErrors", "smartTags", "drawing", "legacyDrawing"),
)


def laid_out(book: Workbook, batch: Batch) -> Workbook:
    fresh = [edit for edit in batch if _needs_a_layout(book, edit)]
    if not fresh:
        return book
    parts = NewParts(book.package)
    added = _add_tabs(parts, [edit for edit in fresh if edit.is_new])
    styles, blocks = Styles(parts), notes.free_blocks(book.package)
    for edit in fresh:
        if edit.headings:
            part = added.get(edit.name) or book.package.sheets[edit.name]
            sheet = Sheet(book.name, edit.name, parts[part], book.contents)
            tab = Parent(_styled(sheet, edit, styles), _ORDER)
            if dropdowns := _dropdowns(edit):
                old = tab.find("dataValidations") or b'<dataValidations count="0"/>'
                tab.put(extended(old, *dropdowns))
            if drawing := notes.add_notes(parts, part, edit, next(blocks)):
                tab.put(drawing)
            parts[part] = bytes(tab)
    styles.save()
    return book.changed_to(parts.package())


def _needs_a_layout(book: Workbook, edit: TabEdit) -> bool:
    """A tab that has been cleared keeps its notes and dropdowns, and must not get them twice."""
    if edit.is_new:
        return True
    return (
        0 in edit.headings
        and not _NOTES_OR_DROPDOWNS.search(book[edit.name].sheet.tail)
        and not book.package.related(book.package.sheets[edit.name], "comments")
    )


def _add_tabs(parts: NewParts, batch: Batch) -> dict[str, str]:
    """Gives the part of each. They go last, since names and views refer to tabs by position."""
    if not batch:
        return {}
    workbook, added, entries = parts.old.workbook, {}, []
    for edit, number in zip(batch, _free_ids(parts.old, len(batch)), strict=True):
        added[edit.name] = part = parts.add("worksheet", "worksheets/sheet{}.xml", _empty(edit))
        entry = {"name": edit.name, "sheetId": str(number)}
        state = {"state": "hidden"} if edit.hidden else {}
        entries.append(markup.tag("sheet", entry | state | parts.link(workbook, "worksheet", part)))
    outline = Parent(parts[workbook], WORKBOOK_ORDER)
    outline.put(extended(outline.find("sheets"), *entries))
    if not outline.find("bookViews"):  # A tab's frozen panes belong to a view of the workbook.
        outline.put(b"<bookViews><workbookView/></bookViews>")
    if titles := [_print_titles(n, edit) for n, edit in enumerate(batch) if edit.is_for_printing]:
        outline.put(f"<definedNames>{''.join(titles)}</definedNames>".encode())
    parts[workbook] = bytes(outline)
    return added


def _print_titles(position: int, edit: TabEdit) -> str:
    """Repeats the header on each page."""
    tab, row = markup.quoted(edit.name.replace("'", "''")), edit.header_row + 1
    name = f'name="_xlnm.Print_Titles" localSheetId="{position}"'
    return f"<definedName {name}>'{tab}'!${row}:${row}</definedName>"


def _free_ids(package: Package, needed: int) -> list[int]:
    """Above the others where there is room, as a deleted tab's ID may linger in other parts."""
    tabs = package.outline.iterfind("{*}sheets/{*}sheet")
    taken = {int(number) for tab in tabs if (number := tab.get("sheetId", "")).isdecimal()}
    highest = max(taken, default=0)
    numbers = count(highest + 1 if highest + needed <= _HIGHEST_ID else 1)
    free = (number for number in numbers if number not in taken)
    return [next(free) for _ in range(needed)]


def _empty(edit: TabEdit) -> bytes:
    colour = look.TOOL_COLOUR if edit.by_tool else look.PEOPLE_COLOUR
    header = f'<row r="{edit.header_row + 1}" ht="{_HEADER_HEIGHT}" customHeight="1"/>'
    pane, rows = (_frozen_pane(edit), header) if edit.headings else ("", "")
    fit, printing = (
        ('<pageSetUpPr fitToPage="1"/>', _PRINTING) if edit.is_for_printing else ("", "")
    )
    rows += "".join(_tall_rows(edit)) if edit.is_for_printing else ""
    return markup.document(
        "worksheet",
        f'<sheetPr><tabColor rgb="FF{colour}"/>{fit}</sheetPr><dimension ref="A1"/>'
        f'<sheetViews><sheetView workbookViewId="0">{pane}</sheetView></sheetViews>'
        f'<sheetFormatPr defaultRowHeight="15"/><sheetData>{rows}</sheetData>{printing}',
    )


def _tall_rows(edit: TabEdit) -> Iterator[str]:
    """LibreOffice makes no room for wrapped text by itself. In UTF-8, a wide letter is long."""
    for number, line in enumerate(edit.appended, edit.header_row + 2):
        lengths = (len(str(each).encode()) / edit.headings[at].width for at, each in line.items())
        if (lines := math.ceil(1.1 * max(lengths))) > 1:
            yield f'<row r="{number}" ht="{min(15 * lines, _TALLEST)}" customHeight="1"/>'


def _frozen_pane(edit: TabEdit) -> str:
    rows, columns = edit.header_row + 1, edit.frozen_columns
    across, active = (f'xSplit="{columns}" ', "bottomRight") if columns else ("", "bottomLeft")
    corner = Cell("", rows, columns).address
    return (
        f'<pane {across}ySplit="{rows}" topLeftCell="{corner}" activePane="{active}" '
        f'state="frozen"/><selection pane="{active}" activeCell="{corner}" sqref="{corner}"/>'
    )


def _styled(sheet: Sheet, edit: TabEdit, styles: Styles) -> bytes:
    """The tab with the widths and styles of its columns, and the styles of its headings."""
    row, headings = edit.header_row, edit.headings.items()
    bodies = {at: styles.body(each, wraps=edit.is_for_printing) for at, each in headings}
    head = splicing.with_columns(sheet, edit, bodies)
    cells = {at: splicing.cell_xml(row, at, styles.header(each), "") for at, each in headings}
    start, end = sheet.span_of(row)
    header = splicing.row_xml(row, sheet.xml[start:end], cells)
    rows = sheet.xml[sheet.start : start], header, sheet.xml[end : sheet.end]
    return b"".join((head, b"<sheetData>", *rows, b"</sheetData>", sheet.tail))


def _dropdowns(edit: TabEdit) -> list[bytes]:
    """The dropdowns, which only suggest.

    Bots, IDs and other spellings are good too, and `check` finds whatever is wrong.
    """
    return [
        f'<dataValidation type="list" allowBlank="1" sqref="{_below(edit.header_row, column)}">'
        f"<formula1>{markup.quoted(_choices(heading))}</formula1></dataValidation>".encode()
        for column, heading in edit.headings.items()
        if heading.choices or heading.choices_from
    ]


def _below(row: int, column: int) -> str:
    letters = column_letters(column)
    return f"{letters}{row + 2}:{letters}{look.DROPDOWN_ROWS}"


def _choices(heading: Heading) -> str:
    return heading.choices_from or '"{}"'.format(",".join(heading.choices).replace('"', '""'))
