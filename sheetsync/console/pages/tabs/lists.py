"""A tab's rows, with a search."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from sheetsync.app.forms import EVERY_BASHO, RowsIn
from sheetsync.console.desk import desk
from sheetsync.console.pages.tabs.parts import pages, tab_address, tab_at
from sheetsync.console.paging import part_of

_TO_A_PAGE = 100


@pages.get("/")
def start() -> ResponseReturnValue:
    return redirect(tab_address("Rikishi"))


@pages.get("/<slug>")
def show(slug: str) -> str:
    tab, search, basho = tab_at(slug), request.args.get("q", ""), request.args.get("basho", "")
    listing = desk().ask(RowsIn(tab, basho))
    return render_template(
        "tabs/list.html",
        tab=tab,
        listing=listing,
        part=part_of(listing.matching(search), _TO_A_PAGE),
        search=search,
        basho=basho,
        every_basho=EVERY_BASHO,
    )
