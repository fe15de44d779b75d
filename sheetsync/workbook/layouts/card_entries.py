"""Pairing each label on a card with its value."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

from sheetsync.league.attributes import Attribute
from sheetsync.league.problem import Cell
from sheetsync.league.words import fold
from sheetsync.workbook.grid import Place
from sheetsync.workbook.layouts.headings import LISTS, LONGEST, Glossary, is_a_number, said_by
from sheetsync.workbook.layouts.rows import Area, Line, Rows, Spot
from sheetsync.workbook.reading.header import Label

_ATTRIBUTES = frozenset(map(str, Attribute))
_HOLD_ATTRIBUTES = {"Toward", "Boosts", "Injuries", "Injury Count", "Momentum", "Heya Bonus"}
_LINES, _CORNERS = {"Trained Line"}, ("attribute", "stat")
_BETWEEN_ENTRIES = re.compile(r"\n|;| [|\u00b7\u2022] |, (?=[^\d,:()]{1,40}:[^()]*(?:\(|$))")
_LABEL_AND_VALUE = re.compile(r"([^:=]{1,40}?) ?[:=] ?(.+)|([^\d:=]{1,40}) ([0-9].*)")


class Entry(NamedTuple):
    row: int
    column: int
    label: Label
    spot: Spot | None  # None if it is left empty.
    headings: tuple[Cell, ...]
    is_known: bool = True


class InnerTable(NamedTuple):
    """Such as the past basho or the bouts of the card's rikishi."""

    row: int
    column: int
    rows: Rows

    def of(self, label: Label, name: Spot) -> Rows:
        at = len(self.rows.labels)
        lines = [Line({**line.spots, at: name}, line.under) for line in self.rows.lines]
        return replace(self.rows, labels=(*self.rows.labels, label), lines=lines)


class Scan:
    """Goes through a tab once. `loose` has the cells that are neither a label nor a value."""

    def __init__(self, area: Area, glossary: Glossary) -> None:
        self._area, self._glossary = area, glossary
        self._texts = Counter(spot.value for spot in area.spots)
        self._taken: set[Place] = set()
        self._label_columns: set[int] = set()
        self.entries: list[Entry] = []
        self.tables: list[InnerTable] = []
        self.loose: dict[Place, Spot] = {}
        for row, spots in area.rows.items():
            for column, spot in spots.items():
                if (row, column) not in self._taken:
                    self._read(row, column, spot)
        self.entries.sort(key=lambda entry: (entry.row, entry.column))

    def _read(self, row: int, column: int, spot: Spot) -> None:
        run = list(takewhile(lambda each: not is_a_number(each[1]), self._along(row, column)))
        known = [self._glossary(each) for _, each in run]
        if sum(map(bool, known)) > 1 and self._is_a_header(row, run, known):
            self._read_below(row, run, {name for each in known for name in each})
        elif self._heads_the_attributes(row, column):
            self._taken |= {(row, at) for at, _ in run}
        elif inline := self._inline(row, column, spot):
            self.entries += inline
        elif run and (known[0] or self._is_another_label(row, column, spot)):
            self._read_beside(row, column, spot)
        else:
            self.loose[row, column] = spot

    def _heads_the_attributes(self, row: int, column: int) -> bool:
        """As `Attribute | Base | Injury` does, whose cells are read with each row below."""
        is_above = self._glossary(self._area.get(row + 1, column)) & _ATTRIBUTES
        spot = self._area.get(row, column)
        is_a_corner = spot and (self._glossary(spot) & _LINES or fold(spot.text) in _CORNERS)
        return bool(is_above and is_a_corner and self._columns_above(row + 1, column))

    def _along(self, row: int, column: int) -> Iterator[tuple[int, Spot]]:
        """The cells from there rightwards, up to an empty one."""
        for at in count(column):
            if (spot := self._area.get(row, at)) and (row, at) not in self._taken:
                yield at, spot
            elif (row, at) not in self._area.merged:
                return

    def _is_a_header(
        self, row: int, run: list[tuple[int, Spot]], known: list[frozenset[str]]
    ) -> bool:
        """Labels side by side, and not `Heya | Takasago | Rank | M3e` or `Toward | Power`."""
        if len(run) < 2 or not (known[0] and known[1]) or 2 * sum(map(bool, known)) <= len(run):
            return False
        if known[0] & _HOLD_ATTRIBUTES and known[1] & _ATTRIBUTES:
            return False
        under = [spot for at, _ in run if (spot := self._area.get(row + 1, at))]
        return bool(under) and not all(self._glossary(spot) for spot in under[:1])

    def _read_below(self, row: int, run: list[tuple[int, Spot]], names: set[str]) -> None:
        self._taken |= {(row, at) for at, _ in run}
        if "Opponent" in names or ("Basho" in names and names & {"Record", "Wins"}):
            self._read_table(row, run)
            return
        left = run[0][0] - 1
        for number in count(row + 1):
            # Each row may have a name at its left, such as Base and Injuries.
            name = self._area.get(number, left) if names >= _ATTRIBUTES else None
            is_named = name and not is_a_number(name) and (number, left) not in self._taken
            values = [self._area.get(number, at) for at, _ in run]
            if number > row + 1 and not (is_named and self._are_amounts(values)):
                return
            self._taken |= {(number, at) for at, _ in run} | (
                {(number, left)} if is_named else set()
            )
            for (at, label), value in zip(run, values, strict=True):
                text = f"{name.text} {label.text}" if name and is_named else label.text
                group = "" if is_named else self._group_above(row, run[0][0], label)
                cells = (label.at, name.at) if name and is_named else (label.at,)
                self._add(Entry(row, at, Label(text, group), value, cells))

    @staticmethod
    def _are_amounts(values: list[Spot | None]) -> bool:
        filled = [spot for spot in values if spot]
        return (all(map(is_a_number, filled)) and len(filled) != 1) or (
            len(filled) == 1 and values[0] is None and is_a_number(filled[0])
        )

    def _read_table(self, row: int, run: list[tuple[int, Spot]]) -> None:
        title = self._area.get(row - 1, run[0][0])
        lines, under = [], said_by(title) if title else {}
        for number in count(row + 1):
            found = ((place, self._area.get(number, at)) for place, (at, _) in enumerate(run))
            spots = {place: spot for place, spot in found if spot}
            if len(spots) < 2:
                break
            self._taken |= {(number, at) for at, _ in run}
            lines.append(Line(spots, under))
        labels = tuple(Label(spot.text) for _, spot in run)
        rows = Rows((self._area.name,), labels, lines, "on the cards", {s.at for _, s in run})
        self.tables.append(InnerTable(row, run[0][0], rows))

    def _inline(self, row: int, column: int, spot: Spot) -> list[Entry]:
        """`Focus: 12`, or several such in one cell."""
        is_text = isinstance(spot.value, str) and not self._glossary(spot)
        parts = _BETWEEN_ENTRIES.split(str(spot.value)[: 4 * LONGEST]) if is_text else []
        entries = []
        for match in filter(None, (_LABEL_AND_VALUE.fullmatch(each.strip()) for each in parts)):
            label, value = filter(None, match.groups())
            is_known = bool(self._glossary(spot.saying(label)))
            entries.append(
                Entry(row, column, Label(label), spot.saying(value), (spot.at,), is_known)
            )
        return entries if any(entry.is_known for entry in entries) else []

    def _is_another_label(self, row: int, column: int, spot: Spot) -> bool:
        """Whether it is a label that we do not know, such as Notes.

        The name at the top of a card is not a label.
        """
        beside = self._area.get(row, column + 1)
        if spot.text.endswith(":"):
            return True
        if column not in self._label_columns or not beside or self._glossary(beside):
            return False
        is_within = (row - 1, column) in self._taken
        return self._texts[spot.value] > 1 or (is_within and is_a_number(beside))

    def _read_beside(self, row: int, column: int, spot: Spot) -> None:
        names = self._glossary(spot)
        beside = list(self._along(row, column))[1:]
        if not beside and column + 1 not in self._area.filled_columns:
            beside = list(self._along(row, column + 2))
        first = self._glossary(beside[0][1]) if beside else frozenset()
        if first and not (names & _HOLD_ATTRIBUTES and first & _ATTRIBUTES):
            beside = beside * (len(beside[0][1].text) < 3 or "Status" in names)
        self._taken.add((row, column))
        self._label_columns.add(column)
        if names & _ATTRIBUTES and (columns := self._columns_above(row, column)):
            top = self._top_of_the_attributes(row, column) - 1
            corner = self._heads_the_attributes(top, column) and self._area.get(top, column)
            for at, heading in columns:
                self._taken.add((row, at))
                label, value = Label(f"{heading.text} {spot.text}"), self._area.get(row, at)
                cells = (spot.at, heading.at, *([corner.at] if corner else []))
                self._add(Entry(row, column, label, value, cells))
            return
        self._taken |= {(row, at) for at, _ in beside[:1]}
        label = Label(spot.text.rstrip(": "), self._group_above(row, column, spot))
        value = beside[0][1] if beside else None
        self._add(Entry(row, column, label, value, (spot.at,), bool(names)))

    def _top_of_the_attributes(self, row: int, column: int) -> int:
        above = takewhile(
            lambda at: self._glossary(self._area.get(at, column)) & _ATTRIBUTES, count(row - 1, -1)
        )
        return min((*list(above)[: len(Attribute) - 1], row))

    def _columns_above(self, row: int, column: int) -> list[tuple[int, Spot]]:
        """The headings of several values for each attribute, such as Base, Injury and Boost."""
        top = self._top_of_the_attributes(row, column) - 1
        found = []
        for at in count(column + 1):
            heading, below = self._area.get(top, at), self._area.get(top + 1, at)
            if not heading or is_a_number(heading) or (below and not is_a_number(below)):
                break
            found.append((at, heading))
        return found if len(found) > 1 else []

    def _group_above(self, row: int, column: int, label: Spot) -> str:
        """A second list of the five attributes has a heading, such as Injuries."""
        if not self._glossary(label) & _ATTRIBUTES:
            return ""
        top = self._top_of_the_attributes(row, column) - 1
        heading = self._area.get(top, column)
        is_alone = heading and not self._area.get(top, column + 1)
        is_a_list = self._glossary(heading) & LISTS
        return heading.text.rstrip(": ") if heading and is_alone and is_a_list else ""

    def _add(self, entry: Entry) -> None:
        self.entries.append(entry)
