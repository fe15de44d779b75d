"""What a bout has come to so far: the rounds that all may see, and its row of Matches."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from string import ascii_lowercase

from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.fighter import Fighter
from sheetsync.dohyo.state import BoutState, Exchange
from sheetsync.dohyo.verdicts import Verdict
from sheetsync.league import moves
from sheetsync.league.bout import Bout, Side

SPECIAL_VARIANT = 90  # The least roll with which a spec wins as a special variant.


@dataclass(frozen=True)
class Contest:
    """A bout so far. It holds no sealed move, so it is safe to show."""

    exchanges: tuple[Exchange, ...]
    bout: Bout
    waits_for: tuple[str, ...] = ()  # Those who have yet to move.

    def forfeited(self) -> "Contest":
        """The row if those who have yet to move forfeit.

        It keeps the rounds, dice and injuries so far.
        """
        if not self.waits_for:
            return self
        present = [side.id for side in self.bout.sides if side.id not in self.waits_for]
        winner, code = (present[0], moves.FUSENSHO) if present else (None, moves.FUSENPAI)
        return Contest(self.exchanges, replace(self.bout, winner=winner, kimarite=code))


def contest_of(state: BoutState, earlier: Iterable[Bout] = ()) -> Contest:
    """The winner's `earlier` bouts of the basho tell which letter a special variant takes."""
    east, west = state.fighters
    kimarite = "" if state.winner is None else _kimarite(state.exchanges[-1], earlier)
    rounds = len(_counted(state, with_mattas=state.rules.matta_is_a_round))
    sides = _costs(state, east, west), _costs(state, west, east)
    bout = Bout(state.day, *sides, state.winner, kimarite, rounds)
    return Contest(state.exchanges, bout, state.waits_for)


def _counted(state: BoutState, with_mattas: bool) -> list[Exchange]:
    return [each for each in state.exchanges if with_mattas or each.verdict is not Verdict.MATTA]


def _costs(state: BoutState, fighter: Fighter, opponent: Fighter) -> Side:
    dice, threshold = state.dice_used(fighter.id), fighter.threshold
    harmful = _counted(state, with_mattas=state.rules.matta_injures)
    faced = (each.throw_of(opponent.id).roll.result for each in harmful)
    return Side(
        fighter.id,
        focus_dice=dice.count(Die.FOCUS),
        fatigue_dice=dice.count(Die.FATIGUE),
        injury_rolls=0 if threshold is None else sum(roll >= threshold for roll in faced),
    )


def _kimarite(last: Exchange, earlier: Iterable[Bout]) -> str:
    if last.verdict is Verdict.CRITICAL_TACHIAI:
        return moves.CRITICAL_TACHIAI
    if last.verdict is Verdict.REVERSED:
        return moves.REVERSAL
    winning, code = last.first, last.first.code
    if not winning.is_spec or winning.roll.result < SPECIAL_VARIANT:
        return code
    taken = {bout.kimarite for bout in earlier if bout.winner == winning.id}
    return code + next((letter for letter in ascii_lowercase if code + letter not in taken), "z")
