"""What a job would write. It is only data: `League.apply` does the writing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from sheetsync.league.change import Change, Shown
from sheetsync.league.problem import Level, Problem
from sheetsync.workbook.grid import Batch
from sheetsync.workbook.reading.seen_rows import SeenRows
from sheetsync.workbook.writing.reliance import Reliance


@dataclass(frozen=True)
class NewRoll:
    basho: str
    id: str
    shikona: str
    roll: str
    dice: tuple[int, ...]
    result: Shown
    formula: str


@dataclass(frozen=True)
class Write:
    """A batch, with all that must still be true when it is written."""

    batch: Batch
    used: Reliance
    others: Mapping[str, Reliance] = field(default_factory=dict)  # Other workbooks, by revision.
    run: int = 0  # Its number in Runs, if it has one.
    seen: SeenRows | None = None  # Given if rows that are entered later can wait for the next run.
    makes_the_file: bool = False
    copy_first: Path | None = None  # Where to back up a Google Sheet beforehand.


@dataclass(frozen=True)
class MirrorTarget:
    path: Path
    exists: bool


@dataclass(frozen=True)
class Replacement:
    """A whole file, to take the place of one at that revision."""

    path: Path
    data: bytes = field(repr=False)
    revision: str


@dataclass(frozen=True)
class Preview:
    """Each job has a subclass for what else it shows. Two are equal if they show the same."""

    job: ClassVar[str]

    book: str
    basho: str = ""
    settled: bool = False
    changes: tuple[Change, ...] = ()
    problems: tuple[Problem, ...] = ()
    rolls: tuple[NewRoll, ...] = ()
    notes: tuple[str, ...] = ()  # Whatever else it would do, in words.
    register: tuple[str, ...] = ()  # Messages for the bot, once it is written.
    write: Write | None = field(default=None, repr=False, compare=False)
    mirror: MirrorTarget | None = None  # Made after the write.
    replacement: Replacement | None = field(default=None, kw_only=True)  # In place of a write.

    @property
    def has_errors(self) -> bool:
        return any(problem.level is Level.ERROR for problem in self.problems)

    @property
    def is_empty(self) -> bool:
        return self.write is None and self.mirror is None and self.replacement is None

    @property
    def is_harmless(self) -> bool:
        """It only makes a new file, so there is nothing to ask."""
        replaces = self.replacement or (self.mirror and self.mirror.exists)
        return not replaces and (self.write is None or self.write.makes_the_file)
