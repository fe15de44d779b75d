"""Guesses what each column of a league's tab means, if the tab is of a given kind."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sheetsync.league.attributes import Attribute
from sheetsync.league.rikishi import Derived, Field
from sheetsync.league.words import fold
from sheetsync.workbook.grid import HEADER_WITHIN, Grid, Value
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.reading.header import Label, labels_of
from sheetsync.workbook.schema import OURS, Column, Tab
from sheetsync.workbook.study import vocabulary
from sheetsync.workbook.study.vocabulary import Likeness, candidates, known
from sheetsync.workbook.tabs import matches, roster
from sheetsync.workbook.values import cells

_SAMPLE = 200  # Rows.
_STAT_LINE, _BASE_DIE = roster.DERIVED[Derived.STAT_LINE], roster.DERIVED[Derived.BASE_DIE]
_MONEY = roster.COLUMNS[Field.KENSHO], roster.COLUMNS[Field.MOCHIKYUKIN]
_PLAYER = roster.COLUMNS[Field.PLAYER]
_SPENDABLE = (*_MONEY, roster.COLUMNS[Field.TP])
_ATTRIBUTES = [roster.COLUMNS[Field.trained(each)] for each in Attribute]
_PAST = re.compile("start|initial|origin|prev|last|old")
_NOT_TODAYS = re.compile(r"\b(max(?! [0-9])|start(ing)?|initial|prev(ious)?|last|old)\b")


@dataclass(frozen=True)
class Guess:
    label: Label
    heading: str  # As the mapping has it: with its group only where that is needed.
    column: Column[Any] | None = None
    likeness: Likeness = Likeness.NAME
    remark: str = ""  # What a gyoji should look at.
    is_told: bool = False  # A gyoji gave this meaning, so it is not a guess.
    # The column that its heading suggests, if its values do not fit that.
    misfit: Column[Any] | None = None
    # The column that it might as well be, had another heading with other values not been taken.
    rival_for: Column[Any] | None = None


class GuessedTab:
    """A league's grid read as our `tab`. `names` holds the roster's folded shikona, if known.

    With `labels`, those are the header, which is the first row. `plainly` then reads each value.
    """

    def __init__(
        self,
        grid: Grid,
        tab: Tab,
        names: Container[str] = (),
        labels: Sequence[Label] = (),
        plainly: Callable[[Value, Column[Any]], Value] = lambda value, _: value,
    ) -> None:
        self.grid, self.tab, self._names, self._plainly = grid, tab, names, plainly
        self.row = 0 if labels else self._header_row()
        labels = labels or labels_of(grid, self.row)
        self._times = Counter(fold(label.text) for label in labels)
        self._places = {place: label for place, label in enumerate(labels) if label.text}
        guesses = {place: self._by_heading(place) for place in self._places}
        guesses = _one_each(_without_winners_columns(guesses))
        self.guesses = _with_lines_settled(guesses | self._by_contents(guesses), self)
        self.guesses |= self._rivals()

    def _header_row(self) -> int:
        """One known word may be somebody's value, so then a full row of text above it is taken."""
        rows = range(min(len(self.grid.rows), HEADER_WITHIN))
        best = max(rows, key=self._likeness, default=0)
        if (likeness := self._likeness(best)) > 1 or self.tab is layout.TAB:
            return best
        filled = [[each for each in self.grid.rows[row] if each != ""] for row in rows]
        widest = max(map(len, filled), default=0)
        full = (row for row in rows[: best if likeness else None] if len(filled[row]) * 2 > widest)
        return next((row for row in full if all(isinstance(e, str) for e in filled[row])), best)

    def _likeness(self, row: int) -> int:
        is_a_form = any(column.name == "Participation" for column in self.tab.columns)
        labels = (label for label in labels_of(self.grid, row) if label.text)
        found = (
            next(candidates(label, self.tab), None) if is_a_form else known(label, self.tab)
            for label in labels
        )
        return len({each[1] for each in found if each})

    @property
    def columns(self) -> set[Column[Any]]:
        return {guess.column for guess in self.guesses.values() if guess.column}

    @property
    def lacking(self) -> list[Column[Any]]:
        formed = {form.column for form in self.tab.forms if self.columns.issuperset(form.parts)}
        return [
            each for each in self.tab.columns if each.required and each not in self.columns | formed
        ]

    def values(self, place: int, most: int = _SAMPLE) -> list[Value]:
        rows, heading = (
            range(self.row + 1, len(self.grid.rows))[:most],
            self.grid.value(self.row, place),
        )
        values = (self.grid.value(row, place) for row in rows)
        return [value for value in values if not cells.is_blank(value) and value != heading]

    def _by_heading(self, place: int) -> Guess:
        label = self._places[place]
        needs_group = self._times[fold(label.text)] > 1 or known(label, self.tab) != known(
            Label(label.text), self.tab
        )
        guess = Guess(label, str(label) if needs_group else label.text)
        for likeness, named in candidates(label, self.tab):
            column = self._name_or_number(place, named)
            # Kept even if its values are bad, so that they are reported.
            is_sure = column.required and likeness is Likeness.NAME
            if is_sure or self._fits(place, column):
                remark = "check this" if likeness is Likeness.SPELLING else ""
                return Guess(label, guess.heading, column, likeness, remark)
            remark = f"most of its cells do not hold the kind of value that {column.name} takes"
            guess = replace(guess, remark=remark, misfit=column)
        return guess

    def _name_or_number(self, place: int, column: Column[Any]) -> Column[Any]:
        """`Discord` and `Discord ID` may each head the players' names, or their IDs."""
        if column not in (_PLAYER, roster.DISCORD_ID) or not self.values(place):
            return column
        is_an_id = roster.DISCORD_ID in self.tab.columns and self._fits(place, roster.DISCORD_ID)
        return roster.DISCORD_ID if is_an_id else _PLAYER

    def _fits(self, place: int, column: Column[Any]) -> bool:
        plain = (self._plainly(value, column) for value in self.values(place))
        values = [value for value in plain if value not in (0, "")]  # A nought fits anything.
        return 2 * sum(is_one(value, column) for value in values) >= len(values)

    def _rivals(self) -> dict[int, Guess]:
        """Settle which unread columns are worth a warning: one that repeats the winner is not."""
        holders = {guess.column: at for at, guess in self.guesses.items() if guess.column}
        unsure = [
            column
            for column in _MONEY
            if column in holders and standing_of(self.guesses[holders[column]]) >= 0
        ]
        settled = {}
        for place, guess in self.guesses.items():
            named = (each for each in unsure if vocabulary.mentions(guess.label, each))
            column = guess.rival_for or next(named, None)
            if column in holders and column and not guess.column:
                values = self.values(place)
                differs = values and values != self.values(holders[column])
                is_rival = differs and self._fits(place, column)
                settled[place] = replace(guess, rival_for=column if is_rival else None)
        return settled

    def _by_contents(self, guesses: dict[int, Guess]) -> dict[int, Guess]:
        taken = {guess.column for guess in guesses.values()}
        found: dict[int, Guess] = {}
        for column in (each for each in self.tab.readable if each not in taken):
            free = (at for at, guess in guesses.items() if not guess.column and at not in found)
            likely = sorted(self._holding(column, free), key=lambda at: _is_past(guesses[at]))
            for place in likely[1:] if column is roster.RANK else ():
                found[place] = replace(guesses[place], rival_for=column)
            for place in likely[:1]:
                found[place] = replace(
                    guesses[place],
                    column=column,
                    likeness=Likeness.CONTENTS,
                    remark="by its values",
                )
        return found

    def _holding(self, column: Column[Any], places: Iterator[int]) -> Iterator[int]:
        """The places whose values can only be those of `column`, whatever their heading."""
        signs = {
            roster.RANK: lambda value: is_one(value, roster.RANK),
            roster.TRAINED_LINE: lambda value: is_one(
                self._plainly(value, roster.TRAINED_LINE), roster.TRAINED_LINE
            ),
            roster.DISCORD_ID: lambda value: is_one(value, roster.DISCORD_ID),
            _BASE_DIE: lambda value: bool(re.fullmatch("b ?[0-9]{2}", fold(cells.text(value)))),
        }
        is_a_name = column.name == Field.SHIKONA
        sign = (
            (lambda value: fold(cells.text(value)) in self._names)
            if is_a_name
            else signs.get(column)
        )
        for place in places if sign else ():
            values = self.values(place)
            if sign and values and sum(map(sign, values)) >= 0.7 * len(values):
                yield place


def is_one(value: Value, column: Column[Any]) -> bool:
    if column.is_percentage and isinstance(value, float) and 0 < value < 1:
        return True
    parse = {_STAT_LINE: cells.stat_line, _BASE_DIE: cells.whole(10, 99)}.get(column, column.parse)
    with suppress(cells.UnreadableError):
        parse(column.spelling.read(value) if column.spelling else value)
        return True
    return False


def _without_winners_columns(guesses: dict[int, Guess]) -> dict[int, Guess]:
    """Drop guesses for headings such as `Winner injuries` if the tab has an East column.

    They mean East's only in a tab that lists the winner in East's place.
    """
    if all(guess.column is not matches.EAST.name for guess in guesses.values()):
        return guesses
    return guesses | {
        place: Guess(guess.label, guess.heading, remark="it has to be East's or West's")
        for place, guess in guesses.items()
        if guess.column in (*matches.EAST[1:], *matches.WEST[1:])
        and re.search("winner|loser", fold(guess.heading))
    }


def standing_of(guess: Guess) -> int:
    """How a heading's other words speak for it against a rival. The lower, the better."""
    label = guess.label
    words = vocabulary.words_of(label.text)
    if label.text.endswith(OURS):
        return -2
    if _PAST.search(fold(label.group)):
        return 2
    if guess.column in _SPENDABLE:
        return -1 if vocabulary.AT_PRESENT.search(f"of {words}") else _is_for_ever(words)
    is_an_attribute = guess.column in _ATTRIBUTES
    if vocabulary.TRAINED.search(f"{fold(label.group)} {words if is_an_attribute else ''}"):
        return -1
    if _is_past(guess) and guess.likeness is not Likeness.NAME:
        return 1
    return _is_for_ever(words) if guess.likeness is Likeness.SPELLING else 0


def _is_past(guess: Guess) -> bool:
    return bool(_NOT_TODAYS.search(vocabulary.words_of(guess.label.text)))


def _is_for_ever(words: str) -> bool:
    return bool(vocabulary.EVER.search(words))


def _one_each(guesses: dict[int, Guess]) -> dict[int, Guess]:
    """Give each of our columns to one heading: the surest, or else the first, with a remark."""

    def doubt(place: int) -> tuple[int, Likeness, bool]:
        guess = guesses[place]
        return standing_of(guess), guess.likeness, fold(guess.label.text) == "name"

    settled, holders = dict(guesses), dict[Column[Any], int]()
    for place in sorted(guesses, key=doubt):
        guess = guesses[place]
        first = holders.setdefault(guess.column, place) if guess.column else place
        # The very same heading twice is an error, which is told when the tab is read.
        if guess.column and guesses[first].heading != guess.heading:
            remark = f'"{guesses[first].heading}" is taken for {guess.column.name}'
            is_plain = standing_of(guess) > 1 or guess.column is roster.SHIKONA
            rival_for = None if is_plain else guess.column
            settled[place] = Guess(guess.label, guess.heading, remark=remark, rival_for=rival_for)
            if doubt(first) == doubt(place):
                settled[first] = replace(settled[first], remark="check this")
    return settled


def _with_lines_settled(guesses: dict[int, Guess], reading: GuessedTab) -> dict[int, Guess]:
    """Take a one-cell stat line for the trained values, unless five other columns hold those."""
    found = {guess.column: place for place, guess in guesses.items()}
    has_five = all(each in found for each in _ATTRIBUTES)
    old, new = (roster.TRAINED_LINE, _STAT_LINE) if has_five else (_STAT_LINE, roster.TRAINED_LINE)
    if reading.tab.name != roster.TAB.name or old not in found or (new in found and not has_five):
        return guesses
    guess = guesses[found[old]]
    changed = replace(guess, column=None if new in found else new, likeness=Likeness.CONTENTS)
    return guesses | {found[old]: changed}
