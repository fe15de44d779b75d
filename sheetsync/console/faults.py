"""The page for each thing that can go wrong."""

import os

from flask import Flask, current_app, redirect, render_template
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from sheetsync.app import StoreError
from sheetsync.console.desk import NoLeagueError, desk
from sheetsync.console.guard import MOST_MB, OtherLeagueError
from sheetsync.console.pages import unsaved
from sheetsync.league.advice import message_of
from sheetsync.league.problem import NotFoundError, WorkbookError

_STATUSES = {
    404: ("There is no such page", "Start again from the home page."),
    405: ("That is not a page", "It is where a form is sent. Start again from the home page."),
    413: (
        "That is too large",
        f"A file, or what is typed or pasted, may be {MOST_MB} MB. Nothing was written. Send it "
        "in parts.",
    ),
}


def show_faults(site: Flask) -> None:
    site.register_error_handler(Exception, _page_for)


def _page_for(fault: Exception) -> ResponseReturnValue:
    match fault:
        case NoLeagueError():
            return redirect("/start", 303)
        case OtherLeagueError() if unsaved.can_be_kept():
            unsaved.set_aside("Another league was open when it was sent.")
            waits = " What you typed is kept: open that league, and it is offered again."
            return _page(409, "Not saved yet", fault.description + waits, again=True)
        case StoreError() | NotFoundError() if unsaved.can_be_kept():
            return unsaved.keep(message_of(fault))
        case StoreError():
            title = "The workbook cannot be read"
            has_backups = desk().is_open and bool(desk().league.backups())
            return _page(503, title, message_of(fault), again=True, has_backups=has_backups)
        case WorkbookError() if unsaved.can_be_kept():
            return unsaved.keep("The workbook has errors. Mend them on the Problems page.")
        case WorkbookError():
            title, message = (
                "Something has to be mended first",
                "This page cannot be shown until then.",
            )
            return _page(200, title, message, problems=fault.problems)
        case NotFoundError():
            return _page(404, "That was not found", message_of(fault))
        case CSRFError():
            return _page(400, "That form is out of date", "Nothing was written. Open it again.")
        case HTTPException():
            usual = "That could not be done", fault.description or ""
            return _page(fault.code or 400, *_STATUSES.get(fault.code or 400, usual))
    if os.environ.get("SHEETSYNC_DEBUG"):
        raise fault
    current_app.logger.error("A fault of sheetsync's own", exc_info=fault)
    cause = f"sheetsync met a fault of its own ({fault!r}). A write happens whole or not at all."
    return unsaved.keep(cause) if unsaved.can_be_kept() else _page(500, "Sorry", cause)


def _page(status: int, title: str, message: str, **more: object) -> ResponseReturnValue:
    context = {"title": title, "message": message, "again": False, "problems": (), **more}
    return render_template("fault.html", **context), status
