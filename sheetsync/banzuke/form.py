"""A rikishi's recent basho, as the banzuke weighs them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

from sheetsync.banzuke.field import Candidates
from sheetsync.league.event import TITLES, Prize
from sheetsync.league.rank import Division, Rank
from sheetsync.league.result import Participation, Result
from sheetsync.league.settings import DAYS

FULL_BASHO = 15  # Standards and weights are for a basho of this many days.
_LOOK_BACK = 6  # Basho: enough for an Ozeki run with kosho in the middle of it.


@dataclass(frozen=True)
class BashoRecord:
    """One basho of one rikishi, and a link to the basho before it."""

    result: Result
    rank: Rank
    depth: int  # places below the first rikishi outside sanyaku, so negative within it
    below_makuuchi: int  # places below the first rikishi outside Makuuchi, or 0
    days: int
    honour: Prize | None  # yusho or jun-yusho
    before: "BashoRecord | None"

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def wins(self) -> float:
        """As if over 15 days."""
        return self.result.wins * FULL_BASHO / self.days

    @cached_property
    def net(self) -> float:
        """Wins less the losses and absences that count, as if over 15 days."""
        result = self.result
        match result.participation:
            case Participation.KOSHO:
                return 0
            case Participation.MID_KOSHO:
                net = result.wins - result.losses
            case Participation.KYUJO | Participation.AUTO_KYUJO if not result.wins:
                net = -self.days
            case _:
                net = result.wins - result.losses - result.absences
        return net * FULL_BASHO / self.days

    @property
    def is_kosho(self) -> bool:
        return self.result.participation is Participation.KOSHO

    @property
    def is_winning(self) -> bool:
        return self.net > 0

    @property
    def is_losing(self) -> bool:
        return self.net < 0

    @property
    def may_rise(self) -> bool:
        return not (self.is_losing or self.is_kosho)

    @property
    def run(self) -> list["BashoRecord"]:
        """The unbroken run of basho up to this one, latest first. A kosho is passed over."""
        earlier = self.before.run if self.before else []
        return earlier if self.is_kosho else [self, *earlier]


def last_forms(field: Candidates) -> list[BashoRecord]:
    """Everyone on the last banzuke, from the top down."""
    basho = list(forms_by_basho(field, _LOOK_BACK))
    return list(basho[-1].values()) if basho else []


def forms_by_basho(field: Candidates, most: int) -> Iterator[dict[str, BashoRecord]]:
    """For each of the latest basho, oldest first: everyone by ID, from the top down."""
    forms: dict[str, BashoRecord] = {}
    for basho in field.history[-most:]:
        forms = _forms(basho, forms, field.settings[DAYS])
        yield forms


def _forms(
    basho: Sequence[Result], before: Mapping[str, BashoRecord], days: int
) -> dict[str, BashoRecord]:
    ranked = [(result.rank, result) for result in basho if result.rank]
    ranked.sort(key=lambda pair: pair[0].order)
    sanyaku = sum(rank.is_sanyaku for rank, _ in ranked)
    makuuchi = sum(rank.division is Division.MAKUUCHI for rank, _ in ranked)
    days = _days([result for _, result in ranked]) or days
    honours = _honours(basho)
    return {
        result.id: BashoRecord(
            result,
            rank,
            depth=place - sanyaku,
            below_makuuchi=max(place - makuuchi, 0),
            days=days,
            honour=honours.get(result.id),
            before=before.get(result.id),
        )
        for place, (rank, result) in enumerate(ranked)
    }


def _days(ranked: Sequence[Result]) -> int:
    """Read from the top division's records, as the setting may have changed since."""
    top = [result for result in ranked if result.division is ranked[0].division]
    lengths = [days for each in top if (days := each.wins + each.losses + each.absences)]
    return mode(lengths) if lengths else 0


def _honours(basho: Sequence[Result]) -> dict[str, Prize]:
    """Makuuchi's yusho and jun-yusho, by most wins where History does not give them."""
    makuuchi = [result for result in basho if result.division is Division.MAKUUCHI and result.wins]
    given = {each.id: prize for each in makuuchi for prize in each.prizes if prize in TITLES}
    if Prize.YUSHO not in given.values():
        leaders = _most_wins(makuuchi)
        if len(leaders) == 1:  # Who won a playoff is unknown, so a tie gives only jun-yusho.
            given.setdefault(leaders[0].id, Prize.YUSHO)
    if Prize.JUN_YUSHO not in given.values():
        rest = [result for result in makuuchi if result.id not in given]
        given |= {result.id: Prize.JUN_YUSHO for result in _most_wins(rest)}
    return given


def _most_wins(results: Sequence[Result]) -> list[Result]:
    most = max((result.wins for result in results), default=0)
    return [result for result in results if result.wins == most]
