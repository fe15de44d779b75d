"""Where a league is kept, and what goes with it on this computer."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from sheetsync.app import League, is_link, memory


@dataclass(frozen=True)
class Book:
    location: str  # A file's full path, or the link of a Google Sheet.
    signup: str | None = None  # The sign-up form's own sheet.
    forms: tuple[str, ...] = ()  # The slohyo forms' own sheets.
    credentials: str | None = None  # The key file's path, never the key.
    gyoji: str = ""  # As it goes into Runs, if not the name of this computer's user.
    title: str = ""  # Of a Google Sheet.

    @classmethod
    def recalled(cls, location: str) -> "Book":
        """With the choices that it had when it was last open on this computer."""
        was = memory.recall(location)
        signup, key = was.signup or None, was.credentials or None
        return cls(was.book, signup, was.forms, key, was.gyoji, was.title)

    def remember(self) -> None:
        signup, key = self.signup or "", self.credentials or ""
        memory.keep(
            memory.Remembered(self.location, signup, self.forms, key, self.gyoji, self.title)
        )

    @property
    def name(self) -> str:
        if is_link(self.location):
            return self.title or "the Google Sheet"
        return Path(self.location).name

    @property
    def key(self) -> str:
        """Tells it from other leagues, in a form or a file's name."""
        return hashlib.sha256(self.location.encode(errors="replace")).hexdigest()[:16]

    def league(self) -> League:
        return League(self.location, self.credentials)
