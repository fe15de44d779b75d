"""What the jobs can be asked about in this league, for a front end to offer."""

from dataclasses import dataclass

from sheetsync.dohyo.entrants import blocks
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query


@dataclass(frozen=True)
class JobChoices:
    shikona: tuple[str, ...] = ()
    blocks: tuple[range, ...] = ()  # The days of each.
    basho: tuple[str, ...] = ()  # Those that a rerun can correct, the latest first.


@dataclass(frozen=True)
class JobChoicesOf(Query[JobChoices]):
    def answer(self, books: Books) -> JobChoices:
        reading = Reading.of(books.master())
        return JobChoices(
            tuple(sorted(each.shikona for each in reading.roster.values())),
            tuple(blocks(reading.setup.settings)),
            tuple(dict.fromkeys(step.basho for step in reversed(reading.found.steps))),
        )
