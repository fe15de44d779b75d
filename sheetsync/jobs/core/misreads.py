"""Cells that may not be read as they were meant, or as they once were."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.which_basho import is_counted
from sheetsync.league.bout import Bout
from sheetsync.league.calendar import are_dated, in_order
from sheetsync.league.editions import Correction
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, counted
from sheetsync.replay.journal import Step
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.row import Row, quoted
from sheetsync.workbook.tabs import banzuke, events, matches, rolls, sign_up, slohyo, spars
from sheetsync.workbook.values import basho_cells, cells

_BY_BASHO = (matches.TAB, events.TAB, rolls.TAB, banzuke.TAB, spars.TAB, sign_up.TAB, slohyo.TAB)


def _converted(reading: Reading) -> Iterator[tuple[Value, str, Cell, Row, Iterator[Row]]]:
    """Each date or number under Basho: the name that it is read as, its first cell, its rows."""
    for tab in _BY_BASHO:
        column = tab.basho_column
        for page in reading.witnesses.sheet[tab].pages:
            for value, rows in page.converted_basho():
                if first := next(rows, None):
                    yield value, page.basho_cells.name_of(value), first.at(column), first, rows


def warn_of_converted_cells(reading: Reading, basho: str, known: Container[str]) -> None:
    """Warn of a date or a number under Basho that stands for no basho. `known` has their keys."""
    for value, name, at, first, others in _converted(reading):
        if basho_key(name) in known or basho_cells.may_stand_for(value, basho):
            continue
        rows, is_date = [first, *others], basho_cells.date_in(value)
        has_results = first.table.tab is matches.TAB and any(map(matches.is_decided, rows))
        is_to_come = are_dated((basho, name)) and in_order((name, basho))[-1] == name
        is_one_of_a_series = not is_date and basho.replace(".", "").isdecimal()
        if (is_to_come and not has_results) or is_one_of_a_series or is_counted(reading, name):
            continue
        reading.problems.warn(
            at,
            f"Basho holds the {'date' if is_date else 'number'} {cells.text(value)}, which is not "
            f"{basho}, so this run passes over {counted(len(rows), 'row')}. If the spreadsheet "
            f"has changed what you typed, type it again after an apostrophe: '{basho}",
        )


def rows_as_first_read(step: Step, rows: Iterable[Row]) -> list[Row]:
    """Without the rows that the step's edition passed over, each of which gets a warning."""
    if step.edition.has(Correction.CONVERTED_BASHO_CELLS_ARE_READ):
        return list(rows)
    kept = []
    for row in rows:
        value = row.basho_as_held()
        is_plain = isinstance(value, str) and not basho_cells.may_stand_for(value, step.basho)
        if is_plain or step.is_for(cells.text(value)):
            kept.append(row)
        else:
            row.table.problems.warn(
                row.at(row.table.tab.basho_column),
                f"Basho holds {cells.text(value)}. The first release passed over such a row, and "
                f"{step.basho} was begun with it, so the row still does not count. For it to "
                f"count, type the name again after an apostrophe: '{step.basho}",
            )
    return kept


def bouts_as_first_read(step: Step, bouts: Iterable[Bout], rows: Iterable[Row]) -> tuple[Bout, ...]:
    """A forfeit that the step's edition paid as a fought win stays one, with a warning."""
    if step.edition.has(Correction.FORFEITS_IN_WORDS_ARE_READ):
        return tuple(bouts)
    fought = {}
    for row in rows:
        if cells.is_a_worded_forfeit(typed := row.raw(matches.KIMARITE)):
            fought[row.at(matches.EAST.name)] = cells.text(typed)
            row.table.problems.warn(
                row.at(matches.KIMARITE),
                f"The first release paid {quoted(typed)} as a fought win, and {step.basho} was "
                "begun with it, so it is still paid as one. For a win by forfeit, put F.",
            )
    return tuple(
        replace(bout, kimarite=fought[bout.east.at]) if bout.east.at in fought else bout
        for bout in bouts
    )
