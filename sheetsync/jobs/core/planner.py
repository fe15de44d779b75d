"""The run that a job is planning: its edits and notes so far, and how it ends in a preview."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import TypeVar

from sheetsync.jobs.core.preview import Preview, Write
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.sealing import Sealing, seal
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Asked, Author, Books, OnProgress, quietly
from sheetsync.replay.journal import RowEdit
from sheetsync.rules.dice import Chance, chance_for
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.reading.seen_rows import SeenRows
from sheetsync.workbook.tabs import ledger, settings

P = TypeVar("P", bound=Preview)


class Planner:
    """The run that is being planned.

    A function that adds nothing to the run takes the `Reading`.
    """

    def __init__(self, reading: Reading, asked: Asked, progress: OnProgress = quietly) -> None:
        self.reading, self.asked, self.progress = reading, asked, progress
        self.draft = reading.sheet.new_draft()
        self.notes: list[str] = []
        self.entered: list[RowEdit] = []  # For `undo` to take out again.
        self.sealing = Sealing()
        self.was_current: str | None = None  # Given if this run changes the current basho.

    @classmethod
    def of(cls, books: Books, asked: Asked) -> "Planner":
        reading = reconciled(Reading.of(books.master(), only=asked.only), books)
        return cls(reading, asked, books.progress)

    @classmethod
    def trial(cls, found: Snapshot | Reading) -> "Planner":
        """For a query that tries a job only to see what it would say."""
        reading = found if isinstance(found, Reading) else Reading.of(found)
        return cls(reading, Asked(Author("", datetime.fromtimestamp(0, UTC)), "trial"))

    def note(self, *texts: str) -> None:
        self.notes += (text for text in texts if text not in self.notes)

    def chance(self, basho: str) -> Chance:
        return chance_for(basho, self.reading.setup.dice_seed or self.asked.dice)

    def make_current(self, basho: str) -> None:
        setup = self.reading.setup
        self.was_current = setup.basho
        if row := setup.rows.get(settings.BASHO):
            self.draft.set(row, settings.VALUE, basho)
        else:
            line = {settings.SETTING: settings.BASHO.name, settings.VALUE: basho}
            self.draft.append(self.reading.sheet[settings.TAB], line)
        self.note(f"Makes {basho} the current basho." if basho else "Clears the current basho.")

    def refusal(self, kind: type[P], basho: str) -> P:
        """A preview that has only the problems."""
        return kind(self.reading.name, basho, problems=tuple(self.reading.problems))

    def unwritten(self, preview: P) -> P:
        """End a job that has found nothing to write."""
        if self.reading.problems.has_errors:
            return self.refusal(type(preview), preview.basho)
        return replace(preview, problems=tuple(self.reading.problems), notes=tuple(self.notes))

    def written(self, preview: P, note: str, seen: SeenRows | None = None) -> P:
        """End a run, with its Ledger lines, its row of Runs and the hidden tabs."""
        reading, by = self.reading, self.asked.by
        time = f"{by.at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
        row = ledger.RunRow(reading.next_run, time, preview.job, preview.basho, by.name, note)
        tabs = reading.sheet[ledger.TAB], reading.sheet[ledger.RUNS]
        logged = ledger.record(self.draft, *tabs, row, preview.changes)
        if not reading.problems.has_errors:
            seal(reading, self.draft, self.sealing, logged, bool(preview.changes))
        if reading.problems.has_errors:
            return self.refusal(type(preview), preview.basho)
        used = reading.sheet.used, reading.others_used
        write = Write(self.draft.batch, *used, reading.next_run, seen)
        return replace(self.unwritten(preview), write=write)
