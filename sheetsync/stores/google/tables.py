"""A Sheets table, as Format > Convert to table makes, or a form for its responses."""

from collections.abc import Mapping
from dataclasses import dataclass

from sheetsync.stores.google.cells import Json, span
from sheetsync.workbook.grid import Value

FIELDS = (
    "tables(tableId,range,rowsProperties(footerColorStyle),"
    "columnProperties(columnIndex,columnType))"
)
_UNTOUCHED = {"BOOLEAN": False, "RATINGS_CHIP": 0}  # What Google puts in a row that nobody filled.


@dataclass(frozen=True)
class SheetsTable:
    id: str
    rows: range  # With the header and any footer.
    columns: range
    has_footer: bool
    types: Mapping[int, str]  # By the tab's column, for those that have one.

    @classmethod
    def of(cls, table: Json, height: int, width: int) -> "SheetsTable":
        columns = span(table["range"], "Column", width)
        types = {
            columns.start + each.get("columnIndex", 0): each["columnType"]
            for each in table.get("columnProperties", ())
            if each.get("columnType") not in (None, "COLUMN_TYPE_UNSPECIFIED")
        }
        # The API shows that a table has a footer only by giving the footer's colour.
        has_footer = "footerColorStyle" in table.get("rowsProperties", {})
        rows = span(table["range"], "Row", height)
        return cls(table["tableId"], rows, columns, has_footer, types)

    @property
    def body(self) -> range:
        return range(self.rows.start + 1, self.rows.stop - self.has_footer)

    def is_untouched(self, column: int, value: Value) -> bool:
        return value == _UNTOUCHED.get(self.types.get(column, ""))

    def meets(self, rows: range, columns: range) -> bool:
        return overlap(self.rows, rows) and overlap(self.columns, columns)


def overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)
