"""Is every tab and column that a run has used still there, under its name?"""

from collections.abc import Callable, Iterator
from typing import Any

from sheetsync.jobs.core.reconciling import roster_mends, swapped_headings
from sheetsync.jobs.core.reconciling.finding import REPAIR, Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.retitled import map_heading, map_tab, new_heading, new_tab_name
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.problem import Cell, column_letters
from sheetsync.league.words import basho_key, squash
from sheetsync.replay.seal import SealedTab
from sheetsync.workbook import master
from sheetsync.workbook.reading.header import key_of
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import events, ledger, mapping, matches, rolls, roster, spars
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft

_TABS = {tab.name: tab for tab in master.TABS}
_LOGS = (ledger.TAB, ledger.RUNS)
# If a column of these tabs is lost, only the Spare tab has a copy of its values.
_COPIED = (matches.TAB, events.TAB, rolls.TAB, spars.TAB)
_TRUSTS = "Repair trusts the record of the last run"


def findings(witnesses: Witnesses) -> Iterator[Finding]:
    sealed_tabs = witnesses.seal.tabs
    if witnesses.journal.steps and not any(each.tab == roster.TAB.name for each in sealed_tabs):
        sealed_tabs += tuple(_unsealed_roster(witnesses))
    for sealed in (each for each in sealed_tabs if each.tab in _TABS):
        page = page_of(witnesses, sealed)
        if page is None or not page.exists:
            yield from _tab_gone(witnesses, sealed)
        elif _is_headless(page, sealed):
            yield from _header_gone(page, sealed)
        else:
            yield from _columns_copied(page, sealed) or _columns_gone(witnesses, page, sealed)
            yield from swapped_headings.findings(witnesses, page, sealed)


def _unsealed_roster(witnesses: Witnesses) -> Iterator[SealedTab]:
    for page in witnesses.sheet[roster.TAB].pages[:1]:
        used = roster_mends.columns_in_use(witnesses.journal.written.values())
        # A value can do without a column, as Status does under a heading such as Retired.
        still_read = roster_mends.columns_in_use(e.rikishi for e in witnesses.entries.values())
        used -= still_read - {column.name for column in page.places}
        yield SealedTab(roster.TAB.name, page.grid.name, used=frozenset(used))


def page_of(witnesses: Witnesses, sealed: SealedTab) -> Page | None:
    """The tab of that name or else, as when Rikishi is now Roster, one that is new to the seal."""
    pages = witnesses.sheet[_TABS[sealed.tab]].pages
    known = {squash(each.name) for each in witnesses.seal.tabs}
    same = (page for page in pages if squash(page.grid.name) == squash(sealed.name))
    new = (page for page in pages if squash(page.grid.name) not in known and not is_one_basho(page))
    return next(same, None) or next(new, None)


def is_one_basho(page: Page) -> bool:
    """Whether the tab holds only one basho, and so may be deleted once that is old."""
    return bool(page.naming and page.naming.basho)


def _tab_gone(witnesses: Witnesses, sealed: SealedTab) -> Iterator[Finding]:
    tab, sheet = _TABS[sealed.tab], witnesses.sheet
    weight = Weight.GRAVE if sealed.used else Weight.SLIGHT
    if name := new_tab_name(witnesses, sealed, tab):
        what = f'The tab "{sealed.name}" is now called "{name}", so it is not read.'
        told = f'{_TRUSTS}, and notes in "{mapping.TAB.name}" that "{name}" is {tab.name}.'
        mend = Mend(told, lambda draft: map_tab(witnesses, draft, sealed.name, name, tab))
        by_hand = f'Call it "{sealed.name}" again.'
        yield Finding(weight, Cell(name), what, mend, by_hand, if_meant=mend)
    elif sealed.used:
        what = f'The tab "{sealed.name}", which earlier runs used, has been deleted or retitled.'

        def lay_out(draft: Draft) -> None:
            draft.lay_out(sheet[tab])

        mend = Mend(f'{_TRUSTS}, and lays out "{tab.name}" again.', lay_out, is_a_first_step=True)
        is_ours = key_of(sealed.name) not in sheet.said and sheet[tab].is_blank
        yield Finding(weight, Cell(sealed.name), what, mend if is_ours else None)


def _is_headless(page: Page, sealed: SealedTab) -> bool:
    return bool(sealed.used) and (page.is_blank or not (page.places or page.forms))


def _header_gone(page: Page, sealed: SealedTab) -> Iterator[Finding]:
    def write_it(draft: Draft) -> None:
        for place, heading in enumerate(sealed.headings):
            draft.put(page.grid, (sealed.header_row, place), heading)
        for column in () if sealed.headings else page.tab.columns:
            draft.add_column(page, column)

    in_its_place = (page.grid.value(sealed.header_row, at) for at in range(len(sealed.headings)))
    is_free = page.is_blank or (sealed.headings and all(map(cells.is_blank, in_its_place)))
    told = f'{_TRUSTS}, and writes the headings of "{page.grid.name}" again.'
    yield Finding(
        Weight.GRAVE,
        Cell(page.grid.name),
        "This tab has been emptied." if page.is_blank else "This tab has lost its header row.",
        Mend(told, write_it, is_a_first_step=True) if is_free else None,
        Advice("Insert an empty row where the headings were, and then run ", REPAIR, "."),
    )


def _columns_copied(page: Page, sealed: SealedTab) -> list[Finding]:
    """If two columns of one name differ, only a gyoji knows which is right, and the job asks."""
    headings, found = [label.text for label in page.header.labels], []
    for column, first in page.places.items():
        is_new = headings.count(headings[first]) > max(sealed.headings.count(headings[first]), 1)
        for place in (at for at in range(len(headings)) if is_new and at != first):
            if (
                page.grid.column(place)[page.header_row :]
                == page.grid.column(first)[page.header_row :]
            ):
                found.append(_copied(page, place, str(column.name)))
    return found


def _copied(page: Page, place: int, name: str) -> Finding:
    heading = f"Copy {column_letters(place)}"
    mend = Mend(
        f'Repair renames the second one "{heading}", so that it is not read.',
        lambda draft: draft.put(page.grid, (page.header_row, place), heading),
    )
    second = Pointer(f", the second time in column {column_letters(place)}")
    what = Advice(f"The {name} column is there twice", second, ".")
    at = Cell(page.grid.name, page.header_row, place)
    return Finding(Weight.GRAVE, at, what, mend, "Delete one of them.")


def _columns_gone(witnesses: Witnesses, page: Page, sealed: SealedTab) -> Iterator[Finding]:
    had = sealed.places.keys() | sealed.used
    gone = [
        column
        for column in page.tab.readable
        if column.name in had and column not in page.places and column not in page.forms
    ]
    taken: set[int] = set()
    for column in gone:
        heading = sealed.headings[at] if (at := sealed.places.get(column.name)) is not None else ""
        heading, is_used = heading or str(column.name), column.name in sealed.used
        if (place := new_heading(witnesses, page, sealed, column, taken)) is not None:
            taken.add(place)
            weight = Weight.GRAVE if is_used else Weight.DOUBT
            yield _retitled(witnesses, page, place, column, heading, weight)
        elif is_used:
            what = f"The {heading} column, which earlier runs used, has been deleted or retitled."
            draft_it = _adding(witnesses, page, column)
            values = "but empty" if page.tab in _LOGS else "with the values on record"
            told = f"{_TRUSTS}, and adds the {heading} column again, {values}."
            mend = Mend(told, draft_it, is_a_first_step=True) if draft_it else None
            yield Finding(Weight.GRAVE, Cell(page.grid.name, page.header_row), what, mend)


def _retitled(
    witnesses: Witnesses, page: Page, place: int, column: Column[Any], heading: str, weight: Weight
) -> Finding:
    now = cells.text(page.grid.value(page.header_row, place))
    state = f'is now headed "{now}"' if now else "has lost its heading"
    mend = Mend(
        f'{_TRUSTS}, and names that column "{heading}" again.',
        lambda draft: draft.put(page.grid, (page.header_row, place), heading),
    )
    at = Cell(page.grid.name, page.header_row, place)
    what = f"The {heading} column {state}, so it would be read as empty."
    meant = Mend(
        f'Repair keeps it, and notes in "{mapping.TAB.name}" that it means {column.name}.',
        lambda draft: map_heading(witnesses, draft, page, heading, now, column),
    )
    by_hand = f'Head it "{heading}" again.'
    return Finding(weight, at, what, mend, by_hand, if_meant=meant if now else None)


def _adding(
    witnesses: Witnesses, page: Page, column: Column[Any]
) -> Callable[[Draft], None] | None:
    """Add the lost column's heading.

    A later mend brings back its values, as it would for a column that has been emptied.
    """
    journal, seal = witnesses.journal, witnesses.seal
    every_basho = {*seal.paid, *seal.recorded, *(step.basho for step in journal.steps)}
    is_beyond_the_record = column.name == "Basho" and len(set(map(basho_key, every_basho))) > 1
    if (is_beyond_the_record and page.tab not in _LOGS) or column not in page.tab.columns:
        return None
    if page.tab in _COPIED and not witnesses.spare_seal:
        return None

    def add_it(draft: Draft) -> None:
        draft.add_column(page, column)
        if page.tab is roster.TAB:
            roster_mends.fill_column(witnesses, draft, page, column)

    return add_it
