"""A first guess at a wording: which lines are one result, and what each piece of it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sheetsync.league.words import fold, squash
from sheetsync.workbook.pasted import wording as w
from sheetsync.workbook.pasted.blanks import Blanks, is_a_rank
from sheetsync.workbook.pasted.reading import Kind, ReadLine
from sheetsync.workbook.pasted.teaching import Example
from sheetsync.workbook.values import cells, forfeits

_LONGEST_NAME = 8  # In pieces.
_NEAR = 200  # In lines.
_UNREAD = {Kind.CHATTER, Kind.UNREADABLE}
_FIRST_LOST = re.compile(
    r"\b(?:los(?:es|t)|f[ae]lls?|forfeit(?:s|ed) to|succumbs|goes down|0-1"
    r"|(?:is|was|gets|got) (?:\w+ ){1,2}by|(?:beaten|defeated) by)\b|^\W*(?:\w+ to\W*|< )$|負|敗"
    r"|^[ _]*(?:●|\(l\))"
)
_WON, _LOST = r"(?:winner|victor|wins?|won|victory)", r"(?:loser|loses|lost|loss)"
_VERSUS = re.compile(r"\b(?:vs?|versus|faces|meets|west)\b|対")
_INJURY = re.compile(r"(?:power|balance|footwork|technique|spirit) [12]")
_INJURIES, _SCORES = "injuries", ("1-0", "0-1")


class _Name(NamedTuple):
    start: int
    end: int
    id: str  # Or East or West, for a side that is said to have won.


def example_at(read: Sequence[ReadLine], place: int, blanks: Blanks) -> str:
    """That line, with those around it that seem to tell the same result."""
    if not 0 <= place < len(read):
        return ""

    def goes_on(number: int) -> bool:
        is_unread = {each.kind for each in read[number - 1 : number + 1]} <= _UNREAD
        return is_unread and abs(number - place) < _NEAR and not read[number].line.starts_a_post

    start = next((n for n in range(place, 0, -1) if not goes_on(n)), 0)
    end = next((n for n in range(place + 1, len(read)) if not goes_on(n)), len(read))
    lines = [each.line.text for each in read[start:end]]
    return "\n".join(_one_result(lines, place - start, blanks))


def _one_result(lines: Sequence[str], place: int, blanks: Blanks) -> Sequence[str]:
    """A third name begins the next result, and lines that add nothing to one are left off it."""
    told = [_what_it_tells(Example(each), blanks) for each in lines]
    start = 0
    while start <= place:
        names, parts, end = set[str](), set[str](), start + 1
        for number, (who, what) in enumerate(told[start:], start):
            if not (who or what or names or parts) or (len(names | who) > 2 and names):
                break
            end = number + 1 if who - names or what - parts else end
            names, parts = names | who, parts | what
        if place < end and len(names) > 1:
            return lines[start:end]
        start = end
    return lines[place : place + 1]


def _what_it_tells(line: Example, blanks: Blanks) -> tuple[set[str], set[str]]:
    text = fold(line.between(0, len(line.pieces)))
    labels = (
        each for each in (_WON, _LOST, "rounds?", "^[0-9]+$") if re.search(rf"\b{each}\b", text)
    )
    parts = {*guess(line, blanks), *labels} - {"", w.ANY, *w.WHO}
    return {each.id for each in _names(line, blanks)} - {w.EAST, w.WEST}, parts


def guess(example: Example, blanks: Blanks) -> list[str]:
    """A mark for each piece. One that is empty stays as it is in every result."""
    marks, found = [""] * len(example.pieces), list(_names(example, blanks))
    # Of `@kenji (Aoi)`, the shikona is the surer.
    twice = [a for a, b in pairwise(found) if _is_a_handle(example, a, b)]
    names = [each for each in found if each not in twice]
    roles = dict.fromkeys(twice, w.ANY) | _roles(example, names)
    for (start, end, _), role in roles.items():
        marks[start:end] = [role] * (end - start)
    for place in range(len(marks)):
        marks[place] = marks[place] or _mark_of(example, place, marks)
        if marks[place] in w.COSTS:
            marks[place] = f"{_whose(place, names, roles)} {marks[place]}"
    # A time and an author, as in `[18:30] Gyoji Bot: ...`.
    said = next((n for n, each in enumerate(example.signs) if n and ":" in each), 0)
    if names and example.signs[0].startswith("[") and marks[0] == w.ANY and said <= names[0].start:
        marks[:said] = [each or w.ANY for each in marks[:said]]
    return marks


def _names(example: Example, blanks: Blanks) -> Iterator[_Name]:
    start, count = 0, len(example.pieces)
    while start < count:
        for end in range(min(start + _LONGEST_NAME, count), start, -1):
            key = squash("".join(example.pieces[start:end]))
            found = blanks.called(key, is_a_mention="@" in example.signs[start])
            if key in (w.EAST, w.WEST) and _is_labelled(example, _WON, _Name(start, end, key)):
                found = found or key
            if found:
                yield _Name(start, end, found)
                start = end - 1
                break
        start += 1


def _is_a_handle(example: Example, name: _Name, after: _Name) -> bool:
    return (name.id, name.end) == (after.id, after.start) and "(" in example.signs[after.start]


def _mark_of(example: Example, place: int, marks: Sequence[str]) -> str:
    piece = example.pieces[place]
    pairs = [fold(" ".join(example.pieces[n : n + 2])) for n in (place - 1, place) if n >= 0]
    if any(map(_INJURY.fullmatch, pairs)):
        return _INJURIES
    if piece.isdecimal():
        return _number(example, place)
    if piece in _SCORES and place and marks[place - 1] in w.WHO and "(" not in example.signs[place]:
        return ""  # It says who won.
    names = (piece, *(each for each in pairs if not re.search("[0-9]", each)))
    is_a_code = len(piece) > 1 and any(map(cells.is_known_kimarite, names))
    is_ranked = len(piece) > 2 and is_a_rank([piece])
    if is_a_code and not (is_ranked or forfeits.mentioned_in(piece)):
        is_apart = marks[place - 1] != w.KIMARITE or "(" in example.signs[place]
        return w.ANY if is_apart and w.KIMARITE in marks[:place] else w.KIMARITE
    is_a_mention = example.signs[place].endswith("@")
    return w.ANY if is_ranked or is_a_mention or re.search("[0-9]", piece) else ""


def _number(example: Example, place: int) -> str:
    before, after = fold(example.between(0, place)), fold("".join(example.pieces[place + 1 :][:2]))
    if re.match(r"rounds?|rds?|ラ|回", after) or example.pieces[place + 1 :][:1] in (["R"], ["r"]):
        return "rounds"
    if after.startswith("日目") or re.search(r"\b(?:day|d)\W*$", before):
        return "day"
    if re.search(r"\b(?:rounds?|rds?|r)\W*$", before) or (before.endswith(" in") and not after):
        return "rounds"
    dice = re.match("(focus|fatigue)", after) or re.search(r"(focus|fatigue) di[^|.]*$", before)
    return f"{dice[1]} dice" if dice else w.ANY


def _whose(place: int, names: Sequence[_Name], roles: dict[_Name, str]) -> str:
    """A cost is that of whoever is named again before it, or else the loser's."""
    again = [roles[each] for each in names[2:] if each.end <= place and roles[each] in w.WHO]
    return again[-1] if again else w.LOSER


def _is_labelled(example: Example, label: str, name: _Name) -> bool:
    before = fold(example.between(name.start - 2, name.start))
    after = fold(example.between(name.end, name.end + 1))
    is_before = re.search(rf"\b{label}(?: ?[:=-]| is| for| to)\W*$", before)
    return bool(is_before or re.fullmatch(rf"[ (]*{label}(?!:)\W*", after))


def _roles(example: Example, names: Sequence[_Name]) -> dict[_Name, str]:
    pair = list(dict.fromkeys(each.id for each in names if each.id not in w.WHO))[:2]
    if len(pair) < 2:
        return {each: w.WINNER if each is names[0] else w.ANY for each in names}
    theirs = [each for each in names if each.id in (*pair, *w.WHO)]
    first, second = (next(each for each in theirs if each.id == key) for key in pair)

    def labelled(label: str) -> _Name | None:
        if re.search(rf"\b(?:{_WON}|{_LOST})\W*$", fold(example.between(0, names[0].start))):
            leads = {each: fold(example.between(each.start - 2, each.start)) for each in theirs}
            return next(
                (each for each in theirs if re.search(rf"\b{label}\W*$", leads[each])), None
            )
        return next((each for each in theirs if _is_labelled(example, label, each)), None)

    won, lost = labelled(_WON), labelled(_LOST)
    middle = fold(example.between(first.end, second.start))
    has_lost = "●" in example.signs[first.start] or bool(_FIRST_LOST.search(middle))
    alone = won or lost or (theirs[2] if theirs[2:] and _VERSUS.search(middle) else None)
    if alone:
        has_lost = (alone.id in (second.id, w.WEST)) != (alone is lost)
    winner = (second.id, w.WEST) if has_lost else (first.id, w.EAST)
    roles = dict.fromkeys(names, "commentators")
    roles |= {each: w.WINNER if each.id in winner else w.LOSER for each in theirs}
    others = [each for each in theirs if each != alone]
    is_double = forfeits.mentioned_in(example.between(0, len(example.pieces))) == "L"
    if others[1:] and (alone or is_double) and {each.id for each in others[:2]} == set(pair):
        between = fold(example.between(others[0].end, others[1].start))
        if _VERSUS.search(between) or not re.search(r"\w", between):
            roles |= zip(others, (w.EAST, w.WEST), strict=False)
    return roles
