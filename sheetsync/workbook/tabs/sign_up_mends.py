"""Rows of the Sign-up tab that are in place of a player's own answer, and quote its words.

Such a row counts for as long as their latest answer has those words. Times cannot tell, as a form
keeps its own zone and order of dates; nor can the rows' order, as a form or a mirror adds rows.
"""

from collections.abc import Mapping
from typing import Any

from sheetsync.league.words import fold
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.table import Row, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs.sign_up import FOR_READYING, IN_PLACE_OF, PARTICIPATION
from sheetsync.workbook.values import cells

NO_ANSWER = "No answer"
_LONGEST = 250  # Of one cell, so that all seven fit in another.


def words_in(row: Row) -> dict[str, str]:
    columns = (each for each in (PARTICIPATION, *FOR_READYING) if row.has(each))
    return {each.name: cells.text(row.raw(each)) for each in columns}


def quotation(words: Mapping[str, str]) -> str:
    told = (f"{name}: {text[:_LONGEST].strip()}" for name, text in words.items())
    return " | ".join(told) or NO_ANSWER


def quotation_in(row: Row) -> str:
    """Empty for a player's own row."""
    return cells.text(row.raw(IN_PLACE_OF))


def not_asked(page: Page) -> list[Column[Any]]:
    """The columns that the form lacks. One that only these rows fill was added for them."""
    mends = [row for row in page if row.has(IN_PLACE_OF)] if IN_PLACE_OF in page.places else []
    theirs = [row for row in page if not row.has(IN_PLACE_OF)] if mends else []
    return [
        each
        for each in FOR_READYING
        if (each not in page.places and each not in page.forms)
        or (any(row.has(each) for row in mends) and not any(row.has(each) for row in theirs))
    ]


def outdated(
    mends: Mapping[str, Row], own: Mapping[str, Row], earlier: Mapping[str, str]
) -> dict[str, str]:
    """Those whose player has answered anew, by their row or else by what an earlier run found."""
    quotations = {key: quotation_in(row) for key, row in mends.items()}
    return {
        key: said
        for key, said in quotations.items()
        if (not _quotes(said, own[key]) if key in own else earlier.get(key) == said)
    }


def _quotes(said: str, row: Row) -> bool:
    words = words_in(row)
    as_remembered = {name: quoted(text)[1:-1] for name, text in words.items()}
    return fold(said) in (fold(quotation(words)), fold(quotation(as_remembered)))
