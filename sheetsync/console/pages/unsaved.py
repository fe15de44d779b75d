"""When the workbook cannot be written, the form that was sent is kept, to be sent again."""

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.console.desk import desk
from sheetsync.console.guard import local, once, typed
from sheetsync.console.kept import KeptForm, KeptForms

pages = Blueprint("unsaved", __name__)


def can_be_kept() -> bool:
    """Only a form for the open league, and one with no file in it."""
    is_a_form = request.method == "POST" and "nonce" in request.form
    is_starting = (request.blueprint or "").startswith("start")
    return is_a_form and desk().is_open and not is_starting and not any(request.files.values())


def keep(cause: str) -> ResponseReturnValue:
    kept, g.is_kept = KeptForms(desk().book), True
    before = kept.find(once())
    came_from = local("/" + (request.referrer or "").removeprefix(request.host_url))
    form = KeptForm(
        once(),
        desk().author().at,
        request.form.get("about") or "A form",
        request.full_path.removesuffix("?"),
        request.form["nonce"],
        tuple(typed()),
        before.back if before else came_from,
        cause,
    )
    kept.keep(form)
    return redirect(url_for("unsaved.show"), 303)


@pages.before_app_request
def _recall() -> None:
    if can_be_kept() and (form := KeptForms(desk().book).find(once())):
        g.typed_at, g.sent_again = form.at, form.id


@pages.after_app_request
def _forget(response: Response) -> Response:
    """It has been saved, or is back on its own page with what is wrong with it."""
    if "sent_again" in g and "is_kept" not in g and response.status_code < 500:
        KeptForms(desk().book).drop(g.sent_again)
    return response


@pages.app_template_global()
def unsaved_forms() -> list[KeptForm]:
    return KeptForms(desk().book).all() if desk().is_open else []


@pages.get("/unsaved")
def show() -> str:
    return render_template("unsaved.html", forms=KeptForms(desk().book).all())


@pages.post("/unsaved")
def throw_away() -> ResponseReturnValue:
    kept = KeptForms(desk().book)
    for form in kept.all():
        if form.id == request.form["id"]:
            kept.drop(form.id)
            desk().tell(f"Thrown away: {form.about}.")
    return redirect(url_for("unsaved.show"), 303)
