"""The hidden tab for dropdowns whose choices are too long to be written into them."""

from dataclasses import replace

from sheetsync.league.problem import column_letters
from sheetsync.workbook.grid import Grid, Heading, TabEdit

NAME = "Sheetsync Lists"
_LONGEST = 255  # The most characters that an .xlsx file allows in a dropdown's own list.


class Lists:
    def __init__(self, grid: Grid | None) -> None:
        self._edit = TabEdit(NAME, is_new=grid is None, by_tool=True, hidden=True)
        self._free = grid.width if grid else 0

    @property
    def edits(self) -> list[TabEdit]:
        return [self._edit] if self._edit.cells else []

    def fitted(self, heading: Heading) -> Heading:
        if len(",".join(heading.choices)) <= _LONGEST:
            return heading
        column, letters = self._free, column_letters(self._free)
        self._free += 1
        self._edit.cells |= {(row, column): str(each) for row, each in enumerate(heading.choices)}
        source = f"'{NAME}'!${letters}$1:${letters}${len(heading.choices)}"
        return replace(heading, choices=(), choices_from=source)
