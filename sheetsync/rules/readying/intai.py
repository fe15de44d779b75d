"""Rulebook: Intai & Perks."""

from sheetsync.league.change import Rule
from sheetsync.league.ready_events import Intai, PerkPurchase, Prestige
from sheetsync.league.readying import Requirement
from sheetsync.league.rikishi import Field, Rikishi, Status
from sheetsync.league.words import did_you_mean, squash
from sheetsync.rules.career import Career
from sheetsync.rules.readying.league import ReadyingLeague, RefusedError
from sheetsync.rules.readying.ranks import leave_the_banzuke

PERK_SLOTS = 6


def retire(league: ReadyingLeague, career: Career, event: Intai) -> None:
    if event.id in league.basho.fought:
        raise RefusedError(
            f"has fought in {league.basho.name}. Add a Kyujo event for the rest of it, and put the "
            "Intai under the next basho"
        )
    leave_the_banzuke(career, Status.RETIRED, Rule.INTAI, "Declared intai")
    _total_up(career)


def _total_up(career: Career) -> None:
    kensho, mochikyukin = career.now.kensho, career.now.mochikyukin
    purse = kensho + mochikyukin
    reason = f"{kensho:,} kensho and {mochikyukin:,} mochikyukin make a purse of {purse:,}"
    career.add(Field.KENSHO, -kensho, Rule.INTAI, reason)
    career.add(Field.MOCHIKYUKIN, -mochikyukin, Rule.INTAI, reason)
    career.add(Field.INTAI_PURSE, purse, Rule.INTAI, reason)


def inherit(league: ReadyingLeague, career: Career, event: Prestige) -> None:
    elder = league.careers.get(event.retired)
    if elder is None or elder.now.status is not Status.RETIRED:
        raise RefusedError(
            "can follow only a rikishi who has retired; the Intai event goes in a row above"
        )
    if career.now.prestige_of or career.now.basho_completed:
        raise RefusedError("is not a new rikishi, or follows someone already")
    for other in league.careers.values():
        if other.now.prestige_of == event.retired:
            raise RefusedError(f"cannot follow {elder.now.shikona}, as {other.now.shikona} does")
    _total_up(elder)  # In case they were retired by hand.
    purse = elder.now.intai_purse
    elder.add(Field.INTAI_PURSE, -purse, Rule.PRESTIGE, f"Passed to {career.now.shikona}")
    career.add(Field.INTAI_PURSE, purse, Rule.PRESTIGE, f"Inherited from {elder.now.shikona}")
    career.set(Field.PRESTIGE_OF, event.retired, Rule.PRESTIGE, f"Follows {elder.now.shikona}")


def buy_perk(league: ReadyingLeague, career: Career, event: PerkPurchase) -> None:
    rikishi, listed = career.now, league.basho.perks
    code = next((each for each in listed if squash(each) == squash(event.code)), None)
    if code is None:
        raise RefusedError(
            f'asks for "{event.code}", which the Perks tab does not '
            f"list.{did_you_mean(event.code, listed)}"
        )
    elder = league.careers.get(rikishi.prestige_of)
    if elder is None:
        raise RefusedError("is not a prestige rikishi; the Prestige event goes in a row above")
    if code in rikishi.perks or len(rikishi.perks) >= PERK_SLOTS:
        raise RefusedError(
            f"has {code} already" if code in rikishi.perks else "has filled all six perk slots"
        )
    terms = listed[code]
    if (
        terms.requires
        and (held := _basho_at(league, elder.now, terms.requires)) < terms.requires.basho
    ):
        raise RefusedError(
            f"needs {terms.requires} for {code}, and History has {elder.now.shikona} at that rank "
            f"or above in {held} basho"
        )
    if terms.price is None:
        league.problems.warn(
            event.at, f"The Perks tab has no price for {code}, so it costs nothing."
        )
    elif terms.price > rikishi.intai_purse:
        raise RefusedError(
            f"has a purse of {rikishi.intai_purse:,}, and {code} costs {terms.price:,}"
        )
    career.add(Field.INTAI_PURSE, -(terms.price or 0), Rule.PERK, "Perks bought", detail=code)
    career.set(
        Field.PERKS,
        (*rikishi.perks, code),
        Rule.PERK,
        f"Bought with the purse of {elder.now.shikona}",
    )


def _basho_at(league: ReadyingLeague, elder: Rikishi, needed: Requirement) -> int:
    ranks = (each.rank for each in league.basho.past if each.id == elder.id)
    reached = bool(elder.best_rank and elder.best_rank.reaches(needed.title))
    return max(int(reached), sum(1 for rank in ranks if rank and rank.reaches(needed.title)))
