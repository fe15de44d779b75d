"""A job's preview, the one button that writes it, and what to do afterwards."""

from dataclasses import replace
from threading import Lock

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import StaleError, StoreError
from sheetsync.console.desk import desk
from sheetsync.console.previews import Shown, previews
from sheetsync.league.advice import message_of

pages = Blueprint("previews", __name__)


@pages.get("/previews/<id>")
def show(id: str) -> ResponseReturnValue:
    if (shown := previews().find(id)) is None:
        return render_template("jobs/gone.html"), 410
    preview = shown.proposal.preview
    templates: list[str] = [f"jobs/{preview.job}.html", "jobs/preview.html"]
    return render_template(
        list(templates), shown=shown, preview=preview, asked=shown.proposal.request
    )


@pages.post("/previews/<id>")
def write(id: str) -> ResponseReturnValue:
    if (shown := previews().find(id)) is None:
        return render_template("jobs/gone.html"), 410
    with shown.writing:
        if shown.receipt is None and not shown.replaced_by:
            _write(shown)
    return redirect(url_for("previews.show", id=shown.replaced_by or id), 303)


def _write(shown: Shown) -> None:
    try:
        shown.receipt = shown.league.apply(shown.proposal, desk().progress)
    except StaleError as stale:
        previews().add(replace(shown, proposal=stale.anew, writing=Lock()))
        shown.replaced_by = stale.anew.id
        desk().tell(
            "Nothing was written, as the workbook had changed since that preview. This is what "
            "the job would do now.",
            "warning",
        )
    except StoreError as fault:
        desk().tell(message_of(fault), "error")
    else:
        if not desk().is_open or shown.book.location != desk().book.location:
            desk().open(shown.book, shown.league)
