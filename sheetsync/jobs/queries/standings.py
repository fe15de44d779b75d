"""The standings of a basho that is still being fought."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sheetsync.dohyo.entrants import AUTO_KYUJO, EXHAUSTED
from sheetsync.jobs.bouts.current_basho import read_current_basho
from sheetsync.jobs.core.past import directory_today
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.bout import Bout
from sheetsync.league.event import Intention
from sheetsync.league.problem import Level, Problem, Problems
from sheetsync.league.result import Participation, Result
from sheetsync.league.rikishi import RULEBOOK_BOTS, Status
from sheetsync.league.settings import DAYS
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.tabs import events, matches, matches_reading

_ABSENCES = {  # For someone who has had no bout, and for someone who has.
    Intention.KYUJO: (Participation.KYUJO, Participation.MID_KYUJO),
    Intention.KOSHO: (Participation.KOSHO, Participation.MID_KOSHO),
}
_FORCED_OUT = {EXHAUSTED: Participation.MID_KYUJO, AUTO_KYUJO: Participation.AUTO_KYUJO}


def counting(bouts: Sequence[Bout]) -> list[Bout]:
    """The bouts that count towards a record."""
    return [bout for bout in bouts if bout.is_decided and not bout.is_playoff]


def so_far(reading: Reading, basho: str, bouts: Sequence[Bout]) -> tuple[Result, ...]:
    """From Matches as it stands, synced or not. No day is an absence until the basho is settled."""
    wins = Counter(bout.winner for bout in counting(bouts))
    had = Counter(side.id for bout in counting(bouts) for side in bout.sides)
    declared = _declared(reading, basho)
    results = []
    for each in sorted(reading.roster.values(), key=lambda rikishi: rikishi.order):
        if each.rank and each.status is Status.ACTIVE:
            key = each.id
            kinds = _ABSENCES.get(declared.get(key, Intention.YES))
            participation = kinds[had[key] > 0] if kinds else Participation.FULL
            record = wins[key], had[key] - wins[key], 0
            results.append(Result(key, each.shikona, each.heya, each.rank, *record, participation))
    return tuple(results)


def withdrawals(
    reading: Reading, standings: Sequence[Result], signup: Snapshot | None
) -> dict[str, Result]:
    """Those whom the torikumi would leave out of the last day, declared or not, by ID."""
    current = read_current_basho(Planner.trial(reading.snapshot), signup)
    if current is None:  # A row cannot be read, so only what was declared is known.
        return {each.id: each for each in standings if each.participation is not Participation.FULL}
    entrants, out = current.entrants(), {}
    for each in standings:
        entrant = entrants.get(each.id)
        if entrant and entrant.why_out and current.settings[DAYS] not in entrant.days:
            is_declared = each.participation is not Participation.FULL
            forced = _FORCED_OUT.get(entrant.why_out, each.participation)
            out[each.id] = each if is_declared else replace(each, participation=forced)
    return out


def faults_in_matches(reading: Reading, basho: str) -> list[Problem]:
    """The faults that would stop a sync, as warnings, since a report goes on despite them."""
    found, setup = Problems(), reading.setup
    rows = MasterSheet(reading.sheet.book, found)[matches.TAB].rows_of(basho, with_unnamed=True)
    bots = {each.id for each in reading.roster.values() if each.is_bot}.union(RULEBOOK_BOTS)
    matches_reading.read(
        rows, directory_today(reading), bots, setup.settings[DAYS], setup.date_order
    )
    doubt = "Until it is mended, the report may leave this bout out or miscount it."
    return [
        replace(each, level=Level.WARNING, message=each.message + f" {doubt}")
        for each in found
        if each.level is Level.ERROR
    ]


def _declared(reading: Reading, basho: str) -> dict[str, Intention]:
    """The sign-ups that the last run saw, and the withdrawals in Events."""
    declared: dict[str, Intention] = {}
    for step in reading.found.steps:
        if step.is_for(basho):
            declared |= step.entries
    rows = list(reading.sheet[events.TAB].rows_of(basho, with_unnamed=True))
    for row in rows:
        row.report = reading.problems.warn
    return declared | events.withdrawn(rows, directory_today(reading))
