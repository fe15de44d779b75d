"""axe finds nothing serious on any page, in either theme, and none is wider than a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.browser import PHONE
from tests.support.console import browsing, served
from tests.support.leagues import large_league

ADDRESSES = [
    "/",
    "/banzuke",
    "/bouts",
    "/bouts?day=Playoff",
    "/bouts/add",
    "/bouts/paste",
    "/jobs",
    "/jobs/sync",
    "/jobs/ready",
    "/jobs/torikumi?block=playoff",
    "/jobs/torikumi?block=9",
    "/jobs/slohyo",
    "/jobs/banzuke",
    "/jobs/mahjong",
    "/jobs/undo",
    "/jobs/repair",
    "/jobs/register",
    "/jobs/budgets",
    "/jobs/odds?east=Tsukinoishi&west=Soraguruma",
    "/report/",
    "/report/health.html",
    "/report/rikishi?shikona=R001",
    "/report/share",
    "/why?shikona=R001",
    "/why?shikona=R001&field=Fatigue",
    "/runs",
    "/runs/2",
    "/runs/copies",
    "/sign-ups",
    "/tabs/rikishi",
    "/tabs/rikishi/add",
    "/tabs/rikishi/change?who=R001",
    "/tabs/rikishi/paste",
    "/tabs/newcomers",
    "/tabs/events",
    "/tabs/events/add",
    "/tabs/events/add?Event=Kyujo",
    "/tabs/settings?q=kensho",
    "/discord",
    "/problems",
    "/unsaved",
    "/quit",
    "/start",
    "/start/new",
    "/start/pick",
    "/start/google",
    "/start/choices",
    "/start/move-in",
    "/start/move-in/totals?way=new",
    "/nowhere",
]


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    """The demo league, with its last basho fought and not yet synced."""
    book = tmp_path_factory.mktemp("league") / "league.xlsx"
    XlsxStore(book).create(large_league(1, count=2).as_a_batch())
    with served(book) as link, browsing(browser, link) as page:
        yield page


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_page_suits_everyone(page, address):
    page.set_viewport_size({"width": 1366, "height": 800})
    page.emulate_media(color_scheme="light")
    page.goto(address)
    assert serious_faults(page) == []
    page.set_viewport_size({"width": PHONE, "height": 800})
    page.emulate_media(color_scheme="dark")
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
