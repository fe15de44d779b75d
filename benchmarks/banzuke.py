"""Draft every professional banzuke from the basho before it, and score it as a guess.

python -m benchmarks.banzuke FOLDER    (the folder with banzuke.csv)
"""

import csv
import re
import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from statistics import mean

from sheetsync.banzuke.draft import draft
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.habits import WEIGHTS
from sheetsync.banzuke.learning import learn
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.result import Participation, Result

HELD_OUT_FROM = "2014.11"


@dataclass(frozen=True)
class Round:
    """One banzuke to guess."""

    basho: str
    earlier: list[str]
    field: Candidates
    truth: dict[str, Rank]

    def score(self, guess):
        """2 for rank and side, and 1 for the rank alone, over Makuuchi."""
        return sum(
            1 + (guess[id].side == rank.side)
            for id, rank in self.truth.items()
            if rank.division is Division.MAKUUCHI
            and id in guess
            and (guess[id].title, guess[id].number) == (rank.title, rank.number)
        )


def load(folder):
    """History has sekitori only. Makushita serves to tell the demoted from the retired."""
    ranks, results = defaultdict(dict), defaultdict(list)
    with (folder / "banzuke.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            title, number, side = re.fullmatch(r"(\D+)(\d+)([ew])", row["rank"]).groups()
            rank = ranks[row["basho"]][row["id"]] = Rank(Title(title), int(number), side)
            if rank.is_sekitori:
                record = (int(row[column]) for column in ("wins", "losses", "absences"))
                results[row["basho"]].append(
                    Result(row["id"], row["shikona"], "", rank, *record, Participation.FULL)
                )
    names = sorted(ranks)
    rounds = []
    for index, name in enumerate(names[1:], start=1):
        history = tuple(tuple(results[earlier]) for earlier in names[:index])
        retired = frozenset(each.id for each in history[-1] if _has_left(each, ranks[name]))
        rounds.append(Round(name, names[:index], Candidates(history, retired=retired), ranks[name]))
    return rounds


def _has_left(result, next_banzuke):
    """A Juryo man with a losing record may only have fallen below where the data ends."""
    may_have_fallen = result.division is Division.JURYO and result.wins < 8
    return result.id not in next_banzuke and not may_have_fallen


def drafted(field, weights=None):
    """As the command does, unless it is given fixed weights."""
    field = field if weights else replace(field, habits=learn(field))
    return {place.id: place.rank for place in draft(field, weights).places}


def fixed(field):
    return drafted(field, WEIGHTS)


def by_net_wins(field):
    """The baseline: everyone moves one rank per net win, onto the ranks of the last banzuke."""
    last = sorted(field.history[-1], key=lambda result: result.rank.order)
    moved = {
        each.id: place - 2 * (each.wins - each.losses - each.absences)
        for place, each in enumerate(last)
        if each.id not in field.retired
    }
    return dict(zip(sorted(moved, key=moved.get), (each.rank for each in last), strict=False))


def mean_score(rounds, guesser=drafted):
    return mean(each.score(guesser(each.field)) for each in rounds)


def main(folder):
    def line(label, rounds):
        scores = "".join(
            f"{mean_score(rounds, how):10.1f}" for how in (drafted, fixed, by_net_wins)
        )
        print(f"{label:17}{len(rounds):7}{scores}")

    for is_held_out, group in groupby(load(folder), lambda each: each.basho >= HELD_OUT_FROM):
        period = list(group)
        years = "Later years" if is_held_out else "Earlier years"
        print(f"\n{years:17}Banzuke     Draft     Fixed  Net wins")
        for year, rounds in groupby(period, lambda each: each.basho[:4]):
            line(year, list(rounds))
        line(f"{period[0].basho}-{period[-1].basho}", period)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
