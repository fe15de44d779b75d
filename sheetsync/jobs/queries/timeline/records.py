"""The records of a timeline: its stages, and the next steps."""

from dataclasses import dataclass
from enum import StrEnum

from sheetsync.league.advice import NextStep
from sheetsync.league.result import Result


class State(StrEnum):
    DONE = "done"
    NOW = "now"
    AHEAD = "ahead"
    PASSED = "passed"  # This basho has done without it.


@dataclass(frozen=True)
class Todo:
    words: str  # As on a button.
    step: NextStep  # Besides the jobs, it may be `roster`, `sign-ups`, `events` or `bouts`.


@dataclass(frozen=True)
class Stage:
    name: str
    state: State
    detail: str
    step: NextStep
    has_bouts: bool = False


@dataclass(frozen=True)
class Waiting:
    on: str  # Such as "Players".
    what: str
    todo: Todo
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Next:
    why: str
    todos: tuple[Todo, ...]  # The usual one first.


@dataclass(frozen=True)
class Timeline:
    league: str
    basho: str
    next: Next
    stages: tuple[Stage, ...] = ()  # None while something is in the way.
    waiting: tuple[Waiting, ...] = ()
    leaders: tuple[Result, ...] = ()  # Of each division, or its champion once settled.
    coming: str = ""  # The basho after it, once it is settled.
