"""Getting started: from no workbook to an open league. These pages check `read_only` themselves."""

import os
from dataclasses import replace
from pathlib import Path

from flask import Blueprint

from sheetsync.app import is_link, paths
from sheetsync.app.memory import located
from sheetsync.console.book import Book
from sheetsync.console.desk import Desk
from sheetsync.console.pages.start import choices, google, moving_in, new, opening

pages = Blueprint("start", __name__, url_prefix="/start")
for each in (opening, new, google, moving_in, choices):
    pages.register_blueprint(each.pages)


def begin_with(desk: Desk, book: str | None, signup: str | None, credentials: str | None) -> None:
    """Options on the command line take precedence over those that are remembered."""
    desk.key = located(credentials or "") or None
    if not (location := located(book or "")):
        return
    if fault := not is_link(location) and paths.fault_of_name(Path(location)):
        desk.tell(fault, "error")
        return
    if os.path.isdir(location):
        desk.folder = Path(location)
        desk.tell(f"{location} is a folder. Pick the workbook in it, or start a league.", "warning")
        return
    if not (is_link(location) or os.path.exists(location)):
        desk.wanted = location
        return
    was = Book.recalled(location)
    signup = located(signup or "") or was.signup
    chosen = replace(was, signup=signup, credentials=desk.key or was.credentials)
    desk.open(chosen)
    if is_link(location) or _can_be_read(desk):  # Google may be slow, so it is not waited for.
        desk.take_up(chosen, desk.league)


def _can_be_read(desk: Desk) -> bool:
    try:
        desk.situation()
    except Exception:  # The console still starts, and its first page says what is wrong.
        return False
    return True
