"""Readying for one basho of the replay, from the rows that the workbook has for it now."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetsync.jobs.careers.basho_rows import BashoRows
from sheetsync.jobs.careers.replay import Played
from sheetsync.jobs.careers.scrambled_ranks import warn_if_scrambled
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import rewards
from sheetsync.jobs.core.row_edits import fill_in_basho
from sheetsync.jobs.core.sign_ups import SignUps
from sheetsync.league.change import Rule
from sheetsync.league.directory import Directory
from sheetsync.league.event import Event
from sheetsync.league.problem import NOWHERE, Cell
from sheetsync.league.ready_events import PerkPurchase, ShikonaChange
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Field
from sheetsync.league.words import basho_key, some, squash
from sheetsync.replay.journal import Job, Step
from sheetsync.rules.readying.league import ComingBasho
from sheetsync.rules.readying.ready import ready
from sheetsync.workbook import event_kinds
from sheetsync.workbook.tabs import banzuke, events, history, matches, perks, sign_up, spars
from sheetsync.workbook.tabs.common import SHIKONA


def play_ready(
    planner: Planner,
    step: Step,
    earlier: Sequence[Step],
    sign_ups: SignUps,
    current: str,
    is_open: bool,
) -> Played:
    """Replay one `ready` step.

    Events and spars with no Basho are used only if `is_open`. Otherwise the step is just being
    corrected, and they are left for the next basho.
    """
    reading = planner.reading
    rows = BashoRows(planner, step, current)
    event_rows, spar_rows = (rows.of(tab, is_open) for tab in (events.TAB, spars.TAB))
    directory = rows.directory
    standing = sign_ups.of(step, directory)
    planner.note(*standing.notes)
    answers = standing.recalled(step.answered)
    answers |= standing.read_in_full()
    happenings = events.read_for_ready(event_rows, directory)
    needs_past = any(isinstance(each, PerkPurchase | ShikonaChange) for each in happenings)
    if not rows.is_past:
        _warn_of_new_prices(reading, step, happenings)
        for finding in rewards.doubled_among(event_rows):
            finding.report(reading.problems)
    last = earlier[-1] if earlier else None
    placings = rows.of(banzuke.TAB, with_unnamed=False)
    basho = ComingBasho(
        step.basho,
        rows.settings,
        banzuke.read(placings, directory),
        happenings,
        answers,
        spars.read(spar_rows, directory),
        step.perks if rows.is_past else reading.perks,
        step.edits,
        step.readied,
        fought=matches.fighters(rows.of(matches.TAB), directory),
        joining=frozenset(events.named(rows.events, event_kinds.JOINED, directory)),
        past=_past_results(reading, earlier, directory) if needs_past else (),
        last_ranks={each.id: each.rank for each in last.results} if last else {},
        last_favoured=_last_favoured(reading, step, earlier, directory),
        bystanders=step.bystanders,
        transfers=_transfers(step),
        edition=step.edition,
        left_off=banzuke.left_off(placings, directory),
    )
    if not step.tallies:
        warn_if_scrambled(reading, step.opening, basho.banzuke)
    readiness = ready(step.opening, basho, rows.dice, reading.problems)
    if is_open and readiness.held_up and not standing.in_own_words:
        planner.note(
            f"{step.basho} was readied by an earlier release, so its sign-ups are read as they "
            "were then. To have players' own words read, `undo` back to before it, and ready again."
        )
    own_events = [row for _, row in events.of_kinds(event_rows, *event_kinds.FOR_READY)]
    rows.rely_on(
        {
            events.TAB: own_events,
            banzuke.TAB: [row for row in placings if row.has(SHIKONA)],
            spars.TAB: spar_rows,
            sign_up.TAB: standing.in_the_tab(standing.rows),
        }
    )
    fill_in_basho(planner, (*own_events, *spar_rows, *rows.used_rolls), step.basho)

    played = replace(
        rows.played(readiness.careers),
        answers=standing.answers,
        entries={key: each.entry for key, each in answers.items() if each.entry},
        answered={key: replace(each, at=NOWHERE) for key, each in answers.items()},
        readied=readiness.readied,
        applied=readiness.applied,
        perks=dict(basho.perks),
        favoured=readiness.favoured,
    )
    return Played(played, readiness, rows.keep_rolls())


def _warn_of_new_prices(reading: Reading, step: Step, happenings: Iterable[Event]) -> None:
    bought = {squash(each.code) for each in happenings if isinstance(each, PerkPurchase)}
    if changed := [
        code
        for code, terms in step.perks.items()
        if squash(code) in bought and terms != reading.perks.get(code)
    ]:
        reading.problems.warn(
            Cell(reading.sheet[perks.TAB].grid.name),
            f"The terms of {some(changed, 3)} have changed since {step.basho} was last readied. "
            "Whoever bought it then buys it on the new terms.",
        )


def _transfers(step: Step) -> Counter[str]:
    """How many heya transfers the Ledger has for each rikishi in this step."""
    made = Counter[str]()
    for key, tallies in step.tallies.items():
        for field, rule, amount in tallies:
            if rule == Rule.TRANSFER and field is not Field.KENSHO and isinstance(amount, int):
                made[key] += amount
    return made


def _past_results(
    reading: Reading, earlier: Sequence[Step], directory: Directory
) -> tuple[Result, ...]:
    """The results of every earlier basho.

    Those of a basho in the journal come from there and not from History, because this run may be
    correcting them.
    """
    table = reading.sheet[history.TAB]
    own = {basho_key(step.basho) for step in reading.found.steps}
    rows = (
        row
        for name in table.basho_names
        if basho_key(name) not in own
        for row in table.rows_of(name)
    )
    return (
        *history.read(rows, directory),
        *(result for step in earlier for result in step.results),
    )


def _last_favoured(
    reading: Reading, step: Step, earlier: Sequence[Step], directory: Directory
) -> frozenset[str]:
    """The IDs of those who had the oyakata bonus in the basho before this one."""
    last = earlier[-1].basho if earlier else reading.setup.basho
    for each in earlier:
        if each.job is Job.READY and each.is_for(last):
            return each.favoured
    rows = () if step.is_for(last) or not last else reading.sheet[events.TAB].rows_of(last)
    return frozenset(events.named(rows, event_kinds.OYAKATA_BONUS, directory))
