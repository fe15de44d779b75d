"""What is bought, given and won between basho. Rulebook: Specialization, Heya & Oyakata Bonus,
Recovery Die, Moshi-ai, King of the Hill, and Jungyo."""

from sheetsync.league import ready_events
from sheetsync.league import settings as s
from sheetsync.league.attributes import NO_STATS
from sheetsync.league.change import Rule
from sheetsync.league.rank import Division
from sheetsync.league.rikishi import Field
from sheetsync.league.roll import recovery_die_roll
from sheetsync.league.words import fold
from sheetsync.rules import specs
from sheetsync.rules.bouts import spend_recovery_die
from sheetsync.rules.career import Career
from sheetsync.rules.readying.league import ReadyingLeague, RefusedError, raise_momentum

OYAKATA_MOMENTUM, OYAKATA_TP = 2, 1
MOSHI_AI_CLAIMS, MOSHI_AI_RIKISHI = 2, 5
KING = "King of the Hill"


def buy_spec(league: ReadyingLeague, career: Career, event: ready_events.SpecPurchase) -> None:
    rikishi, slot = career.now, len(career.now.specs)
    if slot >= len(specs.SLOTS):
        raise RefusedError("has three specs already")
    if same := [code for code in rikishi.specs if code[0] == event.code[0]]:
        raise RefusedError(f"has {same[0]} already, which is of the same stance as {event.code}")
    trained = rikishi.trained.plus(league.levels_to_come.get(event.id, NO_STATS))
    if lack := specs.lack(rikishi, event.code, slot, trained, league.settings):
        raise RefusedError(f"cannot have {event.code} as spec #{slot + 1}, which needs {lack}")
    *_, price = specs.SLOTS[slot]
    if rikishi.kensho < price:
        raise RefusedError(f"has {rikishi.kensho:,} kensho, and spec #{slot + 1} costs {price:,}")
    career.add(Field.KENSHO, -price, Rule.SPEC, f"-{price:,} for spec #{slot + 1}, {event.code}")
    career.set(Field.SPECS, (*rikishi.specs, event.code), Rule.SPEC, f"Bought {event.code}")


def favour(league: ReadyingLeague, career: Career, event: ready_events.OyakataBonus) -> None:
    rikishi, settings = career.now, league.settings
    if rikishi.rank is None or rikishi.rank.division is Division.SANDANME:
        raise RefusedError("is not in Makuuchi, Juryo or Makushita, which the bonus is for")
    if rikishi.id in league.basho.last_favoured:
        raise RefusedError("had the Oyakata bonus last basho, and may not have it twice running")
    division = rikishi.rank.division
    if first := league.favoured.get((fold(rikishi.heya), division)):
        raise RefusedError(
            f"is in {division}, and that heya's bonus there has gone to {first.shikona}"
        )
    league.favoured[fold(rikishi.heya), division] = rikishi
    reason = f"The Oyakata's bonus in {division}"
    if division is Division.MAKUUCHI:
        career.add(Field.FOCUS, settings[s.OYAKATA_FOCUS], Rule.OYAKATA, reason)
    elif division is Division.MAKUSHITA:
        career.add(Field.TP, OYAKATA_TP, Rule.OYAKATA, reason)
    elif settings[s.OYAKATA_STACKS]:
        career.add(Field.MOMENTUM, OYAKATA_MOMENTUM, Rule.OYAKATA, reason)
    else:
        raise_momentum(career, OYAKATA_MOMENTUM, Rule.OYAKATA, reason)


def use_recovery_die(
    league: ReadyingLeague, career: Career, event: ready_events.EarlyRecoveryDie
) -> None:
    league.claims[event.id, Rule.RECOVERY_DIE] += 1
    if not career.now.recovery_die:
        raise RefusedError("holds no Recovery Die")
    name = recovery_die_roll(league.claims[event.id, Rule.RECOVERY_DIE])
    spend_recovery_die(career, name, "before the basho", league.dice)


def reward(league: ReadyingLeague, career: Career, event: ready_events.Reward) -> None:
    for field, amount in event.amounts:
        reason = f"{amount:+,} by a Reward event" + (f" ({event.note})" if event.note else "")
        if field is Field.MOMENTUM and amount > 0:
            raise_momentum(career, amount, Rule.REWARD, f"{reason}; it does not stack")
        else:
            career.add(field, amount, Rule.REWARD, reason)


def moshi_ai_focus(event: ready_events.MoshiAi) -> tuple[int, str]:
    """The Focus won, and why. The rewards do not add up, so only the best one counts."""
    if event.streak >= 10:
        return 4, f"a streak of {event.streak}"
    if event.opponents >= 5:
        return 2, f"the longest streak, against {event.opponents} rikishi"
    return 1, "the longest streak"


def has_momentum(event: ready_events.MoshiAi) -> bool:
    return event.streak >= 15 and event.is_lower


def win_moshi_ai(league: ReadyingLeague, career: Career, event: ready_events.MoshiAi) -> None:
    is_makuuchi = career.now.rank and career.now.rank.division is Division.MAKUUCHI
    if event.rikishi is not None and event.rikishi < MOSHI_AI_RIKISHI:
        raise RefusedError(f"was one of {event.rikishi}, and a moshi-ai takes {MOSHI_AI_RIKISHI}")
    if event.is_mixed and is_makuuchi:
        raise RefusedError("is in Makuuchi, so gets nothing from a moshi-ai with Makushita rikishi")
    _claim_moshi_ai(league, career, *moshi_ai_focus(event))
    if has_momentum(event):
        raise_momentum(career, 1, Rule.MOSHI_AI, "1 for a streak of 15 in Juryo and Makushita")


def keep_records(league: ReadyingLeague, career: Career, event: ready_events.Recordkeeper) -> None:
    _claim_moshi_ai(league, career, 1, "keeping the records")


def _claim_moshi_ai(league: ReadyingLeague, career: Career, focus: int, cause: str) -> None:
    if league.claims[career.now.id, Rule.MOSHI_AI] >= MOSHI_AI_CLAIMS:
        raise RefusedError("has had two moshi-ai rewards already, the most between two basho")
    league.claims[career.now.id, Rule.MOSHI_AI] += 1
    career.add(Field.FOCUS, focus, Rule.MOSHI_AI, "Moshi-ai", detail=f"+{focus} for {cause}")


def crown(league: ReadyingLeague, career: Career, event: ready_events.KingOfTheHill) -> None:
    for other in league.careers.values():
        honours = tuple(each for each in other.now.honours if fold(each) != fold(KING))
        if other is career:
            other.set(Field.HONOURS, (*honours, KING), Rule.KING, "Holds the Pink Mawashi")
        else:
            other.set(
                Field.HONOURS,
                honours,
                Rule.KING,
                f"The Pink Mawashi passed to {career.now.shikona}",
            )
