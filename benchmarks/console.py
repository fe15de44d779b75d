"""Each page of the console for an unchanged file against a cold `check`, and its memory.

python -m benchmarks.console [RIKISHI [REQUESTS]]

The league is in its third basho, fought and not yet synced, and LibreOffice has saved it. Times
are CPU, in one process: the `check` has no start-up in it, and a page has no network.
"""

import gc
import itertools
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.leagues import in_its_basho
from sheetsync import app
from sheetsync.workbook.tabs import replay
from tests.support.console import Gyoji

NAME = "Rikishi1yama"
PAGES = (
    "/",
    "/sign-ups",
    "/bouts",
    "/banzuke",
    "/report/",
    "/report/hoshitori.html",
    "/report/health.html",
    f"/report/rikishi?shikona={NAME}",
    f"/why?shikona={NAME}&field=Kensho",
    "/tabs/rikishi",
    "/tabs/events",
    "/tabs/settings",
    "/jobs/sync",
    "/jobs/register?for=everyone",
    "/problems",
    "/runs",
)


def cost(work, rounds):
    def once():
        gc.collect()
        start = time.process_time()
        work()
        return time.process_time() - start

    return statistics.median(once() for _ in range(rounds))


def cold_check(book):
    replay._journal_in.cache_clear()
    app.League(book).check(app.Check())


def megabytes():
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure(book, requests):
    client = Gyoji(book).client

    def get(address):
        assert client.get(address, follow_redirects=True).status_code == 200, address

    check = cost(lambda: cold_check(book), 5)
    print(f"A cold check: {check * 1e3:.0f} ms")
    for address in PAGES:
        first = cost(lambda address=address: get(address), 1)
        again = cost(lambda address=address: get(address), 9)
        print(f"  {address:42} first {first / check:5.2f}, unchanged {again / check:.3f}")

    # Each round asks about another rikishi, so that the kept answers are always being replaced.
    rounds = (
        (each.replace(NAME, f"Rikishi{number % 100}yama") for each in PAGES)
        for number in itertools.count()
    )
    for made, address in enumerate(itertools.chain.from_iterable(rounds), 1):
        get(address)
        if made % (requests // 6) == 0:
            print(f"After {made:,} requests: {megabytes():.0f} MB")
        if made == requests:
            break


if __name__ == "__main__":
    size, requests = [*map(int, sys.argv[1:]), *(300, 6000)[len(sys.argv) - 1 :]]
    gc.set_threshold(100_000)  # As the commands do.
    with tempfile.TemporaryDirectory() as folder:
        app.config.folder = lambda: Path(folder)  # Not among this user's recent leagues.
        book = Path(folder, "league.xlsx")
        in_its_basho(book, size, 3)
        measure(book, requests)
