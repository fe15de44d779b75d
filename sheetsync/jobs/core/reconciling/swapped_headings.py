"""Have two headings changed places without their values? With them, the columns were only moved."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any

from sheetsync.jobs.core.reconciling.finding import Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.roster_mends import cell_of
from sheetsync.jobs.core.reconciling.row_changes import text_of
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.problem import Cell
from sheetsync.replay.seal import SealedTab
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.tabs.spare import RowsOf
from sheetsync.workbook.writing.draft import Draft


def findings(witnesses: Witnesses, page: Page, sealed: SealedTab) -> Iterator[Finding]:
    now, was = page.places, sealed.places
    moved = [column for column, place in now.items() if was.get(column.name, place) != place]
    for one, other in combinations(moved, 2):
        if (now[one], now[other]) != (was[other.name], was[one.name]):
            continue
        known = {column: _on_record(witnesses, page, column) for column in (one, other)}
        stayed = sum(_found(page, was[each.name], known[each]) for each in known)
        came = sum(_found(page, now[each], known[each]) for each in known)
        total = sum(each.total() for each in known.values())
        if came < stayed == total or came < stayed / 2:
            yield _swapped(page, now[one], now[other])


def _on_record(witnesses: Witnesses, page: Page, column: Column[Any]) -> Counter[str]:
    """The values that the column is known to have had. A 0 may as well be an empty cell."""
    journal, texts = witnesses.journal, list[str]()
    if page.tab is roster.TAB:
        texts += (text_of(cell_of(each, column)) for each in journal.written.values())
    for step in journal.steps[-2:]:
        for read in islice(witnesses.rows_read(RowsOf.step(step, page.tab.name)), 1):
            rows = (dict(zip(read.columns, row, strict=False)) for row in read.rows)
            texts += (({"Basho": step.basho} | row).get(column.name, "") for row in rows)
    return Counter(text for text in texts if text not in ("", "0"))


def _found(page: Page, place: int, known: Counter[str]) -> int:
    return (known & Counter(map(text_of, page.grid.column(place)[page.header_row + 1 :]))).total()


def _swapped(page: Page, one: int, other: int) -> Finding:
    first, second = (page.grid.value(page.header_row, place) for place in (one, other))

    def draft_it(draft: Draft) -> None:
        draft.put(page.grid, (page.header_row, one), second)
        draft.put(page.grid, (page.header_row, other), first)

    return Finding(
        Weight.GRAVE,
        Cell(page.grid.name, page.header_row, one),
        f"The headings {first} and {second} have been swapped, so each stands over the other's "
        "values.",
        Mend("Repair trusts the record of the last run, and swaps them back.", draft_it),
    )
