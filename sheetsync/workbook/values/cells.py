"""Cell parsers. Each takes a filled cell, and gives a value or raises `UnreadableError`."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from datetime import time as clock
from typing import TypeVar

from sheetsync.league import limits
from sheetsync.league.attributes import Attribute, Injury, Stats
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.moves import CRITICAL_TACHIAI, FUSENPAI, FUSENSHO, KIMARITE_NAMES, REVERSAL
from sheetsync.league.professional_kimarite import PROFESSIONAL_KIMARITE
from sheetsync.league.rank import Rank, Title
from sheetsync.league.words import did_you_mean, fold, listed, squash, tidy
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import forfeits

T = TypeVar("T")
Parser = Callable[[Value], T]

MAX_NUMBER = 999_999_999
MAX_INJURY_ROLLS = 50


class UnreadableError(ValueError):
    """Finishes the sentence `Focus is "lots", but should be …`."""

    def __init__(self, wanted: str, hint: str = "") -> None:
        super().__init__(f"{wanted}.{hint}")


def text(value: Value) -> str:
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == clock():
        return str(value.date())
    return tidy(str(value))


def as_shown(value: Value) -> int | str:
    """A number if it is written as a plain whole one, and otherwise text."""
    typed = text(value)
    return int(typed) if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", typed) else typed


def is_rounded(value: Value) -> bool:
    """Whether it is a number with more than the 15 digits that a spreadsheet keeps."""
    return isinstance(value, int | float) and abs(value) >= 1e15


def is_blank(value: Value) -> bool:
    return value == "" or (isinstance(value, str) and tidy(value) in ("", "-", "\u2013", "\u2014"))


_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,3}(?:[, '][0-9]{3}){1,4}|[0-9]{1,15})(?:[.,]0{1,2})?")


def _as_whole(value: Value) -> int | None:
    if isinstance(value, float):
        # A formula's 6.999999999999999 is 7.
        return round(value) if abs(value) < 1e15 and abs(value - round(value)) < 1e-9 else None
    match = _WHOLE.fullmatch(fold(text(value)).replace("\u2212", "-"))
    return int(match[1] + re.sub(r"\D", "", match[2])) if match else None


def whole(low: int = 0, high: int = MAX_NUMBER) -> Parser[int]:
    def parse(value: Value) -> int:
        number = _as_whole(value)
        if number is not None and low <= number <= high:
            return number
        if high < MAX_NUMBER or (number or 0) > high:
            raise UnreadableError(f"a whole number from {low:,} to {high:,}")
        raise UnreadableError(f"a whole number, {low} or more" if low >= 0 else "a whole number")

    return parse


def percentage(value: Value) -> int:
    number = _as_whole(value.strip().rstrip("%\uff05") if isinstance(value, str) else value)
    if number is None or not 0 <= number <= 100:
        raise UnreadableError("a whole number from 0 to 100, such as 35 or 35%")
    return number


_YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "used", "\u2713", "\u2714"), True),
    **dict.fromkeys(("no", "n", "false", "0", "unused"), False),
}


def yes_or_no(value: Value) -> bool:
    answer = _YES_OR_NO.get(fold(text(value)))
    if answer is None:
        raise UnreadableError("yes or no")
    return answer


def none_or_one(reason: str) -> Parser[int]:
    def parse(value: Value) -> int:
        answer = _YES_OR_NO.get(fold(text(value)))
        if answer is None:
            raise UnreadableError(f"0 or 1, as {reason}")
        return int(answer)

    return parse


def one_of(names: Iterable[T], also: Mapping[str, T] | None = None) -> Parser[T]:
    proper = {str(each): each for each in names}
    known = {squash(name): each for name, each in {**proper, **(also or {})}.items()}

    def parse(value: Value) -> T:
        typed = text(value)
        if squash(typed) not in known:
            wanted = listed(proper, "or") if len(proper) < 8 else "one from the dropdown list"
            raise UnreadableError(wanted, did_you_mean(typed, proper))
        return known[squash(typed)]

    return parse


def names(value: Value) -> tuple[str, ...]:
    parts = re.split(r"[,;\n\u3001\uff0c]", value if isinstance(value, str) else text(value))
    return tuple(name for name in map(tidy, parts) if name)


def codes(known: Mapping[str, str]) -> Parser[tuple[str, ...]]:
    """Codes or their names. One that is not known is kept as typed: it may be the league's own."""
    proper = {squash(spelling): code for code, name in known.items() for spelling in (code, name)}

    def parse(value: Value) -> tuple[str, ...]:
        found: list[str] = []
        for name in names(value):
            words = [proper.get(squash(word)) for word in re.split(r"[ /]+", name)]
            found += filter(None, words) if all(words) else [proper.get(squash(name), name)]
        return tuple(code for code in dict.fromkeys(found) if fold(code) != "none")

    return parse


_ATTRIBUTE_NAMES = {
    "pow": Attribute.POWER,
    "pwr": Attribute.POWER,
    "bal": Attribute.BALANCE,
    "foot": Attribute.FOOTWORK,
    "fw": Attribute.FOOTWORK,
    "ftw": Attribute.FOOTWORK,
    "tech": Attribute.TECHNIQUE,
    "tec": Attribute.TECHNIQUE,
    "spi": Attribute.SPIRIT,
    "spr": Attribute.SPIRIT,
    **{fold(str(each)): each for each in Attribute},
}
attribute = one_of(Attribute, _ATTRIBUTE_NAMES)

_NAME_FIRST = re.compile(r"([a-z]+)(?: ?[:=(]? ?(?:x ?|\+)?([0-9]{1,4})\)?)?(?: |$)")
_NUMBER_FIRST = re.compile(r"\+?([0-9]{1,4})(?: ?x | ?)([a-z]+)(?: |$)")


def _entries(value: Value, wanted: str) -> list[tuple[Attribute, int]]:
    entries = []
    for part in map(fold, names(value)):
        rest = "" if part in ("none", "0") else re.sub(r" (and|&|\+) | ?/ ?", " ", part)
        number_first = not rest[:1].isalpha()
        while rest:
            match = (_NUMBER_FIRST if number_first else _NAME_FIRST).match(rest)
            if not match:
                raise UnreadableError(wanted)
            name, amount = match.groups()[:: -1 if number_first else 1]
            if name not in _ATTRIBUTE_NAMES:
                raise UnreadableError(wanted, did_you_mean(name, map(str, Attribute)))
            entries.append((_ATTRIBUTE_NAMES[name], int(amount or 1)))
            rest = rest[match.end() :]
    return entries


def attribute_list(value: Value) -> Stats:
    return Stats.of(_entries(value, 'a list such as "Power 2, Spirit 1"'))


def _unsigned(value: Value) -> str:
    """An injury takes away, so people write it as `POW -2` too."""
    return re.sub("[-\u2212](?=[0-9])", " ", text(value))


def injury_list(value: Value) -> Stats:
    return attribute_list(_unsigned(value))


def stat_line(value: Value) -> Stats:
    numbers = re.split(r"[ ,;/-]+", fold(text(value)).strip("[]()"))
    if len(numbers) != len(Attribute) or not all(
        re.fullmatch("[0-9]{1,3}", each) for each in numbers
    ):
        raise UnreadableError('five numbers, such as "9 9 3 3 5"')
    return Stats(*map(int, numbers))


def injuries(value: Value) -> tuple[Injury, ...] | int:
    """Injuries as the bot rolled them, or the number of rolls still to make."""
    if _as_whole(value) is not None:
        return whole(0, MAX_INJURY_ROLLS)(value)
    wanted = 'a number of injury rolls, or a list such as "Power 2, Spirit 1"'
    entries = tuple(Injury(*entry) for entry in _entries(_unsigned(value), wanted))
    if any(injury.severity > 2 for injury in entries):
        raise UnreadableError(
            'one entry for each injury, of severity 2 at most: "Power 2, Power 1"'
        )
    return entries


TITLES = {
    **{fold(title): title for title in Title},
    **{fold(title.name): title for title in Title},
    "横綱": Title.YOKOZUNA,
    "大関": Title.OZEKI,
    "関脇": Title.SEKIWAKE,
    "小結": Title.KOMUSUBI,
    "前頭": Title.MAEGASHIRA,
    "十両": Title.JURYO,
    "幕下": Title.MAKUSHITA,
    "三段目": Title.SANDANME,
}
_SIDES = {"e": "e", "east": "e", "東": "e", "w": "w", "west": "w", "西": "w"}
_SIDE = "|".join(_SIDES)
_RANK = re.compile(rf"({_SIDE})?({'|'.join(TITLES)})([0-9]{{1,3}})?({_SIDE})?")


def rank(value: Value) -> Rank:
    typed = text(value)
    match = _RANK.fullmatch(re.sub(r"[ #()-]|枚目", "", fold(typed)))
    if not match or (match[1] and match[4]) or (match[3] and not int(match[3])):
        word = max(re.findall(r"[^\W\d]+", typed), key=len, default="")
        hint = did_you_mean(word, (title.name.title() for title in Title))
        raise UnreadableError("a rank such as M3e, Ms12w or East Maegashira 3", hint)
    side = _SIDES.get(match[1] or match[4] or "", "")
    return Rank(TITLES[match[2]], int(match[3] or bool(side)), side)


def day(value: Value) -> int:
    typed = fold(text(value))
    if re.fullmatch(r"(play[ -]?offs?|po|ketteisen)( ?#?[0-9])?", typed):
        return PLAYOFF
    number = _as_whole(re.sub(r"^d(ay)?\.? ?", "", typed))
    if number is None or number < 1:
        raise UnreadableError("a day's number, or Playoff", did_you_mean(typed, ["Playoff"]))
    return number


_KIMARITE = {
    **{squash(each): code for code, name in KIMARITE_NAMES.items() for each in (code, name)},
    **dict.fromkeys(("f", "fusen", "fusensho", "forfeit", "不戦", "不戦勝"), FUSENSHO),
    **dict.fromkeys(("l", "fusenpai", "doublefusen", "doubleforfeit", "不戦敗"), FUSENPAI),
    **dict.fromkeys(("crit", "criticaltachiai"), CRITICAL_TACHIAI),
    **dict.fromkeys(("r", "reversal"), REVERSAL),
}


_CODE_AND_NAME = {
    squash(both): code
    for code, name in KIMARITE_NAMES.items()
    for both in (code + name, name + code)
}
_VARIANT = re.compile(r"[ynkto][1-4][a-z]")


def kimarite(value: Value) -> str:
    """Its code. One that has none is kept as typed: it may be the league's own."""
    typed = text(value)
    key = squash(typed)
    if _VARIANT.fullmatch(key):
        return key.capitalize()
    return _KIMARITE.get(key) or _CODE_AND_NAME.get(key) or forfeits.code_of(typed) or typed


def is_known_kimarite(code: str) -> bool:
    key = squash(code)
    return key in _KIMARITE or key in PROFESSIONAL_KIMARITE or bool(_VARIANT.fullmatch(key))


def is_a_worded_forfeit(value: Value) -> bool:
    """Such as `fusen win`, which the first release paid as a fought win."""
    return squash(text(value)) not in _KIMARITE and kimarite(value) == FUSENSHO


def faces(value: Value) -> tuple[int, ...]:
    typed = fold(text(value))
    if not isinstance(value, str) or not re.fullmatch(
        r"[\[\]() ,;+|]*([0-9]{1,3}\b[\[\]() ,;+|]*)+", typed
    ):
        raise UnreadableError('the faces with spaces between them, such as "12 35 7 40"')
    found = tuple(map(int, re.findall("[0-9]+", typed)))
    if len(found) > limits.DICE:
        raise UnreadableError(f"the faces of one roll, and no roll has over {limits.DICE} dice")
    return found


def roll_result(value: Value) -> int | Injury:
    if _as_whole(value) is not None:
        return whole(0, 999)(value)
    found = injuries(value)
    if isinstance(found, int) or len(found) > 1:
        raise UnreadableError('a total or, for an injury roll, one injury such as "Power 1"')
    return found[0] if found else 0
