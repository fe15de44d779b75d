"""A workbook's records of its own past, read once and shared by this package's checks."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

from sheetsync.jobs.core.kept_roster import kept_roster
from sheetsync.jobs.core.reconciling.finding import Finding
from sheetsync.jobs.core.reconciling.first_seal import first_seal
from sheetsync.jobs.core.reconciling.row_accidents import BashoCopy
from sheetsync.jobs.core.roster_ids import roster_by_id
from sheetsync.league.problem import Problems
from sheetsync.league.rikishi import Roster
from sheetsync.replay.journal import Journal
from sheetsync.replay.seal import RowsRead, Seal
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.master import MasterSheet, Study
from sheetsync.workbook.tabs.replay import SEAL
from sheetsync.workbook.tabs.spare import RowsOf


class Witnesses:
    """It has a `MasterSheet` of its own, so faults in cells are left for the job to report."""

    def __init__(self, snapshot: Snapshot, study: Study | None = None) -> None:
        self.sheet = sheet = MasterSheet(snapshot.book, Problems(), study)
        stored = sheet.replay.journal()
        self.edited = sheet.spare.edited(stored.run)
        # What was entered is expected, just as if the last run had written it.
        self.journal: Journal = replace(stored, written=stored.written | self.edited.roster)
        self.entries, _ = roster_by_id(sheet, stored) if study else kept_roster(snapshot, sheet)
        self.copies: dict[RowsOf, list[BashoCopy]] = {}  # Comparing one is slow, so it is kept.
        self.older_rosters: dict[str, Roster] = {}  # Any that `repair` has come across, by when.
        self._found: dict[Hashable, list[Finding]] = {}

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Witnesses":
        if (known := _KNOWN.get(snapshot)) is None:
            known = _KNOWN[snapshot] = cls(snapshot)
        return known

    @cached_property
    def spare_seal(self) -> Seal | None:
        """None unless the Spare tab is of the same run as the journal."""
        seal = self.sheet.spare.sound(SEAL, Seal)
        return seal if seal and seal.run == self.journal.run else None

    @cached_property
    def stored_seal(self) -> Seal | None:
        """None in format 1, and before the first run."""
        seal = self.spare_seal or self.sheet.replay.sound(SEAL, Seal)
        return seal if seal and seal.run == self.journal.run else None

    @cached_property
    def seal(self) -> Seal:
        roster = (each.rikishi for each in self.entries.values())
        seal = self.stored_seal or first_seal(self.sheet, self.journal, roster)
        values = (seal.settings | self.edited.settings).items()
        players = (seal.players | self.edited.players).items()
        return replace(
            seal,
            settings={name: each for name, each in values if each != ""},
            players={key: user for key, user in players if user},
        )

    def rows_read(self, which: RowsOf) -> Iterator[RowsRead]:
        """The latest first."""
        return self.sheet.spare.rows_read(which) if self.spare_seal else iter(())

    def ask(self, question: Callable[..., Iterable[Finding]], *about: Hashable) -> list[Finding]:
        """What `question` finds, less what a gyoji has accepted."""
        if (question, about) not in self._found:
            found = question(self, *about)
            self._found[question, about] = [f for f in found if f.key not in self.seal.accepted]
        return self._found[question, about]


_KNOWN: WeakKeyDictionary[Snapshot, Witnesses] = WeakKeyDictionary()
