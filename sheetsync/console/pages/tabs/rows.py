"""The form for one row, to add it or to change or remove it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from sheetsync.app import Entry, EntryStatus, NewRow, RowChange, RowClearing, RowMove, ShownRow
from sheetsync.app.forms import GONE, Form, FormField, OneRow, form_of, kinds_of_event
from sheetsync.console.desk import desk
from sheetsync.console.guard import local, once, typed
from sheetsync.console.pages.tabs.parts import (
    Faults,
    pages,
    tab_address,
    tab_at,
    tell_done,
    tell_warnings,
)
from sheetsync.console.pages.tabs.wording import told, words_for
from sheetsync.league.advice import Advice, NextStep, Option

_OURS = ("was", "back", "before")  # The fields that are no columns.


@dataclass
class Filled:
    """A form, and what is in it."""

    tab: str
    values: Mapping[str, str]
    was: ShownRow | None = None
    obstacles: Mapping[str, str] = field(default_factory=dict)
    faults: Faults = field(default_factory=Faults)
    earlier: tuple[ShownRow, ...] | None = None

    @property
    def form(self) -> Form:
        return form_of(self.tab, self.values.get("Event", ""))

    @property
    def is_gone(self) -> bool:
        return GONE in self.faults.others

    @property
    def groups(self) -> dict[str, list[FormField]]:
        """A column that no group names comes last, under "More"."""
        fields = sorted(self.form.fields, key=lambda each: each.name in ("Basho", "Note"))
        left = {each.name: each for each in fields}
        if self.was and self.was["Power"]:  # A build would no longer fill anything in.
            left.pop("Starting Build", None)
        groups = {
            title: [left.pop(name) for name in names.split(", ") if name in left]
            for title, names in words_for(self.tab).groups
        }
        return groups | {"More" if groups else "": list(left.values())}

    def refused(self, faults: tuple[tuple[str, str], ...]) -> ResponseReturnValue:
        self.faults.add(faults, (each.name for group in self.groups.values() for each in group))
        return self.page(), 422

    def page(self) -> str:
        back = local(request.values.get("back"), tab_address(self.tab))
        return render_template(
            "tabs/form.html",
            tab=self.tab,
            filled=self,
            back=back,
            before=None if self.was else _before(),
        )


@pages.get("/<slug>/add")
def add(slug: str) -> str:
    """Its address may fill in fields, as in `?Event=Kyujo&Shikona=Aoi`."""
    filled = Filled(tab_at(slug), request.args)
    if filled.tab == "Events" and not filled.form.kind:
        return render_template("tabs/kinds.html", tab=filled.tab, kinds=kinds_of_event())
    return filled.page()


@pages.post("/<slug>/add")
def save_new(slug: str) -> ResponseReturnValue:
    filled = Filled(tab_at(slug), _typed())
    entry = NewRow(once(), desk().author(), filled.tab, filled.values, _before())
    [result] = desk().enter([entry]).results
    if result.status is EntryStatus.REFUSED:
        return filled.refused(result.faults)
    tell_done(_notice("Added", filled), [result])
    tell_warnings([result])
    if "again" not in request.args:
        return redirect(local(request.form.get("back"), tab_address(filled.tab)), 303)
    stays = (*words_for(filled.tab).stays, *["Event"] * bool(filled.form.kind))
    kept = {name: request.form.get(name, "") for name in (*stays, "back")}
    return redirect(tab_address(filled.tab, "add", **kept), 303)


@pages.get("/<slug>/change")
def change(slug: str) -> str:
    tab, key, who = tab_at(slug), request.args.get("row", ""), request.args.get("who", "")
    found = desk().ask(OneRow(tab, key, who))
    return Filled(
        tab, dict(found.row.values), found.row, found.obstacles, earlier=found.earlier
    ).page()


@pages.post("/<slug>/change")
def save(slug: str) -> ResponseReturnValue:
    """Only what the gyoji has changed is sent on, so that a second try keeps others' changes."""
    was, is_removed = ShownRow.from_token(request.form["was"]), "remove" in request.args
    changes = {name: text for name, text in _typed().items() if text != was[name]}
    by = desk().author()
    entry: Entry = RowChange(once(), by, was, changes)
    if is_removed:
        entry = RowClearing(once(), by, was)
    elif before := _before():
        entry = RowMove(once(), by, was, before)
    [result] = desk().enter([entry]).results
    now = result.now or was
    filled = Filled(was.tab, dict(now.values) | changes, now)
    if result.status is EntryStatus.REFUSED:
        return filled.refused(result.faults)
    if changes or not isinstance(entry, RowChange):
        done = "Removed" if is_removed else "Saved" if changes else "Moved"
        tell_done(_notice(done, filled), [result])
    back = local(request.form.get("back"), tab_address(tab_at(slug)))
    tell_warnings([] if back.startswith("/problems") else [result])
    return redirect(back, 303)


def _before() -> ShownRow | None:
    token = request.values.get("before")
    return ShownRow.from_token(token) if token else None


def _typed() -> dict[str, str]:
    return {name: text for name, text in typed() if name not in _OURS}


def _notice(done: str, filled: Filled) -> str:
    row = ShownRow(filled.tab, "", 0, tuple(filled.values.items()))
    notice = f"{done}: {told(row).title}."
    if (kind := filled.form.kind) and not kind.jobs[1:]:
        step = NextStep(kind.jobs[0], Option("basho", row["Basho"]) if row["Basho"] else None)
        notice = Advice(notice, " That takes effect when you run ", step, ".")
    return notice
