"""The rows of each of a league's tabs, under the headings that `adopt` has found for them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sheetsync.league.bout import PLAYOFF
from sheetsync.league.problem import Cell
from sheetsync.workbook.grid import HEADER_WITHIN, Book, Grid
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.layouts.rows import Area, Spot, Spots
from sheetsync.workbook.moving import unread
from sheetsync.workbook.moving.survey import Survey
from sheetsync.workbook.reading.header import Label, key_of, labels_of
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.study.columns import Guess, GuessedTab
from sheetsync.workbook.study.proposal import Correction, CorrectionError, corrected
from sheetsync.workbook.study.tabs import Finding

FIRST_ROWS, _GLIMPSE_WIDTH = 5, 12


@dataclass
class OwnRows:
    finding: Finding
    tabs: tuple[str, ...]
    columns: dict[int, Guess | str]  # By place. A string says what is read there with no choice.
    lines: Sequence[Spots]
    headings: Mapping[int, Cell] = field(default_factory=dict)
    is_unfound: bool = False


def surveyed(survey: Survey, corrections: Sequence[str]) -> Iterator[OwnRows]:
    matched = {id(each.finding): each for each in (*survey.rosters, *survey.others)}
    grids = {id(each.finding): each for each in survey.grids}
    for finding, tabs in unread.findings_of(survey):
        if found := matched.get(id(finding)):
            lines = [line.spots for line in found.rows.lines]
            yield OwnRows(finding, tabs, dict(enumerate(finding.guesses)), lines)
        elif days := grids.get(id(finding)):
            table = under(finding, days.grid)
            lines = [
                {at: Spot(spot.value, days.real(spot.at)) for at, spot in line.items()}
                for line in table.lines
            ]
            yield replace(table, lines=lines, headings={})
        elif tab := survey.unfound.get(finding.name):
            yield _as_said(survey.areas[finding.name], tab, corrections)
        else:
            yield _glimpse(finding, survey.areas[finding.name])


def _as_said(area: Area, tab: Tab, corrections: Sequence[str]) -> OwnRows:
    """A header is found only once some of its headings are known, so offer the likeliest one."""
    rows = list(area.rows.values())
    words = [sum(isinstance(e.value, str) for e in row.values()) for row in rows[:HEADER_WITHIN]]
    top = words.index(max(words)) if words else 0
    header = rows[top] if rows else {}
    guesses = (Guess(Label(each.text), each.text) for each in header.values())
    finding = Finding(area.name, tab, tuple(guesses))
    for each in map(Correction.of, corrections):
        if key_of(each.tab) == key_of(area.name):
            with suppress(CorrectionError):
                finding = corrected(finding, each)
    columns: dict[int, Guess | str] = dict(zip(header, finding.guesses, strict=True))
    return OwnRows(finding, (area.name,), columns, rows[top + 1 :], is_unfound=True)


def of_the_form(finding: Finding, form: Book) -> OwnRows:
    tables = (under(finding, grid) for grid in form.values())
    return max(tables, key=lambda each: sum(isinstance(c, Guess) for c in each.columns.values()))


def under(finding: Finding, grid: Grid) -> OwnRows:
    """The rows below the header in which `finding` was made."""
    area = Area.of(grid)
    if not (finding.tab and finding.guesses):
        return _glimpse(finding, area)
    header, left = GuessedTab(grid, finding.tab).row, list(finding.guesses)
    columns: dict[int, Guess | str] = {}
    for place, label in enumerate(labels_of(grid, header)):
        if guess := next((each for each in left if each.label == label), None):
            columns[place] = left.pop(left.index(guess))
    days = layout.days_in(grid) if finding.tab is layout.TAB else None
    for day, places in days.columns.items() if days else ():
        columns |= dict.fromkeys(places, "Playoff" if day == PLAYOFF else f"Day {day}")
    top = max(header, days.row if days else 0)
    lines = [row for number, row in area.rows.items() if number > top]
    # An empty cell can be at fault too.
    lines = [{at: _cell_of(row, at) for at in columns} for row in lines]
    headings = {at: Cell(grid.name, header, at) for at in columns}
    return OwnRows(finding, (grid.name,), dict(sorted(columns.items())), lines, headings)


def _cell_of(row: Spots, column: int) -> Spot:
    return row.get(column) or Spot("", next(iter(row.values())).at._replace(column=column))


def _glimpse(finding: Finding, area: Area) -> OwnRows:
    lines = list(area.rows.values())
    places = sorted({at for line in lines[:FIRST_ROWS] for at in line})[:_GLIMPSE_WIDTH]
    return OwnRows(finding, (area.name,), dict.fromkeys(places, ""), lines)
