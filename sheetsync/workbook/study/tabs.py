"""Which of our tabs each of a league's tabs is."""

from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass, field

from sheetsync.league.calendar import in_order
from sheetsync.league.problem import Problems
from sheetsync.league.words import basho_key, fold, squash
from sheetsync.workbook import master
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.reading import tab_names
from sheetsync.workbook.reading.header import Meaning, Naming, key_of
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.schema import OURS, Tab
from sheetsync.workbook.study.columns import Guess, GuessedTab
from sheetsync.workbook.tabs import banzuke, events, history, matches, roster, sign_up
from sheetsync.workbook.tabs.mapping import Adopted
from sheetsync.workbook.values import cells

_OTHER_KINDS = (matches.TAB, history.TAB, sign_up.TAB, events.TAB, banzuke.TAB)
_BY_ITS_NAME = "by its name"
_TELLING = ("Shikona", "Basho", "Day")


@dataclass(frozen=True)
class Finding:
    """One of the league's tabs. With no `tab`, it is left alone."""

    name: str
    tab: Tab | None = None
    guesses: tuple[Guess, ...] = ()
    basho: str = ""
    remark: str = ""
    is_told: bool = False  # A gyoji has said what it is.
    shikona: frozenset[str] = field(default=frozenset(), repr=False)
    # A summary of each row, by which a copy of another tab is recognised.
    entries: frozenset[object] = field(default=frozenset(), repr=False)

    def adopted(self, said: Adopted | None) -> Adopted | None:
        """This tab's entry in the mapping, with only the headings that would be misread."""
        kept = said.naming.meanings if said and said.tab is self.tab else {}
        columns = self.tab.readable if self.tab else ()
        ours = {key: each for each in columns for key in (*each.keys, squash(each.name + OURS))}
        meanings = {
            key_of(guess.heading): Meaning(guess.heading, guess.column)
            for guess in self.guesses
            if guess.is_told
            or guess.column
            is not next((ours[key] for key in guess.label.keys if key in ours), None)
        }
        now = {key: guess.column for guess in self.guesses for key in guess.label.keys}
        meanings |= {
            key: each._replace(column=now.get(key, each.column)) for key, each in kept.items()
        }
        is_as_named = self.tab is _named(self.name) and self.tab is not roster.TAB
        if is_as_named and not (meanings or self.basho or said or self.is_told):
            return None
        return Adopted(self.name, self.tab, Naming(meanings, self.basho))


def _named(name: str) -> Tab | None:
    return next((tab for tab in master.TABS if tab.is_named(name)), None)


def as_kind(grid: Grid, tab: Tab, names: Container[str] = (), name: str = "") -> Finding:
    return _finding(GuessedTab(grid, tab, names), name or grid.name)


def _finding(reading: GuessedTab, name: str) -> Finding:
    has_basho = any(column.name == "Basho" for column in reading.columns)
    basho = tab_names.basho_in(name)
    if reading.tab is layout.TAB:
        basho = basho or tab_names.bare(name) or name
    elif has_basho or reading.tab not in _OTHER_KINDS:
        basho = ""
    places = [at for at, each in reading.guesses.items() if each.column is roster.SHIKONA]
    shikona = (fold(cells.text(each)) for at in places for each in reading.values(at, 10_000))
    guesses = tuple(reading.guesses.values())
    return Finding(
        name, reading.tab, guesses, basho, shikona=frozenset(shikona), entries=_entries(reading)
    )


def _entries(reading: GuessedTab) -> frozenset[object]:
    """Each row's names and the cells that date it, for comparing one tab with another."""
    columns = [
        reading.grid.column(at)[reading.row + 1 :]
        for at, guess in reading.guesses.items()
        if guess.column and (guess.column.names_a_rikishi or guess.column.name in _TELLING)
    ]
    rows = (frozenset(fold(cells.text(each)) for each in row) for row in zip(*columns, strict=True))
    return frozenset(row for row in rows if any(row))


def study(book: Book, told: Mapping[str, Tab | None]) -> list[Finding]:
    """Work out what each tab of `book` is. `told` has those already known, by their name's key."""
    grids = [grid for name, grid in book.items() if not squash(name).startswith("sheetsync")]
    known = {grid.name: told[key_of(grid.name)] for grid in grids if key_of(grid.name) in told}
    rosters = _rosters([grid for grid in grids if grid.name not in known], book, known)
    names = {shikona for each in rosters.values() for shikona in each.shikona}

    def find(grid: Grid) -> Finding:
        if grid.name in rosters:
            return rosters[grid.name]
        if grid.name not in known:
            return _other(grid, names)
        tab = known[grid.name]
        return as_kind(grid, tab, names) if tab else Finding(grid.name)

    findings = list(map(find, grids))
    return _without_rivals(findings, known)


def _rosters(grids: list[Grid], book: Book, known: Mapping[str, Tab | None]) -> dict[str, Finding]:
    """Find the tabs that make up the roster.

    It may be split over several, but copies are left out.
    """
    found = {name: as_kind(book[name], tab) for name, tab in known.items() if tab is roster.TAB}
    readings = [GuessedTab(grid, roster.TAB) for grid in grids if not _is_a_hoshitori(grid)]
    latest_first = in_order(tab_names.basho_in(grid.name) for grid in grids)[::-1]

    def doubt(reading: GuessedTab) -> tuple[int, bool, bool, int]:
        name = reading.grid.name
        age = latest_first.index(basho) if (basho := tab_names.basho_in(name)) else -1
        return (
            len(reading.lacking),
            tab_names.is_no_record(name),
            not roster.TAB.is_named(name),
            age,
        )

    for reading in sorted(readings, key=doubt):
        # If no tab is a complete roster, take the nearest, so that its missing columns are
        # reported.
        is_next_best = not found and len(reading.columns) >= 4
        if reading.lacking and not is_next_best:
            break
        finding = _finding(reading, reading.grid.name)
        twins = (
            name
            for name, each in found.items()
            if 2 * len(each.shikona & finding.shikona) > len(finding.shikona)
        )
        if twin := next(twins, None):
            finding = Finding(finding.name, remark=f"a copy of {twin}")
        elif found and tab_names.is_no_record(finding.name):
            finding = Finding(finding.name, remark=_BY_ITS_NAME)
        found[finding.name] = finding
    return found


def _is_a_hoshitori(grid: Grid) -> bool:
    return bool(layout.days_in(grid) and tab_names.basho_in(grid.name))


def _other(grid: Grid, names: Collection[str]) -> Finding:
    if tab_names.is_no_record(grid.name):
        return Finding(grid.name, remark=_BY_ITS_NAME)
    named = _named(grid.name)
    page = Page(named, grid, Problems()) if named else None
    if page and (page.is_blank or (page.is_sound and named not in _OTHER_KINDS)):
        return Finding(grid.name, named)
    days = layout.days_in(grid)
    if days and not (reading := GuessedTab(grid, layout.TAB, names)).lacking:
        return _finding(reading, grid.name)
    for tab in sorted(_OTHER_KINDS, key=lambda tab: tab is not named):
        reading = GuessedTab(grid, tab, names)
        if _is_complete(reading) or (tab is named is matches.TAB and len(reading.columns) > 2):
            return _finding(reading, grid.name)
    return Finding(grid.name, remark="it has days, but no heading over the shikona" if days else "")


def _is_complete(reading: GuessedTab) -> bool:
    has_records = bool({history.WINS, history.RECORD} & reading.columns)
    return not reading.lacking and (
        reading.tab is not history.TAB or has_records or reading.tab.is_named(reading.grid.name)
    )


def _without_rivals(findings: Iterable[Finding], known: Collection[str]) -> list[Finding]:
    """Of two tabs that would hold the same rows, such as a tab and its copy, only one is taken."""
    settled = {each.name: each for each in findings}

    def doubt(each: Finding) -> tuple[bool, bool, int]:
        return each.name not in known, each.tab is not _named(each.name), -len(each.entries)

    taken: list[Finding] = []
    for each in sorted(settled.values(), key=doubt):
        rival = next((other for other in taken if _hold_the_same(each, other)), None)
        if rival and each.name not in known:
            # Kept in the mapping, or its name might have it taken for a new basho's tab.
            remark = f"it repeats {rival.name}"
            settled[each.name] = Finding(each.name, remark=remark, is_told=bool(each.basho))
        elif each.tab in (*_OTHER_KINDS, layout.TAB):
            taken.append(each)
    return list(settled.values())


def _hold_the_same(one: Finding, other: Finding) -> bool:
    is_alike = one.tab is other.tab and basho_key(one.basho) == basho_key(other.basho)
    fewest = min(len(one.entries), len(other.entries))
    return is_alike and 2 * len(one.entries & other.entries) >= fewest > 0
