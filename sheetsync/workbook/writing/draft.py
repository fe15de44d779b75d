"""Collecting a run's edits, by column, into one batch."""

from collections.abc import Mapping
from typing import Any

from sheetsync.workbook.grid import Batch, Grid, Heading, Place, TabEdit, Value
from sheetsync.workbook.reading.tab_layout import TabLayout
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.lists import Lists


class Draft:
    """A tab or a column that is missing is added when there is first something to put in it."""

    def __init__(self, shikona_range: str, lists: Lists) -> None:
        self._shikona_range, self._lists = shikona_range, lists
        self._edits: dict[str, TabEdit] = {}
        self._places: dict[str, dict[Column[Any], int]] = {}

    @property
    def batch(self) -> Batch:
        return [*filter(None, self._edits.values()), *self._lists.edits]

    def add(self, edit: TabEdit) -> None:
        self._edits[edit.name] = edit

    def edit_in(self, name: str) -> TabEdit:
        """What has been drafted for the tab of that name, which may be nothing."""
        return self._edits.get(name, TabEdit(name))

    def put(self, grid: Grid, place: Place, value: Value) -> None:
        """Write a cell by where it is, as for a heading, or in a tab whose header is broken."""
        self._edits.setdefault(grid.name, TabEdit(grid.name)).cells[place] = value

    def add_column(self, page: TabLayout, column: Column[Any]) -> None:
        self._place(page, column)

    def lay_out(self, table: Table) -> TabEdit:
        return self._edit_of(table.home)

    def _edit_of(self, page: TabLayout) -> TabEdit:
        name, tab = page.grid.name, page.tab
        if name not in self._edits:
            self._edits[name] = TabEdit(
                name,
                is_new=not page.exists,
                by_tool=tab.by_tool,
                frozen_columns=tab.frozen_columns,
                header_row=page.header_row,
            )
        if name not in self._places:
            self._places[name] = dict(page.places)
            if page.is_blank:
                for column in tab.columns:
                    self._place(page, column)
        return self._edits[name]

    def _place(self, page: TabLayout, column: Column[Any]) -> int:
        edit = self._edit_of(page)
        places = self._places[edit.name]
        if column not in places:
            first_free = 0 if page.is_blank else page.grid.width
            places[column] = first_free + len(edit.headings)
            heading = Heading(
                page.header.name_for(column),
                column.note,
                width=column.width or max(9, len(column.name) + 4),
                by_tool=column.by_tool or page.tab.by_tool,
                is_text=column.is_text,
                choices=column.choices,
                choices_from=self._shikona_range if column.names_a_rikishi else "",
                must_be_text=column.is_for_the_bot,
            )
            edit.headings[places[column]] = self._lists.fitted(heading)
            # So that a row which is moved from one to another still lies under its headings.
            for sibling in page.siblings:
                if column not in sibling.forms:
                    self._place(sibling, column)
        return places[column]

    def set(self, row: Row, column: Column[Any], value: Value) -> None:
        """Write a cell in its own format, unless it says the same already."""
        shown, form = cells.text(value), row.table.forms.get(column)
        old = row.raw(column)
        is_misformatted = row.is_percent(column) or (
            column.is_for_the_bot and cells.is_rounded(old)
        )
        if cells.text(old) == shown and not is_misformatted:
            return
        if form and form.split:
            parts = form.split(value, [self._so_far(row, part) for part in form.parts])
            for part, each in zip(form.parts, parts, strict=True):
                self.set(row, part, each)
        elif obstacle := row.obstacle(column):
            row.fault(column, f'{column.name} must become "{shown}", but it is {obstacle}.')
        else:
            place = row.number, self._place(row.table, column)
            self._edit_of(row.table).cells[place] = _in_its_format(row, column, value)

    def _so_far(self, row: Row, column: Column[Any]) -> Value:
        return self._edit_of(row.table).cells.get(row.place(column), row.raw(column))

    def append(self, table: Table, values: Mapping[Column[Any], Value]) -> None:
        page = table.home
        line = {
            self._place(page, column): page.respelt(column, value)
            for column, value in values.items()
            if value != ""
        }
        self._edit_of(page).appended.append(line)


def is_writable(row: Row, column: Column[Any]) -> bool:
    return not row.obstacle(column)


def _in_its_format(row: Row, column: Column[Any], value: Value) -> Value:
    old = row.raw(column)
    if isinstance(old, bool) and value in ("Yes", "No", 0, 1):
        return value in ("Yes", 1)
    if column.is_percentage and isinstance(value, int):
        if isinstance(old, str) and "%" in old:
            return f"{value}%"
        if row.is_percent(column):
            return value / 100
    return row.table.respelt(column, value, row.number)
