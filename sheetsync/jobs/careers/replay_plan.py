"""What `sync`, `ready` and `check` share: replay from one step on, and make a plan of it."""

from collections.abc import Sequence
from dataclasses import replace

from sheetsync.jobs.careers.overview import Overview, ReadyOverview, ReadyPreview, SyncPreview
from sheetsync.jobs.careers.ready_step import play_ready
from sheetsync.jobs.careers.replay import Played, Replayed, replay
from sheetsync.jobs.careers.sync_step import play_sync
from sheetsync.jobs.core.career_edits import move_careers
from sheetsync.jobs.core.passed_over import note_waiting, warn_of_late_events, warn_of_slips
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT
from sheetsync.jobs.core.reconciling.verdict import report_lost_rows
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.jobs.core.which_basho import basho_cell
from sheetsync.league.advice import Advice, Option
from sheetsync.league.change import Rule
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import Field
from sheetsync.league.words import counted, some
from sheetsync.replay.journal import Job, Journal, Step
from sheetsync.rules.play import Outcome
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.tabs.spare import RowsOf

_FEWEST_BOUTS_FOR_RENAME = 10  # Two basho do not share this many results by chance.


def play_from(
    planner: Planner, journal: Journal, start: int, sign_ups: SignUps, current: str
) -> SyncPreview | ReadyPreview:
    """Replay the journal from the step at `start`, and return the preview of that step's job."""
    reading = planner.reading

    def play(step: Step, earlier: Sequence[Step]) -> Played:
        if step.job is Job.READY:
            is_open = len(earlier) == start and not reading.is_over(step.basho)
            return play_ready(planner, step, earlier, sign_ups, current, is_open)
        return play_sync(planner, step, earlier, sign_ups, current)

    asked = journal.steps[start]
    places = (reading.stored.find(step.job, step.basho) for step in journal.steps[start:])
    if report_lost_rows(reading, [place for place in places if place is not None]):
        if asked.job is Job.SYNC:
            return planner.refusal(SyncPreview, asked.basho)
        return planner.refusal(ReadyPreview, asked.basho)
    warn_of_slips(reading, asked.basho)
    warn_of_late_events(reading, journal.steps[:start])
    replayed = replay(planner, journal, start, play)
    _check_sequence(reading, replayed)
    _warn_of_pay_taken_back(reading, asked, replayed)

    outcome = replayed.played[0].outcome
    settled = any(step.settled and step.is_for(asked.basho) for step in replayed.journal.steps)
    if settled:
        note_waiting(planner, asked.basho)
    rolls = tuple(roll for each in replayed.played for roll in each.rolls)
    shared, setup = (
        (reading.name, asked.basho, settled, replayed.changes),
        replace(reading.setup, rows={}),
    )
    preview: SyncPreview | ReadyPreview
    if isinstance(outcome, Outcome):
        overview = Overview(outcome, setup, is_rerun=bool(asked.bouts), was_settled=asked.settled)
        preview = SyncPreview(*shared, rolls=rolls, overview=overview)
        note = f"{counted(outcome.bouts, 'bout')}, {'settled' if settled else 'not yet settled'}"
    else:
        preview = ReadyPreview(
            *shared, rolls=rolls, overview=ReadyOverview(outcome, setup, asked.opening)
        )
        note = f"{len(outcome.readied)} readied"
    return move_careers(planner, preview, replayed.journal, note)


def _warn_of_pay_taken_back(reading: Reading, step: Step, replayed: Replayed) -> None:
    """Where no copy of the rows is kept, only the result shows that they have changed."""
    if not step.bouts or any(reading.witnesses.rows_read(RowsOf.step(step, matches.TAB.name))):
        return
    lowered = {
        each.shikona: each.rule
        for each in replayed.changes
        if each.field in (Field.KENSHO, Field.FATIGUE)
        and each.rule != Rule.HAND_EDIT
        and int(each.new) < int(each.old)
    }
    if len(lowered) >= FEWEST_FOR_AN_ACCIDENT:
        reading.problems.warn(
            Cell(reading.sheet[matches.TAB].grid.name),
            f"This takes back what bouts gave to {some(list(lowered), 4)} "
            f"({some(sorted(set(lowered.values())), 3)}). If you have not corrected their bouts, "
            f"copy the rows of {step.basho} back from a backup.",
        )


def _check_sequence(reading: Reading, replayed: Replayed) -> None:
    """Report an earlier basho that is left unsettled, or whose bouts the newest one repeats."""
    if reading.problems.has_errors:
        return
    last = replayed.journal.steps[-1]
    is_first_run = not any(step.bouts and step.is_for(last.basho) for step in reading.found.steps)
    for step in (
        step for step in replayed.journal.steps if step.bouts and not step.is_for(last.basho)
    ):
        if not step.settled:
            reading.problems.error(
                Cell(),
                Advice(
                    f"This would leave {step.basho} unsettled, though {last.basho} has begun. "
                    "Enter what it lacks, or give ",
                    Option("final"),
                    ".",
                ),
            )
    paid = reading.witnesses.seal.paid | {s.basho: s.fingerprint for s in replayed.journal.steps}
    for name, fingerprint in paid.items() if is_first_run and last.bouts else ():
        if fingerprint == last.fingerprint and not last.is_for(name):
            is_renamed = last.bouts >= _FEWEST_BOUTS_FOR_RENAME and not any(
                reading.sheet[matches.TAB].rows_of(name)
            )
            (reading.problems.error if is_renamed else reading.problems.warn)(
                basho_cell(reading),
                f"{last.basho} has the very same bouts as {name}, which has been paid. To "
                "rename a basho, `undo` its runs first, and change the name in every tab.",
            )
