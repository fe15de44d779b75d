"""The XML of a workbook's parts, and the one plain spelling of it that the other modules search.

Excel, LibreOffice and Google all write that spelling: UTF-8, no prefix on a tag, and each row and
cell with its address first. A part that is spelt in another way is respelt when it is opened.
"""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from sheetsync.league.problem import column_letters

SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SAMPLE = 100_000  # Bytes at each end. A program spells the whole of a part in one way.
# But one that sorts attributes puts a height before the address, in just the rows that have one.
_UNUSUAL_ROW = re.compile(rb'w(?<=<row)(?! r="\d)[\s/>]')  # The rare letter first, for speed.
_PLAIN_START = re.compile(rb"""(?:\xef\xbb\xbf)?(<\?xml[^>]*>)?\s*<\w+\s""")
_OTHER_ENCODING = re.compile(rb"""encoding=["'](?!utf-8)""", re.IGNORECASE)
_UNUSUAL = re.compile(
    rb"""<(?: !                                # A comment, CDATA or an entity.
            | c (?!\ r="[A-Z]+\d+") [\s/>]
            | /\w+\s
            | \w+:(?:sheetData|si)[\s/>]
            | \w+\ \w+='
    )""",
    re.VERBOSE,
)
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;"}
    | {"\t": "&#9;"}
)
_NOT_IN_XML = r"\x00-\x08\x0b-\x1f\ufffe\uffff"
_NEEDS_ESCAPING = re.compile(rf"_(?=x[0-9A-Fa-f]{{4}}[_{_NOT_IN_XML}])|[{_NOT_IN_XML}]")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")


def element(xml: bytes) -> Element:
    """Any scrap of a part. Prefixes are left as they are, as it declares none."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def tags(name: str, xml: bytes) -> list[dict[str, str]]:
    """The attributes of each tag of that name."""
    found = re.findall(rb"<%b\s[^>]*?(?=/?>)" % name.encode(), xml)
    return [element(tag + b"/>").attrib for tag in found]


def tag(name: str, attributes: dict[str, str], end: str = "/>") -> bytes:
    spelt = "".join(f' {key}="{quoted(value)}"' for key, value in attributes.items())
    return f"<{name}{spelt}{end}".encode()


def document(root: str, inside: str = "", namespace: str = SPREADSHEET) -> bytes:
    return _DECLARATION + f'<{root} xmlns="{namespace}">{inside}</{root}>'.encode()


def quoted(text: str) -> str:
    return text.translate(_ENTITIES)


def escaped(text: str) -> str:
    """In the file `_x001B_` stands for a character that XML lacks, or for the _ of a lookalike."""
    return _NEEDS_ESCAPING.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    halves = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)  # An emoji may come as two.
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def column_of(letters: str) -> int:
    column = 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1


def place_of(address: str) -> tuple[int, int]:
    """`C7` is row 6, column 2."""
    found = _ADDRESS.fullmatch(address)
    if not found:
        raise ValueError(f"{address!r} is not an address.")
    return int(found[2]) - 1, column_of(found[1])


def corners(reference: str) -> tuple[tuple[int, int], tuple[int, int]]:
    first, _, last = reference.partition(":")
    return place_of(first), place_of(last or first)


def plain(xml: bytes) -> bytes:
    start = _PLAIN_START.match(xml)
    is_usual = start and not _OTHER_ENCODING.search(start[1] or b"")
    sample = xml[: xml.rfind(b"<", 0, _SAMPLE)] + xml[-_SAMPLE:] if len(xml) > _SAMPLE else xml
    is_plain = is_usual and not _UNUSUAL.search(sample) and not _UNUSUAL_ROW.search(xml)
    return xml if is_plain else _Respelling().of(xml)


class _Respelling:
    def __init__(self) -> None:
        self._out = bytearray()
        self._prefixes: tuple[str, ...] | None = None
        self._row, self._column = 0, -1

    def of(self, xml: bytes) -> bytes:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._refuse
        parser.Parse(xml, True)
        return _DECLARATION + self._out

    def _refuse(self, *_: object) -> None:
        raise ValueError("No workbook declares entities, and they can grow without end.")

    def _bare(self, name: str) -> str:
        prefix, _, bare = name.rpartition(":")
        return bare if prefix in (self._prefixes or ()) else name

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._prefixes is None:
            prefix = name.rpartition(":")[0]
            own = attributes.get(f"xmlns:{prefix}" if prefix else "xmlns", "")
            self._prefixes = tuple(key[6:] for key, each in attributes.items() if each == own)
            attributes = {**attributes, "xmlns": own}
        name = self._bare(name)
        if name == "row":
            self._row, self._column = int(attributes.pop("r", self._row + 1)), -1
            attributes = {"r": str(self._row), **attributes}
        elif name == "c":
            address = attributes.pop("r", "")
            self._column = place_of(address)[1] if address else self._column + 1
            attributes = {"r": f"{column_letters(self._column)}{self._row}", **attributes}
        self._out += tag(name, attributes, ">")

    def _end(self, name: str) -> None:
        self._out += f"</{self._bare(name)}>".encode()

    def _text(self, text: str) -> None:
        self._out += (text if text.strip(" \n\t") == "" else quoted(text)).encode()
