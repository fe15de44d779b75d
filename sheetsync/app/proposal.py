"""A job that has been planned and not yet written."""

from dataclasses import dataclass
from typing import Generic

from sheetsync.app.visit import Basis
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.request import Asked, P, Request
from sheetsync.stores.base import ChangedError


@dataclass(frozen=True)
class Proposal(Generic[P]):
    """A planned job.

    It is only data, so it can be pickled, and applied by another thread or another `League`.
    """

    id: str
    request: Request[P]
    asked: Asked  # Who made it, when, and its dice.
    bases: tuple[Basis, ...]
    preview: P  # Its changes, and its batch.

    @property
    def base(self) -> Basis:
        """The snapshot of the Master Sheet."""
        return next(each for each in self.bases if each.other is None)


class AppliedError(ChangedError):
    """This very proposal has been written already."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "this plan has been written already")


class StaleError(ChangedError):
    """Something that a proposal used has changed. `anew` is the one to show in its place."""

    def __init__(self, anew: Proposal[Preview]) -> None:
        super().__init__(anew.preview.book)
        self.anew = anew
