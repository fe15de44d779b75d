"""When the workbook cannot be written, the form that was sent is kept, to be sent again."""

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.console.desk import desk
from sheetsync.console.guard import is_starting, local, once, typed
from sheetsync.console.kept import KeptForm, KeptForms

pages = Blueprint("unsaved", __name__)


def can_be_kept() -> bool:
    """Only a league's form that says what it is about, and has no file in it."""
    is_ours = all(request.form.get(name) for name in ("nonce", "about")) and _league().isalnum()
    return is_ours and not is_starting() and not any(request.files.values())


def _league() -> str:
    return request.form.get("league", "")


def keep(cause: str) -> ResponseReturnValue:
    set_aside(cause)
    return redirect(url_for("unsaved.show"), 303)


def set_aside(cause: str) -> None:
    kept, g.is_kept = KeptForms(_league()), True
    before = kept.find(once())
    came_from = local("/" + (request.referrer or "").removeprefix(request.host_url))
    form = KeptForm(
        once(),
        desk().author().at,
        request.form["about"],
        request.full_path.removesuffix("?"),
        request.form["nonce"],
        tuple(typed()),
        before.back if before else came_from,
        cause,
    )
    kept.keep(form)


@pages.before_app_request
def _recall() -> None:
    if can_be_kept() and (form := KeptForms(_league()).find(once())):
        g.typed_at, g.sent_again = form.at, form.id


@pages.after_app_request
def _forget(response: Response) -> Response:
    """It has been saved, or is back on its own page with what is wrong with it."""
    if "sent_again" in g and "is_kept" not in g and response.status_code < 500:
        KeptForms(_league()).drop(g.sent_again)
    return response


@pages.app_template_global()
def unsaved_forms() -> list[KeptForm]:
    return KeptForms(desk().book.key).all() if desk().is_open else []


@pages.get("/unsaved")
def show() -> str:
    kept = KeptForms(desk().book.key)
    return render_template("unsaved.html", forms=kept.all(), is_on_disk=kept.shelf.is_on_disk)


@pages.post("/unsaved")
def throw_away() -> ResponseReturnValue:
    kept = KeptForms(desk().book.key)
    for form in kept.all():
        if form.id == request.form["id"]:
            kept.drop(form.id)
            desk().tell(f"Thrown away: {form.about}.")
    return redirect(url_for("unsaved.show"), 303)
