"""The sign-up: players' own answers, so a faulty one warns and holds up nobody else."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.directory import Directory
from sheetsync.league.event import Intention
from sheetsync.league.problem import Cell, Problems
from sheetsync.league.readying import Leaving, Resting
from sheetsync.league.words import counted, fold
from sheetsync.replay.journal import UsedUpTo
from sheetsync.workbook.answers import spending
from sheetsync.workbook.answers.degeiko import degeiko
from sheetsync.workbook.answers.participation import participation
from sheetsync.workbook.grid import Book
from sheetsync.workbook.reading.header import Naming
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.table import Row, Table, find_grid
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import common
from sheetsync.workbook.values import cells, shapes, times

TIMESTAMP: Column[times.Moment | None] = Column(
    "Timestamp",
    times.moment,
    None,
    "When the player answered. Their latest answer is the one that counts.",
    width=20,
)
BASHO = replace(
    common.BASHO,
    note="The basho, such as Aki 2024. If it is empty, sheetsync works it out from the Timestamp.",
)
SHIKONA = common.SHIKONA
PARTICIPATION: Column[Intention | Leaving | None] = Column(
    "Participation",
    participation,
    None,
    "Yes, Kyujo or Kosho.",
    required=True,
    choices=tuple(Intention),
)
TRAINING = Column(
    "Training",
    spending.training,
    spending.NOTHING,
    "Levels to raise, such as: Power 2, Spirit 1.",
    width=24,
)
STAT_LINE: Column[Stats | None] = Column(
    "Stat Line",
    spending.stat_line,
    None,
    "In place of Training, the five trained values that the player wants, such as 9 9 3 3 5.",
    is_text=True,
)
REST: Column[int | Resting | None] = Column("Rest", spending.rest, None, "TP to spend on rest.")
TOWARD: Column[Attribute | None] = Column(
    "Toward",
    spending.toward,
    None,
    "The attribute to save any leftover TP for.",
    width=12,
    choices=tuple(map(str, Attribute)),
)
MOMENTUM = Column(
    "Momentum",
    spending.momentum,
    spending.NOTHING,
    "The attributes to put momentum on, such as: Power 2.",
    width=20,
)
DEGEIKO = Column("Degeiko", degeiko, 0, "Degeiko points earned since the last basho.")
FOR_READYING = (TRAINING, STAT_LINE, REST, TOWARD, MOMENTUM, DEGEIKO)
IN_PLACE_OF = Column(
    "Sheetsync In Place Of",
    cells.text,
    "",
    "The player's own words. This row counts over them, until the player answers anew.",
    width=40,
    by_tool=True,
    is_text=True,
)
TAB = Tab(
    "Sign-up",
    "The players' answers, which may also be in a file of their own. No run writes to this tab.",
    (TIMESTAMP, BASHO, SHIKONA, PARTICIPATION, *FOR_READYING),
    aliases=("Sign-ups",),
    forms=(shapes.spread(TRAINING), shapes.spread(MOMENTUM)),
    stamps=(IN_PLACE_OF, *common.STAMPS),
    is_a_form=True,
)


def table_in(book: Book, source: str, problems: Problems, naming: Naming | None = None) -> Table:
    """In a file of its own the tab may have any name, such as `Form Responses 1`."""
    grid = find_grid(book, TAB, problems)
    pages = (Page(TAB, each, Problems(), naming) for each in book.values())
    answers = [page.grid for page in pages if len(book) == 1 or PARTICIPATION in page.places]
    grids = [grid] if grid else answers
    if len(grids) != 1:
        problems.error(
            Cell(TAB.name),
            f"{source} has {counted(len(grids), 'tab')} with a Participation column. Name the "
            f'one with the answers "{TAB.name}".',
        )
    return Table(Page(TAB, grids[0] if len(grids) == 1 else None, problems, naming))


@dataclass(frozen=True)
class Window:
    """Which answers with no Basho belong to a basho: those that no earlier one has used up."""

    after: dict[str, UsedUpTo] = field(default_factory=dict)
    until: dict[str, UsedUpTo] = field(default_factory=dict)
    locked: frozenset[str] = frozenset()  # For them, anything past `until` is the next basho's.
    ended: datetime | None = None

    def take(
        self, who: str, rows: list[Row], when: dict[Row, datetime]
    ) -> tuple[list[Row], UsedUpTo]:
        after = self.after.get(who, UsedUpTo())
        until = self.until.get(who, after)
        latest = (until.time or datetime.min) if who in self.locked else self.ended or datetime.max
        timed = [
            row
            for row in rows
            if row in when and (after.time or datetime.min) < when[row] <= latest
        ]

        untimed = [row for row in rows if row not in when]
        digests = tuple(map(_digest, untimed))
        # If the rows that were used up are no longer there, the tab has been cleared since.
        used = len(after.untimed) if digests[: len(after.untimed)] == after.untimed else 0
        end = len(until.untimed) if who in self.locked else len(untimed)
        mark = UsedUpTo(max((when[row] for row in timed), default=after.time), digests[:end])
        return [*timed, *untimed[used:end]], mark


def _digest(row: Row) -> str:
    answer = "|".join(
        fold(cells.text(row.raw(column))) for column in (PARTICIPATION, *FOR_READYING)
    )
    return f"{zlib.crc32(answer.encode()):08x}"


@dataclass(frozen=True)
class Answered:
    rows: dict[str, Row]  # The player's own latest answer, by ID.
    marks: dict[str, UsedUpTo]
    unnamed: int  # How many of those answers name no basho.
    last_times: dict[str, datetime] = field(default_factory=dict)  # Of any row of theirs.
    strangers: tuple[Row, ...] = ()  # Answers under a name that fits nobody, or several.
    mends: dict[str, Row] = field(default_factory=dict)  # The latest in place of their own.


def read(
    table: Table,
    basho: str,
    window: Window,
    directory: Directory,
    date_order: times.DateOrder | None,
    elsewhere: Container[str] = (),
    forgives_times: bool = True,
    counted: Callable[[Iterator[Row]], Iterable[Row]] = iter,
) -> Answered:
    """`elsewhere` names the tabs whose answers are for another basho, unless a row says not.

    `counted` may leave out some of the basho's rows.
    """
    rows = [
        row
        for row in counted(table.rows_of(basho, with_unnamed=True))
        if row.table.grid.name not in elsewhere or row.has(BASHO)
    ]
    moments, untimed = _times_of(rows, table.problems, forgives_times)
    by_rikishi: dict[str, list[Row]] = defaultdict(list)
    mended: dict[str, list[Row]] = defaultdict(list)
    strangers: list[Row] = []
    for row in (row for row in rows if not row.faulty):
        found = directory.find(cells.text(row.raw(SHIKONA)))
        kind = mended if row.has(IN_PLACE_OF) and row.has(BASHO) else by_rikishi
        (kind[found[0]] if len(found) == 1 else strangers).append(row)

    def standing(column: list[datetime]) -> tuple[dict[str, Row], dict[str, UsedUpTo]]:
        when, latest, marks = dict(zip(moments, column, strict=True)), {}, {}
        for who, theirs in by_rikishi.items():
            unnamed, mark = window.take(who, [row for row in theirs if not row.has(BASHO)], when)
            if mark != UsedUpTo():
                marks[who] = mark
            if ours := [row for row in theirs if row.has(BASHO) or row in unnamed]:
                latest[who] = _latest(ours, when)
        return latest, marks

    located = [(moment, row.at(TIMESTAMP)) for row, moment in moments.items()]
    _, column = times.by_time(located, date_order, lambda each: standing(each)[0], table.problems)
    latest, marks = standing(column)
    when = dict(zip(moments, column, strict=True))
    old = max((mark.time for mark in window.after.values() if mark.time), default=datetime.min)
    strangers = [row for row in strangers if row.has(BASHO) or when.get(row, datetime.max) > old]
    for row in strangers:
        row.rikishi(SHIKONA, directory)  # Says what is wrong with the name.
    for row in untimed.keys() & latest.values():
        advice = "The answer is used, and counts as later than those above it."
        table.problems.warn(row.at(TIMESTAMP), f"{untimed[row]} {advice}")
    orders = times.possible_orders(moments.values(), date_order)
    last_times = {
        who: max(moments[row][order] for row in timed for order in orders)
        for who in by_rikishi.keys() | mended.keys()
        if orders and (timed := moments.keys() & {*by_rikishi[who], *mended[who]})
    }
    unnamed = sum(not row.has(BASHO) for row in latest.values())
    mends = {who: _latest(theirs, when) for who, theirs in mended.items() if theirs}
    return Answered(latest, marks, unnamed, last_times, tuple(strangers), mends)


def _times_of(
    rows: list[Row], problems: Problems, is_forgiving: bool
) -> tuple[dict[Row, times.Moment], dict[Row, str]]:
    """The times that can be read, and what is wrong with each of the others."""
    moments, faults = {}, {}
    for row in rows:
        moment, fault = row.attempt(TIMESTAMP)
        row.report = lambda at, message: problems.warn(at, f"{message} It is left out.")
        if moment:
            moments[row] = moment
        elif fault and is_forgiving:
            faults[row] = fault
        elif fault:
            row.fault(TIMESTAMP, fault)
    return moments, faults


def _latest(rows: list[Row], when: dict[Row, datetime]) -> Row:
    """A row with no time was typed in by a gyoji, after those above it."""
    latest = rows[0]
    time = when.get(latest, datetime.min)
    for row in rows[1:]:
        if when.get(row, time) >= time:
            latest, time = row, when.get(row, time)
    return latest
