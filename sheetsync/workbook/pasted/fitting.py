"""Laying a wording over a line: which words go in which blank."""

import re
from typing import NamedTuple

from sheetsync.league.words import fold
from sheetsync.workbook.pasted.blanks import Blanks, Meaning
from sheetsync.workbook.pasted.messages import CLOCK
from sheetsync.workbook.pasted.plain import EMOJI, Words, emoji_in
from sheetsync.workbook.pasted.wording import EAST, KIMARITE, WEST, WHO, Fixed, Wording

_LONGEST_BLANK = 24  # In words.
_NEVER_EMPTY = (*WHO, KIMARITE, "day", "rounds")
_ONE_THING = (*_NEVER_EMPTY, "any")  # The others are lists, which may hold commas.
# A result may stand among other text only if it is set off from it.
_OPENS = re.compile(rf"[\]|\n{EMOJI}]|[:.!;)>]\W* | -+ ")
_CLOSES = re.compile(rf"[(\[|\n{EMOJI}]|[:.!;,?]\W* | -+ ")
_IN_A_LIST = re.compile(r"[ ,;:&@-]*")
_AFTER_A_LABEL = re.compile(
    rf"(?:{CLOCK}|\bday ?[0-9]+|\bplay-?off|#[0-9]+|\bbot|\bapp)\W* \W*$", re.IGNORECASE
)
_BEFORE_A_DAY = re.compile(r" (?:on day ?[0-9]+|in the play-?off)\b", re.IGNORECASE)


class Fit(NamedTuple):
    meanings: tuple[Meaning, ...]  # One for each blank.
    start: int
    end: int
    faults: int = 0
    doubts: int = 0

    @property
    def cost(self) -> tuple[int, int]:
        return self.faults, self.doubts


def best_fit(wording: Wording, words: Words, blanks: Blanks, starts: range) -> Fit | None:
    """The one with the fewest faults. None if the line lacks the wording's fixed words."""
    if not set(wording.stems).issubset(words.stems):
        return None
    search = _Search(wording, words, blanks)
    fits = (search.of(0, start) for start in starts if _may_start(words, start))
    sound = (fit for fit in fits if fit and _agrees_with_itself(wording, fit))
    return min(sound, key=lambda fit: fit.cost, default=None)


def _agrees_with_itself(wording: Wording, fit: Fit) -> bool:
    """A wording may name the loser again, say, to tell whose injury follows."""
    filled = zip(wording.blanks, fit.meanings, strict=True)
    named = {(blank, each.value) for blank, each in filled if blank in WHO and not each.fault}
    return len(named) == len(dict(named))


def _may_start(words: Words, place: int) -> bool:
    if not place or _OPENS.search(words.signs_before(place)):
        return True
    return bool(_AFTER_A_LABEL.search(words.before(place)[-20:]))


def _may_end(words: Words, place: int) -> bool:
    if place == len(words) or _CLOSES.search(words.signs_before(place)):
        return True
    return bool(_BEFORE_A_DAY.match(words.after(place)))


class _Search:
    """Each part is tried once at each place, so that no line can take long."""

    def __init__(self, wording: Wording, words: Words, blanks: Blanks) -> None:
        self._wording, self._words, self._blanks = wording, words, blanks
        self._found: dict[tuple[int, int], Fit | None] = {}

    def of(self, part: int, place: int) -> Fit | None:
        """The best fit of the wording from its fixed words number `part` on."""
        if (part, place) not in self._found:
            is_there = self._has(self._wording.fixed[part], part, place)
            self._found[part, place] = self._after(part, place) if is_there else None
        return self._found[part, place]

    def _has(self, fixed: Fixed, part: int, place: int) -> bool:
        words = self._words
        if fixed.emoji:
            around = range(place, min(place + len(fixed.stems), len(words)) + 1)
            found = iter(emoji_in(" ".join(map(words.signs_before, around))))
            if not all(each in found for each in fixed.emoji):  # In that order.
                return False
        if fixed.stems:
            return words.stems[place : place + len(fixed.stems)] == fixed.stems
        is_inside = 0 < part < len(self._wording.blanks)
        return not is_inside or fixed.sign in words.signs_before(place)

    def _meaning(self, blank: str, typed: str) -> Meaning:
        has_sides = blank in WHO[:2] and {EAST, WEST} <= set(self._wording.blanks)
        meaning = self._blanks.meaning(blank, typed)
        is_a_side = has_sides and meaning.fault and fold(typed) in (EAST, WEST)
        return Meaning(fold(typed)) if is_a_side else meaning

    def _after(self, part: int, place: int) -> Fit | None:
        words, start = self._words, place + len(self._wording.fixed[part].stems)
        if part == len(self._wording.blanks):
            return Fit((), place, start) if _may_end(words, start) else None
        blank, fits = self._wording.blanks[part], []
        last = min(len(words), start + _LONGEST_BLANK)
        for end in range(start + (blank in _NEVER_EMPTY), last + 1):
            if (rest := self.of(part + 1, end)) and "\n" not in (
                typed := words.between(start, end)
            ):
                meaning = self._meaning(blank, typed)
                faults, doubts = (
                    rest.faults + bool(meaning.fault),
                    rest.doubts + meaning.is_doubtful,
                )
                fits.append(Fit((meaning, *rest.meanings), place, rest.end, faults, doubts))
        if blank in _ONE_THING:
            return min(fits, key=lambda fit: fit.cost, default=None)
        # A list is taken whole, or `Power 1, Spirit x` would pass for `Power 1` and a remark.
        if part + 1 == len(self._wording.blanks) and not self._wording.fixed[-1].stems:
            fits = [
                fit
                for fit in fits
                if fit.end == len(words) or not _IN_A_LIST.fullmatch(words.signs_before(fit.end))
            ]
        return min(reversed(fits), key=lambda fit: fit.cost, default=None)
