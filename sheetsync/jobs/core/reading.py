"""The league as a job finds it: the settings, the roster, and the journal with hand edits in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sheetsync.jobs.core.kept_roster import kept_roster
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.jobs.core.roster_ids import roster_by_id
from sheetsync.league.change import HandEdit
from sheetsync.league.problem import Cell, Level, Problem, Problems
from sheetsync.league.readying import PerkTerms
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.replay.hand_edits import absorb
from sheetsync.replay.journal import Journal, Step
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.master import MasterSheet, Study
from sheetsync.workbook.reading.seen_rows import SeenRows
from sheetsync.workbook.reading.table import Table
from sheetsync.workbook.tabs import ledger, perks, roster, roster_reading
from sheetsync.workbook.tabs.settings import Setup
from sheetsync.workbook.writing.reliance import Reliance, Use


@dataclass(frozen=True)
class Reading:
    """The league as one job has read it.

    Each job has its own, since tabs add their faults to `problems` as they are read.
    """

    snapshot: Snapshot
    sheet: MasterSheet
    setup: Setup
    stored: Journal  # As the last run left it.
    found: Journal  # The same, with the hand edits made since.
    edits: tuple[HandEdit, ...]
    entries: Mapping[str, roster_reading.RosterEntry]
    roster: dict[str, Rikishi]
    perks: Mapping[str, PerkTerms]
    next_run: int
    study: Study | None = None
    _others: dict[str, dict[str, Use]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, snapshot: Snapshot, study: Study | None = None, only: SeenRows | None = None
    ) -> "Reading":
        sheet = MasterSheet(snapshot.book, Problems(), study, only)
        setup = sheet.setup
        stored = sheet.replay.journal()
        next_run = 1 + max(stored.run, ledger.last_run(sheet[ledger.RUNS]))
        entries, last_id = roster_by_id(sheet, stored) if study else kept_roster(snapshot, sheet)
        terms = perks.read(sheet[perks.TAB])
        for entry in entries.values():
            roster_reading.warn_of_perks(entry, terms)
        everyone = {key: entry.rikishi for key, entry in entries.items()}
        found, edits = absorb(replace(stored, last_id=last_id), everyone, next_run)
        journals = stored, found, tuple(edits)
        return cls(snapshot, sheet, setup, *journals, entries, everyone, terms, next_run, study)

    @cached_property
    def witnesses(self) -> Witnesses:
        if self.study:
            return Witnesses(self.snapshot, lambda _book, _said: self.sheet.said)
        return Witnesses.of(self.snapshot)

    @property
    def name(self) -> str:
        return self.snapshot.name

    @property
    def problems(self) -> Problems:
        return self.sheet.problems

    @property
    def others_used(self) -> Mapping[str, Reliance]:
        """What has been read of other workbooks, by their revision."""
        return self._others

    def rely_on(self, other: Snapshot, table: Table | None = None) -> None:
        """With no table, on all of a text file."""
        name, use = (table.grid.name, table.use) if table else (other.name, Use())
        self._others.setdefault(other.revision, {})[name] = use

    def is_past(self, step: Step, current: str) -> bool:
        """A basho that has been left behind keeps its settings and its sign-ups."""
        *_, last = self.found.steps or [step]
        is_latest = last.is_for(step.basho) and step.is_for(current)
        is_open = last.is_for(step.basho) and not last.settled
        is_new = self.found.find(step.job, step.basho) is None
        return not (is_latest or is_open or is_new)

    def is_over(self, basho: str) -> bool:
        """Settled, or left behind for a later one."""
        own = [step for step in self.found.steps if step.is_for(basho)]
        return bool(own) and (own[-1].settled or own[-1] is not self.found.steps[-1])

    def has_roster(self) -> bool:
        """Warns if there is none."""
        if not (self.roster or self.problems.has_errors):
            self.problems.warn(Cell(self.sheet[roster.TAB].grid.name), "The roster is empty.")
        return bool(self.roster)

    def faults_of(self, rikishi_id: str) -> tuple[Problem, ...]:
        """The errors in their row of the roster. One of the rulebook's bots has no row."""
        entry = self.entries.get(rikishi_id)
        if entry is None or not entry.row.faulty:
            return ()
        here = entry.row.at(roster.SHIKONA)
        places = ((each, self.problems.place_of(each)) for each in self.problems)
        theirs = (each for each, at in places if (at.tab, at.row) == (here.tab, here.row))
        return tuple(each for each in theirs if each.level is Level.ERROR)

    def at(self, rikishi_id: str, field: Field) -> Cell:
        return self.entries[rikishi_id].row.at(roster.COLUMNS[field])
