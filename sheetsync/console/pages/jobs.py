"""Each job's address. It turns the options into a request, and leads to the preview or answer."""

from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from sheetsync import app
from sheetsync.app.mahjong import Mahjong
from sheetsync.console import previews
from sheetsync.console.desk import desk
from sheetsync.console.wording import PAGES
from sheetsync.league.advice import message_of
from sheetsync.league.problem import NotFoundError
from sheetsync.league.words import day_spans
from sheetsync.reports.text import dohyo, jungyo

pages = Blueprint("jobs", __name__, url_prefix="/jobs")


def _text(name: str) -> str | None:
    return request.args.get(name, "").strip() or None


def _block(typed: str) -> app.Block:
    if typed == "playoff":
        return "playoff"
    if not (typed.isdecimal() and len(typed) < 4):
        raise NotFoundError("Choose a block, or the playoff.")
    return int(typed)


def _ready() -> app.Ready:
    return app.Ready(_text("basho") or desk().situation().basho, desk().book.signup)


def _torikumi() -> app.Torikumi:
    block = _block(_text("block") or desk().situation().block)
    absent = (name.strip() for name in request.args.getlist("no-show"))
    return app.Torikumi(block, tuple(dict.fromkeys(filter(None, absent))), desk().book.signup)


def _slohyo() -> app.Slohyo:
    deadline = _block(typed) if (typed := _text("deadline")) else None
    return app.Slohyo(desk().book.forms, deadline, "part-2-deadline" in request.args)


_REQUESTS: dict[str, Callable[[], app.Request[app.Preview]]] = {
    "ready": _ready,
    "torikumi": _torikumi,
    "slohyo": _slohyo,
    "sync": lambda: app.Sync(_text("basho"), "final" in request.args, desk().book.signup),
    "banzuke": lambda: app.Banzuke(_text("basho"), desk().book.signup),
    "mahjong": lambda: Mahjong(_text("jungyo")),
    "undo": app.Undo,
    "repair": lambda: app.Repair("accept" in request.args),
    "init": app.Init,
}


@pages.get("")
def index() -> str:
    return render_template("jobs/index.html", book=desk().book)


@pages.get("/<job>")
def plan(job: str) -> ResponseReturnValue:
    if job not in _REQUESTS:
        return redirect(PAGES[job][1]) if job in PAGES else abort(404)
    try:
        return previews.show(_REQUESTS[job]())
    except NotFoundError as fault:
        return render_template("jobs/asking.html", job=job, fault=message_of(fault))


@pages.get("/register")
def register() -> str:
    whose = request.args.get("for", "")
    lines = desk().ask(app.RegisterLines(whose == "everyone", whose == "ready"))
    return render_template("jobs/register.html", whose=whose, lines=lines)


@pages.get("/budgets")
def budgets() -> str:
    return render_template("jobs/budgets.html", budgets=desk().ask(app.BudgetsFor(_text("basho"))))


@pages.get("/odds")
def odds() -> str:
    east, west, found, fault = _text("east"), _text("west"), None, ""
    if east and west:
        plays = _text("east-plays"), _text("west-plays")
        try:
            found = desk().ask(app.OddsOf(east, west, *plays, "spar" in request.args))
        except NotFoundError as unknown:
            fault = message_of(unknown)
    return render_template(
        "jobs/odds.html", odds=found, fault=fault, in_detail=dohyo.odds_in_detail
    )


@pages.app_template_global()
def job_choices() -> app.JobChoices:
    """A preview must still be shown when Google is down."""
    with suppress(app.StoreError):
        return desk().ask(app.JobChoicesOf())
    return app.JobChoices()


pages.add_app_template_filter(day_spans)
pages.add_app_template_global(jungyo.places_in, "jungyo_places")
pages.add_app_template_global(jungyo.state_of, "state_of_match")
pages.add_app_template_global(jungyo.payments_in_words)
