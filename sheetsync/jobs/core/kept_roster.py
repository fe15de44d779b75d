"""The roster of a snapshot, parsed once for all the jobs and threads that read it."""

from collections.abc import Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from sheetsync.jobs.core.roster_ids import roster_by_id
from sheetsync.league.problem import Problems
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.tabs import history, roster, roster_reading


@dataclass(frozen=True)
class _Kept:
    """Never changed once it is made. A job gets copies of the rows, to report its own faults on."""

    entries: Mapping[str, roster_reading.RosterEntry]
    last_id: int
    problems: Problems


_KEPT: WeakKeyDictionary[Snapshot, _Kept] = WeakKeyDictionary()


def kept_roster(
    snapshot: Snapshot, sheet: MasterSheet
) -> tuple[dict[str, roster_reading.RosterEntry], int]:
    """What `roster_by_id` gives for `sheet`, which is the job's own view of `snapshot`."""
    if (kept := _KEPT.get(snapshot)) is None:
        own = MasterSheet(snapshot.book, Problems())
        kept = _KEPT[snapshot] = _Kept(*roster_by_id(own, own.replay.journal()), own.problems)
    sheet.problems.update(kept.problems)
    pages = {page.grid.name: page for page in sheet[roster.TAB].pages}
    entries = {}
    for key, entry in kept.entries.items():
        row = pages[entry.row.table.grid.name].row(entry.row.number)
        row.faulty = entry.row.faulty
        entries[key] = roster_reading.RosterEntry(entry.rikishi, row)
    if not all(entry.row.has(roster.ID) for entry in entries.values()):
        sheet.report_faults_in_header(history.TAB)  # New IDs rest on it, so a write must guard it.
    return entries, kept.last_id
