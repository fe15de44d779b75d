"""What each of the bot's look-ups costs, against the reading for a report.

python -m benchmarks.look_ups BOOK

If BOOK does not exist, it is made with LibreOffice: 200 rikishi in their 60th basho.
Each query is the first after the file has changed, and follows the check that every command gets.
"""

import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import leagues
from benchmarks.second_query import ROUNDS, both
from sheetsync import app, plan_sync
from sheetsync.app.bouts import ScheduleOf
from sheetsync.app.discord import CorrectedIn, MembershipOf, OverviewOf

if __name__ == "__main__":
    book = Path(sys.argv[1])
    if not book.exists():
        leagues.in_its_basho(book, 200, 60)
    a, b, *_ = app.League(book).ask(MembershipOf()).members
    queries = {
        "report, reading only": app.SurveyOf(),
        "/rikishi and the like": OverviewOf(),
        "/record, with an opponent": OverviewOf(every_bout=True),
        "/torikumi": ScheduleOf(),
        "/why": app.Why(a.id),
        "/odds": app.OddsOf(a.id, b.id, overlooks_others=True),
    }
    whole = 0.0
    for name, query in queries.items():
        rounds = [both(book, MembershipOf(), query) for _ in range(ROUNDS)]
        check, own = map(statistics.median, zip(*rounds, strict=True))
        whole = whole or own
        print(f"{name:30}{own:6.2f} s, {own / whole:.2f} of the report's; check {check:.2f} s")
    with TemporaryDirectory() as folder:  # Only a basho that has been synced can be corrected.
        synced = shutil.copy(book, folder)
        plan_sync(synced).write()
        trial = CorrectedIn(app.League(synced).ask(OverviewOf()).board.basho)
        own = statistics.median(both(synced, OverviewOf(), trial)[1] for _ in range(ROUNDS))
        print(f"{'the sync that is tried':30}{own:6.2f} s, {own / whole:.2f} of the report's")
