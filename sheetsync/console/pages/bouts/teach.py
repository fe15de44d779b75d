"""Teaching a new wording, by marking the parts of one example."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import EntryStatus, Paste, SettingChange
from sheetsync.app.bouts import PARTS, Lesson, Teaching
from sheetsync.console.desk import desk
from sheetsync.console.guard import once, only_looks
from sheetsync.console.pages.bouts import kept_pastes
from sheetsync.console.pages.bouts.form import KIMARITE
from sheetsync.league import limits

pages = Blueprint("teach", __name__, url_prefix="/bouts/paste/<id>")


def _lesson(id: str) -> Lesson:
    """A form that has had to wait may outlast its paste."""
    paste, sent = kept_pastes.find(id) or Paste("The paste", b""), request.values
    example = sent.get("example", "")[: limits.PARSED_LENGTH]
    return desk().ask(
        Teaching(paste, example, tuple(sent.getlist("mark")), sent.get("line", 0, int))
    )


@pages.get("/teach")
def show(id: str, fault: str = "") -> str:
    return render_template(
        "bouts/teach.html", id=id, lesson=_lesson(id), fault=fault, parts=PARTS, kimarite=KIMARITE
    )


@pages.post("/try")
@only_looks
def try_marks(id: str) -> ResponseReturnValue:
    example, marks = request.form.get("example"), request.form.getlist("mark")
    return redirect(url_for(".show", id=id, example=example, mark=marks), 303)


@pages.post("/teach")
def learn(id: str) -> ResponseReturnValue:
    lesson, name = _lesson(id), "Match record"
    if lesson.fault:
        return show(id)
    change = SettingChange(once(), desk().author(), {name: lesson.setting}, {name: lesson.was})
    [result] = desk().enter([change]).results
    if result.status is EntryStatus.REFUSED:
        return show(id, " ".join(message for _, message in result.faults))
    desk().tell(f"The wording is learnt. It is kept in Settings, under {name}.")
    return redirect(url_for("bouts.paste.show", id=id), 303)
