"""Finds the row that each problem is about, and how it might be mended there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import islice
from typing import Any

from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.entries.shown_rows import ShownRow, text_in
from sheetsync.jobs.forms.fields import FormField, form_of
from sheetsync.league.advice import row_pointed_at, without_pointers
from sheetsync.league.problem import Level, Problem, Problems, column_letters
from sheetsync.league.words import fold, squash
from sheetsync.stores.opening import Location
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.master import TYPED_IN, MasterSheet, everything
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import events, settings, sign_up
from sheetsync.workbook.values import cells

_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]+)")
_MEANT = re.compile(r'Did you mean "(.+)"\?')
_QUOTED = re.compile(r'"([^"]+?)(?:\.\.\.)?"')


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
        book = sheet.book
        if any(e.cell and e.tab in book and not book[e.tab].rows for e in self.problems):
            book = books.master(everything).book  # Only `adopt` reads a tab that is not ours yet.

        def place(problem: Problem) -> Placed:
            own, other = pages.get(problem.tab), answers.get(problem.tab)
            found = _in_page(problem, own) if own else _in_no_page(problem, book)
            if other and not _fits(found):
                return replace(_in_page(problem, other), field=None, meant="", is_elsewhere=True)
            return found

        return tuple(map(place, self.problems))


def by_row(found: Iterable[Placed]) -> list[list[Placed]]:
    """Group the problems by row.

    A cell that cannot be read keeps only that problem, as its others follow from it.
    """
    rows: dict[object, list[Placed]] = {}
    for each in found:
        of_row = rows.setdefault(each.row if each.field else each.problem, [])
        if not any(o.field == each.field and o.problem.level is Level.ERROR for o in of_row):
            of_row.append(each)
    return list(rows.values())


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


def _in_no_page(problem: Problem, book: Book) -> Placed:
    at, grid = _cell(problem), book.get(problem.tab)
    landmark = _landmark(grid, *at) if at and grid else ""
    return Placed(problem, without_pointers(problem.message), landmark=landmark)


def _landmark(grid: Grid, number: int, place: int) -> str:
    start = [cells.text(grid.value(number, at))[:40] for at in range(place + 1)]
    # A title stands alone in its row, and a heading has others beside it.
    rows = enumerate(islice(grid.rows, number))
    headers = (at for at, row in rows if sum(each != "" for each in row) > 2)
    above = (cells.text(grid.value(at, place))[:40] for at in headers)
    begins, heading = ", ".join([each for each in start if each][:2]), next(filter(None, above), "")
    parts = (begins and f'in the row that begins "{begins}"', heading and f'under "{heading}"')
    return ", ".join(filter(None, parts))


def _in_page(problem: Problem, page: Page) -> Placed:
    found = Placed(problem, without_pointers(problem.message), page.tab.name)
    if not (at := _cell(problem)):
        return found
    if at[0] <= page.header_row or not page.is_sound:
        return replace(found, landmark="in the headings")
    if not (row := _row(page, at[0])):
        return found
    found = replace(found, row=ShownRow.of(row))
    if (other := row_pointed_at(problem.message)) is not None and (twin := _row(page, other)):
        found = replace(found, other=ShownRow.of(twin))
    if found.is_an_accident or not (column := _column(page, at[1], problem.lacking)):
        return found
    if column is events.EVENT and row.attempt(column)[0]:  # Then it is about the whole event.
        return found
    if obstacle := row.obstacle(column):
        return replace(found, obstacle=obstacle)
    meant = _meant(problem.message, text_in(row, column), column)
    return replace(found, field=_field(row, column), meant=meant)


def _row(page: Page, number: int) -> Row | None:
    row = page.row(number) if 0 <= number < len(page.grid.rows) else None
    return row if row and any(map(row.has, page.tab.columns)) else None


def _column(page: Page, place: int, lacking: str) -> Column[Any] | None:
    if lacking:
        return next((each for each in page.tab.columns if each.name == lacking), None)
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
