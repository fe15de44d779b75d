"""Many rows at once: see how each line was read, then add them all."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from sheetsync.app import EntryResult, EntryStatus, NewRow, ShownRow
from sheetsync.app.forms import MOST_LINES, PastedRows, Tried, form_of, read_rows
from sheetsync.console.desk import desk
from sheetsync.console.guard import once, only_looks
from sheetsync.console.pages.tabs.parts import pages, tab_address, tab_at, tell_done, tell_warnings
from sheetsync.league.words import counted


@pages.get("/<slug>/paste")
def paste(slug: str) -> str:
    return _page(tab_at(slug), PastedRows(()), ())


@pages.post("/<slug>/paste")
@only_looks
def read(slug: str) -> str:
    tab = tab_at(slug)
    pasted = read_rows(tab, request.form["text"])
    return _page(tab, pasted, desk().ask(Tried(_entries(tab, pasted))))


@pages.post("/<slug>/pasted")
def add_all(slug: str) -> ResponseReturnValue:
    tab = tab_at(slug)
    pasted = read_rows(tab, request.form["text"])
    results = desk().enter(_entries(tab, pasted), all_or_none=True).results
    if not results or any(each.status is EntryStatus.REFUSED for each in results):
        return _page(tab, pasted, results), 422
    tell_done(f"Added {counted(len(results), 'row')}.", results)
    tell_warnings(results[:10])
    return redirect(tab_address(tab), 303)


def _entries(tab: str, pasted: PastedRows) -> tuple[NewRow, ...]:
    id, by = once(), desk().author()
    lines = pasted.lines if len(pasted.lines) <= MOST_LINES else ()
    return tuple(NewRow(f"{id}-{n}", by, tab, line.values) for n, line in enumerate(lines))


def _page(tab: str, pasted: PastedRows, results: tuple[EntryResult, ...]) -> str:
    read = [
        (line, ShownRow(tab, "", 0, tuple(line.values.items())), result.faults)
        for line, result in zip(pasted.lines, results, strict=False)
    ]
    return render_template(
        "tabs/paste.html",
        tab=tab,
        columns=[each.name for each in form_of(tab).fields],
        text=request.form.get("text", ""),
        pasted=pasted,
        most=MOST_LINES,
        good=[each for each in read if not each[2]],
        faulty=[each for each in read if each[2]],
    )
