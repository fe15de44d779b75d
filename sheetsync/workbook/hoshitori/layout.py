"""Where a hoshitori has its days and its rikishi."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from sheetsync.league.bout import PLAYOFF
from sheetsync.league.words import fold
from sheetsync.workbook.grid import HEADER_WITHIN, Grid, Value
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.tabs import common, history
from sheetsync.workbook.values import cells

SHIKONA = replace(common.SHIKONA, aliases=("Rikishi", "Name"))
TAB = Tab(
    "Hoshitori",
    "One basho as a grid: a row for each rikishi, and the days across.",
    (SHIKONA, history.RANK, history.HEYA),
    is_divided=True,
)

_PART = r"(?: ?[:(-]? ?(?:opp(?:onent)?|vs|result|kimarite|code)\.?\)?)?"
_DAY = re.compile(rf"(?:(?:day|d)\.? ?)?([0-9]{{1,2}})(?:日目)?{_PART}")
_DAY_AND_REMARK = re.compile(
    r"(?:day|opp(?:onent)?|res(?:ult)?)\.? ?([0-9]{1,2})(?: ?\([^()]*\)| ?[-\u2013:,] .*[a-z/].*)?"
)
_PLAYOFF = re.compile(rf"(?:play[ -]?offs?|po|ketteisen){_PART}")
OLD_DAY_NAMES = {"初日": 1, "shonichi": 1, "中日": 8, "nakabi": 8, "千秋楽": 15, "senshuraku": 15}
_FEWEST_DAYS = 3
_SPELT = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth",
    "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv",
    "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th 13th 14th 15th",
)
_NUMBERS = {word: n for words in _SPELT for n, word in enumerate(words.split(), 1)}
_SPELT_DAY = re.compile(r"\bday ({0})\b|\b({0}) day\b(?! ?[0-9]+\b)".format("|".join(_NUMBERS)))


@dataclass(frozen=True)
class Days:
    row: int
    columns: dict[int, list[int]]  # By day.


def in_figures(text: str) -> str:
    """`day 3` for `day three`, `third day` and `day iii`."""
    return _SPELT_DAY.sub(lambda match: f"day {_NUMBERS[match[1] or match[2]]}", text)


def day_in(heading: Value) -> int | None:
    key = in_figures(fold(cells.text(heading)))
    if match := _DAY.fullmatch(key) or _DAY_AND_REMARK.fullmatch(key):
        return int(match[1]) or None
    return PLAYOFF if _PLAYOFF.fullmatch(key) else OLD_DAY_NAMES.get(key)


def days_in(grid: Grid) -> Days | None:
    """Find the day headings: the first row that counts up from day 1."""
    for number, row in enumerate(grid.rows[:HEADER_WITHIN]):
        headed = {at: day for at, value in enumerate(row) if (day := day_in(value)) is not None}
        numbered = list(dict.fromkeys(day for day in headed.values() if day != PLAYOFF))
        is_sound = len(numbered) >= _FEWEST_DAYS and numbered == [*range(1, len(numbered) + 1)]
        if is_sound and all(cells.is_blank(row[at]) or at in headed for at in _between(headed)):
            return Days(number, _spans(grid, number, headed))
    return None


def _between(headed: dict[int, int]) -> range:
    """The columns from the first day's up to day 3's. Further on there may be subtotals."""
    return range(min(headed), next(at for at, day in headed.items() if day == _FEWEST_DAYS))


def _spans(grid: Grid, row: int, headed: dict[int, int]) -> dict[int, list[int]]:
    """Each day's columns. A heading may stand over two, for the opponent and the result."""
    first, second, *_ = headed
    columns: dict[int, list[int]] = defaultdict(list)
    for start, day in headed.items():
        beside = range(start + 1, start + second - first)
        columns[day] += [start, *takewhile(lambda at: grid.value(row, at) == "", beside)]
    return dict(columns)


def blocks(page: Page, days: Days) -> Iterator[tuple[Row, list[int]]]:
    """Each rikishi with their rows: a row with no shikona belongs to the one above."""
    named = {row.number: row for row in page if row.has(SHIKONA) and row.number > days.row}
    for number, row in named.items():
        below = range(number + 1, len(page.grid.rows))
        ours = takewhile(
            lambda at: at not in named and page.grid.rows[at] and not page.is_aside(at), below
        )
        numbers = [each for each in (number, *ours) if not _is_totals(page.grid, each, days)]
        if number in numbers:
            yield row, numbers


def _is_totals(grid: Grid, row: int, days: Days) -> bool:
    values = (grid.value(row, at) for columns in days.columns.values() for at in columns)
    filled = [value for value in values if value != ""]
    return any(isinstance(each, int | float) and each > 1 for each in filled) and not any(
        isinstance(each, str) for each in filled
    )
