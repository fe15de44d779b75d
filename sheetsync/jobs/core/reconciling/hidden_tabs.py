"""Is the journal in the Replay tab the one that the last run left?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sheetsync.jobs.core.reconciling.finding import Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.problem import Cell
from sheetsync.replay.identity import is_given
from sheetsync.replay.journal import Journal
from sheetsync.workbook.tabs import ledger, replay, roster
from sheetsync.workbook.tabs.packed import DamagedError, PackedTab, TooNewError
from sheetsync.workbook.tabs.replay import JOURNAL, SEAL, ReplayTab, journal_in
from sheetsync.workbook.tabs.spare import SpareTab
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft


@dataclass(frozen=True)
class JournalLost(Finding):
    """No copy is of the last run, so `repair` has to rebuild it from the other tabs."""

    last_run: int = 0


def findings(witnesses: Witnesses) -> Iterator[Finding]:
    sheet = witnesses.sheet
    own, last = sheet.replay, ledger.last_logged(sheet[ledger.TAB], sheet[ledger.RUNS])
    try:
        journal, damage = journal_in(own.packed(JOURNAL)) if own.has_journal else None, ""
    except TooNewError:
        return
    except DamagedError as fault:
        journal, damage = None, str(fault)
    if journal and journal.run >= last and own.packed(JOURNAL) == sheet.spare.packed(JOURNAL):
        return

    copies = [(tab, each) for tab, each in _copies(witnesses) if each.run >= last]
    best = max(copies, key=lambda each: (_agreed(witnesses, each[1]), each[1].run), default=None)
    if best and best[1] == journal:
        if witnesses.stored_seal and not witnesses.spare_seal:
            yield _spare_lost(witnesses)
    elif best:
        what = _what(own, journal, damage, best[1].run)
        yield Finding(Weight.GRAVE, Cell(own.grid.name), what, _copying(witnesses, best[0]))
    elif last or damage:
        what = _what(own, journal, damage, last)
        mend = Mend("", lambda _draft: None)
        yield JournalLost(Weight.GRAVE, Cell(own.grid.name), what, mend, last_run=last)
    else:
        yield from _every_record_lost(witnesses)


def _every_record_lost(witnesses: Witnesses) -> Iterator[Finding]:
    """With all records gone, only the roster shows that runs were made.

    The roster may also have been copied into a new league.
    """
    rows = [entry.row for entry in witnesses.entries.values()]
    filled = [
        row
        for row in rows
        if is_given(cells.text(row.raw(roster.ID))) and all(map(row.has, roster.DERIVED.values()))
    ]
    if len(filled) > len(rows) / 2:
        yield Finding(
            Weight.DOUBT,
            filled[0].at(roster.ID),
            "sheetsync has filled in this roster's IDs and derived columns, but the workbook has "
            "no record of any run: Runs, the Ledger and the hidden tabs are gone or empty. Any "
            "bout or reward that is in the totals already would be paid again.",
            by_hand=Advice(
                "Go back to the latest backup of the whole workbook. With no backup, run ",
                NextStep("adopt"),
                " and say what the totals count.",
            ),
        )


def _copies(witnesses: Witnesses) -> Iterator[tuple[PackedTab, Journal]]:
    """The two hidden tabs, and either of them under another name."""
    sheet = witnesses.sheet
    names = (
        name for name, grid in sheet.book.items() if "sheetsync keeps" in str(grid.value(0, 0))
    )
    for tab in (sheet.replay, sheet.spare, *(PackedTab(name, "", sheet.book) for name in names)):
        with suppress(DamagedError):
            yield tab, journal_in(tab.packed(JOURNAL))


def _agreed(witnesses: Witnesses, journal: Journal) -> int:
    """How many rows of the roster are just as the journal has them."""
    return sum(journal.written.get(key) == each.rikishi for key, each in witnesses.entries.items())


def _what(tab: ReplayTab, journal: Journal | None, damage: str, last: int) -> str:
    if journal and journal.run < last:
        state = f"is an older copy: it ends at run {journal.run}, but the last run was {last}"
    elif journal:
        state = "comes from another copy of the workbook than the roster does"
    else:
        state = damage or ("has been emptied" if tab.exists else "has been deleted or retitled")
    return f"This hidden tab {state}. It records what has been paid, which could be paid twice."


def _copying(witnesses: Witnesses, source: PackedTab) -> Mend:
    def draft_it(draft: Draft) -> None:
        tab = start_afresh(witnesses, draft)
        for label in filter(source.packed, (JOURNAL, SEAL)):
            tab.put(label, source.packed(label))

    return Mend(
        f'Repair trusts the copy in "{source.grid.name}", which agrees with Runs and the Ledger, '
        f'and makes "{replay.NAME}" again from it. Runs before this one can no longer be undone.',
        draft_it,
    )


def start_afresh(witnesses: Witnesses, draft: Draft) -> ReplayTab:
    """The Replay tab, emptied: its checkpoints would undo runs that are not the last ones."""
    tab = ReplayTab(witnesses.sheet.book, witnesses.sheet.problems)
    tab.drop(*tab.labels)
    draft.add(tab.edit)
    return tab


def _spare_lost(witnesses: Witnesses) -> Finding:
    def draft_it(draft: Draft) -> None:
        tab = SpareTab(witnesses.sheet.book)
        tab.start_afresh()
        for label in (JOURNAL, SEAL):
            tab.put(label, witnesses.sheet.replay.packed(label))
        draft.add(tab.edit)

    return Finding(
        Weight.DOUBT,
        Cell(witnesses.sheet.spare.grid.name),
        "This hidden tab has been deleted, damaged or replaced. It kept a copy of what earlier "
        "runs read, for putting back lost rows. The next write starts a new one.",
        Mend(f'Repair trusts "{replay.NAME}", and starts this tab again from it.', draft_it),
    )
