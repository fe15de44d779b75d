"""What goes with the open league on this computer: a name, the forms' sheets, and the key."""

import os
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import FirstLook, Init, StoreError, is_link
from sheetsync.app.memory import is_same, located
from sheetsync.console.book import Book
from sheetsync.console.desk import desk
from sheetsync.console.pages.start import google, shared
from sheetsync.league.advice import message_of
from sheetsync.league.words import tidy

pages = Blueprint("choices", __name__)

_LONGEST_NAME = 60


@pages.get("/choices")
def show(typed: Book | None = None, faults: dict[str, str] | None = None) -> str:
    """A fault is filed under the sheet that it is about, or under "key"."""
    return render_template(
        "start/choices.html",
        book=typed or desk().book,
        faults=faults or {},
        holder=google.holder_of(desk().book.credentials),
        limit=google.KEY_KB,
        longest=_LONGEST_NAME,
    )


def _as_typed() -> Book:
    shared.refuse_another_league()
    book, form = desk().book, request.form
    forms = (located(each, desk().folder) for each in form.getlist("forms"))
    return replace(
        book,
        gyoji=tidy(form.get("gyoji", book.gyoji))[:_LONGEST_NAME],
        signup=located(form.get("signup", book.signup or ""), desk().folder) or None,
        forms=tuple(dict.fromkeys(filter(None, forms))) if "forms" in form else book.forms,
    )


@pages.post("/choices")
def save() -> ResponseReturnValue:
    return _saved(_as_typed())


def _saved(book: Book, news: str = "Your choices are kept.") -> ResponseReturnValue:
    was = desk().book
    new = {*filter(None, (book.signup, *book.forms))} - {was.signup, *was.forms}
    if faults := {each: fault for each in new if (fault := _fault_of(each))}:
        return show(book, faults)
    title = desk().title
    desk().take_up(book, desk().league if book.credentials == was.credentials else None)
    desk().title = title
    if purpose := request.form.get("browse"):
        folder = desk().folder if is_link(book.location) else Path(book.location).parent
        return redirect(url_for("start.opening.pick", folder=folder, **{"for": purpose}), 303)  # type: ignore[arg-type]
    desk().tell("Your choices hold until this console stops." if desk().read_only else news)
    return redirect(url_for(".show"), 303)


def _fault_of(sheet: str) -> str:
    if is_same(sheet, desk().book.location):
        return "That is the Master Sheet, whose own tab is read anyway. Leave this empty."
    try:
        desk().ask(FirstLook(sheet))
    except StoreError as fault:
        return message_of(fault)
    return ""


@pages.post("/choices/blank")
@shared.makes_once
def make_blank() -> ResponseReturnValue:
    """At the place that was typed, if nothing is there yet, or else beside the Master Sheet."""
    book, is_signup = _as_typed(), request.form["blank"] == "signup"
    typed = book.signup if is_signup else located(request.form.getlist("forms")[-1], desk().folder)
    is_free = typed and (is_link(typed) or not os.path.exists(typed))
    place = (
        typed if typed and is_free else shared.beside_the_book("sign-up" if is_signup else "slohyo")
    )
    forms = tuple(dict.fromkeys((*book.forms, place)))
    made = replace(book, signup=place) if is_signup else replace(book, forms=forms)
    try:
        if not is_link(place) and (fault := shared.fault_of_a_new_file(Path(place))):
            raise StoreError(fault)
        blank = Init(signup=is_signup, slohyo=not is_signup)
        shared.lay_out(Book(place, credentials=book.credentials), blank)
    except StoreError as refusal:
        return show(made, {place: message_of(refusal)})
    return _saved(made, f"The blank sheet is made: {place}")


@pages.post("/choices/key")
def change_key() -> ResponseReturnValue:
    book = _as_typed()
    try:
        key = google.take_key(book.credentials)
        google.try_key(key)
    except StoreError as fault:
        return show(book, {"key": message_of(fault)})
    desk().key = key
    return _saved(replace(book, credentials=key), "Google accepts the key.")
