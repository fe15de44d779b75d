"""One way in which the workbook disagrees with its own past."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from sheetsync.league.advice import Advice, Detail, NextStep, Option
from sheetsync.league.change import Change
from sheetsync.league.problem import Cell, Level, Problems
from sheetsync.league.words import squash
from sheetsync.workbook.tabs import replay
from sheetsync.workbook.writing.draft import Draft

FEWEST_FOR_AN_ACCIDENT = 3  # Cells or rows. One or two are most likely a correction.

REPAIR = NextStep("repair", detail=Detail.MORE)
ACCEPT = NextStep("repair", Option("accept"), Detail.MORE)
FROM_A_BACKUP = "Take it back with Ctrl+Z, or go back to the latest backup of the whole workbook."


class Weight(Enum):
    SLIGHT = auto()  # It changes no career, so only `check` and `repair` speak of it.
    DOUBT = auto()  # A gyoji may well have meant it, so a job warns and goes on.
    GRAVE = auto()  # No job writes.

    @classmethod
    def of(cls, count: int) -> "Weight":
        return cls.GRAVE if count >= FEWEST_FOR_AN_ACCIDENT else cls.DOUBT


@dataclass(frozen=True)
class Mend:
    told: str  # Which record is trusted, and what is done about it.
    draft: Callable[[Draft], None]
    changes: tuple[Change, ...] = ()  # To the roster, for the preview.
    is_a_first_step: bool = False  # As when a column comes back, and its values have to follow.


@dataclass(frozen=True)
class Finding:
    weight: Weight
    at: Cell
    what: str  # What seems to have happened.
    mend: Mend | None = None
    by_hand: str = FROM_A_BACKUP  # What to do if there is no mend, or it cannot be written.
    basho: str = ""  # Given if it is about one basho's rows, which no later run need read again.
    stops_a_rerun: bool = False  # Slight now, but grave if its basho is run again.
    if_meant: Mend | None = None  # What accepting it takes, if it takes anything.
    may_be_meant: bool = True  # If not, accepting it would not get a gyoji any further.
    outlasts_a_run: bool = False  # Most doubts are taken as meant once a job has gone on.

    @property
    def key(self) -> str:
        """Stays the same for as long as the same thing is wrong."""
        return f"{zlib.crc32(f'{self.at.tab} {self.what}'.encode()):08x} {self.basho}".strip()

    def report(self, problems: Problems, is_mendable: bool = True) -> None:
        remedy = Advice("Run ", REPAIR, " to put it right.")
        remedy = remedy if self.mend and is_mendable else Advice(self.by_hand)
        is_grave = self.weight is Weight.GRAVE
        # `repair --accept` mends the Replay tab too, so it is no alternative there.
        is_ours = squash(self.at.tab) == squash(replay.NAME)
        if self.outlasts_a_run or (is_grave and self.may_be_meant and not is_ours):
            remedy += Advice(" If you meant it, run ", ACCEPT, ".")
        if is_grave:
            problems.add(Level.ERROR, self.at, Advice(self.what, " ", remedy))
        else:
            problems.add(
                Level.WARNING, self.at, Advice(self.what, " Was that an accident? ", remedy)
            )


def basho_of(key: str) -> str:
    return key.partition(" ")[2]
