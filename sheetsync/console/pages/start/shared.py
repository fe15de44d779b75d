"""What the ways of getting started have in common."""

import os
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from itertools import count
from pathlib import Path
from typing import Any

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import FirstLook, Init, League, StoreError, is_link, memory, paths
from sheetsync.console.book import Book
from sheetsync.console.desk import desk
from sheetsync.console.guard import once

View = Callable[[], ResponseReturnValue]

_making = threading.Lock()
_made: deque[tuple[str, str]] = deque(maxlen=20)  # Each form's ID, and where it led.


def refuse_if_read_only() -> None:
    if desk().read_only:
        abort(403, "This console is read-only, so nothing was made.")


def refuse_another_league() -> None:
    if request.form.get("league") != desk().book.key:
        abort(409, "That page belongs to another league, so nothing was changed. Open it again.")


def makes_once(view: View) -> View:
    """After a double click, the second request goes where the first one went."""

    @wraps(view)
    def guarded() -> ResponseReturnValue:
        refuse_if_read_only()
        with _making:
            if address := dict(_made).get(once()):
                return redirect(address, 303)
            answer = view()
            if address := getattr(answer, "location", None):
                _made.append((once(), address))
            return answer

    return guarded


def book_at(location: str) -> Book:
    """A league that has a key of its own keeps it."""
    was = Book.recalled(location)
    has_its_own = any(each.book == was.location and each.credentials for each in memory.recent())
    return was if has_its_own else replace(was, credentials=desk().key or was.credentials)


def carried() -> dict[str, Any]:
    """The query arguments that each of the start pages passes on to the next."""
    return {key: request.args[key] for key in ("for", "name", "basho") if key in request.args}


def come_in(book: Book, league: League | None = None) -> ResponseReturnValue:
    """Open a league, once it is known that it can be read."""
    league = league or book.league()
    if is_link(book.location) and not book.title:
        book = replace(book, title=league.ask(FirstLook(), desk().progress).name)
    now = desk().situation(league)
    desk().take_up(book, league)
    is_moving = now.next_job == "adopt" or request.args.get("for") == "move"
    return redirect(url_for("start.moving_in.reading") if is_moving else "/", 303)


def lay_out(book: Book, asked: Init) -> League:
    """In a file that does not exist yet, or a workbook with nothing in it."""
    league = book.league()
    if is_link(book.location) or os.path.exists(book.location):
        found = league.ask(FirstLook(), desk().progress)
        if not found.is_empty:
            raise StoreError(f"{found.name} holds something already, and is never overwritten.")
    proposal = league.propose(asked, desk().author(), desk().progress)
    league.apply(proposal, desk().progress, strictly=True)
    return league


def file_name(words: str) -> str:
    """One that any computer can have."""
    stem = " ".join(paths.FORBIDDEN.sub(" ", words).split())[:60].lstrip("~$").strip(". ")
    return paths.DEVICE.sub(r"\g<0> league", stem or "league") + ".xlsx"


def beside_the_book(what: str) -> str:
    """A free name for a new file, such as `league sign-up.xlsx`."""
    book = desk().book
    like = desk().folder / file_name(book.title) if is_link(book.location) else Path(book.location)
    numbers = (f" {number}" if number > 1 else "" for number in count(1))
    names = (like.with_name(f"{like.stem} {what}{number}.xlsx") for number in numbers)
    return str(next(each for each in names if not os.path.exists(each)))


def fault_of_a_new_file(path: Path) -> str:
    if fault := paths.fault_of_name(path):
        return fault
    if os.path.lexists(path):
        return f"{path.name} is in that folder already, and is never overwritten. Change the name."
    if not os.path.isdir(path.parent):
        return f"There is no folder {path.parent}."
    return "" if path.suffix.lower() == ".xlsx" else "The file's name has to end in .xlsx."
