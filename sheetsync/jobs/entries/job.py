"""A batch of entries: what comes of each, and the one write for those that are taken."""

from collections.abc import Iterable
from dataclasses import replace

from sheetsync.jobs.core.preview import Write
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import layout
from sheetsync.jobs.core.reconciling.finding import Weight
from sheetsync.jobs.entries import rows, stamps
from sheetsync.jobs.entries.bouts import BashoBouts
from sheetsync.jobs.entries.checks import check_values
from sheetsync.jobs.entries.meant import Meant
from sheetsync.jobs.entries.pending_row import PendingRow
from sheetsync.jobs.entries.pending_sheet import PendingSheet, RefusedError
from sheetsync.jobs.entries.records import (
    BoutCorrection,
    BoutEntry,
    Entry,
    EntryResult,
    EntryStatus,
    NewRow,
    RowChange,
    RowClearing,
    RowMove,
    SettingChange,
)
from sheetsync.jobs.entries.values import refusal, values_of
from sheetsync.league.problem import Problems
from sheetsync.league.words import basho_key
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.master import ENTERED
from sheetsync.workbook.reading.row import Excerpt
from sheetsync.workbook.tabs import common, perks, roster, settings
from sheetsync.workbook.values import cells

_NEED_NO_ROSTER = (roster.TAB, settings.TAB, perks.TAB)


def plan_entries(
    snapshot: Snapshot, entries: Iterable[Entry], all_or_none: bool = False
) -> tuple[tuple[EntryResult, ...], Write | None]:
    reading = Reading.of(snapshot)
    sheet, meant = PendingSheet(reading), Meant(reading)
    results = tuple(map(_Clerk(sheet, meant).enter, entries))
    if all_or_none and any(each.status is EntryStatus.REFUSED for each in results):
        return tuple(
            replace(each, status=EntryStatus.REFUSED)
            if each.status is EntryStatus.ENTERED
            else each
            for each in results
        ), None
    batch = [*sheet.batch(), *filter(None, [meant.edit()])]
    return results, Write(batch, reading.sheet.used) if batch else None


class _Clerk:
    def __init__(self, sheet: PendingSheet, meant: Meant) -> None:
        self._sheet, self._meant = sheet, meant
        self._ids = stamps.ids_in(sheet.reading.sheet).union(meant.ids)
        self._bouts: dict[str, BashoBouts] = {}

    def enter(self, entry: Entry) -> EntryResult:
        if entry.id in self._ids:
            return EntryResult(entry.id, EntryStatus.THERE_ALREADY)
        try:
            stamps.check_id(entry)
            self._check_tabs(entry)
            return self._enter(entry)
        except RefusedError as refused:
            faults = tuple(("", each.message) for each in refused.problems)
            return EntryResult(
                entry.id, EntryStatus.REFUSED, refused.problems, faults=faults, now=refused.now
            )

    def _check_tabs(self, entry: Entry) -> None:
        """Refuse only for a fault that hides the roster, or the rows of the entry's tab."""
        pages = self._sheet.reading.sheet[entry.tab].pages
        # Beside a hoshitori, Matches need not exist yet.
        broken = [p for p in pages if not p.is_sound and (p.exists or entry.tab is roster.TAB)]
        if entry.tab not in ENTERED or isinstance(entry, RowChange | RowClearing | RowMove):
            self._check_headings({page.grid.name for page in pages})
        if broken or not (self._sheet.has_roster or entry.tab in _NEED_NO_ROSTER):
            errors = self._sheet.errors
            own = [each for each in errors if any(each.tab == page.grid.name for page in broken)]
            raise RefusedError(*own or errors) if errors else refusal(entry, "The roster is empty.")

    def _check_headings(self, tabs: set[str]) -> None:
        """Refuse after an accident to the headings.

        A value could then go in the wrong column, or in a second one.
        """
        reading, problems = self._sheet.reading, Problems()
        for each in reading.witnesses.ask(layout.findings) if reading.stored.run else ():
            if each.weight is Weight.GRAVE and each.at.tab in tabs:
                each.report(problems)
        if problems.has_errors:
            raise RefusedError(*problems)

    def _enter(self, entry: Entry) -> EntryResult:
        if isinstance(entry, BoutEntry | BoutCorrection):
            return self._enter_bout(entry)
        if isinstance(entry, SettingChange):
            found = rows.settings_changed(self._sheet, entry)
        elif isinstance(entry, RowChange):
            found = [rows.changed(self._sheet, entry)]
        elif isinstance(entry, RowClearing):
            found = [rows.cleared(self._sheet, entry)]
        elif isinstance(entry, RowMove):
            found = [rows.moved(self._sheet, entry)]
        else:
            found = [rows.added(self._sheet, entry)]
        if isinstance(entry, NewRow | RowMove) and entry.before:
            found = rows.put_before(self._sheet, entry, found[0], entry.before)
        if not any(row.values or row.faults or row.goes_before for row in found):
            return _result(entry, EntryStatus.THERE_ALREADY, *found)
        self._bouts.clear()
        return self._take(entry, EntryStatus.ENTERED, *found)

    def _enter_bout(self, entry: Entry) -> EntryResult:
        values = values_of(entry)
        if not isinstance(entry, BoutCorrection):
            values = {column: value for column, value in values.items() if value != ""}
        bouts = self._bouts_of(cells.text(values.get(common.BASHO, "")))
        row, is_same = bouts.row_for(entry, values)
        status = EntryStatus.THERE_ALREADY if is_same else EntryStatus.ENTERED
        if is_same and isinstance(row.old, Excerpt) and not row.faulty:  # It has no cell to stamp.
            return _result(entry, status, row)
        check_values(row)
        result = self._take(entry, status, row)
        if result.status is status:
            bouts.take(row)
        return result

    def _take(self, entry: Entry, status: EntryStatus, *found: PendingRow) -> EntryResult:
        for row in found:
            _check_obstacles(row)
        if any(row.faults for row in found):
            return _result(entry, EntryStatus.REFUSED, *found)
        for row in found:
            if entry.tab.stamps:
                stamps.stamp(row, entry)
            self._sheet.take(row)
            if type(entry) is not BoutEntry:  # A plain `BoutEntry` overwrites nothing.
                self._meant.note(row)
        if not entry.tab.stamps:
            self._meant.keep(entry, found if isinstance(entry, SettingChange) else found[:1])
        self._ids.add(entry.id)
        return _result(entry, status, *found)

    def _bouts_of(self, given: str) -> BashoBouts:
        basho = given or self._sheet.current_basho()
        key = "" if self._sheet.is_current(basho) else basho_key(basho)
        if key not in self._bouts:
            self._bouts[key] = BashoBouts(self._sheet, basho)
        return self._bouts[key]


def _check_obstacles(row: PendingRow) -> None:
    for column in (*row.values, *row.table.tab.stamps):
        if row.old and (obstacle := row.old.obstacle(column)):
            row.fault(column, f"{row.field or column.name} cannot be entered, as it is {obstacle}.")
            return


def _result(entry: Entry, status: EntryStatus, *found: PendingRow) -> EntryResult:
    """A row that is not in the workbook has no cell to point to."""
    problems = (each if row.old else replace(each, cell="") for row in found for each in row.found)
    faults = tuple(dict.fromkeys(each for row in found for each in row.faults))
    return EntryResult(entry.id, status, tuple(dict.fromkeys(problems)), faults)
