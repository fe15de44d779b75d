"""The ways in which people write that a bout was not fought."""

import re

from sheetsync.league.moves import FUSENPAI, FUSENSHO
from sheetsync.league.words import fold

_FORFEIT = re.compile(
    r"\b(fusen ?(shou?|shoh)?|fusen ?[ph]ai|forfeit(s|ed|ure)?|default(s|ed)?|walk ?over|w ?o"
    r"|no ?shows?|did ?n[o ]?t show( up)?|kyujou?|absen(t|ce)|withdr(ew|awn|awal|aws))\b"
    r"|不戦[勝敗]?"
)
_BOTH = re.compile(r"\b(double|dbl|both|mutual)\b")
_FILLER = re.compile(
    r"\b(f|l|w|wins?|won|victory|loss|lost|lose|by|via|on|a|the|due|to|opponent|opp|s)\b"
)


def _words(text: str) -> str:
    return re.sub(r"[\W_]+", " ", fold(text))


def mentioned_in(text: str) -> str:
    """The code of the forfeit that a sentence speaks of, or nothing."""
    words = _words(text)
    return (FUSENPAI if _BOTH.search(words) else FUSENSHO) if _FORFEIT.search(words) else ""


def code_of(typed: str) -> str:
    """The forfeit's code, if the cell says nothing else, as in `won by default`."""
    if typed.strip() == "□":
        return FUSENSHO
    rest = _FILLER.sub("", _BOTH.sub("", _FORFEIT.sub("", _words(typed))))
    return "" if rest.strip() or "?" in typed else mentioned_in(typed)
