"""Rulebook: Shikona changes, and Heya Transfer."""

from sheetsync.league.change import Rule
from sheetsync.league.editions import Correction
from sheetsync.league.event import Prize
from sheetsync.league.rank import Division, Title
from sheetsync.league.ready_events import HeyaTransfer, ShikonaChange
from sheetsync.league.rikishi import RULEBOOK_BOTS, Field, Rikishi, Status
from sheetsync.league.words import fold, nearest
from sheetsync.rules.career import Career
from sheetsync.rules.readying.league import ReadyingLeague, RefusedError

# A percentage of the balance and a flat sum: the first time, and after that.
SHIKONA_FEES = ((10, 2500), (20, 5000))  # The higher counts.
TRANSFER_FEES = ((10, 1000), (20, 5000))  # The lower counts.


def shikona_fee(rikishi: Rikishi) -> tuple[int, str]:
    percent, flat = SHIKONA_FEES[min(rikishi.shikona_changes, 1)]
    fee = max(rikishi.kensho * percent // 100, flat)
    why = f"the higher of {percent}% of {rikishi.kensho:,} and {flat:,}"
    return (
        (fee, why) if fee <= rikishi.kensho else (max(0, rikishi.kensho), f"{why}, or all there is")
    )


def transfer_fee(rikishi: Rikishi) -> tuple[int, str]:
    percent, flat = TRANSFER_FEES[min(rikishi.heya_transfers, 1)]
    fee = min(max(0, rikishi.kensho) * percent // 100, flat)
    return fee, f"the lower of {percent}% of {rikishi.kensho:,} and {flat:,}"


def change_shikona(league: ReadyingLeague, career: Career, event: ShikonaChange) -> None:
    old = career.now.shikona
    if event.shikona == old:
        raise RefusedError("goes by that shikona already")
    others = (each.now for each in league.careers.values() if each is not career)
    held = {
        fold(name)
        for each in others
        if each.status is not Status.RETIRED
        for name in (each.shikona, each.id)
    }
    if fold(event.shikona) in held | set(map(fold, RULEBOOK_BOTS)):
        raise RefusedError(f"cannot become {event.shikona}, as that shikona is taken")
    if event.is_free:
        _check_free_change(league, career.now)
        career.add(Field.FREE_SHIKONA_CHANGES, 1, Rule.SHIKONA, f"To {event.shikona}")
    else:
        fee, why = shikona_fee(career.now)
        career.add(Field.KENSHO, -fee, Rule.SHIKONA, f"The fee to become {event.shikona}: {why}")
        career.add(Field.SHIKONA_CHANGES, 1, Rule.SHIKONA, f"To {event.shikona}")
    reason = f"A {'free' if event.is_free else 'paid'} shikona change"
    former = (*(each for each in career.now.former_shikona if each != old), old)
    career.set(Field.FORMER_SHIKONA, former, Rule.SHIKONA, reason)
    career.set(Field.SHIKONA, event.shikona, Rule.SHIKONA, reason)


def _check_free_change(league: ReadyingLeague, rikishi: Rikishi) -> None:
    was_champion = any(
        each.id == rikishi.id and Prize.YUSHO in each.prizes and each.division is Division.MAKUUCHI
        for each in league.basho.past
    )
    earned = was_champion + bool(rikishi.best_rank and rikishi.best_rank.reaches(Title.OZEKI))
    if rikishi.free_shikona_changes >= earned:
        raise RefusedError(
            f"has earned {earned} and used {rikishi.free_shikona_changes} free changes: one comes "
            "with a Makuuchi yusho in History, and one with reaching Ozeki"
        )


def transfer(league: ReadyingLeague, career: Career, event: HeyaTransfer) -> None:
    if fold(event.heya) == fold(career.now.heya):
        raise RefusedError(f"is in {career.now.heya} already")
    if event.is_free and career.now.free_heya_transfers:
        raise RefusedError("has had the one free transfer")
    _check_not_too_late(league, event)
    known = {
        fold(each.now.heya): each.now.heya for each in league.careers.values() if each.now.heya
    }
    if fold(event.heya) not in known and (close := nearest(event.heya, known.values(), 0.8)):
        league.problems.warn(
            event.at, f'This opens a new heya, {event.heya}. Did you mean "{close}"?'
        )
    heya = known.get(fold(event.heya), event.heya)
    if event.is_free:
        career.add(Field.FREE_HEYA_TRANSFERS, 1, Rule.TRANSFER, f"To {heya}")
    else:
        fee, why = transfer_fee(career.now)
        career.add(Field.KENSHO, -fee, Rule.TRANSFER, f"The fee to move to {heya}: {why}")
        career.add(Field.HEYA_TRANSFERS, 1, Rule.TRANSFER, f"To {heya}")
    career.set(Field.HEYA, heya, Rule.TRANSFER, f"A {'free' if event.is_free else 'paid'} transfer")
    league.claims[event.id, Rule.TRANSFER] += 1


def _check_not_too_late(league: ReadyingLeague, event: HeyaTransfer) -> None:
    """Transfers belong to the Degeiko period. One that an earlier run applied stands."""
    basho = league.basho
    is_new = league.claims[event.id, Rule.TRANSFER] >= basho.transfers.get(event.id, 0)
    is_late = is_new and event.id in basho.fought
    if is_late and basho.edition.has(Correction.NO_TRANSFER_AFTER_FIGHTING):
        raise RefusedError(
            f"has fought in {basho.name}, so it is too late to change heya. Put the transfer "
            "under the next basho"
        )
