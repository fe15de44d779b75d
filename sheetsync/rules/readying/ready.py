"""Readying a league for a basho, from its opening values."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sheetsync.league import ready_events
from sheetsync.league import readying as r
from sheetsync.league.advice import Advice, Mention
from sheetsync.league.attributes import Stats
from sheetsync.league.editions import Correction
from sheetsync.league.event import Event, Intention
from sheetsync.league.problem import NOWHERE, Problems
from sheetsync.league.rikishi import Rikishi, Roster, Status
from sheetsync.league.words import did_you_mean, fold, some
from sheetsync.rules.career import Career
from sheetsync.rules.dice import Dice
from sheetsync.rules.exhaustion import may_fight
from sheetsync.rules.readying import degeiko, fees, intai, newcomers, ranks, rewards
from sheetsync.rules.readying.league import ComingBasho, ReadyingLeague, RefusedError
from sheetsync.rules.readying.signing_up import Circumstances, sign_up
from sheetsync.rules.readying.turns import SIGN_UP, Turns

LEFT_OUT = " This event is left out."
_HANDLERS: dict[type[Event], Callable[[ReadyingLeague, Career, Any], None]] = {
    ready_events.OyakataBonus: rewards.favour,
    ready_events.SpecPurchase: rewards.buy_spec,
    ready_events.ShikonaChange: fees.change_shikona,
    ready_events.HeyaTransfer: fees.transfer,
    ready_events.EarlyRecoveryDie: rewards.use_recovery_die,
    ready_events.Reward: rewards.reward,
    ready_events.Intai: intai.retire,
    ready_events.Maezumo: newcomers.finish_maezumo,
    ready_events.Gauntlet: newcomers.finish_gauntlet,
    ready_events.MoshiAi: rewards.win_moshi_ai,
    ready_events.Recordkeeper: rewards.keep_records,
    ready_events.KingOfTheHill: rewards.crown,
    ready_events.Prestige: intai.inherit,
    ready_events.PerkPurchase: intai.buy_perk,
}


@dataclass(frozen=True)
class Readiness:
    careers: Mapping[str, Career]
    readied: dict[str, r.Readied]
    applied: dict[str, tuple[str, ...]]
    held_up: tuple[str, ...]  # Those with a faulty answer, though their others may be applied.
    sitting_out: tuple[str, ...]
    silent: tuple[str, ...]  # Those who are ranked but sent no sign-up.
    favoured: frozenset[str]
    retiring: tuple[str, ...]  # Those who say so, and have no Intai event.
    answers: Mapping[str, r.Answer]
    before_sign_up: Mapping[str, Rikishi]
    circumstances: Circumstances


def ready(opening: Roster, basho: ComingBasho, dice: Dice, problems: Problems) -> Readiness:
    league = ReadyingLeague(opening, basho, dice, problems)
    if basho.edition.has(Correction.SPEC_COUNTS_NEW_TRAINING):
        league.levels_to_come = _training_of_spec_buyers(opening, basho, dice)
    return _ready(league)


def _training_of_spec_buyers(opening: Roster, basho: ComingBasho, dice: Dice) -> dict[str, Stats]:
    """Ready them on trial, as a spec is paid for among the events but needs the sign-up's levels.

    The sign-up cannot come first instead, because events give TP for it to spend.
    """
    buyers = {each.id for each in basho.events if isinstance(each, ready_events.SpecPurchase)}
    theirs = replace(basho, events=tuple(e for e in basho.events if e.id in buyers), spars=())
    roster = {key: each for key, each in opening.items() if key in buyers}
    trial = _ready(ReadyingLeague(roster, theirs, dice, Problems()))
    return {key: each.levels for key, each in trial.readied.items()}


def _ready(league: ReadyingLeague) -> Readiness:
    opening, basho = league.opening, league.basho
    ranks.apply_banzuke(league)
    turns = Turns(league)
    for name, event in turns.events:
        turns.keep_edits(event.id)
        turns.take(event.id, name, _apply(league, event))
    for key in league.careers:
        turns.keep_edits(key)
    _note_heya_bonuses(league)

    points, readied = degeiko.points_from(basho.spars, opening), {}
    standing = {career.now.id: career.now for career in league}
    circumstances = Circumstances(
        basho, standing, points, league.heya_bonuses, turns.edits_waiting()
    )
    for career in league:
        if accepted := sign_up(league, career, points[career.now.id]):
            readied[career.now.id] = accepted
    for key in league.careers:
        # Until all of it is applied, a hand edit goes before it, and so can mend it.
        turns.take(key, SIGN_UP, key in readied and not readied[key].refused)
        turns.keep_edits(key)
    newcomers.look_over(league)
    _warn_of_standing(league, readied)

    waiting = [career.now for career in league if career.now.id not in readied]
    answers = {each.id: basho.answers[each.id] for each in waiting if each.id in basho.answers}
    retiring = tuple(key for key, each in answers.items() if each.is_retiring)
    sitting_out = tuple(
        key for key, each in answers.items() if each.entry in (Intention.KYUJO, Intention.KOSHO)
    )
    unready = answers.keys() - {*retiring, *sitting_out}
    held_up = [
        key for key in league.careers if key in unready or (key in readied and readied[key].refused)
    ]
    _warn_of_exhaustion(league, {*sitting_out, *retiring})
    return Readiness(
        league.careers,
        readied,
        turns.applied,
        held_up=tuple(held_up),
        sitting_out=sitting_out,
        silent=tuple(each.id for each in waiting if each.rank and each.id not in answers),
        favoured=frozenset(each.id for each in league.favoured.values()),
        retiring=retiring,
        answers=basho.answers,
        before_sign_up=league.before_sign_up,
        circumstances=circumstances,
    )


def _apply(league: ReadyingLeague, event: Event) -> bool:
    career = league.careers.get(event.id)
    if career is None or career.now.is_bot:
        league.problems.warn(event.at, "Bots get nothing, so this event is left out.")
        return False
    try:
        if career.now.status is Status.RETIRED and not isinstance(
            event, ready_events.Reward | ready_events.Intai
        ):
            raise RefusedError("has retired")
        _HANDLERS[type(event)](league, career, event)
    except RefusedError as refusal:
        said = f"{career.now.shikona} {refusal}".rstrip(".")
        league.problems.warn(event.at, f"{said}{'' if said[-1] == '?' else '.'}{LEFT_OUT}")
        return False
    return True


def _note_heya_bonuses(league: ReadyingLeague) -> None:
    """Record each heya's bonus. This follows the other events, as a transfer may found a heya."""
    known = {
        fold(each.now.heya): each.now.heya for each in league.careers.values() if each.now.heya
    }
    for event in (each for each in league.basho.events if isinstance(each, ready_events.HeyaBonus)):
        if fold(event.id) not in known:
            hint = did_you_mean(event.id, known.values())
            league.problems.error(
                event.at, f'Nobody in the roster is in the heya "{event.id}".{hint}'
            )
        elif league.heya_bonuses.setdefault(fold(event.id), event.attribute) is not event.attribute:
            league.problems.error(event.at, f"{event.id} has another Heya bonus above. Keep one.")


def _warn_of_exhaustion(league: ReadyingLeague, sitting_out: Container[str]) -> None:
    for rikishi in (career.now for career in league if career.now.rank):
        if not (
            may_fight(rikishi) or rikishi.id in sitting_out or rikishi.id in league.basho.fought
        ):
            answer = league.basho.answers.get(rikishi.id)
            league.problems.warn(
                answer.at if answer else NOWHERE,
                Advice(
                    f"{rikishi.shikona} would start {league.basho.name} at fatigue 100, when "
                    "nobody may fight. It takes ",
                    Mention("Rest on the sign-up", "Sign-up"),
                    ", or ",
                    Mention("a Recovery Die", "Events", rikishi.shikona),
                    ", to bring that down.",
                ),
            )


def _warn_of_standing(league: ReadyingLeague, readied: Mapping[str, r.Readied]) -> None:
    warn = league.problems.warn
    for key, answer in league.basho.answers.items():
        rikishi = league.careers[key].now if key in league.careers else None
        if rikishi and rikishi.status is Status.RETIRED and answer.entry is Intention.YES:
            warn(answer.at, f"{rikishi.shikona} has retired, so this answer is not used.")
        elif rikishi and key in readied and rikishi.rank is None:
            warn(
                answer.at,
                f"{rikishi.shikona} is readied, but needs a place on the banzuke to fight.",
            )
    yet_to_fight = [career.now for career in league if career.now.id not in league.basho.fought]
    gone = [
        each.shikona + " (though signed up again)" * (each.id in readied)
        for each in yet_to_fight
        if each.kyujo_streak >= ranks.INTAI_AT
    ]
    if gone:
        warn(
            NOWHERE,
            Advice(
                f"Three or more kyujo in a row call for auto-intai: {some(gone, 20)}. ",
                Mention("To retire someone, add an Intai event.", "Events"),
            ),
        )
