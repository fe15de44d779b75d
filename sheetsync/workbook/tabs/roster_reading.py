"""Reads the rows of the Rikishi tab as rikishi."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from sheetsync.league.advice import Advice
from sheetsync.league.attributes import Attribute
from sheetsync.league.problem import Cell
from sheetsync.league.readying import BUILDS
from sheetsync.league.rikishi import Field, Rikishi, Status
from sheetsync.league.words import did_you_mean, fold, some, squash
from sheetsync.workbook.reading.table import Row, Table, quoted
from sheetsync.workbook.tabs.roster import (
    BUILD,
    COLUMNS,
    DISCORD_ID,
    ID,
    RANK,
    SHIKONA,
    STATUS,
    STATUS_UNDER,
    TRAINED,
    TRAINED_LINE,
)
from sheetsync.workbook.values import cells, discord_ids

RETIRED_GAP = "As this rikishi has retired, it is taken as empty."


@dataclass(frozen=True)
class RosterEntry:
    rikishi: Rikishi  # Its ID is empty until a run has given one.
    row: Row

    @property
    def discord_id(self) -> str:
        return discord_id_in(self.row)


def discord_id_in(row: Row) -> str:
    """Empty unless the cell holds a whole one. No fault in that cell stops a job."""
    found = row.attempt(DISCORD_ID)[0] if row.has(DISCORD_ID) else ""
    return "" if discord_ids.is_rounded(found) else found


def read(table: Table) -> list[RosterEntry]:
    entries, rounded = [], []
    seen: dict[str, Row] = {}
    for row in table:
        if row.table.naming and _is_a_heading(row):
            continue
        is_lenient = row.table.naming and _is_retired(row)
        if is_lenient:
            row.report = _as_a_gap(row)
        if not (rikishi := rikishi_in(row)):
            continue
        if is_lenient:
            row.faulty, row.report = False, table.problems.error
        if first := seen.get(fold(rikishi.id)):
            row.fault(
                ID,
                Advice(
                    f"The ID {rikishi.id} is in ",
                    first.seen_from(row),
                    " too. Clear it on the newer row, which will then be given its own.",
                ),
            )
            rikishi = replace(rikishi, id="")
        elif rikishi.id:
            seen[fold(rikishi.id)] = row
        entries.append(RosterEntry(rikishi, row))
        if row.has(DISCORD_ID) and discord_ids.is_rounded(row.attempt(DISCORD_ID)[0]):
            rounded.append(entries[-1])
    if rounded:
        names = some([each.rikishi.shikona for each in rounded], 4)
        table.problems.warn(
            rounded[0].row.at(DISCORD_ID), f"The Discord ID of {names} {discord_ids.ROUNDED}"
        )
    return entries


def rikishi_in(row: Row) -> Rikishi | None:
    row.need(SHIKONA, "the rikishi's name")
    rikishi = Rikishi(row[ID], "").with_values(
        {field: row[column] for field, column in COLUMNS.items()}
    )
    if not rikishi.shikona:
        return None
    sections = row.table.sections  # A new row lies below the last.
    section = sections[min(row.number, len(sections) - 1)]
    if not row.has(STATUS) and (status := STATUS_UNDER.get(section)):
        rikishi = replace(rikishi, status=status)
    if rikishi.status is Status.ACTIVE and not row.faulty:
        row.need(RANK, "a rank such as M3e, or Status should be Amateur for a newcomer")
    return _with_attributes(rikishi, row)


def _is_a_heading(row: Row) -> bool:
    """In a league's own tab, a text that is alone in its row. Warns if so."""
    first, *others = (each for each in row.table.grid.rows[row.number] if each != "")
    if others or not isinstance(first, str) or row.has(ID):
        return False
    row.table.problems.warn(
        row.at(SHIKONA),
        f"{quoted(first)} is alone in its row, so is taken for a heading. If it is a rikishi, fill "
        "in the row. If those below it have retired, make it Retired.",
    )
    return True


def _is_retired(row: Row) -> bool:
    typed = fold(cells.text(row.raw(STATUS))) or row.table.sections[row.number]
    return STATUS_UNDER.get(typed) is Status.RETIRED


def _as_a_gap(row: Row) -> Callable[[Cell, str], None]:
    return lambda at, message: row.table.problems.warn(at, f"{message} {RETIRED_GAP}")


def _with_attributes(rikishi: Rikishi, row: Row) -> Rikishi:
    if not any(map(row.has, TRAINED)) and (build := BUILDS.get(row[BUILD] or "")):
        return rikishi.with_values({Field.trained(each): build[each] for each in Attribute})
    if rikishi.status not in (Status.BOT, Status.RETIRED):
        if TRAINED_LINE in row.table.places:
            row.need(TRAINED_LINE, 'five numbers, such as "9 9 3 3 5"')
        for column in () if TRAINED_LINE in row.table.places else TRAINED:
            row.need(column, "the trained value")
    return rikishi


def warn_of_perks(entry: RosterEntry, listed: Collection[str]) -> None:
    for perk in entry.rikishi.perks:
        if squash(perk) not in map(squash, listed):
            entry.row.table.problems.warn(
                entry.row.at(COLUMNS[Field.PERKS]),
                f"{quoted(perk)} is none of the rulebook's seven perks, and not in the Perks tab."
                f"{did_you_mean(perk, listed)}",
            )
