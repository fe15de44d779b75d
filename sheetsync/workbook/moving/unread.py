"""What became of each of the league's tabs, and the cells in them that were not read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sheetsync.league.problem import Cell, Problems
from sheetsync.workbook.layouts import diaries, headings
from sheetsync.workbook.layouts.rows import Spot
from sheetsync.workbook.moving.gathering import Gathering
from sheetsync.workbook.moving.matching import Matched
from sheetsync.workbook.moving.survey import Survey
from sheetsync.workbook.study.tabs import Finding

_MANY = 4


def findings_of(survey: Survey) -> list[tuple[Finding, tuple[str, ...]]]:
    """Each with the names of its tabs, in the workbook's order."""
    every = [*survey.rosters, *survey.others]
    found = [(each.finding, each.rows.tabs) for each in every if each.tab]
    found += ((each.finding, (each.area.name,)) for each in survey.grids)
    taken = {tab for _, tabs in found for tab in tabs}
    remarks = {
        tab: each.finding.remark
        for each in every
        if not each.tab
        for tab in each.rows.tabs
        if each.finding.remark
    }
    remarks |= survey.remarks
    found += (
        (Finding(name, remark=remarks.get(name, "")), (name,))
        for name in survey.areas
        if name not in taken
    )
    order = {name: place for place, name in enumerate(survey.areas)}
    return sorted(found, key=lambda each: order[each[1][0]])


def stray_cells(survey: Survey, gathering: Gathering) -> list[Spot]:
    """The cells of a tab that is read, which lie in none of the columns that were listed."""
    every = [each for each in (*survey.rosters, *survey.others) if each.tab]
    read = {at for each in every for at in _cells_of(each)} | gathering.cells_read
    read |= {spot.at for rows in gathering.rows.values() for row in rows for spot in row.values()}
    tabs = {tab for each in every for tab in each.rows.tabs}
    tabs |= {each.area.name for each in survey.grids}
    spots = (spot for name, area in survey.areas.items() if name in tabs for spot in area.spots)
    return [spot for spot in spots if spot.at not in read and not _is_a_section(spot)]


def warn_of_shikona(strays: Iterable[Spot], survey: Survey, problems: Problems) -> None:
    """Many shikona that were not read are likely rikishi or bouts in a layout that we missed."""
    by_tab = defaultdict(list)
    dated = {each.finding.name for each in survey.rosters if each.rows.shape == diaries.LATEST}
    for spot in (spot for spot in strays if spot.text in survey.names and spot.at.tab not in dated):
        by_tab[spot.at.tab].append(spot)
    for first, *others in (each for each in by_tab.values() if len(each) >= _MANY):
        problems.warn(
            first.at,
            f"This shikona and {len(others):,} more in this tab are in no row that is read. If "
            "they are bouts or rikishi, put a header over them like that of the others.",
        )


def _cells_of(found: Matched) -> Iterator[Cell]:
    yield from found.rows.headings
    left = set(map(id, found.left))
    for line in (each for each in found.rows.lines if id(each) not in left):
        yield from (spot.at for spot in line.spots.values())
        yield from (spot.at for what, spot in line.under.items() if what != headings.OTHER)


def _is_a_section(spot: Spot) -> bool:
    """An empty row of formulas holds nothing either."""
    return spot.value in (0, False) or headings.DIVISION in headings.said_by(spot)
