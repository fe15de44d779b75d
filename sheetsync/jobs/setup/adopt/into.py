"""`adopt` into a new Master Sheet. The league's own sheet is only read, so any layout will do."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Write
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Asked, Books
from sheetsync.jobs.core.which_basho import UNNAMED
from sheetsync.jobs.setup.adopt import doubts, job
from sheetsync.jobs.setup.adopt.moving_in import (
    NO_BASHO,
    AdoptAnswers,
    AdoptPreview,
    StrayCell,
    TabAsRead,
)
from sheetsync.jobs.setup.adopt.new_sheet import NewSheet
from sheetsync.league.problem import NOWHERE, NotFoundError, Problems
from sheetsync.league.words import counted, fold, listed, tidy
from sheetsync.stores.base import Snapshot, StoreError
from sheetsync.stores.opening import Location
from sheetsync.stores.xlsx.store import with_results
from sheetsync.workbook import master
from sheetsync.workbook.moving import unread
from sheetsync.workbook.moving.gathering import Gathering, Timeline
from sheetsync.workbook.moving.survey import Survey
from sheetsync.workbook.reading.header import key_of
from sheetsync.workbook.study.proposal import Correction, CorrectionError, propose
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.tabs import banzuke, events, history, mapping, matches, roster, sign_up
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.reliance import Use

NO_ROSTER = (
    "No rikishi are found. Each needs a shikona, and the five attributes or a stat line, under "
    "headings such as Shikona, Power and Balance. If yours have other names, give corrections such "
    'as "Roster:Might=Power".'
)
_COUNTED_AS = {
    roster.TAB: ("rikishi", "rikishi"),
    matches.TAB: ("bout", "bouts"),
    banzuke.TAB: ("banzuke rank", "banzuke ranks"),
    history.TAB: ("past record", "past records"),
    sign_up.TAB: ("sign-up", "sign-ups"),
    events.TAB: ("event", "events"),
}


def plan(
    books: Books, asked: Asked, theirs: Location, answers: AdoptAnswers, signup: Location | None
) -> AdoptPreview:
    source, target = books.other(theirs), _empty(books)
    if source is None:
        raise NotFoundError("Say which sheet to move in from.")
    return move(source, target, books.other(signup), asked, answers)[0]


def move(
    source: Snapshot,
    target: Snapshot,
    form: Snapshot | None,
    asked: Asked,
    answers: AdoptAnswers,
    is_final: bool = True,
) -> tuple[AdoptPreview, Survey, list[Finding]]:
    """The plan, with how it made out the league's tabs and the form's questions."""
    problems = Problems()
    try:
        of_form = [each for each in answers.corrections if _is_of_the_form(each)]
        others = (each for each in answers.corrections if each not in of_form)
        survey = Survey(with_results(source), others, is_final)
        questions = propose({}, form.book if form else None, {}, of_form)
    except CorrectionError as fault:
        raise NotFoundError(str(fault)) from None
    gathering = Gathering(survey, _timeline(answers), problems)
    found = [*unread.findings_of(survey), *((each, (each.name,)) for each in questions)]
    doubts.warn_of_columns(problems, (finding for finding, _ in found))
    sheet = NewSheet(target, gathering.rows, problems)
    if not gathering.rows[roster.TAB]:
        problems.error(NOWHERE, NO_ROSTER)
    preview = _adopted(sheet, asked, answers, questions, form, problems)
    assert preview.moving_in
    strays = unread.stray_cells(survey, gathering)
    unread.warn_of_shikona(strays, survey, problems)
    moving_in = replace(
        preview.moving_in,
        tabs=tuple(TabAsRead.of(*each) for each in found),
        source=source.name,
        strays=tuple(map(StrayCell.of, strays)),
    )
    preview = replace(preview, problems=tuple(problems), moving_in=moving_in)
    if preview.write is None or problems.has_errors:
        return replace(preview, write=None, changes=(), notes=()), survey, questions
    sheet.apply(preview.write.batch)
    used = (
        dict.fromkeys(target.book, Use()),
        {source.revision: dict.fromkeys(source.book, Use())},
    )
    made = f"Makes {target.name}, with {listed(_contents(gathering))}."
    notes = (made, f"{source.name} is only read.", *preview.notes)
    write = Write(sheet.batch, *used, preview.write.run)
    return replace(preview, notes=notes, write=write), survey, questions


def _empty(books: Books) -> Snapshot:
    target = books.master_or_blank()
    for grid in books.master(master.everything).book.values() if target.revision else ():
        if grid.formulas or not all(cells.is_blank(each) for row in grid.rows for each in row):
            raise StoreError(
                f'{target.name} holds something already, in its tab "{grid.name}", and is never '
                "overwritten. Give the name of a new file, or the link of an empty Google Sheet."
            )
    return target


def _is_of_the_form(correction: str) -> bool:
    return key_of(Correction.of(correction).tab) == key_of(mapping.FORM)


def _timeline(answers: AdoptAnswers) -> Timeline:
    last = tidy(answers.counted or "")
    last = "" if fold(last) == NO_BASHO else last
    return Timeline(tidy(answers.basho), last, answers.day is None, answers.day != 0, UNNAMED)


def _adopted(
    sheet: NewSheet,
    asked: Asked,
    answers: AdoptAnswers,
    questions: Iterable[Finding],
    form: Snapshot | None,
    problems: Problems,
) -> AdoptPreview:
    """Adopt the new sheet as it would be, and tell each fault at the league's own cell."""
    said = {key_of(each.name): found for each in questions if (found := each.adopted(None))}
    reading = Reading.of(sheet.snapshot, lambda _book, _said: said)
    preview = job.settle(Planner(reading, asked), answers, form, is_new=True)
    sheet.report(preview.problems, problems)
    return preview


def _contents(gathering: Gathering) -> Iterator[str]:
    for tab, (one, many) in _COUNTED_AS.items():
        if rows := gathering.rows[tab]:
            yield counted(len(rows), one, many)
