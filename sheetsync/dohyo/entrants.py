"""Who has to be paired on which days. Rulebook: Basho Blocks, and Kyujo."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from sheetsync.league.bout import Bout
from sheetsync.league.dohyo_settings import BLOCK_DAYS
from sheetsync.league.event import Intention, Joined, Withdrawal
from sheetsync.league.rank import Rank
from sheetsync.league.rikishi import Rikishi, Status
from sheetsync.league.settings import DAYS, Settings
from sheetsync.rules.attendance import AUTO_KYUJO_DAYS
from sheetsync.rules.basho import Basho

EXHAUSTED, AUTO_KYUJO, NO_SIGN_UP = "fatigue 100", "auto-kyujo", "no sign-up"


def blocks(settings: Settings) -> list[range]:
    end = settings[DAYS] + 1
    starts = accumulate((settings[each] for each in BLOCK_DAYS), initial=1)
    return [range(*each) for each in pairwise([*(day for day in starts if day < end), end])]


@dataclass(frozen=True)
class Entrant:
    id: str
    shikona: str
    heya: str
    rank: Rank
    days: range  # Those on which they fight.
    wins: int = 0
    losses: int = 0
    why_out: str = ""  # After those days.


def entrant(rikishi: Rikishi, basho: Basho, is_exhausted: bool) -> Entrant | None:
    """None for someone who is not on the basho's banzuke."""
    if not rikishi.rank or rikishi.status is not Status.ACTIVE:
        return None
    decided = [b for b in basho.bouts_of(rikishi.id) if b.is_decided and not b.is_playoff]
    wins = sum(bout.winner == rikishi.id for bout in decided)
    days, why_out = stint(rikishi.id, basho, is_exhausted)
    who = rikishi.id, rikishi.shikona, rikishi.heya, rikishi.rank
    return Entrant(*who, days, wins, len(decided) - wins, why_out)


class _Leave(NamedTuple):
    day: int  # The first that is missed.
    why: str
    back_from: int  # A bout that is fought on this day or later shows a return.


def stint(rikishi_id: str, basho: Basho, is_exhausted: bool) -> tuple[range, str]:
    """The days on which to fight, from the latest return on; and the reason, if they end early."""
    joined = basho.event_of(rikishi_id, Joined)
    first, end = joined.first_day if joined else 1, basho.settings[DAYS] + 1
    if is_exhausted:
        return range(first, 1), EXHAUSTED
    bouts = [bout for bout in basho.bouts_of(rikishi_id) if not bout.is_playoff]
    fought = sorted(bout.day for bout in bouts if bout.is_decided and not bout.is_forfeit)
    for leave in sorted(_leaves(rikishi_id, basho, bouts, max(fought, default=0))):
        back = next((day for day in fought if day >= leave.back_from), None)
        if back is None:
            return range(first, min(leave.day, end)), leave.why
        first = max(first, back)
    return range(first, end), ""


def _leaves(
    rikishi_id: str, basho: Basho, bouts: Sequence[Bout], last_fought: int
) -> Iterator[_Leave]:
    ends = [days.stop for days in blocks(basho.settings)]
    for each in basho.events_of(rikishi_id, Withdrawal):
        day = each.first_day_missed or last_fought + 1
        # A block's bouts are fought in any order, so only one in a later block shows a return.
        next_block = next((end for end in ends if end > day), day)
        yield _Leave(day, "kosho" if each.kosho else "kyujo", next_block)
    sign_up = basho.sign_ups.get(rikishi_id)
    if sign_up and sign_up.entry is not Intention.YES:
        yield _Leave(1, sign_up.entry.lower(), 1)
    is_expected = sign_up or bouts or basho.event_of(rikishi_id, Joined)
    # A league that keeps no sign-up has everybody compete.
    if not is_expected and any(each.entry is Intention.YES for each in basho.sign_ups.values()):
        yield _Leave(1, NO_SIGN_UP, 1)
    forfeited = {bout.day for bout in bouts if bout.is_forfeit and bout.winner != rikishi_id}
    for day in forfeited:
        if forfeited.issuperset(range(day, day + AUTO_KYUJO_DAYS)):
            yield _Leave(day + AUTO_KYUJO_DAYS, AUTO_KYUJO, day + AUTO_KYUJO_DAYS)
