"""Writing a value the way that the league writes others like it, and reading it back."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sheetsync.league.attributes import Attribute
from sheetsync.league.rank import Title
from sheetsync.league.words import fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

Examples = Sequence[str]
"""The column's filled cells, the one to be replaced first."""


@dataclass(frozen=True)
class Spelling:
    write: Callable[[Value, Examples], Value]
    read: Callable[[Value], Value] = lambda value: value


def _in_case_of(example: str, word: str) -> str:
    return word.upper() if example.isupper() else word.lower() if example.islower() else word


_DIE = re.compile(r"([0-9]?[a-z]+ ?)([0-9]{1,3})", re.IGNORECASE)


def _read_die(value: Value) -> Value:
    match = _DIE.fullmatch(cells.text(value))
    return int(match[2]) if match else value


def _write_die(die: Value, examples: Examples) -> Value:
    match = _DIE.fullmatch(examples[0])
    return f"{match[1]}{die}" if match else die


def _read_line(value: Value) -> Value:
    with suppress(cells.UnreadableError):
        return cells.stat_line(value).line
    return value


def _write_line(line: Value, examples: Examples) -> Value:
    numbers = str(line).split()
    for example in examples:
        if len(re.findall("[0-9]+", example)) == len(numbers):
            return re.sub("[0-9]+", lambda _: numbers.pop(0), example)
    return line


def _write_attributes(listing: Value, examples: Examples) -> Value:
    """Write an attribute list in the column's style, such as `POW 2` for `Power 2`."""
    words = [word for example in examples for word in re.findall("[A-Za-z]+", example)]
    theirs: dict[Attribute, str] = {}
    for word in words:
        with suppress(cells.UnreadableError):
            theirs.setdefault(cells.attribute(word), word)
    text = str(listing)
    for attribute in Attribute if theirs else ():
        like, example = next(iter(theirs.items()))
        is_short = fold(example) != fold(str(like))
        usual = _in_case_of(example, _SHORT[attribute] if is_short else str(attribute))
        text = text.replace(str(attribute), theirs.get(attribute, usual))
    return re.sub("(?<= )(?=[0-9])", "-", text) if re.search(" -[0-9]", examples[0]) else text


_SHORT = dict(zip(Attribute, ("Pow", "Bal", "Ftw", "Tec", "Spi"), strict=True))
_ANSWERS = (("Yes", "No"), ("Y", "N"), ("True", "False"), ("1", "0"), ("Used", "Unused"))


def _write_answer(answer: Value, examples: Examples) -> Value:
    is_yes = answer in ("Yes", 1)
    for pair in _ANSWERS:
        if fold(examples[0]) in map(fold, pair):
            return cells.as_shown(_in_case_of(examples[0], pair[not is_yes]))
    return examples[0] if is_yes else ""  # The column marks Yes with a tick or the like.


_FORMER_RANK = re.compile(r"(?:ex|former|fmr)\b[ .-]*(.+)", re.IGNORECASE)
_RANK_PARTS = re.compile(
    rf"(?P<title>{'|'.join(sorted(cells.TITLES, key=len, reverse=True))})"
    r"|(?P<side>east|west|e|w|東|西)|(?P<number>[0-9]+)"
)


def _read_rank(value: Value) -> Value:
    """A retired rikishi's rank is often written `ex-O` or `former Ozeki`."""
    match = _FORMER_RANK.fullmatch(value) if isinstance(value, str) else None
    return match[1] if match else value


def _write_rank(typed: Value, examples: Examples) -> Value:
    """Write a rank in the column's style, such as `M3E`, `East Maegashira 3` or `東前頭3`."""
    rank = cells.rank(typed)
    for example in examples if rank.number and rank.side else ():
        plain = fold(example)
        parts = {str(each.lastgroup): each for each in _RANK_PARTS.finditer(plain)}
        if len(parts) < 3 or len(plain) != len(example):
            continue
        title, side = (example[slice(*parts[name].span())] for name in ("title", "side"))
        words = {
            "title": _title_like(title, rank.title),
            "side": _side_like(side, rank.side),
            "number": str(rank.number),
        }
        for name, part in reversed(parts.items()):
            example = example[: part.start()] + words[name] + example[part.end() :]
        with suppress(cells.UnreadableError):
            if cells.rank(example) == rank:
                return example
    return typed


def _title_like(example: str, title: Title) -> str:
    if not fold(example).isascii():
        return next(
            word for word in cells.TITLES if not word.isascii() and cells.TITLES[word] is title
        )
    if len(example) == 1:  # A lone capital does not say whether Ms is MS.
        return title.lower() if example.islower() else str(title)
    return _in_case_of(example, title.name.title() if len(example) > 2 else str(title))


def _side_like(example: str, side: str) -> str:
    if not example.isascii():
        return "東" if side == "e" else "西"
    word = "East" if side == "e" else "West"
    return _in_case_of(example, word if example[1:] else side)


DIE = Spelling(_write_die, _read_die)
LINE = Spelling(_write_line, _read_line)
ATTRIBUTES = Spelling(_write_attributes)
ANSWER = Spelling(_write_answer)
RANK = Spelling(_write_rank, _read_rank)
