"""What the runs have made public so far, whichever front end made them."""

from dataclasses import dataclass

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Rikishi
from sheetsync.replay.journal import Job, Step
from sheetsync.rules.register import line


@dataclass(frozen=True)
class Synced:
    basho: str
    bouts: int
    fingerprint: str  # Of those bouts.
    results: tuple[Result, ...]  # Empty until it is settled.


@dataclass(frozen=True)
class Ranking:
    """The ranks that `ready` has given. Until then, the Banzuke tab may hold a draft."""

    basho: str
    rikishi: tuple[Rikishi, ...]  # From the top down.
    is_latest: bool  # No sync has followed.


@dataclass(frozen=True)
class News:
    syncs: tuple[Synced, ...]  # Of each basho that can still be corrected, the oldest first.
    ranking: Ranking | None
    run: int  # The latest.
    to_register: tuple[str, ...]  # The lines for the league's own bot that were last changed.


@dataclass(frozen=True)
class NewsOf(Query[News]):
    def answer(self, books: Books) -> News:
        reading = Reading.of(books.master())
        journal, setup = reading.stored, reading.setup
        syncs = tuple(_synced(each) for each in journal.steps if each.job is Job.SYNC)
        ranking = None
        for last in journal.steps[-1:]:
            if journal.find(Job.READY, last.basho) is not None and not last.settled:
                ranked = (each for each in journal.written.values() if each.rank)
                in_order = tuple(sorted(ranked, key=lambda each: each.order))
                ranking = Ranking(last.basho, in_order, last.job is Job.READY)
        changed = (each for key, each in journal.written.items() if key in journal.to_register)
        lines = (line(each, setup.bot.register, setup.settings) for each in changed)
        return News(syncs, ranking, journal.run, tuple(filter(None, lines)))


def _synced(step: Step) -> Synced:
    return Synced(step.basho, step.bouts, step.fingerprint, step.results if step.settled else ())
