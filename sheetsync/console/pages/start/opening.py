"""The first page, and opening a league that exists: the demo, a recent one, or any file."""

import os
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import StoreError, is_link, memory
from sheetsync.console.book import Book
from sheetsync.console.desk import desk
from sheetsync.console.pages.start import folders, google, shared
from sheetsync.demo_league import job as demo
from sheetsync.league.advice import message_of

pages = Blueprint("opening", __name__)

# The others are listed so that picking one tells how to save it as an .xlsx file.
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_SUFFIXES = {
    "open": _WORKBOOKS,
    "move": _WORKBOOKS,
    "new": (),
    "signup": (".xlsx", ".csv"),
    "forms": (".xlsx", ".csv"),
}


def _demo() -> Path:
    return desk().folder / demo.FOLDER / demo.FILE


@pages.get("")
def show() -> str:
    books = (Book(each.book, title=each.title) for each in memory.recent())
    recent = [
        (each, "" if is_link(each.location) else Path(each.location).parent, _is_missing(each))
        for each in books
    ]
    return render_template(
        "start/start.html", recent=recent, demo=_demo(), has_demo=os.path.exists(_demo())
    )


def _is_missing(book: Book) -> bool:
    return not (is_link(book.location) or os.path.exists(book.location))


@pages.post("/demo")
@shared.makes_once
def make_demo() -> ResponseReturnValue:
    try:
        if "afresh" in request.form or not _demo().exists():
            demo.demo(_demo().parent, desk().author(), desk().progress)
        return shared.come_in(shared.book_at(str(_demo())))
    except StoreError as fault:
        desk().tell(message_of(fault), "error")
        return show()


@pages.post("/forget")
def forget() -> ResponseReturnValue:
    shared.refuse_if_read_only()
    memory.forget(request.form["book"])
    return redirect(url_for(".show"), 303)


@pages.post("/open")
def open_it() -> ResponseReturnValue:
    folder = Path(request.form.get("folder") or desk().folder)
    location = memory.located(request.form["book"], folder)
    if is_link(location):
        return google.open_sheet(shared.book_at(location))
    if not location:
        return _picker(folder, fault="Pick a workbook from the list, or paste its path here.")
    if os.path.isdir(location):
        return redirect(url_for(".pick", folder=location, **shared.carried()), 303)
    try:
        return shared.come_in(shared.book_at(location))
    except StoreError as fault:
        return _picker(folder, request.form["book"], message_of(fault))


@pages.get("/pick")
def pick() -> str:
    typed = request.args.get("folder", "")
    return _picker(Path(memory.located(typed, desk().folder) or desk().folder))


def _picker(folder: Path, typed: str = "", fault: str = "") -> str:
    purpose = request.args.get("for", "") if request.args.get("for") in _SUFFIXES else "open"
    return render_template(
        "start/pick.html",
        purpose=purpose,
        carried=shared.carried(),
        listing=folders.listing(folder, _SUFFIXES[purpose]),
        places=folders.places(desk().folder),
        typed=typed,
        fault=fault,
    )
