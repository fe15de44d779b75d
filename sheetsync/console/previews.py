"""Plans that have been shown, each of which can be written once."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from flask import current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import League, Preview, Proposal, Receipt, Request
from sheetsync.console.book import Book
from sheetsync.console.desk import desk
from sheetsync.reports.plan_outline import PlanOutline, outline_of

_KEPT = 12  # Each holds a whole batch.
_FRESH = timedelta(minutes=10)  # A run is dated by its preview.


@dataclass
class Shown:
    proposal: Proposal[Preview]
    book: Book
    league: League
    again: str  # The page that plans it afresh.
    receipt: Receipt | None = None  # Once it is written.
    replaced_by: str = ""  # The newer plan, if this one was found to be stale.
    has_failed: bool = False  # Its write may then have reached Google all the same.
    writing: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def outline(self) -> PlanOutline:
        return outline_of(self.proposal.preview)


class Previews:
    def __init__(self) -> None:
        self._shown: OrderedDict[str, Shown] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, shown: Shown) -> Shown:
        with self._lock:
            self._shown[shown.proposal.id] = shown
            if len(self._shown) > _KEPT:
                self._shown.popitem(last=False)
        return shown

    def find(self, id: str) -> Shown | None:
        return self._shown.get(id)

    def unchanged(self, asked: Request[Preview], league: League) -> Shown | None:
        """Find a preview that is still current.

        Looking twice then neither plans twice nor rolls the dice again.
        """
        with self._lock:
            latest = list(reversed(self._shown.values()))
        by = desk().author()
        for each in latest:
            was = each.proposal
            if each.league is league and was.request == asked and each.receipt is None:
                is_fresh = by.name == was.asked.by.name and by.at - was.asked.by.at < _FRESH
                return each if is_fresh and league.is_current(was) else None
        return None


def previews() -> Previews:
    found: Previews = current_app.extensions.setdefault("previews", Previews())
    return found


def show(asked: Request[Preview], book: Book | None = None, again: str = "") -> ResponseReturnValue:
    """Plan it, and go to its preview. Another `book` than the open one is opened once written."""
    return redirect(url_for("previews.show", id=plan(asked, book, again).proposal.id), 303)


def plan(asked: Request[Preview], book: Book | None = None, again: str = "") -> Shown:
    league = book.league() if book else desk().league
    shown = previews().unchanged(asked, league)
    if shown is None:
        proposal = league.propose(asked, desk().author(), desk().progress)
        again = again or (request.full_path.removesuffix("?") if request.method == "GET" else "/")
        shown = previews().add(Shown(proposal, book or desk().book, league, again))
    return shown
