"""The answers for Training, Rest, Toward and Momentum, put together from their clauses."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from sheetsync.league.attributes import NO_STATS, Attribute, Stats
from sheetsync.league.readying import NO_SHARE, Resting, Share, Sharing
from sheetsync.league.words import fold
from sheetsync.workbook.answers.clauses import Clause, Kind, clauses_in
from sheetsync.workbook.answers.rephrasing import rephrased
from sheetsync.workbook.answers.wording import is_nothing, plain, with_digits
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

T = TypeVar("T")

_TRAINING = 'one plain choice, such as "Power 2, Spirit 1" or "rest 1, the rest in Power"'
_MOMENTUM = 'one plain choice, such as "Power 2, Spirit 1" or "all in Power"'
_REST = "the number of TP to spend on rest, such as 0 or 1"
_TOWARD = "one of Power, Balance, Footwork, Technique and Spirit"
_LINE = re.compile(r"(?:\bto |-> ?|^\+)?(?<![0-9])((?:[0-9]{1,10}[ ,/+-]+){4}[0-9]{1,10})(?![0-9])")
_FIVE = r"((?:[0-9]{1,3}[ ,/-]+){4}[0-9]{1,3})"
_FROM_LINE_TO_LINE = re.compile(rf"(?:from )?{_FIVE} ?(?:to|-*>|=>|\u2192) ?{_FIVE}")
_MOMENTUM_LABEL = re.compile(r"\bmomentum ?:")
_NONE_FOR_TRAINING = re.compile(r"^training ?: ?none\b|^no training\b(?= ?[,;])")
_IF_ANY = re.compile(r"\bif (i (have|get|got) )?any\b")  # With none, nothing is placed anyway.
_NO_NEED = re.compile(r"i.?m (fresh|good|fine)\W*")
_AGREEMENT = re.compile(r"^(yes|yeah|yep|yup|y|true|sure)\b\W*")
_RESTING = {
    Kind.REST_ALL: Resting.ALL,
    Kind.REST_ENOUGH: Resting.ENOUGH,
    Kind.SOME_REST: Resting.SOME,
}


@dataclass(frozen=True)
class Spending:
    """What one cell asks for. `Wishes` says what each field means."""

    levels: Stats = NO_STATS
    tp_in: Stats = NO_STATS
    raised_from: Stats = NO_STATS
    raised_to: Stats = NO_STATS
    share: Share = NO_SHARE
    stat_line: Stats | None = None
    rest: int | Resting | None = None
    toward: Attribute | None = None
    momentum: "Spending | None" = None  # If the Training cell goes on with `Momentum: ...`.


NOTHING = Spending()


class _ClashError(Exception):
    """Two clauses do not go together."""


def training(value: Value) -> Spending:
    with suppress(cells.UnreadableError):
        return _from_a_list(value)
    text, placing = _split_off_momentum(with_digits(plain(value)))
    text, spending = _NONE_FOR_TRAINING.sub("", text, count=1), NOTHING
    if both := _FROM_LINE_TO_LINE.fullmatch(text.strip(" .")):
        old, new = (Stats(*map(int, re.findall("[0-9]+", each))) for each in both.groups())
        return Spending(raised_from=old, raised_to=new)
    if line := _LINE.search(text):
        five = Stats(*map(int, re.findall("[0-9]+", line[1])))
        # No stat line has a 0, so "2/0/1/1/0" is the levels to add.
        is_levels = line[0] == text and (0 in five or "+" in text)
        spending = Spending(five) if is_levels else Spending(stat_line=five)
        text = text.replace(line[0], ",")
    is_spent = not re.sub(r"\b(new|stats?|line|training|to)\b|[ ,;.:()\[\]!]", "", text)
    if not (_is_nothing(text) or (is_spent and (line or placing or "training" in plain(value)))):
        spending = replace(_spending(text, _TRAINING), stat_line=spending.stat_line)
    return replace(spending, momentum=momentum(placing.strip(" .")) if placing else None)


def _split_off_momentum(text: str) -> tuple[str, str]:
    """From the clause that speaks of momentum on, a Training answer is about that."""
    before, word, after = text.partition("momentum")
    if re.search(r"\b(train|tps?\b)", after):
        raise cells.UnreadableError(f"{_TRAINING}, with any momentum last")
    if not word or _MOMENTUM_LABEL.match(word + after):
        return before, word + after
    *earlier, clause = re.split(r"([,;.(]|\b(?:and|then)\b)", before)
    return "".join(earlier[:-1]), clause + word + after


def momentum(value: Value) -> Spending:
    with suppress(cells.UnreadableError):
        return _from_a_list(value)
    text = _IF_ANY.sub("", _MOMENTUM_LABEL.sub("", with_digits(plain(value))))
    if _is_nothing(text):
        return NOTHING
    asked = _spending(text, _MOMENTUM, is_momentum=True)
    placed = Spending(levels=asked.levels, tp_in=asked.tp_in, share=asked.share)
    if asked != placed:
        raise cells.UnreadableError(_MOMENTUM)
    return Spending(levels=asked.levels.plus(asked.tp_in), share=asked.share)


def rest(value: Value) -> int | Resting:
    with suppress(cells.UnreadableError):
        return cells.whole()(value)
    text = with_digits(plain(value))
    if is_nothing(value) or _is_nothing(text) or _NO_NEED.fullmatch(fold(cells.text(value))):
        return 0
    if agreed := _AGREEMENT.match(text):
        text = text[agreed.end() :] or "rest"
    for wording in (text, f"rest {text}") if text else ():
        with suppress(cells.UnreadableError):
            asked = _spending(wording, _REST)
            if asked.rest is not None and asked == Spending(rest=asked.rest):
                return asked.rest
    raise cells.UnreadableError(_REST)


def toward(value: Value) -> Attribute | None:
    with suppress(cells.UnreadableError):
        return cells.attribute(value)
    if is_nothing(value):
        return None
    text = re.sub(r"^(the )?rest\b", "leftover", with_digits(plain(value)))
    first, *others = clauses_in(rephrased(text), _TOWARD)
    if others or len(first.attributes) != 1:
        raise cells.UnreadableError(_TOWARD)
    return first.attributes[0]


def stat_line(value: Value) -> Stats | None:
    with suppress(cells.UnreadableError):
        asked = training(value)
        if asked == Spending(stat_line=asked.stat_line):
            return asked.stat_line
    return cells.stat_line(value)


def _is_nothing(text: str) -> bool:
    """Whether it asks for nothing, perhaps with a reason, as in "none, I lost too much"."""
    return is_nothing(text) or is_nothing(rephrased(text))


def _from_a_list(value: Value) -> Spending:
    """`Power 2, Spirit 1`, or attributes with no numbers at all."""
    levels = cells.attribute_list(value)
    if not levels or re.search("[0-9]", plain(value)):
        return Spending(levels)
    named = tuple(each for each in Attribute for _ in range(levels[each]))
    return Spending(share=Share(named))


def _spending(text: str, wanted: str, is_momentum: bool = False) -> Spending:
    clauses = clauses_in(rephrased(text), wanted)
    try:
        spending = _shared_out(clauses, is_momentum)
        for clause in clauses:
            spending = _with(spending, clause)
        if spending.rest is Resting.ALL and spending.share.attributes:
            raise _ClashError
    except _ClashError:
        raise cells.UnreadableError(wanted) from None
    return spending


def _shared_out(clauses: list[Clause], is_momentum: bool) -> Spending:
    """Share what is left among the attributes that were named with no number."""

    def of(*kinds: Kind) -> list[Clause]:
        return [each for each in clauses if each.kind in kinds]

    def attributes(among: list[Clause]) -> tuple[Attribute, ...]:
        return tuple(attribute for each in among for attribute in each.attributes)

    named, wholes = of(Kind.NAMED), of(Kind.ALL, Kind.EVENLY)
    remainders = of(Kind.REMAINDER, Kind.REMAINDER_TOWARD)
    numbered = [each for each in clauses if each.numbers and each.attributes]
    if wholes[1:] or remainders[1:] or (named and of(Kind.REMAINDER)):
        raise _ClashError
    if of(Kind.ALL) and any(each.kind is not Kind.POINTS for each in numbered):
        raise _ClashError  # As in "all in Power, 1 Spirit".
    if named and numbered:  # "2 Power and Spirit" might be 2 each, but then the TP would not fit.
        if is_momentum or wholes or remainders:
            raise _ClashError
        if len(named) == 1 and named[0].follows_then and named[0] is clauses[-1]:
            return Spending(share=Share(attributes(named)))
        return Spending(Stats.of((each, 1) for each in attributes(named)))
    sharers = of(Kind.NAMED, Kind.ALL, Kind.EVENLY)
    if not sharers:
        return Spending(share=Share(attributes(remainders)))
    how = Sharing.EVENLY if of(Kind.EVENLY) else Sharing.AS_NAMED
    if named[1:] and not wholes and all(each.follows_then for each in named[1:]):
        how = Sharing.IN_TURN
    leftover = next(iter(attributes(remainders)), None)
    return Spending(share=Share(attributes(sharers), how), toward=leftover)


def _with(spending: Spending, clause: Clause) -> Spending:
    def amounts(place: int) -> Stats:
        return Stats.of((each, clause.numbers[place]) for each in clause.attributes)

    match clause.kind:
        case Kind.LEVELS | Kind.LEVELS_EACH:
            return replace(spending, levels=spending.levels.plus(amounts(0)))
        case Kind.EVERY:
            return replace(spending, levels=spending.levels.plus(Stats(*clause.numbers * 5)))
        case Kind.POINTS | Kind.POINTS_EACH:
            return replace(spending, tp_in=spending.tp_in.plus(amounts(0)))
        case Kind.TARGET | Kind.RANGE:
            *before, end = clause.numbers
            is_miscounted = len(before) == 2 and sum(before) != end
            if is_miscounted or not end or spending.raised_to[clause.attributes[0]]:
                raise _ClashError
            start = spending.raised_from.plus(amounts(-2) if before else NO_STATS)
            return replace(
                spending, raised_from=start, raised_to=spending.raised_to.plus(amounts(-1))
            )
        case Kind.TOWARD:
            return replace(spending, toward=_once(spending.toward, clause.attributes[0]))
        case Kind.REST | Kind.NO_REST | Kind.REST_ALL | Kind.REST_ENOUGH | Kind.SOME_REST:
            amount = _RESTING.get(clause.kind) or sum(clause.numbers)
            return replace(spending, rest=_once(spending.rest, amount))
    return spending


def _once(earlier: T | None, given: T) -> T:
    if earlier is not None:
        raise _ClashError
    return given
