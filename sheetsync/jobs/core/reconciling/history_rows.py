"""Does History still have each basho that was settled, once?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sheetsync.jobs.core.reconciling.finding import Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.row_accidents import BashoCopy, first_of
from sheetsync.jobs.core.reconciling.row_changes import clear, copied_columns, text_of, texts_of
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, counted, fold, some
from sheetsync.replay.journal import Step
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.tabs import history
from sheetsync.workbook.tabs.common import ID, SHIKONA_THEN
from sheetsync.workbook.writing.draft import Draft

_NEEDED = "The banzuke, the report and the perks go by them."


def latest(witnesses: Witnesses) -> Iterator[Finding]:
    for step in [step for step in witnesses.journal.steps if step.results][-1:]:
        yield from _of_step(witnesses, step)


def recent(witnesses: Witnesses) -> Iterator[Finding]:
    """Check History for the journal's other basho.

    Only the banzuke goes by those rows, so these findings stop no job.
    """
    for step in [step for step in witnesses.journal.steps if step.results][:-1]:
        yield from (replace(each, weight=Weight.SLIGHT) for each in _of_step(witnesses, step))


def earlier(witnesses: Witnesses) -> Iterator[Finding]:
    steps, table = witnesses.journal.steps, witnesses.sheet[history.TAB]
    if not table.is_sound:
        return
    yield from recent(witnesses)
    there = {*map(basho_key, table.basho_names), *(basho_key(step.basho) for step in steps)}
    if gone := sorted(name for name in witnesses.seal.recorded if basho_key(name) not in there):
        what = f"The rows of {some(gone, 4)} are gone. {_NEEDED}"
        by_hand = "Copy them back from a backup."
        yield Finding(Weight.SLIGHT, Cell(table.grid.name), what, by_hand=by_hand)
    for name in table.basho_names:
        yield from _doubled(name, list(table.rows_of(name)))


def _of_step(witnesses: Witnesses, step: Step) -> Iterator[Finding]:
    table, columns = witnesses.sheet[history.TAB], copied_columns(history.TAB)
    if not table.is_sound:
        return
    lines = (history.line_for(step.basho, result) for result in step.results)
    texts = [tuple(text_of(line[column]) for column in columns) for line in lines]
    rows, directory = list(table.rows_of(step.basho)), step.directory(())
    keys = (ID,) if any(row.has(ID) for row in rows) else (SHIKONA_THEN,)
    copy = BashoCopy(table, step.basho, texts, rows, keys, directory)
    if shuffled := copy.swapped() or copy.shuffled():
        yield shuffled
    elif copy.changes.gone or copy.changes.changed:
        known = {basho_key(name) for name in (*witnesses.seal.recorded, *witnesses.seal.paid)}
        names = ("", *(name for name in table.basho_names if basho_key(name) not in known))
        moved = copy.moved(lambda: (row for name in names for row in table.rows_of(name)), None)
        emptied = (partial(copy.emptied, column, is_whole=True) for column in columns)
        gone = partial(copy.gone, _NEEDED)
        yield from [moved] if moved else first_of([gone, *emptied, copy.swept])


def _doubled(basho: str, rows: list[Row]) -> Iterator[Finding]:
    columns = copied_columns(history.TAB)
    first: dict[str, Row] = {}
    pairs = [
        (row, twin)
        for row in rows
        if (twin := first.setdefault(fold(text_of(row.raw(ID) or row.raw(SHIKONA_THEN))), row))
        is not row
    ]

    def clear_them(draft: Draft) -> None:
        for row, _ in pairs:
            clear(draft, row)

    if pairs:
        are_copies = all(texts_of(row, columns) == texts_of(twin, columns) for row, twin in pairs)
        names = some([text_of(row.raw(SHIKONA_THEN)) for row, _ in pairs], 4)
        told = (
            f"Repair trusts the first of each, and clears {counted(len(pairs), 'row')} of History."
        )
        yield Finding(
            Weight.SLIGHT,
            pairs[0][0].at(SHIKONA_THEN),
            f"{basho} is in History twice for {names}.",
            Mend(told, clear_them) if are_copies else None,
            "Delete the row that is wrong.",
        )
