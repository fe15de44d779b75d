"""One rikishi's sign-up: what is accepted of it, applied to the career."""

from collections.abc import Mapping
from dataclasses import dataclass

from sheetsync.league import settings as s
from sheetsync.league.advice import Advice, Mention
from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.change import HandEdit, Rule
from sheetsync.league.event import Intention
from sheetsync.league.problem import NOWHERE
from sheetsync.league.readying import Answer, Part, Readied, Wishes
from sheetsync.league.rikishi import Field, Roster
from sheetsync.league.words import counted, fold, listed
from sheetsync.rules.career import Career
from sheetsync.rules.readying import accepting, degeiko, judging, legality, letters
from sheetsync.rules.readying.amounts import REST_PER_TP
from sheetsync.rules.readying.league import ComingBasho, ReadyingLeague
from sheetsync.rules.training import tp_on_readying


@dataclass(frozen=True)
class Circumstances:
    """The league after its events, with all that it takes to try another answer for anyone."""

    basho: ComingBasho
    roster: Roster  # Those who may sign up.
    logged: Mapping[str, int]  # Degeiko points from the Spars tab.
    heya_bonuses: Mapping[str, Attribute]
    later_edits: Mapping[str, tuple[HandEdit, ...]]  # Made after their sign-up was applied.


def sign_up(league: ReadyingLeague, career: Career, logged: int) -> Readied | None:
    """Apply the rikishi's sign-up and return it, or None if there is none to apply.

    `logged` is their Degeiko points from the Spars tab.
    """
    answer = league.basho.answers.get(career.now.id)
    gift = tp_on_readying(career.now, league.settings, league.basho.edition)
    rikishi = career.now.with_values({Field.TP: career.now.tp + gift}) if gift else career.now
    league.before_sign_up[rikishi.id] = rikishi
    readied = accepting.accept(league, rikishi)
    if readied is None:
        sits_out = answer and answer.entry in (Intention.KYUJO, Intention.KOSHO)
        degeiko.keep(career, max(logged, answer.wishes.degeiko if answer and sits_out else 0))
        return None
    career.add(Field.TP, gift, Rule.DEGEIKO, "A veteran's 2 TP from Degeiko")
    _rest(career, readied.wishes.rest, league.settings)
    if Part.TRAINING not in readied.refused:
        _train(career, readied, league.settings)
    if Part.MOMENTUM not in readied.refused:  # If it is, the points wait for a better answer.
        _place_momentum(league, career, readied, answer)
    _add_heya_bonus(league, career)
    degeiko.collect(career, max(logged, readied.wishes.degeiko))
    return readied


def _rest(career: Career, tp: int, settings: s.Settings) -> None:
    reason = f"{tp} TP of rest, at {REST_PER_TP} fatigue each"
    career.add(Field.TP, -tp, Rule.REST, reason)
    career.add(Field.FATIGUE, -REST_PER_TP * tp, Rule.REST, reason)
    career.add(Field.TP_SPENT, tp * settings[s.REST_IS_SPENT], Rule.REST, reason)


def _train(career: Career, readied: Readied, settings: s.Settings) -> None:
    levels = readied.levels
    toward = judging.toward_after(career.now, readied.wishes, levels)
    bought = legality.levels_by_price(career.now.tp_spent, sum(levels), settings)
    tiers = listed(f"{counted(count, 'level')} at {price} TP" for price, count in bought.items())
    paid = sum(legality.prices(career.now.tp_spent, sum(levels), settings))
    career.add(Field.TP, -paid, Rule.LEVELS, f"{levels}: {tiers}")
    career.add(Field.TP_SPENT, paid, Rule.LEVELS, f"{levels}: {tiers}")
    for attribute in Attribute:
        reason = f"{counted(levels[attribute], 'level')} of training"
        career.add(Field.trained(attribute), levels[attribute], Rule.LEVELS, reason)
    left = career.now.tp
    reason = f"For the {left} TP left over" if left > 0 else "No TP are left over"
    career.set(Field.TOWARD, toward if left > 0 else None, Rule.LEVELS, reason)


def _place_momentum(
    league: ReadyingLeague, career: Career, readied: Readied, answer: Answer | None
) -> None:
    placed, held = readied.wishes.momentum, career.now.momentum
    if sum(placed) != held:
        fate = "The rest lapses." if sum(placed) < held else "It stands, as it was accepted before."
        if sum(placed) < held and career.now.id not in league.basho.fought:
            offer = Wishes(momentum=judging.place_momentum(career.now, placed))
            fate = "The rest lapses, unless they answer again."
            fate += letters.offered(career.now, offer, [Part.MOMENTUM])
        league.problems.warn(
            answer.at if answer else NOWHERE,
            Advice(
                f"{career.now.shikona} has {held} momentum and ",
                Mention(f"placed {sum(placed)}", "Sign-up"),
                f". {fate}",
            ),
        )
    career.add(Field.BOOSTS, placed, Rule.MOMENTUM_PLACED, "Momentum, for this basho")
    career.add(Field.MOMENTUM, -held, Rule.MOMENTUM_PLACED, f"Placed: {placed or 'none'}")


def _add_heya_bonus(league: ReadyingLeague, career: Career) -> None:
    if (bonus := league.heya_bonuses.get(fold(career.now.heya))) is not None:
        career.add(
            Field.BOOSTS, Stats.of([(bonus, 1)]), Rule.HEYA_BONUS, f"The bonus of {career.now.heya}"
        )
