"""The cells of a league's tab, and the plain rows that every layout is turned into."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from sheetsync.league.problem import Cell
from sheetsync.workbook.grid import Grid, Place, Value
from sheetsync.workbook.reading.header import Label
from sheetsync.workbook.values import cells

NO_RESULT = "#UNCALCULATED"
"""Stands for a formula that was saved without its result."""


class Spot(NamedTuple):
    """A value, and the league's cell that it came from."""

    value: Value
    at: Cell

    @property
    def text(self) -> str:
        return cells.text(self.value)

    def saying(self, value: Value) -> "Spot":
        return Spot(value, self.at)


Spots = dict[int, Spot]
"""The filled cells of one row, by column."""

Context = Mapping[str, Spot]
"""What the headings above a row say of it, such as its Day."""


@dataclass(frozen=True)
class Area:
    """The filled cells of a tab."""

    name: str
    rows: Mapping[int, Spots]  # From the top down, and each from left to right.
    merged: Set[Place]

    @classmethod
    def of(cls, grid: Grid) -> "Area":
        rows: dict[int, Spots] = {}
        uncalculated = set(grid.uncalculated)
        for number, row in enumerate(grid.rows):
            for column, value in enumerate(row):
                if isinstance(value, int | float) and (number, column) in grid.percents:
                    value = f"{value * 100:.6g}%"
                if not cells.is_blank(value):
                    at = Cell(grid.name, number, column)
                    rows.setdefault(number, {})[column] = Spot(value, at)
        for number, column in uncalculated:
            rows.setdefault(number, {})[column] = Spot(NO_RESULT, Cell(grid.name, number, column))
        ordered = {number: dict(sorted(rows[number].items())) for number in sorted(rows)}
        return cls(grid.name, ordered, frozenset(grid.merged))

    def flipped(self) -> "Area":
        """With columns for rows. Each cell keeps its real address."""
        rows: dict[int, Spots] = {}
        for number, row in self.rows.items():
            for column, spot in row.items():
                rows.setdefault(column, {})[number] = spot
        merged = frozenset((column, row) for row, column in self.merged)
        return Area(self.name, dict(sorted(rows.items())), merged)

    def get(self, row: int, column: int) -> Spot | None:
        return self.rows.get(row, {}).get(column)

    @cached_property
    def filled_columns(self) -> frozenset[int]:
        """Those that hold more than a title."""
        return frozenset(column for row in self.rows.values() if len(row) > 1 for column in row)

    @property
    def spots(self) -> Iterator[Spot]:
        return (spot for row in self.rows.values() for spot in row.values())

    def as_a_grid(self) -> Grid:
        height = max(self.rows, default=-1) + 1
        rows = (self.rows.get(number, {}) for number in range(height))
        return Grid(self.name, [values_of(row) for row in rows], merged=self.merged)


def values_of(spots: Spots) -> list[Value]:
    return [spots[at].value if at in spots else "" for at in range(max(spots, default=-1) + 1)]


class Line(NamedTuple):
    spots: Spots  # By the place of their label.
    under: Context


@dataclass(frozen=True, eq=False)
class Rows:
    """One row for each rikishi, bout or answer, whatever shape the league gave them."""

    tabs: tuple[str, ...]
    labels: tuple[Label, ...]
    lines: list[Line]
    shape: str = ""  # In words, unless it was plain rows already.
    headings: set[Cell] = field(default_factory=set)  # The cells that gave the labels.

    @property
    def cells(self) -> Iterator[Cell]:
        return (spot.at for line in self.lines for spot in line.spots.values())

    def column(self, place: int) -> list[Spot]:
        return [line.spots[place] for line in self.lines if place in line.spots]

    def as_a_grid(self) -> Grid:
        header: list[Value] = [label.text for label in self.labels]
        return Grid(self.tabs[0], [header, *(values_of(line.spots) for line in self.lines)])


def stacked(parts: Iterable[Rows]) -> Rows:
    """One below another, with the columns of them all."""
    every = list(parts)
    places: dict[tuple[tuple[str, ...], int], int] = {}
    labels: list[Label] = []
    lines = []
    for part in every:
        moved, keys = [], [label.keys for label in part.labels]
        for at, label in enumerate(part.labels):
            key = label.keys, keys[:at].count(label.keys)
            if key not in places:
                places[key] = len(labels)
                labels.append(label)
            moved.append(places[key])
        lines += [
            Line({moved[at]: spot for at, spot in line.spots.items()}, line.under)
            for line in part.lines
        ]
    return replace(
        every[0],
        tabs=tuple(dict.fromkeys(tab for part in every for tab in part.tabs)),
        labels=tuple(labels),
        lines=lines,
        headings={at for part in every for at in part.headings},
    )
