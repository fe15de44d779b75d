"""A Basho cell that the spreadsheet has turned into a date or a number.

`September 2024` becomes 1 September 2024, and `2019.10` becomes 2019.1. What was typed is lost, so
it is looked for among the names that the workbook has as text. Saved as a .csv, such a cell is
text again, but other text: `Sep-24`.
"""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import cached_property, lru_cache

from sheetsync.league import calendar
from sheetsync.league.words import basho_key, fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells, times


def date_in(value: Value) -> date | None:
    """Also of a date that has lost its format, and shows as a number such as 45536."""
    if isinstance(value, int | float) and times.is_serial(value):
        return times.from_serial(value)
    return value if isinstance(value, date) else None


def may_stand_for(value: Value, name: str) -> bool:
    """Whether `name`, typed in a cell, may have become `value`."""
    if basho_key(cells.text(value)) == basho_key(name):
        return True
    if isinstance(value, str):
        return _may_be_shown_as(name, value)
    if day := date_in(value):
        return _may_be_date(day, name)
    number = re.fullmatch(r"(?:basho ?#?)?([0-9]{1,9}(?:[.,][0-9]{1,4})?)", fold(name))
    return bool(number and float(number[1].replace(",", ".")) == value and value is not True)


@lru_cache(maxsize=4096)
def _may_be_shown_as(name: str, text: str) -> bool:
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,4})?", text):
        return may_stand_for(float(text), name)
    if not (when := calendar.year_and_month(name)):
        return False
    year, month = when
    shapes = ([month, each, *day] for each in (year, year % 100) for day in ([], [1]))
    return sorted(calendar.numbers_in(text)) in map(sorted, shapes)


def _may_be_date(day: date, name: str) -> bool:
    if day.day == 1 and calendar.year_and_month(name) == (day.year, day.month):
        return True
    # `Sep 24` and `9/24` become 24 September of the year in which they were typed.
    numbers = sorted(calendar.numbers_in(name))
    years = (day.year, day.year % 100)
    shapes = [[day.day], *([day.day, year] for year in years)]
    shapes += [[year] for year in years if day.day == 1]
    return any(numbers == sorted([day.month, *shape]) for shape in shapes)


class BashoCells:
    """Gives such a cell its basho's name. `known` has those typed as text, the likeliest first."""

    def __init__(self, known: Callable[[], Iterable[str]] = tuple) -> None:
        self._find_known = known
        self._names: dict[str, str] = {}

    @cached_property
    def _known(self) -> list[str]:
        return calendar.distinct(self._find_known())

    def name_of(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if (shown := cells.text(value)) not in self._names:
            self._names[shown] = self._name_of(value, shown)
        return self._names[shown]

    def may_be_new(self, value: Value, name: str) -> bool:
        """Whether it stands for a name that is typed nowhere yet, as one given to `ready` is."""
        if isinstance(value, str) and basho_key(value) == basho_key(name):
            return False
        return may_stand_for(value, name) and self.name_of(value) not in self._known

    def _name_of(self, value: Value, shown: str) -> str:
        # A basho that has been paid as `2024-09-01` keeps that name, or it would be paid again.
        if shown in self._known:
            return shown
        day = date_in(value)
        own = calendar.month_name(day) if day and day.day == 1 else shown
        return next((name for name in self._known if may_stand_for(value, name)), own)
