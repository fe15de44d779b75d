"""Remake the manual's pictures from the demo league: python -m docs.pictures [NAME ...]"""

import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sheetsync import app
from sheetsync.console.book import Book
from sheetsync.demo_league import job
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.browser import launched
from tests.support.console import browsing, served
from tests.support.leagues import large_league
from tests.support.sheet import Sheet

FOLDER = Path(__file__).parent / "images"
WIDTH = 1100
GYOJI = "Kai"


def between_basho(path):
    """The demo as it opens: a basho is settled, and most have signed up for the next."""
    job.demo(path.parent, app.Author(GYOJI, datetime.now(UTC)), lambda _: None)


def in_mid_basho(path):
    """Block 1 has been synced, and block 2 is half fought."""
    sheet = large_league(1, count=3, by=app.Author(GYOJI, datetime.now(UTC)))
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


def in_its_own_layout(path):
    """A small league that has not moved in, and calls its Focus column Mana."""
    sheet = Sheet()
    sheet.tabs = {
        "Roster": [
            ["Name", "Stable", "Rank", "Stats", "Mana", "Fatigue", "Kensho", "Mochikyukin"],
            ["Aoi", "Takasago", "M1e", "5/5/5/5/5", 10, 12, 1200, 1850],
            ["Beni", "Inazuma", "M1w", "7/6/4/4/3", 4, 27, 3400, 2400],
        ],
        "Bouts": [
            ["Basho", "Day", "East", "West", "Winner"],
            ["Aki 2024", 1, "Aoi", "Beni", "Aoi"],
        ],
    }
    sheet.save(path)


@dataclass(frozen=True)
class Picture:
    league: Callable[[Path], None]
    address: str
    height: int = 640
    clicks: tuple[str, ...] = ()  # Playwright selectors. The first match of each is clicked.


PICTURES = {
    "moving-in": Picture(in_its_own_layout, "/start/move-in", 775),
    "home": Picture(in_mid_basho, "/"),
    "bouts": Picture(in_mid_basho, "/bouts", 780),
    "preview": Picture(in_mid_basho, "/jobs/sync"),
    "banzuke": Picture(between_basho, "/banzuke", 850),
    "review": Picture(between_basho, "/report/", 480),
    "sign-ups": Picture(between_basho, "/sign-ups"),
    "planner": Picture(between_basho, "/sign-ups", 700, ("a:has-text('Answer for')", "#suggest")),
}


def take(name, page):
    picture = PICTURES[name]
    page.set_viewport_size({"width": WIDTH, "height": picture.height})
    page.goto(picture.address)
    for selector in picture.clicks:
        page.locator(selector).first.click()
        page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=FOLDER / f"{name}.png")


def remake(names):
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        app.config.folder = lambda: Path(folder)  # Not among this user's recent leagues.
        for league in {PICTURES[name].league for name in names}:
            path = Path(folder, league.__name__, job.FILE)
            path.parent.mkdir()
            league(path)
            with served(Book(str(path), gyoji=GYOJI)) as link, browsing(browser, link) as page:
                for name in names:
                    if PICTURES[name].league is league:
                        take(name, page)


if __name__ == "__main__":
    remake(sys.argv[1:] or list(PICTURES))
