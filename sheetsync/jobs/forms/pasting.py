"""Many rows at once, as copied from a spreadsheet or typed one to a line."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.entries.job import plan_entries
from sheetsync.jobs.entries.records import Entry, EntryResult
from sheetsync.jobs.entries.shown_rows import tab_named
from sheetsync.league.attributes import Attribute
from sheetsync.league.rank import Rank, Title
from sheetsync.league.readying import BUILDS
from sheetsync.league.words import nearest, squash, tidy
from sheetsync.workbook.reading.header import Label
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.study.vocabulary import known
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.values import cells

MOST_LINES = 1000
_ATTRIBUTES = tuple(map(str, Attribute))
_STAT_LINE = "Stat Line"
_BULLET = re.compile(r"^(?:[*\u2022-]|[0-9]{1,3}[.)]) +")


@dataclass(frozen=True)
class PastedLine:
    text: str
    values: dict[str, str]  # By the names of the tab's columns.
    unread: tuple[str, ...] = ()  # Cells for which there is no column.


@dataclass(frozen=True)
class PastedRows:
    lines: tuple[PastedLine, ...]
    unread_headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tried(Query[tuple[EntryResult, ...]]):
    """What would come of those entries."""

    entries: tuple[Entry, ...]

    def answer(self, books: Books) -> tuple[EntryResult, ...]:
        return plan_entries(books.master(), self.entries)[0]


def read_rows(tab_name: str, text: str) -> PastedRows:
    """With no headings, cells go by the tab's columns, and the roster's by what each looks like."""
    tab = tab_named(tab_name)
    lines = [(line, row) for line in text.splitlines() if any(row := _cells(line, "\t" in text))]
    header = lines[0][1] if lines else []
    names = [_column_headed(tab, heading) for heading in header]
    if not {each.name for each in tab.subjects} & set(names):
        if tab is roster.TAB:
            return PastedRows(tuple(_rikishi(*each) for each in lines))
        usual = [str(column.name) for column in tab.columns if not column.by_tool]
        return PastedRows(tuple(_under(usual, *each) for each in lines))
    names = [name if name not in names[:place] else "" for place, name in enumerate(names)]
    unread = tuple(each for each, name in zip(header, names, strict=True) if each and not name)
    return PastedRows(tuple(_under(names, *each) for each in lines[1:]), unread)


def _cells(line: str, has_tabs: bool) -> list[str]:
    mark = "\t" if has_tabs else max(",;|", key=line.count)
    line = _BULLET.sub("", line.replace("\uff0c", ",").replace("\u3001", ","))
    found = csv.reader([line[: csv.field_size_limit()]], delimiter=mark, skipinitialspace=True)
    return list(map(tidy, next(found, [])))


def _column_headed(tab: Tab, heading: str) -> str:
    found = known(Label(heading), tab) if heading else None
    if found and found[1].name in (_STAT_LINE, roster.TRAINED_LINE.name) and tab is roster.TAB:
        return roster.BUILD.name if squash(heading) == "build" else _STAT_LINE
    return str(found[1].name) if found and found[1] in tab.columns and not found[1].by_tool else ""


def _under(names: Sequence[str], text: str, row: Sequence[str]) -> PastedLine:
    values = {name: cell for name, cell in zip(names, row, strict=False) if name and cell}
    line, unread = values.pop(_STAT_LINE, ""), list(filter(None, row[len(names) :]))
    if _reads(cells.stat_line, values.get(roster.BUILD.name, "")):
        line = values.pop(roster.BUILD.name)
    if line and not values.keys() & set(_ATTRIBUTES):
        if _reads(cells.stat_line, line):
            values |= zip(_ATTRIBUTES, map(str, cells.stat_line(line)), strict=True)
        else:
            unread.append(line)
    return PastedLine(text, values, tuple(unread))


def _rikishi(text: str, row: Sequence[str]) -> PastedLine:
    """Ranks, builds, statuses and numbers are plain. The rest are shikona, heya and player."""
    values: dict[str, str] = {}
    numbers: list[str] = []
    words: list[str] = []
    for cell in filter(None, row) if row[1:] else _by_spaces(row[0]):
        columns = (each for each in (roster.RANK, roster.BUILD, roster.STATUS))
        column = next((c for c in columns if c.name not in values and _reads(c.parse, cell)), None)
        if _reads(cells.stat_line, cell) or cell.isdecimal():
            numbers += re.findall(r"\d+", cell)
        elif column:
            values[str(column.name)] = cell
        else:
            words.append(cell)
    if roster.STATUS.name not in values:
        values |= _slips(words, values, bool(numbers))
    values |= zip(("Shikona", "Heya", "Player"), words, strict=False)
    if len(numbers) == len(_ATTRIBUTES):
        return PastedLine(
            text, values | dict(zip(_ATTRIBUTES, numbers, strict=True)), (*words[3:],)
        )
    return PastedLine(text, values, (*words[3:], *numbers))


def _slips(words: list[str], values: dict[str, str], has_numbers: bool) -> dict[str, str]:
    """Take a misspelt rank or build out of `words`, so that the line's fault quotes it."""
    needed = {roster.RANK.name: [str(Rank(each)) for each in Title]}
    if not has_numbers:
        needed[roster.BUILD.name] = list(BUILDS)
    found = {}
    for name in (each for each in needed if each not in values):
        if slip := next((word for word in words[1:] if nearest(word, needed[name])), None):
            words.pop(words.index(slip, 1))
            found[str(name)] = slip
    return found


def _by_spaces(line: str) -> list[str]:
    """Plain words that stand together are one name."""
    found: list[str] = []
    was_plain = False
    for word in line.split():
        parsers = (cells.rank, roster.BUILD.parse, roster.STATUS.parse)
        is_plain = not (word[0].isdecimal() or any(_reads(each, word) for each in parsers))
        found.append(f"{found.pop()} {word}" if is_plain and was_plain else word)
        was_plain = is_plain
    return found


def _reads(parse: cells.Parser[object], text: str) -> bool:
    try:
        parse(text)
    except cells.UnreadableError:
        return False
    return True
