"""Taking back a repair, cell by cell. Rows may have been sorted since, so each is looked for."""

from collections import defaultdict
from collections.abc import Iterator

from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.row_changes import text_of
from sheetsync.league.problem import NOWHERE, Cell
from sheetsync.league.words import counted
from sheetsync.replay.seal import Repaired, RepairedRow
from sheetsync.workbook.grid import Grid
from sheetsync.workbook.tabs import ledger
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.patching import Patch

_NOTHING = ("", "0", "No", "False")  # A run that is undone leaves 0 in a cell that was empty.


def repaired_rows(patch: Patch, reading: Reading) -> Iterator[RepairedRow]:
    """The rows that a repair changed, except in the tabs that record runs: an undo is a run too."""
    sheet = reading.sheet
    records = sheet.replay, sheet.spare, sheet[ledger.TAB], sheet[ledger.RUNS]
    for name in (name for name in patch.tabs if all(name != tab.grid.name for tab in records)):
        for number, old in patch.changed_rows(name):
            before = tuple((column, cells.as_shown(value)) for column, value in old.items())
            yield RepairedRow(
                name, number, tuple(map(text_of, patch.book[name].rows[number])), before
            )


def take_back_repair(planner: Planner, repaired: Repaired) -> None:
    reading = planner.reading
    by_tab: dict[str, list[RepairedRow]] = defaultdict(list)
    for row in repaired.rows:
        by_tab[row.tab].append(row)
    for name, rows in by_tab.items():
        grid, left = reading.sheet.book.get(name, Grid(name)), 0
        search = _Search(grid, max(len(row.after) for row in rows))
        for row in rows:
            number = search.find(row)
            if number is None:
                left += 1
                continue
            for column, value in row.before:
                planner.draft.put(grid, (number, column), value)
        planner.note(f"Puts {counted(len(rows) - left, 'row')} of {name} back as before.")
        if left:
            reading.problems.warn(
                Cell(name), f"Changed since, and so left alone: {counted(left, 'row')}."
            )
    planner.sealing.instead = repaired.seal
    reading.problems.warn(
        NOWHERE,
        "What the repair mended or accepted will stop the other jobs again. The hidden tabs, Runs "
        "and the Ledger stay as it left them.",
    )


class _Search:
    """Gives each row once."""

    def __init__(self, grid: Grid, width: int) -> None:
        self._width = width
        self._numbers: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, row in enumerate(grid.rows):
            self._numbers[self._key(tuple(map(text_of, row)))].append(number)

    def find(self, row: RepairedRow) -> int | None:
        numbers = self._numbers[self._key(row.after)]
        found = row.number if row.number in numbers else next(iter(numbers), None)
        if found is not None:
            numbers.remove(found)
        return found

    def _key(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        padded = (*texts, *[""] * self._width)[: self._width]
        return tuple("" if each in _NOTHING else each for each in padded)
