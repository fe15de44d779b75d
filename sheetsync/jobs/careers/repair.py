"""`repair`: make the workbook agree with its own past again, or accept it as it stands."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from sheetsync.jobs.careers.rebuilding.journal import NoEvidenceError, rebuild_journal
from sheetsync.jobs.careers.replay_plan import play_from
from sheetsync.jobs.careers.sync import is_corrected
from sheetsync.jobs.careers.undo_repair import repaired_rows
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import hidden_tabs, roster_mends, verdict
from sheetsync.jobs.core.reconciling.finding import ACCEPT, Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.change import Change
from sheetsync.league.problem import NOWHERE, Cell, Problems
from sheetsync.league.rikishi import Roster
from sheetsync.replay.journal import Checkpoint, Journal
from sheetsync.replay.seal import Repaired, RowsRead
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.master import TABS, everything
from sheetsync.workbook.tabs import replay, roster
from sheetsync.workbook.tabs.spare import RowsOf
from sheetsync.workbook.writing.draft import Draft
from sheetsync.workbook.writing.patching import Patch
from sheetsync.workbook.writing.reliance import Use

_MOST_ROUNDS = 200  # Each mends one finding, and no mend is known to bring back an earlier one.


@dataclass(frozen=True)
class RepairPreview(Preview):
    job = "repair"


@dataclass(frozen=True)
class Repair(Request[RepairPreview]):
    """With `accept`, only the Replay tab is mended, and no job objects to the rest any more."""

    accept: bool = False

    def plan(self, books: Books, asked: Asked) -> RepairPreview:
        repairing = _Repairing(books.master(everything), self.accept)
        books.progress("Comparing the tabs")
        for _ in range(_MOST_ROUNDS):
            if not repairing.take_a_step():
                break
        repairing.finish_the_roster()
        return repairing.preview(asked)


class _Repairing:
    """Mends one finding at a time and checks again, since one accident can hide another."""

    def __init__(self, original: Snapshot, accepts: bool) -> None:
        self._original, self._accepts = original, accepts
        self._patch = Patch(original.book)
        self._snapshot = original
        self._notes: list[str] = []
        self._changes: list[Change] = []
        self._problems = Problems()
        self._accepted: list[str] = []
        self._tried: set[str] = set()
        self._was_grave = False
        self._older_rosters: dict[str, Roster] = {}
        self._mended: set[str] = set()  # Tabs.
        self._unfinished: set[str] = set()  # Findings whose mend was only a first step.

    def take_a_step(self) -> bool:
        witnesses = Witnesses(self._snapshot)
        found = self._findings(witnesses)
        self._was_grave |= verdict.is_grave(found)
        for finding in sorted(found, key=lambda each: each.weight is not Weight.GRAVE):
            is_hidden = finding.at.tab == witnesses.sheet.replay.grid.name
            if self._accepts and finding.if_meant and finding.key not in self._tried:
                self._tried.add(finding.key)
                self._apply(finding, finding.if_meant, witnesses)
                return True
            if self._accepts and not is_hidden:
                self._accepted.append(finding.key)
                self._notes.append(_placed(finding.at, f"{finding.what} Accepts that."))
                return True
            if finding.key not in self._tried and self._is_wanted(finding, witnesses):
                self._tried.add(finding.key)
                if mend := self._mend_of(finding, witnesses):
                    self._apply(finding, mend, witnesses)
                    return True
        return False

    def _findings(self, witnesses: Witnesses) -> list[Finding]:
        witnesses.older_rosters = self._older_rosters
        witnesses.seal = replace(
            witnesses.seal, accepted=(*witnesses.seal.accepted, *self._accepted)
        )
        return verdict.findings(witnesses, lambda: witnesses, is_thorough=True)

    def _is_wanted(self, finding: Finding, witnesses: Witnesses) -> bool:
        """Whether to mend this finding.

        Beside a plain accident, a mere doubt is most likely a correction, and is left alone.
        """
        if finding.weight is Weight.GRAVE or not self._was_grave:
            return True
        if finding.weight is Weight.DOUBT:
            return finding.at.tab in self._unfinished or not finding.may_be_meant
        is_synced_next = any(step.is_for(finding.basho) for step in witnesses.journal.steps[-1:])
        return finding.at.tab in self._mended or (is_synced_next and finding.stops_a_rerun)

    def _mend_of(self, finding: Finding, witnesses: Witnesses) -> Mend | None:
        if not isinstance(finding, hidden_tabs.JournalLost):
            return finding.mend
        try:
            journal, told = self._rebuilt(witnesses)
        except NoEvidenceError as lack:
            if not self._accepts:
                self._problems.error(finding.at, _no_evidence(finding, lack))
                return None
            journal, told = Journal(last_id=witnesses.journal.last_id), _STARTS_AFRESH
        journal, stale = replace(journal, run=finding.last_run), witnesses.journal
        if stale.run:  # The roster may have come from the same backup.
            self._older_rosters[f"run {stale.run + 1}"] = stale.written
        return Mend(told, lambda draft: hidden_tabs.start_afresh(witnesses, draft).keep(journal))

    def _rebuilt(self, witnesses: Witnesses) -> tuple[Journal, str]:
        book = {
            n: g for n, g in self._snapshot.book.items() if g is not witnesses.sheet.replay.grid
        }
        snapshot = self._snapshot if witnesses.journal.run else replace(self._snapshot, book=book)
        rebuilt = rebuild_journal(Reading.of(snapshot), witnesses.journal)
        for warning in rebuilt.warnings:
            self._problems.warn(NOWHERE, warning)
        trusts = f'Repair trusts the roster, Runs and the Ledger, and rebuilds "{replay.NAME}".'
        return rebuilt.journal, " ".join((trusts, *rebuilt.notes))

    def _apply(self, finding: Finding, mend: Mend, witnesses: Witnesses) -> None:
        self._edit(witnesses, mend.draft)
        self._notes.append(_placed(finding.at, f"{finding.what} {mend.told}"))
        self._changes += mend.changes
        self._mended.add(finding.at.tab)
        if mend.is_a_first_step:
            self._unfinished.add(finding.at.tab)

    def _edit(self, witnesses: Witnesses, draft_it: Callable[[Draft], None]) -> None:
        draft = witnesses.sheet.new_draft()
        draft_it(draft)
        self._patch.apply(draft.batch)
        self._snapshot = replace(self._original, book=self._patch.book)

    def finish_the_roster(self) -> None:
        """A copy from before the first run has no IDs and no derived columns either."""
        witnesses = Witnesses(self._snapshot)
        if any(page.grid.name in self._mended for page in witnesses.sheet[roster.TAB].pages):
            self._edit(witnesses, partial(roster_mends.fill_in_the_rest, witnesses))

    def preview(self, asked: Asked) -> RepairPreview:
        planner = Planner(Reading.of(self._snapshot), asked)
        reading, basho = planner.reading, planner.reading.setup.basho
        left = self._findings(Witnesses(self._snapshot))
        for finding in () if self._problems.has_errors else left:
            finding.report(self._problems, is_mendable=finding.key not in self._tried)
        if self._problems.has_errors:
            return RepairPreview(reading.name, basho, problems=tuple(self._problems))
        reading.problems.update(self._problems)
        if not self._notes:
            planner.note("The tabs agree with each other, so there is nothing to repair.")
            return planner.unwritten(RepairPreview(reading.name, basho))

        planner.note(*self._notes)
        planner.sealing.accepted = self._accepted
        planner.sealing.rows = _rows_without_a_copy(self._snapshot)
        if not self._accepts:  # What is still in doubt stays so, for another repair to mend.
            planner.sealing.keeps_settings = True
        repaired = Repaired(tuple(repaired_rows(self._patch, reading)), reading.witnesses.seal)
        checkpoint = Checkpoint(reading.next_run, RepairPreview.job, basho, repaired=repaired)
        reading.sheet.replay.push(checkpoint, replace(reading.stored, run=reading.next_run))
        note = "Accepted as it stands" if self._accepts else "Repaired"
        preview = planner.written(RepairPreview(reading.name, basho), note)
        if preview.write is None:
            return preview
        self._patch.apply(preview.write.batch)
        used = dict.fromkeys((*preview.write.used, *self._patch.tabs), Use())
        write = replace(preview.write, batch=self._patch.batch, used=used)
        return replace(preview, changes=tuple(self._changes), write=write)


def _rows_without_a_copy(snapshot: Snapshot) -> dict[RowsOf, RowsRead]:
    """As after the Spare tab is lost. Rows can be trusted if a replay from them changes nothing."""
    witnesses = Witnesses.of(snapshot)
    for start, step in enumerate(witnesses.journal.steps):
        if any(any(witnesses.rows_read(RowsOf.step(step, tab.name))) for tab in TABS):
            continue
        trial = Planner.trial(snapshot)
        reading = trial.reading
        tried = play_from(trial, reading.found, start, SignUps(reading, None), reading.setup.basho)
        if not reading.problems.has_errors:
            rows = trial.sealing.rows.items()
            return {
                which: each
                for which, each in rows
                if not (any(witnesses.rows_read(which)) or is_corrected(tried, which.basho))
            }
    return {}


_STARTS_AFRESH = Advice(
    "Takes the roster as it stands, and starts a new record. No basho that has been synced can be "
    "run again. To go on with one that is half fought, run ",
    NextStep("adopt"),
    " and say which days are counted.",
)


def _no_evidence(finding: Finding, lack: NoEvidenceError) -> str:
    return Advice(
        f"{finding.what} It cannot be rebuilt. {lack} Go back to the latest backup of the whole "
        "workbook, and run the jobs since then again. Or, to go on from the roster as it stands, "
        "run ",
        ACCEPT,
        ".",
    )


def _placed(at: Cell, text: str) -> str:
    return f"{at}: " + text
