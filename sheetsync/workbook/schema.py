"""How a tab and its columns are declared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from sheetsync.league.words import squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values.cells import Parser
from sheetsync.workbook.values.spelling import Spelling

T = TypeVar("T", covariant=True)

OURS = " (sheetsync)"
"""Follows the name of a new tab or column where the league uses that name for something else."""


@dataclass(frozen=True, eq=False)
class Column(Generic[T]):
    """The parser, the template, its dropdowns and the reference page all come from this."""

    name: str
    parse: Parser[T]
    default: T
    note: str
    required: bool = False
    aliases: tuple[str, ...] = ()
    width: int = 0  # 0: as wide as the name
    choices: tuple[str, ...] = ()
    names_a_rikishi: bool = False
    by_tool: bool = False
    is_text: bool = False
    is_percentage: bool = False
    is_for_the_bot: bool = False  # No job needs it, so none complains of its heading.
    spelling: Spelling | None = None  # How an adopted sheet may write it in its own way.

    @property
    def keys(self) -> set[str]:
        return {squash(name) for name in (self.name, *self.aliases)}


@dataclass(frozen=True, eq=False)
class ColumnShape:
    """Another way to keep a column: as part of a cell, or spread over several."""

    column: Column[Any]
    parts: tuple[Column[Any], ...]
    join: Callable[[Sequence[Value]], Value]
    # From the new value and the parts as they are. None if it can only be read.
    split: Callable[[Value, Sequence[Value]], Sequence[Value]] | None = None


@dataclass(frozen=True, eq=False)
class Tab:
    name: str
    note: str
    columns: tuple[Column[Any], ...]
    aliases: tuple[str, ...] = ()
    required: bool = False
    by_tool: bool = False
    frozen_columns: int = 0
    forms: tuple[ColumnShape, ...] = ()
    is_divided: bool = False  # It may have headings such as "Juryo" between its rows.
    stamps: tuple[Column[Any], ...] = ()  # Only entries fill them, and the first adds them.
    is_a_form: bool = False  # Its headings may be questions, which change with the basho.
    # Gives the name of the column that each question in ordinary words asks for, or "".
    asked_for: Callable[[Sequence[str]], list[str]] | None = None
    extras: tuple[Column[Any], ...] = ()  # Columns that only such questions give.

    @cached_property
    def readable(self) -> tuple[Column[Any], ...]:
        """Its columns, then those that are never laid out: parts of forms, extras and stamps."""
        parts = (part for form in self.forms for part in form.parts)
        return tuple(dict.fromkeys((*self.columns, *parts, *self.extras, *self.stamps)))

    @cached_property
    def subjects(self) -> tuple[Column[Any], ...]:
        """The columns that say who or what a row is about."""
        first = [c for c in self.columns if c.required and c.name not in ("Basho", "Day", "Rank")]
        # A formula may name a Winner even where nobody fights.
        named = [c for c in self.readable if c.names_a_rikishi and c.name != "Winner"]
        return tuple(dict.fromkeys((*first[:1], *named)))

    @cached_property
    def basho_column(self) -> Column[Any]:
        """Only for a tab that has one."""
        [column] = (each for each in self.columns if each.name == "Basho")
        return column

    def is_named(self, name: str) -> bool:
        return squash(name) in map(squash, (self.name, self.name + OURS, *self.aliases))
