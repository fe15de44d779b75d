"""Finding a tab's header, of one row or two, and which of our columns each heading is."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sheetsync.league.advice import Advice, NextStep, Pointer
from sheetsync.league.problem import NOWHERE, Cell, Problems
from sheetsync.league.words import nearest, squash
from sheetsync.workbook.answers.questions import without_basho
from sheetsync.workbook.grid import HEADER_WITHIN, Grid
from sheetsync.workbook.schema import OURS, Column, Tab
from sheetsync.workbook.values import cells

_ADOPT = Advice(" If it goes by another name, ", NextStep("adopt"), " will take that.")


class Label(NamedTuple):
    """A heading, and the one above it if there is one."""

    text: str
    group: str = ""

    def __str__(self) -> str:
        return f"{self.group} / {self.text}" if self.group else self.text

    @property
    def keys(self) -> tuple[str, ...]:
        return (key_of(self.group + self.text), key_of(self.text)) if self.text else ()


def key_of(heading: str) -> str:
    return squash(heading) or heading  # A heading may be a sign and no more.


class Meaning(NamedTuple):
    heading: str
    column: Column[Any] | None  # None for one of the league's own.
    at: Cell = NOWHERE


@dataclass(frozen=True)
class Naming:
    """What the mapping says of one of the league's tabs."""

    meanings: dict[str, Meaning] = field(default_factory=dict)  # By the heading's key.
    basho: str = ""  # For a tab that holds one basho.


def labels_of(grid: Grid, row: int) -> list[Label]:
    """A heading spans the cells merged with it or, unmerged, the empty ones to its right."""
    labels, group, is_merged = [], "", False
    width = max(map(len, grid.rows[max(row - 1, 0) : row + 1]), default=0)
    for column in range(width):
        above = cells.text(grid.value(row - 1, column)) if row else ""
        text = cells.text(grid.value(row, column))
        if above:
            group, is_merged = above if text else "", (row - 1, column + 1) in grid.merged
        elif is_merged and (row - 1, column) not in grid.merged:
            group = ""
        labels.append(Label(text, group) if text else Label(above))
    return labels


def _for_any_basho(naming: Naming, grid: Grid) -> Naming:
    """A question keeps its meaning when all that has changed in it is the name of the basho."""
    if not naming.meanings:
        return naming
    headings = {cells.text(value) for row in grid.rows[:HEADER_WITHIN] for value in row}
    present = set(map(key_of, headings))
    undated = {without_basho(each): key_of(each) for each in sorted(headings)}
    meanings = {
        key if key in present else undated.get(without_basho(each.heading) or key, key): each
        for key, each in naming.meanings.items()
    }
    return replace(naming, meanings=meanings)


class Header:
    def __init__(self, tab: Tab, grid: Grid, naming: Naming) -> None:
        naming = _for_any_basho(naming, grid) if tab.is_a_form else naming
        self._tab, self._grid, self._naming = tab, grid, naming
        # The lower the number, the better a heading's claim.
        self._claims: dict[str, tuple[int, Column[Any] | None]] = {
            **{key: (3, column) for column in tab.readable for key in column.keys},
            **{squash(column.name): (2, column) for column in tab.readable},
            **{squash(column.name + OURS): (1, column) for column in tab.readable},
            **{key: (0, meaning.column) for key, meaning in naming.meanings.items()},
        }
        self.row = self._likeliest_row()
        self.labels = labels_of(grid, self.row)
        self._found = self._claimed(self.labels)
        self.places = {each: self._found[each][0] for each in tab.readable if each in self._found}
        self.forms = {
            form.column: form
            for form in tab.forms
            if form.column not in self.places and all(part in self.places for part in form.parts)
        }

    def _claimed(self, labels: list[Label]) -> dict[Column[Any], list[int]]:
        best: dict[Column[Any], tuple[int, list[int]]] = {}
        asked = self._asked_for(labels)
        for place, label in enumerate(labels):
            claims = (self._claims[key] for key in label.keys if key in self._claims)
            claim, column = next(claims, None) or (4, asked.get(place))
            if column and (column not in best or claim < best[column][0]):
                best[column] = claim, [place]
            elif column and claim == best[column][0]:
                best[column][1].append(place)
        return {column: places for column, (_, places) in best.items()}

    def _asked_for(self, labels: list[Label]) -> dict[int, Column[Any]]:
        if not self._tab.asked_for:
            return {}
        columns = {each.name: each for each in self._tab.readable}
        names = self._tab.asked_for([label.text for label in labels])
        return {place: columns[name] for place, name in enumerate(names) if name}

    @property
    def questions(self) -> dict[Column[Any], str]:
        """The columns that were told by a question in ordinary words, with that question."""
        labels = {column: self.labels[place] for column, place in self.places.items()}
        return {
            column: label.text
            for column, label in labels.items()
            if not any(key in self._claims for key in label.keys)
        }

    @property
    def unclaimed(self) -> list[int]:
        """The places of the headings that are neither ours nor named in the mapping."""
        ours = {place for places in self._found.values() for place in places}
        return [
            place
            for place, label in enumerate(self.labels)
            if label.text
            and place not in ours
            and not any(key in self._claims for key in label.keys)
        ]

    def _likeliest_row(self) -> int:
        if self._claimed(labels_of(self._grid, 0)).keys() >= set(self._tab.columns):
            return 0
        return max(range(min(len(self._grid.rows), HEADER_WITHIN)), key=self._likeness, default=0)

    def _likeness(self, row: int) -> tuple[bool, int]:
        found = self._claimed(labels_of(self._grid, row))
        return all(each in found for each in self._tab.columns if each.required), len(found)

    def name_for(self, column: Column[Any]) -> str:
        """The heading of a new column."""
        is_taken = any(squash(column.name) in label.keys for label in self.labels)
        return column.name + OURS * is_taken

    def check(self, problems: Problems) -> bool:
        """Returns whether the rows can be read."""
        faults = [*self._twice(), *self._gone()]
        others = {self.labels[place].text: place for place in self.unclaimed}
        for column in () if self._gone() else self._tab.columns:
            is_implied = column.name == "Basho" and self._naming.basho
            if column in self.places or column in self.forms or is_implied or column.is_for_the_bot:
                continue
            close = nearest(column.name, others, cutoff=0.7 if column.required else 0.85)
            if column.required:
                hint = f' Did you mean "{close}" to be it?' if close else " Add one." + _ADOPT
                at = self._cell(others[close] if close else 0)
                faults.append((at, f"There is no {column.name} column." + hint))
            elif close:
                problems.warn(
                    self._cell(others[close]),
                    f'The column "{close}" is not read. Did you mean "{column.name}"?',
                )
        for at, message in faults:
            problems.error(at, message)
        return not faults

    def _twice(self) -> list[tuple[Cell, str]]:
        return [
            (
                self._cell(place),
                Advice(
                    f"{column.name} is a heading twice",
                    Pointer(f", here and at {self._cell(first).address}"),
                    ".",
                )
                + f' Rename the one that is to be read "{column.name}".'
                * (column in self.questions),
            )
            for column, (first, *rest) in self._found.items()
            for place in rest
            if not column.is_for_the_bot
        ]

    def _gone(self) -> list[tuple[Cell, str]]:
        """Or a renamed column would be read as empty, and taken for a hand edit."""
        present = {key for label in self.labels for key in label.keys}
        return [
            (
                meaning.at,
                f'{self._grid.name} has no heading "{meaning.heading}". If it has been renamed, '
                "put the new name here; if it has gone, clear this row.",
            )
            for key, meaning in self._naming.meanings.items()
            if meaning.column and key not in present and meaning.at != NOWHERE
        ]

    def _cell(self, place: int) -> Cell:
        return Cell(self._grid.name, self.row, place)
