"""The workbook as it would be with the entries of a batch that have been taken so far."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.which_basho import UNNAMED, current_basho
from sheetsync.jobs.entries.order import reorder
from sheetsync.jobs.entries.pending_row import PendingRow, Values
from sheetsync.jobs.entries.shown_rows import ShownRow
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Level, Problem
from sheetsync.league.rikishi import Status
from sheetsync.league.settings import Settings
from sheetsync.league.words import basho_key, fold
from sheetsync.replay.hand_edits import absorb
from sheetsync.replay.journal import Job, Step
from sheetsync.workbook.grid import Batch
from sheetsync.workbook.reading.row import Excerpt
from sheetsync.workbook.reading.tab_layout import TabLayout
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import common, events, roster, roster_reading, settings
from sheetsync.workbook.values import cells


class RefusedError(Exception):
    """An entry cannot be taken, for a reason that lies in none of its cells."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.now: ShownRow | None = None


class PendingSheet:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._taken: dict[tuple[str, int], PendingRow] = {}
        self._added: Counter[Tab] = Counter()
        self._moves: dict[TabLayout, list[tuple[int, int]]] = {}
        self._roster = dict(reading.roster)
        self._directories: dict[tuple[Job, str], Directory] = {}

    @property
    def has_roster(self) -> bool:
        return bool(self._roster)

    @cached_property
    def _current(self) -> tuple[str, list[Problem]]:
        before = set(self.errors)
        name = current_basho(self.reading, None)
        return name, [each for each in self.errors if each not in before]

    @property
    def errors(self) -> list[Problem]:
        return [each for each in self.reading.problems if each.level is Level.ERROR]

    def is_current(self, basho: str) -> bool:
        return basho_key(basho) in ("", basho_key(self._current[0]))

    def current_basho(self) -> str:
        """Empty while the league has given it no name."""
        name, doubts = self._current
        if doubts:
            raise RefusedError(*doubts)
        return "" if name == UNNAMED and not self.reading.setup.basho else name

    def step(self, job: Job, basho: str) -> Step:
        """As that job would find it. With no name, `ready` is for a basho still to come."""
        name = basho or (self._current[0] if job is Job.SYNC else "")
        journal = self.reading.found
        if len(self._roster) > len(self.reading.roster):
            journal, _ = absorb(journal, self._roster, self.reading.next_run)
        if journal.find(job, name) is None:
            journal = journal.with_step(job, name, self._roster)
        return next(each for each in journal.steps if each.job is job and each.is_for(name))

    def settings(self, step: Step) -> Settings:
        is_past = self.reading.is_past(step, self._current[0])
        return step.settings if is_past else self.reading.setup.settings

    def directory(self, step: Step) -> Directory:
        key = step.job, basho_key(step.basho)
        if key not in self._directories:
            directory = self._directories[key] = step.directory(self._roster.values())
            rows = self.rows(events.TAB, step.basho, step.job is Job.READY)
            for who, shikona in events.pending_shikona(rows):
                directory.expect(who, shikona)
        return self._directories[key]

    def rows(self, tab: Tab, basho: str, with_unnamed: bool = False) -> list[Row]:
        """Those of the workbook, and then the new ones."""
        is_current = self.is_current(basho)
        name, with_unnamed = self._current[0] if is_current else basho, with_unnamed or is_current
        keys = {basho_key(name), ""} if with_unnamed else {basho_key(name)}
        column = next(each for each in tab.columns if each.name == common.BASHO.name)
        new = (row for row in self.added(tab) if basho_key(cells.text(row.raw(column))) in keys)
        return [*map(self.so_far, self.reading.sheet[tab].rows_of(name, with_unnamed)), *new]

    def added(self, tab: Tab) -> list[Row]:
        return [row for row in self._taken.values() if row.old is None and row.table.tab is tab]

    def so_far(self, row: Row) -> Row:
        taken = self._taken.get((row.table.grid.name, row.number))
        return taken if taken and taken.old and not isinstance(row, Excerpt) else row

    def holders(self, shikona: str) -> list[Row]:
        """The roster's rows with that shikona, apart from the retired."""
        old = (
            e.row for e in self.reading.entries.values() if e.rikishi.status is not Status.RETIRED
        )
        rows = (*map(self.so_far, old), *self.added(roster.TAB))
        return [row for row in rows if fold(cells.text(row.raw(roster.SHIKONA))) == fold(shikona)]

    def setting_row(self, line: Column[Any]) -> Row | None:
        new = (row for row in self.added(settings.TAB) if row.raw(settings.SETTING) == line.name)
        old = self.reading.setup.rows.get(line)
        return self.so_far(old) if old else next(new, None)

    def new_row(self, tab: Tab, values: Values, after: int = 0) -> PendingRow:
        home = self.reading.sheet[tab].home
        number = _end_of(home) + self._added[tab] + after
        return PendingRow(home, number, values, None)

    def take(self, row: PendingRow) -> None:
        place = row.table.grid.name, row.number
        if row.old is None and place not in self._taken:
            self._added[row.table.tab] += 1
        self._taken[place] = row
        if row.goes_before is not None:
            pages = self.reading.sheet[row.table.tab].pages
            page = next(each for each in pages if each.grid is row.table.grid)
            self._moves.setdefault(page, []).append((row.number, row.goes_before))
        if (
            row.table.tab is roster.TAB
            and row.old is None
            and (new := roster_reading.rikishi_in(row))
        ):
            key = f"new row {row.number}"  # The next run gives it an ID.
            self._roster[key] = replace(new, id=key)
        if row.table.tab in (events.TAB, roster.TAB):  # It may have brought a new shikona.
            self._directories.clear()

    def batch(self) -> Batch:
        sheet = self.reading.sheet
        draft = sheet.new_draft()
        for row in self._taken.values():
            # A column in another shape has been split into the cells of that shape.
            split = {column for column, form in row.table.forms.items() if form.split}
            values = {column: each for column, each in row.values.items() if column not in split}
            if row.old is None:
                draft.append(sheet[row.table.tab], values)
                continue
            for column, value in values.items():
                draft.set(row.old, column, value)
        for page, moves in self._moves.items():
            draft.add(edit := draft.edit_in(page.grid.name))
            reorder(edit, page.grid, _end_of(page), moves)
        return draft.batch


def _end_of(page: TabLayout) -> int:
    end = len(page.grid.rows)
    while end and all(value == "" for value in page.grid.rows[end - 1]):
        end -= 1
    return max(end, page.header_row + 1)
