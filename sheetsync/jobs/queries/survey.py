"""Everything that the reports show, read in one go."""

from dataclasses import dataclass
from functools import cached_property

from sheetsync.banzuke.cases import Case, cases
from sheetsync.banzuke.draft import Place
from sheetsync.jobs.banzuke.draft import Drafted, coming_basho, draft_for
from sheetsync.jobs.core.past import read_past
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import count_bouts
from sheetsync.jobs.queries.jungyo_scores import EveryJungyo, score_every_jungyo
from sheetsync.jobs.queries.scoreboard import (
    Scoreboard,
    current_faults,
    named_basho,
    scoreboard,
    sync_of,
    under_review,
)
from sheetsync.jobs.queries.why import edits_since_the_last_run
from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.change import Change
from sheetsync.league.problem import NOWHERE, Problem, WorkbookError
from sheetsync.league.words import counted
from sheetsync.replay.journal import Tally
from sheetsync.stores.opening import Location
from sheetsync.workbook import master
from sheetsync.workbook.tabs import ledger


@dataclass(frozen=True)
class Survey(Scoreboard):
    tallies: dict[str, tuple[Tally, ...]]  # What that basho has done to each rikishi.
    ledger: tuple[tuple[int, Change], ...]
    hand_edits: tuple[Change, ...]  # Those that no run has put in the Ledger yet.
    drafted: Drafted | None  # None in mid-basho.
    cases: dict[str, list[Case]]
    jungyo: EveryJungyo
    problems: tuple[Problem, ...]

    @cached_property
    def places(self) -> dict[str, Place]:
        """Each rikishi's place in the draft by ID, from the top down, with those left off last."""
        places = (*self.drafted.draft.places, *self.drafted.draft.off) if self.drafted else ()
        return {each.id: each for each in places}

    def kyujo_streak(self, key: str) -> int:
        if self.drafted:
            return self.drafted.field.streaks.get(key, 0)
        return self.roster[key].kyujo_streak


@dataclass(frozen=True)
class SurveyOf(Query[Survey]):
    signup: Location | None = None

    def answer(self, books: Books) -> Survey:
        reading = reconciled(Reading.of(books.master(master.with_the_ledger)), books)
        return _survey(reading, books, self.signup)


def _survey(reading: Reading, books: Books, signup: Location | None) -> Survey:
    if not reading.roster and reading.problems.has_errors:
        raise WorkbookError(reading.problems)
    current = named_basho(reading)
    past = read_past(reading, current)
    basho = under_review(reading, past, current)

    drafted = None
    if basho in past.history:
        form = books.other(signup)
        drafted = draft_for(reading, past.history, coming_basho(reading, past.history), form)
    if reading.problems.has_errors:
        raise WorkbookError(reading.problems)
    reading.has_roster()

    _warn_of_lag(reading, basho)
    faults = current_faults(reading, past, current)
    board = scoreboard(reading, past, basho, books.other(signup))
    step = sync_of(reading, basho)
    return Survey(
        **vars(board),
        tallies=step.tallies if step else {},
        ledger=tuple(ledger.lines_of(reading.sheet[ledger.TAB])),
        hand_edits=edits_since_the_last_run(reading.edits, reading.stored, current),
        drafted=drafted,
        cases=cases(drafted.field, drafted.draft) if drafted else {},
        jungyo=score_every_jungyo(reading),
        problems=(*faults, *reading.problems),
    )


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
