"""Where a league is kept, and what goes with it on this computer."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from sheetsync.app import League, is_link


@dataclass(frozen=True)
class Book:
    location: str  # A file's full path, or the link of a Google Sheet.
    signup: str | None = None  # The sign-up form's own sheet.
    forms: tuple[str, ...] = ()  # The slohyo forms' own sheets.
    credentials: str | None = None  # The key file's path, never the key.

    @property
    def name(self) -> str:
        return "the Google Sheet" if is_link(self.location) else Path(self.location).name

    @property
    def key(self) -> str:
        """Tells it from other leagues, in a form or a file's name."""
        return hashlib.sha256(self.location.encode(errors="replace")).hexdigest()[:16]

    def league(self) -> League:
        return League(self.location, self.credentials)


def located(book: str) -> str:
    return book.strip() if is_link(book) else str(Path(book).expanduser().resolve())
