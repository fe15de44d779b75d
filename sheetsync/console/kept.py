"""Forms that could not be saved. They wait in files, so that they outlast the console."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import msgspec

from sheetsync.console.shelf import Shelf


@dataclass(frozen=True)
class KeptForm:
    id: str
    at: datetime
    about: str  # Such as "Day 3: Aoi v Beni".
    action: str
    nonce: str
    fields: tuple[tuple[str, str], ...]
    back: str  # The page that it was typed on.
    cause: str
    faults: tuple[tuple[str, str], ...] = ()  # By field, if it was refused when it was sent.


class KeptForms:
    def __init__(self, league: str) -> None:
        self.shelf = Shelf("unsaved", league)

    def all(self) -> list[KeptForm]:
        return sorted(filter(None, map(self.find, self.shelf.ids())), key=lambda each: each.at)

    def find(self, id: str) -> KeptForm | None:
        with suppress(ValueError):
            return msgspec.json.decode(self.shelf.read(id), type=KeptForm)
        return None

    def keep(self, form: KeptForm) -> None:
        # `enc_hook` stores an `Advice` as plain text.
        self.shelf.write(form.id, msgspec.json.encode(form, enc_hook=str))

    def drop(self, id: str) -> None:
        self.shelf.drop(id)
