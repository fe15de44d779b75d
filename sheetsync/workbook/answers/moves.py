"""The answers on a slohyo form: moves, dice, rounds and the day."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby

from sheetsync.dohyo.bonuses import Die
from sheetsync.league.attributes import Attribute
from sheetsync.league.moves import STANCES, Move
from sheetsync.league.words import did_you_mean, fold, squash
from sheetsync.workbook.answers import wording
from sheetsync.workbook.answers.remarks import DOUBT
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
_SECOND_THOUGHT = re.compile(r"^\W*or\b|\b(if|unless|otherwise|instead|else|maybe)\b")
_DOUBT = re.compile(rf"\b({DOUBT})\b")
_CAN_PAY = re.compile(r"\bif (i|you) (have|can|still)\b")  # If not, the die is left out anyway.
_NUMBERING = re.compile(r"(?:^|(?<=\s))[1-9][.)]\s")
_TIMES = re.compile(r"\b(\w+) ?[x\u00d7] ?([2-5])\b")
_SPLIT_CODE = re.compile(r"\b([ynktod])[ -](?=[1-5]\b)")
_FILLER = (
    "i ill id im want wanna would like to go going gonna with for use using do try pick choose "
    "take lets give me my the a an it is be will just"
)
# Words to ignore: those that are copied with a move from the rulebook, or that join a list.
_AROUND_MOVES = {
    *map(fold, (*map(str, Attribute), *STANCES.values())),
    *f"{_FILLER} pow bal ftw tec tech spi tachiai kaiten kimarite defense defence move".split(),
    *("and", "then", "first", "always", "open", "attack", "defend", "hit", "him", "them", "one"),
    *("every", "time", "alternate", "alternating", "between", "repeat", "keep", "finish", "win"),
    *("charge", "start", "out", "all", "way"),
}
_AROUND_DICE = {*_FILLER.split(), "die", "dice", "1", "spend", "burn", "roll", "here"}
_DICE = {"focus": Die.FOCUS, "fp": Die.FOCUS, "fatigue": Die.FATIGUE}
_YES = re.compile(r"ye+s+|y|yea+h*|ya|y[eu]p|sure|true|ok(ay)?|ofc|absolutely|definitely|hell")
_USE_IT = ("1", "use", "go", "do", "spend", "burn")
_NO_DIE = re.compile(
    r"n|((no|nah|nope) )?(i |ill |im )?(sav(e|ing)|keep(ing)?) (it|them|my (focus|dice|die))"
    r"( for later)?|no (focus|fatigue)( dic?e)?|not this (time|round)"
    r"|(no )?(i )?dont (use|want)( any| 1| it| a| my)?( focus| fatigue)?( dic?e)?"
    r"|not (here|now|(on|for) (the|this) \w+)"
)
_ROUNDS = re.compile(r"([0-9]{1,9})(?: ?(?:[-\u2013]|to|through) ?([0-9]{1,9}))?")
_LATER = range(3, 100)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth"
)
_PLACES = {word: str(number) for number, word in enumerate(_ORDINALS.split(), 1)}


def without_asides(typed: str) -> str:
    """Drop text in brackets, such as a form's explanation of a choice or a rank after a name."""
    return _ASIDE.sub(" ", typed)


def name_in(typed: str) -> str:
    """The shikona in `vs. Aoi`, `@Aoi` or `Aoi (M1e)`."""
    return re.sub(r"(?i)^\s*(vs?\b\.?|versus\b|against\b)?\s*@?", "", without_asides(typed))


def is_nothing(value: Value) -> bool:
    return wording.is_nothing(value) or squash(cells.text(value)) in ("no", "none", "na")


def _words(typed: str) -> list[str]:
    return re.findall("[a-z0-9]+", _SPLIT_CODE.sub(r"\1", wording.plain(typed)))


def _in_digits(value: Value) -> str:
    text = wording.with_digits(wording.plain(value))
    return re.sub("[a-z]+", lambda word: _PLACES.get(word[0], word[0]), text)


class MoveList:
    """A parser for moves given by code, name or both.

    It refuses any word that could change the meaning, such as a "not" or an "if".
    """

    def __init__(self, known: Mapping[str, Move], wanted: str) -> None:
        self._wanted, self._names = wanted, [each.name for each in known.values()]
        self._spelt = {
            squash(spelling): move
            for move in known.values()
            for spelling in (move.code, move.name, move.name.split()[0])
        }
        self._in_pieces = "|".join("[ -]?".join(squash(name)) for name in self._names)

    def __call__(self, value: Value) -> tuple[Move, ...]:
        typed = str(value)
        found = tuple(move for part in self._parts(typed) for move in self._named_in(part))
        if not found:
            raise cells.UnreadableError(self._wanted, did_you_mean(cells.text(value), self._names))
        for aside in _ASIDE.findall(fold(typed)):
            self._check(aside, found)
        return found

    def _parts(self, typed: str) -> tuple[str, ...]:
        """One for each move, however the list is numbered or a name such as Uwate-nage is split."""
        typed = re.sub(f"(?i){self._in_pieces}", lambda name: squash(name[0]), typed)
        typed = re.sub(r"(?i)\bcounter with\b", " ", without_asides(typed))
        typed = _NUMBERING.sub(", ", typed) if _NUMBERING.match(typed) else typed
        return cells.names(_TIMES.sub(lambda each: f"{each[1]}, " * int(each[2]), typed))

    def _named_in(self, part: str) -> Iterator[Move]:
        words = [word for word in _words(part) if word not in _AROUND_MOVES]
        if unknown := [word for word in words if word not in self._spelt]:
            raise cells.UnreadableError(self._wanted, did_you_mean(unknown[0], self._names))
        # Kanji may stand beside a move's name, but alone they would be a move that is lost.
        is_in_kanji = not words and re.search(r"[^\W_a-z0-9]", wording.plain(part))
        if is_in_kanji or re.search("[?\U0001f937\U0001f914]|surprise me", fold(part)):
            raise cells.UnreadableError(self._wanted)
        for move, spellings in groupby(words, self._spelt.__getitem__):
            yield from [move] * max(Counter(spellings).values())  # `Y1 Yorikiri` is one move.

    def _check(self, aside: str, chosen: tuple[Move, ...]) -> None:
        """What is in brackets may explain a move, but may not change it or add a die."""
        words, spelt = set(_words(aside)), self._spelt
        others = {spelt[word] for word in words & spelt.keys()}.difference(chosen)
        is_changed = others and (words <= spelt.keys() or _SECOND_THOUGHT.search(aside))
        if is_changed or _DOUBT.search(aside):
            raise cells.UnreadableError(self._wanted)
        if words & _DICE.keys() and words <= _AROUND_DICE | _DICE.keys():
            raise cells.UnreadableError(f"{self._wanted}, with any die under its own question")


def die(offered: Die | None = None) -> cells.Parser[Die | None]:
    """`offered` is the die that the question names, for which a Yes will do."""
    wanted = "Yes or No" if offered else "Focus, Fatigue or None, as a round allows one die"

    def parse(value: Value) -> Die | None:
        typed = wording.with_digits(wording.plain(without_asides(cells.text(value))))
        words = _words(typed)
        asides = _CAN_PAY.sub("", " ".join(_ASIDE.findall(fold(cells.text(value)))))
        if _SECOND_THOUGHT.search(asides) or _DOUBT.search(asides):
            raise cells.UnreadableError(wanted)
        if is_nothing(typed) or _NO_DIE.fullmatch(" ".join(words)):
            return None
        said = {word for word in words if word not in _AROUND_DICE and not _YES.fullmatch(word)}
        is_yes = any(_YES.fullmatch(word) or word in _USE_IT for word in words)
        meant = {_DICE.get(word) for word in said} or {offered if is_yes else None}
        if len(meant) > 1 or None in meant or "?" in typed:
            raise cells.UnreadableError(wanted)
        return meant.pop()

    return parse


def later_rounds(value: Value) -> tuple[int, ...]:
    if is_nothing(value):
        return ()
    typed = _in_digits(value)
    spans = [(int(first), int(last or first)) for first, last in _ROUNDS.findall(typed)]
    around = r"\b(yes|in|on|the|just|only|use it|rounds?|and|rd|th|r)\b|[ ,.;&/!]"
    rest = re.sub(around, "", _ROUNDS.sub(" ", typed))
    if rest or not spans or not all(_LATER.start <= a <= b < _LATER.stop for a, b in spans):
        raise cells.UnreadableError('rounds from 3 on, such as "3, 5"')
    return tuple(sorted({each for first, last in spans for each in range(first, last + 1)}))


def day(value: Value) -> int:
    with suppress(cells.UnreadableError):
        return cells.day(value)
    text = _in_digits(without_asides(cells.text(value))).replace("shonichi", "1")
    text = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b|\b(its|on|the|day)\b|[#.!]", " ", text)
    return cells.day(text)
