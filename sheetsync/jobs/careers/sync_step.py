"""Playing one basho of the replay from the rows that the workbook has for it now."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sheetsync.jobs.careers.basho_rows import BashoRows
from sheetsync.jobs.careers.replay import Played
from sheetsync.jobs.core import misreads, passed_over
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.row_edits import fill_in_basho
from sheetsync.jobs.core.sealed_forms import RUN_IT_THERE, sealed_bouts
from sheetsync.jobs.core.sign_ups import LatestAnswers, SignUps
from sheetsync.league import settings as s
from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.directory import Directory
from sheetsync.league.event import Intention, OpeningValue, Prize, SignUp
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import RULEBOOK_BOTS
from sheetsync.league.words import counted, day_spans, fold, listed
from sheetsync.replay.journal import Job, Step
from sheetsync.rules.basho import Basho
from sheetsync.rules.play import Outcome, play
from sheetsync.workbook import event_kinds
from sheetsync.workbook.hoshitori import caveats, sources
from sheetsync.workbook.tabs import (
    common,
    events,
    history,
    matches,
    matches_reading,
    rolls,
    sign_up,
)
from sheetsync.workbook.values import cells


def read_basho(
    reading: Reading, step: Step, earlier: Sequence[Step], sign_ups: SignUps, rows: BashoRows
) -> tuple[Basho, LatestAnswers]:
    directory, days, bout_rows = rows.directory, rows.settings[s.DAYS], rows.of(matches.TAB)
    bots = {each.id for each in step.states if each.is_bot}.union(RULEBOOK_BOTS)
    bouts, last_fought = matches_reading.read(
        bout_rows, directory, bots, days, reading.setup.date_order
    )
    bouts = misreads.bouts_as_first_read(step, bouts, bout_rows)
    is_over = any(bout.day == days and bout.is_decided for bout in bouts)
    standing = sign_ups.of(step, directory, last_fought if is_over else None)
    basho = Basho(
        step.basho,
        rows.settings,
        bouts,
        events.read_for_sync(rows.events, directory, days),
        _sign_ups(reading, step, standing),
        step.edits,
        step.bystanders,
        _last_commentators(reading, step, earlier, directory),
        step.final,
        counted=reading.setup.days_counted(step.basho),
        unreadable=frozenset(key for key, entry in reading.entries.items() if entry.row.faulty),
        early_dice=Counter(events.named(rows.events, event_kinds.EARLY_RECOVERY_DIE, directory)),
        edition=step.edition,
    )
    return basho, standing


def play_sync(
    planner: Planner, step: Step, earlier: Sequence[Step], sign_ups: SignUps, current: str
) -> Played:
    reading = planner.reading
    rows = BashoRows(planner, step, current)
    basho, standing = read_basho(reading, step, earlier, sign_ups, rows)
    planner.note(*standing.notes)
    outcome = play(step.opening, basho, rows.dice, reading.problems)
    _refuse_no_bouts(reading, step, outcome)
    if step.final and not step.settled:
        _refuse_sealed_bouts(reading, basho, rows.directory)
    _warn_of_idle_rolls(reading, rows)
    grids = sources.of_basho(reading.sheet.hoshitori, step.basho)
    for at, caveat in (
        *caveats.of(grids, basho.bouts),
        *caveats.other_ranks(grids, outcome.results),
    ):
        reading.problems.warn(at, caveat)
    if basho.counted:
        planner.note(f"Pays nothing for {day_spans(range(1, basho.counted + 1))}: already counted.")
    _warn_of_wiped_readying(reading, basho, earlier)
    own_events = [row for _, row in events.of_kinds(rows.events, *event_kinds.FOR_SYNC)]
    absent = (key for key, each in basho.sign_ups.items() if each.entry is not Intention.YES)
    rows.rely_on(
        {
            matches.TAB: list(filter(matches.is_decided, rows.of(matches.TAB))),
            events.TAB: own_events,
            sign_up.TAB: standing.in_the_tab(absent),
        }
    )
    if not reading.setup.is_last_counted(step.basho):  # That was readied by hand.
        passed_over.warn_of_unreadied_events(reading, step.basho, earlier)
        if not rows.is_past:
            passed_over.warn_of_unreadied_ranks(
                reading, step.basho, outcome.results, rows.directory
            )
        if earlier and not step.settled:
            passed_over.warn_of_unreadied_sign_ups(reading, step, earlier[-1], standing.rows)
    if outcome.settled:
        fill_in_basho(planner, (*rows.of(matches.TAB), *own_events, *rows.used_rolls), step.basho)

    played = replace(
        rows.played(outcome.careers),
        answers=standing.answers,
        entries={key: each.entry for key, each in basho.sign_ups.items()},
        applied=outcome.applied,
        bouts=outcome.bouts,
        fingerprint=_fingerprint(basho),
        settled=outcome.settled,
        results=outcome.results if outcome.settled else (),
        commentators=frozenset(
            key for key, won in outcome.prizes.items() if Prize.COMMENTATOR in won
        ),
    )
    return Played(played, outcome, rows.keep_rolls())


def _sign_ups(reading: Reading, step: Step, standing: LatestAnswers) -> dict[str, SignUp]:
    found = standing.intentions()
    for key, answer in found.items():
        if (
            key in step.applied
            and step.entries.get(key) is Intention.YES
            and answer.entry is not Intention.YES
        ):
            found[key] = replace(answer, entry=Intention.YES)
            reading.problems.warn(
                answer.at,
                f"{step.opening[key].shikona} has fought, so their Yes is locked. For a "
                f"withdrawal, add a {answer.entry} event.",
            )
    at = Cell(sign_up.TAB.name)
    return {
        key: SignUp(entry, at) for key, entry in standing.recalled(step.entries).items()
    } | found


def _refuse_no_bouts(reading: Reading, step: Step, outcome: Outcome) -> None:
    if outcome.bouts or reading.problems.has_errors:
        return
    at = Cell(reading.sheet[matches.TAB].grid.name)
    if step.settled:
        reading.problems.error(
            at,
            Advice(
                f"{step.basho} was settled with {counted(step.bouts, 'bout')}, and none is here "
                "now. Put them back or, if the next basho has begun, run ",
                NextStep("ready"),
                " for it.",
            ),
        )
    elif step.final:
        reading.problems.error(
            at, f"{step.basho} has no decided bout, so there is nothing to settle."
        )


def _refuse_sealed_bouts(reading: Reading, basho: Basho, directory: Directory) -> None:
    for bout, who in sealed_bouts(reading, basho, directory):
        reading.problems.error(
            bout.east.at,
            f"{directory.shikona(who)} has sealed a slohyo form for this bout in the Discord bot, "
            f"and would be counted as absent. {RUN_IT_THERE} Or enter its result.",
        )


def _warn_of_idle_rolls(reading: Reading, rows: BashoRows) -> None:
    for roll in rows.dice.unused:
        if roll.name.startswith("Injury") and rows.rolls[roll].raw(rolls.ROLLED_BY) != rolls.TOOL:
            reading.problems.warn(
                rows.rolls[roll].at(rolls.ROLL),
                f"Matches asks for no such roll for {rows.directory.shikona(roll.id)}, so it is "
                "not used. Put the number of rolls under that bout's Injuries.",
            )


def _warn_of_wiped_readying(reading: Reading, basho: Basho, earlier: Sequence[Step]) -> None:
    """Warn of an Opening value event that overwrites a field which `ready` has changed."""
    tallies = earlier[-1].tallies if earlier and earlier[-1].is_for(basho.name) else {}
    for event in basho.events:
        if isinstance(event, OpeningValue):
            moved = [each.rule for each in tallies.get(event.id, ()) if each.field is event.field]
            if moved:
                reading.problems.warn(
                    event.at,
                    f"This is what the bouts start from, so it replaces what `ready` did to "
                    f"{event.field} ({listed(moved)}). To correct it before that, use a Reward "
                    f"event.",
                )


def _last_commentators(
    reading: Reading, step: Step, earlier: Sequence[Step], directory: Directory
) -> frozenset[str]:
    if synced := [each for each in earlier if each.job is Job.SYNC]:
        return synced[-1].commentators
    table = reading.sheet[history.TAB]
    names = table.basho_names
    before = names[: next((n for n, name in enumerate(names) if step.is_for(name)), len(names))]
    return frozenset(
        key
        for row in (table.rows_of(before[-1]) if before else ())
        if fold(Prize.COMMENTATOR) in fold(cells.text(row.raw(history.PRIZES)))
        for key in directory.find(cells.text(row.raw(common.ID) or row.raw(common.SHIKONA_THEN)))
    )


def _fingerprint(basho: Basho) -> str:
    """A hash of the decided bouts, by which a paid basho is recognised under a new name."""
    bouts = sorted(
        (each.day, each.east.id, each.west.id, each.winner or "") for each in basho.decided
    )
    return hashlib.sha256(repr(bouts).encode()).hexdigest()[:16] if bouts else ""
