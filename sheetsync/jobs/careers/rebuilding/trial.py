"""Trying a step on today's rows, with nothing written and nothing reported."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sheetsync.jobs.careers.basho_rows import BashoRows
from sheetsync.jobs.careers.ready_step import play_ready
from sheetsync.jobs.careers.rebuilding.runs import Line
from sheetsync.jobs.careers.sync_step import play_sync, read_basho
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Asked, Author
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.league.bout import Bout
from sheetsync.league.change import Rule
from sheetsync.league.event import RecoveryDie
from sheetsync.league.problem import Level, Problem, Problems
from sheetsync.league.rikishi import Rikishi
from sheetsync.replay.journal import Job, Journal, Step
from sheetsync.replay.tallies import add_up
from sheetsync.rules.career import Career
from sheetsync.rules.play import Outcome, play
from sheetsync.workbook.master import MasterSheet

_OF_A_BOUT = (Rule.WINS, Rule.LONG_BOUTS, Rule.FOCUS_DICE, Rule.FATIGUE_DICE, Rule.INJURY)


@dataclass(frozen=True)
class Tried:
    step: Step  # With all that only a replay can tell. Its tallies are still the Ledger's.
    differing: frozenset[str]  # Those for whom it gives something else than the Ledger has.
    errors: tuple[Problem, ...]

    @property
    def agrees(self) -> bool:
        return not (self.errors or self.differing)


def own_sheet(reading: Reading) -> MasterSheet:
    """The same workbook, whose problems go nowhere."""
    return MasterSheet(reading.sheet.book, Problems(), lambda _book, _said: reading.sheet.said)


@dataclass(frozen=True)
class Trial:
    """Replays a step at one position in a journal, to compare the result with the Ledger."""

    reading: Reading
    journal: Journal
    place: int
    lines: Sequence[Line]  # All that the Ledger has of that step.

    def of(self, step: Step) -> Tried:
        earlier = self.journal.steps[: self.place]
        if step.job is Job.READY:
            planner = self._planner(step)
            sign_ups = SignUps(planner.reading, None)
            played = play_ready(planner, step, earlier, sign_ups, self._current, is_open=False)
            filled, careers = played.step, played.outcome.careers
        else:
            paid = self.as_paid(step)
            step = replace(step, applied=paid.applied)
            planner = self._planner(step)
            played = play_sync(
                planner, step, earlier, SignUps(planner.reading, None), self._current
            )
            filled = replace(played.step, applied=paid.applied, bouts=step.bouts)
            if not (step.settled and played.step.settled):
                filled = replace(filled, results=step.results, commentators=frozenset())
            careers = paid.careers
        filled = replace(filled, tallies=step.tallies, settled=step.settled)
        errors = (each for each in planner.reading.problems if each.level is Level.ERROR)
        return Tried(filled, self._differing(step, careers), tuple(errors))

    def as_paid(self, step: Step) -> Outcome:
        """A sync, without the bouts and Recovery Dice that were entered after its last run."""
        planner, earlier = self._planner(step), self.journal.steps[: self.place]
        rows, sign_ups = BashoRows(planner, step, self._current), SignUps(planner.reading, None)
        basho, _ = read_basho(planner.reading, step, earlier, sign_ups, rows)
        turns = _days_told(self.lines)
        turns |= {(key, turn) for key, each in step.applied.items() for turn in each}
        used = {each.change.id for each in self.lines if "Die used after" in each.change.why}
        used |= {key for key, turn in turns if turn.startswith(Rule.RECOVERY_DIE)}
        events = tuple(
            each
            for each in basho.events
            if step.settled or each.id in used or not isinstance(each, RecoveryDie)
        )

        def is_untold(bout: Bout) -> bool:
            return not any((side.id, str(bout.day)) in turns for side in bout.sides)

        def would_show(bout: Bout) -> bool:
            return bout.winner in step.opening and not basho.is_counted(bout.day)

        def played(likeliest: list[Bout]) -> Outcome:
            late = set(map(id, likeliest[step.bouts :]))
            bouts = (
                replace(each, winner=None, kimarite="") if id(each) in late else each
                for each in basho.bouts
            )
            paid = replace(basho, bouts=tuple(bouts), events=events)
            return play(step.opening, paid, rows.dice, Problems())

        # Runs says how many bouts were paid, but one that moved nothing is in no Why. It was either
        # fought early, or has a winner who gets nothing.
        outcomes = [played(sorted(basho.decided, key=is_untold))]
        if len(basho.decided) > step.bouts:
            outcomes.append(
                played(sorted(basho.decided, key=lambda each: (is_untold(each), would_show(each))))
            )
        return min(outcomes, key=lambda each: len(self._differing(step, each.careers)))

    @property
    def _current(self) -> str:
        """The basho that rows with no Basho belong to. A settled one has named all of its own."""
        last = self.journal.steps[-1]
        return "" if last.settled else last.basho

    def _planner(self, step: Step) -> Planner:
        steps = self.journal.steps
        journal = replace(
            self.journal, steps=(*steps[: self.place], step, *steps[self.place + 1 :])
        )
        sheet = own_sheet(self.reading)
        reading = replace(self.reading, sheet=sheet, stored=journal, found=journal, edits=())
        return Planner(reading, Asked(Author("", datetime.fromtimestamp(0, UTC)), "trial"))

    def _differing(self, step: Step, careers: Mapping[str, Career]) -> frozenset[str]:
        closing: dict[str, Rikishi] = dict(self.journal.written)
        for later in reversed(self.journal.steps[self.place + 1 :]):
            closing |= later.opening
        return frozenset(
            key
            for key, career in careers.items()
            if career.now != closing[key] or add_up(career.effects) != step.tallies.get(key, ())
        )


def _days_told(lines: Sequence[Line]) -> set[tuple[str, str]]:
    """Each ID and day that a Why names, as in `+1 a win: days 1, 2, 5 (by forfeit)`."""
    return {
        (line.change.id, day)
        for line in lines
        if line.change.rule in _OF_A_BOUT
        for told in re.findall(r": days? ([0-9, ]+)", re.sub(r" \(.*?\)", "", line.change.why))
        for day in re.findall("[0-9]+", told)
    }
