"""A row of Matches as pasted results fill it, and how a result compares with it."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sheetsync.jobs.careers.imported_bouts import Values
from sheetsync.jobs.core import slohyo_results
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell
from sheetsync.league.words import fold
from sheetsync.replay.seal import SlohyoResult
from sheetsync.workbook.grid import Value
from sheetsync.workbook.pasted import wording
from sheetsync.workbook.pasted.reading import ReadLine, Result
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.tabs.common import BASHO
from sheetsync.workbook.values import cells

_SHOWN_AT_MOST = 160


class Pasted(NamedTuple):
    read: ReadLine
    at: Cell

    @property
    def result(self) -> Result:
        assert self.read.result
        return self.read.result

    @property
    def quoted(self) -> str:
        text = self.read.whole or self.read.line.text
        return f'"{text}"' if len(text) <= _SHOWN_AT_MOST else f'"{text[:_SHOWN_AT_MOST]}..."'

    @property
    def posted(self) -> tuple[str, str]:
        """By whom, and at what time of day: `Today` has become `Yesterday` in a later copy."""
        post = self.read.line.post
        return post.author, "".join(re.findall("[0-9]{1,2}:[0-9:]+", post.when)[:1])


@dataclass(eq=False)
class PastedBout:
    directory: Directory
    day: int | None
    pair: tuple[str, str]  # IDs. One is empty if the row's name is nobody's.
    row: Row | None = None  # None if it is to be added.
    slohyo: SlohyoResult | None = None  # The row may have been changed since.
    values: Values = field(default_factory=dict)  # To be written.
    lines: list[Pasted] = field(default_factory=list)  # Those of the paste that tell of it.
    is_replaced: bool = False

    @classmethod
    def of(cls, row: Row, directory: Directory) -> "PastedBout":
        east, west = ("".join(directory.find(name)[:1]) for name in matches.pair_in(row))
        return cls(directory, matches.day_in(row), (east, west), row)

    def raw(self, column: Column[Any]) -> Value:
        value = self.values.get(column, self.row.raw(column) if self.row else "")
        return "" if cells.is_blank(value) else value

    @property
    def is_decided(self) -> bool:
        return self.raw(matches.WINNER) != "" or self.raw(matches.KIMARITE) != ""

    @property
    def is_the_slohyos(self) -> bool:
        if not (self.row and self.slohyo) or self.is_replaced:
            return False
        return self.slohyo == matches.result_in(self.row, self.directory)

    def is_what_the_slohyo_gave(self, result: Result) -> bool:
        if not (self.slohyo and self.is_decided):
            return False
        _, kimarite, rounds = self.slohyo
        told = result.values.get(wording.KIMARITE, kimarite), result.values.get("rounds", rounds)
        return self.slohyo == (result.winner, *told)

    def agrees_with(self, result: Result) -> bool:
        return self.is_decided and result.day in (None, self.day) and not self.differences(result)

    def differences(self, result: Result) -> list[Column[Any]]:
        """A cell that only one of the two fills is no difference."""
        differing = [
            column
            for column, value in self._cells(result).items()
            if column not in (matches.WINNER, matches.FOUGHT)
            and self.raw(column) != ""
            and self._meaning(column, value) != self._meaning(column, self.raw(column))
        ]
        return [matches.WINNER] * (self.is_decided and self._winner != result.winner) + differing

    def fill(self, pasted: Pasted) -> bool:
        """Put the result in the cells that are empty. Returns whether any was."""
        given = self._cells(pasted.result)
        new = {column: each for column, each in given.items() if each and self.raw(column) == ""}
        self.values |= new
        self.lines.append(pasted)
        return bool(new)

    def clear_the_slohyo(self) -> None:
        self.values = dict.fromkeys(slohyo_results.COLUMNS, "")
        self.lines, self.is_replaced = [], True

    def _cells(self, result: Result) -> Values:
        """With East and West as this row has them."""
        values: Values = {}
        if result.winner:
            values[matches.WINNER] = self.directory.name_to_write(result.winner)
        is_turned = result.has_sides and self.pair != result.pair
        for blank, value in result.values.items():
            who, _, cost = blank.partition(" ")
            if who in (wording.WINNER, wording.LOSER):
                is_east = (self.pair[0] == result.winner) == (who == wording.WINNER)
                values[wording.COSTS[cost][0 if is_east else 1]] = value
            elif (column := wording.BLANKS[blank]) is not BASHO:
                values[matches.OTHER_SIDE.get(column, column) if is_turned else column] = value
        return values

    @property
    def _winner(self) -> str:
        typed = fold(cells.text(self.raw(matches.WINNER)))
        found = [each for each in self.directory.find(typed) if each in self.pair]
        sides = dict(zip(("east", "west"), self.pair, strict=True))
        return found[0] if found else sides.get(typed, typed)

    def _meaning(self, column: Column[Any], value: Value) -> object:
        try:
            parsed = column.parse(value)
        except cells.UnreadableError:
            return value
        if column is matches.COMMENTATORS:
            return {key for name in parsed for key in self.directory.find(name)}
        return fold(parsed) if isinstance(parsed, str) else parsed
