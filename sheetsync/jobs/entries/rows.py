"""Adding, changing and clearing a row of any tab, and changing settings."""

from contextlib import suppress
from typing import Any

from sheetsync.jobs.entries import order, shown_rows
from sheetsync.jobs.entries.checks import check
from sheetsync.jobs.entries.pending_row import PendingRow, Values
from sheetsync.jobs.entries.pending_sheet import PendingSheet
from sheetsync.jobs.entries.records import (
    CellChange,
    Entry,
    RowChange,
    RowClearing,
    RowMove,
    SettingChange,
)
from sheetsync.jobs.entries.shown_rows import ShownRow, text_in
from sheetsync.jobs.entries.values import in_utc, refusal, settle_time, values_of
from sheetsync.league.attributes import Attribute
from sheetsync.league.readying import BUILDS
from sheetsync.league.rikishi import Field, Status
from sheetsync.league.words import listed
from sheetsync.workbook.reading.row import Row, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import common, mahjong, matches, rolls, roster, settings
from sheetsync.workbook.values import cells, times

GONE = "Since you saw this row, somebody has removed or rewritten it. Nothing was saved."


def added(sheet: PendingSheet, entry: Entry) -> PendingRow:
    values = {column: value for column, value in values_of(entry).items() if value != ""}
    if entry.tab is rolls.TAB:
        values.setdefault(rolls.ROLLED_BY, cells.text(entry.by.name))
    for column in (each for each in entry.tab.columns if each.name == "Timestamp"):
        values.setdefault(column, in_utc(entry.by.at))
    row = sheet.new_row(entry.tab, values)
    if entry.tab is roster.TAB:
        _fit_newcomer(row)
    _checked(sheet, row)
    if roster.BUILD not in row.table.places:
        row.values.pop(roster.BUILD, None)
    return row


def changed(sheet: PendingSheet, entry: RowChange) -> PendingRow:
    """A fault that the row had already does not stand in the way of mending another."""
    old = _as_shown(sheet, entry)
    values = {
        column: value
        for column, value in values_of(entry).items()
        if cells.text(value) != text_in(old, column)
    }
    if values.keys() & {rolls.DICE, rolls.RESULT} and old.raw(rolls.ROLLED_BY) == rolls.TOOL:
        values.setdefault(rolls.ROLLED_BY, cells.text(entry.by.name))
    before = _checked(sheet, PendingRow.over(old, {}))
    row = _checked(sheet, PendingRow.over(old, _same_slip(before, values) | values))
    row.excuse(before, but_for=values)
    for column in filter(lambda each: _heads_a_merge(old, each), values):
        row.fault(column, f"{column.name} is merged with the cells below it. Unmerge it first.")
    return row


def cleared(sheet: PendingSheet, entry: RowClearing) -> PendingRow:
    """Formulas stay, as do the league's own columns and the IDs of entries."""
    old, tab = _as_shown(sheet, entry), entry.tab
    key = cells.text(old.raw(roster.ID))
    if tab is roster.TAB and (known := sheet.reading.stored.written.get(key)):
        twins = [row for row in sheet.reading.sheet[tab] if cells.text(row.raw(roster.ID)) == key]
        if not twins[1:]:
            told = f"{known.shikona} has a career on record. Set Status to Retired instead."
            raise refusal(entry, told)
    columns = (
        column
        for column in old.table.places
        if old.has(column)
        and column not in common.STAMPS
        and (column in tab.subjects or not (old.obstacle(column) or _heads_a_merge(old, column)))
    )
    row = PendingRow.over(old, dict.fromkeys(columns, ""))
    row.is_cleared = True
    return row


def moved(sheet: PendingSheet, entry: RowMove) -> PendingRow:
    return PendingRow.over(_as_shown(sheet, entry), {})


def put_before(
    sheet: PendingSheet, entry: Entry, row: PendingRow, shown: ShownRow
) -> list[PendingRow]:
    """Gives the row, and any mahjong rows that can no longer take their table from above."""
    other = shown_rows.find(sheet.reading.sheet[entry.tab], shown)
    if other is None or other.table.grid is not row.table.grid:
        raise refusal(entry, "The row that it was to go before is gone. Nothing was saved.")
    if row.old and row.number <= other.number:
        return [row]
    if obstacle := order.obstacle_among(row.table.grid, range(other.number, row.number + 1)):
        told = f"A row that would have to move has {obstacle}. Move it in the spreadsheet itself."
        raise refusal(entry, told)
    row.goes_before = other.number
    if entry.tab is not mahjong.TAB:
        return [row]
    seats = {
        each.number: (each, {mahjong.JUNGYO: jungyo, mahjong.TABLE: table})
        for each, jungyo, table in order.tables_of(sheet.reading.sheet[entry.tab])
        if table
    }
    own = seats.get(row.number if row.old else other.number, (row, {}))[1]
    row.values |= {column: each for column, each in own.items() if not row.has(column)}
    firsts = (other.number, row.number + 1)
    others = (
        seats[n]
        for first in firsts
        for n in [e for e in seats if e >= first][:1]
        if n != row.number
    )
    return [row, *(PendingRow.over(sheet.so_far(each), dict(seat)) for each, seat in others)]


def settings_changed(sheet: PendingSheet, entry: SettingChange) -> list[PendingRow]:
    rows: list[PendingRow] = []
    seen = dict(entry.was)
    for line, value in values_of(entry, tuple(settings.NAMED.values())).items():
        found = sheet.setting_row(line)
        now = text_in(found, settings.VALUE) if found else ""
        if cells.text(value) == now:
            continue
        if found:
            row = PendingRow.over(found, {settings.VALUE: value})
        else:
            places = sheet.reading.sheet[settings.TAB].places
            new = settings.line_for(line, value).items()
            kept = {column: each for column, each in new if column in places or not places}
            row = sheet.new_row(settings.TAB, kept, after=sum(not each.old for each in rows))
        row.field = line.name
        if seen.get(line.name, now) != now:
            row.fault(settings.VALUE, _meanwhile([(line.name, now)]))
        check(sheet, row)
        rows.append(row)
    return rows


def _same_slip(before: PendingRow, values: Values) -> Values:
    """A misspelt East or West may be the Winner too, and is then mended there as well."""
    faulty, winner = dict(before.faults), before.raw(matches.WINNER)
    for side in (matches.EAST.name, matches.WEST.name):
        if side in values and side.name in faulty and before.raw(side) == winner != "":
            return {matches.WINNER: values[side]}
    return {}


def _as_shown(sheet: PendingSheet, entry: RowChange | RowClearing | RowMove) -> Row:
    row = shown_rows.find(sheet.reading.sheet[entry.tab], entry.was)
    if row is None:
        raise refusal(entry, GONE)
    others = shown_rows.differences(row, entry.was)
    if isinstance(entry, CellChange):
        row = sheet.so_far(row)
        others = [e for e in shown_rows.differences(row, entry.was) if e in values_of(entry)]
    if others:
        refused = refusal(entry, _meanwhile([(each.name, text_in(row, each)) for each in others]))
        refused.now = ShownRow.of(row)
        raise refused
    return sheet.so_far(row)


def _meanwhile(changes: list[tuple[str, str]]) -> str:
    told = listed(f"{name} is now {quoted(text) if text else 'empty'}" for name, text in changes)
    return f"This has been changed since you saw it: {told}. Nothing was overwritten."


def _heads_a_merge(row: Row, column: Column[Any]) -> bool:
    number, place = row.place(column)
    return (number + 1, place) in row.table.grid.merged and not row.obstacle(column)


def _checked(sheet: PendingSheet, row: PendingRow) -> PendingRow:
    for column in [each for each in row.values if each.parse is times.moment]:
        settle_time(row, column, sheet.reading.setup.date_order)
    if row.table.tab is roster.TAB:
        _as_numbers(row)
    _split(row)
    check(sheet, row)
    return row


def _fit_newcomer(row: PendingRow) -> None:
    """A league's own roster may have no Starting Build, and may end under a heading."""
    trained = {roster.COLUMNS[Field.trained(each)]: each for each in Attribute}
    build = BUILDS.get(row.attempt(roster.BUILD)[0] or "")
    if build and not any(map(row.has, trained)):
        row.values |= {column: build[each] for column, each in trained.items()}
    elif not any(map(row.has, trained)) and row[roster.STATUS] not in (Status.BOT, Status.RETIRED):
        row.need(roster.BUILD, f"{listed(BUILDS, 'or')}, unless the five attributes are given")
        if row.faulty:  # It is refused already, and five more faults would only say the same.
            row.values |= dict.fromkeys(trained, 1)
    if row.table.sections[-1] in roster.STATUS_UNDER:
        row.values.setdefault(roster.STATUS, str(Status.ACTIVE))


def _as_numbers(row: PendingRow) -> None:
    """So that "1,200" and "35%" can be summed like the cells around them."""
    for column in row.values:
        value, fault = row.attempt(column)
        if type(value) is int and row.has(column) and not fault:
            above = row.number - 1, row.table.places.get(column, -1)
            takes_a_format = column.is_percentage and above in row.table.grid.percents
            row.values[column] = f"{value}%" if takes_a_format and not row.old else value


def _split(row: PendingRow) -> None:
    """A column that the league keeps in another shape goes into the cells of that shape."""
    parts: Values = {}
    for column, value in row.values.items():
        form = row.table.forms.get(column)
        if form and form.split:
            with suppress(cells.UnreadableError):
                if value != "" or column.required:
                    column.parse(value)
                before = [parts.get(each, row.raw(each)) for each in form.parts]
                parts |= zip(form.parts, form.split(value, before), strict=True)
    row.values |= parts
