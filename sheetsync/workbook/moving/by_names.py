"""A table that has too few headings which we know, found by the shikona in it."""

from sheetsync.workbook.layouts import headings
from sheetsync.workbook.layouts.rows import Area, Line, Rows
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.reading.header import Label

_OF_A_TAB = {"Focus", "Fatigue", "Kensho", "Mochikyukin", "TP"}


def rows_in(area: Area, names: Names) -> list[Rows]:
    return _down(area, names, "") or _down(area.flipped(), names, "in columns")


def _down(area: Area, names: Names, shape: str) -> list[Rows]:
    """The header is the row above the first shikona. On a tab called Kensho, Total is kensho."""
    for column, spots in area.flipped().rows.items():
        named = [number for number, spot in spots.items() if spot.text in names]
        above = [number for number in area.rows if named and number < named[0]]
        if not (named[1:] and above and 2 * len(named) > len(spots)):
            continue
        header = area.rows[above[-1]]
        group = area.name if headings.meanings(area.name) & _OF_A_TAB else ""
        others = [at for at in header if at != column]
        labels = (Label("Shikona"), *(Label(header[at].text, group) for at in others))
        rows = (row for number, row in area.rows.items() if number >= named[0])
        lines = [
            Line({n: row[at] for n, at in enumerate((column, *others)) if at in row}, {})
            for row in rows
            if column in row
        ]
        return [Rows((area.name,), labels, lines, shape, {spot.at for spot in header.values()})]
    return []
