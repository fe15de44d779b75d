"""A row as somebody saw it, and finding it again after a sort or another's edit."""

from dataclasses import dataclass
from typing import Any

import msgspec

from sheetsync.league.problem import NotFoundError
from sheetsync.league.words import fold
from sheetsync.workbook.master import TYPED_IN
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.reading.table import Table
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.values import cells


@dataclass(frozen=True)
class ShownRow:
    """`row["Rank"]` is that cell's text. A form carries the whole of it as `token`."""

    tab: str  # What sheetsync calls it.
    page: str  # What the workbook calls it.
    number: int  # Only a hint, as people sort rows.
    values: tuple[tuple[str, str], ...]  # The filled cells, by the names of their columns.

    @classmethod
    def of(cls, row: Row) -> "ShownRow":
        texts = ((str(each.name), text_in(row, each)) for each in row.table.tab.columns)
        filled = tuple(pair for pair in texts if pair[1])
        return cls(row.table.tab.name, row.table.grid.name, row.number, filled)

    def __getitem__(self, column: str) -> str:
        return next((text for name, text in self.values if name == column), "")

    @property
    def token(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_token(cls, token: str) -> "ShownRow":
        try:
            return msgspec.json.decode(token, type=cls)
        except msgspec.DecodeError:
            raise NotFoundError("That is not a row of the workbook.") from None


def tab_named(name: str) -> Tab:
    for tab in TYPED_IN:
        if tab.is_named(name):
            return tab
    raise NotFoundError(f'"{name}" is not a tab that people type in.')


def text_in(row: Row, column: Column[Any]) -> str:
    if not row.has(column):
        return ""
    if column.is_percentage or column is roster.DISCORD_ID:
        value, fault = row.attempt(column)
        return cells.text(row.raw(column) if fault else value)
    value = row.raw(column)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    # In a list of names, a line break is as good as a comma.
    is_a_list = column.parse is cells.names and "\n" in str(value)
    return ", ".join(cells.names(value)) if is_a_list else cells.text(value)


def differences(row: Row, was: ShownRow) -> list[Column[Any]]:
    """Apart from what a run fills in by itself."""
    return [
        column
        for column in row.table.tab.columns
        if text_in(row, column) != was[column.name]
        and not column.by_tool
        and (column.name != "Basho" or was["Basho"])
    ]


def find(table: Table, was: ShownRow) -> Row | None:
    """The row that holds the same, or else the one that it seems to have become."""
    for page in table.pages:
        if page.grid.name == was.page and 0 <= was.number < len(page.grid.rows):
            row = page.row(was.number)
            if was.values and ShownRow.of(row) == was:
                return row
    rows = [row for page in table.pages for row in page if _may_be(row, was)]
    return min(rows, key=lambda row: _distance(row, was), default=None)


def _may_be(row: Row, was: ShownRow) -> bool:
    tab = row.table.tab
    if tab is roster.TAB:
        key = roster.ID if was[roster.ID.name] and row.has(roster.ID) else roster.SHIKONA
        return fold(text_in(row, key)) == fold(was[key.name])
    if any(fold(text_in(row, each)) != fold(was[each.name]) for each in tab.subjects):
        return False
    # A run fills in an empty Basho, but an old basho's row may well say the same.
    is_another = any(c.name == "Basho" and text_in(row, c) != was["Basho"] for c in tab.columns)
    if is_another and (was["Basho"] or row.number != was.number):
        return False
    # One that has both moved and changed may as well be another row about the same rikishi.
    changed = differences(row, was)
    return not changed or (row.number == was.number and not any(c.required for c in changed))


def _distance(row: Row, was: ShownRow) -> tuple[int, int]:
    return len(differences(row, was)), abs(row.number - was.number)
