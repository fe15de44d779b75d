"""`check`: every problem at once, with nothing written."""

from dataclasses import dataclass, field, replace

from sheetsync.jobs.banzuke.draft import coming_basho
from sheetsync.jobs.bouts.slohyo.job import slohyo
from sheetsync.jobs.careers.ready import ready
from sheetsync.jobs.careers.sync import corrected_before, sync
from sheetsync.jobs.core.past import read_history
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import count_bouts, is_counted, is_settled
from sheetsync.jobs.queries.jungyo_scores import score_every_jungyo
from sheetsync.league.advice import Advice, NextStep, Option, message_of
from sheetsync.league.problem import NOWHERE, Level, Problem
from sheetsync.league.rikishi import Field
from sheetsync.league.words import basho_key
from sheetsync.stores.base import Snapshot, StoreError
from sheetsync.stores.opening import Location
from sheetsync.workbook.grid import Batch, TabEdit
from sheetsync.workbook.tabs import banzuke, events, history, roster, sign_up
from sheetsync.workbook.tabs.matches import TAB as MATCHES
from sheetsync.workbook.tabs.matches import is_decided
from sheetsync.workbook.tabs.slohyo import TAB as SLOHYO

_FOR_READY = (banzuke.TAB, events.TAB, sign_up.TAB)


@dataclass(frozen=True)
class CheckPreview(Preview):
    job = "check"
    trial: Batch = field(default=(), repr=False, compare=False)  # To ask the store about.
    is_refused: bool = False  # Among its errors is that the workbook may not be written.

    def with_refusal(self, refusal: StoreError, is_lasting: bool) -> "CheckPreview":
        level = Level.ERROR if is_lasting else Level.WARNING
        cause = message_of(refusal)
        cause = cause if isinstance(cause, Advice) else cause.removesuffix(" Nothing was written.")
        message = "A write would be refused. " + cause
        problems = [*self.problems, Problem(level, "", "", message)]
        problems.sort(key=lambda each: (each.level is Level.WARNING, each.tab))
        return replace(self, problems=tuple(problems), is_refused=is_lasting)


@dataclass(frozen=True)
class Check(Query[CheckPreview]):
    """All that any job would object to, and faults in History."""

    basho: str | None = None
    final: bool = False
    signup: Location | None = None
    matches: Location | None = None

    def answer(self, books: Books) -> CheckPreview:
        reading = reconciled(Reading.of(books.master()), books, is_thorough=True)
        planner, form = Planner.trial(reading), books.other(self.signup)
        if self.basho and not self.matches and _is_still_to_come(reading, self.basho):
            tried: Preview = ready(planner, form, self.basho)
        elif not (self.basho or self.matches) and _has_nothing_to_sync(reading):
            tried = Preview(reading.name, reading.setup.basho, settled=True)
            if not reading.problems.has_errors:
                _look_ahead(reading, form, tried.basho)
        else:
            bouts = books.other(self.matches)
            tried = sync(planner, form, self.basho, self.final, from_ready=True, bouts=bouts)
            if not (self.basho or self.matches or reading.problems.has_errors):
                _look_back(reading, tried.basho)
                _look_at_slohyo(reading, tried.basho)
                _look_ahead(reading, form, tried.basho)
        _warn_of_faults_in_history(reading)
        score_every_jungyo(reading)
        trial = tried.write.batch if tried.write else _usual_edits(reading)
        checked = planner.refusal(CheckPreview, tried.basho)
        return replace(checked, settled=tried.settled, trial=trial)


def _has_nothing_to_sync(reading: Reading) -> bool:
    """The league settled its current basho by itself: it has just moved in, or pasted History."""
    basho = reading.setup.basho
    is_pasted = not reading.found.steps and is_settled(reading, basho)
    return is_counted(reading, basho) or (is_pasted and not count_bouts(reading, basho).decided)


def _warn_of_faults_in_history(reading: Reading) -> None:
    for row in reading.sheet[history.TAB]:
        row.report = reading.problems.warn  # No sync depends on these cells.
        for column in history.TAB.columns:
            row.read(column, column.parse, column.default)


def _usual_edits(reading: Reading) -> Batch:
    """With nothing to write just now, try the cells that every sync writes."""
    columns = [roster.COLUMNS[field] for field in (Field.FOCUS, Field.FATIGUE, Field.KENSHO)]
    batch = [
        TabEdit(
            page.grid.name,
            cells={row.place(each): "" for row in page for each in columns if each in page.places},
        )
        for page in reading.sheet[roster.TAB].pages
    ]
    return [edit for edit in batch if edit]


def _is_still_to_come(reading: Reading, basho: str) -> bool:
    is_next = is_settled(reading, reading.setup.basho) and any(
        reading.sheet[events.TAB].rows_of("")
    )
    is_prepared = is_next or any(any(reading.sheet[tab].rows_of(basho)) for tab in _FOR_READY)
    rows = reading.sheet[MATCHES].rows_of(basho, basho_key(basho) == basho_key(reading.setup.basho))
    return is_prepared and not any(map(is_decided, rows))


def _look_back(reading: Reading, current: str) -> None:
    if name := corrected_before(reading, current):
        step = NextStep("sync", Option("basho", name))
        told = Advice(f"{name} has been corrected since its last sync. Run ", step, ".")
        reading.problems.warn(NOWHERE, told)


def _look_at_slohyo(reading: Reading, current: str) -> None:
    if not is_settled(reading, current) and any(
        reading.sheet[SLOHYO].rows_of(current, with_unnamed=True)
    ):
        slohyo(aside := Planner.trial(reading.snapshot))
        reading.problems.update(aside.reading.problems)


def _look_ahead(reading: Reading, form: Snapshot | None, current: str) -> None:
    """Between basho, what is being typed is for the next one."""
    if is_settled(reading, current):
        ahead = Planner.trial(reading.snapshot)
        coming = coming_basho(ahead.reading, read_history(ahead.reading))
        if _is_still_to_come(reading, coming):
            ready(ahead, form, coming)
            reading.problems.update(ahead.reading.problems)
