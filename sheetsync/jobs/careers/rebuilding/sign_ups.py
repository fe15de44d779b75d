"""What the journal remembered of the sign-ups: which were used up, and which were accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from sheetsync.jobs.careers.rebuilding.runs import Line, Run
from sheetsync.league.attributes import NO_STATS, Attribute, Stats
from sheetsync.league.change import Rule
from sheetsync.league.directory import Directory
from sheetsync.league.readying import Readied, Wishes
from sheetsync.league.rikishi import Field
from sheetsync.league.words import basho_key
from sheetsync.replay.journal import Job, Journal, Step, UsedUpTo
from sheetsync.rules.readying.degeiko import POINTS_PER_FOCUS
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import sign_up

_OF_A_SIGN_UP = (Rule.REST, Rule.LEVELS, Rule.MOMENTUM_PLACED, Rule.HEYA_BONUS)


@dataclass(frozen=True)
class _Watched(sign_up.Window):
    marks: dict[str, list[UsedUpTo]] = field(default_factory=dict)

    def take(
        self, who: str, rows: list[Row], when: dict[Row, datetime]
    ) -> tuple[list[Row], UsedUpTo]:
        taken, last = super().take(who, rows, when)
        self.marks[who] = [
            UsedUpTo(),
            *map(UsedUpTo, sorted({when[row] for row in rows if row in when})),
            *(UsedUpTo(last.time, last.untimed[: n + 1]) for n in range(len(last.untimed))),
        ]
        return taken, last


def possible_marks(sheet: MasterSheet, directory: Directory) -> dict[str, list[UsedUpTo]]:
    """For each who has answers with no Basho: the mark before the first, and after each."""
    window = _Watched()
    sign_up.read(sheet[sign_up.TAB], "", window, directory, sheet.setup.date_order)
    return {key: marks for key, marks in window.marks.items() if len(marks) > 1}


def with_marks(
    journal: Journal, older: Journal, possible: dict[str, list[UsedUpTo]], runs: Sequence[Run]
) -> Journal:
    """Mark each basho's answers. A mark that was locked in the older journal stands."""
    order = list(dict.fromkeys(basho_key(run.basho) for run in runs if run.is_replayed))
    steps = list(journal.steps)
    for place, step in enumerate(steps):
        if step in older.steps or basho_key(step.basho) not in order:
            continue
        until, after = _likely_marks(possible, runs, step.basho), step.answers.after
        if (synced := older.find(Job.SYNC, step.basho)) is not None:
            old = older.steps[synced]
            locked = old.opening if old.settled else old.applied
            until = {key: each for key, each in until.items() if key not in locked}
            until |= {key: each for key, each in old.answers.until.items() if key in locked}
        elif not after and (count := order.index(basho_key(step.basho))):
            after = _likely_marks(possible, runs, order[count - 1])
        until = {key: each for key, each in until.items() if each != UsedUpTo()}
        answers = replace(step.answers, after=after, until=step.answers.until | until)
        steps[place] = replace(step, answers=answers)
    return replace(journal, steps=tuple(steps))


def _likely_marks(
    possible: dict[str, list[UsedUpTo]], runs: Sequence[Run], basho: str
) -> dict[str, UsedUpTo]:
    """How far `basho` had used each rikishi's answers: up to the sync of their first bout.

    Where the times do not tell, each later basho is taken to have one answer.
    """
    played = [run for run in runs if run.is_replayed]
    order = list(dict.fromkeys(basho_key(run.basho) for run in played))
    own = [run for run in played if basho_key(run.basho) == basho_key(basho)]
    later = len(order) - 1 - order.index(basho_key(basho))
    ended = next((run for run in own if run.settles), own[-1])
    locked = {
        line.change.id: run
        for run in reversed(own)
        for line in run.lines
        if run.job == Job.SYNC and not line.is_typed and line.change.rule != Rule.COMMENTARY
    }
    found = {}
    for key, marks in possible.items():
        time, last = locked.get(key, ended).time, marks[-1]
        if time and last.time and not last.untimed and last.time > (played[0].time or time):
            count = sum(each.time < time + timedelta(minutes=1) for each in marks if each.time)
        else:
            count = max(0, len(marks) - 1 - later)
        found[key] = marks[count]
    return found


def accepted(step: Step, key: str, lines: Sequence[Line]) -> Readied | None:
    """A sign-up that gives what the Ledger has for this rikishi, if it shows one."""
    paid = {(each.field, each.rule): each.amount for each in step.tallies.get(key, ())}
    if not any(
        rule in _OF_A_SIGN_UP or (rule == Rule.DEGEIKO and name is not Field.DEGEIKO)
        for name, rule in paid
    ):
        return None
    aims = (
        each.new for each in reversed(lines) if (each.change.id, each.field) == (key, Field.TOWARD)
    )

    def number(name: Field, rule: Rule) -> int:
        return amount if isinstance(amount := paid.get((name, rule)), int) else 0

    levels = Stats(*(number(Field.trained(each), Rule.LEVELS) for each in Attribute))
    placed = paid.get((Field.BOOSTS, Rule.MOMENTUM_PLACED))
    points = POINTS_PER_FOCUS * number(Field.FOCUS, Rule.DEGEIKO)
    wishes = Wishes(
        training=levels,
        rest=-number(Field.TP, Rule.REST),
        toward=next(aims, step.opening[key].toward),
        momentum=placed if isinstance(placed, Stats) else NO_STATS,
        degeiko=max(0, points + number(Field.DEGEIKO, Rule.DEGEIKO)),
    )
    return Readied(wishes, levels)
