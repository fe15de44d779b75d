"""What the header of a form's answers tells: its basho, and questions that are not being read."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from sheetsync.league.advice import Advice, NextStep, Pointer
from sheetsync.league.problem import Cell
from sheetsync.league.words import nearest
from sheetsync.workbook.answers import questions, slohyo_questions
from sheetsync.workbook.answers.wording import is_nothing
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row, parsed, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells

_SAMPLE = 50  # Answers.
_ASKS_WHO_SITS_OUT = (
    "This question asks who sits out, but a Yes under Participation means taking part. Ask "
    '"Will you compete?" instead, and correct the answers so far.'
)


def other_basho(page: Page, basho: str, source: str, asks: Column[Any] | None = None) -> str:
    """The basho that the form names, if that is not `basho`. `source` is its own file's name.

    `asks` is the question most likely to name it. In the others it takes a "for".
    """
    labels, grid = page.header.labels, page.grid
    first = [labels[page.places[asks]].text] if asks and asks in page.places else []
    titles = (cells.text(value) for row in grid.rows[: page.header_row] for value in row)
    texts = [label.text for label in labels]
    others = texts if asks is None else questions.asked_for(texts)
    file = re.sub(r"\.(xlsx|csv)$", "", re.split(r"[\\/]", source)[-1])
    named = questions.basho_named((*first, *titles, grid.name, file, *others), like=basho)
    return "" if not named or questions.is_same_basho(named, basho) else named


def warn_of_unread_questions(page: Page, lacking: list[Column[Any]]) -> None:
    """A question that has been renamed would otherwise be read as one that nobody answered."""
    for place in page.header.unclaimed if page.is_sound else ():
        question = page.header.labels[place].text
        for column in islice(_likely(page, place, lacking), 1):
            # A heading that is nearly the column's name has had a warning already.
            if not nearest(column.name, [question], cutoff=0.85):
                page.problems.warn(
                    Cell(page.grid.name, page.header_row, place),
                    Advice(
                        f"The question {quoted(question)} is not read, but looks like "
                        f'{column.name}. If it is, rename it "{column.name}", or run ',
                        NextStep("adopt"),
                        ".",
                    ),
                )


def warn_of_absence_questions(rows: Iterable[Row], asks: Column[Any]) -> None:
    """Only the question `asks` says who sits out, and a Yes to it is always to take part."""
    for row in rows:
        page = row.table
        for place, label in enumerate(page.header.labels):
            answer, at = page.grid.value(row.number, place), Cell(page.grid.name, row.number, place)
            if cells.is_blank(answer) or not questions.asks_about_absence(label.text):
                continue
            if at == row.at(asks):
                page.problems.warn(Cell(page.grid.name, page.header_row, place), _ASKS_WHO_SITS_OUT)
            elif place in page.header.unclaimed and not is_nothing(answer):
                page.problems.warn(
                    at,
                    Advice(
                        f"The answer {quoted(answer)} to {quoted(label.text)} is not read. If it "
                        "means Kyujo, Kosho or retiring, see that ",
                        Pointer(row.at(asks).address, "their answer on taking part"),
                        " says so.",
                    ),
                )


def refuse_reversed_question(page: Page, asks: Column[Any]) -> None:
    """Say why a form with a question such as "Will you be kyujo?" still lacks `asks`."""
    for place in () if asks in page.places else page.header.unclaimed:
        if questions.asks_about_absence(page.header.labels[place].text):
            page.problems.error(Cell(page.grid.name, page.header_row, place), _ASKS_WHO_SITS_OUT)


def warn_of_unread_moves(page: Page) -> None:
    """For a slohyo form, whose bouts would otherwise be run without what was asked there."""
    for place in page.header.unclaimed if page.is_sound else ():
        question = page.header.labels[place].text
        answers = page.grid.column(place)[page.header_row + 1 :]
        is_answered = any(not (cells.is_blank(each) or is_nothing(each)) for each in answers)
        if is_answered and slohyo_questions.is_about_a_bout(question):
            page.problems.warn(
                Cell(page.grid.name, page.header_row, place),
                f"The question {quoted(question)} is not read, as it is not clear which move it "
                'is about. Say which, as in "Use a Focus Die on the tachiai?"',
            )


def _likely(page: Page, place: int, columns: list[Column[Any]]) -> Iterator[Column[Any]]:
    """Those that the question names come first, unless its answers fit only another."""
    below = page.grid.column(place)[page.header_row + 1 :]
    answers = list(islice((each for each in reversed(below) if not cells.is_blank(each)), _SAMPLE))
    names = questions.sign_up_columns(page.header.labels[place].text) if answers else []
    named = [column for name in names for column in columns if column.name == name]

    def fits(column: Column[Any]) -> bool:
        return 2 * sum(_says(each, column) for each in answers) > len(answers)

    yield from filter(fits, named)
    yield from filter(fits, (each for each in columns if each.name in ("Training", "Momentum")))
    yield from named


def _says(answer: Any, column: Column[Any]) -> bool:
    with suppress(cells.UnreadableError):
        return bool(parsed(answer, column.parse) != column.default)
    return False
