"""The second hidden tab: a copy of the journal and the seal, and of what recent runs relied on.

No job's result depends on it. It is there to tell that something has been lost, and to put it back.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from sheetsync.league.words import basho_key
from sheetsync.replay.journal import Step
from sheetsync.replay.seal import Edited, Moves, RowsRead
from sheetsync.workbook.grid import Book
from sheetsync.workbook.tabs.packed import PackedTab, pack

NAME = "Sheetsync Spare"
EDITED = "Edited"
MOVES_KEPT = 30  # Runs. More than the backups of a file go back.

_NOTICE = (
    "sheetsync keeps here what it needs to repair the workbook. Do not edit or delete this tab."
)
_VERSIONS_KEPT = 2  # Of a step's rows: the latest, and one for an undo to fall back on.
_ROWS = re.compile(r"Run (\d+) read (\S+) for (\w+) (.*)")
_MOVES = re.compile(r"Run (\d+) moved")


class RowsOf(NamedTuple):
    tab: str
    job: str
    basho: str  # Its key.

    @classmethod
    def step(cls, step: Step, tab: str) -> "RowsOf":
        return cls(tab, str(step.job), basho_key(step.basho))


class SpareTab(PackedTab):
    def __init__(self, book: Book) -> None:
        super().__init__(NAME, _NOTICE, book)

    def start_afresh(self) -> None:
        self.drop(*(label for label in self.labels if label != EDITED))

    def rows_read(self, which: RowsOf) -> Iterator[RowsRead]:
        """The latest first."""
        found = (self.sound(label, RowsRead) for label in reversed(self._versions(which)))
        return filter(None, found)

    def latest_rows(self, tab: str, basho: str) -> list[str]:
        """The label of each job's latest copy. `basho` is its key."""
        found = {which: label for _, which, label in sorted(self._rows_labels())}
        return [label for which, label in found.items() if (which.tab, which.basho) == (tab, basho)]

    def edited(self, since: int) -> Edited:
        """A record that dates from another run says nothing of the roster or the settings."""
        found = self.sound(EDITED, Edited) or Edited(since)
        return found if found.run == since else replace(found, run=since, roster={}, settings={})

    def keep_rows(self, run: int, which: RowsOf, rows: RowsRead) -> None:
        versions, packed = self._versions(which), pack(rows)
        is_new = packed != self.packed(versions[-1]) if versions else bool(rows.rows)
        if is_new:
            self.drop(*versions[: 1 - _VERSIONS_KEPT])
            self.put(f"Run {run} read {which.tab} for {which.job} {which.basho}", packed)

    def forget_rows(self, but_of: Collection[Step], since: int | None) -> None:
        """Drop the copies of rows, except those that the steps `but_of` read before run `since`."""
        steps = {RowsOf.step(step, "") for step in but_of}
        self.drop(
            *(
                label
                for run, which, label in self._rows_labels()
                if which._replace(tab="") not in steps or run >= (since or run + 1)
            )
        )

    def _versions(self, which: RowsOf) -> list[str]:
        return [label for _, each, label in sorted(self._rows_labels()) if each == which]

    def _rows_labels(self) -> Iterator[tuple[int, RowsOf, str]]:
        for found in filter(None, map(_ROWS.fullmatch, self.labels)):
            yield int(found[1]), RowsOf(found[2], found[3], found[4]), found[0]

    @property
    def moving_runs(self) -> list[int]:
        """Those whose moves are kept, oldest first."""
        return sorted(int(found[1]) for found in map(_MOVES.fullmatch, self.labels) if found)

    def moves(self, run: int) -> Moves | None:
        return self.sound(f"Run {run} moved", Moves)

    def keep_moves(self, run: int, moves: Moves) -> None:
        self.drop(*(f"Run {old} moved" for old in self.moving_runs[: 1 - MOVES_KEPT]))
        self.put(f"Run {run} moved", pack(moves))
