"""Bouts from another file, which a sync copies into Matches as it applies them.

They are copied so that the workbook stays complete: a replay needs no other file.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from sheetsync.jobs.core import slohyo_results
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.row_edits import RowValues, draft_lines
from sheetsync.league import limits
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.calendar import distinct
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell, Problems
from sheetsync.league.words import basho_key, counted, fold, some
from sheetsync.replay.journal import Job
from sheetsync.stores.base import Snapshot
from sheetsync.stores.text import TextFile
from sheetsync.workbook.grid import HEADER_WITHIN, Grid, Value
from sheetsync.workbook.pasted.messages import is_exported_csv
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Excerpt, Row, filled_in, quoted
from sheetsync.workbook.reading.table import Source, Table
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import common, events, matches
from sheetsync.workbook.values import cells

Values = dict[Column[Any], Value]
Key = tuple[int | None, frozenset[str], int]

_FEWEST_HEADINGS = 3
_DETAILS = [
    each
    for each in matches.TAB.columns
    if each not in (common.BASHO, matches.DAY, matches.EAST.name, matches.WEST.name)
]


def is_a_paste(reading: Reading, file: TextFile) -> bool:
    """A .txt file may hold a table too, which is known by its headings."""
    if file.is_named_as_a_table:
        return is_exported_csv(file.text)
    lines = file.text[: limits.TEXT_LENGTH].splitlines()[:HEADER_WITHIN]
    top = Grid(
        file.name, [[each.strip('"') for each in re.split("[,;\t]", line)] for line in lines]
    )
    page = Page(matches.TAB, top, Problems(), reading.sheet.naming_of(matches.TAB))
    return len(page.places) < _FEWEST_HEADINGS


def directory_of(reading: Reading, basho: str, is_current: bool) -> Directory:
    """The names that the sync of `basho` will go by."""
    journal = reading.found
    if journal.find(Job.SYNC, basho) is None:
        journal = journal.with_step(Job.SYNC, basho, reading.roster)
    step = next(each for each in journal.steps if each.job is Job.SYNC and each.is_for(basho))
    directory = step.directory(reading.roster.values())
    rows = list(reading.sheet[events.TAB].rows_of(basho, is_current))
    for who, shikona in events.pending_shikona(rows):
        directory.expect(who, shikona)
    return directory


def stand_in(table: Table, basho: str, rows: list[Row]) -> None:
    """From now on, these are the basho's rows: those that the workbook will have once written."""
    table.source = _Imported(table.source, basho, rows)


def as_kept(table: Table, values: Values) -> Values:
    """In a league's own tab with Winner and Loser for columns, the winner is East."""
    if matches.EAST.name not in table.home.forms:
        return values
    winner = fold(cells.text(values[matches.WINNER]))
    if winner in ("west", fold(cells.text(values[matches.WEST.name]))):
        values = {matches.OTHER_SIDE.get(each, each): value for each, value in values.items()}
    return values | {matches.WINNER: values[matches.EAST.name]} if winner else values


def to_append(table: Table, values: Values) -> Values:
    """The cells of a new row, from values that are `as_kept`."""
    if matches.EAST.name not in table.home.forms:
        return values
    if values[matches.WINNER] == "":
        east, west = (cells.text(values[side.name]) for side in (matches.EAST, matches.WEST))
        table.problems.error(
            Cell(table.grid.name),
            f"The bout of {east} and {west} has no winner, and this tab names only a winner and a "
            "loser. Take it out of the file.",
        )
    kept = {each: value for each, value in values.items() if each not in table.home.forms}
    return kept | {matches.LOSER: values[matches.WEST.name]}


def read_bouts(reading: Reading, file: Snapshot) -> Table:
    """Its headings are as in Matches, or as in the league's own tab of bouts."""
    naming = reading.sheet.naming_of(matches.TAB)
    grid = max(
        file.book.values(), key=lambda each: len(Page(matches.TAB, each, Problems(), naming).places)
    )
    table = Table(Page(matches.TAB, grid, reading.problems, naming))
    reading.sheet.lend_basho_names(table)
    reading.rely_on(file, table)
    return table


def take_in(planner: Planner, file: Table, basho: str, is_current: bool) -> None:
    reading = planner.reading
    table = reading.sheet[matches.TAB]
    rows = _keyed(table.rows_of(basho, is_current))
    theirs = _keyed(filter(matches.is_entered, file.rows_of(basho, with_unnamed=True)))
    new, directory = theirs.keys() - rows.keys(), directory_of(reading, basho, is_current)
    for key, row in theirs.items():
        if key in new:
            values = {column: _as_typed(row, column) for column in matches.TAB.columns}
            kept = as_kept(table, values | {common.BASHO: basho})
            planner.draft.append(table, to_append(table, kept))
            rows[key] = _named(
                row, basho, swap=kept[matches.EAST.name] != values[matches.EAST.name]
            )
        elif _overrides(reading, directory, basho, rows[key], live := _facing(row, rows[key])):
            rows[key] = _replaced(planner, rows[key], live)
        else:
            rows[key] = _completed(planner, rows[key], live, basho)
    stand_in(table, basho, list(rows.values()))
    if new:
        planner.note(
            f"Copies {counted(len(new), 'bout')} from {file.grid.name} into {table.grid.name}."
        )
    others = [name for name in file.basho_names if basho_key(name) != basho_key(basho)]
    if others := [name for name in others if not file.home.basho_cells.may_be_new(name, basho)]:
        planner.note(f"Passes over what {file.grid.name} has of {some(others, 3)}.")
    if file.is_sound and not theirs:
        reading.problems.warn(Cell(file.grid.name), f"It has no bouts of {basho}.")


def _keyed(rows: Iterator[Row]) -> dict[Key, Row]:
    """By day and pair, and numbered, as a playoff may have the same pair twice."""
    seen: Counter[tuple[int | None, frozenset[str]]] = Counter()
    keyed = {}
    for row in rows:
        bout = matches.day_in(row), frozenset(matches.pair_in(row))
        seen[bout] += 1
        keyed[*bout, seen[bout]] = row
    return keyed


def _as_typed(row: Row, column: Column[Any]) -> Value:
    value = row.raw(column)
    return (
        "" if cells.is_blank(value) else cells.as_shown(value) if isinstance(value, str) else value
    )


def _named(row: Row, basho: str, swap: bool = False, stamped: Row | None = None) -> Row:
    """`stamped` is the workbook's own row: whether that was entered bears on the order of bouts."""
    other = matches.OTHER_SIDE if swap else {}
    columns = {each: other.get(each, each) for each in matches.TAB.columns}
    values = {ours: row.raw(theirs) for ours, theirs in columns.items()} | {common.BASHO: basho}
    if stamped:
        values |= {each: stamped.raw(each) for each in common.STAMPS}
    if swap and (side := matches.OTHER_WORD.get(fold(cells.text(row.raw(matches.WINNER))))):
        values[matches.WINNER] = side
    sources = {ours: row.at(theirs) for ours, theirs in columns.items()}
    return Excerpt(row.table, row.at(matches.DAY), values, sources)


def _facing(row: Row, twin: Row) -> Row:
    """With East and West as `twin` has them."""
    if matches.pair_in(row) == matches.pair_in(twin):
        return row
    return _named(row, "", swap=True)


def _overrides(reading: Reading, directory: Directory, basho: str, ours: Row, live: Row) -> bool:
    """Whether `ours` has a slohyo's result, and `live` has another."""
    ids = (key for name in matches.pair_in(ours) for key in directory.find(name))
    slohyo = slohyo_results.of(reading, basho, matches.day_in(ours), *ids)
    if not (slohyo and matches.is_decided(live)):
        return False
    given = filter(live.has, slohyo_results.OUTCOME)
    is_unchanged = slohyo == matches.result_in(ours, directory)
    return is_unchanged and not all(_agree(ours, live, column) for column in given)


def _replaced(planner: Planner, ours: Row, live: Row) -> Row:
    slohyo_results.warn_of_replacing(ours, live.at(matches.WINNER))
    columns = [each for each in _DETAILS if each in slohyo_results.COLUMNS or live.has(each)]
    given = {column: _as_typed(live, column) for column in columns}
    draft_lines(planner, [RowValues(matches.TAB, given, ours)])
    planner.note(f"Fills in results from {live.table.grid.name}.")
    owners = {
        each: live if each in given else ours for each in (*matches.TAB.columns, *common.STAMPS)
    }
    values = {column: owner.raw(column) for column, owner in owners.items()}
    sources = {column: owner.at(column) for column, owner in owners.items()}
    return Excerpt(ours.table, ours.at(matches.DAY), values, sources)


def _completed(planner: Planner, ours: Row, theirs: Row, basho: str) -> Row:
    """The workbook stands where the two differ, as a gyoji may have corrected it there."""
    for column in filter(theirs.has, _DETAILS):
        if not ours.has(column):
            planner.draft.set(ours, column, _as_typed(theirs, column))
        elif not _agree(ours, theirs, column):
            planner.reading.problems.warn(
                theirs.at(column),
                Advice(
                    f"{column.name} is {quoted(theirs.raw(column))} here, but "
                    f"{quoted(ours.raw(column))} ",
                    Pointer(f"at {ours.at(column)}", "in Matches"),
                    ", which counts. If that is wrong, correct it there.",
                ),
            )
    completed = filled_in(ours, theirs, _DETAILS)
    if completed is ours:
        return ours
    planner.note(f"Fills in results from {theirs.table.grid.name}.")
    if not ours.obstacle(common.BASHO) and not ours.has(common.BASHO):
        planner.draft.set(ours, common.BASHO, basho)
    return _named(completed, basho, stamped=ours)


def _agree(ours: Row, theirs: Row, column: Column[Any]) -> bool:
    if column is matches.WINNER:
        return matches.winner_in(ours) == matches.winner_in(theirs)
    one, other = ours[column], theirs[column]
    return fold(one) == fold(other) if isinstance(one, str) else bool(one == other)


class _Imported:
    def __init__(self, typed: Source, basho: str, rows: list[Row]) -> None:
        self._typed, self._basho, self._rows = typed, basho, rows

    def __iter__(self) -> Iterator[Row]:
        return (row for name in self.basho_names for row in self.rows_of(name))

    @property
    def basho_names(self) -> list[str]:
        return distinct((*self._typed.basho_names, *[self._basho] * bool(self._rows)))

    def rows_of(self, basho: str, with_unnamed: bool = False) -> Iterator[Row]:
        if basho_key(basho) == basho_key(self._basho):
            return iter(self._rows)
        return self._typed.rows_of(basho, with_unnamed)
