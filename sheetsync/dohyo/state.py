"""A bout in progress, as an immutable value that msgspec can store.

It keeps only what happened. Whose move it is, what is open to them and what the bout has cost
are worked out from that, so a stored bout cannot disagree with itself.
"""

from typing import NamedTuple

from msgspec import Struct

from sheetsync.dohyo.bonuses import Bonus, Die
from sheetsync.dohyo.fighter import Fighter
from sheetsync.dohyo.house_rules import HouseRules
from sheetsync.dohyo.strategies import Corner, Prompt
from sheetsync.dohyo.verdicts import Verdict
from sheetsync.league.moves import DEFENSES, FOLLOW_UPS, KIMARITE, TACHIAI, Move
from sheetsync.rules.dice import Rolled

MOVES = TACHIAI | KIMARITE | DEFENSES
_TACHIAI, _DEFENSES = tuple(TACHIAI.values()), tuple(DEFENSES.values())
_BACK_TO_THE_TACHIAI = Verdict.MATTA, Verdict.TORINAOSHI
_FIRST_WINS = Verdict.CRITICAL_TACHIAI, Verdict.WON, Verdict.UPHELD


class SealedMove(Struct, frozen=True):
    """A move that has been made, and is secret until the opponent has made theirs."""

    id: str
    code: str
    die: Die | None = None
    refused: Die | None = None  # A form asked for it, but the rikishi may not use it.


class Throw(Struct, frozen=True):
    """One rikishi's move and roll."""

    id: str
    shikona: str
    code: str
    is_spec: bool
    die: Die | None
    refused: Die | None
    bonuses: tuple[Bonus, ...]
    roll: Rolled[int]

    @property
    def move(self) -> Move:
        return MOVES[self.code]


class Exchange(Struct, frozen=True):
    """One pair of rolls: a round, or a matta."""

    round: int
    first: Throw  # The attacker's or, at the tachiai, the higher.
    second: Throw
    verdict: Verdict
    monoii: int | None = None  # The face of its d10.

    def throw_of(self, rikishi_id: str) -> Throw:
        return self.first if self.first.id == rikishi_id else self.second


class Round(NamedTuple):
    number: int  # From 1 again in a rematch.
    first: Corner  # The attacker or, at the tachiai, east.
    second: Corner
    follows_critical_defense: bool = False


class BoutState(Struct, frozen=True):
    """A bout in progress, which may hold a secret move.

    Show players only `engine.contest_of` it, and their own prompt.
    """

    day: int
    fighters: tuple[Fighter, Fighter]  # East and west.
    rules: HouseRules
    exchanges: tuple[Exchange, ...] = ()
    sealed: SealedMove | None = None

    @property
    def winner(self) -> str | None:
        if not self.exchanges:
            return None
        last = self.exchanges[-1]
        if last.verdict is Verdict.REVERSED:
            return last.second.id
        return last.first.id if last.verdict in _FIRST_WINS else None

    @property
    def waits_for(self) -> tuple[str, ...]:
        """Those who have yet to move in this round, in either order. Nobody, once it is over."""
        if self.winner is not None:
            return ()
        moved = self.sealed.id if self.sealed else None
        return tuple(each.id for each in self.fighters if each.id != moved)

    @property
    def prompts(self) -> dict[str, Prompt]:
        """What is open to each of those whom it waits for, by ID, with the attacker first."""
        if not (waiting := self.waits_for):
            return {}
        number, first, second, _ = self.next_round
        exchange = len(self.exchanges) + 1
        return {
            own.fighter.id: Prompt(own, other, number, exchange, self.open_dice(own.fighter))
            for own, other in ((first, second), (second, first))
            if own.fighter.id in waiting
        }

    @property
    def next_round(self) -> Round:
        east, west = self.fighters
        last = self.exchanges[-1] if self.exchanges else None
        if last is None or last.verdict in _BACK_TO_THE_TACHIAI:
            return Round(1, Corner(east, _TACHIAI), Corner(west, _TACHIAI))
        lead = last.first if last.verdict is Verdict.TACHIAI_WON else last.second
        attacker, defender = (east, west) if lead.id == east.id else (west, east)
        return Round(
            last.round + 1,
            Corner(attacker, FOLLOW_UPS[lead.move]),
            Corner(defender, _DEFENSES),
            last.verdict is Verdict.CRITICAL_DEFENSE,
        )

    def open_dice(self, fighter: Fighter) -> tuple[Die, ...]:
        if carried := self.carried_die(fighter.id):
            return (carried,)
        used = self.dice_used(fighter.id)
        limits = (Die.FOCUS, fighter.focus_dice), (Die.FATIGUE, fighter.fatigue_dice)
        return tuple(die for die, limit in limits if used.count(die) < limit)

    def carried_die(self, rikishi_id: str) -> Die | None:
        """One that was used in a matta, and so goes with the new tachiai, asked for or not."""
        if self.exchanges and self._carries_dice(self.exchanges[-1]):
            return self.exchanges[-1].throw_of(rikishi_id).die
        return None

    def dice_used(self, rikishi_id: str) -> list[Die]:
        """A die that is carried over a matta is paid for once."""
        used, carried = [], None
        for exchange in self.exchanges:
            die = exchange.throw_of(rikishi_id).die
            if die and not carried:
                used.append(die)
            carried = die if self._carries_dice(exchange) else None
        return used

    def _carries_dice(self, exchange: Exchange) -> bool:
        return exchange.verdict is Verdict.MATTA and not self.rules.matta_spends_dice
