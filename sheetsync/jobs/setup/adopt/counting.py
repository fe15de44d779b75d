"""Which of the results in a league's sheet its totals count already."""

from typing import Any

from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.row_edits import fill_in_basho
from sheetsync.jobs.setup.adopt import doubts
from sheetsync.jobs.setup.adopt.moving_in import NO_BASHO, AdoptAnswers
from sheetsync.league import settings as s
from sheetsync.league.problem import NotFoundError
from sheetsync.league.words import basho_key, did_you_mean, fold, listed, some, tidy
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import (
    matches,
    settings,
)


def fought(reading: Reading, unnamed: str) -> dict[str, list[Row]]:
    """The rows of each basho that has results, oldest first."""
    table = reading.sheet[matches.TAB]
    names = {basho_key(name): name for name in (unnamed, *table.basho_names)}
    order = dict.fromkeys(map(basho_key, (*table.basho_names, unnamed)))
    rows = {names[key]: list(table.rows_of(key, key == basho_key(unnamed))) for key in order}
    return {name: each for name, each in rows.items() if any(map(matches.is_decided, each))}


def already_counted(
    planner: Planner, answers: AdoptAnswers, fought: dict[str, list[Row]], unnamed: str
) -> tuple[list[str], dict[Column[Any], Value]]:
    """The basho that are wholly in the totals, and the settings that say so."""
    reading = planner.reading
    names, typed = list(fought), tidy(answers.counted or "")
    is_none = fold(typed) in (NO_BASHO, "")
    place = next((n for n, name in enumerate(names) if basho_key(name) == basho_key(typed)), -1)
    if reading.stored.steps:
        raise NotFoundError(
            f'Jobs have been run since moving in. Correct "{settings.COUNTED_BASHO.name}" and '
            f'"{settings.COUNTED_DAY.name}" in Settings instead.'
        )
    days, day = reading.setup.settings[s.DAYS], None if is_none else answers.day
    if place < 0 and not is_none and names:
        if day != 0:
            hint = did_you_mean(typed, names) or f" It has {some(names[::-1])}."
            raise NotFoundError(f'The workbook has no results of "{typed}".{hint}')
        names, place = [*names, typed], len(names)  # Readied by hand, and not yet begun.
    if day is not None and not 0 <= day <= days:
        raise NotFoundError(f"The day should be from 0 to {days}.")

    done = names[: place + (day is None)] if place >= 0 else []
    last = names[place] if place >= 0 else "" if is_none else typed
    current = next(iter(names[len(done) :]), tidy(answers.basho) or reading.setup.basho or last)
    if day is None:
        doubts.warn_if_unfinished(reading, last, fought)
    if unnamed != current or current in done:
        fill_in_basho(planner, fought.get(unnamed, []), unnamed, undoable=True)
    until = f" up to day {day}" if day is not None else ", settling included"
    planner.note(
        f"Your totals already count {last}{until}, so that is not paid again."
        if last
        else "Your totals count none of the results yet."
    )
    if waiting := names[len(done) :]:
        doubts.check_waiting(reading, done, waiting)
        planner.note(f"Leaves the unpaid results of {listed(waiting)} for `sync` to pay.")
    return done, {
        settings.BASHO: current,
        settings.COUNTED_BASHO: last,
        settings.COUNTED_DAY: "" if not last else settings.SETTLED if day is None else day,
    }
