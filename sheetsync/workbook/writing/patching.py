"""A workbook as it would be after some batches, so that each can be planned on top of the last."""

from collections.abc import Iterator
from dataclasses import replace

from sheetsync.workbook.grid import Batch, Book, Grid, Place, TabEdit, Value


def patched(grid: Grid, edit: TabEdit) -> Grid:
    rows = [list(row) for row in grid.rows]

    def put(place: Place, value: Value) -> None:
        row, column = place
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = value

    for column, heading in edit.headings.items():
        put((edit.header_row, column), heading.name)
    for place, value in edit.cells.items():
        put(place, value)
    for row, line in enumerate(edit.appended, len(rows)):
        for column, value in line.items():
            put((row, column), value)
    return replace(grid, rows=rows)


class Patch:
    """`book` has each batch applied, and `batch` does the same to the original in one write."""

    def __init__(self, book: Book) -> None:
        self._original = book
        self.book = book
        self._edits: dict[str, TabEdit] = {}

    def apply(self, batch: Batch) -> None:
        for edit in batch:
            grid = self.book.get(edit.name, Grid(edit.name))
            self.book = {**self.book, edit.name: patched(grid, edit)}
            blank = replace(edit, headings={}, cells={}, appended=[])
            self._edits.setdefault(edit.name, blank).headings.update(edit.headings)

    def changed_rows(self, name: str) -> Iterator[tuple[int, dict[int, Value]]]:
        """Each row's number, and the old value of each of its cells that has changed."""
        old = self._original.get(name, Grid(name))
        for number, row in enumerate(self.book[name].rows):
            was = (old.value(number, column) for column in range(len(row)))
            if cells := {at: each for at, each in enumerate(was) if each != row[at]}:
                yield number, cells

    @property
    def tabs(self) -> list[str]:
        return list(self._edits)

    @property
    def batch(self) -> Batch:
        return [edit for name in self._edits if (edit := self._edit_of(name))]

    def _edit_of(self, name: str) -> TabEdit:
        edit, grid = replace(self._edits[name], cells={}, appended=[]), self.book[name]
        end = max(len(self._original.get(name, Grid(name)).rows), edit.header_row + 1)
        for number, cells in self.changed_rows(name):
            line = {column: grid.value(number, column) for column in cells}
            if number >= end and not edit.hidden:  # The store knows best where new rows go.
                edit.appended.append(line)
                continue
            laid_out = edit.headings if number == edit.header_row else ()
            edit.cells |= {(number, at): each for at, each in line.items() if at not in laid_out}
        return edit
