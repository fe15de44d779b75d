"""A job's preview, the one button that writes it, and what to do afterwards."""

from dataclasses import replace
from threading import Lock

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import StaleError, StoreError, is_link
from sheetsync.console.desk import desk
from sheetsync.console.paging import page_of_rikishi
from sheetsync.console.previews import Shown, previews
from sheetsync.league.advice import message_of

pages = Blueprint("previews", __name__)
_STALE = (
    "Nothing was written, as the workbook had changed since that preview. This is what the job "
    "would do now."
)
_MAY_BE_WRITTEN = (
    "The sheet has changed, so your earlier try may have been written after all. Look in Runs "
    "before you go on: this is what the job would do if it were run again."
)


@pages.get("/previews/<id>")
def show(id: str) -> ResponseReturnValue:
    if (shown := previews().find(id)) is None:
        return render_template("jobs/gone.html"), 410
    preview = shown.proposal.preview
    return render_template(
        [f"jobs/{preview.job}.html", "jobs/preview.html"],
        shown=shown,
        preview=preview,
        asked=shown.proposal.request,
        **page_of_rikishi(shown.outline.rikishi),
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
        previews().add(replace(shown, proposal=stale.anew, has_failed=False, writing=Lock()))
        shown.replaced_by = stale.anew.id
        desk().tell(_MAY_BE_WRITTEN if shown.has_failed else _STALE, "warning")
    except StoreError as fault:
        shown.has_failed = is_link(shown.book.location)
        desk().tell(message_of(fault), "error")
    else:
        if not desk().is_open or shown.book.location != desk().book.location:
            desk().take_up(shown.book, shown.league)
