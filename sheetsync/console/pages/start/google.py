"""Connecting a Google Sheet, with each step checked as it is done. No key is ever shown."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import FirstLook, StoreError, is_link, memory
from sheetsync.console.book import Book
from sheetsync.console.desk import desk
from sheetsync.console.pages.start import shared
from sheetsync.league.advice import message_of

if TYPE_CHECKING:
    from sheetsync.app.google_keys import KeyHolder

pages = Blueprint("google", __name__)

KEY_KB = 64


def _key() -> str | None:
    return desk().key or memory.recall("").credentials or None


def holder_of(key: str | None) -> "KeyHolder | None":
    from sheetsync.app import google_keys

    with suppress(StoreError):
        return google_keys.holder_of(key)
    return None


def take_key(key: str | None) -> str | None:
    """Keep the key that came with this form, if one did. Gives the file to use."""
    from sheetsync.app import google_keys

    shared.refuse_if_read_only()
    if not (upload := request.files.get("key")):
        if holder_of(key) is None:
            raise StoreError("Choose the key file first. Its name ends in .json.")
        return key
    contents = upload.read(KEY_KB * 1024 + 1)
    if len(contents) > KEY_KB * 1024:
        raise StoreError(f"That is not a key: a key file is under {KEY_KB} KB.")
    return google_keys.keep_key(contents)


def try_key(key: str | None) -> None:
    from sheetsync.app import google_keys

    holder = google_keys.holder_of(key)
    desk().progress("Asking Google" if holder.robot else "Waiting for your sign-in to Google")
    google_keys.try_key(key)


@pages.get("/google")
def show(link: str = "", can_look: bool = False, **faults: str) -> str:
    return render_template(
        "start/google.html",
        holder=holder_of(_key()),
        works=session.get("key_works"),  # None until it has been tried.
        carried=shared.carried(),
        link=link or request.values.get("link", ""),
        can_look=can_look,
        faults=faults,
        limit=KEY_KB,
    )


@pages.post("/google/key")
def check_key() -> ResponseReturnValue:
    try:
        desk().key = take_key(_key())
        session["key_works"] = False
        try_key(desk().key)
    except StoreError as fault:
        return show(request.form.get("link", ""), False, key=message_of(fault))
    session["key_works"] = True
    link = request.form.get("link") or None
    return redirect(url_for(".show", link=link, _anchor="share", **shared.carried()), 303)


@pages.post("/google")
def connect() -> ResponseReturnValue:
    link = memory.located(request.form["link"])
    if not is_link(link):
        return show(sheet="Open the sheet, and copy the link from the browser's address bar.")
    book = replace(Book.recalled(link), credentials=_key())
    is_to_read = desk().read_only or "anyway" in request.form or request.args.get("for") == "move"
    return open_sheet(book, to_write=not is_to_read)


def open_sheet(book: Book, to_write: bool = False) -> ResponseReturnValue:
    link, holder = book.location, holder_of(book.credentials)
    if holder is None or holder.must_sign_in:
        return redirect(url_for("start.google.show", link=link, **shared.carried()), 303)
    league, found = book.league(), None
    try:
        found = league.ask(FirstLook(), desk().progress)
        if to_write:
            league.check_access()
        if found.is_empty:
            return redirect(url_for("start.new.show", empty=link, name=found.name), 303)
        return shared.come_in(replace(book, title=found.name), league)
    except StoreError as fault:
        return show(link, bool(found and not found.is_empty), sheet=message_of(fault))
