"""Runs each of this package's checks in turn, before a job plans anything."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import (
    discord_ids,
    hidden_tabs,
    history_rows,
    inputs,
    layout,
    logs,
    rewards,
    roster_rows,
    roster_values,
    settings_rows,
)
from sheetsync.jobs.core.reconciling.finding import Finding, Weight
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.jobs.core.request import Books
from sheetsync.league.problem import Cell, Level, Problems
from sheetsync.workbook.master import MasterSheet, with_the_ledger


def findings(
    witnesses: Witnesses, whole: Callable[[], Witnesses], is_thorough: bool = False
) -> list[Finding]:
    """`whole` gives the same workbook with all of its Ledger, which is slow to read."""
    found: list[Finding] = []
    for stage in _stages(witnesses, whole, is_thorough):
        found += stage
        if is_grave(stage):  # Each stage takes those before it to be sound.
            break
    found = list({each.key: each for each in reversed(found)}.values())[::-1]
    return [each for each in found if is_thorough or each.weight is not Weight.SLIGHT]


def is_grave(found: Iterable[Finding]) -> bool:
    return any(each.weight is Weight.GRAVE for each in found)


def _stages(
    witnesses: Witnesses, whole: Callable[[], Witnesses], is_thorough: bool
) -> Iterator[list[Finding]]:
    yield witnesses.ask(hidden_tabs.findings)
    if not witnesses.journal.run:
        yield witnesses.ask(discord_ids.findings)
        if is_thorough:
            yield witnesses.ask(history_rows.earlier) + witnesses.ask(rewards.doubled)
        return
    yield witnesses.ask(layout.findings)
    yield witnesses.ask(roster_rows.findings)
    found = [
        *witnesses.ask(roster_values.findings),
        *witnesses.ask(discord_ids.findings),
        *witnesses.ask(logs.runs),
        *(whole().ask(logs.lines) if logs.needs_the_whole_ledger(witnesses) else ()),
        *witnesses.ask(history_rows.latest),
        *witnesses.ask(settings_rows.findings),
    ]
    steps = witnesses.journal.steps
    for place, step in enumerate(steps):
        is_open = step is steps[-1] and not step.settled
        found += witnesses.ask(inputs.of_step if is_open else inputs.moved_on, place)
    if steps and steps[-1].settled:
        found += witnesses.ask(inputs.shuffled, len(steps) - 1)
    yield found
    if is_thorough:
        # The rows of a finished step may be dropped. They are missed only if it is run again.
        old = (each for place in range(len(steps)) for each in witnesses.ask(inputs.of_step, place))
        slight = [
            replace(each, weight=Weight.SLIGHT, stops_a_rerun=each.weight is Weight.GRAVE)
            for each in old
        ]
        yield slight + witnesses.ask(history_rows.earlier) + witnesses.ask(rewards.doubled)


def reconciled(reading: Reading, books: Books, is_thorough: bool = False) -> Reading:
    """`reading` with its doubts; or, after an accident, one that has nothing else and no roster."""
    found = findings(
        reading.witnesses, lambda: Witnesses.of(books.master(with_the_ledger)), is_thorough
    )
    problems = Problems() if is_grave(found) else reading.problems
    for each in found:
        each.report(problems)
    if not is_grave(found):
        return reading
    sheet = MasterSheet(reading.sheet.book, _Closed(problems), lambda *_: reading.sheet.said)
    return replace(reading, sheet=sheet, found=reading.stored, edits=(), entries={}, roster={})


class _Closed(Problems):
    """Ignores any further problem, since what a job finds in a broken workbook would mislead."""

    def __init__(self, problems: Problems) -> None:
        super().__init__()
        super().update(problems)

    def add(self, level: Level, at: Cell, message: str) -> None:
        return None

    def update(self, other: Problems) -> None:
        return None


def report_lost_rows(reading: Reading, replayed: Iterable[int]) -> bool:
    """For the steps at those places in the stored journal. Returns whether to stop."""
    found = [each for place in replayed for each in reading.witnesses.ask(inputs.of_step, place)]
    for each in found:
        each.report(reading.problems)
    return is_grave(found)
