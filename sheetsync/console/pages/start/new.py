"""A new league, in a new file or in a workbook that has nothing in it."""

import os
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import Init, StoreError, is_link
from sheetsync.app.memory import located
from sheetsync.console.desk import desk
from sheetsync.console.pages.start import shared
from sheetsync.league.advice import message_of
from sheetsync.league.words import tidy

pages = Blueprint("new", __name__)


@pages.get("/new")
def show(faults: dict[str, str] | None = None) -> str:
    """`empty` is a workbook to use, in place of a new file."""
    typed = {"where": desk().wanted or str(desk().folder), **request.values}
    return render_template("start/new.html", typed=typed, faults=faults or {})


@pages.post("/new")
@shared.makes_once
def make() -> ResponseReturnValue:
    name, basho = (tidy(request.form.get(each, "")) for each in ("name", "basho"))
    where = located(request.form.get("where", ""), desk().folder) or str(desk().folder)
    if "browse" in request.form:
        folder = where if os.path.isdir(where) else Path(where).parent
        carried = {"for": "new", "name": name, "basho": basho}
        return redirect(url_for("start.opening.pick", folder=folder, **carried), 303)  # type: ignore[arg-type]
    location, fault = _place(name, where)
    faults = {
        "name": "" if name else "Give the league a name.",
        "basho": "" if basho else "Name its first basho, such as Aki 2024.",
        "where": fault if name else "",
    }
    if any(faults.values()):
        return show(faults)
    book = shared.book_at(location)
    try:
        answer = shared.come_in(book, shared.lay_out(book, Init(name, basho)))
    except StoreError as refusal:
        return show({"where": message_of(refusal)})
    desk().tell(f"{name} is made, and is kept in {desk().book.name}.")
    return answer


def _place(name: str, where: str) -> tuple[str, str]:
    """Where the league goes, and what is wrong with that."""
    if location := request.form.get("empty") or (is_link(where) and where):
        return location, ""
    is_a_file = Path(where).suffix and not os.path.isdir(where)
    path = Path(where) if is_a_file else Path(where, shared.file_name(name))
    return str(path), shared.fault_of_a_new_file(path)
