"""Rows that a run does not apply, though a gyoji may think that it does."""

import re
from collections.abc import Iterable, Mapping, Sequence

from sheetsync.jobs.core import misreads
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.which_basho import known_basho, waiting_after
from sheetsync.league.advice import Advice, Detail, NextStep, Option
from sheetsync.league.calendar import HONBASHO
from sheetsync.league.directory import Directory
from sheetsync.league.editions import Correction
from sheetsync.league.problem import Cell
from sheetsync.league.readying import Wishes
from sheetsync.league.result import Result
from sheetsync.league.words import basho_key, counted, nearest, some
from sheetsync.replay.journal import Job, Step
from sheetsync.workbook.event_kinds import FOR_READY, FOR_SYNC
from sheetsync.workbook.reading import adopted
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.tabs import (
    banzuke,
    common,
    events,
    matches,
    rolls,
    sign_up_answers,
    spars,
)
from sheetsync.workbook.values import basho_cells


def warn_of_slips(reading: Reading, basho: str) -> None:
    """Warn of rows under a misspelling of `basho`, and of tabs for it that are not read."""
    known = known_basho(reading, basho)
    misreads.warn_of_converted_cells(reading, basho, known)
    for tab in (matches.TAB, events.TAB, rolls.TAB, banzuke.TAB, spars.TAB):
        table = reading.sheet[tab]
        for name in table.basho_names:
            if basho_key(name) in known or table.home.basho_cells.may_be_new(name, basho):
                continue
            if _is_misspelling(name, basho) or _is_text_for(name, basho, table):
                reading.problems.warn(
                    next(table.rows_of(name)).at(tab.columns[0]),
                    f'Rows of "{name}" are passed over. Did you mean "{basho}"?',
                )
    for name in adopted.tabs_passed_over(
        reading.sheet.book, reading.sheet.said, reading.sheet.used, basho
    ):
        reading.problems.warn(
            Cell(name),
            Advice(
                f"This tab is not read. If {basho} should go by it, run ", NextStep("adopt"), "."
            ),
        )


def note_waiting(planner: Planner, basho: str) -> None:
    """Suggest `ready` if Matches has results of a later basho that no job has begun."""
    for name in waiting_after(planner.reading, basho)[:1]:
        planner.note(
            Advice(
                f"Matches also has {name}: to begin it, run ",
                NextStep("ready", Option("basho", name), Detail.MORE),
                ".",
            )
        )


def _is_text_for(name: str, basho: str, table: Table) -> bool:
    """Such as `Sep-24`, pasted in from a .csv file. Dates and numbers have their own warning."""
    is_text = any(name in page.basho_values for page in table.pages)
    return is_text and basho_cells.may_stand_for(name, basho)


def _is_misspelling(name: str, basho: str) -> bool:
    (word, year), (right_word, right_year) = (
        (re.sub(r"[\W\d]|basho", "", basho_key(each)), re.sub(r"\D", "", each))
        for each in (name, basho)
    )
    if word == right_word:
        shortened = len(year) != len(right_year) and len(right_year) in (2, 4) and word != ""
        same_ending = right_year.endswith(year) or year.endswith(right_year)
        return year == right_year or (shortened and same_ending)
    return (
        year == right_year
        and word.title() not in HONBASHO
        and bool(nearest(word, [right_word], 0.6))
    )


def warn_of_unreadied_events(reading: Reading, basho: str, readied: Iterable[Step]) -> None:
    """Warn if `basho` has events for `ready` that it has not applied.

    They were often meant for the next basho, and under this one would never be applied.
    """
    rows = [row for _, row in events.of_kinds(reading.sheet[events.TAB].rows_of(basho), *FOR_READY)]
    seen = sum(
        step.rows.get(events.TAB.name, 0)
        for step in readied
        if step.job is Job.READY and step.is_for(basho)
    )
    if len(rows) > seen:
        reading.problems.warn(
            rows[-1].at(events.EVENT),
            Advice(
                f"{basho} has {counted(len(rows) - seen, 'event')} that `ready` has not applied. "
                "Put the coming basho under Basho, or run ",
                NextStep("ready", Option("basho", basho)),
                " if it is meant for this one.",
            ),
        )


def warn_of_late_events(reading: Reading, earlier: Sequence[Step]) -> None:
    """Warn of events added to the last settled basho, which this run does not replay."""
    for step in [each for each in earlier if each.job is Job.SYNC and each.settled][-1:]:
        rows = list(events.of_kinds(reading.sheet[events.TAB].rows_of(step.basho), *FOR_SYNC))
        if (late := len(rows) - step.rows.get(events.TAB.name, 0)) > 0:
            reading.problems.warn(
                rows[-1][1].at(events.EVENT),
                Advice(
                    f"{step.basho} has {counted(late, 'event')} that no sync has seen. Run ",
                    NextStep("sync", Option("basho", step.basho)),
                    ".",
                ),
            )
        if reading.found.find(Job.READY, step.basho) is not None:
            warn_of_unreadied_events(reading, step.basho, earlier)


def warn_of_unreadied_ranks(
    reading: Reading, basho: str, results: Iterable[Result], directory: Directory
) -> None:
    """Warn if the Banzuke tab has ranks that `ready` has not put on the roster."""
    held = {each.id: each for each in results}
    differing = []
    for row in reading.sheet[banzuke.TAB].rows_of(basho):
        row.report = lambda _at, _message: None  # `ready` reports this row's faults.
        result, rank = held.get(row.rikishi(common.SHIKONA, directory) or ""), row[banzuke.RANK]
        if result and rank and rank != result.rank:
            differing.append((row, f"{result.shikona} ({result.rank})"))
    if differing:
        rows, names = zip(*differing, strict=True)
        reading.problems.warn(
            rows[0].at(banzuke.RANK),
            Advice(
                f"This run goes by the roster, which has other ranks for {some(names)}. For the "
                "Banzuke tab's to count, run ",
                NextStep("ready", Option("basho", basho)),
                " first.",
            ),
        )


def warn_of_unreadied_sign_ups(
    reading: Reading, step: Step, before: Step, rows: Mapping[str, Row]
) -> None:
    """Warn of sign-ups that ask for something which `ready` has not applied.

    Only rikishi with no bout synced are named, since it is too late for the others.
    """
    is_readied = before.job is Job.READY and before.is_for(step.basho)
    seen = before.answered if is_readied else {}
    in_own_words = not is_readied or before.edition.has(Correction.SIGN_UPS_IN_OWN_WORDS)
    for row in rows.values():
        row.overlook_faults()  # They have been reported once.
    late = [
        row
        for key, row in rows.items()
        if key not in step.applied
        and (answer := sign_up_answers.answer_in(row, in_own_words))
        and answer.entry
        and answer.wishes != Wishes(answer.wishes.entry)
        and not (key in seen and seen[key].wishes == answer.wishes)
    ]
    if late:
        reading.problems.warn(
            late[0].at(common.SHIKONA),
            Advice(
                "`ready` has not seen the sign-up of "
                f"{some([row[common.SHIKONA] for row in late])}. Run ",
                NextStep("ready", Option("basho", step.basho)),
                " first.",
            ),
        )
