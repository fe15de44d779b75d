"""Pasting results from Discord, and seeing how they are read."""

from collections import Counter
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import Paste, StoreError, Sync
from sheetsync.app.bouts import LinesOf
from sheetsync.console import previews
from sheetsync.console.desk import desk
from sheetsync.console.guard import MOST_MB, only_looks
from sheetsync.console.pages.bouts import kept_pastes
from sheetsync.console.pages.bouts.form import KIMARITE
from sheetsync.league import limits
from sheetsync.league.advice import message_of
from sheetsync.league.words import tidy

pages = Blueprint("paste", __name__, url_prefix="/bouts/paste")

SUFFIXES = (".txt", ".json", ".html", ".htm", ".csv", ".tsv", ".md", ".log")
_LISTED = 200
_EDITABLE = 200_000  # Bytes. More than that would make the page slow.


def _gone() -> ResponseReturnValue:
    desk().tell("That paste is no longer kept. Paste it again: no result counts twice.", "warning")
    return redirect(url_for(".start"), 303)


@pages.get("")
def start(**faults: str) -> str:
    return render_template(
        "bouts/paste.html",
        faults=faults,
        limit=MOST_MB,
        suffixes=SUFFIXES,
        earlier=kept_pastes.listed(),
        days_kept=kept_pastes.DAYS_KEPT,
    )


@pages.post("")
@only_looks
def read() -> ResponseReturnValue:
    text, file = request.form.get("text", ""), request.files.get("file")
    if file:
        field, paste = "file", Paste(tidy(file.filename or "")[-80:], file.read())
    else:
        field, paste = "text", Paste("The paste", text.encode(errors="replace"))
    if fault := _fault_in(paste, bool(file), bool(text.strip())):
        return start(**{field: fault}), 400
    return redirect(url_for(".show", id=kept_pastes.keep(paste)), 303)


def _fault_in(paste: Paste, is_a_file: bool, has_text: bool) -> str:
    if is_a_file and has_text:
        return "There is both text and a file. Give one at a time."
    if is_a_file and not paste.name.lower().endswith(SUFFIXES):
        return f"{paste.name} is not a text file. Choose a .txt, .json, .html or .csv file."
    if len(paste.data) > MOST_MB * limits.MB:
        return f"That is more than {MOST_MB} MB. Take only this basho's messages, or split it."
    try:
        return "" if paste.read(None).text.strip() else "There is nothing in it to read."
    except StoreError as fault:
        return message_of(fault)


@pages.get("/<id>")
def show(id: str) -> ResponseReturnValue:
    if (paste := kept_pastes.find(id)) is None:
        return _gone()
    lines = desk().ask(LinesOf(paste))
    shown = previews.plan(Sync(matches=paste, signup=desk().book.signup))
    told = {problem for line in lines for problem in line.problems}
    first = max(request.args.get("from", 0, int), 0)
    return render_template(
        "bouts/pasted.html",
        id=id,
        paste=paste,
        text=paste.read(None).text if len(paste.data) <= _EDITABLE else "",
        shown=shown,
        others=[each for each in shown.proposal.preview.problems if each not in told],
        outcomes=Counter(each.outcome for each in lines if each.outcome),
        doubtful=[(place, each) for place, each in enumerate(lines) if each.problems],
        lines=lines,
        places=range(len(lines))[first : first + _LISTED],
        listed=_LISTED,
        kimarite=KIMARITE,
    )


@pages.post("/<id>/leave-out")
@only_looks
def leave_out(id: str) -> ResponseReturnValue:
    if (paste := kept_pastes.find(id)) is None:
        return _gone()
    do, _, named = request.form["line"].partition(" ")
    number, _, text = named.partition(" ")
    line = {(int(number) if number.isdecimal() else 0, text)}
    left_out = paste.left_out | line if do == "out" else paste.left_out - line
    kept_pastes.keep(replace(paste, left_out=left_out), id)
    return redirect(url_for(".show", id=id), 303)


@pages.post("/<id>/throw-away")
@only_looks
def throw_away(id: str) -> ResponseReturnValue:
    kept_pastes.drop(id)
    return redirect(url_for(".start"), 303)
