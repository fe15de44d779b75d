"""Forms whose moves the Discord bot keeps. The Slohyo tab has only a row that names each."""

from dataclasses import dataclass, field

from sheetsync.dohyo.filling_in import Picks
from sheetsync.league.directory import Directory


@dataclass(frozen=True)
class Party:
    """A rikishi, by both ID and shikona, since either may change.

    A shikona can change at any time, and an ID until the first run has written it.
    """

    id: str
    name: str

    def means(self, rikishi_id: str, directory: Directory) -> bool:
        return rikishi_id in (self.id, *directory.find(self.name))


@dataclass(frozen=True)
class SealedPart:
    key: str  # As in its row. It is random, so tells nothing of the moves.
    who: Party
    against: Party
    picks: Picks = field(repr=False)

    def is_for(self, who: str, against: str, directory: Directory) -> bool:
        """So that editing its row cannot have it played, and so shown, in another bout."""
        return self.who.means(who, directory) and self.against.means(against, directory)
