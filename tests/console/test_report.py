"""The report's pages in the console, and the story of each number."""

import re
from io import BytesIO
from urllib.parse import urlencode, urljoin
from zipfile import ZipFile

import pytest

import sheetsync
from sheetsync.reports.site.render import Site
from tests.support.console import Gyoji, browsing, served
from tests.support.reporting import MARKUP, before_the_last_day, mischievous, settled, seven
from tests.support.sheet import Sheet


@pytest.fixture
def path(tmp_path):
    return tmp_path / "league.xlsx"


@pytest.fixture
def gyoji(path):
    return Gyoji(settled(seven()).save(path))


@pytest.mark.parametrize("league", [Sheet, seven, before_the_last_day, mischievous])
def test_every_link_among_the_pages_opens_and_writes_nothing(league, path):
    gyoji, before = Gyoji(league().save(path)), path.read_bytes()
    waiting, seen = ["/report/", "/why"], set()
    while waiting:
        response = gyoji.client.get(waiting.pop(), follow_redirects=True)
        assert response.status_code == 200, response.request.url
        if response.mimetype == "text/html":
            assert not re.search("<img|<script>| style=|`|sheetsync check", response.text)
            for link in re.findall(r'href="([^"#]+)', response.text):
                address = urljoin(response.request.path, link.replace("&amp;", "&"))
                if re.match("/report|/why", address) and address not in seen:
                    seen.add(address)
                    waiting.append(address)
    assert path.read_bytes() == before


def test_a_page_is_made_once_and_again_when_the_workbook_changes(gyoji, path, monkeypatch):
    made, render = [], Site._render
    monkeypatch.setattr(Site, "_render", lambda *args: made.append(args[1]) or render(*args))
    assert gyoji.open("/report/health.html").text == gyoji.open("/report/health.html").text
    assert made == ["health.html"]
    sheet = Sheet.load(path)
    sheet.edit("Aoi", fatigue=88)
    sheet.save(path)
    assert "Aoi Fatigue 88 of 100." in gyoji.open("/report/health.html").text


@pytest.mark.parametrize("name", ["Sora", " sōra ", "Aoi"])
def test_any_shikona_of_theirs_leads_to_a_rikishis_page(path, name):
    sheet = settled(seven())
    sheet.edit("Aoi", shikona="Sora")
    page = Gyoji(sheet.save(path)).open("/report/rikishi?" + urlencode({"shikona": name}))
    assert "Sora M1e, Minami" in page.text


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/report/rikishi?shikona=Benni", "Did you mean"),
        ("/report/rikishi/R999.html", "There is no such page"),
        ("/report/csv/nothing.csv", "There is no such page"),
        ("/why?shikona=Benni&field=Focus", "Did you mean"),
        ("/why?shikona=Beni&field=Fatige", "Did you mean"),
        (f"/why?shikona={MARKUP}", MARKUP),
    ],
)
def test_what_is_not_there_is_said(gyoji, address, said):
    page = gyoji.open(address)
    assert (page.status, said in page.text) == (404, True)


def test_a_number_leads_to_its_story_with_a_hand_edit_in_it(path):
    sheet = settled(seven())
    sheet.edit("Aoi", fatigue=77)
    gyoji = Gyoji(sheet.save(path))
    story = gyoji.follow(gyoji.open("/report/rikishi?shikona=Aoi"), "77")
    assert "Fatigue today 77 Aki 2024 M1e, 3-0, Yusho Hand edit since the last run" in story.text
    assert "+72 5 → 77 Basho completed run 1" in story.text
    assert "less 25 at fatigue 77" in gyoji.follow(story, "Injury Threshold").text


def test_a_story_tells_what_did_not_happen(gyoji):
    story = gyoji.press(gyoji.open("/why?field=training"), "Show the story", {"shikona": "cha"})
    assert "What did not happen. No training roll" in story.text


def test_the_downloads_are_the_files_of_the_written_report(gyoji, path, tmp_path):
    out = sheetsync.report(path, tmp_path / "out").index.parent
    written = {each.relative_to(out).as_posix(): each for each in out.rglob("[!.]*.*")}
    with ZipFile(BytesIO(gyoji.client.get("/report/report.zip").data)) as files:
        assert set(files.namelist()) == {f"report/{name}" for name in written}
        assert files.read("report/index.html") == written["index.html"].read_bytes()
    for name in ("csv/ledger.csv", "announcements.txt"):
        assert gyoji.client.get(f"/report/{name}").data == written[name].read_bytes()
    assert "Makuuchi yusho: Aoi (M1e) 3-0" in gyoji.open("/report/share").text


def test_a_lagging_sync_is_a_link_and_there_is_no_worksheet_yet(path):
    gyoji = Gyoji(seven().save(path))
    assert ("Sync", "/jobs/sync") in gyoji.open("/report/").links
    assert "until the basho is settled" in gyoji.open("/report/banzuke-worksheet.xlsx").text


@pytest.mark.parametrize("address", ["/report/", "/report/report.zip", "/why?shikona=Aoi"])
def test_a_workbook_with_errors_leads_to_the_problems(path, address):
    page = Gyoji(Sheet().rikishi("Aoi", "M1e", kensho="lots").save(path)).open(address)
    assert '"lots"' in page.text
    assert ("Go to the problems", "/problems") in page.links


def test_an_empty_league_is_told_what_to_do(path):
    assert ("Add rikishi", "/tabs/rikishi") in Gyoji(Sheet().save(path)).open("/report/").links


def test_a_google_sheet_gives_the_same_pages(gyoji, google):
    hosted = Gyoji(google.host(settled(seven())))
    for address in ("/report/hoshitori.html", "/why?shikona=Aoi&field=Kensho"):
        ours, theirs = (each.open(address).html.partition("<h1>")[2] for each in (gyoji, hosted))
        assert ours.partition("</main>")[0] == theirs.partition("</main>")[0]


def test_the_script_works_under_the_consoles_policy(browser, path):
    with served(settled(seven()).save(path)) as link, browsing(browser, link) as page:
        page.goto("/report/hoshitori.html?rank=Juryo")
        assert page.locator("tbody .who:visible").all_inner_texts() == ["Dai", "Ebi"]
        page.locator("td a:visible").first.click()
        assert page.locator("tr:target").inner_text().split()[:4] == ["1", "Ebi", "J1w", "Win"]
