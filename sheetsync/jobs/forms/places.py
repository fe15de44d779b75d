"""Which row each problem is about, and how it might be mended there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.entries.shown_rows import ShownRow, text_in
from sheetsync.jobs.forms.fields import FormField, form_of
from sheetsync.league.advice import Advice
from sheetsync.league.problem import Problem, Problems, column_letters
from sheetsync.league.words import fold, squash
from sheetsync.stores.opening import Location
from sheetsync.workbook import cells
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.master import TYPED_IN, MasterSheet
from sheetsync.workbook.page import Page
from sheetsync.workbook.row import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import events, roster, settings, sign_up

_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]+)")
_MEANT = re.compile(r'Did you mean "(.+)"\?')
_QUOTED = re.compile(r'"([^"]+?)(?:\.\.\.)?"')
_OTHER_ROW = re.compile(r"\bin row ([0-9]+)|(?:(?<=and )|(?<=event ))at [A-Z]{1,2}([0-9]+)")


@dataclass(frozen=True)
class Placed:
    problem: Problem
    message: str  # With no cell's address in it.
    tab: str = ""  # What sheetsync calls it, if it is one that people type in.
    row: ShownRow | None = None
    field: FormField | None = None  # The one to mend, if it can be mended in the Master Sheet.
    meant: str = ""  # What that field would hold, going by "did you mean".
    obstacle: str = ""  # Why it may not be written.
    other: ShownRow | None = None  # The row that it clashes with.
    is_elsewhere: bool = False  # In the sign-up's own sheet.
    landmark: str = ""  # How to find a cell that is in no row of ours.
    who: str = ""  # A rikishi whom a problem with no row names.

    @property
    def is_an_accident(self) -> bool:
        return any(step.job == "repair" for step in self.problem.next_steps)


@dataclass(frozen=True)
class Place(Query[tuple[Placed, ...]]):
    problems: tuple[Problem, ...]
    signup: Location | None = None

    def answer(self, books: Books) -> tuple[Placed, ...]:
        sheet, form = MasterSheet(books.master().book, Problems()), books.other(self.signup)
        pages = {page.grid.name: page for tab in TYPED_IN for page in sheet[tab].pages}
        theirs, naming = form.book if form else {}, sheet.naming_of(sign_up.TAB)
        answers = {
            name: Page(sign_up.TAB, grid, Problems(), naming) for name, grid in theirs.items()
        }
        names = [text_in(row, roster.SHIKONA) for row in sheet[roster.TAB]]

        def place(problem: Problem) -> Placed:
            own, other = pages.get(problem.tab), answers.get(problem.tab)
            found = _in_page(problem, own) if own else _in_no_page(problem, sheet.book, names)
            if other and not _fits(found):
                return replace(_in_page(problem, other), field=None, meant="", is_elsewhere=True)
            return found

        return tuple(map(place, self.problems))


def without_addresses(message: str) -> str:
    def told(text: str) -> str:
        pieces = re.split(r'("[^"]*")', text)  # What is quoted is somebody's own text.
        return "".join(p if p[:1] == '"' else _OTHER_ROW.sub("in another row", p) for p in pieces)

    parts = message.parts if isinstance(message, Advice) else (message,)
    return Advice(*(told(each) if isinstance(each, str) else each for each in parts))


def _fits(found: Placed) -> bool:
    """Both workbooks may have a tab of that name. A message quotes the cell that it is about."""
    quoted = _QUOTED.search(found.message)
    texts = [text for _, text in found.row.values] if found.row else []
    return any(not quoted or quoted[1] in text for text in texts)


def _cell(problem: Problem) -> tuple[int, int] | None:
    if not (match := _ADDRESS.fullmatch(problem.cell)):
        return None
    place = next(each for each in range(27**3) if column_letters(each) == match[1])
    return int(match[2]) - 1, place


def _in_no_page(problem: Problem, book: Book, names: Iterable[str]) -> Placed:
    at, grid = _cell(problem), book.get(problem.tab)
    if at and grid:
        return Placed(problem, problem.message, landmark=_landmark(grid, *at))
    named = (name for name in names if name and name in problem.message)
    whole = (
        each for each in named if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", problem.message)
    )
    return Placed(problem, problem.message, who=max(whole, key=len, default=""))


def _landmark(grid: Grid, number: int, place: int) -> str:
    start = [cells.text(grid.value(number, at))[:40] for at in range(place + 1)]
    above = (cells.text(grid.value(at, place))[:40] for at in range(number))
    begins, heading = ", ".join([each for each in start if each][:2]), next(filter(None, above), "")
    parts = (begins and f'in the row that begins "{begins}"', heading and f'under "{heading}"')
    return ", ".join(filter(None, parts))


def _in_page(problem: Problem, page: Page) -> Placed:
    found = Placed(problem, problem.message, page.tab.name)
    if not (at := _cell(problem)):
        return found
    if at[0] <= page.header_row or not page.is_sound:
        return replace(found, landmark="in the headings")
    if not (row := _row(page, at[0])):
        return found
    found = replace(found, row=ShownRow.of(row))
    if other := _OTHER_ROW.search(_QUOTED.sub("", problem.message)):
        is_here = " of " not in other.string[other.end() : other.end() + 4]
        twin = _row(page, int(other[1] or other[2]) - 1) if is_here else None
        told = without_addresses(problem.message)
        found = replace(found, message=told, other=ShownRow.of(twin) if twin else None)
    if found.is_an_accident or not (column := _column(page, at[1], problem.message)):
        return found
    if obstacle := row.obstacle(column):
        return replace(found, obstacle=obstacle)
    meant = _meant(problem.message, text_in(row, column), column)
    return replace(found, field=_field(row, column), meant=meant)


def _row(page: Page, number: int) -> Row | None:
    row = page.row(number) if 0 <= number < len(page.grid.rows) else None
    return row if row and any(map(row.has, page.tab.columns)) else None


def _column(page: Page, place: int, message: str) -> Column[Any] | None:
    """A fault in a column that the tab lacks is told at its first, so the message decides."""
    for column in page.tab.columns:
        if column not in page.places and message.removeprefix("The ").startswith(
            (f"{column.name} is ", f"{column.name} of ")
        ):
            return column
    return next((each for each in page.tab.columns if page.places.get(each) == place), None)


def _field(row: Row, column: Column[Any]) -> FormField:
    if column is settings.VALUE and (line := settings.NAMED.get(squash(row[settings.SETTING]))):
        return replace(FormField.of(line), name=column.name)
    event = text_in(row, events.EVENT) if row.table.tab is events.TAB else ""
    fields = form_of(row.table.tab.name, event).fields
    return next((each for each in fields if each.name == column.name), FormField.of(column))


def _meant(message: str, text: str, column: Column[Any]) -> str:
    """The slip may be one name of several, or one word, as in "Powr 2, Spirit 1"."""
    if not (hint := _MEANT.search(message)):
        return ""
    spans = [span for span in _spans(text, column) if fold(text[span]) != fold(hint[1])]
    slip = max(
        spans,
        key=lambda span: SequenceMatcher(None, fold(text[span]), fold(hint[1])).ratio(),
        default=None,
    )
    return text[: slip.start] + hint[1] + text[slip.stop :] if slip else ""


def _spans(text: str, column: Column[Any]) -> Iterator[slice]:
    yield from (slice(*each.span()) for each in re.finditer(r"[^,; ][^,;]*", text))
    if FormField.of(column).names is None and not column.choices:
        words = list(re.finditer(r"[^\W\d]+", text))[:50]
        for first, word in enumerate(words):
            yield from (slice(word.start(), last.end()) for last in words[first : first + 3])
