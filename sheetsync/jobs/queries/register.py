"""`register`: the lines that bring each rikishi up to date in the league's own bot."""

from dataclasses import dataclass

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Books, Query
from sheetsync.league.event import Intention
from sheetsync.league.problem import WorkbookError
from sheetsync.league.rikishi import Status
from sheetsync.replay.journal import Job
from sheetsync.rules.register import messages


@dataclass(frozen=True)
class RegisterLines(Query[tuple[str, ...]]):
    """Discord messages for those whom the last run changed, or for everyone.

    With `ready` they are for those who compete, and also ready each of them in the bot.
    """

    everyone: bool = False
    ready: bool = False

    def answer(self, books: Books) -> tuple[str, ...]:
        reading = reconciled(Reading.of(books.master()), books)
        if reading.problems.has_errors:
            raise WorkbookError(reading.problems)
        to_ready = _competing(reading) if self.ready else frozenset()
        due = to_ready if self.ready else reading.stored.to_register
        chosen = [each for key, each in reading.roster.items() if self.everyone or key in due]
        return messages(chosen, reading.setup.bot, reading.setup.settings, to_ready)


def _competing(reading: Reading) -> frozenset[str]:
    """Those readied for the current basho or, if nobody signed up, all who have not declined."""
    ranked = frozenset(
        key for key, each in reading.roster.items() if each.rank and each.status is Status.ACTIVE
    )
    place = reading.stored.find(Job.READY, reading.setup.basho)
    if place is None:
        return ranked
    step = reading.stored.steps[place]
    if Intention.YES in step.entries.values() or step.readied:
        return ranked.intersection(step.readied)
    return ranked.difference(step.entries)
