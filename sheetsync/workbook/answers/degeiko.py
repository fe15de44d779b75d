"""A player's Degeiko points. An estimate is refused, unless it makes no difference."""

import re
from contextlib import suppress

from sheetsync.rules.readying.degeiko import MOST_FOCUS, POINTS_PER_FOCUS
from sheetsync.workbook.answers import format_1
from sheetsync.workbook.answers.remarks import without_remarks
from sheetsync.workbook.answers.wording import Vocabulary, is_nothing, plain, with_digits
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

_MOST = MOST_FOCUS * POINTS_PER_FOCUS  # More than this earns no more.
_SURELY_THE_MOST = _MOST * 5 // 4
_LETTERS = Vocabulary(
    {
        "N": r"[0-9]{1,4}(?![0-9]|[.,][0-9])",
        "M": r"(the )?max(ed|imum)?( out)?|capped|(hit )?the cap",
        ">": r"(well |way )?(over|more than)|at least|>=?",
        "^": r"\+(?! ?[0-9])|or more",
        "+": r"\+|plus|and|&|wins?(,| and)?(?= [0-9]+ loss)",
        "(": r"including|includes|incl?\.?|of which|counting|\(",
        "=": "=",
        "L": "loss(es)?",
        "~": r"about|around|roughly|like|approx\w*|ish|~",
        "": r"""
            i|ive|did|done|had|have|got|fought|played|completed|exactly|only|just|all|the|full|in
            from|of|them|were|total|so far|this (time|cycle|basho)|degeiko
            match(es)?|spars?|sparring|sparred|times
            bouts?|fights?|games?|points?|pts?|jungyo|regular|normal|vs|versus|against|with
            humans?|players?|people|[.,:!)]""",
    }
)
_NONE = re.compile(
    r"((none|0)\W+)?(i )?(didnt|did not|havent|never) (spar(red)?|fight|play)( at all)?\W*"
)


_ABOUT_SPARS = re.compile(
    r"\b(bots?|cpu|jungyo|about|around|roughly|approx\w*|count\w*|remember|check\w*|guess\w*|each"
    r"|per|daily|max\w*|cap\w*|none|nothing|nope|commentat\w+|estimate\w*|least|ballpark)\b"
)


def _without_asides(text: str) -> str:
    text = re.sub(rf"^([0-9]+) ?(/|out of) ?{_MOST}\b", r"\1", text)
    text = re.sub(r"(?:,| and) ([0-9]+) of (?:them|those|these|which)\b", r" (\1", text)
    # Spars against bots earn nothing.
    text = re.sub(r"(?<=humans)(,| and| \+)? \(?[0-9]+ (vs\.? |against |with )?bots\)?", "", text)
    if worked_out := re.fullmatch(r"\D*([0-9]+)[a-z ,]*[(=]? ?([0-9]+) (fp|focus)[a-z )]*", text):
        is_right = min(int(worked_out[1]), _MOST) // POINTS_PER_FOCUS == int(worked_out[2])
        text = text[: worked_out.end(1)] if is_right else text
    return without_remarks(text, lambda part: bool(_ABOUT_SPARS.search(part)))


def degeiko(value: Value) -> int:
    with suppress(cells.UnreadableError):
        return format_1.degeiko(value)
    text = with_digits(plain(value))
    if is_nothing(text) or _NONE.fullmatch(text):
        return 0
    text = _without_asides(text)
    if is_nothing(text):
        return 0
    phrases = list(_LETTERS.scan(text))
    letters = "".join("?" if letter is None else letter for letter, _ in phrases)
    numbers = [int(typed) for letter, typed in phrases if letter == "N"]
    if letters == "M":
        return _MOST
    # A total may or may not hold what comes after it.
    is_open = re.search(r"\b(total|in all)\b.*\band [0-9]|total [0-9]+ and", text)
    if re.fullmatch(r"N(\(?\+N)*|N\+NL", letters) and not is_open:  # 30 + 5 jungyo
        return sum(numbers)
    if re.fullmatch(r"N(\+N)+=N", letters) and sum(numbers[:-1]) == numbers[-1]:
        return numbers[-1]
    if re.fullmatch(r"N\(+(N(\+?N)*)?", letters) and sum(numbers[1:]) <= numbers[0]:
        return numbers[0]  # 35 (5 jungyo)
    if re.fullmatch(r"M?\(?>?N\^?\(?M?", letters) and numbers[0] >= _MOST:  # 60+
        return numbers[0]
    if re.fullmatch("~N~?|N~", letters) and numbers[0] >= _SURELY_THE_MOST:
        return numbers[0]
    raise cells.UnreadableError("the exact number of points, such as 25")
