"""Each page of the console for an unchanged file against a cold `check`, and its memory.

python -m benchmarks.console [RIKISHI [REQUESTS]]

The league is in its third basho, and LibreOffice has saved it. It needs Linux. Times
are CPU, in one process: the `check` has no start-up in it, and a page has no network.
"""

import gc
import itertools
import os
import statistics
import sys
import tempfile
import time
from functools import partial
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


def get(gyoji, address):
    assert gyoji.client.get(address, follow_redirects=True).status_code == 200, address


def time_the_pages(gyoji, book, state):
    check = cost(lambda: cold_check(book), 5)
    print(f"{state}, a cold check takes {check * 1e3:.0f} ms")
    for address in PAGES:
        first, again = (cost(partial(get, gyoji, address), rounds) for rounds in (1, 9))
        print(f"  {address:42} first {first / check:5.2f}, unchanged {again / check:.3f}")


def watch_the_memory(gyoji, requests):
    """Each round asks about another rikishi, and the file changes after every 200 requests."""
    rounds = (
        (each.replace(NAME, f"Rikishi{number % 100}yama") for each in PAGES)
        for number in itertools.count()
    )
    addresses = itertools.islice(itertools.chain.from_iterable(rounds), requests)
    for made, address in enumerate(addresses, 1):
        get(gyoji, address)
        if made % (requests // 6) == 0:
            print(f"After {made:,} requests: {megabytes():.0f} MB")
        if made % 200 == 0:
            change = app.SettingChange(str(made), app.this_user(), {"League": f"League {made}"})
            [result] = gyoji.desk.league.enter([change]).results
            assert result.status is app.EntryStatus.ENTERED


if __name__ == "__main__":
    size, requests = [*map(int, sys.argv[1:]), *(300, 6000)[len(sys.argv) - 1 :]]
    gc.set_threshold(100_000)  # As the commands do.
    with tempfile.TemporaryDirectory() as folder:
        app.config.folder = lambda: Path(folder)  # Not among this user's recent leagues.
        book = Path(folder, "league.xlsx")
        in_its_basho(book, size, 3)
        gyoji = Gyoji(book)
        time_the_pages(gyoji, book, "Before the sync")
        gyoji.press(gyoji.open("/jobs/sync"), "Write")
        time_the_pages(gyoji, book, "Once it is settled")
        watch_the_memory(gyoji, requests)
