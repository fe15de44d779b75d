"""Reading a row's cells so that each fault has an address."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from sheetsync.league import limits
from sheetsync.league.advice import Pointer
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell, Lacking, TextLine
from sheetsync.league.words import did_you_mean
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.header import Naming
from sheetsync.workbook.reading.tab_layout import TabLayout
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells

T = TypeVar("T")

ERROR_VALUE = re.compile(
    r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|FIELD!|BLOCKED!|GETTING_DATA)"
)
_SHOWN_AT_MOST = 60
OFTEN_MERGED = ("Basho", "Day")


class Row:
    def __init__(self, table: TabLayout, number: int) -> None:
        self.table = table
        self.number = number
        self.faulty = False
        self.report: Callable[[Cell, str], None] = table.problems.error

    def at(self, column: Column[Any]) -> Cell:
        column = self.table.forms[column].parts[0] if column in self.table.forms else column
        if column in self.table.places:
            return Cell(self.table.grid.name, self.number, self.table.places[column])
        at = Lacking(self.table.grid.name, self.number)
        at.name = column.name
        return at

    def seen_from(self, other: "Row") -> Pointer:
        """`row 7`, or `row 7 of Juryo` in a message about another tab."""
        at, there = (each.at(each.table.tab.columns[0]) for each in (self, other))
        place = at.address if isinstance(at, TextLine) else f"row {self.number + 1}"
        if at.tab != there.tab:
            return Pointer(f"{place} of {at.tab}", f"the tab {at.tab}")
        return Pointer(place, "another row", self.number)

    def raw(self, column: Column[Any]) -> Value:
        page = self.table
        place = page.places.get(column)
        if place is None:
            form = page.forms.get(column)
            value = form.join([self.raw(part) for part in form.parts]) if form else ""
        else:
            value = page.grid.value(self.number, place)
            if value == "" and column.name in OFTEN_MERGED and self._is_merged(column):
                value = page.grid.merged_down(place)[self.number]
            if column.name == "Basho":
                value = page.basho_cells.name_of(value)
        return as_meant(page.naming, column, value) if page.naming else value

    def basho_as_held(self) -> Value:
        """The Basho cell before it is given a name: the spreadsheet may have made a date of it."""
        place = next((at for each, at in self.table.places.items() if each.name == "Basho"), None)
        return "" if place is None else self.table.grid.merged_down(place)[self.number]

    def obstacle(self, column: Column[Any]) -> str:
        """Why the cell may not be written and what to do about it, or nothing if it may be."""
        if form := self.table.forms.get(column):
            first = next(filter(None, map(self.obstacle, form.parts)), "")
            return first if form.split else "kept in a form that is only read. Type it in"
        if self.place(column) in self.table.grid.formulas:
            return "a formula, which is never overwritten. Replace it by its value"
        if self._is_merged(column):
            return "part of a merged cell, which is never overwritten. Unmerge it"
        return ""

    def _is_merged(self, column: Column[Any]) -> bool:
        return self.place(column) in self.table.grid.merged

    def place(self, column: Column[Any]) -> tuple[int, int]:
        return self.number, self.table.places.get(column, -1)

    def has(self, column: Column[Any]) -> bool:
        return not cells.is_blank(self.raw(column))

    def fault(self, column: Column[Any], message: str) -> None:
        self.faulty = True
        self.report(self.at(column), message)

    def overlook_faults(self) -> None:
        """From now on a fault marks the row as faulty, but is not reported."""
        self.report = _ignore

    def __getitem__(self, column: Column[T]) -> T:
        """A cell that cannot be read is reported, and gives the column's default."""
        return self.read(column, column.parse, column.default)

    def read(self, column: Column[Any], parse: cells.Parser[T], default: T, what: str = "") -> T:
        value, what = self.raw(column), what or column.name
        if column in self.table.forms and not self._can_read_parts(column):
            return default
        if self.place(column) in self.table.grid.uncalculated:
            self.fault(
                column,
                f"{what} is a formula that was saved without its result. Open the workbook in "
                "Excel or LibreOffice, and save it.",
            )
        elif isinstance(value, str) and (error := ERROR_VALUE.match(value)):
            self.fault(column, f"{what} shows the error {error[0]}. Mend it, or type the value.")
        elif not cells.is_blank(value):
            if column.is_percentage and self._is_a_fraction(column, value):
                value = f"{float(str(value)) * 100:.6g}%"
            try:
                return parsed(value, parse)
            except cells.UnreadableError as fault:
                self.fault(column, f"{what} is {quoted(value)}, but should be {fault}")
        return default

    def _is_a_fraction(self, column: Column[Any], value: Value) -> bool:
        """A league's own percentages lose their format when a row is pasted elsewhere."""
        if self.table.naming and isinstance(value, float) and 0 < value < 1:
            return True
        return self.is_percent(column) and type(value) in (int, float)

    def attempt(self, column: Column[T]) -> tuple[T, str]:
        """The value or the column's default, and the fault if there is one. Nothing is reported."""
        faults: list[str] = []
        report, was_faulty = self.report, self.faulty
        self.report = lambda _at, message: faults.append(message)
        value = self[column]
        self.report, self.faulty = report, was_faulty
        return value, " ".join(faults)

    def _can_read_parts(self, column: Column[Any]) -> bool:
        was_faulty, self.faulty = self.faulty, False
        for part in self.table.forms[column].parts:
            self[part]
        can_read, self.faulty = not self.faulty, self.faulty or was_faulty
        return can_read

    def is_percent(self, column: Column[Any]) -> bool:
        return self.place(column) in self.table.grid.percents

    def need(self, column: Column[Any], wanted: str, what: str = "") -> None:
        if not self.has(column) and self.place(column) not in self.table.grid.uncalculated:
            self.fault(column, f"{what or column.name} is empty, but should be {wanted}.")

    def rikishi(
        self, column: Column[Any], directory: Directory, name: str | None = None
    ) -> str | None:
        """The ID of the rikishi whom the cell names. If it names several, `name` says which."""
        if name is None:
            self.need(column, "a shikona")
            name = self.read(column, cells.text, "")
        found = directory.find(name) if name else []
        if len(found) > 1:
            self.fault(
                column,
                f"{quoted(name)} could mean any of {len(found)} rikishi. Put the ID here instead; "
                "if their rows have none yet, type in IDs of your own.",
            )
        elif name and not found:
            hint = did_you_mean(name, directory.near(name).names)
            self.fault(column, f"{quoted(name)} is not a shikona or an ID in the roster.{hint}")
        return found[0] if len(found) == 1 else None


class Excerpt(Row):
    """A row of one of our tabs, put together from cells that lie elsewhere."""

    def __init__(
        self,
        table: TabLayout,
        home: Cell,
        values: Mapping[Column[Any], Value],
        sources: Mapping[Column[Any], Cell] | None = None,
        doubt: str = "",
    ) -> None:
        super().__init__(table, home.row or 0)
        self._home, self._values, self._sources = home, values, sources or {}
        self._doubt = doubt  # Reported only when the row is read, so old ones stop no job.

    def at(self, column: Column[Any]) -> Cell:
        return self._sources.get(column, self._home)

    def raw(self, column: Column[Any]) -> Value:
        return self._values.get(column, "")

    def basho_as_held(self) -> Value:
        return ""

    def place(self, column: Column[Any]) -> tuple[int, int]:
        return self.number, -1

    def obstacle(self, column: Column[Any]) -> str:
        return f"read from {self._home.tab}, which is never written to. Type it in there"

    def read(self, column: Column[Any], parse: cells.Parser[T], default: T, what: str = "") -> T:
        if self._doubt:
            self.faulty = True
            self.report(self._home, self._doubt)
            return default
        return super().read(column, parse, default, what)

    def need(self, column: Column[Any], wanted: str, what: str = "") -> None:
        if not self._doubt:
            super().need(column, wanted, what)


def _ignore(_at: Cell, _message: str) -> None:
    pass


def parsed(value: Value, parse: cells.Parser[T]) -> T:
    """Only plain text may be of any length, so that no cell can keep a parser busy."""
    if parse is not cells.text and len(str(value)) > limits.PARSED_LENGTH:
        raise cells.UnreadableError(f"{limits.PARSED_LENGTH:,} characters at most")
    return parse(value)


def as_meant(naming: Naming, column: Column[Any], value: Value) -> Value:
    """A cell of an adopted tab, as it would be written in one of ours."""
    if column.name == "Basho" and cells.is_blank(value):
        return naming.basho
    return column.spelling.read(value) if column.spelling else value


def filled_in(row: Row, other: Row, columns: Iterable[Column[Any]]) -> Row:
    """`row`, with the values of `other` where those columns of its own are empty."""
    lacking = [column for column in columns if other.has(column) and not row.has(column)]
    if not lacking:
        return row
    owners = {column: other if column in lacking else row for column in row.table.tab.columns}
    values = {column: owner.raw(column) for column, owner in owners.items()}
    sources = {column: owner.at(column) for column, owner in owners.items()}
    return Excerpt(row.table, other.at(lacking[0]), values, sources)


def quoted(value: Value) -> str:
    shown = cells.text(value)
    return f'"{shown}"' if len(shown) <= _SHOWN_AT_MOST else f'"{shown[:_SHOWN_AT_MOST]}..."'
