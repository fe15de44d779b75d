"""Reads past runs from the Runs tab and the Ledger."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.change import Amount, Change, Rule, Shown, difference, signed
from sheetsync.league.rikishi import Field
from sheetsync.replay.journal import Job
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import ledger, roster
from sheetsync.workbook.values import cells

COPY_BACK = "Copy those rows back from a backup, or go back to the latest backup of the workbook."


class NoEvidenceError(Exception):
    """The other tabs do not tell enough. The message says what is lacking."""


@dataclass(frozen=True)
class Line:
    """A Ledger line about a value that a rikishi keeps."""

    run: int
    change: Change
    field: Field
    old: Any
    new: Any

    @property
    def amount(self) -> Amount | None:
        return difference(self.old, self.new)

    @property
    def is_typed(self) -> bool:
        """Whether it is a hand edit itself, and not a replay's correction of one."""
        why = f"Edited by hand, {signed(self.amount)}" if self.amount else "Edited by hand"
        return self.change.rule == Rule.HAND_EDIT and self.change.why == why


class Move(NamedTuple):
    """One value: as the run before left it, as this run found it, and as this run left it."""

    start: Any
    found: Any
    end: Any


@dataclass(frozen=True)
class Run:
    number: int
    job: str
    basho: str
    note: str
    time: datetime | None
    lines: tuple[Line, ...]
    is_whole: bool  # Whether the Ledger has just the lines that Runs says it wrote.

    @property
    def is_replayed(self) -> bool:
        return self.job in tuple(Job)

    @property
    def moves_careers(self) -> bool:
        return bool(self.lines) or self.is_replayed or self.job == "adopt"

    @property
    def bouts(self) -> int:
        count = re.match(r"([0-9,]+) bout", self.note)
        return int(count[1].replace(",", "")) if count else 0

    @property
    def settles(self) -> bool:
        return self.job == Job.SYNC and ", settled" in self.note

    @property
    def takes_back(self) -> int | None:
        run = re.match(r"Takes back run ([0-9]+)", self.note)
        return int(run[1]) if run and self.job == "undo" else None

    @cached_property
    def moves(self) -> dict[tuple[str, Field], Move]:
        by_value = defaultdict(list)
        for line in self.lines:
            by_value[line.change.id, line.field].append(line)
        return {key: _move(lines) for key, lines in by_value.items()}


def _move(lines: list[Line]) -> Move:
    """The Ledger may have been sorted, so the ends are the values that no other line joins."""
    olds, news = Counter(each.old for each in lines), Counter(each.new for each in lines)
    typed = next((each for each in lines if each.is_typed), None)
    starts, ends = list((olds - news).elements()), list((news - olds).elements())
    if len(starts) > 1:
        raise _altered(lines[0].run, lines[0].change)
    start = starts[0] if starts else (typed or lines[0]).old
    return Move(start, typed.new if typed else start, ends[0] if ends else start)


def read_runs(sheet: MasterSheet) -> list[Run]:
    """Oldest first. A run whose row of Runs is gone has no job."""
    changes: dict[int, list[Change]] = defaultdict(list)
    for number, change in ledger.lines_of(sheet[ledger.TAB]):
        changes[number].append(change)
    rows = {row[ledger.RUN]: row for row in sheet[ledger.RUNS]}
    last = max((*rows, *changes), default=0)
    return [_run(number, rows.get(number), changes[number]) for number in range(1, last + 1)]


def _run(number: int, row: Row | None, changes: list[Change]) -> Run:
    if row is None:
        return Run(number, "", "", "", None, (), is_whole=False)
    if len(changes) > row[ledger.CHANGES]:  # A row that was pasted twice counts once.
        changes = list(dict.fromkeys(changes))
    lines = tuple(_line(number, each) for each in changes if each.field in roster.COLUMNS)
    totals = ((Field.KENSHO, ledger.KENSHO), (Field.MOCHIKYUKIN, ledger.MOCHIKYUKIN))
    is_whole = len(changes) == row[ledger.CHANGES] and all(
        cells.as_shown(row.raw(column)) == ledger.paid(changes, field) for field, column in totals
    )
    about = row[ledger.JOB], row[ledger.BASHO], row[ledger.NOTE], _time(row[ledger.TIME])
    return Run(number, *about, lines, is_whole)


def _time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        return None


def _line(run: int, change: Change) -> Line:
    field = Field(change.field)
    try:
        return Line(run, change, field, _value(field, change.old), _value(field, change.new))
    except (cells.UnreadableError, ValueError, KeyError):
        raise _altered(run, change) from None


def _value(field: Field, shown: Shown) -> Any:
    """Between two lines of one run a number may be out of the range that the roster allows."""
    column = roster.COLUMNS[field]
    if type(column.default) is int:
        return int(shown)
    if isinstance(column.default, Stats):
        entries = re.findall(r"(\w+) (-?[0-9]+)", str(shown))
        return Stats.of((Attribute[name.upper()], int(count)) for name, count in entries)
    return column.default if shown == "" else column.parse(shown)


def _altered(run: int, change: Change) -> NoEvidenceError:
    return NoEvidenceError(
        f"The Ledger's lines of run {run} for the {change.field} of {change.shikona} have been "
        f"changed, and do not add up. {COPY_BACK}"
    )
