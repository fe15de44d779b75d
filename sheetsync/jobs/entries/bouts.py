"""Finding the row that a bout goes in, and when it was fought."""

from collections import defaultdict
from datetime import timedelta
from functools import cached_property
from typing import Any

from sheetsync.jobs.core import slohyo_results
from sheetsync.jobs.entries import seen_bouts
from sheetsync.jobs.entries.pending_row import PendingRow, Values
from sheetsync.jobs.entries.pending_sheet import PendingSheet
from sheetsync.jobs.entries.records import BoutCorrection, Entry, LiveResult
from sheetsync.jobs.entries.values import in_utc, settle_time, values_of
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import RULEBOOK_BOTS
from sheetsync.league.settings import DAYS
from sheetsync.league.words import fold
from sheetsync.replay.journal import Job
from sheetsync.workbook.hoshitori import sources
from sheetsync.workbook.reading.row import Excerpt, Row, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import matches, matches_reading
from sheetsync.workbook.tabs.common import BASHO
from sheetsync.workbook.tabs.matches import DAY, EAST, FOUGHT, LOSER, WEST, WINNER
from sheetsync.workbook.values import cells

_NAMING = (BASHO, DAY, EAST.name, WEST.name)  # They say which bout it is.


class BashoBouts:
    """One basho's rows by rikishi, so that an entry is checked against only those it can touch."""

    def __init__(self, sheet: PendingSheet, basho: str) -> None:
        self._sheet, self._basho = sheet, basho
        self._step = sheet.step(Job.SYNC, basho)
        self._bots = {each.id for each in self._step.states if each.is_bot}.union(RULEBOOK_BOTS)
        self._found = sheet.rows(matches.TAB, basho)
        self._latest = {row.at(DAY): row for row in self._found}
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in self._found:
            for key in self._pair(row):
                self._rows[key].append(row)
        self._has_hoshitori = bool(sources.of_basho(sheet.reading.sheet.hoshitori, basho))

    @property
    def _directory(self) -> Directory:
        return self._sheet.directory(self._step)

    def row_for(self, entry: Entry, values: Values) -> tuple[PendingRow, bool]:
        """The row with the entry in it, and whether it said all the same before."""
        is_seen = isinstance(entry, BoutCorrection) and bool(entry.was)
        if isinstance(entry, BoutCorrection) and is_seen:
            row, old = self._of_what_was_seen(entry, values)
        elif isinstance(entry, LiveResult):
            row, old = self._of_a_live_bout(values)
        else:
            row, old = self._of_the_pair(values, isinstance(entry, BoutCorrection))
        by_winner = EAST.name in row.table.forms
        # In this layout East is read from Winner. Keep the old sides, or correcting the winner
        # would swap them.
        if old and by_winner:
            row.values = {side.name: old.raw(side.name) for side in (EAST, WEST)} | row.values
        is_same = bool(old) and all(row.raw(each) == old.raw(each) for each in row.values if old)
        if not (row.faulty or is_same or seen_bouts.only_clears(row)):
            self._check(row, old)
            if matches.is_decided(row) and not (old and matches.is_decided(old)):
                self._give_time(row, entry)
        if by_winner and not row.faulty:
            self._put_the_winner_first(row)
        if not (self._sheet.is_current(self._basho) or is_seen):
            row.problems.warn(row.at(BASHO), f"{self._basho} is not the current basho.")
        if row.has(FOUGHT) and not row.faulty and self._times_are_overruled:
            row.problems.warn(
                row.at(FOUGHT),
                "The bouts of this basho went by row order, and from now on go by their times.",
            )
        return row, is_same

    def _of_the_pair(self, values: Values, corrects: bool) -> tuple[PendingRow, Row | None]:
        row, old = self._sheet.new_row(matches.TAB, values | {BASHO: self._basho}), None
        row.need(EAST.name, "a shikona")
        settle_time(row, FOUGHT, self._sheet.reading.setup.date_order)
        if not row.faulty and (old := self._row_of(row, corrects)):
            row = self._filled(old, row, corrects)
        elif corrects and not row.faulty:
            row.fault(DAY, "These two have no bout on that day to correct.")
        return row, old

    def _of_a_live_bout(self, values: Values) -> tuple[PendingRow, Row | None]:
        blanks: Values = dict.fromkeys(slohyo_results.COLUMNS, "")
        new = self._sheet.new_row(matches.TAB, blanks | values | {BASHO: self._basho})
        pair, day = self._pair(new), matches.day_in(new)
        theirs = [e for e in self._that_day(new) if sorted(self._pair(e)) == sorted(pair)]
        old = next((e for e in theirs if not matches.is_decided(e)), theirs[-1] if theirs else None)
        if old is None or len(pair) < 2 or isinstance(old, Excerpt):
            return self._of_the_pair(values, False)
        slohyo = slohyo_results.of(self._sheet.reading, self._basho, day, *pair)
        may_replace = not matches.is_decided(old) or (
            slohyo is not None and slohyo == matches.result_in(old, self._directory)
        )
        return self._filled(old, new, may_replace), old

    def _of_what_was_seen(
        self, entry: BoutCorrection, values: Values
    ) -> tuple[PendingRow, Row | None]:
        seen = values_of(BoutCorrection(entry.id, entry.by, dict(entry.was)))
        was = self._sheet.new_row(matches.TAB, seen)
        row = seen_bouts.corrected(
            self._latest.values(), was, values, self._directory, entry.meeting
        )
        old = self._latest[row.old.at(DAY) if row.old else row.at(DAY)]
        if isinstance(old, Excerpt) and row.values:
            whole = {each: value for each, value in (seen | values).items() if value != ""}
            if matches.is_decided(row) and not matches.is_decided(old):
                return self._of_the_pair(whole, False)
            is_alone = old.at(DAY) == old.at(WINNER) and matches.day_in(old) != PLAYOFF
            if is_alone and row.values.keys().isdisjoint((*_NAMING, WINNER)):
                # A row in Matches gives a hoshitori's bout its details.
                return self._sheet.new_row(matches.TAB, whole | {BASHO: self._basho}), None
        settle_time(row, FOUGHT, self._sheet.reading.setup.date_order)
        return row, old

    def _put_the_winner_first(self, row: PendingRow) -> None:
        """A league's own tab may have Winner and Loser in place of East and West."""
        if matches.is_entered(row) and not row.has(WINNER):
            row.fault(WINNER, "This tab has only a winner and a loser, so a bout needs a winner.")
            return
        said: Values = {each: row.raw(each) for each in matches.TAB.columns}
        shown = seen_bouts.shown(row, self._directory)
        other = matches.OTHER_SIDE if shown[WINNER] == shown[WEST.name] else {}
        kept = {other.get(each, each): value for each, value in said.items()}
        kept[WINNER], kept[LOSER] = kept.pop(EAST.name), kept.pop(WEST.name)
        row.values = {each: value for each, value in row.values.items() if each not in said} | {
            each: value
            for each, value in kept.items()
            if value != (row.old.raw(each) if row.old else "")
        }

    def take(self, row: PendingRow) -> None:
        if old := self._latest.get(place := row.at(DAY)):
            for key in self._pair(old):
                self._rows[key].remove(old)
        self._latest[place] = row
        for key in self._pair(row):
            self._rows[key].append(row)
        if row.has(FOUGHT):
            self._times_are_overruled = False

    def _pair(self, row: Row) -> list[str]:
        """The IDs of East and West, as far as they can be told."""
        found = (self._directory.find(name) for name in matches.pair_in(row))
        return [ids[0] for ids in found if len(ids) == 1]

    def _theirs(self, row: Row) -> list[Row]:
        return list(dict.fromkeys(each for key in self._pair(row) for each in self._rows[key]))

    def _that_day(self, row: Row) -> list[Row]:
        day = matches.day_in(row)
        return [each for each in self._theirs(row) if matches.day_in(each) == day]

    def _row_of(self, new: PendingRow, corrects: bool) -> Row | None:
        pair = sorted(self._pair(new))
        if len(pair) < 2 or matches.day_in(new) is None:
            return None
        rows = [each for each in self._that_day(new) if sorted(self._pair(each)) == pair]
        decided = [each for each in rows if matches.is_decided(each)]
        # A pairing that only a hoshitori has gets its result from a new row in Matches.
        waiting = [each for each in rows if each not in decided and not isinstance(each, Excerpt)]
        if waiting and not (corrects and decided):
            return waiting[0]
        if decided and not corrects and matches.day_in(new) == PLAYOFF:
            new.problems.warn(new.at(DAY), "These two have met in the playoff. This is a rematch.")
            return None
        return decided[-1] if decided else None

    def _filled(self, old: Row, new: PendingRow, corrects: bool) -> PendingRow:
        values = {column: value for column, value in new.values.items() if column not in _NAMING}
        if self._pair(new) != self._pair(old):
            values = {matches.OTHER_SIDE.get(each, each): value for each, value in values.items()}
            if side := matches.OTHER_WORD.get(fold(cells.text(new.raw(WINNER)))):
                values[WINNER] = side
        given, changes = PendingRow.over(old, values), {}
        for column, value in values.items():
            is_same = self._meaning(given, column) == self._meaning(old, column)
            if given.faulty or not is_same:
                changes[column] = value
        row = PendingRow.over(old, changes)
        for column in () if corrects else changes:
            if old.has(column) or matches.is_decided(old):
                was = quoted(old.raw(column)) if old.has(column) else "empty"
                message = Advice(
                    Pointer(f"This bout is in {old.seen_from(row)}", "This bout is there"),
                    f" already, where {column.name} is {was}. To change that, ",
                    Pointer("enter a correction.", "open it on its day."),
                )
                row.fault(column, message)
        return row

    def _meaning(self, row: Row, column: Column[Any]) -> object:
        if column is WINNER:
            return self._directory.find(matches.winner_in(row)) or matches.winner_in(row)
        if column is matches.COMMENTATORS:
            return set(matches_reading.commentators_in(row, self._directory))
        return row[column]

    def _check(self, row: PendingRow, old: Row | None) -> None:
        pair = sorted(self._pair(row))
        others = [
            each
            for each in self._that_day(row)
            if each is not old
            and not (isinstance(each, Excerpt) and sorted(self._pair(each)) == pair)
        ]
        days = self._sheet.settings(self._step)[DAYS]
        matches_reading.in_row_order([*others, row], self._directory, self._bots, days)

    def _give_time(self, row: PendingRow, entry: Entry) -> None:
        if row.has(FOUGHT) or row.obstacle(FOUGHT):
            return
        if self._has_hoshitori or self._times_are_overruled:
            return
        # Two of one rikishi's bouts in the same second would go by their rows, not as entered.
        time, taken = entry.by.at, {each.raw(FOUGHT) for each in self._theirs(row)}
        while in_utc(time) in taken:
            time += timedelta(seconds=1)
        row.values[FOUGHT] = in_utc(time)

    @cached_property
    def _times_are_overruled(self) -> bool:
        return matches_reading.times_are_overruled(list(filter(matches.is_decided, self._found)))
