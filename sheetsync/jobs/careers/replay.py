"""Running the journal again from one step on, and finding what differs from the roster."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import NewRoll
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.change import Change, Rule
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.league.words import some
from sheetsync.replay.journal import Job, Journal, Step
from sheetsync.replay.tallies import LedgerLine, chain, lines_due
from sheetsync.rules.play import Outcome
from sheetsync.rules.readying.ready import Readiness
from sheetsync.workbook.tabs import roster

_TOO_EARLY = (
    " If it is for the next basho, put the old one back until this one is settled, or its titles "
    "and History will go by the new rank."
)


@dataclass(frozen=True)
class Played:
    step: Step
    outcome: Outcome | Readiness
    rolls: tuple[NewRoll, ...]


@dataclass(frozen=True)
class Replayed:
    journal: Journal
    changes: tuple[Change, ...]
    played: tuple[Played, ...]


def replay(
    planner: Planner, journal: Journal, start: int, play: Callable[[Step, Sequence[Step]], Played]
) -> Replayed:
    reading = planner.reading
    steps, played = list(journal.steps), []
    closing: dict[str, Rikishi] = {}
    lines: dict[str, list[LedgerLine]] = defaultdict(list)
    for place in range(start, len(steps)):
        step = steps[place]
        planner.progress(f"Working out {step.basho}")
        opening = {key: closing.get(key, rikishi) for key, rikishi in step.opening.items()}
        played.append(play(replace(step, opening=opening), steps[:place]))
        steps[place] = played[-1].step
        for key, career in played[-1].outcome.careers.items():
            closing[key] = career.now
            lines[key] += lines_due(step.basho, career.effects, step.tallies.get(key, ()))

    basho = steps[start].basho
    changes = tuple(
        change
        for key, rikishi in closing.items()
        for change in chain(journal.written[key], rikishi, lines[key], basho)
    )
    journal = replace(journal, steps=tuple(steps), written={**journal.written, **closing})
    _refuse_missing_rows(reading, changes)
    if start < len(reading.stored.steps):
        _warn_of_edits(reading, steps[start:], changes)
    return Replayed(journal, changes, tuple(played))


def _refuse_missing_rows(reading: Reading, changes: tuple[Change, ...]) -> None:
    if reading.problems.has_errors:  # A row that seems to be missing may only be unreadable.
        return
    for change in changes:
        if change.id not in reading.roster:
            reading.problems.error(
                Cell(reading.sheet[roster.TAB].grid.name),
                f"The row of {change.shikona} ({change.id}) is gone, but {change.basho} changes "
                "it. Copy it back from a backup. To take someone out, set Status to Retired.",
            )


def _warn_of_edits(reading: Reading, steps: list[Step], changes: tuple[Change, ...]) -> None:
    """Warn of hand edits that may not do what the gyoji meant.

    A number that was mended by hand, and whose cause is now corrected too, is mended twice. A new
    rank does not apply to bouts that were already synced.
    """
    changed = {(each.id, each.field): each for each in changes if each.rule != Rule.HAND_EDIT}
    rewarded = {(each.id, each.field) for each in changes if each.rule == Rule.REWARD}
    # An edit made before a sign-up usually gives points to spend, so `ready` is expected to change
    # the same field. Only a Reward event is likely to duplicate such an edit.
    readying = {edit for step in steps if step.job is Job.READY for edit in step.edits}
    fought = steps[-1].applied if steps[-1].job is Job.SYNC else {}
    reranked = []
    for edit in (edit for step in steps for edit in step.edits if edit.after.id in reading.roster):
        is_new = edit.run == reading.next_run
        for field in edit.before.differences(edit.after):
            change = changed.get((edit.after.id, field))
            is_rewarded = (edit.after.id, field) in rewarded and edit in readying
            if change and (
                edit.settled or is_rewarded or (is_new and (edit.applied or edit not in readying))
            ):
                reading.problems.warn(
                    reading.at(change.id, field),
                    f"{field} of {change.shikona} was edited by hand, and this run changes it too "
                    f"({change.rule}). Both changes count. If they are for the same thing, it is "
                    "paid twice, and you should take back the hand edit.",
                )
            is_reranked = field is Field.RANK and edit.before.rank and edit.after.rank
            if is_reranked and is_new and edit.after.id in fought:
                reranked.append(edit.after)
    if reranked:
        early = "" if reading.stored.steps[-1].settled else _TOO_EARLY
        names = some([each.shikona for each in reranked], 4)
        reading.problems.warn(
            reading.at(reranked[0].id, Field.RANK),
            f"The new Rank of {names} counts from now on. If {steps[-1].basho} was fought at that "
            f'rank, add an Opening value event such as "Rank {reranked[0].rank}".{early}',
        )
