"""What in a league's results might be misread, and so be paid wrongly."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from sheetsync.jobs.core.past import directory_today
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.setup.adopt import careers
from sheetsync.league import settings as s
from sheetsync.league.advice import Advice, Detail, NextStep, Option
from sheetsync.league.calendar import are_dated, in_order
from sheetsync.league.problem import NOWHERE, Cell, Level, Problem, Problems
from sheetsync.league.rikishi import RULEBOOK_BOTS, UNRECORDED
from sheetsync.league.words import basho_key, counted, fold, listed
from sheetsync.workbook.layouts.compound import other_order
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.tabs import (
    common,
    events,
    history,
    matches,
    matches_reading,
    rolls,
    roster,
    spars,
)
from sheetsync.workbook.tabs.mapping import correction

_TIRELESS = {"", *map(fold, (*RULEBOOK_BOTS, UNRECORDED))}
_FEW = 8  # In fewer rikishi-days than this, one mistyped bout could look like a repeated basho.
_BEARS_ON_A_CAREER = re.compile("injur|focus|fatigue")


def refuse_dittos(reading: Reading, unnamed: str) -> None:
    """Refuse a Basho that is filled in only on its first row, as if the rest were dittos.

    The empty cells would be read as the basho `unnamed`.
    """
    for page in reading.sheet[matches.TAB].pages:
        pairs = [(basho_key(str(a.raw(common.BASHO))), b) for a, b in pairwise(page)]
        repeated = {key for key, row in pairs if key == basho_key(str(row.raw(common.BASHO)))}
        for key, row in pairs:
            if key not in ("", basho_key(unnamed), *repeated) and not row.has(common.BASHO):
                row.fault(
                    common.BASHO,
                    f"Basho is empty, which means {unnamed}, not the basho of the row above. Fill "
                    "it in for every bout of an earlier basho.",
                )
                break


def refuse_repeats(reading: Reading, fought: Mapping[str, list[Row]]) -> None:
    for basho, rows in fought.items():
        days = Counter((matches.day_in(row), name) for row in rows for name in matches.pair_in(row))
        again = sum(
            count > 1 for (day, name), count in days.items() if day and name not in _TIRELESS
        )
        if 4 * again > len(days) > _FEW:
            reading.problems.error(
                rows[-1].at(common.BASHO),
                f"In {basho}, many rikishi have two bouts on one day. If it is two basho, give "
                "each a name of its own, in every row.",
            )


def refuse_other_orders(reading: Reading) -> None:
    """In place, a stat line is read and written in the rulebook's order."""
    for page in reading.sheet[roster.TAB].pages:
        place = page.places.get(roster.TRAINED_LINE)
        if place is not None and (order := other_order(page.header.labels[place].text)):
            reading.problems.error(
                Cell(page.grid.name, page.header_row, place),
                f"These stat lines run {listed(order)}, which is not the rulebook's order, so they "
                "cannot be kept up where they are.",
            )


def warn_of_columns(problems: Problems, findings: Iterable[Finding]) -> None:
    for finding in findings:
        for guess in (each for each in finding.guesses if not (each.column or each.is_told)):
            is_of_bouts = finding.tab and finding.tab.name == matches.TAB.name
            taken = (each for each in finding.guesses if each.column is guess.rival_for)
            if guess.rival_for and (winner := next(taken, None)):
                ours = guess.rival_for.name
                problems.warn(
                    Cell(finding.name),
                    Advice(
                        f'"{winner.heading}" is taken for {ours}, and "{guess.heading}" is not '
                        "read. If it should be the other way, ",
                        correction(finding.name, guess.heading, ours),
                        ".",
                    ),
                )
            elif guess.misfit or (is_of_bouts and _BEARS_ON_A_CAREER.search(fold(guess.heading))):
                cause = f", as {guess.remark}" if guess.remark else ""
                problems.warn(
                    Cell(finding.name),
                    f'The column "{guess.heading}" is not read{cause}. If it should count, correct '
                    "the mapping.",
                )


def advice_to_move_out(
    reading: Reading, findings: Iterable[Finding], preview: Preview
) -> tuple[Problem, ...]:
    """Suggest a new Master Sheet, if this one cannot be read whole or could not be written."""
    if reading.stored.run:
        return ()
    guesses = [guess for each in findings if each.tab is roster.TAB for guess in each.guesses]
    has_left_some = any(each.tab is None and not each.remark for each in findings)
    if not (
        preview.has_errors
        or any(guess.misfit for guess in guesses)
        or careers.has_formulas_in_the_way(reading)
        or (has_left_some and careers.lacks_columns(reading))
    ):
        return ()
    advice = Advice(
        "If your layout or your formulas are in the way, ",
        NextStep("adopt", Option("into", "new.xlsx"), Detail.ALL),
        " takes many more layouts. It only reads this sheet, and makes a new Master Sheet from it.",
    )
    return (Problem(Level.WARNING, "", "", advice),)


def warn_of_unpaid_bouts(reading: Reading, unpaid: Iterable[list[Row]]) -> None:
    """Their faults will stop the first sync, but can be mended in the new sheet."""
    directory = directory_today(reading)
    bots = {*RULEBOOK_BOTS, *(key for key, each in reading.roster.items() if each.is_bot)}
    for rows in unpaid:
        for row in rows:
            row.report = lambda at, message: reading.problems.warn(
                at, f"{message} Mend it here, or in the new sheet before its first sync."
            )
        matches_reading.in_row_order(rows, directory, bots, reading.setup.settings[s.DAYS])


def warn_of_order(reading: Reading, names: Sequence[str]) -> None:
    if names[1:] and not (are_dated(names) and in_order(names) == list(names)):
        reading.problems.warn(
            NOWHERE,
            f"The basho are read in the order {listed(names)}, oldest first, although their "
            "names do not confirm that. If it is wrong, put the rows or tabs in order first.",
        )


def check_waiting(reading: Reading, done: Sequence[str], waiting: Sequence[str]) -> None:
    """Refuse any of the basho about to be paid, `waiting`, that may have been paid already."""
    order, table = in_order((*done, *waiting)), reading.sheet[history.TAB]
    for name in waiting:
        if done and order.index(name) < order.index(done[-1]):
            reading.problems.error(
                Cell(reading.sheet[matches.TAB].grid.name),
                f"{name} comes after {done[-1]} in the sheet, but its name says that it came "
                "before, so sheetsync cannot tell whether it has been paid. Sort the rows oldest "
                "first, or correct the name.",
            )
        for row in list(table.rows_of(name))[:1]:
            row.fault(
                common.NAMED_BASHO,
                f"{name} is still to be paid, but is here as if it were over. Delete its rows: "
                "the sync that settles it writes them.",
            )
    if waiting[1:]:
        reading.problems.warn(
            NOWHERE,
            f"{listed(waiting)} are all taken as unpaid. Sync the first, and then ready and sync "
            "each of the others in turn.",
        )


def warn_of_old_rows(reading: Reading, answers: Table) -> None:
    for table in (answers, *(reading.sheet[tab] for tab in (events.TAB, spars.TAB, rolls.TAB))):
        if old := list(table.rows_of("")):
            reading.problems.warn(
                old[0].at(common.BASHO),
                f"This tab has {counted(len(old), 'row')} with no Basho, which the next job will "
                "use. Remove any that the totals count already, or fill in their Basho.",
            )


def warn_if_unfinished(reading: Reading, basho: str, fought: Mapping[str, list[Row]]) -> None:
    rows = filter(matches.is_decided, fought.get(basho, ()))
    days = {day for row in rows if (day := matches.day_in(row))}
    if days and max(days) < reading.setup.settings[s.DAYS]:
        reading.problems.warn(
            NOWHERE,
            f"{basho} has results only up to day {max(days)}, but is taken as wholly counted, so "
            f"no more of it will be paid. If it is still going, say day {max(days)}.",
        )


def warn_of_moved_values(planner: Planner) -> None:
    """Warn that what earlier jobs paid stays in the old column when the mapping changes."""
    reading = planner.reading
    if reading.stored.steps and planner.entered and reading.edits:
        reading.problems.warn(
            NOWHERE,
            "Jobs have been run while the sheet was read differently. If you now read a value "
            "from another column, that column counts as it stands, like a hand edit. So first "
            "add to it whatever those jobs paid into the old column.",
        )
