"""The Master Sheet as a whole: its tabs, and a blank one laid out."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property, partial

from sheetsync.league.problem import Problems
from sheetsync.league.words import squash, tidy
from sheetsync.replay.journal import Job
from sheetsync.workbook.grid import Book, Extent
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.hoshitori.reading import Hoshitori
from sheetsync.workbook.hoshitori.sources import Bouts, Withdrawals
from sheetsync.workbook.reading import adopted
from sheetsync.workbook.reading.header import Naming
from sheetsync.workbook.reading.seen_rows import SeenRows
from sheetsync.workbook.reading.table import Table
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import (
    banzuke,
    events,
    history,
    ledger,
    mahjong,
    mapping,
    matches,
    perks,
    replay,
    rolls,
    roster,
    settings,
    sign_up,
    slohyo,
    spare,
    spars,
)
from sheetsync.workbook.values.basho_cells import BashoCells
from sheetsync.workbook.writing import lists
from sheetsync.workbook.writing.draft import Draft
from sheetsync.workbook.writing.reliance import Reliance, Use

TABS = (
    *(
        settings.TAB,
        roster.TAB,
        matches.TAB,
        sign_up.TAB,
        slohyo.TAB,
        events.TAB,
        banzuke.TAB,
        spars.TAB,
        mahjong.TAB,
        perks.TAB,
        rolls.TAB,
    ),
    *(history.TAB, ledger.TAB, ledger.RUNS),
)
ENTERED = (matches.TAB, events.TAB, sign_up.TAB, spars.TAB)
TYPED_IN = tuple(tab for tab in TABS if tab not in (ledger.TAB, ledger.RUNS))
ADOPTABLE = (*TABS, layout.TAB)
_IN_A_HOSHITORI: dict[Tab, type[Bouts | Withdrawals]] = {
    matches.TAB: Bouts,
    events.TAB: Withdrawals,
}


def for_a_job(name: str, tabs: Collection[str]) -> Extent:
    """A job only adds to the Ledger, so it needs no more of it than the header."""
    if ledger.TAB.is_named(name):
        return Extent.HEADER
    return with_the_ledger(name, tabs)


def with_the_ledger(name: str, tabs: Collection[str]) -> Extent:
    ours = squash(name) in map(squash, (replay.NAME, spare.NAME, lists.NAME)) or any(
        tab.is_named(name) for tab in TABS
    )
    is_adopted = any(map(mapping.TAB.is_named, tabs))  # Then any tab may turn out to be needed.
    return Extent.EVERYTHING if ours or is_adopted else Extent.NOTHING


def everything(_name: str, _tabs: Collection[str]) -> Extent:
    return Extent.EVERYTHING


def _typed_basho_names(book: Book, said: mapping.Mapping) -> Iterator[str]:
    """Basho that have been played come first, so that none is paid again under another name."""
    aside = Problems()
    steps = replay.ReplayTab(book, aside).journal().steps
    yield from (step.basho for step in reversed(steps) if step.bouts or step.job is Job.READY)
    setup, *tables = (
        adopted.table_of(tab, book, said, aside, is_needed=False)
        for tab in (settings.TAB, history.TAB, matches.TAB, banzuke.TAB, events.TAB)
    )
    values = [*settings.basho_as_typed(setup), *(each.naming.basho for each in said.values())]
    values += [value for table in tables for page in table.pages for value in page.basho_values]
    yield from (tidy(each) for each in values if isinstance(each, str) and each)


Study = Callable[[Book, mapping.Mapping], mapping.Mapping]
"""Gives a mapping to try out in place of the workbook's own."""


class MasterSheet:
    """A tab is looked at, and its problems are reported, when a job first asks for it."""

    def __init__(
        self,
        book: Book,
        problems: Problems,
        study: Study | None = None,
        only: SeenRows | None = None,
    ) -> None:
        self.book, self._only = book, only
        self.problems = problems
        self._tables: dict[Tab, Table] = {}
        self.said: mapping.Mapping = {}
        self._basho_cells = BashoCells(partial(_typed_basho_names, book, {}))  # For the mapping.
        self.said = mapping.read(self[mapping.TAB], ADOPTABLE)
        if study:
            self.said = study(book, self.said)
        self._basho_cells = BashoCells(partial(_typed_basho_names, book, self.said))

    def lend_basho_names(self, table: Table) -> None:
        """So that a Basho cell that has become a date or a number is read by this league's."""
        for page in table.pages:
            page.basho_cells = self._basho_cells

    def __getitem__(self, tab: Tab) -> Table:
        if tab not in self._tables:
            hoshitori = self.hoshitori if tab in _IN_A_HOSHITORI else []
            table = adopted.table_of(tab, self.book, self.said, self.problems, not hoshitori)
            self.lend_basho_names(table)
            if self._only:
                self._only.hide_the_rest(table)
            if hoshitori:
                table.source = _IN_A_HOSHITORI[tab](table.source, hoshitori)
            self._tables[tab] = table
        return self._tables[tab]

    def report_faults_in_header(self, tab: Tab) -> None:
        """For a tab that a job may only add to, and so would not otherwise look at."""
        self.__getitem__(tab)

    def rows_seen(self, basho: str) -> SeenRows:
        """Of the tabs that people enter rows in while a run is being looked over."""
        return SeenRows.of(basho, (self._tables[tab] for tab in ENTERED if tab in self._tables))

    @cached_property
    def hoshitori(self) -> list[Hoshitori]:
        return adopted.hoshitori_of(self.book, self.said, self.setup.basho, self.problems)

    def naming_of(self, tab: Tab) -> Naming | None:
        """For a file of its own: all that the league calls that tab's columns."""
        return adopted.naming_of(tab, self.said)

    @cached_property
    def setup(self) -> settings.Setup:
        return settings.read(self[settings.TAB])

    @cached_property
    def replay(self) -> replay.ReplayTab:
        return replay.ReplayTab(self.book, self.problems)

    @cached_property
    def spare(self) -> spare.SpareTab:
        return spare.SpareTab(self.book)

    @property
    def used(self) -> Reliance:
        pages = (page for table in self._tables.values() for page in table.pages)
        tables = {page.grid.name: page.use for page in pages}
        tables |= {each.grid.name: Use() for each in self.hoshitori}
        return {**tables, self.replay.edit.name: Use(), self.spare.edit.name: Use()}

    def new_draft(self, suggest_shikona: bool = True) -> Draft:
        shikona = self[roster.TAB].range_of(roster.SHIKONA) if suggest_shikona else ""
        return Draft(shikona, lists.Lists(self.book.get(lists.NAME)))

    def lay_out(self, draft: Draft, values: Mapping[Column[str], str]) -> None:
        """Add each tab that is missing or empty. `values` are settings other than the defaults."""
        for tab in TABS:
            if self[tab].is_blank:
                draft.lay_out(self[tab])
        if self[settings.TAB].is_blank:
            for line in settings.LINES:
                draft.append(self[settings.TAB], settings.line_for(line, values.get(line)))
        if self[perks.TAB].is_blank:
            for perk in perks.starting_lines():
                draft.append(self[perks.TAB], perk)
