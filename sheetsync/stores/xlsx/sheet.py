"""The XML of one tab, in which any row is found without parsing those before it."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from sheetsync.league.problem import column_letters
from sheetsync.stores.xlsx import markup
from sheetsync.stores.xlsx.contents import Content, Contents
from sheetsync.stores.xlsx.package import as_a_workbook
from sheetsync.workbook.grid import Value

_AFTER_THE_ADDRESS = rb'"([^>/]*+(?:/>|>(?:<v>[^<]*+</v></c>|.*?</c>)))'
CELL = re.compile(rb'<c r="([A-Z]{1,3})\d+' + _AFTER_THE_ADDRESS, re.DOTALL)
_ROW = re.compile(rb'<row r="(\d{1,7})"')
_ANY_CELL = re.compile(rb"<c[\s/>]")
_FORMULA = re.compile(rb"<f[\s/>]")
_FORMATTED = re.compile(rb'customFormat="(1|true)"')
_STYLE = re.compile(rb'\ss="(\d+)"')
_CHECKED_AT_ONCE = 1_000_000  # Bytes. The order of later rows is checked as they are read.
_RECENT_ROWS = 64  # Whose cells are kept: a job asks several things about each row.
_NO_ROW = sys.maxsize


@cache
def column_of(letters: bytes) -> int:
    return markup.column_of(letters.decode())


class Sheet:
    """`head`, then the rows from `start` to `end` of `xml`, then `tail`."""

    def __init__(self, book: str, name: str, xml: bytes, contents: Contents) -> None:
        self.book, self.name, self.xml, self.contents = book, name, xml, contents
        opening = xml.index(b"<sheetData")
        self.start = xml.index(b">", opening) + 1
        is_empty = xml.endswith(b"/>", 0, self.start)
        self.end = self.start if is_empty else xml.rindex(b"</sheetData>")
        self.head = xml[:opening]
        self.tail = xml[self.end if is_empty else self.end + len(b"</sheetData>") :]
        self.columns = markup.tags("col", self.head)
        numbers = list(map(int, _ROW.findall(xml, self.start, self.start + _CHECKED_AT_ONCE)))
        if numbers != sorted(set(numbers)):
            raise ValueError("The rows are out of order.")
        self._offsets: dict[int, int] = {}
        self._recent: dict[int, dict[int, Content]] = {}

    def _first_row_from(self, offset: int) -> tuple[int, int]:
        """The number and offset of the first row that starts at or after `offset`."""
        found = _ROW.search(self.xml, offset, self.end)
        return (int(found[1]) - 1, found.start()) if found else (_NO_ROW, self.end)

    def offset_of(self, row: int) -> int:
        """Where the row starts, or where it would go."""
        if row not in self._offsets:
            offsets = range(self.start, self.end)
            before = bisect_left(offsets, row, key=lambda at: self._first_row_from(at)[0])
            return self._first_row_from(self.start + before)[1]
        return self._offsets[row]

    def span_of(self, row: int) -> tuple[int, int]:
        """Where the row starts and ends: at the same place, if the file leaves it out."""
        found, start = self._first_row_from(self.offset_of(row))
        following, end = self._first_row_from(start + 1) if found == row else (found, start)
        if following <= row:
            raise ValueError("The rows are out of order.")
        self._offsets[row], self._offsets[row + 1] = start, end
        return start, end

    def row_xml(self, row: int) -> bytes:
        start, end = self.span_of(row)
        return self.xml[start:end]

    def cells(self, row: int) -> Mapping[int, Content]:
        """The row's cells, by column."""
        if (cells := self._recent.get(row)) is None:
            if len(self._recent) >= _RECENT_ROWS:
                self._recent.clear()
            cells = self._recent[row] = self._parse(row)
        return cells

    def _parse(self, row: int) -> dict[int, Content]:
        try:
            xml, contents = self.row_xml(row), self.contents
            cells = {column_of(letters): contents[rest] for letters, rest in CELL.findall(xml)}
            # The count is quicker, but takes the <color> of a coloured word for a cell.
            if len(cells) != xml.count(b"<c") and len(cells) != len(_ANY_CELL.findall(xml)):
                raise ValueError("A cell is there twice, or is spelt unlike the others.")
        except Exception:
            # This rewords the error. It is entered only on failure, as wrapping all the parsing
            # would double a row's cost.
            with as_a_workbook(self.book):
                raise
        return cells

    def column(self, column: int, height: int) -> list[Value]:
        """A value for each row, from one search. Its pattern starts at the letters, for speed."""
        letters = column_letters(column).encode()
        address = rb'%b(?<=<c r="%b)' % (letters, letters)
        end = self.offset_of(height)
        cell = re.compile(rb"%b\d+%b" % (address, _AFTER_THE_ADDRESS), re.DOTALL)
        found = cell.findall(self.xml, self.start, end)
        with as_a_workbook(self.book):
            known = {rest: self.contents[rest].value for rest in set(found)}
        values = list(map(known.__getitem__, found))
        if len(values) == height:
            return values
        numbers = re.compile(rb'%b(\d+)"' % address).findall(self.xml, self.start, end)
        by_number = dict(zip(map(int, numbers), values, strict=False))
        return [by_number.get(row + 1, "") for row in range(height)]

    def rows_upwards(self) -> Iterator[int]:
        """From the bottom, the rows that may hold a value or formula, and not only formats."""
        end = self.end
        while end > self.start:
            start = max(self.start, self.xml.rfind(b"<row ", self.start, end))
            if any(self.xml.find(sign, start, end) >= 0 for sign in (b"<v", b"<is", b"<f")):
                yield self._first_row_from(start)[0]
            end = start

    @cached_property
    def has_formulas(self) -> bool:
        last = self.xml.rfind(b"<f", self.start, self.end)  # Twice as fast as find.
        # It may be the <family> of a word in another font.
        return last >= 0 and _FORMULA.search(self.xml, self.start, self.end) is not None

    def style_at(self, row: int, column: int) -> str:
        """A cell that the file leaves out has the style of its row, or else of its column."""
        if cell := self.cells(row).get(column):
            return cell.style
        xml = self.row_xml(row)
        own = xml[: xml.find(b">") + 1]
        if _FORMATTED.search(own) and (style := _STYLE.search(own)):
            return style[1].decode()
        return self.column_at(column).get("style", "0")

    def column_at(self, column: int) -> dict[str, str]:
        """The column's width, style and other attributes."""
        ours = (each for each in self.columns if int(each["min"]) <= column + 1 <= int(each["max"]))
        return next(ours, {})
