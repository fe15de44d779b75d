"""Finding a tab or a column that has been given another name, and keeping that name."""

from collections.abc import Collection
from difflib import SequenceMatcher
from typing import Any

from sheetsync.jobs.core.reconciling import roster_mends
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.words import nearest, squash
from sheetsync.replay.seal import SealedTab
from sheetsync.workbook import master
from sheetsync.workbook.reading import tab_names
from sheetsync.workbook.reading.header import Header, Naming, key_of
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import mapping, roster
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft

_MOSTLY = 0.7


def new_tab_name(witnesses: Witnesses, sealed: SealedTab, tab: Tab) -> str:
    """That of an unread tab with much the same headings. A job reads too little to see one."""
    sheet, had = witnesses.sheet, set(map(squash, filter(None, sealed.headings)))
    unread = [
        grid
        for name, grid in sheet.book.items()
        if grid.rows
        and key_of(name) not in sheet.said
        and not any(each.is_named(name) for each in master.TABS)
    ]
    alike = []
    for grid in unread:
        header = Header(tab, grid, Naming())
        has = {squash(label.text) for label in header.labels if label.text}
        is_ours = all(each in header.places for each in tab.columns if each.required)
        is_ours = is_ours and len(header.places) >= _MOSTLY * len(has)
        if len(had & has) >= _MOSTLY * len(had | has) if had else is_ours:
            alike.append(grid.name)
    likely = [name for name in alike if not tab_names.is_no_record(name)] or alike
    return likely[0] if len(likely) == 1 else ""


def new_heading(
    witnesses: Witnesses, page: Page, sealed: SealedTab, column: Column[Any], taken: Collection[int]
) -> int | None:
    """The place of the unread column that was most likely `column`."""
    headings = _headings_of(page)
    had = set(map(squash, filter(None, sealed.headings)))
    strangers = {
        place: heading
        for place, heading in enumerate(headings)
        if place not in (*page.places.values(), *taken) and squash(heading) not in had
    }
    if page.tab is roster.TAB and (shares := roster_mends.likeness(witnesses, page, column)):
        # The values are known, and tell more than the place or the name does.
        best = max(
            strangers,
            key=lambda at: (shares(at), at == _moved_to(page, sealed, column)),
            default=None,
        )
        return best if best is not None and shares(best) >= 1 / 2 else None
    if (place := _moved_to(page, sealed, column)) in strangers and _fits(page, place, column):
        return place
    fitting = {name: at for at, name in strangers.items() if name and _fits(page, at, column)}
    if close := nearest(column.name, fitting):
        return fitting[close]
    is_the_only_one = not sealed.headings and len(fitting) == 1
    return next(iter(fitting.values())) if is_the_only_one else None


def _headings_of(page: Page) -> list[str]:
    """With one for each column that has values and no heading."""
    return [cells.text(page.grid.value(page.header_row, at)) for at in range(page.grid.width)]


def _moved_to(page: Page, sealed: SealedTab, column: Column[Any]) -> int | None:
    """Where the column would lie now, going by its neighbours."""
    if (was := sealed.places.get(column.name)) is None:
        return None
    matcher = SequenceMatcher(None, sealed.headings, _headings_of(page), autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind == "replace" and start <= was < end and was - start < new_end - new_start:
            return new_start + was - start
    return None


def _fits(page: Page, place: int | None, column: Column[Any]) -> bool:
    """Whether most of what stands there could be values of `column`."""
    assert place is not None
    below = page.grid.column(place)[page.header_row + 1 :]
    values = {each for each in below if not cells.is_blank(each)}
    if not (values or page.grid.value(page.header_row, place)):
        return False
    return sum(roster_mends.meaning(column, each) is not None for each in values) >= len(values) / 2


def map_tab(witnesses: Witnesses, draft: Draft, old: str, new: str, tab: Tab) -> None:
    """Record the tab's new name in the mapping.

    No store renames a tab, since formulas may refer to it.
    """
    rows = _mapping_of(witnesses, old)
    for row in rows:
        draft.set(row, mapping.NAME, new)
    if not rows:
        draft.append(witnesses.sheet[mapping.TAB], {mapping.NAME: new, mapping.MEANS: tab.name})


def map_heading(
    witnesses: Witnesses, draft: Draft, page: Page, old: str, new: str, column: Column[Any]
) -> None:
    name = page.grid.name
    map_tab(witnesses, draft, name, name, page.tab)
    rows = [r for r in _mapping_of(witnesses, name) if key_of(r[mapping.HEADING]) == key_of(old)]
    for row in rows:
        draft.set(row, mapping.HEADING, new)
    if not rows:
        line = {mapping.NAME: name, mapping.HEADING: new, mapping.MEANS: str(column.name)}
        draft.append(witnesses.sheet[mapping.TAB], line)


def _mapping_of(witnesses: Witnesses, tab: str) -> list[Row]:
    return [row for row in witnesses.sheet[mapping.TAB] if key_of(row[mapping.NAME]) == key_of(tab)]
