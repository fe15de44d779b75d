"""What a player looks up. It reads no more of the past than it must, and no one cell stops it."""

from dataclasses import dataclass

from sheetsync.jobs.banzuke.draft import coming_basho
from sheetsync.jobs.careers.sync import corrected, sync
from sheetsync.jobs.core.past import read_past
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import count_bouts
from sheetsync.jobs.queries import scoreboard
from sheetsync.jobs.queries.scoreboard import Scoreboard
from sheetsync.league.problem import Problem, WorkbookError
from sheetsync.league.words import basho_key


@dataclass(frozen=True)
class Overview:
    board: Scoreboard
    ranked_for: str  # The basho whose ranks the roster has.
    coming: str  # The next one, from when the last is settled until `ready` gives its ranks.
    unsynced: frozenset[str]  # Those with a result that the roster does not show yet.
    faults: dict[str, tuple[Problem, ...]]  # In each faulty row of the roster, by ID.
    has_faults: bool  # Anywhere that was read.


@dataclass(frozen=True)
class OverviewOf(Query[Overview]):
    every_bout: bool = False  # Of earlier basho too, which takes longer.

    def answer(self, books: Books) -> Overview:
        reading = Reading.of(books.master())
        if not reading.roster and reading.problems.has_errors:
            raise WorkbookError(reading.problems)
        current, steps = scoreboard.named_basho(reading), reading.found.steps
        past = read_past(reading, current, self.every_bout)
        basho = scoreboard.under_review(reading, past, current)
        board = scoreboard.scoreboard(reading, past, basho, signup=None)
        ranked_for = steps[-1].basho if steps and board.settled else current
        is_between = board.settled and basho_key(ranked_for) == basho_key(basho)
        return Overview(
            board,
            ranked_for,
            coming_basho(reading, past.history) if is_between else "",
            _unsynced(reading, board),
            {key: found for key in reading.roster if (found := reading.faults_of(key))},
            reading.problems.has_errors or bool(scoreboard.current_faults(reading, past, current)),
        )


@dataclass(frozen=True)
class CorrectedIn(Query[frozenset[str]]):
    """Those whom another sync of that basho would change. It tries one, so it costs more."""

    basho: str

    def answer(self, books: Books) -> frozenset[str]:
        step = scoreboard.sync_of(Reading.of(books.master()), self.basho)
        if not (step and step.bouts):
            return frozenset()
        tried = sync(Planner.trial(books.master()), None, self.basho, final=False)
        return corrected(tried, self.basho)


def _unsynced(reading: Reading, board: Scoreboard) -> frozenset[str]:
    decided, synced = count_bouts(reading, board.basho)
    if decided <= synced:
        return frozenset()
    step = scoreboard.sync_of(reading, board.basho)
    applied = step.applied if step else {}  # A bout is there as its day, and a playoff as P1.
    is_adopted_in = basho_key(reading.setup.counted_basho) == basho_key(board.basho)
    counted = range(1, 1 + (reading.setup.counted_day or 0)) if is_adopted_in else ()
    return frozenset(
        side.id
        for bout in board.bouts
        if bout.is_decided and bout.day not in counted
        for side in bout.sides
        if ("P1" if bout.is_playoff else str(bout.day)) not in applied.get(side.id, ())
    )
