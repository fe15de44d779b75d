"""Lays what `adopt` has made out over the league's own rows, with each doubt at its column."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice

from sheetsync.jobs.core.request import Asked, Author, Books
from sheetsync.jobs.setup.adopt import doubts, into, job
from sheetsync.jobs.setup.adopt.as_read import (
    AsRead,
    Doubt,
    HowItReads,
    OwnCell,
    OwnColumn,
    OwnTab,
    OwnTable,
)
from sheetsync.jobs.setup.adopt.moving_in import AdoptAnswers
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.problem import Cell, Level, Problem, Problems
from sheetsync.stores.base import Snapshot
from sheetsync.workbook import master
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.header import labels_of
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.layouts.rows import NO_RESULT, Area, Spot, Spots
from sheetsync.workbook.moving import matching, unread
from sheetsync.workbook.moving.survey import Survey
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.study.columns import Guess, GuessedTab
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.tabs import mapping, matches

_FIRST_ROWS, _DOUBTFUL_ROWS, _GLIMPSE_WIDTH = 5, 8, 12
_NOBODY = Asked(Author("", datetime.fromtimestamp(0, UTC)), "")  # Nothing is written or rolled.
_NO_ROSTER = (
    "No rikishi are found. Each needs a shikona, and the five attributes or a stat line. Say which "
    "tab holds the rikishi, and then what its columns are."
)
_OF_ONE_BASHO = (layout.TAB.name, matches.TAB.name)


@dataclass
class _Table:
    finding: Finding
    tabs: tuple[str, ...]
    columns: dict[int, Guess | str]  # By place. A string says what is read there with no choice.
    lines: Sequence[Spots]
    headings: Mapping[int, Cell] = field(default_factory=dict)


def as_read(books: Books, query: HowItReads) -> AsRead:
    answers, form = AdoptAnswers(query.corrections), books.other(query.signup)
    if query.into_a_new_sheet:
        source, blank = books.master(master.everything), Snapshot("the new sheet", "", {})
        preview, survey, questions = into.move(source, blank, form, _NOBODY, answers)
        kinds, tables = [*matching.KINDS.values(), layout.TAB], list(_surveyed(survey))
    else:
        source = books.master(job.all_but_the_ledger)
        preview, findings = job.adopt(books, _NOBODY, answers, form)
        questions = [each for each in findings if each.name == mapping.FORM]
        kinds = [each for each in master.ADOPTABLE if not each.by_tool]
        tables = [_under(e, source.book[e.name]) for e in findings if e.name != mapping.FORM]
    tables += (_of_the_form(each, form.book) for each in questions if form)

    of_columns = Problems()  # These ask for a typed correction, so each column words its own.
    doubts.warn_of_columns(of_columns, (each.finding for each in tables))
    advice = [each for each in preview.problems if _advises_adopt(each) and not each.tab]
    left_out = {*of_columns, *advice}
    problems = _Unplaced(_reworded(each) for each in preview.problems if each not in left_out)
    by_tab = defaultdict(list)
    for table in tables:
        by_tab[table.finding.name].append(table)
    tabs = [_tab(own, kinds, problems) for own in by_tab.values()]
    assert preview.moving_in
    return AsRead(
        source.name,
        tuple(tabs),
        problems.rest(),
        preview.moving_in,
        preview.has_errors,
        bool(advice),
    )


class _Unplaced:
    """The problems that have not been put beside a column or a tab yet."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self._at: dict[tuple[str, str], list[Problem]] = defaultdict(list)
        for each in problems:
            self._at[each.tab, each.cell].append(each)

    def at(self, cell: Cell) -> list[Doubt]:
        return list(map(_doubt, self._at.pop((cell.tab, cell.address), ())))

    def rest(self, tabs: Sequence[str] = ()) -> tuple[Doubt, ...]:
        keys = [key for key in self._at if not tabs or key[0] in tabs]
        is_one_tab = len(tabs) == 1
        found = (each for key in keys for each in self._at.pop(key))
        return tuple(replace(_doubt(each), about="" if is_one_tab else each.tab) for each in found)


def _doubt(problem: Problem) -> Doubt:
    return Doubt(problem.level, problem.message, cell=problem.cell)


def _advises_adopt(problem: Problem) -> bool:
    return any(step.job == "adopt" for step in problem.next_steps)


def _reworded(problem: Problem) -> Problem:
    """For a gyoji who is adopting already, and who chooses where a terminal would type."""
    if problem.message == into.NO_ROSTER:
        return replace(problem, message=_NO_ROSTER)
    if not _advises_adopt(problem):
        return problem
    if not problem.cell:
        return Problem(
            problem.level, "", "", f"No tab is read as {problem.tab}. Choose it for one below."
        )
    lack = problem.message.partition(". ")[0]
    return replace(problem, cell="", message=f"{lack}. Choose it over the column that holds it.")


def _surveyed(survey: Survey) -> Iterator[_Table]:
    matched = {id(each.finding): each for each in (*survey.rosters, *survey.others)}
    grids = {id(each.finding): each for each in survey.grids}
    for finding, tabs in unread.findings_of(survey):
        if found := matched.get(id(finding)):
            lines = [line.spots for line in found.rows.lines]
            yield _Table(finding, tabs, dict(enumerate(finding.guesses)), lines)
        elif days := grids.get(id(finding)):
            table = _under(finding, days.grid)
            lines = [
                {at: Spot(spot.value, days.real(spot.at)) for at, spot in line.items()}
                for line in table.lines
            ]
            yield replace(table, lines=lines, headings={})
        else:
            yield _glimpse(finding, survey.areas[finding.name])


def _of_the_form(finding: Finding, form: Book) -> _Table:
    tables = (_under(finding, grid) for grid in form.values())
    return max(tables, key=lambda each: sum(isinstance(c, Guess) for c in each.columns.values()))


def _under(finding: Finding, grid: Grid) -> _Table:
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
    return _Table(finding, (grid.name,), dict(sorted(columns.items())), lines, headings)


def _cell_of(row: Spots, column: int) -> Spot:
    return row.get(column) or Spot("", next(iter(row.values())).at._replace(column=column))


def _glimpse(finding: Finding, area: Area) -> _Table:
    lines = list(area.rows.values())
    places = sorted({at for line in lines[:_FIRST_ROWS] for at in line})[:_GLIMPSE_WIDTH]
    return _Table(finding, (area.name,), dict.fromkeys(places, ""), lines)


def _tab(tables: list[_Table], kinds: list[Tab], problems: _Unplaced) -> OwnTab:
    first = tables[0].finding
    means = first.tab.name if first.tab else ""
    names = list(dict.fromkeys(name for table in tables for name in table.tabs))
    choices = dict.fromkeys((*(each.name for each in kinds), *filter(None, [means])))
    has_bashos = any(each.column and each.column.name == "Basho" for each in first.guesses)
    return OwnTab(
        first.name,
        means,
        () if first.name == mapping.FORM else tuple(choices),
        first.basho if means in _OF_ONE_BASHO and not has_bashos else None,
        tuple(_table(each, problems) for each in tables),
        problems.rest(names),
        tuple(names[1:]),
    )


def _table(table: _Table, problems: _Unplaced) -> OwnTable:
    finding = table.finding
    found = {at: problems.at(table.headings.get(at, Cell("?"))) for at in table.columns}
    naming = [
        at
        for at, each in table.columns.items()
        if isinstance(each, Guess) and finding.tab and each.column in finding.tab.subjects
    ]
    first, doubtful = [], []
    for number, line in enumerate(table.lines):
        cells = []
        for at in table.columns:
            own = problems.at(line[at].at) if at in line and line[at].at.row is not None else []
            if own:
                about = " and ".join(line[e].text for e in naming if e in line and line[e].text)
                found[at] += (replace(each, about=about) for each in own)
            text = line[at].text.replace(NO_RESULT, "(a formula)") if at in line else ""
            cells.append(OwnCell(text, own[0].level if own else None))
        if number < _FIRST_ROWS:
            first.append(tuple(cells))
        elif any(each.level for each in cells):
            doubtful.append(tuple(cells))
    rows = (*first, *islice(doubtful, _DOUBTFUL_ROWS))
    columns = tuple(
        _column(each, finding, found[at])
        if isinstance(each, Guess)
        else OwnColumn("", each, doubts=tuple(found[at]))
        for at, each in table.columns.items()
    )
    readable = finding.tab.readable if finding.tab and finding.guesses else ()
    return OwnTable(
        finding.tab.name if finding.tab else "",
        tuple(dict.fromkeys(str(each.name) for each in readable)),
        columns,
        rows,
        len(table.lines) - len(rows),
        finding.remark,
    )


def _column(guess: Guess, finding: Finding, found: list[Doubt]) -> OwnColumn:
    means = str(guess.column.name) if guess.column else ""
    alone = Problems()
    others = (each for each in finding.guesses if each.column)
    doubts.warn_of_columns(alone, [replace(finding, guesses=(guess, *others))])
    if not any(alone):
        return OwnColumn(guess.heading, means, guess.remark, tuple(found))
    cause = f", as {guess.remark}" if guess.remark else ""
    likely = guess.rival_for or guess.misfit
    cure = f"choose {likely.name} over it" if likely else "choose what it is"
    doubt = Doubt(Level.WARNING, f"It is not read{cause}. If it should count, {cure}.")
    return OwnColumn(guess.heading, means, "", (doubt, *found))
