"""All that the board knows before anyone is moved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from sheetsync.banzuke.board.arrangement import Arrangement
from sheetsync.banzuke.field import Arrival, Candidates
from sheetsync.banzuke.form import BashoRecord
from sheetsync.league.rank import Rank


@dataclass(frozen=True)
class Member:
    """Someone who may be given a rank, whether or not the draft gives one."""

    id: str
    shikona: str
    name: str  # As the Banzuke tab has it: the ID, where the shikona would not tell who is meant.
    heya: str
    form: BashoRecord | None
    why: str  # The draft's reason, with no pins.
    arrival: Arrival | None = None  # How they come on, if the draft does not expect them.


class Entry(NamedTuple):
    """What the Banzuke tab says of a rikishi."""

    rank: Rank | None  # None: left off.
    note: str


@dataclass(frozen=True)
class Board:
    basho: str
    field: Candidates  # With no pins, and nobody left off.
    members: Mapping[str, Member]
    drafted: Arrangement  # With no pins.
    saved: Mapping[str, Entry]  # The Banzuke tab as it is.
    opening: Arrangement  # The Banzuke tab, with anyone whom it lacks drafted in.
    is_first: bool = False  # There is no History to draft from.

    def candidates(self, now: Arrangement) -> Candidates:
        """Those who are on the board, whoever the draft expected."""
        brought_on = tuple(filter(None, (self.members[id].arrival for id in now.ranks)))
        return replace(self.field, entrants=self.field.entrants + brought_on, left_off=now.off)

    def is_saved(self, now: Arrangement) -> bool:
        return entries(now) == self.saved


def entries(now: Arrangement) -> dict[str, Entry]:
    """What saving puts in the Banzuke tab, from the top down."""
    listed = dict.fromkeys((*now.ranks, *sorted(now.off.union(now.notes))))
    return {id: Entry(now.ranks.get(id), now.notes.get(id, "")) for id in listed}
