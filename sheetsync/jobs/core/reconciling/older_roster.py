"""Has the roster, or some part of it, been pasted from an older copy?

A hand edit may put one cell back as it was. An older copy puts back nearly all that the runs since
have moved.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Weight
from sheetsync.jobs.core.reconciling.roster_mends import (
    MONEY,
    NOBODY,
    restoring,
    weight_in_a_column,
)
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.change import Shown, shown
from sheetsync.league.rikishi import Field, Roster
from sheetsync.league.words import run_of, some
from sheetsync.replay.seal import RosterCells
from sheetsync.rules.career import within_limits
from sheetsync.workbook.tabs import roster

Place = tuple[str, Field]
_NEARLY_ALL = 0.8


@dataclass(frozen=True)
class _Version:
    """The roster at some earlier time."""

    when: str
    cells: dict[Place, Shown]  # Those that differ from the journal's.
    by_runs: set[Place]  # Those of them that runs have moved, and not only hand edits.


@dataclass(frozen=True)
class _Match:
    version: _Version
    what: str
    scope: set[Place]  # The cells of the version that lie in the part that was pasted.
    back: set[Place]  # Those that runs moved, and that are back as they were.
    most: int  # How many of them lie in one part: the roster, a row or a column.

    @property
    def fit(self) -> tuple[int, int]:
        return len(self.back), -len(self.scope)


def findings(witnesses: Witnesses, edited: Mapping[Field, list[str]]) -> Iterator[Finding]:
    entries = witnesses.entries
    now = {
        (key, field): shown(entries[key].rikishi[field])
        for field, keys in edited.items()
        for key in keys
        if not entries[key].row.faulty
    }
    matches = [m for each in _versions(witnesses, now) for m in _matches(witnesses, each, now)]
    if matches:
        # The same cells may fit several versions, as fatigue comes back to 0 in every basho.
        best = max(matches, key=lambda match: (*match.fit, _same(match, now)))
        yield _finding(witnesses, best, now)
    else:
        yield from _long_ago(witnesses, edited)


def _same(match: _Match, now: Mapping[Place, Shown]) -> int:
    return sum(now.get(place) == match.version.cells[place] for place in match.scope)


def _versions(witnesses: Witnesses, now: Mapping[Place, Shown]) -> Iterator[_Version]:
    journal, sheet = witnesses.journal, witnesses.sheet
    runs = sheet.spare.moving_runs if witnesses.spare_seal else []
    cells: dict[Place, Shown] = {}
    by_runs: set[Place] = set()
    for run in reversed(runs):
        if moves := sheet.spare.moves(run):
            by_runs |= _flat(moves.by_run).keys()
            for each in filter(None, (moves.by_run, moves.by_hand)):
                cells |= _flat(each)
                if any(cells.get(place) == value for place, value in now.items()):
                    yield _version(witnesses, f"run {run}", cells, by_runs)

    # From before the moves were kept, only some whole rosters are known.
    oldest = min(runs, default=journal.run + 1)
    checkpoints = map(sheet.replay.checkpoint, (r for r in sheet.replay.checkpoints if r < oldest))
    rosters = {f"run {each.run}": each.roster for each in checkpoints if each and each.roster}
    rosters |= {f"the {run_of(step.job, step.basho)}": step.opening for step in journal.steps}
    for when, then in {**witnesses.older_rosters, **rosters}.items():
        if any(key in then and shown(then[key][f]) == value for (key, f), value in now.items()):
            yield _version_of(witnesses, when, then)


def _flat(cells: RosterCells) -> dict[Place, Shown]:
    return {(key, field): each for key, row in cells.items() for field, each in row.items()}


def _version(
    witnesses: Witnesses, when: str, cells: Mapping[Place, Shown], by_runs: set[Place]
) -> _Version:
    written, entries = witnesses.journal.written, witnesses.entries
    differing = {
        (key, field): value
        for (key, field), value in cells.items()
        if key in entries and key in written and value != shown(written[key][field])
    }
    return _Version(when, differing, by_runs & differing.keys())


def _version_of(witnesses: Witnesses, when: str, then: Roster) -> _Version:
    journal = witnesses.journal
    cells = {
        (key, field): shown(was[field])
        for key, was in then.items()
        for field in was.differences(journal.written.get(key, was))
    }
    by_hand = {
        (edit.after.id, field)
        for step in journal.steps
        for edit in step.edits
        for field in edit.before.differences(edit.after)
        if edit.after[field] == journal.written.get(edit.after.id, edit.before)[field]
    }
    return _version(witnesses, when, cells, cells.keys() - by_hand)


def _matches(
    witnesses: Witnesses, version: _Version, now: Mapping[Place, Shown]
) -> Iterator[_Match]:
    back = {place for place in version.by_runs if now.get(place) == version.cells[place]}
    if back and len(back) >= _NEARLY_ALL * len(version.by_runs):
        yield _Match(version, "The roster is", set(version.cells), back, len(back))
    if not back:
        return
    for side in (0, 1):  # Rows, then columns.
        moved: dict[str, set[Place]] = defaultdict(set)
        for place in version.by_runs:
            moved[place[side]].add(place)
        parts = [p for p, each in moved.items() if len(each & back) >= _NEARLY_ALL * len(each)]
        if parts:
            scope = {place for place in version.cells if place[side] in parts}
            names = sorted(parts if side else [witnesses.entries[p].rikishi.shikona for p in parts])
            kind = ("row of", "rows of") if side == 0 else ("column", "columns")
            what = f"The {kind[len(names) > 1]} {some(names, 4)} {'are' if names[1:] else 'is'}"
            most = max(len(moved[part] & back) for part in parts)
            yield _Match(version, what, scope, back & scope, most)
    yield from _block(version, back, now)


def _block(version: _Version, back: set[Place], now: Mapping[Place, Shown]) -> Iterator[_Match]:
    """Part of a column, or of several: nearly all that has changed there is back as it was."""
    edits, counts = (Counter(field for _, field in each) for each in (now, back))
    fields = [
        field
        for field, count in counts.items()
        if count >= max(FEWEST_FOR_AN_ACCIDENT, _NEARLY_ALL * edits[field])
    ]
    if block := {place for place in back if place[1] in fields}:
        rows = len({key for key, _ in block})
        what = f"{some(sorted(fields), 4)} of {rows} rikishi {'are' if fields[1:] else 'is'}"
        # Small numbers come back to an old value by themselves, as fatigue does after a rest.
        most = max(counts[field] for field in fields) if set(fields) & set(MONEY) else 1
        yield _Match(version, what, block, block, most)


def _finding(witnesses: Witnesses, match: _Match, now: Mapping[Place, Shown]) -> Finding:
    written, wanted = witnesses.journal.written, defaultdict[str, dict[Field, Any]](dict)
    for key, field in sorted(match.scope):
        old, value = match.version.cells[key, field], written[key][field]
        typed = now.get((key, field), shown(value))
        if typed == old:
            wanted[key][field] = value
        elif (key, field) in now and isinstance(typed, int) and isinstance(old, int):
            wanted[key][field] = within_limits(field, value + typed - old)  # Edited since, too.
    # Zeros typed down one column are a ruling, such as a fresh start for everyone's fatigue.
    is_one_column = len({field for _, field in match.back}) == 1
    is_reset = is_one_column and all(
        now[key, field] == shown(NOBODY[field])
        and field not in MONEY
        and witnesses.entries[key].row.has(roster.COLUMNS[field])
        for key, field in match.back
    )
    key, field = min(match.back, key=lambda place: (place[1] is not Field.KENSHO, place))
    weight = weight_in_a_column(witnesses, match.most) if is_one_column else Weight.of(match.most)
    return Finding(
        Weight.DOUBT if is_reset else weight,
        witnesses.entries[key].row.at(roster.COLUMNS[field]),
        f"{match.what} back as before {match.version.when}, as if pasted from an older copy. For "
        f"example, {field} of {written[key].shikona} is {now[key, field] or 0}, where the last run "
        f"left {shown(written[key][field]) or 0}.",
        restoring(witnesses, wanted),
    )


def _long_ago(witnesses: Witnesses, edited: Mapping[Field, list[str]]) -> Iterator[Finding]:
    """Older than any version on record, a copy still shows in counts that only ever rise."""
    written, entries = witnesses.journal.written, witnesses.entries
    fallen = [
        key
        for key in edited.get(Field.BASHO_COMPLETED, ())
        if entries[key].rikishi.basho_completed < written[key].basho_completed
        and entries[key].rikishi.mochikyukin < written[key].mochikyukin
        and entries[key].row.has(roster.COLUMNS[Field.SHIKONA])
    ]
    if len(fallen) >= max(FEWEST_FOR_AN_ACCIDENT, len(entries) / 4):
        wanted: dict[str, dict[Field, Any]] = defaultdict(dict)
        for field, keys in edited.items():
            for key in keys:
                wanted[key][field] = written[key][field]
        yield Finding(
            Weight.GRAVE,
            entries[fallen[0]].row.at(roster.COLUMNS[Field.BASHO_COMPLETED]),
            f"Basho Completed and Mochikyukin have fallen for {len(fallen)} rikishi, as if the "
            "roster were pasted from an older copy.",
            restoring(witnesses, wanted),
        )
