"""Which cells a plan depends on, so that its write is refused only if one of those has changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from sheetsync.league.problem import Cell
from sheetsync.workbook.grid import Batch, Book, Grid


@dataclass(frozen=True)
class Use:
    """The part of a tab that a plan read: its header row and `columns`, or all if that is None."""

    header_row: int = 0
    columns: frozenset[int] | None = None


Reliance: TypeAlias = Mapping[str, Use]


def with_targets(used: Reliance, batch: Batch) -> Reliance:
    """Add the columns that `batch` writes, new ones included, to those that the plan read."""
    wider = dict(used)
    for edit in batch:
        use = used.get(edit.name, Use())
        if use.columns is not None:
            use = Use(use.header_row, use.columns.union(edit.headings))
        if not edit.is_new:
            wider[edit.name] = use
    return wider


def first_change(before: Book, now: Book, used: Reliance) -> Cell | None:
    for name, use in used.items():
        if name in before and (at := _first_in(before[name], now.get(name, Grid(name)), use)):
            return at
    return None


def _first_in(old: Grid, new: Grid, use: Use) -> Cell | None:
    if old == new:
        return None
    everywhere = range(max(old.width, new.width))
    for row in range(use.header_row, max(len(old.rows), len(new.rows))):
        # Any new heading may be one that the plan would have used.
        is_header = row == use.header_row
        headings = [at for at in everywhere if old.value(row, at) == ""] if is_header else []
        for column in everywhere if use.columns is None else sorted((*use.columns, *headings)):
            if _state(old, row, column) != _state(new, row, column):
                return Cell(old.name, row, column)
    return None


def _state(grid: Grid, row: int, column: int) -> tuple[object, ...]:
    marks = (grid.formulas, grid.merged, grid.percents)
    return grid.value(row, column), *((row, column) in each for each in marks)
