"""Moving in. The way and the corrections are in the address, so Back takes a correction back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import NO_BASHO, Adopt, AdoptAnswers, AdoptInto, StoreError, is_link
from sheetsync.app.memory import located
from sheetsync.app.moving_in import UNNAMED, AsRead, HowItReads, latest_corrections
from sheetsync.console import previews
from sheetsync.console.desk import desk
from sheetsync.console.pages.start import shared
from sheetsync.league import settings as s
from sheetsync.league.advice import message_of
from sheetsync.league.calendar import basho_after
from sheetsync.league.problem import NotFoundError
from sheetsync.league.words import tidy

pages = Blueprint("moving_in", __name__)

_HERE, _NEW = "here", "new"
_THOUSANDS = re.compile(r"[, ](?=[0-9]{3}\b)")


@dataclass(frozen=True)
class Move:
    way: str
    said: tuple[str, ...]  # The corrections.
    read: AsRead

    def address(self, page: str = "reading", **changed: str | Sequence[str]) -> str:
        return url_for(f".{page}", **{"way": self.way, "say": self.said, **changed})  # type: ignore[arg-type]


def _read(way: str, said: tuple[str, ...]) -> Move:
    return Move(way, said, desk().ask(HowItReads(way == _NEW, said, desk().book.signup)))


def _move(*more: str) -> Move:
    way = request.args.get("way", "")
    said = latest_corrections([*request.args.getlist("say"), *more])
    if way not in (_HERE, _NEW):
        location = desk().book.location
        is_writable = is_link(location) or location.lower().endswith(".xlsx")
        way = _HERE if is_writable and not _read(_HERE, ()).read.suggests_a_new_sheet else _NEW
    try:
        return _read(way, said)
    except NotFoundError:  # The sheet or the way has changed since one of them was made.
        move = _read(way, ())
    for each in sorted(said, key=lambda text: ":" in text.partition("=")[0]):  # Tabs first.
        try:
            move = _read(way, (*move.said, each))
        except NotFoundError:
            what = " as ".join(each.rsplit("=", 1)).replace(":", ": ", 1)
            desk().tell(f"The sheet cannot be read with {what}, so that is dropped.", "warning")
    return move


@pages.get("/move-in")
def reading() -> ResponseReturnValue:
    move, name = _move(), request.args.get("tab")
    tabs = move.read.tabs
    if not any(table.rows or table.means for tab in tabs for table in tab.tables):
        return redirect(url_for("start.new.show", empty=desk().book.location))
    tab = min(tabs, key=lambda e: (e.name != name, "error" not in e.levels, e.means != "Rikishi"))
    if "basho" in request.args:
        move = _move(tab.correction(tab.means, basho=tidy(request.args["basho"])))
    if list(move.said) != request.args.getlist("say"):
        return redirect(move.address(tab=tab.name))
    return render_template("start/reading.html", move=move, read=move.read, tab=tab)


@pages.get("/move-in/totals")
def totals(faults: dict[str, str] | None = None) -> ResponseReturnValue:
    move = _move()
    if move.read.has_errors:
        return redirect(move.address())
    known = move.read.moving_in
    usual = {
        "target": shared.beside_the_book("Master Sheet"),
        "coming": basho_after(known.fought[-1]) if known.fought else "",
        **{each.name: str(known.settings[each]) for each in s.RATES},
    }
    return render_template(
        "start/totals.html",
        move=move,
        known=known,
        typed={**usual, **request.form},
        faults=faults or {},
        bashos={each: each for each in reversed(known.fought)},
        rates=s.RATES,
        days=known.settings[s.DAYS],
    )


@pages.post("/move-in/totals")
def plan() -> ResponseReturnValue:
    shared.refuse_if_read_only()
    shared.refuse_another_league()
    move, book, faults = _move(), desk().book, dict[str, str]()
    answers = _answers(move, faults)
    target = located(request.form.get("target", ""), Path(shared.beside_the_book("")).parent)
    if move.way == _NEW and not is_link(target):
        fault = shared.fault_of_a_new_file(Path(target)) if target else "Name the new file."
        faults["target"] = fault
    if any(faults.values()):
        return totals(faults)
    try:
        if move.way == _HERE:
            return previews.show(Adopt(answers, book.signup), again=move.address("totals"))
        new = replace(book, location=target, title="")
        asked = AdoptInto(book.location, answers, book.signup)
        return previews.show(asked, new, again=move.address("totals"))
    except NotFoundError as refusal:
        return totals({"until": message_of(refusal)})
    except StoreError as refusal:
        return totals({"target" if move.way == _NEW else "until": message_of(refusal)})


def _answers(move: Move, faults: dict[str, str]) -> AdoptAnswers:
    form, known = request.form, move.read.moving_in

    def number(name: str, low: int, high: int) -> int:
        found = form.get(name, low - 1, type=lambda typed: int(_THOUSANDS.sub("", typed)))
        if not low <= found <= high:
            faults[name] = f"Give a whole number from {low:,} to {high:,}."
        return found

    def named(name: str) -> str:
        if not (found := tidy(form.get(name, ""))):
            faults[name] = "Name the basho, such as Aki 2024."
        return found

    rates = {e.name: number(e.name, e.low, e.high) for e in s.RATES} if known.needs_rates else {}
    are_theirs = "ours" in form or any(rates[e.name] != known.settings[e] for e in s.RATES if rates)
    basho = named("basho") if move.read.needs_a_basho else ""
    answers = AdoptAnswers(move.said, basho=basho, rates=rates if are_theirs else {})
    last = basho if basho and form.get("last") == UNNAMED else form.get("last")
    match form.get("until") if known.fought else "unasked":
        case "none":
            return replace(answers, counted=NO_BASHO)
        case "part":
            return replace(answers, counted=last, day=number("day", 0, known.settings[s.DAYS]))
        case "whole":
            return replace(answers, counted=last)
        case "readied":
            return replace(answers, counted=named("coming"), day=0)
        case None:
            faults["until"] = (
                "Choose one. It is never guessed, because a wrong guess would pay for bouts twice."
            )
    return answers
