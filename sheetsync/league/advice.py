"""Messages that tell a gyoji what to do next, in a form that any front end can offer.

The same `NextStep` is a command line in a terminal and a button on a page, so no job writes either
into its text.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self, TypeAlias


@dataclass(frozen=True)
class Option:
    """Something that a job can be asked, such as `Option("basho", "Aki 2024")`."""

    name: str
    value: str | int = ""

    def __str__(self) -> str:
        return f"{self.name} {self.value}" if self.value else f'the option "{self.name}"'


class Detail(Enum):
    """How much a gyoji needs to be told of how to start a job."""

    USUAL = auto()
    MORE = auto()  # The job is not the one that they have just run.
    ALL = auto()  # They cannot go on without it.


@dataclass(frozen=True)
class NextStep:
    job: str
    option: Option | None = None
    detail: Detail = field(default=Detail.USUAL, compare=False)

    def __str__(self) -> str:
        return f"{self.job} (with {self.option})" if self.option else self.job


class Mention(str):
    """Words that ask for something to be typed in a tab, so that a page can lead there."""

    tab: str
    who: str

    def __new__(cls, words: str, tab: str = "", who: str = "") -> Self:
        mention = super().__new__(cls, words)
        mention.tab, mention.who = tab, who
        return mention


Part: TypeAlias = str | NextStep | Option


class Advice(str):
    """A message that keeps the `NextStep` and `Option` records it was built from.

    It is a string of plain words, so it can stand wherever a message or a note does. Join it to
    more text with `+`: an f-string would keep the words and lose the records.
    """

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Self:
        advice = super().__new__(cls, "".join(map(str, parts)))
        advice.parts = tuple(each for part in parts for each in _parts_of(part))
        return advice

    def __add__(self, other: str) -> "Advice":
        return Advice(self, other)

    def __radd__(self, other: str) -> "Advice":
        return Advice(other, self)


class Pointer(str):
    """A part of an `Advice` that names a row or a cell. A page says `plainly` in its place."""

    plainly: str
    row: int | None  # If it is in the same tab, so that a page can show it beside the problem.

    def __new__(cls, text: str, plainly: str = "", row: int | None = None) -> Self:
        pointer = super().__new__(cls, text)
        pointer.plainly, pointer.row = plainly, row
        return pointer


def row_pointed_at(message: str) -> int | None:
    rows = (part.row for part in _parts_of(message) if isinstance(part, Pointer))
    return next((row for row in rows if row is not None), None)


def without_pointers(message: str) -> Advice:
    return Advice(*(p.plainly if isinstance(p, Pointer) else p for p in _parts_of(message)))


def _parts_of(part: Part) -> tuple[Part, ...]:
    return part.parts if isinstance(part, Advice) else (part,)


def message_of(fault: Exception) -> str:
    """The exception's message, still as `Advice` if it was one, which `str(fault)` would lose."""
    return fault.args[0] if fault.args and isinstance(fault.args[0], str) else str(fault)


def steps_in(message: str) -> tuple[NextStep, ...]:
    return tuple(part for part in _parts_of(message) if isinstance(part, NextStep))


def mentions_in(message: str) -> tuple[Mention, ...]:
    return tuple(part for part in _parts_of(message) if isinstance(part, Mention))


def spelt(message: str, spell: Callable[[NextStep | Option], str]) -> str:
    """The message with each record in one front end's words."""
    return "".join(part if isinstance(part, str) else spell(part) for part in _parts_of(message))
