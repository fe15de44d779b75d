"""A league's values as a new Master Sheet holds them."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date, time, timedelta
from typing import Any

from sheetsync.league.rank import Rank
from sheetsync.league.words import fold
from sheetsync.workbook.layouts import headings, kinds, loose
from sheetsync.workbook.layouts.rows import Context, Spot
from sheetsync.workbook.moving.matching import Values
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells


def plain(values: Values) -> Values:
    found = {column: loose.plainly(spot.value, column) for column, spot in values.items()}
    return {
        column: values[column].saying(
            cells.text(value) if isinstance(value, date | time | timedelta) else value
        )
        for column, value in found.items()
        if value != ""
    }


class Ranks:
    """Puts together the ranks of one list, whose division or side may be given elsewhere."""

    def __init__(self, column: Column[Any]) -> None:
        self._column = column
        self._unnumbered = Counter[tuple[str, Rank]]()

    def of(self, values: Values, under: Context) -> Spot | None:
        """The cell as it was typed, if no rank can be made of it."""
        division = values.get(kinds.DIVISION) or under.get(headings.DIVISION)
        spot = values.get(self._column) or (division if kinds.RANK_NUMBER in values else None)
        if spot is None:
            return None
        typed = cells.text(loose.plainly(spot.value, self._column))
        title = (
            "M" if division and fold(division.text) == "makuuchi" else division and division.text
        )
        rank = _rank(typed) or _rank(f"{title}{typed}") or _rank("M" * (fold(typed) == "makuuchi"))
        if rank is None:
            return spot if typed else None
        with suppress(cells.UnreadableError, KeyError):
            if not rank.number:
                rank = replace(
                    rank, number=kinds.RANK_NUMBER.parse(values[kinds.RANK_NUMBER].value)
                )
        side = values.get(kinds.SIDE) or under.get(headings.SIDE)
        if side and not rank.side and (letter := _SIDES.get(fold(side.text))):
            rank = replace(rank, side=letter)
            basho = under[headings.BASHO].text if headings.BASHO in under else ""
            self._unnumbered[basho, rank] += 1  # The second East Ozeki is O2e.
            rank = replace(rank, number=rank.number or self._unnumbered[basho, rank])
        return spot.saying(str(rank))


_SIDES = {"e": "e", "east": "e", "東": "e", "w": "w", "west": "w", "西": "w"}


def _rank(text: str) -> Rank | None:
    with suppress(cells.UnreadableError):
        return cells.rank(text)
    return None
