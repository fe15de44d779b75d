"""Making a wording from one example, whose pieces are each marked with the blank that they fill."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from sheetsync.workbook.pasted import wording as w
from sheetsync.workbook.pasted.plain import EMOJI, LOSING_EMOJI, WORD, without_markup

_CODE = r"\b(?![DdRr][0-9])[A-Za-z]{1,2}[0-9]+[a-z]?\b"  # R3 is a round, and D3 a day.
_PIECE = re.compile(rf"{_CODE}|[0-9]+(?:[-:/][0-9]+)+|{WORD.pattern}")
_MOST_PIECES = 80


class Example:
    """`signs` has what stands before each of its `pieces`, and after the last."""

    def __init__(self, text: str) -> None:
        plain = " ".join(map(without_markup, text.splitlines()))
        self.pieces: list[str] = _PIECE.findall(plain)[:_MOST_PIECES]
        self.signs = [_as_emoji(each) for each in _PIECE.split(plain)[: len(self.pieces) + 1]]

    def between(self, start: int, end: int) -> str:
        """Those pieces, with the signs on both sides of them."""
        places = range(max(start, 0), min(end, len(self.pieces)))
        return "".join(self.signs[n] + self.pieces[n] for n in places) + self.signs[places.stop]

    def wordings(self, marks: Sequence[str]) -> list[str]:
        """The shorter one first: words to pass over at either end are seldom there every time."""
        parts, used = [], set()
        for mark, start, end in _runs(self.pieces, marks):
            if mark:
                blank = w.ANY if mark in used and mark not in w.WHO else mark
                parts += [_as_fixed(self.signs[start]), f"{{{blank}}}"]
                used.add(mark)
            else:
                parts.append(_as_fixed(self.between(start, end).removesuffix(self.signs[end])))
        whole = ("".join(parts) + _as_fixed(self.signs[-1])).replace(" OR ", " or ").strip()
        short = re.sub(r"^\W*\{any\}[^\w{(]*|[^\w})]*\{any\}\W*$", "", whole)
        return list(dict.fromkeys((short, whole)))


def _as_emoji(signs: str) -> str:
    """Put a real emoji for each stand-in, chosen so that it is read back as the same kind."""
    return re.sub(f"{EMOJI}+", lambda found: "●" if found[0] == LOSING_EMOJI else "○", signs)


def _as_fixed(text: str) -> str:
    return text.replace("{", "(").replace("}", ")")


def _runs(pieces: Sequence[str], marks: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    start = 0
    for mark, run in groupby(marks):
        end = start + len(list(run))
        half = (start + end) // 2
        if mark in w.WHO and pieces[start:half] == pieces[half:end]:  # `beats Beni. Beni is hurt`
            yield mark, start, (start := half)
        yield mark, start, (start := end)
