"""Reads a tab as tables: rows below headers, with headings such as Juryo or Day 3 among them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from sheetsync.league.problem import column_letters
from sheetsync.workbook.layouts import headers, headings
from sheetsync.workbook.layouts.headers import Head
from sheetsync.workbook.layouts.headings import BASHO, DAY, OTHER, Glossary, below, said_by
from sheetsync.workbook.layouts.rows import Area, Context, Line, Rows, Spot, Spots, stacked
from sheetsync.workbook.layouts.titles import is_a_rank
from sheetsync.workbook.reading import asides
from sheetsync.workbook.reading.header import Label

_OFTEN_MERGED = {"Basho", "Day", "Division", "Heya", "Rank", "Status"}
_NAMES = {"Shikona", "East", "West"}
_WORDS_IN_A_BOUT = 5  # The fewest, as in `Day 1: Aoi beat Beni`.
_LONGEST_HEADING = 3  # Cells, as in `Day 1 | Shonichi | 14 January`.


@dataclass(eq=False)
class _Table:
    head: Head
    under: Context
    lines: list[tuple[int, Line]] = field(default_factory=list)  # With their row's number.

    def __post_init__(self) -> None:
        self.places = {column: at for at, column in enumerate(self.head.labels)}
        self.meanings = [headings.meanings(each.text) for each in self.head.labels.values()]

    def take(self, area: Area, number: int, row: Spots) -> None:
        own = {at: row[column] for column, at in self.places.items() if column in row}
        if not own:
            return
        (at, first), *others = own.items()
        if asides.is_remark(first.value, [spot.value for _, spot in others]):
            return
        said = said_by(first) if len(own) <= _LONGEST_HEADING else {}
        # Under Rank, Ozeki with a name beside it is an entry.
        is_a_value = self.meanings[at] & said.keys() or headings.HEYA in said
        is_a_value = is_a_value or (
            "Rank" in self.meanings[at] and said.keys().isdisjoint((DAY, BASHO))
        )
        is_a_value = is_a_value or (
            is_a_rank(first.text)
            and any(self.meanings[n] & _NAMES and not said_by(spot) for n, spot in others)
        )
        if said and not (others and is_a_value):
            for _, spot in others:
                said = said_by(spot) | said
            self.under = below(self.under, said)
            if not (others and DAY in said):  # The first bout may be beside its day.
                return
            del own[at]
        elif not others and isinstance(first.value, str):
            self.under = {**self.under, OTHER: first}
        self.lines.append((number, Line(own | self._merged_down(area, number, own), self.under)))

    def _merged_down(self, area: Area, number: int, own: Spots) -> Spots:
        above = self.lines[-1][1].spots if self.lines and len(own) > 1 else {}
        return {
            at: above[at]
            for column, at in self.places.items()
            if (number, column) in area.merged
            and at in above
            and (self.meanings[at] & _OFTEN_MERGED or said_by(above[at]))
        }

    def rows(self, tab: str, shape: str) -> Rows:
        lines = [line for _, line in self.lines]
        labels = tuple(self.head.labels.values())
        # Under the title Injuries, POW is no attribute.
        title = lines[0].under.get(OTHER)
        for text in (*([title.text] if title else ()), tab):
            if headings.meanings(text) & headings.LISTS:
                labels = tuple(Label(each.text, each.group or text) for each in labels)
                break
        return Rows((tab,), labels, lines, shape, self.head.cells)


class _Reader:
    def __init__(self, area: Area, glossary: Glossary) -> None:
        self._area, self._glossary = area, glossary
        self.tables: list[_Table] = []
        self._open: dict[_Table, None] = {}  # A dict, used as a set that keeps its order.
        self._table_at: dict[int, _Table] = {}  # The open ones, by each of their columns.
        self._titles: list[tuple[int, Spot]] = []  # Cells in no table, with their column.
        self._header: tuple[int, Spots] = -2, {}
        self._seen: set[tuple[str, ...]] = set()
        for number, row in area.rows.items():
            self._read(number, row)

    def _read(self, number: int, row: Spots) -> None:
        rest = dict(row)
        for header in self._headers_in(number, row):
            self._begin(number, header)
            rest = {column: spot for column, spot in rest.items() if column not in header}
        across = said_by(next(iter(row.values()))) if len(row) == 1 else {}
        for table in self._open:
            is_spanned = (number, min(table.places)) in self._area.merged
            if across and (is_spanned or BASHO in across or len(self._open) == 1):
                table.under = below(table.under, across)
            else:
                table.take(self._area, number, rest)
        if len(rest) <= _LONGEST_HEADING or not self._open:
            self._titles += (
                (column, spot)
                for column, spot in rest.items()
                if column not in self._table_at and not across
            )
        if across and not self._open:
            self._titles += row.items()

    def _headers_in(self, number: int, row: Spots) -> list[Spots]:
        was, upper = self._header
        is_below = was == number - 1 and headers.is_a_lower_row(row, upper, self._glossary)
        # A row of groups, such as Kensho and Fatigue, can pass for a header.
        if was == number - 1 and not self._has_shikona(upper) and self._has_shikona(row):
            is_below = is_below or headers.is_a_header(row, self._glossary, is_first=True)
        if is_below or self._is_a_header(row):
            return [row]
        bands = list(headers.bands(self._area, row))
        return list(filter(self._is_a_header, bands)) if bands[1:] else []

    def _has_shikona(self, row: Spots) -> bool:
        return any("Shikona" in self._glossary(spot) for spot in row.values())

    def _is_a_header(self, row: Spots) -> bool:
        is_first = not any(column in self._table_at for column in row)
        return _texts(row) in self._seen or headers.is_a_header(row, self._glossary, is_first)

    def _begin(self, number: int, row: Spots) -> None:
        above = self._area.rows.get(number - 1, {})
        was, upper = self._header
        is_second = was == number - 1 and not any(table.lines for table in self._open)
        span = range(min(row) - 1, max(row) + 2)
        near = {column: spot for column, spot in above.items() if column in span}
        groups = upper if is_second else headers.groups_in(near, row)
        self._header = number, row
        self._seen.add(_texts(row))
        before = dict(self._table_at)
        for head in headers.heads_in(self._area, number, row, groups, self._glossary):
            ended = list(dict.fromkeys(before[at] for at in head.labels if at in before))
            for table in ended:
                if groups and table.lines and table.lines[-1][0] == number - 1:
                    table.lines.pop()
                self._close(table)
            under = ended[0].under if ended else self._context_of(head)
            table = _Table(head, {**below(under, head.said), **_other_in(under, head)})
            self._open[table] = None
            self._table_at |= dict.fromkeys(head.labels, table)
            self.tables.append(table)

    def _close(self, table: _Table) -> None:
        self._open.pop(table, None)
        for column in table.places:
            if self._table_at.get(column) is table:
                del self._table_at[column]

    def _context_of(self, head: Head) -> Context:
        under: Context = headings.said_by_the_tab(self._area.name)
        first, last = min(head.labels), max(head.labels)
        for column, spot in self._titles:
            said = said_by(spot)
            if not first - 1 <= column <= last:
                said = {what: each for what, each in said.items() if what == BASHO}
            under = below(under, said)
            if not said and first <= column <= last and isinstance(spot.value, str):
                under = {**under, OTHER: spot}
        return under


def _other_in(under: Context, head: Head) -> Context:
    return {OTHER: under[OTHER]} if OTHER in under and not head.said else {}


def _texts(row: Spots) -> tuple[str, ...]:
    return tuple(spot.text for spot in row.values())


def tables_in(area: Area, glossary: Glossary, shape: str = "") -> list[Rows]:
    """Tables with the same header become one."""
    alike: dict[tuple[object, ...], list[Rows]] = defaultdict(list)
    for table in _Reader(area, glossary).tables:
        if table.lines:
            rows = table.rows(area.name, shape)
            known = (label.keys for label in rows.labels if headings.meanings(label.text))
            alike[tuple(known)].append(rows)
    return [stacked(_with_the_same_unheaded(parts)) for parts in alike.values()]


def _with_the_same_unheaded(parts: list[Rows]) -> Iterator[Rows]:
    """Side by side, `Column B` of the first table is `Column G` of the second."""
    first = parts[0].labels
    for part in parts:
        labels = tuple(
            first[at] if at < len(first) and all(map(is_unheaded, (each, first[at]))) else each
            for at, each in enumerate(part.labels)
        )
        yield Rows(part.tabs, labels, part.lines, part.shape, part.headings)


def is_unheaded(label: Label) -> bool:
    return label.text.startswith("Column ")


def under_days(area: Area) -> list[Rows]:
    """A tab with no header: the rows below each day's heading, as far as the next to its right."""
    under: Context = headings.said_by_the_tab(area.name)
    said = {spot.at: said_by(spot) for spot in area.spots}
    dated = ([at for at, spot in row.items() if DAY in said[spot.at]] for row in area.rows.values())
    starts = max(dated, key=len, default=[])
    starts = starts if starts[1:] else [0]
    days = dict.fromkeys(starts, under)
    lines: list[Line] = []
    for row in area.rows.values():
        if len(row) == 1 and BASHO in (title := said[row[min(row)].at]):
            days = {start: {**each, BASHO: title[BASHO]} for start, each in days.items()}
        for start, end in pairwise((*starts, max(row) + 1)):
            spots = {at - start: spot for at, spot in row.items() if start <= at < end}
            for at in [at for at, spot in spots.items() if DAY in said[spot.at]][:1]:
                days[start] = {**days[start], **said[spots[at].at]}
                if len(spots) > 1 or len(spots[at].text.split()) < _WORDS_IN_A_BOUT:
                    del spots[at]
            if spots and DAY in days[start]:
                lines.append(Line(spots, days[start]))
    width = max((max(line.spots) + 1 for line in lines), default=0)
    labels = tuple(Label(f"Column {column_letters(at)}") for at in range(width))
    return [Rows((area.name,), labels, lines)] if lines else []
