"""Everyone's record in the latest basho, which the report and the look-ups both start from."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sheetsync.jobs.core.past import Past
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.queries.standings import counting, faults_in_matches, so_far, withdrawals
from sheetsync.league import settings as s
from sheetsync.league.bout import Bout
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell, Problem
from sheetsync.league.rank import Division
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Rikishi, Roster
from sheetsync.league.words import basho_key, fold
from sheetsync.replay.journal import Job, Step
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.tabs import history, matches


class Meeting(NamedTuple):
    """A bout, as one of its two rikishi saw it."""

    bout: Bout
    is_won: bool
    opponent: Result | None  # None for a bot.


@dataclass(frozen=True)
class Scoreboard:
    league: str
    basho: str  # The one being fought, or else the last.
    settled: bool
    settings: s.Settings
    roster: Roster
    standings: tuple[Result, ...]  # In banzuke order.
    withdrawn: frozenset[str]  # In mid-basho, those who will not fight to the end.
    past: Past

    @property
    def bouts(self) -> tuple[Bout, ...]:
        return self.past.bouts.get(self.basho, ())

    @property
    def every_basho(self) -> dict[str, tuple[Result, ...]]:
        """History, and then the basho that is being fought."""
        return self.past.history | {self.basho: self.standings}

    @cached_property
    def people(self) -> list[Rikishi]:
        """The roster without its bots, in the order of today's ranks."""
        people = (each for each in self.roster.values() if not each.is_bot)
        return sorted(people, key=lambda each: each.order)

    @cached_property
    def results(self) -> dict[str, Result]:
        return {each.id: each for each in self.standings}

    @cached_property
    def positions(self) -> dict[str, int]:
        """How many stood above each rikishi in this basho."""
        return {each.id: position for position, each in enumerate(self.standings)}

    def meetings(self, key: str) -> list[Meeting]:
        """The bouts that make up a rikishi's record in this basho."""
        return self._meetings.get(key, [])

    def shikona(self, key: str) -> str:
        """The latest shikona of this ID. For a bot or an unknown name, it is the ID itself."""
        return self.roster[key].shikona if key in self.roster else self._held.get(key, [key])[-1]

    def id_of(self, name: str) -> str | None:
        """Whom in the roster an ID or a shikona means, if just one."""
        found = [key for key in self._directory.find(name) if key in self.roster]
        return found[0] if len(found) == 1 else None

    def former_shikona(self, key: str) -> list[str]:
        """From History too, since a shikona that is typed over leaves none in the roster."""
        listed = self.roster[key].former_shikona if key in self.roster else ()
        names = {fold(name): name for name in (*listed, *self._held.get(key, ()))}
        names.pop(fold(self.shikona(key)), None)
        return list(names.values())

    def contenders(self, division: Division) -> list[Result]:
        """Those who can still win the yusho. One who withdraws is out, unless beyond reach."""
        field = [each for each in self.standings if each.division is division]
        most = max((each.wins for each in field), default=0)
        fighting = (each for each in field if each.id not in self.withdrawn)
        chasing = [each for each in fighting if self.settings[s.DAYS] - each.losses >= most]
        return chasing or [each for each in field if each.wins == most]

    @cached_property
    def _meetings(self) -> dict[str, list[Meeting]]:
        found = defaultdict(list)
        for bout in counting(self.bouts):
            for side, other in (bout.sides, bout.sides[::-1]):
                is_won = bout.winner == side.id
                found[side.id].append(Meeting(bout, is_won, self.results.get(other.id)))
        return found

    @cached_property
    def _directory(self) -> Directory:
        return Directory(
            replace(each, former_shikona=tuple(self.former_shikona(key)))
            for key, each in self.roster.items()
        )

    @cached_property
    def _held(self) -> dict[str, list[str]]:
        """Each one's shikona in History, oldest first."""
        held: dict[str, list[str]] = {}
        for results in self.past.history.values():
            for each in results:
                if held.setdefault(each.id, [each.shikona])[-1] != each.shikona:
                    held[each.id].append(each.shikona)
        return held


def scoreboard(reading: Reading, past: Past, basho: str, signup: Snapshot | None) -> Scoreboard:
    settled, step = basho in past.history, sync_of(reading, basho)
    standings = past.history[basho] if settled else so_far(reading, basho, past.bouts[basho])
    out = {} if settled else withdrawals(reading, standings, signup)
    return Scoreboard(
        league=reading.setup.league,
        basho=basho,
        settled=settled,
        settings=step.settings if step and settled else reading.setup.settings,
        roster=reading.roster,
        standings=tuple(out.get(each.id, each) for each in standings),
        withdrawn=frozenset(out),
        past=past,
    )


def sync_of(reading: Reading, basho: str) -> Step | None:
    place = reading.found.find(Job.SYNC, basho)
    return None if place is None else reading.found.steps[place]


def current_faults(reading: Reading, past: Past, current: str) -> list[Problem]:
    is_over = basho_key(current) in map(basho_key, past.history)
    return [] if is_over else faults_in_matches(reading, current)


def named_basho(reading: Reading) -> str:
    known = [step.basho for step in reading.found.steps] or reading.sheet[matches.TAB].basho_names
    return reading.setup.basho or (known[-1] if known else "Basho 1")


def under_review(reading: Reading, past: Past, current: str) -> str:
    """The basho to report on: the current one while it is fought, or else the last in History."""
    spelt = {basho_key(name): name for name in (*past.bouts, *past.history)}
    current = spelt[basho_key(current)]
    if not past.history or (past.bouts[current] and current not in past.history):
        return current
    *earlier, last = past.history
    if current in earlier:
        reading.problems.warn(
            Cell(history.TAB.name),
            f"{last} comes after {current} here, so the report is of {last}. If it is older, "
            "give it a name that tells its date.",
        )
    return last
