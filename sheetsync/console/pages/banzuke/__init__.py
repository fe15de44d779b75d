"""The banzuke board. Each browser tab has its own unsaved work, and sends it with each move."""

from dataclasses import replace
from io import BytesIO

from flask import Blueprint, current_app, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import is_link
from sheetsync.app.board import LONGEST_NOTE, BoardOf, Opened, SaveBoard, Turn
from sheetsync.console import previews
from sheetsync.console.desk import desk
from sheetsync.console.guard import only_looks
from sheetsync.console.pages.banzuke import kept_work
from sheetsync.reports.exports import WorksheetLine, worksheet_of

pages = Blueprint("banzuke", __name__, url_prefix="/banzuke")


def _query() -> BoardOf:
    return BoardOf(request.values.get("basho", "").strip(), desk().book.signup)


def _address() -> str:
    return url_for("banzuke.board", basho=_query().basho or None)


def _open(may_be_old: bool = False) -> Opened:
    """A move does not wait for Google. The sheet is read when the board is opened or saved."""
    key = desk().league, _query()
    was, opened = current_app.extensions.get("banzuke", (None, None))
    if not (may_be_old and was == key and is_link(desk().book.location)):
        opened = desk().ask(_query())
        current_app.extensions["banzuke"] = key, opened
    assert isinstance(opened, Opened)
    return opened


def _turn(opened: Opened) -> Turn | None:
    """None if there is no board, or if the page was that of another basho's."""
    if opened.board is None or request.form.get("shown", opened.basho) != opened.basho:
        return None
    work = request.form if request.method == "POST" else kept_work.find(opened.basho)
    return Turn.of(opened.board, opened.directory, work.get("began", ""), work.get("now", ""))


@pages.get("")
def board() -> str:
    opened = _open()
    if (turn := _turn(opened)) is None:
        return render_template("banzuke/waiting.html", opened=opened)
    return render_template(
        "banzuke/board.html", opened=opened, turn=turn, longest_note=LONGEST_NOTE
    )


@pages.post("/move")
@only_looks
def move() -> ResponseReturnValue:
    opened, form = _open(may_be_old=True), request.form
    if (turn := _turn(opened)) is None:
        return "", 409
    turn = turn.then(*(form.get(name, "") for name in ("move", "who", "to")))
    # A tab that is only reloaded must not put its older work over another's.
    is_latest = "move" in form or form.get("now") == kept_work.find(opened.basho).get("now")
    if is_latest and not kept_work.keep(opened.basho, turn.texts):
        turn = replace(turn, said=f"{turn.said} Save before you close this tab.")
    html = render_template("banzuke/arranged.html", turn=turn)
    return {**turn.texts, "said": turn.said, "refused": turn.is_refused, "html": html}


@pages.post("/save")
def save() -> ResponseReturnValue:
    turn = _turn(_open())
    if turn is None or turn.is_behind:
        desk().tell("Nothing was saved, as the workbook has changed since you began.", "warning")
        return redirect(_address(), 303)
    saving = SaveBoard(_query(), **turn.texts, sets_sizes="sizes" in request.form)
    return previews.show(saving, again=_address())


@pages.route("/worksheet", methods=("GET", "POST"))
@only_looks
def worksheet() -> ResponseReturnValue:
    opened = _open(may_be_old=request.method == "POST")
    if (turn := _turn(opened)) is None:
        return redirect(_address(), 303)
    if "xlsx" not in request.values:
        return render_template("banzuke/worksheet.html", opened=opened, turn=turn)
    lines = (
        WorksheetLine(
            opened.basho,
            str(each.rank),
            each.member.name,
            str(each.drafted or ""),
            f"{each.was} {each.record}".strip(),
            each.member.why + f" Note: {each.note}" * bool(each.note),
        )
        for each in turn.view.ranked
    )
    content = BytesIO(worksheet_of(lines))
    return send_file(content, as_attachment=True, download_name="banzuke-worksheet.xlsx")
