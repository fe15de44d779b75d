"""Finds what the Ledger does not record of a step, by trying what would give its lines."""

from collections.abc import Callable, Container, Set
from dataclasses import replace
from functools import partial
from itertools import product

from sheetsync.jobs.careers.rebuilding.cast import results_of
from sheetsync.jobs.careers.rebuilding.sign_ups import accepted
from sheetsync.jobs.careers.rebuilding.trial import Trial, Tried, own_sheet
from sheetsync.league.editions import Edition
from sheetsync.league.event import Intention
from sheetsync.league.readying import Answer
from sheetsync.league.result import Participation
from sheetsync.replay.journal import Job, Step
from sheetsync.rules.readying.turns import SIGN_UP

_DECLARED = {Participation.KYUJO: Intention.KYUJO, Participation.KOSHO: Intention.KOSHO}


def fit(trial: Trial) -> Tried:
    """The step as it best gives the Ledger's lines, under the latest edition of the rules that can.

    A step that the older journal has is never given a later edition than it has there.
    """
    step = trial.journal.steps[trial.place]
    history = set(results_of(own_sheet(trial.reading), step.basho) if step.settled else ())

    def misfit(tried: Tried) -> tuple[int, ...]:
        return *_misfit(tried), len(history.difference(tried.step.results))

    tries = []
    for edition in (each for each in reversed(Edition) if each <= step.edition):
        tries.append(_with_best_settings(trial, replace(step, edition=edition)))
        if tries[-1].agrees and history.issubset(tries[-1].step.results):
            break
    return min(tries, key=misfit)


def _misfit(tried: Tried) -> tuple[int, ...]:
    return not tried.step.results, len(tried.errors), len(tried.differing)


def _with_best_settings(trial: Trial, step: Step) -> Tried:
    """Try the step under today's settings and under those on record, and take the better fit."""
    reading = trial.reading
    perks = dict(reading.perks) if step.job is Job.READY else {}
    todays = replace(step, settings=reading.setup.settings, perks=perks)
    is_on_record = bool(step.rows) and todays != step
    tries = []
    for each, final in product(
        [step] * is_on_record + [todays], [step.final] + [True] * step.settled
    ):
        tries.append(
            (_ready if step.job is Job.READY else _sync)(trial, replace(each, final=final))
        )
        if tries[-1].agrees:
            break
    return min(tries, key=_misfit)


def _sync(trial: Trial, step: Step) -> Tried:
    on_record = results_of(own_sheet(trial.reading), step.basho) if step.settled else ()
    step = replace(step, results=tuple(each for each in on_record if each.id in step.opening))
    tried = trial.of(step)
    # History tells who sat out, where their answer was in a file or has been cleared away.
    entries = {
        each.id: _DECLARED[each.participation]
        for each in step.results
        if each.participation in _DECLARED
        and (each.id in tried.differing or each not in tried.step.results)
    }
    if entries:
        answers = replace(step.answers, from_file=step.answers.from_file.union(entries))
        tried = trial.of(replace(step, entries=step.entries | entries, answers=answers))
    if tried.agrees:
        return tried
    return replace(tried, step=replace(tried.step, results=step.results))


def _ready(trial: Trial, step: Step) -> Tried:
    first = tried = trial.of(step)

    def after_events(key: str) -> tuple[str, ...]:
        return _events(first.step.applied.get(key, ()))

    for change in (
        partial(_with_edits_after, after_events),
        partial(_with_edits_after, lambda _key: (SIGN_UP,)),
        partial(_with_sign_ups_as_paid, trial, first.step.answered),
    ):
        # Each guess is kept only for those whose lines it explains.
        if (changed := change(step, tried.differing)) != step:
            step = change(step, tried.differing - trial.of(changed).differing)
            tried = trial.of(step)
    # An answer that came after the last run has yet to be accepted.
    filled = _with_sign_ups_as_paid(trial, tried.step.answered, tried.step, tried.differing)
    applied = {
        key: turns if key in filled.readied else _events(turns)
        for key, turns in filled.applied.items()
    }
    return replace(tried, step=replace(filled, applied=applied))


def _events(turns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in turns if each != SIGN_UP)


def _with_edits_after(turns: Callable[[str], tuple[str, ...]], step: Step, keys: Set[str]) -> Step:
    edits = (
        replace(each, applied=each.applied or turns(each.after.id))
        if each.after.id in keys
        else each
        for each in step.edits
    )
    return replace(step, edits=tuple(edits))


def _with_sign_ups_as_paid(
    trial: Trial, at_hand: Container[str], step: Step, keys: Set[str]
) -> Step:
    """An answer that was paid and is not at hand is taken to have come from a file."""
    paid = {key: each for key in keys if (each := accepted(step, key, trial.lines))}
    recalled = {key: Answer(each.wishes) for key, each in paid.items() if key not in at_hand}
    return replace(
        step,
        readied={key: each for key, each in step.readied.items() if key not in keys} | paid,
        answered=step.answered | recalled,
        entries=step.entries | dict.fromkeys(recalled, Intention.YES),
        answers=replace(step.answers, from_file=step.answers.from_file.union(recalled)),
    )
