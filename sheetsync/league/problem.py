"""What is wrong with a workbook, and where."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from sheetsync.league.advice import NextStep, Pointer, steps_in


def column_letters(column: int) -> str:
    """0 is A, 26 is AA."""
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


class Cell(NamedTuple):
    """A place in a workbook, counted from 0. With no row it is the tab as a whole."""

    tab: str = ""
    row: int | None = None
    column: int = 0

    @property
    def address(self) -> str:
        return "" if self.row is None else f"{column_letters(self.column)}{self.row + 1}"

    @property
    def pointer(self) -> Pointer:
        """For a message about another cell of the same tab."""
        return Pointer(f"at {self.address}", "in another row", self.row)

    def __str__(self) -> str:
        return f"{self.tab} {self.address}".strip()


class TextLine(Cell):
    """A line of a text file. Its column is not shown, and only tells its results apart."""

    unit = "line"

    @property
    def address(self) -> str:
        return f"{self.unit} {(self.row or 0) + 1}"


class ExportedMessage(TextLine):
    unit = "message"


class Lacking(Cell):
    """The start of a row, standing for a column that its tab does not have."""

    name = ""


NOWHERE = Cell()


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Problem:
    """An error stops every write; a warning does not. `tab` and `cell` may be empty."""

    level: Level
    tab: str
    cell: str
    message: str
    lacking: str = field(default="", compare=False, repr=False)  # Its column, if the tab has none.

    @property
    def next_steps(self) -> tuple[NextStep, ...]:
        return steps_in(self.message)

    def __str__(self) -> str:
        place = f"{self.tab} {self.cell}".strip()
        return f"{place}: {self.message}" if place else self.message


class Problems:
    """Collects problems, so that one run can report them all."""

    def __init__(self) -> None:
        self._found: dict[Problem, Cell] = {}

    def add(self, level: Level, at: Cell, message: str) -> None:
        lacking = at.name if isinstance(at, Lacking) else ""
        self._found.setdefault(Problem(level, at.tab, at.address, message, lacking), at)

    def error(self, at: Cell, message: str) -> None:
        self.add(Level.ERROR, at, message)

    def warn(self, at: Cell, message: str) -> None:
        self.add(Level.WARNING, at, message)

    def update(self, other: "Problems") -> None:
        self._found |= other._found

    def place_of(self, problem: Problem) -> Cell:
        return self._found[problem]

    @property
    def has_errors(self) -> bool:
        return any(problem.level is Level.ERROR for problem in self._found)

    def __iter__(self) -> Iterator[Problem]:
        """Errors first, then tab by tab from the top down: the order in which to mend them."""

        def order(problem: Problem) -> tuple[bool, str, int, int]:
            at = self._found[problem]
            return problem.level is Level.WARNING, at.tab, at.row or 0, at.column

        return iter(sorted(self._found, key=order))


class WorkbookError(Exception):
    """The workbook has errors, so nothing was written."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(each for each in problems if each.level is Level.ERROR)
        super().__init__("\n".join(map(str, self.problems)))


class NotFoundError(LookupError):
    """An argument names something that the workbook lacks, or does not fit it."""
