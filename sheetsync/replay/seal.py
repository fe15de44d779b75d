"""What each run records of the workbook, so that the next can tell an accident from an edit.

These records are stored in the workbook, so they are part of its format. A field may be added with
a default, but none may be renamed or removed.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from sheetsync.league.change import Shown
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.league.words import basho_key

RosterCells: TypeAlias = dict[str, dict[Field, Shown]]
"""Some cells of the roster, by ID."""


@dataclass(frozen=True)
class SealedTab:
    """A tab's header as a run left it."""

    tab: str  # What sheetsync calls it.
    name: str  # What the workbook calls it.
    header_row: int = 0
    headings: tuple[str, ...] = ()  # Every heading, the league's own too.
    places: dict[str, int] = field(default_factory=dict)  # Of our columns, by name.
    used: frozenset[str] = frozenset()  # Our columns in which some run has relied on a value.


def key_of_bout(basho: str, day: int, *ids: str) -> str:
    return " ".join((basho_key(basho), str(day), *sorted(ids)))


class SlohyoResult(NamedTuple):
    """How a slohyo ended."""

    winner: str  # An ID, or empty for a double forfeit.
    kimarite: str
    rounds: int


@dataclass(frozen=True)
class Seal:
    run: int = 0
    tabs: tuple[SealedTab, ...] = ()
    present: frozenset[str] = frozenset()  # The IDs that had a row in the roster.
    settings: dict[str, Shown] = field(default_factory=dict)  # Those that are filled in.
    runs: tuple[tuple[Shown, ...], ...] = ()  # The latest rows of Runs.
    last_in_ledger: int = 0  # The last run that wrote Ledger lines.
    # Every basho that has been synced, with a hash of its bouts if that is known.
    paid: dict[str, str] = field(default_factory=dict)
    recorded: frozenset[str] = frozenset()  # Basho that History has had, and the journal has not.
    rolled: frozenset[str] = frozenset()  # The latest basho's bouts that a slohyo has rolled for.
    accepted: tuple[str, ...] = ()  # The keys of findings that a gyoji has said were meant.
    verdicts: dict[str, SlohyoResult] = field(default_factory=dict)  # Of the latest basho's slohyo.
    # Discord IDs, by the rikishi's ID or, until the journal has that, by shikona.
    players: dict[str, str] = field(default_factory=dict)


class Deed(NamedTuple):
    """An entry in a tab that has no column for its author."""

    at: str  # In UTC.
    who: str
    tab: str
    what: str


@dataclass(frozen=True)
class Edited:
    """What entries have changed since a run, which is therefore no accident."""

    run: int = 0
    ids: tuple[str, ...] = ()  # Of the latest entries in tabs that have no column for them.
    roster: dict[str, Rikishi] = field(default_factory=dict)
    settings: dict[str, Shown] = field(default_factory=dict)
    cleared: dict[str, int] = field(default_factory=dict)  # Rows with no copy, by tab and basho.
    deeds: tuple[Deed, ...] = ()  # The latest, whichever run they followed.
    players: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RowsRead:
    """The rows of one tab that a step was last played from, as text and without their Basho."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Moves:
    """The roster cells that changed in one run, with the values that they had before."""

    by_hand: RosterCells  # Hand edits that it found.
    by_run: RosterCells


class RepairedRow(NamedTuple):
    """A row of any tab, as `repair` left it, and what it had before in the cells that changed."""

    tab: str
    number: int
    after: tuple[str, ...]
    before: tuple[tuple[int, Shown], ...]  # Each with its column.


@dataclass(frozen=True)
class Repaired:
    """What `undo` needs to take back a `repair`."""

    rows: tuple[RepairedRow, ...]
    seal: Seal
