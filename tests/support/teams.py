"""Invented banzuke teams, each with habits of its own, and the leagues that they rank."""

import random
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from statistics import mean

from sheetsync.banzuke.draft import draft
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.habits import WEIGHTS
from sheetsync.banzuke.ladder import free_ranks
from sheetsync.banzuke.learning import learn
from sheetsync.league.banzuke_settings import MAY_SKIP
from sheetsync.league.rank import Title
from sheetsync.league.result import Participation, Result
from sheetsync.league.settings import Settings

SHAPES = {
    30: {"Y": 1, "O": 1, "S": 2, "K": 2, "M": 10, "J": 8, "Ms": 6},
    70: {"Y": 2, "O": 3, "S": 2, "K": 2, "M": 33, "J": 28},
    120: {"Y": 2, "O": 3, "S": 2, "K": 2, "M": 33, "J": 28, "Ms": 30, "Sd": 20},
    300: {"Y": 6, "O": 6, "S": 6, "K": 6, "M": 90, "J": 78, "Ms": 72, "Sd": 36},
}


def drafted(candidates, weights=None):
    return {place.id: place.rank for place in draft(candidates, weights).places}


@dataclass(frozen=True)
class Reweighing:
    """A team that works as the draft does, with other weights or another number of sanyaku."""

    weights: dict = field(default_factory=dict)
    sanyaku: dict = field(default_factory=dict)

    def __call__(self, candidates, dice):
        return drafted(replace(candidates, sanyaku_places=self.sanyaku), WEIGHTS | self.weights)


@dataclass(frozen=True)
class RuleOfThumb:
    """Below sanyaku, a team that moves everyone by so many places and knows no other rule."""

    win: float = 2
    loss: float = 2
    absence: float = 1  # as a share of a loss
    lower: float = 1  # how many times as far they move below Juryo
    whim: float = 0  # the standard deviation of a random nudge, in places

    def __call__(self, candidates, dice):
        ranks, aims = drafted(candidates), {}
        for place, each in enumerate(candidates.history[-1]):
            if not ranks[each.id].is_sanyaku:
                net = each.wins - each.losses - each.absences
                move = net * (self.win if net > 0 else self.loss)
                move += each.absences * (1 - self.absence) * self.loss
                move *= 1 if each.rank.is_sekitori else self.lower
                aims[each.id] = place - move + dice.gauss(0, self.whim)
        seats = [rank for rank in ranks.values() if not rank.is_sanyaku]
        return ranks | dict(zip(sorted(aims, key=aims.get), seats, strict=True))


ACCEPTS = Reweighing()
TEAMS = {
    "Drops losers further": Reweighing({"net loss": -3.6}),
    "Drops losers gently": Reweighing({"net loss": -1.3}),
    "Lifts winners further": Reweighing({"net win": 3.2}),
    "Favours the lower divisions": Reweighing({"below Makuuchi": 2, "net win below Makuuchi": 0.3}),
    "Has 3 Sekiwake and 4 Komusubi": Reweighing(sanyaku={Title.SEKIWAKE: 3, Title.KOMUSUBI: 4}),
    "A rank a net win": RuleOfThumb(),
    "Half a rank a net win": RuleOfThumb(win=1.01, loss=1.01),
    "Two ranks a net loss, and whims": RuleOfThumb(win=2.5, loss=4, whim=0.5),
    "Forgives half of an absence": RuleOfThumb(absence=0.5),
    "Moves twice as far below Juryo": RuleOfThumb(lower=2),
}


def _fought(ranks, dice):
    results = []
    for id, rank in sorted(ranks.items(), key=lambda pair: pair[1].order):
        days = dice.randrange(12) if dice.random() < 0.06 else 15
        form = dice.betavariate(12, 12)
        wins = sum(dice.random() < form for _ in range(days))
        results.append(Result(id, id, "", rank, wins, days - wins, 15 - days, Participation.FULL))
    return tuple(results)


def seasons(teams, size=70, seed=0):
    """For each of `teams` in turn: what there is to draft from, and the banzuke that it makes."""
    dice, history = random.Random(seed), ()
    ladder = [rank for title, n in SHAPES[size].items() for rank in free_ranks(Title(title), n, ())]
    ranks = {f"Rikishi{number}yama": rank for number, rank in enumerate(ladder)}
    for team in teams:
        history += (_fought(ranks, dice),)
        ranks = team(Candidates(history), dice)
        yield Candidates(history), ranks


def error(guess, truth):
    """By how many places a rikishi's drafted rank misses the team's, on average."""
    ladder = sorted(rank.order for rank in truth.values())
    places = [[bisect_left(ladder, ranks[id].order) for ranks in (guess, truth)] for id in truth]
    return mean(abs(guessed - given) for guessed, given in places)


def errors(candidates, truth, may_skip=False):
    """With learning, and with fixed weights."""
    candidates = replace(candidates, settings=Settings({MAY_SKIP.name: may_skip}))
    taught = replace(candidates, habits=learn(candidates))
    return error(drafted(taught), truth), error(drafted(candidates), truth)
