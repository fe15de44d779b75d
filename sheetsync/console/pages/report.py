"""The report's pages in the console's frame, and its files to download."""

from dataclasses import dataclass
from io import BytesIO

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from sheetsync.app import Books, Query, SurveyOf, Why
from sheetsync.console.desk import desk
from sheetsync.console.wording import advice
from sheetsync.league.problem import NotFoundError, Problem, WorkbookError
from sheetsync.reports import announcements, exports, publishing
from sheetsync.reports.site.links import slug
from sheetsync.reports.site.render import Site

pages = Blueprint("report", __name__, url_prefix="/report")

_SHARE = "Share"


@dataclass(frozen=True)
class _SiteOf(Query[Site | tuple[Problem, ...]]):
    """Makes the `Site`.

    It is a query so that `League` keeps its pages and errors until the workbook changes.
    """

    signup: str | None

    def answer(self, books: Books) -> Site | tuple[Problem, ...]:
        try:
            return Site(SurveyOf(self.signup).answer(books), advice)
        except WorkbookError as fault:
            return fault.problems


def current_site() -> Site:
    found = desk().ask(_SiteOf(desk().book.signup))
    if not isinstance(found, Site):
        raise WorkbookError(found)
    return found


def _menu(site: Site) -> dict[str, str]:
    links = {name: f"/report/{path}" for path, name in site.menu.items()}
    return links | {_SHARE: "/report/share"}


@pages.get("/", defaults={"path": ""})
@pages.get("/<path:path>")
def show(path: str) -> str:
    site, path = current_site(), path or "index.html"
    if path not in site.titles:
        abort(404)
    return render_template(
        "report/page.html",
        menu=_menu(site),
        current=site.menu.get(path),
        title=site.titles[path],
        content=site.content(path) if site.survey.people else None,
    )


@pages.get("/rikishi")
def rikishi() -> ResponseReturnValue:
    """By ID, or by any shikona that they have held."""
    site, name = current_site(), request.args.get("shikona", "").strip()
    if not name:
        return redirect("/report/")
    # For a name that is not known, `Why` raises an error that suggests the nearest.
    key = site.survey.id_of(name) or desk().ask(Why(name)).id
    if key not in site.links.pages:
        raise NotFoundError(f"{site.survey.shikona(key)} is a bot, and so has no career to show.")
    return redirect(f"/report/{site.links.pages[key]}")


@pages.get("/share")
def share() -> str:
    site = current_site()
    return render_template(
        "report/share.html",
        menu=_menu(site),
        current=_SHARE,
        survey=site.survey,
        tables=site.tables.names,
        messages=announcements.messages(site.survey),
    )


@pages.get("/csv/<name>.csv")
def table(name: str) -> Response:
    site = current_site()
    if name not in site.tables.names:
        abort(404)
    return _download(exports.as_csv(site.tables[name]), f"{name}.csv", "text/csv")


@pages.get("/announcements.txt")
def messages() -> Response:
    text = announcements.announcements(current_site().survey)
    return _download(text.encode("utf-8-sig"), "announcements.txt", "text/plain")


@pages.get(f"/{publishing.WORKSHEET}")
def worksheet() -> Response:
    content = exports.worksheet(current_site().tables)
    if content is None:
        raise NotFoundError("There is no worksheet until the basho is settled.")
    return _download(content, publishing.WORKSHEET)


@pages.get("/report.zip")
def whole() -> Response:
    survey = current_site().survey
    desk().progress("Packing the report")
    return _download(publishing.zipped(survey), f"report-{slug(survey.basho)}.zip")


def _download(content: bytes, name: str, kind: str = "application/octet-stream") -> Response:
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)
