"""`banzuke` against `sync`, as whole processes, for 300 rikishi with 60 past basho.

python -m benchmarks.banzuke_speed [FOLDER]    (it needs LibreOffice; the league is kept there)

The past is pasted into History, with no old bouts or Ledger. That is the sync's easiest case.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import speed
from benchmarks.leagues import League
from tests.support.teams import TEAMS, seasons

BANZUKE = ["-m", "sheetsync", "banzuke", "--yes"]


def make(path):
    league = League(path, 300)
    *_, (past, ranks) = seasons([TEAMS["Two ranks a net loss, and whims"]] * 60, 300)
    names = dict(zip(sorted(ranks, key=lambda id: ranks[id].order), league.names, strict=True))
    for results in past.history:
        league.begin()
        for each in results:
            record = {"wins": each.wins, "losses": each.losses, "absences": each.absences}
            who = {"shikona": names[each.id], "rank": str(each.rank)}
            league.sheet.add("History", basho=league.sheet.basho, **who, **record)
    league.begin()
    league.fight()
    league.save()


def costs(book, scratch):
    sync = speed.cost(speed.SYNC, book, scratch)
    synced = shutil.copy(scratch / "league.xlsx", scratch / "synced.xlsx")
    return speed.cost(BANZUKE, synced, scratch).cpu, sync.cpu


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        book = Path([*sys.argv[1:], scratch][0], "60 in History.xlsx").resolve()
        if not book.exists():
            make(book)
        rounds = [costs(book, Path(scratch)) for _ in range(1 + speed.ROUNDS)]
    banzuke, sync = map(median, zip(*rounds[1:], strict=True))  # The first one compiles.
    print(f"banzuke {banzuke:.2f} s / sync {sync:.2f} s: {banzuke / sync:.2f} (the target is 1)")
