"""The timeline of the basho that needs the gyoji now."""

from dataclasses import dataclass

from sheetsync.jobs.banzuke.draft import coming_basho
from sheetsync.jobs.careers.sync import corrected_before
from sheetsync.jobs.core.past import read_history
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.finding import REPAIR
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import current_basho, waiting_after
from sheetsync.jobs.queries.timeline import advising
from sheetsync.jobs.queries.timeline.advising import BANZUKE, EVENTS, ROSTER
from sheetsync.jobs.queries.timeline.facts import Facts
from sheetsync.jobs.queries.timeline.records import Next, Timeline, Todo
from sheetsync.jobs.queries.timeline.stages import stages
from sheetsync.league.advice import NextStep
from sheetsync.league.calendar import basho_after
from sheetsync.league.event import Prize
from sheetsync.league.problem import Level
from sheetsync.league.rank import Division
from sheetsync.league.result import Result
from sheetsync.stores.opening import Location
from sheetsync.workbook.tabs import roster

_ERRORS = Next(
    "The workbook has errors, and no job can write until they are mended.",
    (Todo("Mend the problems", NextStep("check")),),
)


@dataclass(frozen=True)
class TimelineOf(Query[Timeline]):
    signup: Location | None = None

    def answer(self, books: Books) -> Timeline:
        reading = reconciled(Reading.of(books.master()), books)
        league = reading.setup.league or reading.name
        if obstacle := _obstacle(reading):
            return Timeline(league, reading.setup.basho, obstacle)
        books.progress("Looking over the basho")
        form, basho = books.other(self.signup), current_basho(reading, None)
        facts, step = Facts(reading, form, basho, is_current=True), None
        if facts.settled and not (facts.needs_sync or facts.has_errors):
            coming = Facts(reading, form, _coming(reading, basho), is_current=False)
            if coming.has_banzuke or coming.decided:
                facts = coming
            else:
                step = Next(
                    f"The basho is settled. {coming.basho} has no banzuke yet.", (BANZUKE, EVENTS)
                )
        elif facts.settled and facts.changed_settings:
            step = advising.after_new_settings(facts, _coming(reading, basho))
        elif not (facts.has_banzuke or any(each.rank for each in reading.roster.values())):
            step = Next("Nobody has a rank yet.", (BANZUKE, ROSTER))
        if facts.has_errors:
            return Timeline(league, facts.basho, _ERRORS)
        if earlier := corrected_before(reading, basho):
            step = advising.after_a_correction(earlier)
        step = step or advising.next_step(facts)
        return Timeline(
            league,
            facts.basho,
            step,
            stages(facts, step.todos[0]),
            tuple(advising.waiting(facts)),
            _leaders(facts),
            _coming(reading, basho) if facts.settled else "",
        )


def _obstacle(reading: Reading) -> Next | None:
    errors = (each for each in reading.problems if each.level is Level.ERROR)
    if any(REPAIR in each.next_steps for each in errors):
        why = "Something in the workbook has been lost, moved or replaced."
        return Next(why, (Todo("See how to repair it", REPAIR), *_ERRORS.todos))
    if not (reading.sheet[roster.TAB].is_sound or reading.sheet.said):
        why = "The workbook has a layout of its own, so you need to move in first."
        return Next(why, (Todo("Move in", NextStep("adopt")), *_ERRORS.todos))
    current_basho(reading, None)  # It is an error if that cannot be told.
    if reading.problems.has_errors:
        return _ERRORS
    return None if reading.roster else Next("The league has no rikishi yet.", (ROSTER,))


def _coming(reading: Reading, settled: str) -> str:
    for begun in waiting_after(reading, settled)[:1]:
        return begun
    past = read_history(reading)
    return coming_basho(reading, past) if past else basho_after(settled)


def _leaders(facts: Facts) -> tuple[Result, ...]:
    results = facts.outcome.results if facts.outcome else ()
    if facts.outcome and facts.outcome.settled:
        return tuple(each for each in results if Prize.YUSHO in each.prizes)
    most = {
        division: max((each.wins for each in results if each.division is division), default=0)
        for division in Division
    }
    return tuple(e for e in results if e.division and 0 < e.wins == most[e.division])
