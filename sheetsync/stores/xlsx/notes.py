"""The notes on a tab's headings. Their text is one part, and the boxes that show it another."""

import re
from collections.abc import Iterator
from itertools import count

from sheetsync.league.problem import Cell
from sheetsync.stores import look
from sheetsync.stores.xlsx import markup
from sheetsync.stores.xlsx.new_parts import NewParts
from sheetsync.stores.xlsx.package import Package
from sheetsync.workbook.grid import Heading, TabEdit

_SHAPES_IN_A_BLOCK = 1024
_ROW_HEIGHT, _CHARACTER_WIDTH, _USUAL_WIDTH = 20, 7, 9  # Pixels, pixels and characters.
_DRAWING = """<xml xmlns:v="urn:schemas-microsoft-com:vml"
 xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel">
<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{block}"/></o:shapelayout>
<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">
<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>
{boxes}</xml>"""
_BOX = """<v:shape id="_x0000_s{number}" type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto"
 style="position:absolute;width:{width}px;height:{height}px;z-index:1;visibility:hidden">
<v:fill color2="#ffffe1"/><v:shadow on="t" color="black" obscured="t"/>
<v:path o:connecttype="none"/>
<v:textbox style="mso-direction-alt:auto"><div style="text-align:left"/></v:textbox>
<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:Anchor>{anchor}</x:Anchor>
<x:AutoFill>False</x:AutoFill><x:Row>{row}</x:Row><x:Column>{column}</x:Column></x:ClientData>
</v:shape>"""


def free_blocks(package: Package) -> Iterator[int]:
    """Shapes are numbered across the workbook, and each drawing claims blocks of those numbers."""
    drawings = (each.data for name, each in package.members.items() if name[-4:].lower() == ".vml")
    claims = (
        claim
        for xml in drawings
        for claim in re.findall(rb"""idmap\s[^>]*?data=["']([^"']*)""", xml)
    )
    taken = {int(number) for claim in claims for number in re.findall(rb"\d{1,9}", claim)}
    return (block for block in count(1) if block not in taken)


def add_notes(parts: NewParts, tab: str, edit: TabEdit, block: int) -> bytes:
    """Gives the element by which the part `tab` shows them, or nothing if there are none."""
    noted = {column: each for column, each in edit.headings.items() if look.note(each)}
    if not noted:
        return b""
    texts = "".join(_text(edit.header_row, column, each) for column, each in noted.items())
    inside = f"<authors><author>{look.AUTHOR}</author></authors><commentList>{texts}</commentList>"
    comments = parts.add("comments", "comments{}.xml", markup.document("comments", inside))
    parts.link(tab, "comments", comments)
    numbers = enumerate(noted, block * _SHAPES_IN_A_BLOCK + 1)
    boxes = "".join(_box(edit, column, number) for number, column in numbers)
    xml = _DRAWING.format(block=block, boxes=boxes).encode()
    drawing = parts.add("vmlDrawing", "drawings/vmlDrawing{}.vml", xml)
    return markup.tag("legacyDrawing", parts.link(tab, "vmlDrawing", drawing))


def _text(row: int, column: int, heading: Heading) -> str:
    text = markup.quoted(markup.escaped(look.note(heading)))
    return (
        f'<comment ref="{Cell("", row, column).address}" authorId="0">'
        f'<text><t xml:space="preserve">{text}</t></text></comment>'
    )


def _box(edit: TabEdit, column: int, number: int) -> str:
    """A note's box. Each of its corners is given as a cell, and an offset in pixels."""
    row, height = edit.header_row, look.note_height(edit.headings[column])
    right, across = column + 1, look.NOTE_WIDTH
    while across >= (width := _pixels(edit.headings.get(right))):
        right, across = right + 1, across - width
    rows, down = divmod(height, _ROW_HEIGHT)
    anchor = f"{column + 1}, 0, {row + 1}, 0, {right}, {across}, {row + 1 + rows}, {down}"
    return _BOX.format(
        number=number, width=look.NOTE_WIDTH, height=height, anchor=anchor, row=row, column=column
    )


def _pixels(heading: Heading | None) -> int:
    return _CHARACTER_WIDTH * (heading.width if heading else _USUAL_WIDTH)
