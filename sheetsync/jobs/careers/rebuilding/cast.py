"""The roster as it stood before a series of runs, and when each rikishi was in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sheetsync.jobs.careers.rebuilding.runs import NoEvidenceError, Run
from sheetsync.league.attributes import Attribute
from sheetsync.league.directory import Directory
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Derived, Field, Rikishi, Roster
from sheetsync.league.settings import Settings
from sheetsync.league.words import fold
from sheetsync.rules.derived import derive
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.tabs import history, roster, roster_reading
from sheetsync.workbook.values import cells


@dataclass(frozen=True)
class Cast:
    first: dict[str, Rikishi]  # Everyone, as they were before their first line in those runs.
    today: dict[str, roster_reading.RosterEntry]  # Rows that no run has seen yet are left out.
    arrives: dict[str, int]  # The first run that is known to have had them.
    leaves: dict[str, int]  # The last such run, for those whose row is gone.

    def present(self, run: int) -> list[str]:
        return [
            key for key, since in self.arrives.items() if since <= run <= self.leaves.get(key, run)
        ]


def results_of(sheet: MasterSheet, basho: str) -> tuple[Result, ...]:
    return tuple(history.read(sheet[history.TAB].rows_of(basho), Directory(())))


def cast_of(sheet: MasterSheet, runs: Sequence[Run], known: Roster) -> Cast:
    """`known` is the roster as the run before these left it, where that is on record."""
    values: dict[str, dict[Field, Any]] = {key: {} for key in known}
    arrives, last = dict.fromkeys(known, 0), dict.fromkeys(known, 0)
    names = {key: each.shikona for key, each in known.items()}
    for run in runs:
        for (key, field), move in run.moves.items():
            values.setdefault(key, {}).setdefault(field, move.start)
            arrives.setdefault(key, run.number)
            last[key] = run.number
        names |= {line.change.id: line.change.shikona for line in run.lines}
    today = _rows(sheet, names)

    # What no line has moved is in the roster still, unless it was edited since the last run.
    told: dict[str, dict[Field, Any]] = {key: {Field.SHIKONA: name} for key, name in names.items()}
    for basho, number in {run.basho: run.number for run in runs if run.settles}.items():
        for result in results_of(sheet, basho):
            if result.rank and (result.id in today or result.id in values):
                told.setdefault(result.id, {}).update({Field.RANK: result.rank})
                told[result.id][Field.HEYA] = result.heya
                arrives[result.id] = min(number, arrives.get(result.id, number))
    first = {}
    for key in {**values, **today}:
        now = today[key].rikishi if key in today else Rikishi(key, "")
        first[key] = known.get(key) or now.with_values(told.get(key, {}) | values.get(key, {}))
        if first[key].is_bot:
            arrives[key] = 0
    leaves = {key: run for key, run in last.items() if key not in today}
    cast = Cast(first, today, arrives, leaves)
    return replace(cast, first=first | _untrained(cast, runs, known, sheet.setup.settings))


def _rows(sheet: MasterSheet, names: dict[str, str]) -> dict[str, roster_reading.RosterEntry]:
    entries = roster_reading.read(sheet[roster.TAB])
    if not entries or any(entry.row.faulty for entry in entries):
        raise NoEvidenceError("The roster is empty or has errors. Mend it first.")
    rows = {entry.rikishi.id: entry for entry in entries if entry.rikishi.id}
    wiped = {fold(name): key for key, name in names.items() if key not in rows}
    for entry in entries:
        if not entry.rikishi.id and (key := wiped.pop(fold(entry.rikishi.shikona), "")):
            rows[key] = replace(entry, rikishi=replace(entry.rikishi, id=key))
    return rows


def _untrained(
    cast: Cast, runs: Sequence[Run], known: Roster, settings: Settings
) -> dict[str, Rikishi]:
    """Those whose Stat Line, which every run writes, shows that a trained value was edited."""
    ends: dict[str, dict[Field, Any]] = {key: {} for key in cast.first}
    for run in runs:
        for (key, field), move in run.moves.items():
            ends[key][field] = move.end
    found = {}
    for key, entry in cast.today.items():
        last, column = cast.first[key].with_values(ends[key]), roster.DERIVED[Derived.STAT_LINE]
        if key in known or last.is_bot or not all(last.trained) or entry.row.obstacle(column):
            continue
        if not any(run.is_replayed and run.number >= cast.arrives.get(key, 0) for run in runs):
            continue
        try:
            line = cells.stat_line(entry.row.raw(column))
        except cells.UnreadableError:
            continue
        edited = cells.stat_line(derive(last, settings)[Derived.STAT_LINE].value).minus(line)
        before = {Field.trained(each): last.trained[each] - edited[each] for each in Attribute}
        unmoved = {field: each for field, each in before.items() if field not in ends[key]}
        if all(each > 0 for each in unmoved.values()):
            found[key] = cast.first[key].with_values(unmoved)
    return found
