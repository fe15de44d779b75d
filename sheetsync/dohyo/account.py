"""A bout told round by round, for Discord."""

from collections.abc import Iterator

from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.contest import Contest
from sheetsync.dohyo.state import Exchange, Throw
from sheetsync.dohyo.verdicts import Verdict
from sheetsync.league import moves
from sheetsync.league.bout import Side
from sheetsync.league.words import counted, for_discord
from sheetsync.rules.bouts import fatigue_for

_TOLD = {
    Verdict.MATTA: "Matta! They start again.",
    Verdict.TACHIAI_WON: "{first} takes the attack.",
    Verdict.CRITICAL_TACHIAI: "Critical tachiai!",
    Verdict.WON: "",
    Verdict.DEFENDED: "{second} holds, and takes the attack.",
    Verdict.CRITICAL_DEFENSE: "Critical defense! {second} takes the attack.",
    Verdict.UPHELD: "Monoii! The d10 is {face}: gyoji gunbai doori.",
    Verdict.TORINAOSHI: "Monoii! The d10 is {face}: torinaoshi. They fight again.",
    Verdict.REVERSED: "Monoii! The d10 is {face}: gunbai sashichigae.",
}
_REFUSED = {Die.FOCUS: "too little Focus for a Focus Die", Die.FATIGUE: "no Fatigue Die allowed"}
OTHER_WINS = {
    moves.CRITICAL_TACHIAI: "critical tachiai",
    moves.REVERSAL: "reversal",
    moves.FUSENSHO: "fusensho",
}


def kimarite_in_words(code: str) -> str:
    if code in OTHER_WINS:
        return OTHER_WINS[code]
    variant = "+, a special variant" if code[2:] else ""
    return f"{moves.KIMARITE_NAMES[code[:2]]}{variant} ({code})"


def rounds(contest: Contest) -> Iterator[str]:
    for exchange in contest.exchanges:
        yield from one_round(exchange)
    if contest.waits_for and contest.exchanges:
        yield from _next_attack(contest.exchanges[-1])


def _next_attack(last: Exchange) -> Iterator[str]:
    """What the two need to know to fill in part 2."""
    if last.verdict in (Verdict.DEFENDED, Verdict.CRITICAL_DEFENSE):
        name, stances = for_discord(last.second.shikona), last.second.move.leads_to
        yield f"In round {last.round + 1}, {name} attacks from {stances}."


def one_round(exchange: Exchange) -> Iterator[str]:
    number, first, second = exchange.round, exchange.first, exchange.second
    yield "__Tachiai__" if number == 1 else f"__Round {number}__"
    yield _throw(first)
    yield _throw(second)
    one, other = (for_discord(each.shikona) for each in (first, second))
    if told := _TOLD[exchange.verdict].format(first=one, second=other, face=exchange.monoii):
        yield told


def _throw(throw: Throw) -> str:
    roll = throw.roll
    remarks = [*map(str, throw.bonuses), *([_REFUSED[throw.refused]] if throw.refused else [])]
    dice = f"{roll.formula} [{' '.join(map(str, roll.faces))}] = " if roll.faces else ""
    name = throw.move.name + "+" * throw.is_spec
    told = f"> {for_discord(throw.shikona)}, {name}: {dice}**{roll.result}**"
    return f"{told} ({', '.join(remarks)})" if remarks else told


def costs(side: Side, rounds: int, are_injuries_rolled: bool = True) -> Iterator[str]:
    if side.focus_dice:
        yield counted(side.focus_dice, "Focus Die", "Focus Dice")
    if side.fatigue_dice:
        yield "a Fatigue Die"
    if fatigue := fatigue_for(rounds):
        yield f"+{fatigue} fatigue for a long bout"
    if side.injury_rolls:
        hurt = f"injured: {', '.join(map(str, side.injuries))}" if side.injuries else "unhurt"
        outcome = hurt if are_injuries_rolled else "left for the next sync to roll"
        yield f"{counted(side.injury_rolls, 'injury roll')}, {outcome}"
