"""Every problem beside its row, to be mended on the spot."""

import hashlib
from collections import OrderedDict
from collections.abc import Iterable
from threading import Lock

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import Check, StoreError
from sheetsync.app.forms import Place, Placed, by_row
from sheetsync.console.desk import desk
from sheetsync.console.guard import local
from sheetsync.console.pages.tabs.parts import (
    ELSEWHERE,
    here,
    tab_address,
    unless_moved_in,
)
from sheetsync.console.pages.tabs.wording import words_for
from sheetsync.console.paging import part_of
from sheetsync.console.previews import previews
from sheetsync.league.advice import mentions_in
from sheetsync.league.problem import Level, Problem

_TO_A_PAGE = 30
_LINKS_KEPT = 2000
_Linked = OrderedDict[tuple[str, str], Placed]  # By league and key.
_linking = Lock()

pages = Blueprint("problems", __name__)


@pages.get("/problems")
def show() -> str:
    if unread := unless_moved_in():
        return unread
    found = desk().ask(Check(signup=desk().book.signup)).problems
    cards = by_row(_placed(found))
    levels = [each.problem.level for card in cards for each in card]
    return render_template(
        "problems/all.html",
        part=part_of(cards, _TO_A_PAGE),
        errors=levels.count(Level.ERROR),
        warnings=levels.count(Level.WARNING),
    )


@pages.get("/problems/<key>")
def one(key: str) -> ResponseReturnValue:
    """A problem that another page showed, which `check` need not know of."""
    back = local(request.args.get("back"), url_for("problems.show"))
    if (placed := _linked().get((desk().book.key, key))) is None:
        return redirect(back)
    return render_template("problems/one.html", placed=placed, back=back)


@pages.app_template_global()
def with_mends(problems: Iterable[Problem], back: str = "") -> list[tuple[Placed, str]]:
    """Each with the address of the page that mends it, unless its message says what to do."""
    found = tuple(problems)
    shown = previews().find((request.view_args or {}).get("id", ""))
    try:
        is_ours = desk().is_open and (not shown or shown.book.location == desk().book.location)
        placed = _placed(found) if is_ours else ()
    except StoreError:
        placed = ()
    back = back or (shown.again if shown else here() if request.method == "GET" else "")
    linked = [(each, _link(each, back)) for each in placed]
    return linked or [(Placed(each, each.message), "") for each in found]


@pages.app_template_global()
def ways_to_mend(placed: Placed, back: str) -> dict[str, str]:
    """For a problem with no row: the pages of whatever its message asks for, or of its tab."""
    asked = {each.tab: each.who for each in mentions_in(placed.problem.message)}
    ways = {}
    for tab, who in (asked or {placed.tab: ""}).items():
        if asked and tab == "Events":
            ways["Add an event"] = tab_address(tab, "add", Shikona=who, back=back)
        elif who and tab == "Rikishi":
            ways[f"Change {who}"] = tab_address(tab, "change", who=who, back=back)
        elif tab and (asked or not placed.problem.next_steps):
            ways[f"Open {words_for(tab).title}"] = ELSEWHERE.get(tab) or tab_address(tab)
    return ways


def _placed(problems: tuple[Problem, ...]) -> tuple[Placed, ...]:
    return desk().ask(Place(problems, desk().book.signup)) if problems else ()


def _link(placed: Placed, back: str) -> str:
    has_a_way = placed.problem.cell or ways_to_mend(placed, back)
    if not placed.field and (placed.problem.next_steps or not has_a_way):
        return ""
    key = hashlib.sha256(repr(placed).encode()).hexdigest()[:16]
    with _linking:
        linked = _linked()
        linked[desk().book.key, key] = placed
        linked.move_to_end((desk().book.key, key))
        if len(linked) > _LINKS_KEPT:
            linked.popitem(last=False)
    return url_for("problems.one", key=key, back=back or None)


def _linked() -> _Linked:
    found: _Linked = current_app.extensions.setdefault("problems", OrderedDict())
    return found
