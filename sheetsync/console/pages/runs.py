"""Who did what and when, and the copies of the workbook: mirrors and backups."""

from datetime import datetime
from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue

from sheetsync.app import Mirror, StoreError, is_link, paths
from sheetsync.app.runs import ChangesOfRun, GoBack, LogOfRuns
from sheetsync.console import previews
from sheetsync.console.desk import desk
from sheetsync.console.paging import page_of_rikishi, part_of
from sheetsync.league.advice import message_of
from sheetsync.league.problem import NotFoundError
from sheetsync.reports.plan_outline import by_rikishi

pages = Blueprint("runs", __name__)

_ON_A_PAGE = 30
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@pages.get("/runs")
def show() -> ResponseReturnValue:
    try:
        log = desk().ask(LogOfRuns())
    except StoreError as fault:
        if is_link(desk().book.location):
            raise
        desk().tell(message_of(fault), "error")  # This is when a backup is needed most.
        return copies()
    return render_template("runs/log.html", log=log, part=part_of(log.happenings, _ON_A_PAGE))


@pages.get("/runs/<int:number>")
def run(number: int) -> str:
    log = desk().ask(LogOfRuns())
    if number not in log.runs:
        raise NotFoundError(f"There is no run {number}.")
    part = page_of_rikishi(by_rikishi(desk().ask(ChangesOfRun(number))))
    return render_template("runs/run.html", log=log, run=log.runs[number], **part)


@pages.get("/runs/copies")
def copies(fault: str = "") -> str:
    return render_template(
        "runs/copies.html",
        backups=desk().league.backups(desk().progress),
        is_a_file=not is_link(desk().book.location),
        mirror=request.args.get("file", _folder() / _named("mirror", datetime.now())),
        fault=fault,
    )


def _folder() -> Path:
    location = desk().book.location
    return desk().folder if is_link(location) else Path(location).parent


def _named(kind: str, at: datetime) -> str:
    location = desk().book.location
    return (
        f"{'league' if is_link(location) else Path(location).stem} {kind} {at:%Y-%m-%d %H.%M}.xlsx"
    )


@pages.get("/runs/mirror")
def mirror() -> ResponseReturnValue:
    typed = request.args.get("file", "").strip().strip('"')  # Windows copies a path in quotes.
    if is_link(typed) or not (typed.isprintable() and typed.lower().endswith(".xlsx")):
        return copies("Give a file whose name ends in .xlsx, such as league copy.xlsx."), 422
    if fault_of_name := paths.fault_of_name(Path(typed)):
        return copies(fault_of_name), 422
    try:
        return previews.show(Mirror(str(_folder() / paths.meant(Path(typed))), desk().book.signup))
    except StoreError as fault:
        return copies(message_of(fault)), 422


@pages.get("/runs/copy")
def download_copy() -> Response:
    data = desk().league.copy(desk().book.signup, desk().progress)
    return _download(data, _named("copy", datetime.now()))


@pages.get("/runs/backup")
def download_backup() -> Response:
    at, data = desk().league.backup(request.args.get("name", ""))
    return _download(data, _named("backup", at))


def _download(data: bytes, name: str) -> Response:
    response = send_file(BytesIO(data), _XLSX, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


@pages.get("/runs/go-back")
def go_back() -> ResponseReturnValue:
    return previews.show(GoBack(request.args.get("name", "")))
