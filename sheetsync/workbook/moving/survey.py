"""Makes out every tab of a league's sheet: its layout, its kind and its columns."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from sheetsync.league.calendar import in_order
from sheetsync.league.problem import Problems
from sheetsync.league.words import did_you_mean, fold, squash
from sheetsync.workbook import master
from sheetsync.workbook.grid import Book
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.layouts import headings, kinds, loose
from sheetsync.workbook.layouts.headings import Glossary
from sheetsync.workbook.layouts.rows import Area, Line, Rows, Spot
from sheetsync.workbook.layouts.tables import under_days
from sheetsync.workbook.layouts.titles import shikona_in
from sheetsync.workbook.layouts.unfolding import unfolded
from sheetsync.workbook.moving import bare_banzuke, by_names, heya, matching, recognising
from sheetsync.workbook.moving.grids import DayGrid, grids_in
from sheetsync.workbook.moving.matching import Matched
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.reading import tab_names
from sheetsync.workbook.reading.header import key_of
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.study.columns import Guess
from sheetsync.workbook.study.proposal import Correction, corrected
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.tabs import ledger, mapping, roster
from sheetsync.workbook.values import cells

_KINDS = {**matching.KINDS, layout.TAB.name: layout.TAB}
_AS_THEY_ARE = [
    tab for tab in master.TABS if tab.name not in _KINDS and tab not in (ledger.TAB, ledger.RUNS)
]


class Survey:
    """`rosters` say who the rikishi are. `others` are all else, some of it left alone.

    Unless `is_final`, a gyoji may be part way through naming the columns of an `unfound` tab.
    """

    def __init__(self, book: Book, corrections: Iterable[str], is_final: bool = True) -> None:
        self.areas = {
            name: Area.of(grid)
            for name, grid in book.items()
            if not squash(name).startswith("sheetsync")
        }
        self._corrections = [*_kept_in(book), *map(Correction.of, corrections)]
        self._told = {self._tab_in(each): each for each in self._corrections if not each.heading}
        self._told_kinds = {name: _kind_in(each) for name, each in self._told.items()}
        self.rosters: list[Matched] = []
        self.grids: list[DayGrid] = []
        self.others = [ours for area in self.areas.values() if (ours := self._as_ours(book, area))]
        self.remarks: dict[str, str] = {}
        areas = list(self._theirs())
        glossary = Glossary(
            (each.heading, each.means) for each in self._corrections if each.heading
        )
        rest = [rows for rows in unfolded(areas, glossary) if not self._take_as_a_roster(rows)]
        self._drop_old_rosters()
        self._drop_lists_of_nobody()
        self.names = Names(
            shikona_in(spot.text)
            for each in self.rosters
            for spot in each.rows.column(each.places[roster.SHIKONA])
        )
        self._match_the_rest(areas, rest)
        self._check_corrections(() if is_final else self.unfound)

    @property
    def unfound(self) -> dict[str, Tab]:
        """The tabs that are said to be of a kind, and in which nothing of that kind is found."""
        read = {tab for e in (*self.rosters, *self.others) if e.tab for tab in e.rows.tabs}
        read |= {each.area.name for each in self.grids}
        return {name: tab for name, tab in self._told_kinds.items() if tab and name not in read}

    def _tab_in(self, correction: Correction) -> str:
        name = next((each for each in self.areas if key_of(each) == key_of(correction.tab)), None)
        if name is None:
            hint = did_you_mean(correction.tab, self.areas)
            raise correction.refusal(f'there is no tab "{correction.tab}".{hint}')
        return name

    def _about(self, rows: Rows) -> list[Correction]:
        return [e for e in self._corrections if e.heading and self._tab_in(e) in rows.tabs]

    def _as_ours(self, book: Book, area: Area) -> Matched | None:
        """Such as Settings or Rolls, in a sheet that began as one of ours."""
        tab = next((each for each in _AS_THEY_ARE if each.is_named(area.name)), None)
        page = Page(tab, book[area.name], Problems()) if tab and area.rows else None
        if not page or not page.is_sound or area.name in self._told:
            return None
        labels, columns = page.header.labels, {at: each for each, at in page.places.items()}
        guesses = (Guess(label, label.text, columns.get(at)) for at, label in enumerate(labels))
        lines = [Line(area.rows[row.number], {}) for row in page]
        cells = {spot.at for spot in area.rows[page.header_row].values()}
        rows = Rows((area.name,), tuple(labels), lines, headings=cells)
        return Matched(rows, Finding(area.name, tab, tuple(guesses)))

    def _theirs(self) -> Iterator[Area]:
        ours = {each.finding.name for each in self.others}
        for name, area in self.areas.items():
            if name in self._told:
                yield from [area] if self._told_kinds[name] else ()
            elif tab_names.is_no_record(name) and len(self.areas) > 1:
                self.remarks[name] = "by its name"
            elif name not in ours and not _is_our_log(area):
                yield area

    def _take_as_a_roster(self, rows: Rows) -> bool:
        if self._told_kinds.get(rows.tabs[0], kinds.ROSTER) is not kinds.ROSTER:
            return False
        found = recognising.as_a_roster(rows, self._about(rows))
        self.rosters += [found] if found else []
        return bool(found)

    def _drop_old_rosters(self) -> None:
        """A league may keep the roster of each basho. Only the latest is today's."""

        def basho(each: Matched) -> str:
            said = each.rows.lines[0].under.get(headings.BASHO)
            return said.text if said and each.finding.name not in self._told else ""

        def shikona(each: Matched) -> set[str]:
            return {fold(spot.text) for spot in each.rows.column(each.places[roster.SHIKONA])}

        ages = {name: n for n, name in enumerate(in_order(filter(None, map(basho, self.rosters))))}
        self.rosters.sort(
            key=lambda each: (not each.has_attributes, -ages.get(basho(each), len(ages)))
        )
        for old in [each for each in self.rosters if basho(each) and each.has_attributes]:
            names = shikona(old)
            newer = (e for e in self.rosters[: self.rosters.index(old)] if basho(e) != basho(old))
            if twin := next((e for e in newer if 2 * len(shikona(e) & names) > len(names)), None):
                self.rosters.remove(old)
                old.left_alone(f"older than {twin.finding.name}")
                self.others.append(old)

    def _drop_lists_of_nobody(self) -> None:
        """Drop tables that only look like rosters, such as one of starting builds."""
        ranked = [each for each in self.rosters if roster.RANK in each.places]
        unranked = [
            each
            for each in self.rosters
            if ranked and each.finding.name not in self._told
            if each.places.keys() <= {roster.SHIKONA, roster.TRAINED_LINE, *loose.ATTRIBUTES}
            if not any(line.under.keys() - {headings.OTHER} for line in each.rows.lines)
        ]
        spots = (spot for area in self.areas.values() for spot in area.spots) if unranked else ()
        times = Counter(fold(shikona_in(spot.text)) for spot in spots)
        for each in unranked:
            names = each.rows.column(each.places[roster.SHIKONA])
            if all(times[fold(spot.text)] == 1 for spot in names):
                self.rosters.remove(each)
                each.left_alone("nobody in it has a rank or a bout")
                self.others.append(each)

    def _match_the_rest(self, areas: list[Area], rest: list[Rows]) -> None:
        on_cards = {tab for each in self.rosters if each.rows.tabs[1:] for tab in each.rows.tabs}
        for area in (each for each in areas if each.name not in on_cards):
            if self._told_kinds.get(area.name, layout.TAB) is layout.TAB:
                self.grids += map(self._with_its_basho, grids_in(area, self.names))
        taken = {each.area.name for each in self.grids}
        days = {at for each in self.grids for at in each.day_cells if at.row is not None}
        apart = (rows for rows in rest if not days or days.isdisjoint(rows.cells))
        self.others += map(self._matched, apart)
        taken |= {
            tab for each in (*self.rosters, *self.others) if each.tab for tab in each.rows.tabs
        }
        for area in (each for each in areas if each.name not in taken):
            before = len(self.others)
            for rows in heya.lists_in(area, self.names):
                self.others.append(matching.matched(rows, kinds.HEYA, self.names, ()))
            self.others += map(self._matched, bare_banzuke.ranks_in(area, self.names))
            again = (self._matched(rows) for rows in under_days(area))
            self.others += (each for each in again if each.tab is kinds.BOUTS)
            if not any(each.tab and area.name in each.rows.tabs for each in self.others[before:]):
                more = map(self._matched, by_names.rows_in(area, self.names))
                self.others += (each for each in more if each.tab is kinds.ROSTER)

    def _with_its_basho(self, grid: DayGrid) -> DayGrid:
        told = self._told.get(grid.area.name)
        at = next(grid.area.spots).at._replace(row=None)
        return replace(grid, basho=Spot(told.basho, at)) if told and told.basho else grid

    def _matched(self, rows: Rows) -> Matched:
        told, tab = self._told.get(rows.tabs[0]), self._told_kinds.get(rows.tabs[0])
        if not (told and tab):
            return recognising.as_any_other(rows, self.names, self._about(rows))
        found = matching.matched(rows, tab, self.names, self._about(rows))
        found.finding = corrected(found.finding, told)
        return found

    def _check_corrections(self, excused: Container[str]) -> None:
        """Refuse one that changed nothing, with the words that adopting in place has for it."""
        for each in (each for each in self._corrections if each.heading and each.text):
            if (name := self._tab_in(each)) in excused:
                continue
            own = [m.finding for m in (*self.rosters, *self.others) if name in m.rows.tabs]
            for grid in (grid for grid in self.grids if grid.area.name == name):
                grid.finding = corrected(grid.finding, each) if not own else grid.finding
                own.append(grid.finding)
            key = key_of(each.heading)
            own.sort(key=lambda f: (not any(key in g.label.keys for g in f.guesses), f.tab is None))
            corrected(own[0] if own else Finding(name), each)


def _is_our_log(area: Area) -> bool:
    named = (tab for tab in (ledger.TAB, ledger.RUNS) if tab.is_named(area.name))
    return any(
        len(Page(tab, area.as_a_grid(), Problems()).places) == len(tab.columns) for tab in named
    )


def _kind_in(correction: Correction) -> Tab | None:
    try:
        return mapping.tab_called(correction.means, _KINDS.values())
    except cells.UnreadableError as fault:
        raise correction.refusal(f'"{correction.means}" should be {fault}') from None


def _kept_in(book: Book) -> Sequence[Correction]:
    """A sheet that was adopted in place has been corrected already."""
    found = []
    for adopted in master.MasterSheet(book, Problems()).said.values():
        means = adopted.tab.name if adopted.tab else mapping.NOTHING
        if adopted.name in book and (adopted.tab is None or means in _KINDS):
            found.append(Correction("", adopted.name, "", means, adopted.naming.basho))
            found += (
                Correction(
                    "", adopted.name, heading, column.name if column else mapping.NOTHING, ""
                )
                for heading, column, _ in adopted.naming.meanings.values()
            )
    return found
