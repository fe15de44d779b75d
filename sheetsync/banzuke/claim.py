"""How far a record carries a rikishi, before anyone else's is looked at."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from sheetsync.banzuke.form import FULL_BASHO, BashoRecord
from sheetsync.banzuke.habits import SOFT_FALL, WEIGHTS
from sheetsync.league.event import Prize
from sheetsync.league.rank import Division, Rank
from sheetsync.league.result import Participation

# The professional banzuke that the weights come from; they are not stretched beyond it.
_MAEGASHIRA = 32
_JURYO = 28


def terms(form: BashoRecord) -> dict[str, float]:
    """How much a rikishi has of each weight that is the same for every rank."""
    is_below = form.rank.division is not Division.MAKUUCHI
    is_lower = is_below and form.rank.division is not Division.JURYO
    result, how = form.result, form.result.participation
    is_kyujo = how is Participation.KYUJO
    near_top = 0 if is_below else 1 - min(max(form.depth, 0) / _MAEGASHIRA, 1)
    wins, losses = max(_net(form), 0), max(-_net(form), 0)
    return {
        "winning record": form.is_winning,
        "net win": wins,
        "net win beyond five": max(wins - 5, 0),
        "net win near the top": wins * near_top,
        "net win below Makuuchi": wins * is_below,
        "net loss": losses,
        "net loss beyond five": max(losses - 5, 0),
        "net loss near the top": losses * near_top,
        "sanyaku": form.rank.is_sanyaku,
        "west": form.rank.side == "w",
        "below Makuuchi": is_below,
        "place below Makuuchi": min(form.below_makuuchi, _JURYO),
        "net loss below Makuuchi": losses * is_below,
        "below Juryo": is_lower,
        "net win below Juryo": wins * is_lower,
        "net loss below Juryo": losses * is_lower,
        "absence": 0 if is_kyujo or how.is_kosho else result.absences * FULL_BASHO / form.days,
        "declared kyujo": is_kyujo,
        "yusho": form.honour is Prize.YUSHO or Prize.YUSHO in result.prizes,
        "earlier net win": _net(form.before) if form.before else 0,
    }


@dataclass(frozen=True)
class Claim:
    depth: float  # to compare with those of others: the less, the stronger the claim
    least_fall: float
    soft_fall_weight: float

    def shortfall(self, depth: int) -> float:
        return max(self.least_fall - depth, 0)

    def to(self, depth: int) -> float:
        """The claim to one place in particular."""
        return self.depth - self.soft_fall_weight * self.shortfall(depth)

    @property
    def at_best(self) -> float:
        """A lower bound on `to`, whatever the place.

        Only a trial fit can have a positive `soft_fall_weight`, and then there is no bound.
        """
        return self.depth if self.soft_fall_weight <= 0 else -math.inf


def claim(form: BashoRecord, weights: Mapping[str, float] = WEIGHTS) -> Claim:
    return Claim(
        form.depth - sum(weights.get(name, 0) * amount for name, amount in terms(form).items()),
        least_fall(form),
        weights[SOFT_FALL],
    )


def least_fall(form: BashoRecord) -> float:
    """The depth to which a losing record should fall: a place for each net loss, and one more."""
    return form.depth - _net(form) + 1 if form.is_losing else -math.inf


def par(form: BashoRecord) -> float:
    """The depth by the rule of thumb that everyone knows: a rank for each net win."""
    return form.depth - 2 * _net(form)


def at_par(form: BashoRecord, at_depth: Mapping[int, Rank]) -> Rank:
    """The rank of a banzuke that is nearest to `par`."""
    top = next(iter(at_depth))
    return at_depth[min(max(round(par(form)), top), top + len(at_depth) - 1)]


def _net(form: BashoRecord) -> float:
    return form.net / 2 if form.result.participation is Participation.KYUJO else form.net
