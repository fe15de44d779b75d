"""Ending a run that moves careers: the roster's cells, History, the journal and the bot's lines."""

from dataclasses import replace

from sheetsync.jobs.core.planner import P, Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.change import Change, Rule, shown
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import counted
from sheetsync.replay.hand_edits import changes_of
from sheetsync.replay.journal import Checkpoint, Job, Journal
from sheetsync.rules import register
from sheetsync.rules.derived import derive
from sheetsync.workbook.tabs import history, ledger, roster, roster_reading
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import is_writable


def move_careers(
    planner: Planner,
    preview: P,
    journal: Journal,
    note: str,
    takes_back: Checkpoint | None = None,
    derives: bool = True,
) -> P:
    """Finish `preview`, whose changes lead from the roster as found to that of `journal`."""
    reading, stored = planner.reading, planner.reading.stored
    reading.sheet.report_faults_in_header(ledger.TAB)
    edited_in = stored.steps[-1].basho if stored.steps else preview.basho
    changes = [change for edit in reading.edits for change in changes_of(edit, edited_in)]
    changes += preview.changes
    _draft_roster(planner, journal)
    changes += _draft_derived(planner, journal, preview.basho) if derives else ()
    _draft_history(planner, journal, is_undo=takes_back is not None)
    if reading.problems.has_errors:
        return planner.refusal(type(preview), preview.basho)

    closing = sorted(journal.written.values(), key=lambda rikishi: rikishi.order)
    places = {rikishi.id: place for place, rikishi in enumerate(closing)}
    changes.sort(key=lambda change: places.get(change.id, len(places)))
    preview, journal = replace(preview, changes=tuple(changes)), journal.trimmed()
    if not (planner.draft.batch or changes or takes_back) and journal == stored:
        return planner.unwritten(preview)

    stale, setup = _stale_in_the_bot(reading, journal), reading.setup
    journal = replace(journal, run=reading.next_run, to_register=frozenset(stale))
    planner.sealing.moves_careers = True
    if takes_back:
        reading.sheet.replay.keep(journal)
        reading.sheet.replay.forget(takes_back.run)
    else:
        before = reading.roster, planner.was_current, tuple(planner.entered)
        checkpoint = Checkpoint(reading.next_run, preview.job, preview.basho, *before)
        reading.sheet.replay.push(checkpoint, journal)
    lines = register.messages(stale.values(), setup.bot, setup.settings)
    # Both can be run again for rows that come late, so such rows need not hold them up.
    seen = reading.sheet.rows_seen(preview.basho) if preview.job in tuple(Job) else None
    return planner.written(replace(preview, register=lines), note, seen)


def _stale_in_the_bot(reading: Reading, journal: Journal) -> dict[str, Rikishi]:
    """The league's bot is taken to have each rikishi as the last run left them."""
    setup = reading.setup

    def line(rikishi: Rikishi | None) -> str:
        return register.line(rikishi, setup.bot.register, setup.settings) if rikishi else ""

    known = reading.stored.written or reading.roster
    closing = {key: journal.written[key] for key in reading.roster}
    return {
        key: each for key, each in closing.items() if line(each) not in ("", line(known.get(key)))
    }


def _draft_roster(planner: Planner, journal: Journal) -> None:
    entries = planner.reading.entries
    new_ids = [entry for entry in entries.values() if not entry.row.has(roster.ID)]
    for entry in new_ids:
        planner.draft.set(entry.row, roster.ID, entry.rikishi.id)
    if new_ids:
        planner.note(f"Gives an ID to {counted(len(new_ids), 'row')} of the roster.")
    # Column by column, so that any new ones come in their usual order.
    sound = {key: entry for key, entry in entries.items() if not entry.row.faulty}
    for field, column in roster.COLUMNS.items():
        for key, entry in sound.items():
            value = journal.written[key][field]
            is_from_build = column.required and value and not entry.row.has(column)
            if value != entry.rikishi[field] or is_from_build:
                planner.draft.set(entry.row, column, shown(value))


def _draft_derived(planner: Planner, journal: Journal, basho: str) -> list[Change]:
    return [
        change
        for key, entry in planner.reading.entries.items()
        if not entry.row.faulty
        for change in _derived_changes(planner, entry, journal.written[key], basho)
    ]


def _derived_changes(
    planner: Planner, entry: roster_reading.RosterEntry, rikishi: Rikishi, basho: str
) -> list[Change]:
    if rikishi.is_bot or not all(rikishi.trained):
        return []
    changes = []
    for name, (value, why) in derive(rikishi, planner.reading.setup.settings).items():
        column = roster.DERIVED[name]
        old = cells.as_shown(entry.row.raw(column))
        if old != value and is_writable(entry.row, column):
            planner.draft.set(entry.row, column, value)
            changes.append(
                Change(rikishi.id, rikishi.shikona, name, old, value, Rule.DERIVED, why, basho)
            )
    if any(change.old == "" for change in changes):  # Nothing has moved, so no Ledger line.
        planner.note("Works out the roster's Stat Line, Base Die and Injury Threshold.")
    return [change for change in changes if change.old != ""]


def _draft_history(planner: Planner, journal: Journal, is_undo: bool) -> None:
    before = {step.basho: step.results for step in planner.reading.stored.steps}
    after = {step.basho: step.results for step in journal.steps}
    table = planner.reading.sheet[history.TAB]
    # An undo brings old basho back into the journal, but their History never left.
    for basho in before if is_undo else {**before, **after}:
        old = before.get(basho, ())
        new = after.get(basho, ())
        if new != old or (new and not any(table.rows_of(basho))):
            history.write(planner.draft, table, basho, old, new)
            verb = "Corrects" if old and new else "Writes" if new else "Clears"
            planner.note(f"{verb} the History of {basho}.")
