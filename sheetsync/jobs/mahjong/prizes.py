"""From placings to Reward events, once only.

The Mahjong tab's Prize rows record what each rikishi has been given. A run adds to Events only the
difference from them, so it never matters whether `ready` has paid the earlier rows yet.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.row_edits import RowValues
from sheetsync.jobs.mahjong.reading import Jungyo, Log
from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import Field
from sheetsync.league.words import basho_key, fold
from sheetsync.mahjong.standings import ordinal
from sheetsync.rules.career import within_limits
from sheetsync.workbook import event_kinds
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import common, events, settings
from sheetsync.workbook.tabs import mahjong as tab
from sheetsync.workbook.values import cells

Amounts: TypeAlias = dict[Field, int]


def in_words(amounts: Amounts) -> str:
    return ", ".join(f"{field} {amount}" for field, amount in amounts.items())


def _amounts(value: Value) -> Amounts:
    amounts: Amounts = {}
    if fold(cells.text(value)) not in ("none", "nothing", "no", "0"):
        for field, amount in event_kinds.REWARD.parse(value):
            amounts[field] = amounts.get(field, 0) + amount
    return {field: amount for field, amount in amounts.items() if amount}


@dataclass(frozen=True)
class JungyoPrize:
    place: int  # 0 for someone who has none.
    amounts: Amounts


_NOTHING = JungyoPrize(0, {})


@dataclass(frozen=True)
class PrizeChange:
    """A prize that is new, or no longer what was written."""

    id: str
    name: str
    was: JungyoPrize
    now: JungyoPrize

    @property
    def difference(self) -> Amounts:
        was, now = self.was.amounts, self.now.amounts
        changes = {field: now.get(field, 0) - was.get(field, 0) for field in was | now}
        return {field: amount for field, amount in changes.items() if amount}

    @property
    def why(self) -> str:
        now = ordinal(self.now.place) if self.now.place else "No place"
        if not self.was.place:
            return now
        if self.was.place == self.now.place:
            return f"A changed prize for {now}"
        return f"{now} instead of {ordinal(self.was.place)}"


class Prizes:
    """The prizes of a finished jungyo, and how they differ from those already written."""

    def __init__(self, reading: Reading, log: Log, jungyo: Jungyo, directory: Directory) -> None:
        self._reading, self._log, self._directory = reading, log, directory
        self._mark = f' in the mahjong jungyo "{log.name}"'
        self._event_rows = [
            row
            for row in reading.sheet[events.TAB]
            if basho_key(self._mark) in basho_key(cells.text(row.raw(events.NOTE)))
        ]
        written = list(self._written())
        self.in_settings = {line: self._setting(line) for line in tab.PRIZE_TABLE}
        # `ready` fills in Basho as it pays. From then on, Settings may be the next jungyo's.
        is_open = bool(self._event_rows) and not any(
            row.has(events.BASHO) for row in self._event_rows
        )
        kept = {_line(each.place): each.amounts for _, each in written if each.place}
        self.table = self.in_settings if is_open else self.in_settings | kept
        self.due = {
            key: JungyoPrize(each.place, self.table[_line(each.place)])
            for each in jungyo.standings
            if (key := jungyo.ids.get(each.player, "")) in reading.roster
            and not reading.roster[key].is_bot
        }
        latest = dict(written)
        pairs = (
            (key, latest.get(key, _NOTHING), self.due.get(key, _NOTHING))
            for key in self.due | latest
        )
        self.rewards = tuple(
            PrizeChange(key, directory.name_to_write(key), was, now)
            for key, was, now in pairs
            if was != now
        )

    def _written(self) -> Iterator[tuple[str, JungyoPrize]]:
        for row in self._log.prizes:
            row.need(tab.PRIZE, "the prize that was written to Events, or None")
            if key := row.rikishi(tab.WHO, self._directory):
                yield key, JungyoPrize(row[tab.PLACE], row.read(tab.PRIZE, _amounts, {}))

    def _setting(self, line: Column[str]) -> Amounts:
        row, default = self._reading.setup.rows.get(line), _amounts(line.default)
        return row.read(settings.VALUE, _amounts, default, line.name) if row else default

    def lines(self) -> Iterator[RowValues]:
        for reward in self.rewards:
            self._refuse_a_second(reward)
            self._warn_of_limits(reward)
            record: dict[Column[Any], Value] = {
                tab.JUNGYO: self._log.name,
                tab.EVENT: str(tab.TableEvent.PRIZE),
                tab.WHO: reward.name,
                tab.PLACE: reward.now.place or "",
                tab.PRIZE: in_words(reward.now.amounts) or tab.NO_PRIZE,
            }
            yield RowValues(tab.TAB, record)
            # With no Basho, it belongs to whichever `ready` comes next.
            event: dict[Column[Any], Value] = {
                common.SHIKONA: reward.name,
                events.EVENT: event_kinds.REWARD.name,
                events.VALUE: in_words(reward.difference),
                events.NOTE: reward.why + self._mark,
            }
            if reward.difference:
                yield RowValues(events.TAB, event)

    def _refuse_a_second(self, reward: PrizeChange) -> None:
        def is_theirs(row: Row) -> bool:
            return reward.id in self._directory.find(cells.text(row.raw(common.SHIKONA)))

        row = next(filter(is_theirs, self._event_rows), None)
        if row and reward.was is _NOTHING:
            row.fault(
                events.NOTE,
                f"{reward.name} has a prize from this jungyo here, but no Prize row in Mahjong, so "
                "would be paid twice. Copy the Prize row back from a backup, or delete this Reward "
                "if it was never paid. If this is a new jungyo, give it a new name.",
            )

    def _warn_of_limits(self, reward: PrizeChange) -> None:
        """Warn when taking back a prize that a limit, such as Focus's cap, may have cut short."""
        reading = self._reading
        states = (
            *reading.roster.values(),
            *(each for step in reading.found.steps for each in step.states),
        )
        for field in (field for field, amount in reward.difference.items() if amount < 0):
            given = reward.was.amounts.get(field, 0)
            wanted = (each[field] + given for each in states if each.id == reward.id)
            if field is Field.MOMENTUM or any(within_limits(field, n) != n for n in wanted):
                reading.problems.warn(
                    reading.at(reward.id, field),
                    f"{field} has a limit, so {reward.name} may have received less than the prize "
                    f"of {given}. If so, edit the new Reward in Events so that it takes back less.",
                )


def _line(place: int) -> Column[str]:
    return tab.PRIZE_TABLE[min(place, len(tab.PRIZE_TABLE)) - 1]
