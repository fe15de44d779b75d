"""Where a bout's form is sent."""

from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.console.guard import local
from sheetsync.console.pages.bouts import form, outbox

pages = Blueprint("saving", __name__, url_prefix="/bouts")


@pages.post("/save")
def save() -> ResponseReturnValue:
    sent = request.form
    try:
        was = form.seen_in(sent)
    except (ValueError, AttributeError):
        abort(400, "That form is not one of the console's.")
    key, day = sent.get("key"), form.wanted_by(sent)["Day"] or was.get("Day")
    place: dict[str, Any] = {"bout": key} if sent.get("do") == "clear" else {"after": key or None}
    if was and not (was["Winner"] or sent.get("do")):
        place["on"] = 1
    back = url_for("bouts.days.show", basho=sent.get("Basho") or None, day=day, **place)
    id = outbox.keep(back)
    if "Keep-Only" in request.headers:  # The script has all that it has kept sent together.
        return "", 204
    outbox.send()
    refused = [each for each in outbox.kept() if each.id == id and each.faults]
    return redirect(outbox.mending(refused[0]) if refused else back, 303)


@pages.post("/send")
def send() -> ResponseReturnValue:
    outbox.send()
    return redirect(local(request.form.get("back"), "/bouts"), 303)
