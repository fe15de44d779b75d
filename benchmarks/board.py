"""A move on the banzuke board against a sync, for 300 rikishi in their 60th basho.

python -m benchmarks.board [BOOK]

It needs LibreOffice. The league takes some minutes to make, unless BOOK has it already.
A move is the whole request, from the form to the new page. The sync is planned and written in this
same process, so it is not charged for starting Python.
"""

import gc
import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.leagues import in_its_basho
from sheetsync import app
from sheetsync.workbook.tabs import replay
from tests.support.console import Gyoji

ROUNDS = 5


def cost(act, *arguments):
    gc.collect()
    start = time.process_time()
    act(*arguments)
    return time.process_time() - start


def sync(book):
    replay._journal_in.cache_clear()
    league = app.League(book)
    proposal = league.propose(app.Sync(), app.this_user())
    assert proposal.preview.settled
    league.apply(proposal)


def costs(fought, book):
    shutil.copy(fought, book)
    kept = Path(tempfile.mkdtemp(dir=book.parent))
    app.config.folder = lambda: kept  # Or the board would open on the last round's work.
    found = {"sync": cost(sync, book)}
    gyoji = Gyoji(book)
    form = next(f for f in gyoji.open("/banzuke").forms if f.action == "/banzuke/save").fields
    names = list(json.loads(form["now"])["ranks"])

    def play(move, who="", to=""):
        sent = {**form.to_dict(), "move": move, "who": who, "to": to}
        turn = gyoji.client.post("/banzuke/move", data=sent).json
        assert turn["now"] != form["now"], turn["said"]
        form["now"] = turn["now"]

    return found | {
        "one place up": cost(play, "up", names[100]),
        "bottom to M1e": cost(play, "move", names[-1], "M1e"),
        "a pin": cost(play, "pin", names[-1]),
        "one more Sekiwake": cost(play, "resize", "Sekiwake", "+1"),
        "a redraft": cost(play, "redraft"),
    }


if __name__ == "__main__":
    gc.set_threshold(100_000)  # As the commands do.
    with tempfile.TemporaryDirectory() as scratch:
        fought = Path([*sys.argv[1:], f"{scratch}/fought.xlsx"][0])
        if not fought.exists():
            in_its_basho(fought, 300, 60)
        rounds = [costs(fought, Path(scratch, "league.xlsx")) for _ in range(ROUNDS)]
    medians = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
    print(f"CPU, median of {ROUNDS}. The target for a move is 0.1 of a sync at most.")
    for name, seconds in medians.items():
        print(f"{name:20}{seconds * 1e3:6.0f} ms{seconds / medians['sync']:8.3f}")
