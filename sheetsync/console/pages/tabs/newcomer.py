"""A newcomer's row and first events, from one form."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import EntryStatus
from sheetsync.app.forms import newcomer_entries
from sheetsync.console.desk import desk
from sheetsync.console.guard import once
from sheetsync.console.pages.tabs.parts import Faults, pages, tell_done, tell_warnings
from sheetsync.league.advice import Advice, NextStep, Option
from sheetsync.league.attributes import Attribute
from sheetsync.league.readying import BUILDS

_ATTRIBUTES = tuple(map(str, Attribute))
_FIELDS = (
    *("Shikona", "Player", "Heya", "Starting Build", *_ATTRIBUTES),
    *("Prestige", "Maezumo", "Gauntlet", "Joined", "Rank"),
)


@pages.get("/newcomers")
def newcomers() -> str:
    return _page(Faults())


@pages.post("/newcomers")
def add_newcomer() -> ResponseReturnValue:
    joins = request.form.get("joins", "")
    made = newcomer_entries(once(), desk().author(), request.form, joins)
    results = desk().enter((entry for _, entry in made), all_or_none=True).results
    if results[0].status is EntryStatus.REFUSED:
        faults = Faults().add(results[0].faults, _FIELDS)
        for (field, _), result in zip(made[1:], results[1:], strict=True):
            # With no roster row, each event would only say that there is no such rikishi.
            own = (each for each in result.faults if each[0] != "Shikona" or not results[0].faults)
            faults.add(((field, message) for _, message in own), _FIELDS)
        return _page(faults), 422
    step = NextStep("ready", Option("basho", joins) if joins else None)
    added = Advice(f"Added {request.form['Shikona']}, who comes in when you run ", step, ".")
    tell_done(added, results)
    tell_warnings(results)
    return redirect(url_for("tabs.newcomers"), 303)


def _page(faults: Faults) -> str:
    return render_template(
        "tabs/newcomers.html", faults=faults, builds=BUILDS, attributes=_ATTRIBUTES
    )
