"""What the pages of every tab share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, url_for

from sheetsync.app import EntryResult, EntryStatus, ShownRow
from sheetsync.app.forms import Known, KnownNames, RowsIn, key_of, tab_names
from sheetsync.console.desk import desk
from sheetsync.console.pages.tabs.wording import TABS, told, words_for
from sheetsync.league.problem import Level
from sheetsync.league.words import fold, squash

ELSEWHERE = {"Matches": "/bouts", "Sign-up": "/sign-ups", "Banzuke": "/banzuke", "History": ""}
"""Tabs that have a better page of their own, or that sheetsync fills in."""

pages = Blueprint("tabs", __name__, url_prefix="/tabs")
pages.add_app_template_filter(told)
pages.add_app_template_filter(fold)
pages.add_app_template_filter(words_for)


@pages.before_request
def unless_moved_in() -> str | None:
    """A sheet in the league's own layout would look empty, and invite a second roster."""
    if (
        request.method != "GET"
        or (roster := desk().ask(RowsIn("Rikishi"))).rows
        or not roster.is_sound
    ):
        return None
    return render_template("tabs/unread.html") if desk().situation().next_job == "adopt" else None


def tab_at(slug: str) -> str:
    return next((name for name in tab_names() if squash(name) == squash(slug)), "") or abort(404)


@pages.app_template_global()
def tab_address(tab: str, page: str = "show", /, **arguments: str) -> str:
    given = urlencode({name: value for name, value in arguments.items() if value}, safe="/")
    return f"{url_for(f'tabs.{page}', slug=tab.lower())}?{given}".removesuffix("?")


@pages.app_template_global()
def row_address(row: ShownRow, back: str = "") -> str:
    who = row["ID"] or row["Shikona"] if row.tab == "Rikishi" else ""
    return tab_address(row.tab, "change", row=key_of(row), who=who, back=back)


@pages.app_template_global()
def tab_links() -> dict[str, str]:
    names = [name for name in dict.fromkeys((*TABS, *tab_names())) if name not in ELSEWHERE]
    first, *rest = ((words_for(name).title, tab_address(name)) for name in names)
    return dict([first, ("Newcomers", url_for("tabs.newcomers")), *rest])


@pages.app_template_global()
def known() -> Known:
    return desk().ask(KnownNames())


@pages.app_template_global()
def here() -> str:
    return request.full_path.removesuffix("?")


@dataclass
class Faults:
    """Why a form came back."""

    by_field: dict[str, str] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.by_field or self.others)

    def add(self, faults: Iterable[tuple[str, str]], fields: Iterable[str]) -> "Faults":
        names = set(fields)
        for name, message in faults:
            if name in names:
                self.by_field.setdefault(name, message)
            else:
                self.others.append(message)
        return self


def tell_done(notice: str, results: Iterable[EntryResult]) -> None:
    """A form that is sent again, as after Back, writes nothing even if its row has since gone."""
    if any(each.status is EntryStatus.ENTERED for each in results):
        desk().tell(notice)
    elif all(each.text != notice for each in tuple(desk().notices)):  # Else it is a double click.
        desk().tell(
            "That was entered before, so nothing was written this time. If it has been changed or "
            "removed since, and you want it back, enter it afresh.",
            "warning",
        )


def tell_warnings(results: Iterable[EntryResult]) -> None:
    for problem in (each for result in results for each in result.problems):
        if problem.level is Level.WARNING:
            desk().tell(problem.message, "warning")
