"""An entry on its way to the workbook, with whom to tell if it cannot go in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from sheetsync.app import Entry, EntryResult, kind_named
from sheetsync.bot.keeping.cabinet import Change
from sheetsync.bot.registry import Registered

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@dataclass(frozen=True)
class Parcel:
    id: str
    kind: str
    json: str
    what: str  # For a message, such as "Aoi's sign-up".
    channel: int
    user: int | None = None
    sequel: str = ""
    key: str = ""  # For the sequel.

    @classmethod
    def of(
        cls,
        entry: Entry,
        what: str,
        channel: int,
        user: int | None = None,
        sequel: "Sequel | None" = None,
        key: str = "",
    ) -> "Parcel":
        kind, json = type(entry).__name__, msgspec.json.encode(entry).decode()
        return cls(entry.id, kind, json, what, channel, user, sequel.name if sequel else "", key)

    @property
    def entry(self) -> Entry:
        return _decoded(self.kind, self.json)


@lru_cache(maxsize=1024)
def _decoded(kind: str, json: str) -> Entry:
    return msgspec.json.decode(json, type=kind_named(kind))


class Sequel(Registered):
    """Decorates `def then(bot, parcel, result)`, which says what follows from an entry's result.

    Its changes are kept as the parcel leaves the outbox. It takes the place of the usual notice of
    a refusal.
    """

    def __call__(self, then: Callable[["Bot", Parcel, EntryResult], Iterable[Change]]) -> "Sequel":
        self.then = then
        return self
