"""`why`: the story of a rikishi's numbers, from the Ledger, and of what it has no line for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sheetsync.jobs.core.kept_roster import kept_roster
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.finding import REPAIR
from sheetsync.jobs.core.reconciling.verdict import findings
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.roster_ids import rikishi_named
from sheetsync.jobs.queries import omissions
from sheetsync.jobs.queries.omissions import Omission
from sheetsync.league.advice import Advice
from sheetsync.league.change import Change, HandEdit, Shown, shown
from sheetsync.league.directory import Directory
from sheetsync.league.problem import NotFoundError, Problem, Problems, WorkbookError
from sheetsync.league.result import Participation
from sheetsync.league.rikishi import Derived, Field, Rikishi
from sheetsync.league.words import did_you_mean, squash
from sheetsync.replay.hand_edits import absorb, changes_of
from sheetsync.replay.journal import Journal
from sheetsync.rules.derived import derive
from sheetsync.stores.base import Snapshot
from sheetsync.workbook import master
from sheetsync.workbook.reading import adopted
from sheetsync.workbook.tabs import common, history, ledger, rolls, roster
from sheetsync.workbook.values import cells

_DOUBTFUL = "Changed in the roster, perhaps by accident"


@dataclass(frozen=True)
class Story:
    id: str
    shikona: str
    basho: str  # The last one that was synced.
    field: str | None
    values: dict[str, Shown]  # By roster column, as they stand.
    workings: dict[str, str]  # How each derived value follows from the others.
    changes: tuple[Change, ...]  # Oldest first.
    runs: tuple[int, ...]  # The run of each change; 0 for a hand edit that no run has seen.
    records: dict[str, str]  # By basho, such as `M3e, 9-6, Full`.
    rolls: tuple[str, ...]  # Those of `basho`.
    problems: tuple[Problem, ...]
    omissions: tuple[Omission, ...] = ()  # What did not happen, and why.
    is_doubtful: bool = False  # Whether a change since the last run may be an accident.


@dataclass(frozen=True)
class Why(Query[Story]):
    """Every recorded change to one rikishi, or to one field of theirs."""

    shikona: str
    field: str | None = None

    def answer(self, books: Books) -> Story:
        snapshot = books.master(master.with_the_ledger)
        wanted = _field_named(self.field, snapshot) if self.field else None
        return _story(snapshot, self.shikona, wanted)


def _story(snapshot: Snapshot, shikona: str, wanted: str | None) -> Story:
    problems = Problems()
    sheet = master.MasterSheet(snapshot.book, problems)
    journal = sheet.replay.journal()
    entries, _ = kept_roster(snapshot, sheet)
    if problems.has_errors and not entries:
        raise WorkbookError(problems)
    everyone = {key: entry.rikishi for key, entry in entries.items()}
    rikishi = rikishi_named(shikona, everyone, journal)
    if entries[rikishi.id].row.faulty:
        raise WorkbookError(problems)

    basho = journal.steps[-1].basho if journal.steps else sheet.setup.basho
    lines = list(ledger.lines_of(sheet[ledger.TAB], rikishi.id))
    _, edits = absorb(journal, {rikishi.id: rikishi}, run=0)
    reading = Reading.of(snapshot)  # Its problems are left for other jobs to report.
    unpaid = omissions.in_settling(
        reading, rikishi, _took_part(sheet, rikishi), [change for _, change in lines]
    )
    omitted = (*omissions.in_readying(reading, rikishi), *unpaid)
    is_doubtful = bool(edits) and _warn_of_accidents(reading, problems)
    unfiled = edits_since_the_last_run(edits, journal, basho)
    lines += [(0, replace(each, why=_DOUBTFUL) if is_doubtful else each) for each in unfiled]
    lines = [(run, change) for run, change in lines if wanted in (None, change.field)]
    derived = {} if rikishi.is_bot else derive(rikishi, sheet.setup.settings)
    return Story(
        rikishi.id,
        rikishi.shikona,
        basho,
        wanted,
        values={str(each): shown(rikishi[each]) for each in Field}
        | {str(name): each.value for name, each in derived.items()},
        workings={str(name): each.why for name, each in derived.items()},
        changes=tuple(change for _, change in lines),
        runs=tuple(run for run, _ in lines),
        records=_records(sheet, rikishi),
        rolls=_rolls(sheet, rikishi, basho, journal),
        problems=tuple(problems),
        omissions=tuple(each for each in omitted if wanted in (None, *each.fields)),
        is_doubtful=is_doubtful,
    )


def edits_since_the_last_run(
    edits: Iterable[HandEdit], journal: Journal, current: str
) -> tuple[Change, ...]:
    """As the lines that the next run will give them in the Ledger."""
    basho = journal.steps[-1].basho if journal.steps else current
    return tuple(change for edit in edits for change in changes_of(edit, basho))


def _warn_of_accidents(reading: Reading, problems: Problems) -> bool:
    """Returns whether there are any."""
    found = findings(reading.witnesses, lambda: reading.witnesses)
    for each in found:
        advice = "So a change since the last run may be no hand edit. Run "
        problems.warn(each.at, Advice(f"{each.what} {advice}", REPAIR, "."))
    return bool(found)


def _field_named(name: str, snapshot: Snapshot) -> str:
    fields = {squash(each): str(each) for each in (*Field, *Derived)}
    fields |= {"training": Field.TP.value, "rest": Field.FATIGUE.value}  # As the sign-up asks.
    fields |= adopted.fields_by_heading(master.MasterSheet(snapshot.book, Problems())[roster.TAB])
    if squash(name) not in fields:
        hint = did_you_mean(name, fields.values()) or " Try Focus, Fatigue, Kensho or Stat Line."
        raise NotFoundError(f'"{name}" is not a column of the roster.{hint}')
    return fields[squash(name)]


def _records(sheet: master.MasterSheet, rikishi: Rikishi) -> dict[str, str]:
    records = {}
    for page in sheet[history.TAB].pages:
        for row in page.rows_with(common.ID, rikishi.id):
            wins, losses, absences = row[history.WINS], row[history.LOSSES], row[history.ABSENCES]
            record = f"{wins}-{losses}" + (f"-{absences}" if absences else "")
            parts = (row[history.RANK], record, row[history.PARTICIPATION], *row[history.PRIZES])
            records[row[common.NAMED_BASHO]] = ", ".join(str(part) for part in parts if part)
    return records


def _took_part(sheet: master.MasterSheet, rikishi: Rikishi) -> dict[str, Participation]:
    pages = sheet[history.TAB].pages
    rows = (row for page in pages for row in page.rows_with(common.ID, rikishi.id))
    found = {row[common.NAMED_BASHO]: row[history.PARTICIPATION] for row in rows}
    return {basho: each for basho, each in found.items() if each}


def _rolls(
    sheet: master.MasterSheet, rikishi: Rikishi, basho: str, journal: Journal
) -> tuple[str, ...]:
    directory = journal.steps[-1].directory([rikishi]) if journal.steps else Directory([rikishi])
    told = []
    for row in sheet[rolls.TAB].rows_of(basho, with_unnamed=True):
        if directory.find(cells.text(row.raw(common.SHIKONA))) == [rikishi.id]:
            name, dice, result = (
                cells.text(row.raw(column)) for column in (rolls.ROLL, rolls.DICE, rolls.RESULT)
            )
            told.append(f"{name}: [{dice.strip('[]')}]" if dice else f"{name}: {result}")
    return tuple(told)
