"""Fills in values that an adopted roster lacks but implies, and warns of its faults."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from operator import attrgetter
from typing import Any

from sheetsync.jobs.core.reading import Reading
from sheetsync.league import settings as s
from sheetsync.league.change import Change, Rule, shown
from sheetsync.league.problem import Cell
from sheetsync.league.rank import Rank
from sheetsync.league.rikishi import Derived, Field, Rikishi
from sheetsync.league.words import counted, listed, some
from sheetsync.rules.derived import base_die, derive
from sheetsync.rules.injuries import PERMANENT_EVERY
from sheetsync.rules.readying import legality
from sheetsync.rules.readying.newcomers import STARTING_TOTAL
from sheetsync.workbook.grid import Grid, Place
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import roster, roster_reading
from sheetsync.workbook.tabs.mapping import IF_YOU_KEEP_ONE
from sheetsync.workbook.values import cells

_MOST_DROPS = 8
_NEVER_WRITTEN = (Field.PLAYER,)
_MISSED_MOST = (Field.BASHO_COMPLETED, Field.FOCUS, Field.FATIGUE, Field.KENSHO, Field.MOCHIKYUKIN)

Proposal = tuple[Field, object, str]


def propose(
    reading: Reading, ranks: Mapping[str, list[tuple[Rank, str]]], basho: str
) -> tuple[dict[str, Rikishi], list[Change]]:
    """The roster with implied values filled in, and those changes.

    `ranks` has each rank that a rikishi has held, with its basho, by ID.
    """
    # A column in which the league has any number is taken to be kept.
    kept = {field for field in Field for each in reading.roster.values() if each[field]}
    filled, changes = dict(reading.roster), []
    for key, entry in reading.entries.items():
        rikishi = entry.rikishi
        if rikishi.is_bot or not all(rikishi.trained):
            continue
        proposals = (
            *(() if Field.TP_SPENT in kept else _tp_spent(rikishi, reading.setup.settings)),
            *(() if Field.DIE_DROPS in kept else _die_drops(entry, reading.setup.settings)),
            *_highest_rank(rikishi, ranks.get(key, ())),
        )
        for field, value, why in proposals:
            if not entry.row.obstacle(roster.COLUMNS[field]):
                old, new = shown(rikishi[field]), shown(value)
                changes.append(
                    Change(key, rikishi.shikona, field, old, new, Rule.ADOPTION, why, basho)
                )
                filled[key] = filled[key].with_values({field: value})
    return filled, changes


def _tp_spent(rikishi: Rikishi, settings: s.Settings) -> Iterator[Proposal]:
    lost = sum(count // PERMANENT_EVERY for count in rikishi.injury_count)
    levels = sum(rikishi.trained) - STARTING_TOTAL + lost
    if levels > 0:
        injured = f", {lost} of them lost to permanent injuries" if lost else ""
        why = f"{rikishi.trained.line} is {counted(levels, 'level')} above a starting line{injured}"
        yield Field.TP_SPENT, sum(legality.prices(0, levels, settings)), why


def _die_drops(entry: roster_reading.RosterEntry, settings: s.Settings) -> Iterator[Proposal]:
    theirs = cells.as_shown(entry.row.raw(roster.DERIVED[Derived.BASE_DIE]))
    dice = [base_die(replace(entry.rikishi, die_drops=n), settings) for n in range(_MOST_DROPS + 1)]
    drops = next((n for n, (die, _) in enumerate(dice) if die == theirs), 0)
    if drops:
        yield Field.DIE_DROPS, drops, f"The sheet has b{theirs}, against {dice[0][1]}"


def _highest_rank(rikishi: Rikishi, held: Iterable[tuple[Rank, str]]) -> Iterator[Proposal]:
    best = min(held, key=lambda pair: pair[0].order, default=None)
    if (
        best
        and not rikishi.highest_rank
        and not (rikishi.rank and rikishi.rank.order <= best[0].order)
    ):
        yield Field.HIGHEST_RANK, best[0], f"Held in {best[1]}"


def warn(reading: Reading, filled: Mapping[str, Rikishi]) -> None:
    _warn_of_missing_columns(reading)
    _warn_of_formulas(reading)
    _warn_of_merges(reading)
    _warn_of_lines(reading)
    _warn_of_derived(reading, filled)


def lacks_columns(reading: Reading) -> bool:
    pages = reading.sheet[roster.TAB].pages
    return any(roster.COLUMNS[field] not in page.places for page in pages for field in _MISSED_MOST)


def has_formulas_in_the_way(reading: Reading) -> bool:
    columns = {column for column, _ in _columns_with(reading, attrgetter("formulas"))}
    return any(c.name not in _NEVER_WRITTEN for c in columns - {*roster.DERIVED.values()})


def _warn_of_missing_columns(reading: Reading) -> None:
    for page in reading.sheet[roster.TAB].pages:
        missing = [field for field in _MISSED_MOST if roster.COLUMNS[field] not in page.places]
        if missing:
            reading.problems.warn(
                Cell(page.grid.name),
                f"No column is read as {listed(missing, 'or')}, so everyone starts from 0. "
                + IF_YOU_KEEP_ONE,
            )


def _columns_with(
    reading: Reading, marks: Callable[[Grid], Set[Place]]
) -> Iterator[tuple[Column[Any], list[Row]]]:
    """Each roster column that has any of the cells which `marks` picks, with their rows."""
    for page in reading.sheet[roster.TAB].pages:
        rows, marked = list(page), marks(page.grid)
        for column in page.places:
            if found := [row for row in rows if row.place(column) in marked]:
                yield column, found


def _warn_of_formulas(reading: Reading) -> None:
    for column, rows in _columns_with(reading, attrgetter("formulas")):
        if column.name not in _NEVER_WRITTEN:
            fate = (
                "They stay as they are, and sheetsync's own value is not written."
                if column in roster.DERIVED.values()
                else "A job that has to change one will stop. Paste their values over them."
            )
            reading.problems.warn(
                rows[0].at(column), f"{column.name} has {counted(len(rows), 'formula')}. {fate}"
            )


def _warn_of_merges(reading: Reading) -> None:
    for column, rows in _columns_with(reading, attrgetter("merged")):
        reading.problems.warn(
            rows[0].at(column),
            f"{column.name} is merged with another cell in {counted(len(rows), 'row')}, where it "
            "is read as empty. Unmerge it, and fill in each row.",
        )


def _warn_of_lines(reading: Reading) -> None:
    doubtful = [
        entry
        for entry in reading.entries.values()
        if roster.TRAINED_LINE in entry.row.table.places
        and (entry.rikishi.boosts or entry.rikishi.injuries)
    ]
    if doubtful:
        reading.problems.warn(
            doubtful[0].row.at(roster.TRAINED_LINE),
            "This column is taken for the trained values. If it includes boosts and injuries, take "
            f"them out for {some([each.rikishi.shikona for each in doubtful])}.",
        )


def _warn_of_derived(reading: Reading, filled: Mapping[str, Rikishi]) -> None:
    differences = defaultdict(list)
    for key, entry in reading.entries.items():
        is_complete = all(entry.rikishi.trained) and not entry.rikishi.is_bot
        for name, ours in (
            derive(filled[key], reading.setup.settings).items() if is_complete else ()
        ):
            theirs = cells.as_shown(entry.row.raw(roster.DERIVED[name]))
            if theirs not in ("", ours.value) and not entry.row.obstacle(roster.DERIVED[name]):
                differences[name].append((entry, theirs, ours))
    for name, ((entry, theirs, ours), *others) in differences.items():
        names = some([each.rikishi.shikona for each, *_ in others], 4)
        reading.problems.warn(
            entry.row.at(roster.DERIVED[name]),
            f"{name} of {entry.rikishi.shikona} is {theirs}, but the next job will make it "
            f"{ours.value} ({ours.why}).{f' It differs for {names} too.' if others else ''}",
        )
