"""Adding cell styles. They go after the workbook's own, whose numbers therefore stay."""

import posixpath
from itertools import count

from sheetsync.stores import look
from sheetsync.stores.xlsx import markup
from sheetsync.stores.xlsx.new_parts import NewParts
from sheetsync.stores.xlsx.package import path_of
from sheetsync.stores.xlsx.parent import Parent, extended
from sheetsync.stores.xlsx.reading import Workbook
from sheetsync.workbook.grid import Heading, TabEdit

_ORDER = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles")
_TYPEFACE = '<name val="Calibri"/><family val="2"/>'
_GENERAL, _TEXT = ("0", "General"), ("49", "@")
_FIRST_OWN_FORMAT = 164
# What the first entries of each list are taken to be. A library may leave any of them out.
_DEFAULTS = {
    "fonts": [f'<font><sz val="11"/>{_TYPEFACE}</font>'],
    "fills": [f'<fill><patternFill patternType="{each}"/></fill>' for each in ("none", "gray125")],
    "borders": ["<border><left/><right/><top/><bottom/><diagonal/></border>"],
    "cellStyleXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
    "cellXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'],
    "cellStyles": ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
}


class Styles:
    def __init__(self, parts: NewParts) -> None:
        self._parts, self._part = parts, _styles_part(parts)
        self._root = Parent(parts[self._part], _ORDER)
        self._lists = {
            name: Parent(self._root.find(name) or markup.tag(name, {"count": "0"}))
            for name in _DEFAULTS
        }
        for name, entries in self._lists.items():
            entries.children += map(str.encode, _DEFAULTS[name][len(entries.children) :])

    def header(self, heading: Heading) -> str:
        ink = f'<color rgb="FF{look.HEADER_TEXT}"/>'
        paint = f'<fgColor rgb="FF{look.colour(heading)}"/>'
        font = self._number("fonts", f'<font><b/><sz val="11"/>{ink}{_TYPEFACE}</font>')
        fill = self._number(
            "fills", f'<fill><patternFill patternType="solid">{paint}</patternFill></fill>'
        )
        attributes = f'fontId="{font}" fillId="{fill}" applyFont="1" applyFill="1"'
        return self._style(_GENERAL, attributes, 'vertical="center"')

    def body(self, heading: Heading, wraps: bool = False) -> str:
        """Numbers go to the left too, or they would run into the text beside them."""
        shape = _TEXT if heading.is_text else _GENERAL
        wrapping = ' vertical="top" wrapText="1"' if wraps else ""
        return self._style(shape, 'fontId="0" fillId="0"', f'horizontal="left"{wrapping}')

    def plain(self) -> str:
        return self._style(_GENERAL, 'fontId="0" fillId="0"', 'horizontal="general"')

    def _style(self, shape: tuple[str, str], attributes: str, alignment: str) -> str:
        return self._number(
            "cellXfs",
            f'<xf numFmtId="{self._format(*shape)}" {attributes} borderId="0" xfId="0" '
            f'applyNumberFormat="1" applyAlignment="1"><alignment {alignment}/></xf>',
        )

    def _format(self, usual: str, code: str) -> str:
        """A built-in format's number, unless the workbook has given that to another format."""
        listed = self._root.find("numFmts")
        codes = {each["numFmtId"]: each.get("formatCode") for each in markup.tags("numFmt", listed)}
        if codes.get(usual, code) == code:
            return usual
        numbers = map(str, count(_FIRST_OWN_FORMAT))
        number = next(each for each in numbers if codes.get(each, code) == code)
        if number not in codes:
            entry = markup.tag("numFmt", {"numFmtId": number, "formatCode": code})
            self._root.put(extended(listed, entry))
        return number

    def _number(self, name: str, entry: str) -> str:
        entries, xml = self._lists[name].children, entry.encode()
        if xml not in entries:
            entries.append(xml)
        return str(entries.index(xml))

    def save(self) -> None:
        for entries in self._lists.values():
            self._root.put(bytes(entries))
        self._parts[self._part] = bytes(self._root)


def with_a_plain_style(book: Workbook) -> tuple[Workbook, str]:
    """A style that shows a number as it is. That is the first, unless it was made a date, say."""
    if "0" not in book.contents.formats:
        return book, "0"
    parts = NewParts(book.package)
    styles = Styles(parts)
    plain = styles.plain()
    styles.save()
    return book.changed_to(parts.package()), plain


def with_text_styles(book: Workbook, edit: TabEdit) -> tuple[Workbook, dict[int, str]]:
    """The style of each new column that must be text."""
    headings = {at: each for at, each in edit.headings.items() if each.must_be_text}
    if not headings:
        return book, {}
    parts = NewParts(book.package)
    styles = Styles(parts)
    texts = {at: styles.body(each) for at, each in headings.items()}
    styles.save()
    return book.changed_to(parts.package()), texts


def _styles_part(parts: NewParts) -> str:
    """It is made if the workbook has none."""
    old, empty = parts.old, markup.document("styleSheet")
    # Some readers look for it by this name alone.
    usual = posixpath.join(posixpath.dirname(path_of(old.workbook)), "styles.xml")
    linked = next(iter(old.related(old.workbook, "styles").values()), "")
    part = linked or old.spelt(usual)
    if not old.has(part):
        parts.add_as("styles", part, empty)
    if not linked:
        parts.link(old.workbook, "styles", part)
    return part
