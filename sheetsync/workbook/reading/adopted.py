"""Putting our tabs together from the league's own, as the mapping says."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from sheetsync.league.calendar import is_a_basho
from sheetsync.league.problem import NOWHERE, Problems
from sheetsync.league.rikishi import Derived
from sheetsync.league.words import basho_key, did_you_mean
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.hoshitori.reading import Hoshitori
from sheetsync.workbook.reading import tab_names
from sheetsync.workbook.reading.header import Naming, key_of
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.table import Table, find_grid
from sheetsync.workbook.schema import OURS, Column, Tab
from sheetsync.workbook.tabs import mapping, matches, roster, sign_up
from sheetsync.workbook.tabs.mapping import Mapping


def _grids_for(
    tab: Tab, book: Book, said: Mapping, problems: Problems
) -> list[tuple[Grid, Naming]]:
    grids = {key_of(name): grid for name, grid in book.items()}
    found = []
    for key, adopted in said.items():
        if adopted.tab is tab and key in grids:
            found.append((grids[key], adopted.naming))
        elif adopted.tab is tab and adopted.name != mapping.FORM:
            problems.error(
                adopted.at,
                f'There is no tab "{adopted.name}". If it has been renamed, put the new name in '
                f"its rows here; if it has gone, clear them.{did_you_mean(adopted.name, book)}",
            )
    return found


def table_of(tab: Tab, book: Book, said: Mapping, problems: Problems, is_needed: bool) -> Table:
    """`is_needed` is false where hoshitori can do in place of Matches."""
    grids = _grids_for(tab, book, said, problems)
    grids += _newer(tab, book, said) if tab in (matches.TAB, sign_up.TAB) else ()
    theirs = [Page(tab, grid, problems, naming) for grid, naming in grids]
    is_mapped = any(adopted.tab is tab for adopted in said.values())
    free = {name: grid for name, grid in book.items() if key_of(name) not in said}
    if len(names := [name for name in free if tab.is_named(name)]) > 1:
        # A tab whose columns have another shape takes no new rows, so it may have a twin for those.
        shaped = [name for name in names if Page(tab, free[name], Problems()).forms][:1]
        theirs += [Page(tab, free.pop(name), problems) for name in shaped if tab.is_a_form]
    ours = find_grid(free, tab, problems if is_needed and not is_mapped else Problems())
    pages = [*theirs, Page(tab, ours, problems)] if ours else theirs
    # A new row may be of any basho, and needs a cell for each value.
    homes = [page for page in pages if not (page.forms or (page.naming and page.naming.basho))]
    if tab is roster.TAB:
        homes = pages
        for page in pages:
            page.siblings = [each for each in pages if each is not page]
    if not homes:
        is_taken = key_of(tab.name) in map(key_of, book)
        homes = [Page(tab, None, problems, name=tab.name + OURS * is_taken)]
        pages = [*pages, *homes]
    return Table(homes[0], pages)


def fields_by_heading(table: Table) -> dict[str, str]:
    """The field that each of the roster's own headings shows, by the heading's key."""
    names: dict[Column[Any], str] = {
        each: str(each.name) for each in (*roster.COLUMNS.values(), *roster.DERIVED.values())
    }
    names |= {part: str(form.column.name) for form in roster.TAB.forms for part in form.parts}
    names[roster.TRAINED_LINE] = str(Derived.STAT_LINE)
    found: dict[str, str] = {}
    for page in table.pages:
        for column in (each for each in page.places if each in names):
            label = page.header.labels[page.places[column]]
            for key in (*label.keys, key_of(label.text.partition("(")[0])):
                found.setdefault(key, names[column])  # So a bare POW is Power, not its injuries.
    return found


def naming_of(tab: Tab, said: Mapping) -> Naming | None:
    """For one more of that kind, which need not have every heading, unless it is the form."""
    meanings = {
        key: meaning if adopted.name == mapping.FORM else meaning._replace(at=NOWHERE)
        for adopted in said.values()
        if adopted.tab is tab
        for key, meaning in adopted.naming.meanings.items()
    }
    return Naming(meanings) if meanings else None


def hoshitori_of(book: Book, said: Mapping, current: str, problems: Problems) -> list[Hoshitori]:
    found = _grids_for(layout.TAB, book, said, problems)
    for adopted in said.values():
        if adopted.tab is layout.TAB and not adopted.naming.basho:
            problems.error(adopted.at, f"Put the basho of {adopted.name} under Basho, in this row.")
    found += _newer(layout.TAB, book, said, current)
    return [Hoshitori(grid, naming, problems) for grid, naming in found if naming.basho]


def _newer(tab: Tab, book: Book, said: Mapping, current: str = "") -> Iterator[tuple[Grid, Naming]]:
    """A league that keeps a tab for each basho need not adopt each new one."""
    if not any(each.tab is tab and each.naming.basho for each in said.values()):
        return
    usual = naming_of(tab, said) or Naming()
    for name, grid in book.items():
        basho = tab_names.bare(name)
        is_named = is_a_basho(basho) or (basho and basho_key(basho) == basho_key(current))
        naming = replace(usual, basho=basho)
        if is_named and key_of(name) not in said and _is_like(tab, grid, naming):
            yield grid, naming


def _is_like(tab: Tab, grid: Grid, naming: Naming) -> bool:
    if layout.days_in(grid):
        return tab is layout.TAB
    if tab is layout.TAB:
        return False
    page = Page(tab, grid, Problems(), naming)
    return page.is_sound and not page.is_blank


def tabs_passed_over(book: Book, said: Mapping, read: Collection[str], basho: str) -> list[str]:
    """Those named for `basho` that seem to be results or a roster, but are not among the `read`."""
    kinds = {tab: naming_of(tab, said) or Naming() for tab in (layout.TAB, matches.TAB, roster.TAB)}
    return [
        name
        for name, grid in book.items()
        if said
        and basho_key(tab_names.basho_in(name)) == basho_key(basho)
        and not (name in read or key_of(name) in said or tab_names.is_no_record(name))
        and any(_is_like(tab, grid, naming) for tab, naming in kinds.items())
    ]
