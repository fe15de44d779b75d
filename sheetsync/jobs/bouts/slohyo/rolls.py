"""A slohyo's dice. Each roll is kept in Rolls with its move, so a round once played stands."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count, pairwise, product, takewhile

from sheetsync.dohyo.bonuses import DICE, Die
from sheetsync.dohyo.fighter import Fighter
from sheetsync.dohyo.state import BoutState, Exchange
from sheetsync.dohyo.strategies import Choice, Prompt
from sheetsync.dohyo.verdicts import MONOII_DIE
from sheetsync.jobs.bouts.current_basho import CurrentBasho
from sheetsync.jobs.bouts.slohyo.order import Order
from sheetsync.jobs.core.preview import NewRoll
from sheetsync.league.advice import Advice
from sheetsync.league.bout import Bout
from sheetsync.league.dohyo_settings import MATTA_SPENDS_DICE
from sheetsync.league.moves import TACHIAI
from sheetsync.league.roll import Roll, bout_roll
from sheetsync.league.words import counted, fold
from sheetsync.replay.seal import key_of_bout
from sheetsync.rules.dice import Formula, Rolled
from sheetsync.workbook.reading.table import Row, quoted
from sheetsync.workbook.tabs import common, rolls
from sheetsync.workbook.values import cells

_PER_PLAYOFF = 100  # Two who meet twice in a playoff number their second bout's rolls from 101.
_ANY_MOVE = Formula(DICE, 200)  # Larger dice than any move has.
_TACHIAI = set(map(fold, TACHIAI))


@dataclass(frozen=True)
class LiveRounds:
    """What was rolled in a live bout before it was cancelled. Only the Discord bot has it."""

    key: str
    rolls_before: int
    state: BoutState


class RollBook:
    """The bout rolls that the Rolls tab has for this basho, and those that this run adds."""

    def __init__(self, current: CurrentBasho) -> None:
        self.current = current
        self.chance = current.planner.chance(current.basho.name)
        self.made: list[NewRoll] = []
        self._rows: dict[tuple[str, str, str | None], Row] = {}
        directory = current.directory
        for row in current.rows.of(rolls.TAB):
            name = rolls.bout_roll_in(row)
            if not (name and (row.has(rolls.DICE) or row.has(rolls.RESULT))):
                continue
            who = row.rikishi(common.SHIKONA, directory)
            against = row.rikishi(rolls.AGAINST, directory) if row.has(rolls.AGAINST) else None
            first = self._rows.setdefault((who, name, against), row) if who else row
            if first is not row:
                row.fault(
                    rolls.ROLL, Advice("This roll is in ", first.seen_from(row), " too. Keep one.")
                )

    def find(self, who: str, name: str, against: str) -> Row | None:
        return self._rows.get((who, name, against)) or self._rows.get((who, name, None))

    def open_bouts(self, order: Order, cancelled: Iterable[LiveRounds] = ()) -> list["BoutDice"]:
        """Each undecided bout's dice. The Focus that any has spent so far is set aside."""
        cups = [BoutDice(self, bout) for bout in self.current.basho.bouts if not bout.is_decided]
        states = {(each.key, each.rolls_before): each.state for each in cancelled}
        for dice in cups:
            if dice.has_begun:
                for side in dice.bout.sides:
                    order.hold(dice.bout, side.id, dice.focus_dice_on_record(side.id))
            elif states and (state := states.get((dice.key, dice.rolls_before))):
                dice.live = state.exchanges
                for side in dice.bout.sides:
                    order.hold(dice.bout, side.id, state.dice_used(side.id).count(Die.FOCUS))
        return cups

    def keep(self, roll: Roll, against: str, choice: Choice | None) -> None:
        planner, directory = self.current.planner, self.current.directory
        basho, total = self.current.basho.name, sum(roll.faces)
        line = rolls.line_for(basho, roll, directory)
        line[rolls.AGAINST] = directory.name_to_write(against)
        line[rolls.MOVE] = told(choice) if choice else ""
        planner.draft.append(planner.reading.sheet[rolls.TAB], line)
        shikona = directory.shikona(roll.id)
        self.made.append(
            NewRoll(basho, roll.id, shikona, roll.name, roll.faces, total, roll.formula)
        )


def told(choice: Choice) -> str:
    return ", ".join(filter(None, (choice.move.name, choice.die)))


@dataclass
class BoutDice:
    """One bout's dice: a roll that is in Rolls is used again, and a new one is added there."""

    book: RollBook
    bout: Bout
    live: tuple[Exchange, ...] = ()  # Rolled before it was cancelled, and not yet in Rolls.
    _is_sealed: bool = field(default=False, init=False)

    @property
    def key(self) -> str:
        bout = self.bout
        return key_of_bout(self.book.current.basho.name, bout.day, bout.east.id, bout.west.id)

    @property
    def rolls_before(self) -> int:
        pair = {side.id for side in self.bout.sides}
        rows = sorted(
            each.east.at
            for each in self.book.current.basho.bouts_of(self.bout.east.id)
            if each.day == self.bout.day and {side.id for side in each.sides} == pair
        )
        return _PER_PLAYOFF * rows.index(self.bout.east.at)

    def name(self, exchange: int, is_monoii: bool = False) -> str:
        return bout_roll(self.bout.day, self.rolls_before + exchange, is_monoii)

    def row(self, who: str, exchange: int, is_monoii: bool = False) -> Row | None:
        return self.book.find(who, self.name(exchange, is_monoii), self.bout.opponent_of(who))

    @property
    def has_begun(self) -> bool:
        return all(self.row(side.id, 1) for side in self.bout.sides)

    def keep_secret(self) -> None:
        """Checks every typed roll now, and against no move's dice.

        Otherwise an error would give away a sealed move's bonus, or how far the bout goes.
        """
        self._is_sealed, before = True, self.rolls_before
        for number, is_monoii in product(range(1, _PER_PLAYOFF + 1), (False, True)):
            name = bout_roll(self.bout.day, before + number, is_monoii)
            formula = MONOII_DIE if is_monoii else _ANY_MOVE
            for side in self.bout.sides:
                if row := self.book.find(side.id, name, self.bout.opponent_of(side.id)):
                    _as_recorded(row, name, formula, formula.sides)

    def focus_dice_on_record(self, who: str) -> int:
        rows = takewhile(bool, (self.row(who, exchange) for exchange in count(1)))
        throws = [set(map(fold, row[rolls.MOVE])) for row in rows if row]
        if not self.book.current.settings[MATTA_SPENDS_DICE]:
            # Only a matta puts one tachiai after another, and its die holds for the next.
            with_next = pairwise([*throws, set()])
            throws = [one for one, then in with_next if not (one & _TACHIAI and then & _TACHIAI)]
        return sum(fold(Die.FOCUS) in each for each in throws)

    def on_record(self, prompt: Prompt) -> Choice | None:
        if prompt.exchange <= len(self.live):
            throw = self.live[prompt.exchange - 1].throw_of(prompt.own.fighter.id)
            return Choice(throw.move, throw.die, is_on_record=True)
        row = self.row(prompt.own.fighter.id, prompt.exchange)
        words = set(map(fold, row[rolls.MOVE])) if row else set()
        move = next((each for each in prompt.own.moves if fold(each.name) in words), None)
        die = next((each for each in Die if fold(each) in words), None)
        return Choice(move, die, is_on_record=True) if move else None

    def chance(self, who: str, name: str) -> random.Random:
        return self.book.chance(who, f"{name} against {self.bout.opponent_of(who)}")

    def throw(
        self, fighter: Fighter, exchange: int, formula: Formula, choice: Choice | None
    ) -> Rolled[int]:
        name = self.name(exchange, is_monoii=choice is None)
        row = self.row(fighter.id, exchange, is_monoii=choice is None)
        sides = _ANY_MOVE.sides if self._is_sealed and choice else formula.sides
        if row and (rolled := _as_recorded(row, name, formula, sides)):
            return rolled
        live = self.live[exchange - 1] if exchange <= len(self.live) else None
        if live and choice:
            seen = live.throw_of(fighter.id).roll
            faces, notation = seen.faces, seen.formula
        elif live and live.monoii:
            faces, notation = (live.monoii,), str(formula)
        else:
            faces, notation = formula.roll(self.chance(fighter.id, name)), str(formula)
        roll = Roll(fighter.id, name, faces, sum(faces), notation)
        self.book.keep(roll, self.bout.opponent_of(fighter.id), choice)
        return Rolled(sum(faces), notation, faces)


def _as_recorded(row: Row, name: str, formula: Formula, sides: int) -> Rolled[int] | None:
    """Read by the row's Formula, as an injury since then may have changed the rikishi's dice."""
    notation = cells.text(row.raw(rolls.FORMULA))
    sides = int(found[1]) if (found := re.match(r"\d+d(\d{1,3})\b", notation)) else sides
    notation = notation if re.fullmatch(r"\d+d\d+( ir\d+)?", notation) else str(formula)
    if not row.has(rolls.DICE):
        total = row.read(rolls.RESULT, cells.whole(formula.dice, formula.dice * sides), 0)
        return Rolled(total, notation, ()) if total else None
    # A spreadsheet makes a number of a monoii's one face.
    faces: tuple[int, ...] = row.read(rolls.DICE, lambda value: cells.faces(cells.text(value)), ())
    if len(faces) == formula.dice and all(1 <= face <= sides for face in faces):
        return Rolled(sum(faces), notation, faces)
    if faces:
        wanted = f"{counted(formula.dice, 'face')} from 1 to {sides}"
        row.fault(rolls.DICE, f"Dice is {quoted(row.raw(rolls.DICE))}, but {name} needs {wanted}.")
    return None
