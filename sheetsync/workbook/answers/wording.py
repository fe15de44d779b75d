"""What all answers have in common: courtesies, numbers in words, and ways to say nothing."""

import re
from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

from sheetsync.league.words import fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

T = TypeVar("T")

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: number for number, word in enumerate(_SMALL.split())},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
    "once": 1,
    "twice": 2,
    "thrice": 3,
    "a dozen": 12,
}
_NUMBER = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})[ -](?=(?:{'|'.join(_SMALL.split()[1:10])})\b))?"
    rf"({'|'.join(_NUMBERS)})\b"
)
# Discord's :names:, faces made of punctuation, pictures, and markdown. A shrug is left: it doubts.
_DECORATION = re.compile(
    r"(?<![a-z0-9]):[a-z_]{2,30}:(?![a-z0-9])|(?<!\S)(?:[:;]-?[)(dp3]|<3|xd|o7|\^\^)(?!\S)"
    r"|(?![\U0001f937\U0001f914\U0001f44e\u274c])[\U0001f000-\U0001faff\u2600-\u2793\u2b50\ufe0f\u200d]"
    r"|\*\*|[`\"\u201c\u201d]"
)
_TICK = re.compile(r"^[\u2705\u2713\u2714\U0001f44d]\W*$")
_NO_AND_A_FACE = re.compile(r"^no (?=(:-?\(|[\U0001f000-\U0001faff]|sorry|sadly).* \w)")
_COURTESY = re.compile(
    r"\b(please|pls|plz|plox|thanks?( you)?( so much| a lot)?|thx|tysm|ty|cheers|sorry|sry|lol|lmao"
    r"|haha+|gyoji(-san|-sama)?|boss|sir|chief|bro|dude|mate|guys|folks|y'?all|sadly"
    r"|unfortunately|i'?m (afraid|(all )?good(?! to go)|fine|fresh)|onegai(shimasu)?"
    r"|buddy|boys?|boi|fam|friends|coach|captain"
    r"|(?<=[\w+] )(obviously|of course|ofc|baby|easy)(?=\W*$)"
    r"|as (always|usual)|hi|hey|hello|yo|um+|uh+|hm+|rn|tbh|gl|glhf|arigatou?|kindly)\b"
)
_NOTHING = re.compile(
    r"(i )?((have|got|had|ive got) )?"
    r"(no|nope|nah|never|none|nothing|nil|neither|n ?a|not applicable|0|false|nada|zilch|skip"
    r"|no need|not needed|not this (time|basho)"
    r"|(dont|do not|didnt|did not) (have( time)?|get|need|earn|do|want)( any| it| to)?)"
    r"( (tp|training|training points|points|momentum|rest|degeiko|spars|sparring"
    r"|leftovers?|die|dice))?"
    r"( (left( over)?|to (spend|place|use)|needed|for me|at all|here))?"
    r"( this (time|basho|cycle))?"
)


def plain(value: Value) -> str:
    """The answer in lower case on one line, without decoration, courtesies or apostrophes."""
    typed = re.sub(r"\s*\n\s*", ", ", value.strip()) if isinstance(value, str) else value
    ticked = _TICK.sub(" yes ", fold(cells.text(typed)))
    bare = _COURTESY.sub(" ", _DECORATION.sub(" ", _NO_AND_A_FACE.sub("no, ", ticked)))
    return " ".join(re.sub(r"([aeiouy])\1{2,}", r"\1", bare.replace("'", "")).split())


def with_digits(text: str) -> str:
    return _NUMBER.sub(lambda found: str(_NUMBERS.get(found[1], 0) + _NUMBERS[found[2]]), text)


def is_nothing(value: Value) -> bool:
    """Whether it is "none", "n/a" or the like, as players put for a required question."""
    parts = (re.findall(r"[^\s/.()-]+", each) for each in re.split("[,!]", plain(value)))
    said = [with_digits(" ".join(words)) for words in parts if words]
    return bool(said) and all(map(_NOTHING.fullmatch, said))


class Vocabulary(Generic[T]):
    """The phrases for each meaning, as patterns, one or more to a line.

    Where two phrases start at the same place, the one that is given first counts.
    """

    def __init__(self, phrases: Mapping[T, str]) -> None:
        self._meanings = {f"m{n}": meaning for n, meaning in enumerate(phrases)}
        lines = (map(str.strip, each.strip().splitlines()) for each in phrases.values())
        known = "|".join(f"(?P<m{n}>{'|'.join(each)})" for n, each in enumerate(lines))
        # A phrase may not stop in the middle of a word.
        self._source = rf"(?:{known})(?:(?<![a-z])|(?![a-z]))|[a-z]+|\S"

    def scan(self, text: str) -> Iterator[tuple[T | None, str]]:
        """Each phrase with its meaning, or with None if it is not known."""
        for found in re.finditer(self._source, text):
            yield self._meanings.get(found.lastgroup or ""), found[0]
