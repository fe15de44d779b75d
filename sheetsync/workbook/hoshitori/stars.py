"""What a hoshitori says of one rikishi on one day."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from sheetsync.league import moves
from sheetsync.league.problem import Cell
from sheetsync.league.words import fold
from sheetsync.workbook.values import cells


class Mark(Enum):
    NONE = auto()
    WON = auto()
    LOST = auto()  # The rulebook's L, which leagues use for any loss.
    FORFEITED = auto()
    KYUJO = auto()
    KOSHO = auto()


_MARKS = {
    **dict.fromkeys(("w", "win", "won", "○", "\u25ef", "\u3007", "⚪", "勝"), Mark.WON),
    **dict.fromkeys("✅\u2713\u2714", Mark.WON),
    **dict.fromkeys(("lose", "❌", "\u2717"), Mark.LOST),
    **dict.fromkeys(("l", "loss", "lost", "●", "⚫", "負"), Mark.LOST),
    **dict.fromkeys(("fl", "fusenpai", "■", "不戦敗"), Mark.FORFEITED),
    **dict.fromkeys(("kyujo", "absent", "や", "休"), Mark.KYUJO),
    "kosho": Mark.KOSHO,
}
_SIGNS = re.compile("([○\u25ef\u3007⚪●⚫■□✅\u2713\u2714❌\u2717])\ufe0f?")
_BETWEEN = re.compile(r"[\s()\[\],;:/|]+")
_FILLERS = ("vs", "vs.", "v", "v.", "by", "to", "against", "-", "\u2013", "\u2014", "")
_CODE = re.compile(
    rf"[YNKTO][1-4][a-z]?|{moves.CRITICAL_TACHIAI}|{moves.REVERSAL}|{moves.FUSENSHO}"
)


@dataclass(frozen=True)
class Star:
    at: Cell
    mark: Mark = Mark.NONE
    kimarite: str = ""
    opponent: str = ""
    doubt: str = ""

    @property
    def is_loss(self) -> bool:
        return self.mark in (Mark.LOST, Mark.FORFEITED)

    @property
    def is_absence(self) -> bool:
        return self.mark in (Mark.KYUJO, Mark.KOSHO)


def read(at: Cell, texts: Iterable[str], names: Container[str]) -> Star:
    """Read one rikishi's day from its cells, `texts`. `names` holds the known shikona, folded."""
    marks, codes, rest = set(), set(), []
    for text in texts:
        if fold(text) in names:
            rest.append(text)
            continue
        for word in _BETWEEN.split(_SIGNS.sub(r" \1 ", text)):
            code = moves.FUSENSHO if word == "□" else cells.kimarite(word)
            if fold(word) in _MARKS:
                marks.add(_MARKS[fold(word)])
            elif _CODE.fullmatch(code):
                codes.add(code)
            elif fold(word) not in _FILLERS:
                rest.append(word)
    opponent, own_kimarite = _opponent_in(rest, names)
    if len(marks) > 1 or len(codes) > 1:
        return Star(at, doubt="This day has two results. Keep one.")
    kimarite = next(iter(codes), own_kimarite)
    mark = next(iter(marks), Mark.WON if kimarite else Mark.NONE)
    if mark is Mark.LOST and kimarite == moves.FUSENSHO:
        mark = Mark.FORFEITED
    return Star(at, mark, "" if mark is Mark.FORFEITED else kimarite, opponent)


def _opponent_in(words: list[str], names: Container[str]) -> tuple[str, str]:
    """Split words into (opponent, kimarite).

    A word before or after a known name is taken for a kimarite that the rulebook lacks.
    """
    whole = " ".join(words)
    if len(words) > 1 and fold(whole) not in names:
        for name, other in ((words[1:], words[0]), (words[:-1], words[-1])):
            if fold(" ".join(name)) in names and fold(other) not in names:
                return " ".join(name), other
    return whole, ""
