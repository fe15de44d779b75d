"""The console's state: the open league, the gyoji's name and the notices for the next page."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from flask import current_app, g

from sheetsync.app import Author, Entered, Entry, League, Query, Situation, TimelineOf, this_user
from sheetsync.console.book import Book
from sheetsync.console.bot_process import BotProcess

A = TypeVar("A")


class NoLeagueError(Exception):
    """A page needs a league, and none is open."""


@dataclass(frozen=True)
class Notice:
    text: str
    tone: str  # The class that colours it: good, warning or error.


class Desk:
    def __init__(self, book: Book | None = None, read_only: bool = False) -> None:
        self.read_only = read_only
        self.gyoji = this_user().name
        self.title = ""  # The league's name, kept so that a page can say that Google is down.
        self.notices: deque[Notice] = deque(maxlen=20)
        self.stages: dict[int, str] = {}  # What each thread is busy with.
        self.not_on_disk: dict[Path, bytes] = {}  # What a `Shelf` could not write.
        self.folder = Path.cwd()  # Where a new league goes, unless a gyoji says otherwise.
        self.wanted = ""  # A file that was asked for at the start, and does not exist.
        self.key: str | None = None  # The key file that was last given, for any Google Sheet.
        self.bot = BotProcess()
        self.on_open: Callable[[], None] = lambda: None  # Called when the league changes.
        self.on_quit: Callable[[], None] = lambda: None  # Called once the last page is sent.
        self._open: tuple[Book, League] | None = None
        if book:
            self.open(book)

    def open(self, book: Book, league: League | None = None) -> None:
        self._open, self.title = (book, league or book.league()), book.name
        self.on_open()

    def take_up(self, book: Book, league: League | None = None) -> None:
        """Open the league that a gyoji has chosen, and remember it for another day."""
        self.open(book, league)
        self.gyoji, self.wanted = book.gyoji or this_user().name, ""
        if not self.read_only:
            book.remember()

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def book(self) -> Book:
        return self._opened()[0]

    @property
    def league(self) -> League:
        return self._opened()[1]

    def _opened(self) -> tuple[Book, League]:
        if self._open is None:
            raise NoLeagueError
        return self._open

    def author(self) -> Author:
        """Who is entering, and when.

        A form that had to wait keeps its time, so that bouts stay in the order of entry.
        """
        now = replace(this_user(), name=self.gyoji)
        return replace(now, at=g.get("typed_at", now.at))

    def ask(self, query: Query[A]) -> A:
        return self.league.ask(query, self.progress)

    def situation(self, league: League | None = None) -> Situation:
        """Where the basho stands.

        It comes from the timeline, which Home needs too, so that is worked out only once.
        """
        return Situation.of((league or self.league).ask(TimelineOf(), self.progress))

    def enter(self, entries: Iterable[Entry], all_or_none: bool = False) -> Entered:
        entered = self.league.enter(entries, self.progress, all_or_none)
        for note in entered.receipt.notes:
            self.tell(note, "warning")
        return entered

    def progress(self, stage: str) -> None:
        if stage:
            self.stages[threading.get_ident()] = stage
        else:
            self.stages.pop(threading.get_ident(), None)

    def tell(self, text: str, tone: str = "good") -> None:
        """Show a notice at the top of the next page."""
        self.notices.append(Notice(text, tone))

    def take_notices(self) -> list[Notice]:
        taken, self.notices = self.notices, deque(maxlen=20)
        return list(dict.fromkeys(taken))


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found
