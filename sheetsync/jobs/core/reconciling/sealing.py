"""Records what a run read and wrote, for the next run to compare the workbook with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import discord_ids, layout, roster_mends, settings_rows
from sheetsync.jobs.core.reconciling.finding import basho_of
from sheetsync.jobs.core.reconciling.row_changes import copied_columns, text_of, texts_of
from sheetsync.league.change import Shown, shown
from sheetsync.league.problem import Problems
from sheetsync.league.rikishi import Roster
from sheetsync.league.words import basho_key
from sheetsync.replay.journal import Journal, Step
from sheetsync.replay.seal import Moves, RosterCells, RowsRead, Seal, SealedTab, SlohyoResult
from sheetsync.workbook import master
from sheetsync.workbook.grid import Grid, Value
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.reading.table import Table
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import history, ledger, perks, roster, settings
from sheetsync.workbook.tabs.packed import pack
from sheetsync.workbook.tabs.replay import JOURNAL, SEAL
from sheetsync.workbook.tabs.spare import EDITED, RowsOf
from sheetsync.workbook.writing.draft import Draft, is_writable
from sheetsync.workbook.writing.patching import patched

_RUNS_KEPT = 30


@dataclass
class Sealing:
    """What a job adds to the seal as it plans."""

    rows: dict[RowsOf, RowsRead] = field(default_factory=dict)
    used: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # By tab.
    rolled: set[str] = field(default_factory=set)
    verdicts: dict[str, SlohyoResult] = field(default_factory=dict)
    accepted: list[str] = field(default_factory=list)
    moves_careers: bool = False
    takes_back: int | None = None  # The run that this one undoes.
    forgets_layout: bool = False  # As when the mapping is taken out again.
    keeps_settings: bool = False  # As they were sealed, and not as they are.
    instead: Seal | None = None  # To keep as it is, but for the record of Runs.

    def read(
        self,
        step: Step,
        table: Table,
        rows: Iterable[Row],
        added: Iterable[Mapping[Column[Any], Value]] = (),
    ) -> None:
        """Note the rows that a step was played from, and those that it is adding."""
        columns, rows = copied_columns(table.tab), list(rows)
        texts = [texts_of(row, columns) for row in rows]
        texts += [tuple(text_of(line.get(each, "")) for each in columns) for line in added]
        names = tuple(str(column.name) for column in columns)
        self.rows[RowsOf.step(step, table.tab.name)] = RowsRead(names, tuple(texts))
        filled = (name for name, *each in zip(names, *texts, strict=True) if any(each))
        self.used[table.grid.name].update(filled, ["Basho"] * bool(texts))


def seal(
    reading: Reading, draft: Draft, sealing: Sealing, run: tuple[Shown, ...], has_lines: bool
) -> None:
    """Add the seal and the Spare tab to `draft`, which has all else. `run` is its row of Runs."""
    sheet, old, number = reading.sheet, reading.witnesses.seal, reading.next_run
    assert sheet.replay.kept
    journal, packed = sheet.replay.kept
    _migrate(reading, draft)
    new = replace(
        sealing.instead or _after(reading, draft, sealing, journal),
        run=number,
        runs=(*old.runs, run)[-_RUNS_KEPT:],
        last_in_ledger=number if has_lines else old.last_in_ledger,
    )
    spare, sealed = sheet.spare, pack(new)
    if not reading.witnesses.spare_seal:
        spare.start_afresh()
    if EDITED in spare.labels:
        edited = reading.witnesses.edited
        unfiled = {} if sealing.moves_careers else edited.roster
        spare.put(
            EDITED, pack(replace(edited, run=number, roster=unfiled, settings={}, players={}))
        )
    spare.forget_rows(journal.steps, since=sealing.takes_back)
    for which, rows in sealing.rows.items():
        spare.keep_rows(number, which, rows)
    if sealing.moves_careers:
        by_hand = _old_cells(reading.stored.written, reading.roster)
        spare.keep_moves(number, Moves(by_hand, _old_cells(reading.roster, journal.written)))
    spare.put(JOURNAL, packed)
    for tab in (sheet.replay, spare):
        tab.put(SEAL, sealed)
        draft.add(tab.edit)


def _migrate(reading: Reading, draft: Draft) -> None:
    """So that an older sheetsync, which would not keep the seal, asks to be upgraded."""
    table, row = reading.sheet[settings.TAB], reading.setup.rows.get(settings.FORMAT)
    if row and is_writable(row, settings.VALUE):
        draft.set(row, settings.VALUE, settings.FORMAT_VERSION)
    elif not (row or table.is_blank):
        line = settings.line_for(settings.FORMAT)
        draft.append(
            table, {column: each for column, each in line.items() if column in table.places}
        )


def _after(reading: Reading, draft: Draft, sealing: Sealing, journal: Journal) -> Seal:
    old, sheet = reading.witnesses.seal, reading.witnesses.sheet
    before = {basho_key(step.basho) for step in reading.stored.steps}
    after = {basho_key(step.basho) for step in journal.steps}
    open_again = after | before if sealing.takes_back else after
    paid = {name: each for name, each in old.paid.items() if basho_key(name) not in open_again}
    recorded = {*sheet[history.TAB].basho_names, *(() if sealing.accepted else old.recorded)}
    # Once careers have moved on from what was accepted, only old rows can still be in doubt.
    accepted = [
        key
        for key in (*old.accepted, *sealing.accepted)
        if not sealing.moves_careers or basho_key(basho_of(key)) in after
    ]
    current = f"{basho_key(reading.setup.basho)} " if reading.setup.basho else ""
    return Seal(
        tabs=() if sealing.forgets_layout else tuple(_tabs(reading, draft, sealing, journal)),
        present=frozenset(reading.roster.keys() & journal.written.keys()),
        settings=old.settings if sealing.keeps_settings else _settings(reading, draft),
        paid=paid | {step.basho: step.fingerprint for step in journal.steps if step.bouts},
        recorded=frozenset(
            name
            for name in (() if sealing.forgets_layout else recorded)
            if basho_key(name) not in open_again
        ),
        rolled=frozenset(key for key in old.rolled if key.startswith(current)) | sealing.rolled,
        accepted=tuple(accepted),
        verdicts={key: each for key, each in old.verdicts.items() if key.startswith(current)}
        | sealing.verdicts,
        players=_players(reading, sealing, journal),
    )


def _players(reading: Reading, sealing: Sealing, journal: Journal) -> dict[str, str]:
    """The Discord IDs to seal.

    One that an accident has moved keeps its old record, until that is mended or accepted.
    """
    strayed = {} if sealing.accepted else discord_ids.strayed(reading.witnesses)
    return {
        key if key in journal.written else each.rikishi.shikona: user
        for key, each in reading.entries.items()
        if (user := strayed.get(key, each.discord_id))
    }


def _settings(reading: Reading, draft: Draft) -> dict[str, Shown]:
    page = reading.sheet[settings.TAB].home
    grid = patched(page.grid, draft.edit_in(page.grid.name))
    return settings_rows.filled_in(
        settings.read(Table(Page(page.tab, grid, Problems(), page.naming)))
    )


def _tabs(
    reading: Reading, draft: Draft, sealing: Sealing, journal: Journal
) -> Iterator[SealedTab]:
    witnesses = reading.witnesses
    used_before = {
        page.grid.name: each.used
        for each in witnesses.seal.tabs
        if (page := layout.page_of(witnesses, each))
    }
    for tab in master.TABS:
        for page in witnesses.sheet[tab].pages:
            edit = draft.edit_in(page.grid.name)
            if layout.is_one_basho(page) or (page.is_blank and not edit.headings):
                continue
            top = Grid(
                page.grid.name, page.grid.rows[: page.header_row + 1], merged=page.grid.merged
            )
            top = patched(top, replace(edit, cells={}, appended=[]))
            now = Page(tab, top, Problems(), page.naming) if edit.headings else page
            used = {*used_before.get(top.name, ()), *sealing.used.get(top.name, ())}
            used |= _always_used(reading, tab, journal, bool(edit.appended))
            used |= {
                part.name
                for form in now.forms.values()
                for part in form.parts
                if form.column.name in used
            }
            places = {str(column.name): place for column, place in now.places.items()}
            headings = tuple(map(text_of, top.rows[page.header_row])) if top.rows else ()
            yield SealedTab(
                tab.name,
                top.name,
                page.header_row,
                headings,
                places,
                frozenset(used & places.keys()),
            )


def _always_used(reading: Reading, tab: Tab, journal: Journal, is_added_to: bool) -> set[str]:
    if tab is roster.TAB:
        return roster_mends.columns_in_use(journal.written.values())
    if tab is settings.TAB:
        return {settings.SETTING.name, settings.VALUE.name}
    if tab is perks.TAB and any(terms.price is not None for terms in reading.perks.values()):
        return {perks.CODE.name, perks.PRICE.name}
    is_ours = is_added_to and tab in (history.TAB, ledger.TAB, ledger.RUNS)
    return {str(column.name) for column in tab.columns} if is_ours else set()


def _old_cells(before: Roster, after: Roster) -> RosterCells:
    pairs = ((was, after.get(key, was)) for key, was in before.items())
    changed = ((was, was.differences(now)) for was, now in pairs if was != now)
    return {
        was.id: {each: shown(was[each]) for each in fields} for was, fields in changed if fields
    }
