"""The IDs and authors that are kept with a row, so that no entry is made twice."""

import re

from sheetsync.jobs.entries.pending_row import PendingRow
from sheetsync.jobs.entries.records import Entry
from sheetsync.jobs.entries.shown_rows import text_in
from sheetsync.jobs.entries.values import in_utc, refusal, text_of
from sheetsync.league.words import some
from sheetsync.replay.seal import Deed
from sheetsync.workbook.master import ENTERED, MasterSheet
from sheetsync.workbook.tabs import settings
from sheetsync.workbook.tabs.common import ENTRY_AUTHORS, ENTRY_IDS
from sheetsync.workbook.values import cells

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:/-]{0,99}")
_NAME_LENGTH = 100
_DEED_LENGTH = 200
_AUTHORS_LENGTH = 2000  # The latest are kept, so that corrections cannot overfill the cell.


def ids_in(sheet: MasterSheet) -> set[str]:
    """Of every basho, and of rows that have been cleared since."""
    pages = (page for tab in ENTERED for page in sheet[tab].pages if ENTRY_IDS in page.places)
    values = (
        value
        for page in pages
        for value in page.grid.column(page.places[ENTRY_IDS])[page.header_row + 1 :]
    )
    return {each for value in values for each in cells.text(value).split()}


def check_id(entry: Entry) -> None:
    if not _ID.fullmatch(entry.id):
        raise refusal(
            entry,
            "An entry's ID starts with a letter or a digit, and has up to 100 of those and _.:/-",
        )


def stamp(row: PendingRow, entry: Entry) -> None:
    """Add the entry's ID and author to the row.

    The earlier IDs stay, or those entries could be made again.
    """
    author = f"{text_of(entry.by.name)[:_NAME_LENGTH]} ({in_utc(entry.by.at)} UTC)".strip()
    ids, authors = cells.text(row.raw(ENTRY_IDS)), cells.text(row.raw(ENTRY_AUTHORS))
    row.values[ENTRY_IDS] = f"{ids} {entry.id}".strip()
    row.values[ENTRY_AUTHORS] = (f"{authors}; {author}" if authors else author)[-_AUTHORS_LENGTH:]


def deed(row: PendingRow, entry: Entry) -> Deed:
    who = text_of(entry.by.name)[:_NAME_LENGTH]
    return Deed(in_utc(entry.by.at), who, entry.tab.name, _what_was_done(row)[:_DEED_LENGTH])


def _what_was_done(row: PendingRow) -> str:
    was, tab = row.before, row.table.tab
    if row.field:  # A setting.
        return f"{row.field} set to {cells.text(row.raw(settings.VALUE)) or 'its default'}"
    subject = ", ".join(filter(None, (text_in(was or row, each) for each in tab.subjects)))
    if was is None or row.is_cleared or row.goes_before:
        return f"{subject}: {'added' if was is None else 'removed' if row.is_cleared else 'moved'}"
    texts = (
        (e.name, text_in(was, e) or "nothing", text_in(row, e) or "nothing") for e in tab.columns
    )
    changes = [f"{name} from {old} to {new}" for name, old, new in texts if old != new]
    return f"{subject}: {some(changes)}"
