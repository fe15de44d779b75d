"""Records what entries change, so that no later job takes that for an accident."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.row_changes import copied_columns, texts_of
from sheetsync.jobs.entries.pending_row import PendingRow
from sheetsync.jobs.entries.records import Entry
from sheetsync.jobs.entries.stamps import deed
from sheetsync.league.words import basho_key, squash
from sheetsync.replay.seal import RowsRead
from sheetsync.workbook.grid import TabEdit
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.tabs import matches, roster, roster_reading, settings
from sheetsync.workbook.tabs.packed import pack
from sheetsync.workbook.tabs.spare import EDITED, SpareTab
from sheetsync.workbook.values import cells

_IDS_KEPT, _DEEDS_KEPT = 2000, 500


class Meant:
    """The Spare tab's record of the last run, which each entry brings up to date."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._spare = SpareTab(reading.sheet.book)
        self._edited = self._at_first = self._spare.edited(reading.stored.run)
        self._copies: dict[str, RowsRead] = {}
        self._changed: set[str] = set()

    @property
    def ids(self) -> tuple[str, ...]:
        return self._edited.ids

    def keep(self, entry: Entry, rows: Sequence[PendingRow]) -> None:
        """Record the entry's ID and author here, as its tab has no columns for them."""
        ids, deeds = (*self.ids, entry.id), (*self._edited.deeds, *(deed(e, entry) for e in rows))
        self._edited = replace(self._edited, ids=ids[-_IDS_KEPT:], deeds=deeds[-_DEEDS_KEPT:])

    def note(self, row: PendingRow) -> None:
        if row.table.tab is roster.TAB:
            self._note_rikishi(row)
        elif row.table.tab is settings.TAB:
            self._note_setting(row)
        elif any(column.name == "Basho" for column in row.table.tab.columns):
            self._note_row(row)

    def _note_rikishi(self, row: PendingRow) -> None:
        key = cells.text(row.raw(roster.ID))
        if was := self._edited.roster.get(key) or self._reading.stored.written.get(key):
            columns = (each for each in roster.COLUMNS.items() if each[1] in row.values)
            now = was.with_values({field: row.attempt(column)[0] for field, column in columns})
            self._edited = replace(self._edited, roster=self._edited.roster | {key: now})
        if roster.DISCORD_ID in row.values:
            who = key if was else cells.text(row.raw(roster.SHIKONA))
            players = self._edited.players | {who: roster_reading.discord_id_in(row)}
            self._edited = replace(self._edited, players=players)

    def _note_setting(self, row: PendingRow) -> None:
        for each in filter(None, (row.before, row)):
            if line := settings.NAMED.get(squash(cells.text(each.raw(settings.SETTING)))):
                value = cells.as_shown(row.raw(settings.VALUE)) if each is row else ""
                now = self._edited.settings | {line.name: value}
                self._edited = replace(self._edited, settings=now)

    def _note_row(self, row: PendingRow) -> None:
        """In the copy of each step that read it. A new row matters only if it repeats one."""
        tab, was = row.table.tab, row.before or row
        columns = copied_columns(tab)
        basho = self._basho(was)
        is_gone = row.is_cleared or self._basho(row) != basho
        labels = self._spare.latest_rows(tab.name, basho)
        for label in labels:
            copy = self._copies.get(label) or self._spare.sound(label, RowsRead)
            if not copy or copy.columns != tuple(each.name for each in columns):
                continue
            self._copies[label], rows = copy, list(copy.rows)
            if (texts := texts_of(was, columns)) in rows:
                start = rows.index(texts) if row.before else len(rows)
                rows[start : start + 1] = [] if is_gone else [texts_of(row, columns)]
                if row.before and row.goes_before is not None:
                    passed = (Row(row.table, n) for n in range(row.goes_before, row.number))
                    others = {texts_of(e, columns) for e in passed if self._basho(e) == basho}
                    first = next((n for n, each in enumerate(rows) if each in others), start)
                    rows.insert(min(first, start), rows.pop(start))
                self._copies[label] = replace(copy, rows=tuple(rows))
                self._changed.add(label)
        if tab is matches.TAB:  # Only its results are counted.
            is_gone = matches.is_decided(was) and (is_gone or not matches.is_decided(row))
        if is_gone and not labels:
            gone = Counter(self._edited.cleared) + Counter([f"{tab.name} {basho}"])
            self._edited = replace(self._edited, cleared=dict(gone))

    def _basho(self, row: Row) -> str:
        name = cells.text(row.raw(row.table.tab.basho_column))
        steps = self._reading.stored.steps
        return basho_key(name or (steps[-1].basho if steps else ""))

    def edit(self) -> TabEdit:
        for label in sorted(self._changed):
            self._spare.put(label, pack(self._copies[label]))
        if self._edited != self._at_first:
            self._spare.put(EDITED, pack(self._edited))
        edit = self._spare.edit
        return edit if edit.cells else TabEdit(edit.name)
