"""Everything that the reports show, read in one go."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sheetsync.banzuke.cases import Case, cases
from sheetsync.banzuke.draft import Place
from sheetsync.jobs.banzuke.draft import Drafted, coming_basho, draft_for
from sheetsync.jobs.core.past import Past, read_past
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import count_bouts
from sheetsync.jobs.queries.jungyo_scores import EveryJungyo, score_every_jungyo
from sheetsync.jobs.queries.standings import counting, faults_in_matches, so_far, withdrawals
from sheetsync.jobs.queries.why import edits_since_the_last_run
from sheetsync.league import settings as s
from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.bout import Bout
from sheetsync.league.change import Change
from sheetsync.league.directory import Directory
from sheetsync.league.problem import NOWHERE, Cell, Problem, WorkbookError
from sheetsync.league.rank import Division
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Rikishi, Roster
from sheetsync.league.words import basho_key, counted, fold
from sheetsync.replay.journal import Job, Tally
from sheetsync.stores.opening import Location
from sheetsync.workbook import master
from sheetsync.workbook.tabs import history, ledger, matches


class Meeting(NamedTuple):
    """A bout, as one of its two rikishi saw it."""

    bout: Bout
    is_won: bool
    opponent: Result | None  # None for a bot.


@dataclass(frozen=True)
class Survey:
    league: str
    basho: str  # The one being fought, or else the last.
    settled: bool
    settings: s.Settings
    roster: Roster
    standings: tuple[Result, ...]  # In banzuke order.
    withdrawn: frozenset[str]  # In mid-basho, those who will not fight to the end.
    past: Past
    tallies: dict[str, tuple[Tally, ...]]  # What that basho has done to each rikishi.
    ledger: tuple[tuple[int, Change], ...]
    hand_edits: tuple[Change, ...]  # Those that no run has put in the Ledger yet.
    drafted: Drafted | None  # None in mid-basho.
    cases: dict[str, list[Case]]
    jungyo: EveryJungyo
    problems: tuple[Problem, ...]

    @property
    def bouts(self) -> tuple[Bout, ...]:
        return self.past.bouts.get(self.basho, ())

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

    @cached_property
    def places(self) -> dict[str, Place]:
        """Each rikishi's place in the draft by ID, from the top down, with those left off last."""
        places = (*self.drafted.draft.places, *self.drafted.draft.off) if self.drafted else ()
        return {each.id: each for each in places}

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

    def kyujo_streak(self, key: str) -> int:
        if self.drafted:
            return self.drafted.field.streaks.get(key, 0)
        return self.roster[key].kyujo_streak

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


@dataclass(frozen=True)
class SurveyOf(Query[Survey]):
    signup: Location | None = None

    def answer(self, books: Books) -> Survey:
        reading = reconciled(Reading.of(books.master(master.with_the_ledger)), books)
        return _survey(reading, books, self.signup)


def _survey(reading: Reading, books: Books, signup: Location | None) -> Survey:
    if not reading.roster and reading.problems.has_errors:
        raise WorkbookError(reading.problems)
    current = _current_basho(reading)
    past = read_past(reading, current)
    basho = _under_review(reading, past, current)
    settled, bouts = basho in past.history, past.bouts.get(basho, ())

    drafted = None
    if settled:
        form = books.other(signup)
        drafted = draft_for(reading, past.history, coming_basho(reading, past.history), form)
    if reading.problems.has_errors:
        raise WorkbookError(reading.problems)
    reading.has_roster()

    place = reading.found.find(Job.SYNC, basho)
    step = None if place is None else reading.found.steps[place]
    _warn_of_lag(reading, basho)
    is_over = basho_key(current) in map(basho_key, past.history)
    faults = [] if is_over else faults_in_matches(reading, current)
    standings = past.history[basho] if settled else so_far(reading, basho, bouts)
    out = {} if settled else withdrawals(reading, standings, books.other(signup))
    return Survey(
        league=reading.setup.league,
        basho=basho,
        settled=settled,
        settings=step.settings if step and settled else reading.setup.settings,
        roster=reading.roster,
        standings=tuple(out.get(each.id, each) for each in standings),
        withdrawn=frozenset(out),
        past=past,
        tallies=step.tallies if step else {},
        ledger=tuple(ledger.lines_of(reading.sheet[ledger.TAB])),
        hand_edits=edits_since_the_last_run(reading.edits, reading.stored, current),
        drafted=drafted,
        cases=cases(drafted.field, drafted.draft) if drafted else {},
        jungyo=score_every_jungyo(reading),
        problems=(*faults, *reading.problems),
    )


def _current_basho(reading: Reading) -> str:
    known = [step.basho for step in reading.found.steps] or reading.sheet[matches.TAB].basho_names
    return reading.setup.basho or (known[-1] if known else "Basho 1")


def _under_review(reading: Reading, past: Past, current: str) -> str:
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


def _warn_of_lag(reading: Reading, basho: str) -> None:
    decided, synced = count_bouts(reading, basho)
    if decided != synced:
        reading.problems.warn(
            NOWHERE,
            Advice(
                f"Matches has {counted(decided, 'result')} for {basho}, and sync has applied "
                f"{synced}, so money and health may lag. Run ",
                NextStep("sync"),
                " first.",
            ),
        )
