"""The current basho as a sync would read it now, for the jobs that make and decide its bouts."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

from sheetsync.dohyo.entrants import Entrant, blocks, entrant
from sheetsync.dohyo.fighter import rulebook_bot
from sheetsync.jobs.bouts.card import CardBout
from sheetsync.jobs.careers.basho_rows import BashoRows
from sheetsync.jobs.careers.new_steps import with_sync_step
from sheetsync.jobs.careers.sync_step import read_basho
from sheetsync.jobs.core.passed_over import warn_of_slips
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.jobs.core.which_basho import current_basho, is_settled
from sheetsync.league.attributes import Attribute, Injury, Stats
from sheetsync.league.bout import Bout
from sheetsync.league.change import Rule
from sheetsync.league.directory import Directory
from sheetsync.league.event import OpeningValue
from sheetsync.league.problem import NotFoundError, Problems, WorkbookError
from sheetsync.league.rikishi import MAX_FATIGUE, Field, Rikishi
from sheetsync.league.words import counted
from sheetsync.replay.journal import Job, Step
from sheetsync.rules.basho import Basho
from sheetsync.rules.bouts import FATIGUE_PER_DIE, fatigue_for
from sheetsync.rules.career import Effect
from sheetsync.rules.injuries import DIE_DROP_AT
from sheetsync.rules.progress import Progress
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import matches

Block: TypeAlias = int | Literal["playoff"]


class CurrentBasho:
    def __init__(
        self, planner: Planner, step: Step, earlier: Sequence[Step], signup: Snapshot | None
    ) -> None:
        reading = planner.reading
        self.planner, self.reading, self.step = planner, reading, step
        self.rows = BashoRows(planner, step, step.basho)
        self.basho, answers = read_basho(
            reading, step, earlier, SignUps(reading, signup), self.rows
        )
        planner.note(*answers.notes)
        self.directory, self.settings = self.rows.directory, self.rows.settings
        self._bout_rows = {row.at(matches.EAST.name): row for row in self.rows.of(matches.TAB)}
        self._places = {at: place for place, at in enumerate(self._bout_rows)}

    def place_of(self, bout: Bout) -> int:
        """The bout's position among the rows of Matches, which may lie in several tabs."""
        return self._places[bout.east.at]

    def row_of(self, bout: Bout) -> Row:
        return self._bout_rows[bout.east.at]

    def opening(self, rikishi_id: str) -> Rikishi:
        return self.step.opening.get(rikishi_id) or rulebook_bot(rikishi_id)

    def entrants(self, basho: Basho | None = None) -> dict[str, Entrant]:
        """`basho` is this one with more in it than the sheet has yet."""
        basho = basho or self.basho
        found = (
            entrant(rikishi, basho, self.is_exhausted(key, basho))
            for key, rikishi in self.reading.roster.items()
        )
        return {each.id: each for each in found if each}

    def is_exhausted(self, rikishi_id: str, basho: Basho) -> bool:
        """Whether the decided bouts, synced or not, take this rikishi to the fatigue limit.

        A cheap upper bound rules out most rikishi, and only the rest are played through.
        """
        opening = self.opening(rikishi_id)
        bouts = [bout for bout in basho.bouts_of(rikishi_id) if bout.is_decided]
        sides = [bout.side_of(rikishi_id) for bout in bouts]
        # The most that injuries can add.
        most = max(opening.fatigue, opening.base_fatigue) + DIE_DROP_AT
        most += sum(fatigue_for(bout.rounds) for bout in bouts)
        most += FATIGUE_PER_DIE * sum(side.fatigue_dice for side in sides)
        is_edited = any(edit.after.id == rikishi_id for edit in basho.edits)
        if most < MAX_FATIGUE and not (is_edited or basho.events_of(rikishi_id, OpeningValue)):
            return False
        progress = self.progress(rikishi_id, basho)
        for bout, side in zip(bouts, sides, strict=True):
            progress.fight(bout, side, None)
        return progress.exhausted

    def progress(self, rikishi_id: str, basho: Basho) -> Progress:
        """The rikishi's state at the start of `basho`. Problems are left for `sync` to report."""
        progress = Progress(self.opening(rikishi_id), basho, self.rows.dice, Problems())
        progress.open()
        return progress

    def on_the_card(self, bout: Bout) -> CardBout:
        east, west = (self.directory.shikona(side.id) for side in bout.sides)
        winner = self.directory.shikona(bout.winner) if bout.winner else ""
        return CardBout(matches.day_cell(bout.day), east, west, winner, bout.kimarite, bout.rounds)


def read_current_basho(planner: Planner, signup: Snapshot | None = None) -> CurrentBasho | None:
    """Read the current basho. Returns None if the workbook has errors, or no roster."""
    reading = planner.reading
    name = current_basho(reading, None)
    journal = with_sync_step(reading, name, name) if reading.has_roster() else None
    if journal is None:
        return None
    warn_of_slips(reading, name)
    place = journal.find(Job.SYNC, name)
    assert place is not None
    current = CurrentBasho(planner, journal.steps[place], journal.steps[:place], signup)
    return None if reading.problems.has_errors else current


def basho_in_play(planner: Planner) -> CurrentBasho:
    """For a player, who should not be told of errors merely because a league has just moved in."""
    if current := read_current_basho(planner):
        return current
    reading = planner.reading
    name = current_basho(reading, None)
    if is_settled(reading, name) and reading.found.find(Job.SYNC, name) is None:
        raise NotFoundError(f"{name} is over, and the next basho has no torikumi yet.")
    raise WorkbookError(reading.problems)


def block_days(current: CurrentBasho, block: int) -> range:
    every = blocks(current.settings)
    if not 1 <= block <= len(every):
        shape = "-".join(str(len(days)) for days in every)
        raise NotFoundError(
            f"There is no block {block}: the basho has {counted(len(every), 'block')}, of {shape} "
            "days."
        )
    return every[block - 1]


def injuries_among(effects: Iterable[Effect]) -> tuple[Injury, ...]:
    """The injuries that these effects of a bout add."""
    amounts = (e.amount for e in effects if e.rule is Rule.INJURY and e.field is Field.INJURIES)
    lists = (amount for amount in amounts if isinstance(amount, Stats))
    return tuple(Injury(each, hurt[each]) for hurt in lists for each in Attribute if hurt[each])


def result_cells(bout: Bout, directory: Directory) -> dict[Column[Any], Value]:
    """The cells of Matches that hold a bout's result and what it cost each rikishi."""
    cells: dict[Column[Any], Value] = {
        matches.WINNER: directory.name_to_write(bout.winner) if bout.winner else "",
        matches.KIMARITE: bout.kimarite,
        matches.ROUNDS: bout.rounds or "",
    }
    for side, columns in zip(bout.sides, (matches.EAST, matches.WEST), strict=True):
        cells[columns.focus_dice] = side.focus_dice or ""
        cells[columns.fatigue_dice] = side.fatigue_dice or ""
        cells[columns.injuries] = side.injury_rolls or ", ".join(map(str, side.injuries))
    return cells
