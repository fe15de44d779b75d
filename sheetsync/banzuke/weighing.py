"""Fitting the weights of a claim to the order in which a team has ranked its rikishi.

Each time that the team gave a rank to one rikishi while another could have had it, the odds of that
choice are taken to grow with the gap between their claims: a logistic regression, with the
professional weights as its prior. Each banzuke has its own sharpness, which is how closely it keeps
to any weights. So one that was made on a whim, or under older habits, counts for little.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sheetsync.banzuke.claim import least_fall, terms
from sheetsync.banzuke.habits import LEEWAY, SOFT_FALL, WEIGHTS
from sheetsync.banzuke.ladder import depths
from sheetsync.banzuke.precedents import Precedent
from sheetsync.banzuke.seating import Candidate, passed_over
from sheetsync.league.rank import Division

Array = NDArray[np.float64]

_DECAY = 0.7  # What a banzuke counts for, beside the one after it.
_RIVALS = 10  # Anyone further down was never in the running.
# One misplaced rikishi spoils many choices, so none counts in full. Lower ranks get less thought.
_WORTH, _WORTH_BELOW_MAKUUCHI = 0.4, 0.05
_WHIM = 0.04  # The chance of a choice that no claim explains.
_SHARPNESS, _SHARPNESS_LEEWAY = -0.2, 0.8  # as logarithms
_STRETCH = 0.15  # The leeway for all rises, or all falls, to be longer or shorter together.
_STEPS = 20
_NAMES = list(LEEWAY)
_SOFT_FALL = _NAMES.index(SOFT_FALL)


@dataclass(frozen=True)
class _Choices:
    """Those of one banzuke. Each has a row: what the chosen had, less what a rival had."""

    terms: Array
    lead: Array  # in places on the last banzuke
    worth: Array
    recency: float

    def margins(self, weights: Array) -> Array:
        return self.lead + self.terms @ weights


def fit_weights(past: Sequence[Precedent]) -> dict[str, float]:
    """The professional weights, unless others would have drafted these banzuke better.

    So a team that takes each draft as it comes is never told of habits that it does not have.
    """
    choices = [found for each in past if (found := _choices(each))]
    prior = np.array([WEIGHTS.get(name, 0) for name in _NAMES])
    fitted = _most_likely(choices, prior).round(2)
    fitted[_SOFT_FALL] = min(fitted[_SOFT_FALL], 0)  # No team rewards too soft a fall.

    def misses(weights: Array) -> float:
        return sum(float(each.worth @ (each.margins(weights) < -1e-9)) for each in choices)

    if misses(fitted) < misses(prior):
        return dict(zip(_NAMES, fitted.tolist(), strict=True))
    return dict(WEIGHTS)


def _choices(banzuke: Precedent) -> _Choices | None:
    """Ranks that a rule decided are no choice, and equal or unnumbered ranks tell no order."""
    forms = [
        form
        for form in banzuke.forms
        if not (rank := banzuke.ranks[form.id]).is_sanyaku and rank.number
        if form.rank.number or form.rank.is_sanyaku
    ]
    ranks = [banzuke.ranks[form.id] for form in forms]
    in_use = {rank.division for rank in banzuke.ranks.values()}
    lines = passed_over([Candidate.on_record(form) for form in forms], ranks, in_use, _RIVALS)
    orders = [rank.order for rank in ranks]
    pairs = [(n, each) for n, line in enumerate(lines) for each in line if orders[each] > orders[n]]
    if not pairs:
        return None
    chosen, rival = np.array(pairs).T
    rows = [[each.get(name, 0) for name in _NAMES] for each in map(terms, forms)]
    amounts = np.array(rows, float)
    gaps = amounts[chosen] - amounts[rival]

    depth_of = depths(list(banzuke.ranks.values()))
    depth = np.array([depth_of[rank] for rank in ranks])[chosen]
    least = np.array([least_fall(form) for form in forms])
    gaps[:, _SOFT_FALL] = (least[chosen] - depth).clip(0) - (least[rival] - depth).clip(0)

    was = np.array([form.depth for form in forms], float)
    is_makuuchi = [rank.division is Division.MAKUUCHI for rank in ranks]
    worth = np.where(is_makuuchi, _WORTH, _WORTH_BELOW_MAKUUCHI)
    recency = _DECAY**banzuke.age
    return _Choices(gaps, was[rival] - was[chosen], worth[chosen] * recency, recency)


def _most_likely(choices: Sequence[_Choices], prior: Array) -> Array:
    """By Fisher scoring. The unknowns are the weights, and then each banzuke's sharpness."""
    count = len(prior)
    start = np.append(prior, [_SHARPNESS] * len(choices))
    firmness = np.diag([0.0] * count + [each.recency / _SHARPNESS_LEEWAY**2 for each in choices])
    firmness[:count, :count] = np.linalg.inv(_spread(prior))

    def judge(point: Array) -> tuple[float, Array, Array]:
        slope, curve = firmness @ (start - point), firmness.copy()
        height = float(slope @ (point - start)) / 2
        for place, each in enumerate(choices, start=count):
            own = np.r_[:count, place]
            more_height, more_slope, more_curve = _likelihood(each, point[:count], point[place])
            height += more_height
            slope[own] += more_slope
            curve[np.ix_(own, own)] += more_curve
        return height, slope, curve

    point, (height, slope, curve) = start, judge(start)
    stride = 1.0
    for _ in range(_STEPS):
        trial = point + stride * np.linalg.solve(curve, slope)
        judged = judge(trial)
        if abs(judged[0] - height) < 0.001:
            break
        if judged[0] > height:
            point, (height, slope, curve), stride = trial, judged, min(2 * stride, 1)
        else:
            stride /= 3
    return point[:count]


def _spread(prior: Array) -> Array:
    """The prior's covariance."""
    spread: Array = np.diag(np.array(list(LEEWAY.values())) ** 2)
    for kind in ("net win", "net loss"):
        together = _STRETCH * prior * [name.startswith(kind) for name in _NAMES]
        spread += np.outer(together, together)
    return spread


def _likelihood(choices: _Choices, weights: Array, sharpness: float) -> tuple[float, Array, Array]:
    """Its logarithm, with the slope and the curvature of that."""
    scale = np.exp(min(sharpness, 5))
    odds = scale * choices.margins(weights)
    by_claim = (1 + np.tanh(odds / 2)) / 2
    chance = _WHIM + (1 - 2 * _WHIM) * by_claim
    steepness = (1 - 2 * _WHIM) * by_claim * (1 - by_claim)
    pull = choices.worth * steepness / chance
    levers = np.column_stack((scale * choices.terms, odds))
    curve = (levers.T * (pull * steepness / (1 - chance))) @ levers
    return float(choices.worth @ np.log(chance)), pull @ levers, curve
