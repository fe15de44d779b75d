"""Making a wording from one example, whose pieces are each marked with the blank that they fill."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from sheetsync.league.words import fold, squash
from sheetsync.workbook import cells, forfeits
from sheetsync.workbook.pasted import wording as w
from sheetsync.workbook.pasted.blanks import Blanks
from sheetsync.workbook.pasted.plain import EMOJI, LOSING_EMOJI, WORD, without_markup

_PIECE = re.compile(rf"\b[A-Za-z]{{1,2}}[0-9]+[a-z]?\b|[0-9]+(?:[-:/][0-9]+)+|{WORD.pattern}")
_MOST_PIECES = 80
_LONGEST_NAME = 8  # In pieces.
_NAME = "name"  # A mark that is still to be told apart.
_FIRST_LOST = re.compile(
    r"\b(?:los(?:es|t)|f[ae]lls?|forfeit(?:s|ed) to|succumbs|goes down"
    r"|(?:is|was|gets|got) (?:\w+ ){1,2}by|(?:beaten|defeated) by)\b|^\W*\w+ to\W*$|負|敗"
)
_WON, _LOST = r"(?:winner|victor|wins?|won|victory)", r"(?:loser|loses|lost)"
_VERSUS = re.compile(r"\b(?:vs?|versus|faces|meets)\b|対")
_INJURY = re.compile(r"(?:power|balance|footwork|technique|spirit) [12]")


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
        for mark, start, end in _runs(marks):
            if mark:
                blank = w.ANY if mark in used else mark
                parts += [_as_fixed(self.signs[start]), f"{{{blank}}}"]
                used.add(mark)
            else:
                parts.append(_as_fixed(self.between(start, end).removesuffix(self.signs[end])))
        whole = ("".join(parts) + _as_fixed(self.signs[-1])).replace(" OR ", " or ").strip()
        short = re.sub(r"^\W*\{any\}[^\w{]*|[^\w}]*\{any\}\W*$", "", whole)
        return list(dict.fromkeys((short, whole)))


def _as_emoji(signs: str) -> str:
    """Such as would be read back as the same kind."""
    return re.sub(f"{EMOJI}+", lambda found: "●" if found[0] == LOSING_EMOJI else "○", signs)


def _as_fixed(text: str) -> str:
    return text.replace("{", "(").replace("}", ")")


def _runs(marks: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    start = 0
    for mark, run in groupby(marks):
        yield mark, start, (start := start + len(list(run)))


def guess(example: Example, blanks: Blanks) -> list[str]:
    """A mark for each piece. One that is empty stays as it is in every result."""
    marks, names = [""] * len(example.pieces), list(_names(example, blanks))
    for start, end, _ in names:
        marks[start:end] = [_NAME] * (end - start)
    for place, piece in enumerate(example.pieces):
        marks[place] = marks[place] or _mark_of(example, place, marks)
        if _INJURY.fullmatch(fold(" ".join([*example.pieces[place - 1 : place], piece]))):
            marks[place - 1] = marks[place] = f"{w.LOSER} injuries"
    for (start, end, _), role in zip(names, _roles(example, names), strict=True):
        marks[start:end] = [role] * (end - start)
    # A time and an author, as in `[18:30] Gyoji Bot: ...`.
    said = next((n for n, each in enumerate(example.signs) if n and ":" in each), 0)
    if example.signs[0].startswith("[") and marks[0] == w.ANY and names and said <= names[0][0]:
        marks[:said] = [each or w.ANY for each in marks[:said]]
    return marks


def _names(example: Example, blanks: Blanks) -> Iterator[tuple[int, int, str]]:
    """Where each stands, and whose it is."""
    start, count = 0, len(example.pieces)
    while start < count:
        for end in range(min(start + _LONGEST_NAME, count), start, -1):
            key = squash("".join(example.pieces[start:end]))
            if found := blanks.called(key, is_a_mention="@" in example.signs[start]):
                yield start, end, found
                start = end - 1
                break
        start += 1


def _mark_of(example: Example, place: int, marks: Sequence[str]) -> str:
    piece = example.pieces[place]
    before, after = fold(example.between(place - 1, place)), example.pieces[place + 1 : place + 2]
    if piece.isdecimal():
        if re.match(r"rounds?|rds?|r$|ラ|回", fold("".join(after))):
            return "rounds"
        label = re.search(r"\b(day|round)s?\W*$", before)
        return {"day": "day", "round": "rounds"}[label[1]] if label else w.ANY
    is_a_code = len(piece) > 1 and cells.is_known_kimarite(cells.kimarite(piece))
    if is_a_code and not forfeits.mentioned_in(piece):
        is_apart = w.KIMARITE in marks[:place] and marks[place - 1] != w.KIMARITE
        return w.ANY if is_apart else w.KIMARITE
    return w.ANY if re.search("[0-9]", piece) else ""


def _roles(example: Example, names: Sequence[tuple[int, int, str]]) -> list[str]:
    def is_labelled(label: str, start: int, end: int) -> bool:
        before, after = fold(example.between(start - 2, start)), fold(example.between(end, end + 1))
        if re.search(r"\b(?:winner|loser)\W*$", fold(example.between(0, names[0][0]))):
            return bool(re.search(rf"\b{label}\W*$", before))  # Each label leads its name.
        is_before = re.search(rf"\b{label}(?: ?[:=-]| is| for| to)\W*$", before)
        return bool(is_before or re.fullmatch(rf"[ (]*{label}(?!:)\W*", after))

    pair = list(dict.fromkeys(key for *_, key in names))[:2]
    theirs = [each for each in names if each[2] in pair]
    roles = dict.fromkeys(names, "commentators") | dict.fromkeys(theirs, w.ANY)
    if len(pair) < 2:
        return [w.WINNER if each is names[0] else w.ANY for each in names]
    first, second = theirs[0], next(each for each in theirs if each[2] == pair[1])
    won = next((each for each in theirs if is_labelled(_WON, *each[:2])), None)
    lost = next((each for each in theirs if is_labelled(_LOST, *each[:2])), None)
    middle = fold(example.between(first[1], second[0]))
    if theirs[2:]:
        alone = won or lost or theirs[2]
        sides = list({each[2]: each for each in reversed(theirs) if each != alone}.values())
        if len(sides) == 2:
            roles |= zip(sorted(sides), (w.EAST, w.WEST), strict=True)
            return list((roles | {alone: w.LOSER if alone is lost else w.WINNER}).values())
    if _VERSUS.search(middle) and forfeits.mentioned_in(example.between(0, _MOST_PIECES)) == "L":
        return list((roles | {first: w.EAST, second: w.WEST}).values())
    has_lost = "●" in example.signs[first[0]] or bool(_FIRST_LOST.search(middle))
    if won or lost:
        has_lost = won[2] == second[2] if won else bool(lost and lost[2] == first[2])
    roles |= zip((second, first) if has_lost else (first, second), w.WHO[:2], strict=True)
    return list(roles.values())
