"""The tab in which `adopt` keeps what the league calls each tab and column."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.problem import NOWHERE, Cell
from sheetsync.league.words import did_you_mean, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.header import Meaning, Naming, key_of
from sheetsync.workbook.reading.table import Row, Table, quoted
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.values import cells

T = TypeVar("T")

NOTHING = "Nothing"
FORM = "(sign-up form)"
"""Stands for the tab in a sign-up file of its own, whatever that is called."""

NAME = Column("Tab", cells.text, "", "Your tab's name.", required=True, width=24, is_text=True)
HEADING = Column(
    "Heading",
    cells.text,
    "",
    "Your column's heading. Leave it empty in the row that says what the whole tab is. For a "
    "header of two rows, put Upper / Lower.",
    required=True,
    width=44,
    is_text=True,
)
MEANS = Column(
    "Means",
    cells.text,
    "",
    f"What sheetsync calls that tab or column. Put {NOTHING} to have it left alone.",
    required=True,
    width=24,
)
BASHO = Column(
    "Basho",
    cells.text,
    "",
    "If the tab holds a single basho, that basho's name.",
    width=16,
    is_text=True,
)
TAB = Tab(
    "Sheetsync Mapping",
    "What your own tabs and columns mean. Moving in writes this tab, and you may correct it.",
    (NAME, HEADING, MEANS, BASHO),
)


@dataclass(frozen=True)
class Adopted:
    """One of the league's tabs."""

    name: str
    tab: Tab | None  # None if it is to be left alone.
    naming: Naming
    at: Cell = NOWHERE

    def lines(self) -> Iterator[dict[Column[Any], Value]]:
        means = self.tab.name if self.tab else NOTHING
        yield {NAME: self.name, HEADING: "", MEANS: means, BASHO: self.naming.basho}
        for heading, column, _ in self.naming.meanings.values():
            yield {
                NAME: self.name,
                HEADING: heading,
                MEANS: str(column.name) if column else NOTHING,
            }


Mapping = dict[str, Adopted]
"""By the key of the tab's name."""


def tab_called(value: Value, kinds: Iterable[Tab]) -> Tab | None:
    tabs = {tab.name: tab for tab in kinds}
    return _one_of(value, tabs)


def column_called(value: Value, tab: Tab) -> Column[Any] | None:
    return _one_of(value, {str(column.name): column for column in tab.readable})


def _one_of(value: Value, named: dict[str, T]) -> T | None:
    by_key = {squash(name): each for name, each in {**named, NOTHING: None}.items()}
    if (key := squash(cells.text(value))) not in by_key:
        hint = did_you_mean(cells.text(value), named) or f" Those are: {', '.join(named)}."
        raise cells.UnreadableError(f"{NOTHING}, or one of sheetsync's names", hint)
    return by_key[key]


def read(table: Table, kinds: Iterable[Tab]) -> Mapping:
    rows = list(table)
    for row in rows:
        row.need(NAME, "the name of one of your tabs")
        row.need(MEANS, f"what sheetsync calls it, or {NOTHING}")
    mapping: Mapping = {}
    for row in (row for row in rows if not (row.faulty or row.has(HEADING))):
        tab = row.read(MEANS, lambda value: tab_called(value, kinds), None)
        if key_of(row[NAME]) in mapping:
            row.fault(NAME, f"{quoted(row[NAME])} has two rows with no Heading. Keep one.")
        mapping[key_of(row[NAME])] = Adopted(row[NAME], tab, Naming({}, row[BASHO]), row.at(NAME))
    for row in (row for row in rows if not row.faulty and row.has(HEADING)):
        _add_meaning(row, mapping.get(key_of(row[NAME])))
    return mapping


def _add_meaning(row: Row, adopted: Adopted | None) -> None:
    if adopted is None:
        row.fault(NAME, f"{quoted(row[NAME])} needs a row with no Heading, to say what it is.")
    elif key_of(row[HEADING]) in adopted.naming.meanings:
        row.fault(HEADING, f"{quoted(row[HEADING])} has two rows. Keep one.")
    elif tab := adopted.tab:
        column = row.read(MEANS, lambda value: column_called(value, tab), None)
        meaning = Meaning(row[HEADING], column, row.at(HEADING))
        adopted.naming.meanings[key_of(row[HEADING])] = meaning


IF_YOU_KEEP_ONE = Advice(
    "If your sheet does have such a column, ",
    Pointer("correct the mapping", "change how it is read"),
    ".",
)


def correction(tab: str, heading: str, ours: str) -> Pointer:
    """It is typed in a terminal, and chosen from a list on a page."""
    return Pointer(
        f'give the correction "{tab}:{heading}={ours}"',
        f'choose {ours} over the column "{heading}"',
    )
