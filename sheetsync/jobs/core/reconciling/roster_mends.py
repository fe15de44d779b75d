"""Putting the roster's cells back as the journal has them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.change import Change, Rule, shown
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.league.words import counted, fold, some
from sheetsync.rules.derived import derive
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft, is_writable

NOBODY = Rikishi("", "")
"""Has the value that each empty cell is read as."""

Edited = dict[Field, list[str]]
"""For each field, the IDs of the rows in which it differs from the journal, from the top down."""

MONEY = (Field.KENSHO, Field.MOCHIKYUKIN)
TRUSTS = "Repair trusts the Replay tab, Runs and the Ledger, not the roster"
_FIELDS = {column: field for field, column in roster.COLUMNS.items()}


def columns_in_use(everyone: Iterable[Rikishi]) -> set[str]:
    unused = set(Field)
    for rikishi in everyone:
        unused = {field for field in unused if rikishi[field] == NOBODY[field]}
    return {str(field) for field in Field if field not in unused}


def weight_in_a_column(witnesses: Witnesses, count: int) -> Weight:
    """A gyoji does type the same ruling for a few rikishi, and in a large league for more."""
    least = min(max(FEWEST_FOR_AN_ACCIDENT, len(witnesses.entries) / 4), 10)
    return Weight.GRAVE if count >= least else Weight.DOUBT


def edited_cells(
    witnesses: Witnesses, weight: Weight, cells: Iterable[tuple[str, Field]], what: str
) -> Finding:
    wanted: dict[str, dict[Field, object]] = defaultdict(dict)
    for key, field in cells:
        wanted[key][field] = witnesses.journal.written[key][field]
    key, fields = next(iter(wanted.items()))
    at = witnesses.entries[key].row.at(roster.COLUMNS[next(iter(fields))])
    return Finding(weight, at, what, restoring(witnesses, wanted))


def names_of(witnesses: Witnesses, keys: Iterable[str]) -> str:
    return some([witnesses.entries[key].rikishi.shikona for key in keys], 4)


def restoring(witnesses: Witnesses, wanted: Mapping[str, Mapping[Field, Any]]) -> Mend:
    """Gives the rows with those IDs those values."""
    entries, steps = witnesses.entries, witnesses.journal.steps
    changes = tuple(
        Change(
            key,
            str(values.get(Field.SHIKONA, entries[key].rikishi.shikona)),
            field,
            shown(entries[key].rikishi[field]),
            shown(value),
            Rule.REPAIR,
            "As the last run left it",
            steps[-1].basho if steps else "",
        )
        for key, values in wanted.items()
        for field, value in values.items()
        if value != entries[key].rikishi[field]
    )

    def draft_it(draft: Draft) -> None:
        for key, values in wanted.items():
            write_row(witnesses, draft, entries[key].row, key, values)

    return Mend(f"{TRUSTS}, and puts back {counted(len(changes), 'cell')}.", draft_it, changes)


def write_row(
    witnesses: Witnesses, draft: Draft, row: Row, key: str, values: Mapping[Field, Any]
) -> None:
    for field, value in values.items():
        draft.set(row, roster.COLUMNS[field], shown(value))
    for column, value in derived_cells(witnesses, key).items():
        if column in row.table.places and is_writable(row, column):
            draft.set(row, column, value)


def derived_cells(witnesses: Witnesses, key: str) -> dict[Column[Any], Value]:
    rikishi, steps = witnesses.journal.written[key], witnesses.journal.steps
    if rikishi.is_bot or not (all(rikishi.trained) and steps):
        return {}
    derived = derive(rikishi, steps[-1].settings)
    return {roster.DERIVED[name]: each.value for name, each in derived.items()}


def fill_in_the_rest(witnesses: Witnesses, draft: Draft) -> None:
    """The IDs and the derived cells, in each row that is as the last run left it."""
    for key, entry in witnesses.entries.items():
        if witnesses.journal.written.get(key) == entry.rikishi and not entry.row.faulty:
            for column, value in {roster.ID: key, **derived_cells(witnesses, key)}.items():
                if is_writable(entry.row, column):
                    draft.set(entry.row, column, value)


def fill_column(witnesses: Witnesses, draft: Draft, page: Page, column: Column[Any]) -> None:
    for number, rikishi in _known_rows(witnesses, page):
        if (value := cell_of(rikishi, column)) != cell_of(NOBODY, column):
            draft.set(page.row(number), column, value)


def likeness(
    witnesses: Witnesses, page: Page, column: Column[Any]
) -> Callable[[int], float] | None:
    """For a place, the share of its cells that match the journal's `column`. None if all are 0."""
    if (
        column in (roster.SHIKONA, roster.ID)
        and not {roster.SHIKONA, roster.ID} & page.places.keys()
    ):
        return None
    known = {
        number: meaning(column, value)
        for number, rikishi in _known_rows(witnesses, page)
        if (value := cell_of(rikishi, column)) != cell_of(NOBODY, column)
    }

    def share(place: int) -> float:
        def value(number: int) -> Value:
            cell = page.grid.value(number, place)
            is_share = (number, place) in page.grid.percents and isinstance(cell, int | float)
            return round(float(str(cell)) * 100) if is_share else cell

        return sum(meaning(column, value(n)) == each for n, each in known.items()) / len(known)

    return share if known else None


def meaning(column: Column[Any], value: Value) -> str | None:
    """The same however it is spelt; None if it is no value of that column."""
    try:
        return repr(column.parse(column.spelling.read(value) if column.spelling else value))
    except cells.UnreadableError:
        return None


def cell_of(rikishi: Rikishi, column: Column[Any]) -> Value:
    if column is roster.ID:
        return rikishi.id
    return shown(rikishi[_FIELDS[column]]) if column in _FIELDS else ""


def _known_rows(witnesses: Witnesses, page: Page) -> Iterator[tuple[int, Rikishi]]:
    """By ID or else by shikona. It needs no sound header."""
    written = witnesses.journal.written
    by_name = {fold(each.shikona): each for each in written.values()}
    for number in range(page.header_row + 1, len(page.grid.rows)):
        key, name = (cells.text(page.row(number).raw(c)) for c in (roster.ID, roster.SHIKONA))
        if rikishi := written.get(key) or by_name.get(fold(name)):
            yield number, rikishi
