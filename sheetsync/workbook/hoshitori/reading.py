"""One hoshitori: everyone's star on each day."""

from collections.abc import Iterator
from functools import cached_property

from sheetsync.league.problem import Cell, Problems
from sheetsync.league.rikishi import RULEBOOK_BOTS
from sheetsync.league.words import fold
from sheetsync.workbook.grid import Grid
from sheetsync.workbook.hoshitori import layout, stars
from sheetsync.workbook.hoshitori.pairing import GridEntry
from sheetsync.workbook.hoshitori.stars import Mark, Star
from sheetsync.workbook.reading.header import Naming
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.values import cells

_UNCALCULATED = (
    "This is a formula that was saved without its result. Open the workbook in Excel or "
    "LibreOffice, and save it."
)


class Hoshitori:
    def __init__(self, grid: Grid, naming: Naming, problems: Problems) -> None:
        self.grid, self.basho = grid, naming.basho
        self._header_faults = Problems()  # Held back until a job asks for this basho.
        self.page = Page(layout.TAB, grid, self._header_faults, naming)
        self.page.problems = problems

    @cached_property
    def _days(self) -> layout.Days | None:
        return layout.days_in(self.grid)

    @cached_property
    def rikishi(self) -> list[tuple[Row, list[int]]]:
        return list(layout.blocks(self.page, self._days)) if self._days else []

    @cached_property
    def days(self) -> dict[int, dict[str, GridEntry]]:
        """Everyone's star, by day and folded shikona."""
        shikona = [cells.text(row.raw(layout.SHIKONA)) for row, _ in self.rikishi]
        names = set(map(fold, (*shikona, *RULEBOOK_BOTS)))
        return {
            day: {
                fold(name): GridEntry(name, self._star(numbers, columns, names))
                for name, (_, numbers) in zip(shikona, self.rikishi, strict=True)
            }
            for day, columns in (self._days.columns if self._days else {}).items()
        }

    def _star(self, rows: list[int], columns: list[int], names: set[str]) -> Star:
        places = [(row, column) for row in rows for column in columns]
        for place in self.grid.uncalculated & set(places):
            return Star(Cell(self.grid.name, *place), doubt=_UNCALCULATED)
        filled = [place for place in places if not cells.is_blank(self.grid.value(*place))]
        texts = (cells.text(self.grid.value(*place)) for place in filled)
        return stars.read(Cell(self.grid.name, *(filled or places)[0]), texts, names)

    @property
    def has_entries(self) -> bool:
        # A faulty grid counts as filled, so it is reported.
        if not (self._days and self.page.is_sound):
            return not self.page.is_blank
        columns = [at for each in self._days.columns.values() for at in each]
        rows = (number for _, numbers in self.rikishi for number in numbers)
        return any(self.grid.value(row, at) != "" for row in rows for at in columns)

    def faults(self) -> Iterator[tuple[Cell, str]]:
        """The faults that keep the whole hoshitori from being read."""
        if not self.page.is_sound:
            at = Cell(self.grid.name, self.page.header_row)
            yield from ((at, problem.message) for problem in self._header_faults)
        if self._days is None:
            yield Cell(self.grid.name), "A hoshitori needs the headings Day 1, Day 2 and so on."
        found = [entry.star for day in self.days.values() for entry in day.values()]
        wins = [star for star in found if star.mark is Mark.WON]
        if len(wins) > len(self.days) and not any(each.is_loss or each.opponent for each in found):
            advice = "Put L for each loss: colours are not read, and an empty cell is not a result."
            yield wins[0].at, f"This hoshitori has wins, but no losses and no opponents. {advice}"
