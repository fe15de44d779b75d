"""`adopt`: propose a mapping, and write it with all that a first job needs."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sheetsync.jobs.core.career_edits import move_careers
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.row_edits import RowValues, draft_lines
from sheetsync.jobs.core.sign_ups import read_form
from sheetsync.jobs.core.which_basho import UNNAMED
from sheetsync.jobs.setup.adopt import careers, counting, doubts, past
from sheetsync.jobs.setup.adopt.moving_in import AdoptAnswers, AdoptPreview, MovingIn, TabAsRead
from sheetsync.league import settings as s
from sheetsync.league.problem import NotFoundError
from sheetsync.league.words import did_you_mean, tidy
from sheetsync.stores.base import Snapshot
from sheetsync.stores.opening import Location, is_link
from sheetsync.workbook.grid import Book, Extent, Value
from sheetsync.workbook.reading.header import key_of
from sheetsync.workbook.schema import Column
from sheetsync.workbook.study.proposal import CorrectionError, propose
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.tabs import (
    events,
    ledger,
    mapping,
    settings,
    sign_up,
)
from sheetsync.workbook.values import cells

_BACKUPS = "sheetsync backups"


@dataclass(frozen=True)
class Adopt(Request[AdoptPreview]):
    """Adopts a league's sheet. It writes nothing until told which basho the totals include."""

    answers: AdoptAnswers = field(default_factory=AdoptAnswers)
    signup: Location | None = None

    def plan(self, books: Books, asked: Asked) -> AdoptPreview:
        preview, _ = adopt(books, asked, self.answers, books.other(self.signup))
        if preview.write is None or not is_link(books.location):
            return preview
        # Any write to a file makes a backup; a Google Sheet gets one only here.
        copy = Path(_BACKUPS, f"before adopt {asked.by.at.astimezone():%Y-%m-%d %H.%M.%S}.xlsx")
        return replace(preview, write=replace(preview.write, copy_first=copy))


def adopt(
    books: Books, asked: Asked, answers: AdoptAnswers, form: Snapshot | None
) -> tuple[AdoptPreview, list[Finding]]:
    findings: list[Finding] = []

    def study(grids: Book, said: mapping.Mapping) -> mapping.Mapping:
        try:
            answered = form.book if form else None
            findings.extend(propose(grids, answered, said, answers.corrections))
        except CorrectionError as fault:
            raise NotFoundError(str(fault)) from None
        return _merged(said, findings)

    reading = Reading.of(books.master(all_but_the_ledger), study)
    reading = (
        reconciled(reading, books) if reading.stored.steps or not reading.stored.run else reading
    )
    doubts.warn_of_columns(reading.problems, findings)
    doubts.refuse_other_orders(reading)
    preview = settle(Planner(reading, asked, books.progress), answers, form)
    assert preview.moving_in
    moving_in = replace(preview.moving_in, tabs=tuple(map(TabAsRead.of, findings)))
    advice = doubts.advice_to_move_out(reading, findings, preview)
    return replace(preview, moving_in=moving_in, problems=(*preview.problems, *advice)), findings


def settle(
    planner: Planner, answers: AdoptAnswers, form: Snapshot | None, is_new: bool = False
) -> AdoptPreview:
    """All that follows once the tabs can be read. `is_new` if we have laid them out ourselves."""
    reading = planner.reading
    form_table = read_form(form, reading.sheet) if form else None
    unnamed = tidy(answers.basho) or reading.setup.basho or UNNAMED
    fought = counting.fought(reading, unnamed)
    is_first = not reading.stored.steps
    if is_first:
        doubts.refuse_dittos(reading, unnamed)
        doubts.refuse_repeats(reading, fought)
        doubts.warn_of_order(reading, list(fought))
    is_open = (
        is_first and answers.counted is None and settings.COUNTED_BASHO not in reading.setup.rows
    )
    needs_rates = not reading.setup.rates_confirmed
    moving_in = MovingIn((), (*fought,) * is_open, reading.setup.settings, needs_rates)
    if reading.problems.has_errors or moving_in.fought:
        return replace(planner.refusal(AdoptPreview, ""), moving_in=moving_in)

    _draft_mapping(planner)
    doubts.warn_of_moved_values(planner)
    values = _rates(answers.rates)
    done: list[str] = []
    if answers.counted is not None:
        done, more = counting.already_counted(planner, answers, fought, unnamed)
        values |= more
    draft_lines(planner, _settings(reading, values))
    if needs_rates and not answers.rates:
        planner.note("You can set the kensho and mochikyukin rates later, in Settings.")
    if done:
        doubts.warn_of_old_rows(reading, form_table or reading.sheet[sign_up.TAB])
    if reading.sheet[events.TAB].is_blank:
        planner.draft.lay_out(reading.sheet[events.TAB])
    current = str(values.get(settings.BASHO, reading.setup.basho))
    ranks = past.draft_history(planner, done, fought, current)
    filled, changes = careers.propose(reading, ranks, current) if is_first else (reading.roster, [])
    careers.warn(reading, filled)
    if is_new:
        doubts.warn_of_unpaid_bouts(reading, (fought[name] for name in fought if name not in done))

    preview = AdoptPreview(reading.name, current, changes=tuple(changes), moving_in=moving_in)
    if not (planner.draft.batch or changes or is_new):
        return replace(preview, problems=tuple(reading.problems), notes=("It is adopted already.",))
    journal = replace(reading.found, written={**reading.found.written, **filled})
    preview = move_careers(planner, preview, journal, "Adopted", derives=False)
    return replace(preview, moving_in=moving_in, register=())  # The bot has these values already.


def all_but_the_ledger(name: str, _tabs: Collection[str]) -> Extent:
    return Extent.HEADER if ledger.TAB.is_named(name) else Extent.EVERYTHING


def _merged(said: mapping.Mapping, findings: Iterable[Finding]) -> mapping.Mapping:
    """The stored mapping, updated with `findings`.

    Lines whose tab or heading has gone are kept, so that the gyoji is told of them.
    """
    merged = dict(said)
    for finding in findings:
        key, adopted = key_of(finding.name), finding.adopted(said.get(key_of(finding.name)))
        if adopted:
            merged[key] = adopted
    return merged


def _draft_mapping(planner: Planner) -> None:
    reading = planner.reading
    table = reading.sheet[mapping.TAB]
    rows = {(key_of(row[mapping.NAME]), key_of(row[mapping.HEADING])): row for row in table}
    for line in (line for adopted in reading.sheet.said.values() for line in adopted.lines()):
        row = rows.get((key_of(str(line[mapping.NAME])), key_of(str(line[mapping.HEADING]))))
        if row is None:
            draft_lines(planner, [RowValues(mapping.TAB, line)])
            continue
        wanted = {column: line.get(column, "") for column in (mapping.MEANS, mapping.BASHO)}
        if any(key_of(row[column]) != key_of(str(each)) for column, each in wanted.items()):
            draft_lines(planner, [RowValues(mapping.TAB, wanted, row)])
    if planner.draft.batch:
        planner.note(
            f'Lists what your tabs and columns mean in the tab "{table.grid.name}", where you '
            "can correct it."
        )


def _settings(reading: Reading, values: Mapping[Column[Any], Value]) -> Iterator[RowValues]:
    for line in dict.fromkeys((*settings.LINES * reading.sheet[settings.TAB].is_blank, *values)):
        if row := reading.setup.rows.get(line):
            yield RowValues(settings.TAB, {settings.VALUE: values[line]}, row)
        else:
            yield RowValues(settings.TAB, settings.line_for(line, values.get(line)))


def _rates(rates: Mapping[str, int]) -> dict[Column[Any], Value]:
    lines = {key_of(line.name): line for line in settings.LINES}
    ours = {key_of(rate.name): rate.name for rate in s.RATES}
    values: dict[Column[Any], Value] = {}
    for name, amount in rates.items():
        if key_of(name) not in ours:
            raise NotFoundError(f'"{name}" is not a rate.{did_you_mean(name, ours.values())}')
        try:
            values[lines[key_of(name)]] = lines[key_of(name)].parse(amount)
        except cells.UnreadableError as fault:
            raise NotFoundError(f"{name} should be {fault}") from None
    return {**values, settings.RATES_CONFIRMED: "Yes"} if values else {}
