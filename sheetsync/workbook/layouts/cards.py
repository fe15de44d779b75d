"""Reads a tab as cards: a block for each rikishi, with each value beside or below its label."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress

from sheetsync.league.problem import NOWHERE
from sheetsync.league.words import fold
from sheetsync.workbook.layouts import headings
from sheetsync.workbook.layouts.card_entries import Entry, InnerTable, Scan
from sheetsync.workbook.layouts.headings import Glossary, below, said_by
from sheetsync.workbook.layouts.rows import Area, Context, Line, Rows, Spot, stacked
from sheetsync.workbook.layouts.titles import title_of
from sheetsync.workbook.reading.header import Label
from sheetsync.workbook.tabs import roster

SHAPE = "a card for each rikishi"
_FEWEST_LABELS = 3
_TITLE_ROWS = 4  # How far above its first label a card's title may be.
_OF_A_CAREER = {str(column.name) for column in roster.TAB.readable}
_SHIKONA = Label("Shikona")


@dataclass
class _Card:
    top: int
    entries: list[Entry] = field(default_factory=list)
    titles: list[Spot] = field(default_factory=list)
    tables: list[InnerTable] = field(default_factory=list)

    @property
    def first_row(self) -> int:
        return next((each for each in self.entries if each.is_known), self.entries[0]).row


def cards_in(area: Area, glossary: Glossary) -> list[Rows]:
    """The cards as rows, and then each small table that lies within a card."""
    scan = Scan(area, glossary)
    known = [entry for entry in scan.entries if entry.is_known]
    # F may be Footwork, but in a list of bouts it is a forfeit.
    words = {entry.label.text for entry in known if len(entry.label.text) > 1}
    words = {each for each in words if glossary(Spot(each, NOWHERE)) & _OF_A_CAREER}
    if len(words) < _FEWEST_LABELS:
        return []
    lefts, cards = _cards(known, scan.entries)

    def card_at(row: int, column: int) -> _Card:
        band = max(0, bisect_right(lefts, column) - 1)
        return cards[band][max(0, bisect_right(cards[band], row, key=lambda each: each.top) - 1)]

    for entry in scan.entries:
        card_at(entry.row, entry.column).entries.append(entry)
    for table in scan.tables:
        card_at(table.row, table.column).tables.append(table)
    every = sorted((c for band in cards for c in band if c.entries), key=lambda card: card.top)
    sections: list[tuple[int, Context]] = []
    for (row, column), spot in scan.loose.items():
        said, card = said_by(spot), card_at(row, column)
        if said.keys() & {headings.DIVISION, headings.STATUS, headings.HEYA} and (
            len(area.rows[row]) == 1
        ):
            sections.append((row, said))
        elif card.entries and row <= card.first_row + (len(every) == 1):
            card.titles.append(spot)
    return _as_rows(area.name, every, sections)


def _cards(known: list[Entry], every: list[Entry]) -> tuple[list[int], list[list[_Card]]]:
    """The left edge of each column of cards, and the cards in each from the top down."""
    counts = Counter(entry.label for entry in known)
    usual = Counter(counts.values()).most_common(1)[0][0]
    first = next(entry for entry in known if counts[entry.label] == usual)
    anchors = [entry for entry in known if entry.label == first.label]
    columns = sorted({entry.column for entry in anchors})
    indent = columns[0] - min(entry.column for entry in known)
    lefts = [column - indent for column in columns]
    bands: list[list[Entry]] = [[] for _ in lefts]
    for entry in (each for each in every if each.column >= lefts[0]):
        bands[bisect_right(lefts, entry.column) - 1].append(entry)
    earlier = {entry.label for entry in known[: known.index(first)]}
    cards = [list(_cards_down(band, first.label, earlier)) for band in bands]
    return list(compress(lefts, cards)), list(filter(None, cards))


def _cards_down(band: list[Entry], anchor: Label, earlier: set[Label]) -> Iterator[_Card]:
    """Each begins below the last, at the labels that come before the one which all cards have."""
    end, start = -1, None
    for entry in band:
        if entry.label == anchor:
            first = entry.row if start is None else start
            yield _Card(min(first, max(end + 1, first - _TITLE_ROWS)))
        if entry.label in earlier or "Shikona" in headings.meanings(entry.label.text):
            start = entry.row if start is None and entry.row > end else start
        elif entry.is_known or (start is None and entry.row <= end + 2):
            end, start = max(end, entry.row, (entry.spot and entry.spot.at.row) or 0), None


def _as_rows(tab: str, cards: list[_Card], sections: list[tuple[int, Context]]) -> list[Rows]:
    recurring = Counter(spot.text for card in cards for spot in card.titles)
    under: Context = headings.said_by_the_tab(tab)
    rows, inner = [], defaultdict(list)
    for card in cards:
        while sections and sections[0][0] <= card.first_row:
            under = below(under, sections.pop(0)[1])
        pairs = [(entry.label, entry.spot) for entry in card.entries]
        titles = [spot for spot in card.titles if len(cards) == 1 or recurring[spot.text] == 1]
        name = next(
            (s for each, s in pairs if s and "Shikona" in headings.meanings(each.text)), None
        )
        if not name and (name := _name_in(titles, tab if len(cards) == 1 else "", card)):
            pairs.insert(0, (_SHIKONA, name))
        spots = {at: spot for at, (_, spot) in enumerate(pairs) if spot}
        own = {**under, **_beside_the_name(card.titles, name)}
        cells = {at for entry in card.entries for at in entry.headings}
        rows.append(
            Rows((tab,), tuple(each for each, _ in pairs), [Line(spots, own)], SHAPE, cells)
        )
        for table in card.tables if name else ():
            assert name
            inner[table.rows.labels].append(table.of(_SHIKONA, name))
    return [stacked(rows), *map(stacked, inner.values())]


def _name_in(titles: list[Spot], tab: str, card: _Card) -> Spot | None:
    """A tab of one card is named for its rikishi, unless it has a name such as Sheet3."""
    named = [spot for spot in titles if isinstance(spot.value, str) and title_of(spot.text).shikona]
    named = [spot for spot in named if not said_by(spot.saying(title_of(spot.text).shikona))]
    shikona = title_of(tab).shikona
    for spot in (spot for spot in named if shikona and fold(shikona) in fold(spot.text)):
        return spot.saying(tab)
    if shikona and not re.fullmatch(r"(?i)(sheet|tab|card|rikishi|copy)?\W*[0-9]+", shikona):
        return Spot(tab, card.entries[0].headings[0])
    last = max((spot.at.row or 0 for spot in named), default=0)
    own = (spot for spot in named if spot.at.row == last)
    return next((spot.saying(title_of(spot.text).shikona) for spot in own), None)


def _beside_the_name(titles: list[Spot], name: Spot | None) -> dict[str, Spot]:
    """A rank, a player or a heya in the card's title."""
    found: dict[str, Spot] = {}
    for spot in titles:
        title = title_of(spot.text)
        told = {"Rank": title.rank, "Player": title.player, headings.STATUS: title.status}
        is_the_name = name is not None and spot.at == name.at
        others = title.rest if is_the_name else (title.shikona, *title.rest)
        for part in others if name and spot.at.row == name.at.row else ():
            told[headings.OTHER] = part
            found |= said_by(spot.saying(part))
        found |= {what: spot.saying(value) for what, value in told.items() if value}
    return found
