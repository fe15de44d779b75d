"""Have settings been emptied, shuffled, or pasted from an older copy?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.change import Shown, shown
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, some
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import settings
from sheetsync.workbook.tabs.settings import Setup
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft

_LINES = [line for line in (*settings.LINES, *settings.MOVING_IN) if line is not settings.FORMAT]
_CHANGE_NO_NUMBER = (settings.LEAGUE, settings.RATES_CONFIRMED, settings.DICE_SEED)


def filled_in(setup: Setup) -> dict[str, Shown]:
    rows = ((line, row) for line, row in setup.rows.items() if row.has(settings.VALUE))
    return {line.name: cells.as_shown(row.raw(settings.VALUE)) for line, row in rows}


def findings(witnesses: Witnesses) -> Iterator[Finding]:
    if witnesses.journal.steps and witnesses.sheet[settings.TAB].is_sound:
        now = filled_in(witnesses.sheet.setup)
        yield from _shuffled(witnesses, now) or (*_emptied(witnesses, now), *_older(witnesses))


def _shuffled(witnesses: Witnesses, now: Mapping[str, Shown]) -> list[Finding]:
    were = witnesses.seal.settings
    moved = [
        line for line in (settings.FORMAT, *_LINES) if now.get(line.name) != were.get(line.name)
    ]
    old, new = (Counter(each.get(line.name) for line in moved) for each in (were, now))
    kept = [value for value in (old & new).elements() if value is not None]
    has_slipped = len(set(kept)) >= FEWEST_FOR_AN_ACCIDENT and len(kept) >= len(moved) / 2
    if not moved or not (has_slipped or Counter(now.values()) == Counter(were.values())):
        return []
    what = (
        f"The values of {some([line.name for line in moved], 3)} have only changed places. It "
        "looks as if a sort moved only some columns, or a cell was inserted or deleted."
    )
    at = Cell(witnesses.sheet[settings.TAB].grid.name)
    return [Finding(Weight.of(len(moved)), at, what, _restoring(witnesses, moved))]


def _emptied(witnesses: Witnesses, now: Mapping[str, Shown]) -> Iterator[Finding]:
    were = witnesses.seal.settings
    gone = [line for line in _LINES if line.name in were and line.name not in now]
    missed = [
        line
        for line in gone
        if line not in _CHANGE_NO_NUMBER and were[line.name] != shown(line.default)
    ]
    mend = _restoring(witnesses, gone)
    if counted := [line for line in missed if line in settings.MOVING_IN]:
        basho = str(were.get(settings.COUNTED_BASHO.name))
        is_open = any(step.is_for(basho) for step in witnesses.journal.steps)
        what = "What the totals held when the sheet was adopted could be paid again."
        yield _finding(witnesses, Weight.GRAVE if is_open else Weight.DOUBT, counted, what, mend)
    elif missed:
        yield _finding(witnesses, Weight.DOUBT, missed, "The default counts from now on.", mend)


def _older(witnesses: Witnesses) -> Iterator[Finding]:
    setup, steps, were = witnesses.sheet.setup, witnesses.journal.steps, witnesses.seal.settings
    was = str(were.get(settings.BASHO.name, ""))
    played = map(basho_key, (*witnesses.seal.paid, *(step.basho for step in steps)))
    if (
        basho_key(setup.basho) in played
        and steps[-1].is_for(was)
        and not steps[-1].is_for(setup.basho)
    ):
        yield Finding(
            Weight.DOUBT,
            setup.rows[settings.BASHO].at(settings.VALUE),
            f"The current basho is back at {setup.basho}, though {was} has begun since.",
            _restoring(witnesses, [line for line in _LINES if line.name in were]),
        )


def _finding(
    witnesses: Witnesses, weight: Weight, lines: Sequence[Column[Any]], result: str, mend: Mend
) -> Finding:
    names = some(
        [f'"{line.name}" (it was {witnesses.seal.settings[line.name]})' for line in lines], 3
    )
    row = witnesses.sheet.setup.rows.get(lines[0])
    at = row.at(settings.VALUE) if row else Cell(witnesses.sheet[settings.TAB].grid.name)
    what = f"{names} {'have' if lines[1:] else 'has'} been emptied. {result}"
    return Finding(weight, at, what, mend)


def _restoring(witnesses: Witnesses, lines: Sequence[Column[Any]]) -> Mend:
    sheet, were = witnesses.sheet, witnesses.seal.settings

    def draft_it(draft: Draft) -> None:
        for line in lines:
            if row := sheet.setup.rows.get(line):
                draft.set(row, settings.VALUE, were.get(line.name, ""))
            else:
                draft.append(sheet[settings.TAB], settings.line_for(line, were[line.name]))

    return Mend(
        "Repair trusts the record of the last run, not Settings, and puts that back.", draft_it
    )
