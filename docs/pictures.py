"""Remake the console's pictures from the demo league: python -m docs.pictures"""

import tempfile
from pathlib import Path

from sheetsync import app
from sheetsync.console.book import Book
from sheetsync.demo_league.season import play_league
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.browser import launched
from tests.support.console import browsing, served
from tests.support.sheet import Sheet

FOLDER = Path(__file__).parent / "console"
WINDOW = {"width": 1200, "height": 780}


def in_mid_basho(path):
    """Block 1 has been synced, and block 2 is half fought."""
    sheet = Sheet()
    sheet.tabs = play_league(sheet.name, app.this_user()).tabs
    header, *rows = sheet.tabs["Matches"]
    basho, day, winner = map(header.index, ("Basho", "Day", "Winner"))
    current = rows[-1][basho]
    sheet.tabs["Matches"] = [header, *(row for row in rows if row[basho] != current)]
    sheet.tabs["Events"] = [
        row for row in sheet.tabs["Events"] if row[0] != current or "bonus" in row[2]
    ]
    theirs = [row for row in rows if row[basho] == current and row[day] != "Playoff"]
    sheet.tabs["Matches"] += [row for row in theirs if row[day] <= 6]
    sheet.sync()
    block_2 = [row for row in theirs if 7 <= row[day] <= 12]
    sheet.tabs["Matches"] += [row if row[day] <= 9 else row[:winner] for row in block_2]
    XlsxStore(path).create(sheet.as_a_batch())
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        app.config.folder = lambda: Path(folder)  # Not among this user's recent leagues.
        book = Book(str(in_mid_basho(Path(folder, "demo.xlsx"))), gyoji="the gyoji")
        with served(book) as link, browsing(browser, link, viewport=WINDOW) as page:
            for name, address in {"home": "/", "bouts": "/bouts", "preview": "/jobs/sync"}.items():
                page.goto(address)
                page.evaluate("scrollTo(0, 0)")
                page.screenshot(path=FOLDER / f"{name}.png")
