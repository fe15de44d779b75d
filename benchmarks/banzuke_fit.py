"""Fit the weights in sheetsync/banzuke/habits.py, on the years before those that are held out.

python -m benchmarks.banzuke_fit FOLDER    (the folder with banzuke.csv)

Each Maegashira rank is taken as a choice among those still waiting for one, with odds that grow
exponentially with the claim: a conditional logit.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.banzuke import HELD_OUT_FROM, drafted, load, mean_score
from sheetsync.banzuke.claim import claim, terms
from sheetsync.banzuke.form import last_forms
from sheetsync.banzuke.habits import SOFT_FALL, WEIGHTS
from sheetsync.banzuke.ladder import is_above
from sheetsync.league.rank import Title

FIT_FROM = "2004.03"  # Until then, kosho protected ranks, and the data does not say whose.
VALIDATE_FROM = "2011.01"
AFTER_SCANDALS = ("2010.09", "2011.07", "2011.09")  # Suspensions and expulsions upset these.
RIVALS = 16  # Anyone further down was never in the running.
YEARLY_DECAY = 0.85  # Customs drift, so recent years count for more.
RIDGE = 0.1
NEWTON_STEPS = 12


def amounts(form, depth):
    found = terms(form) | {SOFT_FALL: claim(form).shortfall(depth)}
    return [-form.depth, *(found[name] for name in WEIGHTS)]


def choices(one):
    """For each rank that no rule decided: the terms of each rival, less those of the chosen."""
    waiting = [
        form
        for form in last_forms(one.field)
        if form.id in one.truth and not one.truth[form.id].is_sanyaku
    ]
    waiting.sort(key=lambda form: one.truth[form.id].order)
    for place, chosen in enumerate(waiting):
        rank = one.truth[chosen.id]
        rivals = [
            form
            for form in waiting[place : place + RIVALS]
            if form.may_rise or not is_above(rank, form.rank)
        ]
        was_forced = chosen.is_winning and chosen.rank == rank
        if rank.title is Title.MAEGASHIRA and chosen in rivals[:1] and not was_forced:
            rows = np.array([amounts(form, place) for form in rivals])
            yield rows - rows[0]


def fit(rounds):
    latest = int(HELD_OUT_FROM[:4])
    observed = [
        (YEARLY_DECAY ** (latest - int(one.basho[:4])), rows)
        for one in rounds
        for rows in choices(one)
    ]
    slopes = np.zeros(1 + len(WEIGHTS))
    for _ in range(NEWTON_STEPS):
        gradient, curvature = RIDGE * slopes, RIDGE * np.eye(len(slopes))
        for importance, rows in observed:
            odds = np.exp(rows @ slopes)
            chances = odds / odds.sum()
            expected = chances @ rows
            gradient += importance * expected
            curvature += importance * ((rows - expected).T * chances) @ (rows - expected)
        slopes -= np.linalg.solve(curvature, gradient)
    # The first slope is that of depth, so dividing by it gives the others in places.
    return dict(zip(WEIGHTS, (slopes[1:] / slopes[0]).round(2).tolist(), strict=True))


def main(folder):
    rounds = [
        one
        for one in load(folder)
        if FIT_FROM <= one.basho < HELD_OUT_FROM and one.basho not in AFTER_SCANDALS
    ]
    trial = fit([one for one in rounds if one.basho < VALIDATE_FROM])
    later = [one for one in rounds if one.basho >= VALIDATE_FROM]
    score = mean_score(later, partial(drafted, weights=trial))
    print(f"Fitted before {VALIDATE_FROM}, the next {len(later)} banzuke score {score:.1f}.")
    print(f"Fitted on all {len(rounds)}:")
    for name, weight in fit(rounds).items():
        print(f"  {name:26}{weight:6.2f}   (in use: {WEIGHTS[name]:.2f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
