"""One real tab of a workbook, read row by row as one of ours."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

from sheetsync.league.words import basho_key
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.quick_row import QuickRow
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.reading.tab_layout import TabLayout, is_a_subject
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells


class Page(TabLayout):
    def __iter__(self) -> Iterator[Row]:
        return self._rows(self._row_numbers())

    def _rows(self, numbers: Iterable[int]) -> Iterator[Row]:
        return (self.row(number) for number in numbers if self._is_an_entry(number))

    def row(self, number: int) -> Row:
        return QuickRow(self, number)

    def _is_an_entry(self, number: int) -> bool:
        """A quick test that most rows pass.

        A row is surely an entry if it has a subject, and two texts that are not in the header.
        """
        values, (places, header) = self.grid.rows[number], self._typed_in_and_header
        first = self._subject_places[0] if self._subject_places else len(values)
        texts = set()
        for place in places if first < len(values) and is_a_subject(values[first]) else ():
            value = values[place] if place < len(values) else ""
            if isinstance(value, str) and value not in header and not cells.is_blank(value):
                texts.add(value)
                if len(texts) > 1:
                    return True
        return number in self._filled([number])

    def _may_be_an_entry(self, number: int) -> bool:
        return self._is_an_entry(number) or self._has_uncalculated_subject(number)

    @cached_property
    def _typed_in_and_header(self) -> tuple[list[int], set[Value]]:
        """The places of the columns that make a row an entry, and all that the header holds."""
        header = self.grid.rows[max(self.header_row - 1, 0) : self.header_row + 1]
        places = [at for each, at in self.places.items() if self.tab.by_tool or not each.by_tool]
        return places, set[Value]().union(*header)

    def rows_with(self, column: Column[Any], text: str) -> Iterator[Row]:
        """Found by that column alone, so that no other row is parsed."""
        if self.naming or column not in self.places:
            return (row for row in self if cells.text(row.raw(column)) == text)
        values = self.grid.column(self.places[column])
        return self._rows(n for n in self._row_numbers() if cells.text(values[n]) == text)

    @cached_property
    def _basho_column(self) -> Column[Any] | None:
        return next((each for each in self.tab.columns if each.name == "Basho"), None)

    @cached_property
    def basho_values(self) -> dict[Value, list[int]]:
        """The numbers of the rows, by their Basho cell as the spreadsheet holds it."""
        place = self.places.get(self._basho_column) if self._basho_column else None
        by_value: dict[Value, list[int]] = defaultdict(list)
        values = [""] * len(self.grid.rows) if place is None else self.grid.merged_down(place)
        for value, run in groupby(self._row_numbers(), values.__getitem__):
            by_value[value] += run
        return by_value

    def converted_basho(self) -> Iterator[tuple[Value, Iterator[Row]]]:
        """Each date or number that stands under Basho, with its rows."""
        for value, numbers in self.basho_values.items():
            if not isinstance(value, str):
                yield value, self._rows(numbers)

    @cached_property
    def _by_basho(self) -> dict[str, list[int]]:
        column = self._basho_column
        groups: dict[str, list[int]] = defaultdict(list)
        for numbers in self.basho_values.values():
            # A formula that is filled down may fail, in rows that are empty.
            first = next(filter(self._may_be_an_entry, numbers), None)
            if first is None:
                continue
            row = Row(self, first)
            name = row[column] if column else ""
            if not row.faulty:
                groups[name] += numbers
        return groups

    @property
    def basho_names(self) -> list[str]:
        groups = self._by_basho.items()
        return [name for name, numbers in groups if name and next(self._rows(numbers), None)]

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]:
        keys = {basho_key(basho), ""} if with_unnamed else {basho_key(basho)}
        groups = [numbers for name, numbers in self._by_basho.items() if basho_key(name) in keys]
        groups += [
            numbers
            for value, numbers in self.basho_values.items()
            if self.basho_cells.may_be_new(value, basho)
        ]
        return self._rows(sorted({number for numbers in groups for number in numbers}))
