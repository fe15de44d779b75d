"""One tab of a spreadsheet: its cells, their formats, and its tables."""

import copy
import itertools

from tests.support.stand_in.schema import ApiError, merged

LONGEST_TEXT = 50_000
FORMATTED_TYPES = ("CURRENCY", "PERCENT", "DATE", "TIME", "DATE_TIME")


def without_zeros(area):
    return {name: value for name, value in area.items() if value != 0}


def body_of(table):
    has_footer = "footerColorStyle" in table["rowsProperties"]
    area = table["range"]
    return range(area.get("startRowIndex", 0) + 1, area["endRowIndex"] - has_footer)


class Tab:
    def __init__(self, properties):
        size = {"rowCount": 1000, "columnCount": 26} | properties.get("gridProperties", {})
        self.properties = {"sheetType": "GRID", **properties, "gridProperties": size}
        self.cells, self.extras = {}, {}

    def __deepcopy__(self, _memo):
        twin = Tab(copy.deepcopy(self.properties))
        twin.cells, twin.extras = (
            dict(self.cells),
            copy.deepcopy(self.extras),
        )  # Cells are only replaced.
        return twin

    @property
    def size(self):
        grid = self.properties["gridProperties"]
        return grid["rowCount"], grid["columnCount"]

    def places(self, area):
        rows, columns = (
            range(area.get(f"start{kind}Index", 0), area.get(f"end{kind}Index", size))
            for kind, size in zip(("Row", "Column"), self.size, strict=True)
        )
        self.must_hold(max(rows.start, rows.stop - 1), max(columns.start, columns.stop - 1))
        return itertools.product(rows, columns)

    def must_hold(self, row, column):
        if row >= self.size[0] or column >= self.size[1]:
            raise ApiError(
                400,
                f"Range exceeds grid limits. Max rows: {self.size[0]}, max columns: {self.size[1]}",
            )

    def put(self, row, column, data, mask):
        self.must_hold(row, column)
        if (
            len(data.get("userEnteredValue", {}).get("stringValue", "").encode("utf-16-le"))
            > 2 * LONGEST_TEXT
        ):
            raise ApiError(
                400,
                "Your input contains more than the maximum of 50000 characters in a single cell.",
            )
        for guard in self.extras.get("protectedRanges", ()):
            if not guard.get("requestingUserCanEdit") and (row, column) in self.places(
                guard["range"]
            ):
                raise ApiError(400, "You are trying to edit a protected cell or object.")
        if "numberFormat" in mask.get("userEnteredFormat", ()) and self.column_type(row, column):
            raise ApiError(400, "This operation is not allowed on cells in typed columns.")
        cell = merged(self.cells.get((row, column), {}), data, mask)
        if "userEnteredValue" in mask:
            cell.pop("effectiveValue", None)
        self.cells[row, column] = cell

    def shown(self, place):
        cell = self.cells.get(place, {})
        if not (cell or self.extras):
            return cell
        defaults = {
            "effectiveValue": cell.get("userEnteredValue"),
            "effectiveFormat": cell.get("userEnteredFormat"),
        }
        if (kind := self.column_type(*place)) in FORMATTED_TYPES:
            defaults["effectiveFormat"] = {"numberFormat": {"type": kind}}
        return {name: value for name, value in defaults.items() if value} | cell

    def make_table(self, rows, columns, footer=False, types=None):
        """A Sheets table over these ranges, which include its header and any footer."""
        area = {
            "sheetId": self.properties["sheetId"],
            "startRowIndex": rows.start,
            "endRowIndex": rows.stop,
            "startColumnIndex": columns.start,
            "endColumnIndex": columns.stop,
        }
        grid, tables = self.properties["gridProperties"], self.extras.setdefault("tables", [])
        grid["rowCount"] = max(grid["rowCount"], rows.stop)
        table = {
            "tableId": f"{self.properties['sheetId']}-{len(tables)}",
            "range": without_zeros(area),
            "rowsProperties": {"footerColorStyle": {"rgbColor": {"red": 1}}} if footer else {},
            "columnProperties": [
                without_zeros({"columnIndex": at, "columnType": kind})
                for at, kind in (types or {}).items()
            ],
        }
        tables.append(table)

    def column_type(self, row, column):
        for table in self.extras.get("tables", ()):
            for each in table["columnProperties"] if row in body_of(table) else ():
                if table["range"].get("startColumnIndex", 0) + each.get("columnIndex", 0) == column:
                    return each.get("columnType")
        return None

    def last_filled(self, rows, columns):
        filled = (
            row
            for row, column in self.cells
            if row in rows and column in columns and "effectiveValue" in self.shown((row, column))
        )
        return max(filled, default=rows.start - 1)

    def insert(self, axis, at, count, like):
        """New rows (axis 0) or columns (axis 1), with the formats of the one numbered `like`."""

        def moved(place, to):
            return (place[0], to) if axis else (to, place[1])

        formats = {
            moved(place, new): {"userEnteredFormat": cell["userEnteredFormat"]}
            for place, cell in self.cells.items()
            if place[axis] == like and "userEnteredFormat" in cell
            for new in range(at, at + count)
        }
        self.cells = formats | {
            moved(place, place[axis] + count) if place[axis] >= at else place: cell
            for place, cell in self.cells.items()
        }
        kind = ("Row", "Column")[axis]
        self.properties["gridProperties"][f"{kind.lower()}Count"] += count
        for area in (table["range"] for table in self.extras.get("tables", ())):
            if area.get(f"start{kind}Index", 0) >= at:
                area[f"start{kind}Index"] = area.get(f"start{kind}Index", 0) + count
            if area[f"end{kind}Index"] > at:
                area[f"end{kind}Index"] += count

    def data(self, rows, columns):
        filled = [(row, column) for row, column in self.cells if row in rows and column in columns]
        rows = range(rows.start, max((row + 1 for row, _ in filled), default=0))
        columns = range(columns.start, max((column + 1 for _, column in filled), default=0))
        lines = [{"values": [self.shown((row, column)) for column in columns]} for row in rows]
        return without_zeros({"startRow": rows.start, "startColumn": columns.start}) | {
            "rowData": lines
        }

    def reorder(self, origins):
        """Row n takes what row origins[n] had, as in a sort."""
        moves = {old: new for new, old in enumerate(origins)}
        self.cells = {
            (moves.get(row, row), column): cell for (row, column), cell in self.cells.items()
        }
