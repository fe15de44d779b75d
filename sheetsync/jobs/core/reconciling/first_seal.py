"""A seal for a workbook that has none, as in format 1: what its journal and Runs imply."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sheetsync.jobs.core.reconciling import first_slohyo_results
from sheetsync.league.change import Rule, shown
from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import Rikishi
from sheetsync.replay.journal import Job, Journal, Step
from sheetsync.replay.seal import Seal, SealedTab
from sheetsync.workbook import master
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import events, history, ledger, matches, rolls, settings, sign_up
from sheetsync.workbook.values import cells

_PAID_FROM: dict[str, tuple[Column[Any], ...]] = {
    Rule.LONG_BOUTS: (matches.ROUNDS,),
    Rule.COMMENTARY: (matches.COMMENTATORS,),
    Rule.FOCUS_DICE: (matches.EAST.focus_dice, matches.WEST.focus_dice),
    Rule.FATIGUE_DICE: (matches.EAST.fatigue_dice, matches.WEST.fatigue_dice),
    Rule.INJURY: (matches.EAST.injuries, matches.WEST.injuries),
}
_FROM_EVENTS_TOO = Rule.INJURY


def first_seal(sheet: MasterSheet, journal: Journal, roster: Iterable[Rikishi]) -> Seal:
    runs, last = _runs_that_stand(sheet), journal.steps[-1] if journal.steps else None
    lined = (row[ledger.RUN] for row in sheet[ledger.RUNS] if row[ledger.CHANGES])
    synced = (row for row in runs if row[ledger.JOB] == Job.SYNC)
    paid = {row[ledger.BASHO]: "" for row in synced if not row[ledger.NOTE].startswith("0 bouts")}
    slohyo = [row[ledger.BASHO] for row in runs if row[ledger.JOB] == "slohyo"]
    return Seal(
        journal.run,
        tuple(
            SealedTab(tab.name, sheet[tab].grid.name, used=frozenset(each.name for each in used))
            for tab, used in _used(sheet, journal).items()
        ),
        present=frozenset(last.opening.keys() - last.bystanders if last else ()),
        settings={name: shown(each) for name, each in last.settings.changed.items()}
        if last
        else {},
        last_in_ledger=max(lined, default=0),
        paid=paid | {step.basho: step.fingerprint for step in journal.steps if step.bouts},
        verdicts=first_slohyo_results.found_in(sheet, slohyo[-1], Directory(roster))
        if slohyo
        else {},
    )


def _runs_that_stand(sheet: MasterSheet) -> list[Row]:
    rows = list(sheet[ledger.RUNS])
    notes = (re.match(r"Takes back run (\d+)", cells.text(row.raw(ledger.NOTE))) for row in rows)
    undone = {int(note[1]) for note in notes if note}
    return [row for row in rows if row[ledger.RUN] not in undone]


def _used(sheet: MasterSheet, journal: Journal) -> dict[Tab, set[Column[Any]]]:
    tabs: set[Tab] = {ledger.RUNS} if journal.run else set()
    for step in journal.steps:
        shown_by = {
            ledger.TAB: step.tallies,
            history.TAB: step.results,
            settings.TAB: step.settings.changed,
            sign_up.TAB: step.entries.keys() - step.answers.from_file,
        }
        tabs |= {tab for tab in master.TABS if shown_by.get(tab) or step.rows.get(tab.name)}
    if sheet.hoshitori:  # The withdrawals may have come from a hoshitori, and not from Events.
        tabs.discard(events.TAB)
    used: dict[Tab, set[Column[Any]]] = defaultdict(set)
    for tab in (each for each in master.TABS if each in tabs):
        used[tab] = {each for each in tab.columns if each.required}
    if rolls.TAB in used and not sheet[rolls.TAB].places.keys() >= {rolls.RESULT}:
        used[rolls.TAB].add(rolls.DICE)
    if not sheet.hoshitori and len(sheet[matches.TAB].pages) == 1:
        for step in (each for each in journal.steps if each.bouts):
            used[matches.TAB] |= _used_in_matches(sheet[matches.TAB], step)
    return used


def _used_in_matches(table: Table, step: Step) -> set[Column[Any]]:
    """The columns that a rule has paid from, where those that are left cannot account for it."""
    page, rows = table.home, list(table.rows_of(step.basho))
    used: set[Column[Any]] = {matches.EAST.name, matches.WEST.name, matches.WINNER}
    has_strangers = len(page.places) < sum(bool(label.text) for label in page.header.labels)
    for rule, columns in _PAID_FROM.items():
        paid = sum(any(each.rule == rule for each in own) for own in step.tallies.values())
        left = [each for each in columns if each in page.places or each in page.forms]
        filled = sum(row.has(each) for row in rows for each in left)
        is_unexplained = paid and (not left or (len(rows) >= step.bouts and filled < paid))
        if is_unexplained and (has_strangers or rule != _FROM_EVENTS_TOO):
            used.update(set(columns).difference(left))
    return used
