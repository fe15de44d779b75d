"""A shikona, a transfer or a spec, priced by trying `ready` with and without it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from sheetsync.jobs.careers.overview import ReadyOverview, overview_of
from sheetsync.jobs.careers.ready import ready
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.core.which_basho import count_bouts
from sheetsync.jobs.entries.as_if import AsIfEntered, WhyRefused
from sheetsync.jobs.entries.records import EventEntry
from sheetsync.jobs.queries.membership import membership_in
from sheetsync.jobs.queries.sign_up_basho import sign_up_basho
from sheetsync.league.change import Rule
from sheetsync.league.directory import Directory
from sheetsync.league.problem import NotFoundError, WorkbookError
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.league.words import tidy
from sheetsync.replay.journal import Job
from sheetsync.rules.career import Career, Effect
from sheetsync.rules.readying.ready import LEFT_OUT
from sheetsync.stores.opening import Location

_RULES = (Rule.SHIKONA, Rule.TRANSFER, Rule.SPEC)
_NOBODY = Author("", datetime.fromtimestamp(0, UTC))


@dataclass(frozen=True)
class Purchase:
    basho: str
    cells: dict[str, str]  # Of its row in Events.
    before: Rikishi
    after: Rikishi
    working: str  # How the fee comes about. Empty if there is none.
    cautions: tuple[str, ...]
    is_readied: bool  # If so, `ready` has to be run again.

    def entry(self, id: str, by: Author) -> EventEntry:
        return EventEntry(id, by, self.cells)


@dataclass(frozen=True)
class PurchaseOf(Query[Purchase]):
    rikishi: str
    events: tuple[str, ...]  # Kinds of event. The first that the rules allow is taken.
    value: str
    signup: Location | None = None

    def answer(self, books: Books) -> Purchase:
        reading = Reading.of(books.master())
        key, basho = membership_in(reading).named(self.rikishi).id, sign_up_basho(reading)
        if count_bouts(reading, basho).decided or reading.setup.is_last_counted(basho):
            raise NotFoundError(
                f"{basho} is under way. Shikona, heya and specs are changed between basho, so ask "
                "again once it has been settled."
            )
        trial = _Readying(basho, self.signup)
        without = trial.answer(books)
        before, known = _career(without, key), {each.message for each in without.problems}
        name = Directory(reading.roster.values()).name_to_write(key)

        def bought(event: str) -> Purchase:
            cells = {"Basho": basho, "Shikona": name, "Event": event, "Value": tidy(self.value)}
            entry = EventEntry("trial", _NOBODY, cells)
            if faults := WhyRefused(entry).answer(books):
                raise NotFoundError(faults[0].message)
            tried = AsIfEntered(trial, (entry,)).answer(books)
            said = tuple(each.message for each in tried.problems if each.message not in known)
            after = before if tried.has_errors else _career(tried, key)
            effects = _purchases(after)[len(_purchases(before)) :]
            if not effects:
                raise NotFoundError(" ".join(said).replace(LEFT_OUT, ""))
            working = next((each.reason for each in effects if each.field is Field.KENSHO), "")
            is_readied = reading.found.find(Job.READY, basho) is not None
            return Purchase(basho, cells, before.now, after.now, working, said, is_readied)

        for event in self.events[:-1]:
            with suppress(NotFoundError):
                return bought(event)
        return bought(self.events[-1])


@dataclass(frozen=True)
class _Readying(Query[Preview]):
    basho: str
    signup: Location | None

    def answer(self, books: Books) -> Preview:
        return ready(Planner.trial(books.master()), books.other(self.signup), self.basho)


def _career(tried: Preview, key: str) -> Career:
    overview = overview_of(tried)
    if tried.has_errors or not isinstance(overview, ReadyOverview):
        raise WorkbookError(tried.problems)
    if key not in overview.outcome.careers:
        raise NotFoundError(f"That rikishi takes no part in {tried.basho}.")
    return overview.outcome.careers[key]


def _purchases(career: Career) -> list[Effect]:
    return [each for each in career.effects if each.rule in _RULES]
