"""A new or changed row, read as the job that applies it will read it."""

from collections.abc import Callable

from sheetsync.jobs.entries.pending_row import PendingRow
from sheetsync.jobs.entries.pending_sheet import PendingSheet
from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import RULEBOOK_BOTS, Status
from sheetsync.league.settings import DAYS
from sheetsync.league.words import fold, squash
from sheetsync.replay.journal import Job
from sheetsync.rules.readying.newcomers import starting_line_fault
from sheetsync.workbook.event_kinds import FOR_SYNC, REWARD
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.tabs import (
    banzuke,
    common,
    events,
    mahjong,
    matches,
    matches_reading,
    perks,
    rolls,
    roster,
    roster_reading,
    settings,
    sign_up,
    sign_up_answers,
    slohyo,
    spars,
)
from sheetsync.workbook.values import cells


def check(sheet: PendingSheet, row: PendingRow) -> None:
    """A tab with no check of its own still has each value read by its column's parser."""
    if own := _CHECKS.get(row.table.tab):
        own(sheet, row)
    check_values(row)


def check_values(row: PendingRow) -> None:
    for column in row.values:
        row.read(column, column.parse, column.default)


def _basho(row: Row) -> str:
    return cells.text(row.raw(row.table.tab.basho_column))


def _directory(sheet: PendingSheet, job: Job, row: Row) -> Directory:
    return sheet.directory(sheet.step(job, _basho(row)))


def _after_the_others(sheet: PendingSheet, row: PendingRow) -> list[Row]:
    """Of two rows that clash, the later one is at fault."""
    return [*row.others_among(sheet.rows(row.table.tab, _basho(row))), row]


def _event(sheet: PendingSheet, row: PendingRow) -> None:
    row.need(events.EVENT, "an event, such as Kyujo or Ginosho")
    if events.kind_of(row) not in FOR_SYNC:
        events.read_for_ready([row], _directory(sheet, Job.READY, row))
        return
    if row.old is None:
        row.values[events.BASHO] = _basho(row) or sheet.current_basho()
    step = sheet.step(Job.SYNC, _basho(row))
    days = sheet.settings(step)[DAYS]
    events.read_for_sync(_after_the_others(sheet, row), sheet.directory(step), days)


def _sign_up(sheet: PendingSheet, row: PendingRow) -> None:
    row.rikishi(sign_up.SHIKONA, _directory(sheet, Job.READY, row))
    sign_up_answers.participation_in(row)


def _spar(sheet: PendingSheet, row: PendingRow) -> None:
    row.need(matches.EAST.name, "a shikona")
    spars.read([row], _directory(sheet, Job.READY, row))


def _bout(sheet: PendingSheet, row: PendingRow) -> None:
    step = sheet.step(Job.SYNC, _basho(row))
    bots = {each.id for each in step.states if each.is_bot}.union(RULEBOOK_BOTS)
    day = matches.day_in(row)
    rows = [each for each in _after_the_others(sheet, row) if matches.day_in(each) == day]
    matches_reading.in_row_order(rows, sheet.directory(step), bots, sheet.settings(step)[DAYS])


def _rikishi(sheet: PendingSheet, row: PendingRow) -> None:
    rikishi = roster_reading.rikishi_in(row)
    is_custom = row.old is None and row.attempt(roster.BUILD)[0] == "Custom"
    if rikishi and is_custom and rikishi.status is Status.AMATEUR and not row.faulty:
        fault = starting_line_fault(rikishi)
        if fault:
            row.fault(roster.BUILD, f"{rikishi.shikona} {fault}.")
    if rikishi and rikishi.id and row.old is None:
        others = (*sheet.reading.sheet[roster.TAB], *sheet.added(roster.TAB))
        if any(fold(cells.text(each.raw(roster.ID))) == fold(rikishi.id) for each in others):
            row.fault(roster.ID, f"Another rikishi has the ID {rikishi.id} by now.")
    if not rikishi or rikishi.status is Status.RETIRED or roster.SHIKONA not in row.values:
        return
    if "," in rikishi.shikona or ";" in rikishi.shikona:
        row.fault(roster.SHIKONA, "A shikona can have no comma or semicolon.")
    if row.others_among(sheet.holders(rikishi.shikona)):
        row.fault(roster.SHIKONA, f"{rikishi.shikona} is in the roster already.")


def _placing(sheet: PendingSheet, row: PendingRow) -> None:
    row.need(banzuke.TAB.basho_column, "the basho's name")
    row.need(banzuke.RANK, "a rank such as M3e")
    banzuke.read(_after_the_others(sheet, row), _directory(sheet, Job.READY, row))


def _roll(sheet: PendingSheet, row: PendingRow) -> None:
    row.need(rolls.ROLL, "the roll's name, such as Training")
    if not row.has(rolls.RESULT):
        row.need(rolls.DICE, "the faces that were rolled, unless there is a Result")
    directory = _directory(sheet, Job.SYNC, row)
    if not directory.find(cells.text(row.raw(common.SHIKONA))):  # A newcomer rolls before `ready`.
        directory = _directory(sheet, Job.READY, row)
    row.rikishi(common.SHIKONA, directory)
    rolls.read(_after_the_others(sheet, row), directory)


def _perk(sheet: PendingSheet, row: PendingRow) -> None:
    row.need(perks.CODE, "the perk's code")
    others = row.others_among([*sheet.reading.sheet[perks.TAB], *sheet.added(perks.TAB)])
    perks.read([*others, row])


def _slohyo(sheet: PendingSheet, row: PendingRow) -> None:
    for part in () if slohyo.seal_in(row) else sorted(slohyo.parts_in(row)):
        (slohyo.part_one if part == 1 else slohyo.part_two)(row)
    directory = _directory(sheet, Job.SYNC, row)
    who, against = (row.rikishi(each, directory) for each in (slohyo.SHIKONA, slohyo.OPPONENT))
    if who and who == against:
        row.fault(slohyo.OPPONENT, f"{directory.shikona(who)} cannot be their own opponent.")


def _mahjong(_sheet: PendingSheet, row: PendingRow) -> None:
    """The rest depends on the rows around it, and is for the score keeper."""
    row.need(mahjong.EVENT, "what happened, such as Start or Ron")


def _setting(_sheet: PendingSheet, row: PendingRow) -> None:
    line = settings.NAMED.get(squash(cells.text(row.raw(settings.SETTING))))
    if line is None:
        return
    value = row.read(settings.VALUE, line.parse, line.default, line.name)
    if line in mahjong.PRIZE_TABLE and fold(value) != fold(mahjong.NO_PRIZE):
        row.read(settings.VALUE, REWARD.parse, None, line.name)
    if line is settings.FORMAT:
        row.fault(settings.VALUE, "The format is for sheetsync alone to set.")


_CHECKS: dict[Tab, Callable[[PendingSheet, PendingRow], None]] = {
    events.TAB: _event,
    sign_up.TAB: _sign_up,
    spars.TAB: _spar,
    matches.TAB: _bout,
    roster.TAB: _rikishi,
    banzuke.TAB: _placing,
    rolls.TAB: _roll,
    perks.TAB: _perk,
    slohyo.TAB: _slohyo,
    mahjong.TAB: _mahjong,
    settings.TAB: _setting,
}
