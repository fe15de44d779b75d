"""A second query through one `League`, against the first, on a file that has not changed.

python -m benchmarks.second_query BOOK A B

A and B are two of its rikishi. The first query is `Why` for A; or `RegisterLines` for everyone,
which does not read the Ledger.
"""

import gc
import statistics
import sys
import time

from sheetsync import app
from sheetsync.workbook.tabs import replay

ROUNDS = 3


def cost(league, query):
    gc.collect()
    start = time.process_time()
    league.ask(query)
    return time.process_time() - start


def both(book, first, second):
    replay._journal_in.cache_clear()  # Or only the very first query would unpack the journal.
    league = app.League(book)
    return cost(league, first), cost(league, second)


if __name__ == "__main__":
    book, a, b = sys.argv[1:]
    gc.set_threshold(100_000)  # As the commands do.
    seconds = {
        "Why, for B": app.Why(b),
        "RegisterLines": app.RegisterLines(),
        "OddsOf": app.OddsOf(a, b),
        "WhatNext": app.WhatNext(),
    }
    for opening in (app.Why(a), app.RegisterLines(everyone=True)):
        print(f"After {type(opening).__name__}")
        for name, query in {"the same again": opening, **seconds}.items():
            rounds = [both(book, opening, query) for _ in range(ROUNDS)]
            first, second = map(statistics.median, zip(*rounds, strict=True))
            print(f"  {name:16}{second * 1e3:6.0f} ms / {first * 1e3:.0f} ms: {second / first:.2f}")
