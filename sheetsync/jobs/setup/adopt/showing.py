"""Lays what `adopt` has made out over the league's own rows, with each doubt at its column."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from sheetsync.jobs.core.request import Asked, Author, Books
from sheetsync.jobs.core.which_basho import UNNAMED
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
from sheetsync.jobs.setup.adopt.moving_in import AdoptAnswers, AdoptPreview
from sheetsync.jobs.setup.adopt.own_rows import FIRST_ROWS, OwnRows, of_the_form, surveyed, under
from sheetsync.league.advice import Advice, Option
from sheetsync.league.problem import Cell, Level, Problem, Problems
from sheetsync.stores.base import Snapshot
from sheetsync.workbook import master
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.layouts.rows import NO_RESULT
from sheetsync.workbook.moving import matching
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.study.columns import Guess
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.tabs import ledger, mapping, matches

_DOUBTFUL_ROWS = 8
_NOBODY = Asked(Author("", datetime.fromtimestamp(0, UTC)), "")  # Nothing is written or rolled.
_NO_ROSTER = (
    "No rikishi are found. Each needs a shikona, and the five attributes or a stat line. Say which "
    "tab holds the rikishi, and then what its columns are."
)
_UNFOUND = "Nothing in this tab can be read yet. Say what its columns are, or leave it alone."
_OF_ONE_BASHO = (layout.TAB.name, matches.TAB.name)


def as_read(books: Books, query: HowItReads) -> AsRead:
    answers, form = AdoptAnswers(query.corrections), books.other(query.signup)
    if query.into_a_new_sheet:
        source, blank = books.master(master.everything), Snapshot("the new sheet", "", {})
        preview, survey, questions = into.move(
            source, blank, form, _NOBODY, answers, is_final=False
        )
        kinds, tables = (
            [*matching.KINDS.values(), layout.TAB],
            list(surveyed(survey, query.corrections)),
        )
    else:
        source = books.master(job.all_but_the_ledger)
        preview, findings = job.adopt(books, _NOBODY, answers, form)
        preview = _with_later_problems(preview, books, answers, form)
        questions = [each for each in findings if each.name == mapping.FORM]
        kinds = [each for each in master.ADOPTABLE if each not in (ledger.TAB, ledger.RUNS)]
        tables = [under(e, source.book[e.name]) for e in findings if e.name != mapping.FORM]
    tables += (of_the_form(each, form.book) for each in questions if form)

    of_columns = Problems()  # These ask for a typed correction, so each column words its own.
    doubts.warn_of_columns(of_columns, (each.finding for each in tables))
    advice = [each for each in preview.problems if _advises_adopt(each) and not each.tab]
    left_out = {*of_columns, *advice}
    assert preview.moving_in
    if UNNAMED in preview.moving_in.fought:  # Then its name is asked next.
        left_out |= set(filter(_asks_for_a_basho, preview.problems))
    unfound = [Problem(Level.ERROR, e.finding.name, "", _UNFOUND) for e in tables if e.is_unfound]
    told = (_reworded(each) for each in preview.problems if each not in left_out)
    problems = _Unplaced((*unfound, *told))
    by_tab = defaultdict(list)
    for table in tables:
        by_tab[table.finding.name].append(table)
    tabs = [_tab(own, kinds, problems) for own in by_tab.values()]
    return AsRead(
        source.name,
        tuple(tabs),
        problems.rest(),
        preview.moving_in,
        preview.has_errors or bool(unfound),
        bool(advice),
    )


def _with_later_problems(
    preview: AdoptPreview, books: Books, answers: AdoptAnswers, form: Snapshot | None
) -> AdoptPreview:
    """`adopt` finds some, such as formulas in its way, only once it is told what is counted."""
    if preview.has_errors or not (preview.moving_in and preview.moving_in.fought):
        return preview
    later, _ = job.adopt(
        books, _NOBODY, replace(answers, counted=preview.moving_in.fought[-1]), form
    )
    in_tabs = (each for each in later.problems if each.tab)
    return replace(preview, problems=tuple(dict.fromkeys((*preview.problems, *in_tabs))))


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
    return Doubt(problem.level, problem.message)


def _advises_adopt(problem: Problem) -> bool:
    return any(step.job == "adopt" for step in problem.next_steps)


def _asks_for_a_basho(problem: Problem) -> bool:
    return isinstance(problem.message, Advice) and Option("basho") in problem.message.parts


def _reworded(problem: Problem) -> Problem:
    """For a gyoji who is adopting already, and who chooses where a terminal would type."""
    if problem.message == into.NO_ROSTER:
        return replace(problem, message=_NO_ROSTER)
    if _asks_for_a_basho(problem):
        guess = problem.message.rpartition(". ")[0]
        return replace(problem, message=f"{guess}. If they are not, give their tab its basho.")
    if not _advises_adopt(problem):
        return problem
    if not problem.cell:
        return Problem(
            problem.level, "", "", f"No tab is read as {problem.tab}. Choose it for one below."
        )
    lack = problem.message.partition(". ")[0]
    return replace(problem, cell="", message=f"{lack}. Choose it over the column that holds it.")


def _tab(tables: list[OwnRows], kinds: list[Tab], problems: _Unplaced) -> OwnTab:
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


def _table(table: OwnRows, problems: _Unplaced) -> OwnTable:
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
        if number < FIRST_ROWS:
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
