"""A shikona, a transfer or a spec, priced by trying `ready` with and without it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from sheetsync.jobs.careers.overview import overview_of
from sheetsync.jobs.careers.ready import ready
from sheetsync.jobs.careers.ready_step import play_ready
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.jobs.core.which_basho import count_bouts
from sheetsync.jobs.entries.as_if import AsIfEntered, WhyRefused
from sheetsync.jobs.entries.records import EventEntry
from sheetsync.jobs.queries.discord.membership import membership_in
from sheetsync.jobs.queries.sign_up_basho import following_basho, sign_up_basho
from sheetsync.league.change import Rule
from sheetsync.league.directory import Directory
from sheetsync.league.problem import NotFoundError, Problem, WorkbookError
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.league.words import tidy
from sheetsync.replay.journal import Job
from sheetsync.rules.career import Career, Effect
from sheetsync.rules.readying.ready import LEFT_OUT, Readiness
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
    under_way: str  # The basho that it waits for the end of, if any. The fee may yet move.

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
        under_way = basho if _has_begun(reading, basho) else ""
        basho = following_basho(reading, basho) if under_way else basho
        trial = _Readying(basho, under_way, self.signup)
        without = trial.answer(books)
        before, known = without.career(key), {each.message for each in without.problems}
        name = Directory(reading.roster.values()).name_to_write(key)

        def bought(event: str) -> Purchase:
            cells = {"Basho": basho, "Shikona": name, "Event": event, "Value": tidy(self.value)}
            entry = EventEntry("trial", _NOBODY, cells)
            if faults := WhyRefused(entry).answer(books):
                raise NotFoundError(faults[0].message)
            tried = AsIfEntered(trial, (entry,)).answer(books)
            said = tuple(each.message for each in tried.problems if each.message not in known)
            after = tried.career(key) if tried.outcome else before
            effects = _purchases(after)[len(_purchases(before)) :]
            if not effects:
                raise NotFoundError(" ".join(said).replace(LEFT_OUT, ""))
            working = next((each.reason for each in effects if each.field is Field.KENSHO), "")
            is_readied = reading.found.find(Job.READY, basho) is not None
            return Purchase(
                basho, cells, before.now, after.now, working, said, is_readied, under_way
            )

        for event in self.events[:-1]:
            with suppress(NotFoundError):
                return bought(event)
        return bought(self.events[-1])


@dataclass(frozen=True)
class _Tried:
    outcome: Readiness | None  # None if there are errors.
    problems: tuple[Problem, ...]

    def career(self, key: str) -> Career:
        if self.outcome is None:
            raise WorkbookError(self.problems)
        if key not in self.outcome.careers:
            raise NotFoundError("That rikishi takes no part in the coming basho.")
        return self.outcome.careers[key]


@dataclass(frozen=True)
class _Readying(Query[_Tried]):
    basho: str
    under_way: str
    signup: Location | None

    def answer(self, books: Books) -> _Tried:
        planner = Planner.trial(books.master())
        reading, outcome = planner.reading, None
        if self.under_way:  # `ready` would refuse, so its step is played on the roster as it is.
            *earlier, step = reading.found.with_step(Job.READY, self.basho, reading.roster).steps
            sign_ups = SignUps(reading, None)
            played = play_ready(planner, step, earlier, sign_ups, self.under_way, is_open=False)
            outcome = played.outcome
        elif overview := overview_of(ready(planner, books.other(self.signup), self.basho)):
            outcome = overview.outcome
        if reading.problems.has_errors or not isinstance(outcome, Readiness):
            return _Tried(None, tuple(reading.problems))
        return _Tried(outcome, tuple(reading.problems))


def _has_begun(reading: Reading, basho: str) -> bool:
    return bool(count_bouts(reading, basho).decided) or reading.setup.is_last_counted(basho)


def _purchases(career: Career) -> list[Effect]:
    return [each for each in career.effects if each.rule in _RULES]
