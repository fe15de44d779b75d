"""What the XML of one cell says, given the workbook's shared strings and number formats."""

import re
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sheetsync.stores.look import is_percent_format
from sheetsync.stores.xlsx.markup import element, unescaped
from sheetsync.stores.xlsx.package import Package
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values.times import from_serial


class Format(Enum):
    PERCENT = auto()
    DATE = auto()
    DURATION = auto()


_BUILT_IN = {
    **dict.fromkeys((9, 10), Format.PERCENT),
    # From 27 to 36 and 50 to 58, the dates of Japanese, Chinese and Korean Excel.
    **dict.fromkeys((*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)), Format.DATE),
    46: Format.DURATION,
}
_DAYS_TO_1904, _DAYS_TO_9999 = 1462, 2_900_000


class Content(NamedTuple):
    value: Value
    style: str
    is_formula: bool
    is_uncalculated: bool


class Contents(dict[bytes, Content]):
    """Parsed cells, keyed by their XML after the address, as most cells repeat another."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self.formats = _formats(package)
        options = package.outline.find("{*}workbookPr")
        is_1904 = options is not None and options.get("date1904") in ("1", "true")
        self._first_day = _DAYS_TO_1904 if is_1904 else 0

    def __missing__(self, xml: bytes) -> Content:
        cell = element(b"<c" + xml)
        kind, style, stored = cell.get("t", "n"), cell.get("s", "0"), cell.findtext("v", "")
        is_formula = cell.find("f") is not None
        if (inline := cell.find("is")) is not None:
            value: Value = _text(inline)
        elif kind in ("str", "inlineStr"):
            value = unescaped(stored)
        else:
            value = self._value(kind, stored.strip(), style) if stored.strip() else ""
        is_uncalculated = is_formula and not stored.strip() and kind not in ("str", "inlineStr")
        self[xml] = content = Content(value, style, is_formula, is_uncalculated)
        return content

    def _value(self, kind: str, stored: str, style: str) -> Value:
        try:
            match kind:
                case "n":
                    return self._number(float(stored), self.formats.get(style))
                case "d":
                    return datetime.fromisoformat(stored).replace(tzinfo=None)
        except ValueError:
            return stored
        if kind == "s":
            return _text(element(b"<si" + self._shared_strings[int(stored)]))
        return stored in ("1", "true") if kind == "b" else stored

    def _number(self, number: float, shape: Format | None) -> Value:
        if shape in (None, Format.PERCENT) or not 0 <= number < _DAYS_TO_9999:
            return number
        if shape is Format.DURATION:
            return timedelta(days=number)
        return from_serial(number).time() if number < 1 else from_serial(number + self._first_day)

    @cached_property
    def _shared_strings(self) -> list[bytes]:
        """Cut apart but not parsed, as most belong to old rows."""
        [part] = self._package.related(self._package.workbook, "sharedStrings").values()
        strings = self._package.xml(part).split(b"<si")[1:]
        if strings:
            strings[-1] = re.split(rb"<extLst|</sst", strings[-1])[0]
        return strings


def _text(string: Element) -> str:
    """Plain or in runs, and without the reading that Japanese Excel keeps beside a name."""
    runs = (run.findtext("t", "") for run in string.findall("r"))
    return unescaped(string.findtext("t", "") + "".join(runs))


def _formats(package: Package) -> dict[str, Format]:
    """The styles that show a number as a percentage, a date or a duration."""
    formats = {}
    for part in filter(package.has, package.related(package.workbook, "styles").values()):
        styles = package.tree(part)
        known = _BUILT_IN | {
            int(each.attrib["numFmtId"]): _format_of(each.get("formatCode", ""))
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        for style, entry in enumerate(styles.iterfind("{*}cellXfs/*")):
            each = next(entry.iterfind(".//{*}xf"), entry)  # Hancom wraps some in alternatives.
            if shape := known.get(int(each.get("numFmtId", 0))):
                formats[str(style)] = shape
    return formats


def _format_of(pattern: str) -> Format | None:
    if is_percent_format(pattern):
        return Format.PERCENT
    bare = re.sub(r'"[^"]*"|[\\_*].', "", pattern).partition(";")[0].lower()
    if re.search(r"\[[hms]+\]", bare):
        return Format.DURATION
    return Format.DATE if re.search("[dmyhs]", re.sub(r"\[[^][]*\]", "", bare)) else None
