"""One basho's rows, names and dice, as both `sync` and `ready` need them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sheetsync.jobs.core import misreads
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import NewRoll
from sheetsync.league.change import shown
from sheetsync.league.problem import Cell
from sheetsync.league.settings import RATES
from sheetsync.league.words import run_of, some
from sheetsync.replay.journal import Step, Tally
from sheetsync.replay.tallies import add_up
from sheetsync.rules.career import Career
from sheetsync.rules.dice import Dice
from sheetsync.workbook.hoshitori import sources
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.tabs import banzuke, events, matches, rolls, settings, spars

_COUNTED = (events.TAB, banzuke.TAB, spars.TAB)


class BashoRows:
    def __init__(self, planner: Planner, step: Step, current: str) -> None:
        reading = planner.reading
        self._planner, self._step, self._is_current = planner, step, step.is_for(current)
        self.is_past = reading.is_past(step, current)
        self.settings = step.settings if self.is_past else reading.setup.settings
        if self.settings != reading.setup.settings:
            planner.note(f"{step.basho} keeps the settings that it was played under.")
        elif step.settled and any(step.settings[each] != self.settings[each] for each in RATES):
            reading.problems.warn(
                Cell(settings.TAB.name),
                f"The rates have changed since {step.basho} was settled, so it is paid anew. If "
                "they are for the next basho, run `ready` for that instead.",
            )
        elif step.tallies and (changed := self.settings.differences(step.settings)):
            reading.problems.warn(
                Cell(settings.TAB.name),
                f"{some(changed, 3)} changed since the last {run_of(step.job, step.basho)}, so "
                "all of it is worked out again with the new value.",
            )
        self.events = self.of(events.TAB)
        self.directory = step.directory(reading.roster.values())
        for who, shikona in events.pending_shikona(self.events):
            self.directory.expect(who, shikona)
        self.rolls = rolls.read(self.of(rolls.TAB), self.directory)
        self.dice = Dice(self.rolls, planner.chance(step.basho), reading.problems)

    def of(self, tab: Tab, with_unnamed: bool = True) -> list[Row]:
        """Rows with no Basho count only for the current one."""
        table = self._planner.reading.sheet[tab]
        rows = table.rows_of(self._step.basho, with_unnamed and self._is_current)
        return misreads.rows_as_first_read(self._step, rows)

    @property
    def used_rolls(self) -> list[Row]:
        unused = set(self.dice.unused)
        return [row for roll, row in self.rolls.items() if roll not in unused]

    def keep_rolls(self) -> tuple[NewRoll, ...]:
        """Add the dice that this run rolled to the Rolls tab, and return them for the preview."""
        planner, basho = self._planner, self._step.basho
        for roll in self.dice.made:
            rolls.add(planner.draft, planner.reading.sheet[rolls.TAB], basho, roll, self.directory)
        return tuple(
            NewRoll(
                basho,
                each.id,
                self.directory.shikona(each.id),
                each.name,
                each.faces,
                shown(each.result),
                each.formula,
            )
            for each in self.dice.made
        )

    def rely_on(self, used: Mapping[Tab, Sequence[Row]]) -> None:
        """Keep a copy of these rows and of the dice, by which a later run can tell what is lost."""
        planner, step = self._planner, self._step
        sheet = planner.reading.witnesses.sheet  # Faults in a tab that is not needed stop nothing.
        is_a_grid = bool(sources.of_basho(sheet.hoshitori, step.basho))  # It has no rows to copy.
        for tab, rows in used.items():
            if not (is_a_grid and tab in (matches.TAB, events.TAB)):
                planner.sealing.read(step, sheet[tab], rows)
        made = [rolls.line_for(step.basho, roll, self.directory) for roll in self.dice.made]
        planner.sealing.read(step, sheet[rolls.TAB], self.used_rolls, made)
        counts = {tab.name: len(rows) for tab, rows in used.items() if tab in _COUNTED}
        self._step = replace(
            step, rows={**counts, rolls.TAB.name: len(self.used_rolls) + len(made)}
        )

    def played(self, careers: Mapping[str, Career]) -> Step:
        """The step, with the settings that were used and each rikishi's new tallies."""
        tallies: dict[str, tuple[Tally, ...]] = {
            key: add_up(each.effects) for key, each in careers.items()
        }
        return replace(
            self._step,
            settings=self.settings,
            tallies={key: each for key, each in tallies.items() if each},
        )
