"""How far a basho has got, found by trying its jobs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sheetsync.dohyo import playoffs
from sheetsync.dohyo.entrants import NO_SIGN_UP, Entrant, blocks
from sheetsync.jobs.bouts.current_basho import CurrentBasho, read_current_basho
from sheetsync.jobs.careers.overview import Overview, ReadyOverview, overview_of
from sheetsync.jobs.careers.ready import ready
from sheetsync.jobs.careers.sync import is_corrected, sync
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.which_basho import count_bouts, is_settled
from sheetsync.league.bout import PLAYOFF
from sheetsync.replay.journal import Job
from sheetsync.rules.play import Outcome
from sheetsync.rules.readying.ready import Readiness
from sheetsync.stores.base import Snapshot
from sheetsync.workbook import event_kinds
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import banzuke, events, matches, sign_up


@dataclass(frozen=True)
class BlockFacts:
    block: int | str  # A number, or "playoff".
    days: range
    bouts: int
    unfought: tuple[Row, ...]
    unpaired: tuple[str, ...]  # Those who have a day in it with no bout.
    withdrawn: tuple[str, ...]  # Those who are out, and still have a bout to fight in it.

    @property
    def name(self) -> str:
        return "the playoff" if self.block == "playoff" else f"block {self.block}"


class Facts:
    def __init__(self, reading: Reading, form: Snapshot | None, basho: str, is_current: bool):
        self.reading, self.form, self.basho, self.is_current = reading, form, basho, is_current
        self.decided, self.synced = count_bouts(reading, basho)
        self.settled = is_settled(reading, basho)
        self.is_readied = reading.found.find(Job.READY, basho) is not None
        self.was_synced = reading.found.find(Job.SYNC, basho) is not None
        self.has_banzuke = any(reading.sheet[banzuke.TAB].rows_of(basho, is_current))

    @cached_property
    def awaits_readying(self) -> bool:
        """A league's first basho may well have been readied by hand."""
        reading, basho = self.reading, self.basho
        if self.is_readied or self.was_synced or self.settled:
            return False
        is_by_hand = reading.setup.is_last_counted(basho) or (
            self.decided and not reading.found.steps
        )
        entered = reading.sheet[events.TAB].rows_of(basho, True)
        is_prepared = (
            self.has_banzuke
            or any(reading.sheet[sign_up.TAB].rows_of(basho, True))
            or any(events.of_kinds(entered, *event_kinds.FOR_READY))
        )
        return not self.is_current or (bool(is_prepared or self.form) and not is_by_hand)

    @cached_property
    def syncing(self) -> Preview | None:
        """What a sync would do, unless the basho is yet to begin or was settled by the league."""
        if self.awaits_readying or (self.settled and not self.was_synced):
            return None
        return sync(Planner.trial(self.reading.snapshot), self.form, None, final=False)

    @cached_property
    def readying(self) -> Preview | None:
        """What `ready` would do, while its answers still matter."""
        if self.awaits_readying or (self.is_readied and not self.settled):
            return ready(Planner.trial(self.reading.snapshot), self.form, self.basho)
        return None

    @property
    def outcome(self) -> Outcome | None:
        found = self.syncing and overview_of(self.syncing)
        return found.outcome if isinstance(found, Overview) else None

    @property
    def readiness(self) -> Readiness | None:
        found = self.readying and overview_of(self.readying)
        return found.outcome if isinstance(found, ReadyOverview) else None

    @property
    def has_errors(self) -> bool:
        return any(each and each.has_errors for each in (self.syncing, self.readying))

    @cached_property
    def needs_sync(self) -> bool:
        tried = self.syncing
        if tried is None or self.decided != self.synced:
            return tried is not None
        return self.was_synced and (
            tried.settled != self.settled or is_corrected(tried, self.basho)
        )

    @property
    def changed_settings(self) -> list[str]:
        """The rates and rules that are no longer those of the basho's last sync."""
        journal = self.reading.found
        place = journal.find(Job.SYNC, self.basho)
        now = self.reading.setup.settings
        return [] if place is None else now.differences(journal.steps[place].settings)

    @cached_property
    def needs_readying_again(self) -> bool:
        """`ready` replays the bouts too, so it can be told only when they are all synced."""
        tried = self.readying
        return bool(
            self.is_readied and tried and not self.needs_sync and is_corrected(tried, self.basho)
        )

    @cached_property
    def blocks(self) -> list[BlockFacts]:
        every = enumerate(blocks(self.reading.setup.settings), 1)
        return [self._block(number, days) for number, days in every]

    @cached_property
    def playoff(self) -> BlockFacts:
        return self._block("playoff", range(PLAYOFF, PLAYOFF + 1))

    @cached_property
    def still_in_the_playoff(self) -> tuple[str, ...]:
        """The rikishi with another playoff round to fight.

        A sync before that round would give the yusho to the latest winner.
        """
        if not self.playoff.bouts or self.playoff.unfought or not self._current:
            return ()
        races = playoffs.contenders(list(self._entrants.values()), self._current.basho)
        return tuple(each.shikona for left in races if len(left) > 1 for each in left)

    @property
    def without_a_sign_up(self) -> tuple[str, ...]:
        return tuple(e.shikona for e in self._entrants.values() if e.why_out == NO_SIGN_UP)

    @cached_property
    def _current(self) -> CurrentBasho | None:
        if not (self.is_current and self.syncing):
            return None
        return read_current_basho(Planner.trial(self.reading.snapshot), self.form)

    @cached_property
    def _entrants(self) -> dict[str, Entrant]:
        return self._current.entrants() if self._current else {}

    def _withdrawn(self, days: range) -> tuple[str, ...]:
        bouts = self._current.basho.bouts if self._current else ()
        found = (
            each.shikona
            for bout in bouts
            if bout.day in days and not (bout.is_decided or bout.is_playoff)
            for side in bout.sides
            if (each := self._entrants.get(side.id)) and bout.day >= each.days.stop
        )
        return tuple(dict.fromkeys(found))

    @cached_property
    def _rows(self) -> list[tuple[int | None, Row]]:
        rows = self.reading.sheet[matches.TAB].rows_of(self.basho, self.is_current)
        return [(matches.day_in(row), row) for row in rows if matches.is_entered(row)]

    def _block(self, block: int | str, days: range) -> BlockFacts:
        rows = [row for day, row in self._rows if day in days]
        unfought = tuple(row for row in rows if not matches.is_decided(row))
        lacking = self.outcome.lacking if self.outcome else {}
        unpaired = (key for key, theirs in lacking.items() if any(day in days for day in theirs))
        if unfought:
            return BlockFacts(block, days, len(rows), unfought, (), self._withdrawn(days))
        return BlockFacts(block, days, len(rows), (), self.names(unpaired), ())

    def names(self, ids: Iterable[str]) -> tuple[str, ...]:
        roster = self.reading.roster
        return tuple(roster[key].shikona for key in ids if key in roster)
