"""How soon the draft follows invented teams: its error, as a share of that of fixed weights.

python -m benchmarks.banzuke_teams [SIZE ...]    (30, 70, 120 or 300)

The draft is made from six basho of History, so from five of the team's banzuke. After a change,
History has eight more before those, ranked by a team with other habits.
"""

import sys

from tests.support.teams import TEAMS, errors, seasons

SEEDS = range(100, 106)
EARLIER = TEAMS["Drops losers gently"], TEAMS["Drops losers further"]


def share(teams, size, may_skip):
    found = [errors(*list(seasons(teams, size, seed))[-1], may_skip) for seed in SEEDS]
    learnt, fixed = map(sum, zip(*found, strict=True))
    return f"{learnt / fixed:.2f} of {fixed / len(found):.2f}"


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or [120]):
        print(
            f"\n{f'{size} rikishi':34}{'From the start':>16}{'After a change':>16}{'May skip':>16}"
        )
        for name, team in TEAMS.items():
            earlier = next(each for each in EARLIER if each is not team)
            trials = (0, False), (8, False), (0, True)
            shares = (share([earlier] * n + [team] * 6, size, may_skip) for n, may_skip in trials)
            print(f"{name:34}{''.join(f'{each:>16}' for each in shares)}", flush=True)
