"""Stands in for invented players: fights the open bouts of Matches as they would, live."""

import random
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from sheetsync.dohyo import engine
from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.fighter import Fighter, rulebook_bot, step_up
from sheetsync.dohyo.rolling import FreshDice
from sheetsync.dohyo.strategies import Choice, Prompt
from sheetsync.jobs.bouts.current_basho import injuries_among, result_cells
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.bout import Bout, Side
from sheetsync.league.directory import Directory
from sheetsync.league.dohyo_settings import BEST_MOVES
from sheetsync.league.problem import Problems
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.roll import injury_roll
from sheetsync.rules import bouts, injuries
from sheetsync.rules.career import Career
from sheetsync.rules.dice import Dice
from sheetsync.stores.base import Store
from sheetsync.workbook.grid import Value
from sheetsync.workbook.master import MasterSheet, for_a_job
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import common, matches

_DICE = (None,) * 91 + (Die.FOCUS,) * 8 + (Die.FATIGUE,)  # Out of a hundred rolls.
_COMMENTATED = 0.04  # The share of bouts that have a commentator.


class Players:
    """They start from the roster, and keep track of what each bout costs them."""

    def __init__(
        self, store: Store, rng: random.Random, losing_days: Mapping[str, Container[int]] = {}
    ) -> None:
        """Those in `losing_days` win on all other days: a bout is fought until it comes out so."""
        reading = Reading.of(store.read(for_a_job))
        self._store, self._rng, self._setup = store, rng, reading.setup
        self._careers = {key: Career(each) for key, each in reading.roster.items()}
        self._directory = Directory(reading.roster.values())
        self._fated = {self._directory.find(name)[0]: days for name, days in losing_days.items()}
        self._commentators = list(reading.roster)[20:26]
        self._stepped_up: dict[str, tuple[Rikishi, Fighter]] = {}
        self.roster = list(reading.roster.values())
        self.fought: list[Bout] = []

    def fight(self, share: float = 1) -> None:
        """Only about `share` of the bouts, leaving the rest open."""
        base = self._store.read(for_a_job)
        sheet = MasterSheet(base.book, Problems())
        draft, directory = sheet.new_draft(suggest_shikona=False), self._directory
        for row in sheet[matches.TAB].rows_of(self._setup.basho):
            if matches.is_decided(row):
                continue
            pair = [directory.find(row[side.name])[0] for side in (matches.EAST, matches.WEST)]
            for column, value in self._result(row[matches.DAY] or 0, pair, share).items():
                draft.set(row, column, value)
        self._store.write(base, draft.batch, sheet.used)

    def row_for(self, bout: Bout) -> dict[Column[Any], Value]:
        """Fights a bout that is not in Matches yet."""
        name = self._directory.name_to_write
        return {
            common.BASHO: self._setup.basho,
            matches.DAY: matches.day_cell(bout.day),
            matches.EAST.name: name(bout.east.id),
            matches.WEST.name: name(bout.west.id),
            **self._result(bout.day, [side.id for side in bout.sides]),
        }

    def _result(self, day: int, pair: list[str], share: float = 1) -> dict[Column[Any], Value]:
        if self._rng.random() >= share:
            return {}
        values = result_cells(self._bout(day, pair), self._directory)
        free = [key for key in self._commentators if key not in pair]
        if free and self._rng.random() < _COMMENTATED:
            values[matches.COMMENTATORS] = self._directory.name_to_write(self._rng.choice(free))
        return values

    def _bout(self, day: int, pair: list[str]) -> Bout:
        settings, dice = self._setup.settings, FreshDice(self._rng)
        careers = [self._careers.get(key) or Career(rulebook_bot(key)) for key in pair]
        east, west = (self._fighter(each.now) for each in careers)
        strategies = self._choose, self._choose
        while True:
            bout = engine.fight(day, (east, west), strategies, dice, settings, self.fought).bout
            if self._is_as_fated(bout):
                break
        sides = (self._pay(each, bout) for each in careers)
        self.fought.append(replace(bout, east=next(sides), west=next(sides)))
        return self.fought[-1]

    def _fighter(self, rikishi: Rikishi) -> Fighter:
        """Most bouts change nothing about a rikishi, who then steps up as they did before."""
        was, fighter = self._stepped_up.get(rikishi.id, (None, None))
        if was is not rikishi or fighter is None:
            fighter = step_up(rikishi, self._setup.settings)
            self._stepped_up[rikishi.id] = rikishi, fighter
        return fighter

    def _is_as_fated(self, bout: Bout) -> bool:
        for key, losing_days in self._fated.items():
            if key in (bout.east.id, bout.west.id) and not bout.is_playoff:
                return (bout.winner != key) == (bout.day in losing_days)
        return True

    def _pay(self, career: Career, bout: Bout) -> Side:
        """After a live bout the league's bot rolls the injuries, so they go in by name."""
        side, rank, done = bout.side_of(career.now.id), career.now.rank, len(career.effects)
        if rank is None:
            return side
        bouts.pay_focus_dice(career, rank, bout.day, side, Problems())
        bouts.tire(career, rank, bout, side, Problems())
        if not side.injury_rolls:
            return side
        names = [injury_roll(bout.day, each + 1) for each in range(side.injury_rolls)]
        dice = Dice((), lambda _id, _name: self._rng, Problems())
        injuries.roll_injuries(career, bout.day, names, dice, self._setup.settings)
        return replace(side, injuries=injuries_among(career.effects[done:]), injury_rolls=0)

    def _choose(self, prompt: Prompt) -> Choice:
        die = _DICE[int(self._rng.random() * len(_DICE))]
        own, is_careful = prompt.own, self._rng.random() < 0.5
        moves = own.best(self._setup.settings[BEST_MOVES]) if is_careful else own.moves
        return Choice(moves[int(self._rng.random() * len(moves))], die)
