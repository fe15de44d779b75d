"""Fitting the weights of a claim to the order in which a team has ranked its rikishi.

Each time that the team gave a rank to one rikishi while another could have had it, the odds of that
choice are taken to grow with the gap between their claims: a logistic regression, with the
professional weights as its prior. Each banzuke has its own sharpness, which is how closely it keeps
to any weights. So one that was made on a whim, or under older habits, counts for little.

The fit is made again with a rule of thumb as its prior, which is taken if the banzuke are far more
likely under it. A small league has too few choices to unlearn the professionals' weights singly.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sheetsync.banzuke.claim import least_fall, terms
from sheetsync.banzuke.habits import (
    LEEWAY,
    RULE_OF_THUMB,
    RULE_OF_THUMB_LEEWAY,
    SOFT_FALL,
    WEIGHTS,
    Liberty,
)
from sheetsync.banzuke.precedents import Precedent
from sheetsync.banzuke.seating import Candidate, passed_over
from sheetsync.league.rank import Division

Array = NDArray[np.float64]

_DECAY = 0.7  # What a banzuke counts for, beside the one after it.
_RIVALS = 10  # Anyone further down was never in the running.
# One misplaced rikishi spoils many choices, so none counts in full. Lower ranks get less thought.
_WORTH, _WORTH_LOWER_DOWN = 0.4, 0.05
_NEAR_THE_TOP = 30  # Places below sanyaku that get full thought, even outside Makuuchi.
_FAR_MORE_LIKELY = 2  # as a logarithm
_READ_WHOLE, _TOP_OF_OLDER = 4, 70  # banzuke, places: the rest would cost time and count little
_WHIM = 0.04  # The chance of a choice that no claim explains.
_SHARPNESS, _SHARPNESS_LEEWAY = -0.2, 0.8  # as logarithms
_STRETCH = 0.15  # The leeway for all rises, or all falls, to be longer or shorter together.
_STEPS = 20
_NAMES = list(LEEWAY)
_SOFT_FALL = _NAMES.index(SOFT_FALL)


@dataclass(frozen=True)
class _Choices:
    """The choices in one banzuke. Each is a row: the chosen rikishi's terms, less a rival's."""

    terms: Array
    lead: Array  # in places on the last banzuke
    worth: Array
    recency: float

    def margins(self, weights: Array) -> Array:
        return self.lead + self.terms @ weights


def fit_weights(past: Sequence[Precedent], liberties: Collection[Liberty]) -> dict[str, float]:
    """The professional weights, unless others would have drafted these banzuke better.

    So a team that takes each draft as it comes is never told of habits that it does not have.
    """
    choices = [found for each in past if (found := _choices(each, liberties))]
    professional, evidence = _most_likely(choices, WEIGHTS, LEEWAY)
    plain, evidence_for_plain = _most_likely(choices, RULE_OF_THUMB, RULE_OF_THUMB_LEEWAY)
    fitted = (plain if evidence_for_plain > evidence + _FAR_MORE_LIKELY else professional).round(2)
    fitted[_SOFT_FALL] = min(fitted[_SOFT_FALL], 0)  # No team rewards too soft a fall.

    def misses(weights: Array) -> float:
        return sum(float(each.worth @ (each.margins(weights) < -1e-9)) for each in choices)

    if misses(fitted) < misses(_array(WEIGHTS)):
        return dict(zip(_NAMES, fitted.tolist(), strict=True))
    return dict(WEIGHTS)


def _choices(banzuke: Precedent, liberties: Collection[Liberty]) -> _Choices | None:
    """Ranks that a rule decided are no choice, and equal or unnumbered ranks tell no order."""
    forms = banzuke.by_claim if banzuke.age < _READ_WHOLE else banzuke.by_claim[:_TOP_OF_OLDER]
    ranks = [banzuke.ranks[form.id] for form in forms]
    seated = [Candidate.on_record(form, liberties) for form in forms]
    lines = passed_over(seated, ranks, banzuke.in_use, _RIVALS)
    orders = [rank.order for rank in ranks]
    pairs = [(n, each) for n, line in enumerate(lines) for each in line if orders[each] > orders[n]]
    if not pairs:
        return None
    chosen, rival = np.array(pairs).T
    rows = [[each.get(name, 0) for name in _NAMES] for each in map(terms, forms)]
    amounts = np.array(rows, float)
    gaps = amounts[chosen] - amounts[rival]

    depth = np.array([banzuke.depths[rank] for rank in ranks])[chosen]
    least = np.array([least_fall(form) for form in forms])
    gaps[:, _SOFT_FALL] = (least[chosen] - depth).clip(0) - (least[rival] - depth).clip(0)

    was = np.array([form.depth for form in forms], float)
    is_makuuchi = np.array([rank.division is Division.MAKUUCHI for rank in ranks])[chosen]
    worth = np.where(is_makuuchi | (depth < _NEAR_THE_TOP), _WORTH, _WORTH_LOWER_DOWN)
    recency = _DECAY**banzuke.age
    return _Choices(gaps, was[rival] - was[chosen], worth * recency, recency)


def _array(by_name: Mapping[str, float]) -> Array:
    return np.array([by_name.get(name, 0) for name in _NAMES], float)


def _most_likely(
    choices: Sequence[_Choices], expected: Mapping[str, float], leeway: Mapping[str, float]
) -> tuple[Array, float]:
    """The weights, and the logarithm of how likely this prior makes the choices.

    By Fisher scoring. The unknowns are the weights, and then each banzuke's sharpness.
    """
    prior = _array(expected)
    count = len(prior)
    start = np.append(prior, [_SHARPNESS] * len(choices))
    firmness = np.diag([0.0] * count + [each.recency / _SHARPNESS_LEEWAY**2 for each in choices])
    firmness[:count, :count] = np.linalg.inv(_spread(prior, _array(leeway)))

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
    narrowing = np.linalg.slogdet(curve)[1] - np.linalg.slogdet(firmness)[1]
    return point[:count], height - float(narrowing) / 2  # Laplace's approximation


def _spread(prior: Array, leeway: Array) -> Array:
    """The prior's covariance."""
    spread: Array = np.diag(leeway**2)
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
