"""One part of a slohyo form as a player fills it in, with only legal choices open at each step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.strategies import Choice, PartOne, PartTwo
from sheetsync.league.moves import DEFENSES, FOLLOW_UPS, KIMARITE, TACHIAI, Move

LONGEST_LIST = 5
_LATER_ROUNDS = tuple(map(str, range(3, 13)))


class Question(StrEnum):
    TACHIAI = "tachiai"
    KIMARITE = "kimarite"
    DEFENSE = "defense"


@dataclass(frozen=True)
class Picks:
    """By the moves' codes. A die goes with a question in part 1, and with a round in part 2."""

    part: int
    focus_dice: int = 0  # As many as this part can use.
    fatigue_dice: int = 0
    opening: tuple[str, ...] = ()  # In part 2, the kimarite that may be open in round 3.
    tachiai: tuple[str, ...] = ()
    kimarite: tuple[str, ...] = ()
    defense: tuple[str, ...] = ()
    dice: tuple[tuple[str, Die], ...] = ()

    @property
    def questions(self) -> tuple[Question, ...]:
        """In the order of asking. The kimarite is last, as earlier moves limit its stances."""
        return tuple(Question) if self.part == 1 else (Question.DEFENSE, Question.KIMARITE)

    def answer(self, question: Question) -> tuple[str, ...]:
        codes: tuple[str, ...] = getattr(self, question)
        return codes

    @property
    def is_complete(self) -> bool:
        return all(map(self.answer, self.questions))

    def open_moves(self, question: Question) -> list[Move]:
        if question is not Question.KIMARITE:
            return list((TACHIAI if question is Question.TACHIAI else DEFENSES).values())
        leads = (
            map(TACHIAI.get, self.tachiai) if self.part == 1 else map(DEFENSES.get, self.defense)
        )
        led_to = {move.code for lead in leads if lead for move in FOLLOW_UPS[lead]}
        return [move for code, move in KIMARITE.items() if code in {*led_to, *self.opening}]

    def with_move(self, question: Question, place: int, code: str) -> "Picks":
        """The move goes at that place in its list, so the same choice twice changes nothing."""
        longest = 1 if self.part == 1 else LONGEST_LIST
        if place >= longest or code not in (each.code for each in self.open_moves(question)):
            return self
        codes = (*self.answer(question)[:place], code)
        picks = replace(self, **{question.value: codes})  # type: ignore[arg-type]
        still_open = {each.code for each in picks.open_moves(Question.KIMARITE)}
        return replace(picks, kimarite=tuple(each for each in picks.kimarite if each in still_open))

    @property
    def open_dice(self) -> list[tuple[str, Die]]:
        """Those that can be added to the ones chosen."""
        limits = {Die.FOCUS: self.focus_dice, Die.FATIGUE: self.fatigue_dice}
        return [
            (slot, die)
            for slot in self._slots
            for die in Die
            if slot not in dict(self.dice)
            and _spent((*self.dice, (slot, die)), die, max) <= limits[die]
        ]

    def with_die(self, slot: str, die: Die | None) -> "Picks":
        """None takes a die off."""
        chosen = dict(self.dice)
        if die is None:
            chosen.pop(slot, None)
        elif (slot, die) in self.open_dice:
            chosen[slot] = die
        return replace(self, dice=tuple((e, chosen[e]) for e in self._slots if e in chosen))

    def emptied(self) -> "Picks":
        return replace(self, tachiai=(), kimarite=(), defense=(), dice=())

    def for_part_2(self) -> "Picks":
        """What this part 1 leaves open, before anyone knows who will attack in round 2."""
        return Picks(
            2,
            max(0, self.focus_dice - _spent(self.dice, Die.FOCUS, min)),
            max(0, self.fatigue_dice - _spent(self.dice, Die.FATIGUE, min)),
            tuple(move.code for move in FOLLOW_UPS[DEFENSES[self.defense[0]]]),
        )

    def as_part_one(self) -> PartOne:
        moves, dice = TACHIAI | KIMARITE | DEFENSES, dict(self.dice)
        return PartOne(*(Choice(moves[self.answer(e)[0]], dice.get(e)) for e in Question))

    def as_part_two(self) -> PartTwo:
        return PartTwo(
            tuple(KIMARITE[code] for code in self.kimarite),
            tuple(DEFENSES[code] for code in self.defense),
            {int(slot): die for slot, die in self.dice},
        )

    @property
    def _slots(self) -> tuple[str, ...]:
        return tuple(map(str, Question)) if self.part == 1 else _LATER_ROUNDS


def _spent(dice: Iterable[tuple[str, Die]], die: Die, either: Callable[[int, int], int]) -> int:
    """How many of that die the form uses.

    Round 2 plays the kimarite or the defense, never both, so `either` combines those two.
    """
    slots = {slot for slot, each in dice if each is die}
    in_round_2 = either(Question.KIMARITE in slots, Question.DEFENSE in slots)
    return len(slots - {Question.KIMARITE, Question.DEFENSE}) + in_round_2
