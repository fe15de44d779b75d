"""The files of a report that a spreadsheet opens: CSV, and the team's worksheet."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from io import BytesIO
from itertools import chain
from math import isnan
from operator import getitem
from typing import Any, NamedTuple

from sheetsync.reports.tables import Tables
from sheetsync.reports.tables.table import ReportTable
from sheetsync.workbook.grid import Heading, TabEdit

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_FORMULA_WITHIN = re.compile(r";(?=[=+@-])")  # Much of Europe's Excel starts a cell at a semicolon.

_WORKSHEET = (
    Heading("Basho", "The coming basho.", 16, is_text=True),
    Heading("Rank", "These stay where they are, and people move past them.", 9),
    Heading("Shikona", "Move it together with the cells to its right.", 26, is_text=True),
    Heading("Drafted", "The rank that the draft gave.", 10, by_tool=True),
    Heading("Was", "Rank and record in the last basho.", 16, by_tool=True),
    Heading("Why", "The reason for the drafted rank.", 80, by_tool=True),
)
_STEPS = (
    "1. To move someone, cut their cells in columns C to F. The ranks in column B stay put.",
    "2. Right-click column C at the new rank, and choose Insert Cut Cells.",
    "    Outside Excel: insert cells there, shifting down; paste; delete the gap, shifting up.",
    "3. To change the ranks themselves, as for a third Sekiwake, retype them in column B.",
    "4. Copy columns A to C, without the headings, below the last row of the Banzuke tab.",
    "    If that tab has rows for this basho already, delete them first.",
    "5. `sheetsync banzuke` checks the result, and `sheetsync ready` applies it.",
)


def as_csv(table: ReportTable[Any]) -> bytes:
    """With a byte-order mark for Excel."""
    columns = [_CsvColumn() for _ in table.headings]
    file = BytesIO()
    file.write(BOM_UTF8)
    for row in chain([table.headings], table.rows):
        file.write(b",".join(map(getitem, columns, row)) + b"\r\n")
    return file.getvalue()


class _CsvColumn(dict[str | float, bytes]):
    """Cells by their value. Most values recur, so each is spelt only once."""

    def __missing__(self, value: str | float) -> bytes:
        return self.setdefault(value, _csv_cell(value))


def _csv_cell(value: str | float) -> bytes:
    """Text is quoted, with an apostrophe before what looks like a formula. A number is bare."""
    if isinstance(value, str):
        text = _FORMULA_WITHIN.sub(";'", value).replace('"', '""')
        return (f'"\'{text}"' if _FORMULA.match(value) else f'"{text}"').encode()
    return b'""' if isnan(value) else str(value).encode()


class WorksheetLine(NamedTuple):
    basho: str
    rank: str
    shikona: str
    drafted: str
    was: str
    why: str


def worksheet(tables: Tables) -> bytes | None:
    drafted = tables.survey.drafted
    if drafted is None:
        return None
    name = drafted.directory.name_to_write
    return worksheet_of(
        WorksheetLine(row.basho, row.rank, name(row.id), row.rank, row.was, row.why)
        for row in tables["draft"].rows
        if row.rank
    )


def worksheet_of(lines: Iterable[WorksheetLine]) -> bytes:
    from sheetsync.stores.xlsx.creating import create  # In mid-basho, openpyxl is not needed.

    ranks = TabEdit(
        "Banzuke",
        is_new=True,
        is_for_printing=True,
        headings=dict(enumerate(_WORKSHEET)),
        appended=[dict(enumerate(line)) for line in lines],
    )
    steps = TabEdit(
        "How to",
        is_new=True,
        is_for_printing=True,
        headings={0: Heading("How to use this worksheet", "It is the team's to change.", 90)},
        appended=[{0: step} for step in _STEPS],
    )
    return create([ranks, steps])
