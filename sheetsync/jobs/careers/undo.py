"""`undo`: take back the last run, through new Ledger lines."""

from dataclasses import dataclass, replace

from sheetsync.jobs.careers.undo_repair import take_back_repair
from sheetsync.jobs.careers.undo_rows import take_out
from sheetsync.jobs.core.career_edits import move_careers
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.league.change import Change, HandEdit, Rule, shown
from sheetsync.league.problem import NOWHERE
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import run_of, some
from sheetsync.replay.hand_edits import absorb
from sheetsync.replay.journal import Checkpoint, Job, Journal
from sheetsync.rules.career import Career
from sheetsync.workbook.master import everything
from sheetsync.workbook.tabs.replay import UNDO_DEPTH


@dataclass(frozen=True)
class UndoPreview(Preview):
    job = "undo"

    of_a_slohyo: bool = False


@dataclass(frozen=True)
class Undo(Request[UndoPreview]):
    """Takes back the last run. The IDs that it gave, its Rolls and all hand edits stay."""

    def plan(self, books: Books, asked: Asked) -> UndoPreview:
        planner = Planner.of(books, asked)
        checkpoint = planner.reading.sheet.replay.last_checkpoint()
        if checkpoint and checkpoint.repaired:  # A repair may have changed any tab.
            planner = Planner(reconciled(Reading.of(books.master(everything)), books), asked)
        return _undo(planner)


def _undo(planner: Planner) -> UndoPreview:
    reading = planner.reading
    checkpoint = reading.sheet.replay.last_checkpoint()
    if checkpoint is None or reading.problems.has_errors:
        if not reading.problems.has_errors:
            reach = f" Only the last {UNDO_DEPTH} can be taken back." if reading.stored.run else ""
            reading.problems.warn(NOWHERE, f"There is no run to undo.{reach}")
        return planner.refusal(UndoPreview, reading.setup.basho)

    what = f"run {checkpoint.run}, the {run_of(checkpoint.job, checkpoint.basho)}"
    planner.note(f"Takes back {what}.")
    planner.sealing.takes_back = checkpoint.run
    planner.sealing.forgets_layout = checkpoint.job == "adopt"
    take_out(planner, checkpoint)
    if checkpoint.repaired:
        take_back_repair(planner, checkpoint.repaired)
    if checkpoint.roster is None:
        reading.sheet.replay.keep(replace(reading.stored, run=reading.next_run))
        reading.sheet.replay.forget(checkpoint.run)
        preview = UndoPreview(
            reading.name, checkpoint.basho, of_a_slohyo=checkpoint.job == "slohyo"
        )
        return planner.written(preview, f"Takes back {what}")
    before, _ = absorb(
        reading.sheet.replay.journal_before(checkpoint), checkpoint.roster, checkpoint.run
    )
    if reading.problems.has_errors:
        return planner.refusal(UndoPreview, checkpoint.basho)
    return _take_back_careers(planner, checkpoint, before, what)


def _take_back_careers(
    planner: Planner, checkpoint: Checkpoint, before: Journal, what: str
) -> UndoPreview:
    reading = planner.reading
    restored = _restored(reading, checkpoint, before)
    changes = tuple(
        Change(
            key,
            restored[key].shikona,
            field,
            shown(found[field]),
            shown(restored[key][field]),
            Rule.UNDO,
            f"Takes back {what}",
            checkpoint.basho,
        )
        for key, found in reading.roster.items()
        for field in found.differences(restored[key])
    )
    journal, _ = absorb(replace(before, last_id=reading.found.last_id), restored, reading.next_run)
    is_replayed = checkpoint.job in tuple(Job)  # If not, the run was `adopt`.
    if is_replayed:
        has_imported = checkpoint.job == Job.SYNC and checkpoint.rows
        reading.problems.warn(
            NOWHERE,
            f"{'All other rows' if has_imported else 'The other tabs'} stay as they are, so the "
            "same results, events and sign-ups would apply again, with the same dice. Correct any "
            f"that are wrong before you run `{checkpoint.job}` again.",
        )
        _warn_of_later_edits(reading, checkpoint, before)
    elif reading.setup.counted_basho and not before.steps:
        reading.problems.warn(
            NOWHERE,
            "Move in again before any sync. Otherwise it may pay for bouts that your totals "
            "already count.",
        )
    if checkpoint.current is not None:
        planner.make_current(checkpoint.current)
        planner.note(
            f"If {checkpoint.basho} was the wrong name, change it in Events, Spars and Rolls too."
        )
    settled = any(step.settled and step.is_for(checkpoint.basho) for step in journal.steps)
    preview = UndoPreview(reading.name, checkpoint.basho, settled, changes)
    return move_careers(
        planner, preview, journal, f"Takes back {what}", checkpoint, derives=is_replayed
    )


def _later_edits(reading: Reading, checkpoint: Checkpoint) -> list[HandEdit]:
    edits = (edit for step in reading.found.steps for edit in step.edits)
    return [edit for edit in edits if edit.run > checkpoint.run and edit.after.id in reading.roster]


def _restored(reading: Reading, checkpoint: Checkpoint, before: Journal) -> dict[str, Rikishi]:
    """The roster as that run found it, with every hand edit made since."""
    careers = {key: Career(rikishi) for key, rikishi in before.written.items()}
    for edit in _later_edits(reading, checkpoint):
        if edit.after.id in careers:
            careers[edit.after.id].keep(edit)
    return {
        key: careers[key].now if key in careers else each for key, each in reading.roster.items()
    }


def _warn_of_later_edits(reading: Reading, checkpoint: Checkpoint, before: Journal) -> None:
    """Warn of hand edits made since the run that is being undone.

    New ranks and new rows are usually meant for the next basho, but would now alter this one.
    """
    edited = [
        f"{field} of {edit.after.shikona}"
        for edit in _later_edits(reading, checkpoint)
        for field in edit.before.differences(edit.after)
    ]
    edited += [
        f"the row of {rikishi.shikona}"
        for key, rikishi in reading.roster.items()
        if key not in before.written
    ]
    if edited:
        reading.problems.warn(
            NOWHERE,
            f"Undo keeps the hand edits made since that run: {some(edited, 4)}. The next "
            f"{run_of(checkpoint.job, checkpoint.basho)} will start from them, so take out any "
            "that are meant for a later basho. You do not need to undo in order to correct a bout "
            "or a prize: just correct it, and sync.",
        )
