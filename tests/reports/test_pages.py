"""The report's pages, in a browser."""

import re
from itertools import pairwise
from operator import mul

import pytest
from playwright.sync_api import expect

import sheetsync
from sheetsync.reports.site.render import MENU
from tests.support.browser import PHONE, chromium
from tests.support.jungyo import Parlour
from tests.support.reporting import LONG, MARKUP, before_the_last_day, mischievous, paste, settled
from tests.support.sheet import Sheet

PAGES = [*MENU, "rikishi/R002.html"]
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def fifteen_days():
    sheet = Sheet()
    for key, shikona, rank, heya, marks in (
        ("R001", LONG, "Y1e", "Kita", "ooooooooooxxxxF"),
        ("R002", "Ōumi", "M2e", "Minami", "oooooooooooxxxx"),
        ("R003", "Beni", "M9e", "Kita", "ooxxxxxxxxxxxxL"),
        ("R004", "Aoi", "M10e", "Nishi", "oooooooooxxxxxx"),
        ("R005", "Dai", "J1e", "Minami", "ooooooooxxxxxxx"),
    ):
        sheet.rikishi(shikona, rank, id=key, heya=heya).record(shikona, marks)
    sheet.bout("Playoff", "Ōumi", LONG, kimarite="O4")
    paste(sheet, "Natsu 2024", "Ōumi J1e 12-3")
    paste(sheet, "Nagoya 2024", f"{LONG} Y1e 9-6", "Aoi M3e 4-11", "Ōumi M11e 11-4")
    return settled(sheet)


def hard_cases():
    sheet = Sheet().rikishi("Fuji", "", status="Amateur", gauntlet="6 wins")
    for shikona, rank, wins in (("Ozu", "O1e", 6), ("Aoi", "S1e", 11), ("Aoiyama", "M1e", 7)):
        sheet.rikishi(shikona, rank).record(shikona, ("o" * wins).ljust(15, "x"))
    sheet.rikishi("Beni", "M2e").record("Beni", "ooooooooxxxxxxx")
    settled(paste(sheet, "Nagoya 2024", "Ozu O1e 9-6", "Aoi S1e 11-4")).edit(
        "Beni", shikona="Akane", heya="Higashi"
    )
    return sheet


def two_tables():
    guests = f"Ema, {MARKUP} (guest), {'W' * 70} (guest), Fuji no Yama"
    sheet = Parlour().four_rounds().start("Riichi", guests, table=2)
    return sheet.log("Tsumo", MARKUP, han=1, fu=30)


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    leagues = {
        "settled": fifteen_days,
        "mid-basho": before_the_last_day,
        "odd": mischievous,
        "cases": hard_cases,
        "jungyo": two_tables,
    }
    return {
        name: sheetsync.report(league(), tmp_path_factory.mktemp(name)).index.parent
        for name, league in leagues.items()
    }


@pytest.fixture(scope="module")
def tab():
    with chromium() as tab:
        yield tab


@pytest.fixture
def visit(tab, reports):
    """Any test that opens a page fails on a console error or a network request."""
    tab.faults.clear()
    yield lambda page, league="settled", **how: tab.open(reports[league] / page, **how)
    assert tab.faults == []


def names(page):
    return page.locator("tbody th:visible a:not(.record)").all_inner_texts()


def sort_by(page, heading):
    page.get_by_role("button", name=heading).first.click()
    return page.locator("table.sortable").first.locator("tbody th").all_inner_texts()


@pytest.mark.parametrize("league", ["settled", "mid-basho", "odd"])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_loads_cleanly_and_does_not_scroll_sideways_on_a_phone(visit, name, league):
    page = visit(name, league, width=PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.locator("h1").is_visible()
    assert page.evaluate(OVERFLOW) == 0
    assert page.locator("img, body script").count() == 0


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_the_paper_and_prints_dark_on_white(visit, name):
    portrait = name == "banzuke.html" or name.startswith("rikishi")
    page = visit(name, width=710 if portrait else 970, media="print", scheme="dark")
    assert page.evaluate(OVERFLOW) == 0
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert page.locator("nav").is_hidden()


def test_the_page_follows_dark_mode(visit):
    paper = "getComputedStyle(document.body).backgroundColor"
    assert visit("index.html", scheme="dark").evaluate(paper) != visit("index.html").evaluate(paper)


@pytest.mark.parametrize(
    ("name", "heading", "first", "second"),
    [
        ("index.html", "Shikona", ["Aoi", "Beni", LONG, "Ōumi"], ["Ōumi", LONG, "Beni", "Aoi"]),
        ("index.html", "Rank", [LONG, "Ōumi", "Beni", "Aoi"], ["Aoi", "Beni", "Ōumi", LONG]),
        ("index.html", "W-L-A", [LONG, "Ōumi", "Aoi", "Beni"], ["Beni", "Aoi", LONG, "Ōumi"]),
        # By rank, and with Beni, who had none, last both ways.
        ("index.html", "Nagoya", [LONG, "Aoi", "Ōumi", "Beni"], ["Ōumi", "Aoi", LONG, "Beni"]),
        ("records.html", "Losses", ["Kita", "Minami", "Nishi"], ["Nishi", "Minami", "Kita"]),
        ("rikishi/R002.html", "Wins", ["Makunoumi", LONG], [LONG, "Makunoumi"]),
    ],
)
def test_a_heading_sorts_and_then_reverses(visit, name, heading, first, second):
    page = visit(name)
    assert sort_by(page, heading) == first
    assert sort_by(page, heading) == second
    is_numbers = heading in ("W-L-A", "Losses", "Wins")  # They began with the largest.
    arrow = page.locator("[aria-sort]").first.get_attribute("aria-sort")
    assert arrow == ("ascending" if is_numbers else "descending")


def test_money_sorts_as_numbers(visit):
    page = visit("health.html")
    sort_by(page, "Kensho earned")
    shown = page.locator("tbody td:nth-child(3) a").all_inner_texts()
    amounts = [int(each.replace(",", "")) for each in shown]
    assert amounts == sorted(amounts, reverse=True)
    assert amounts[0] > 999 > amounts[-1]
    assert page.locator("[aria-sort=descending]").inner_text() == "Kensho earned"


@pytest.mark.parametrize(
    ("name", "typed", "found"),
    [
        ("index.html", "OUMI", ["Ōumi"]),
        ("hoshitori.html", "oumi", ["Ōumi"]),
        ("hoshitori.html", "da", ["Dai"]),  # Though it is in Oshidashi too.
        ("index.html", "Maegashira", ["Ōumi", "Beni", "Aoi"]),
        ("index.html", "juryo", ["Dai"]),
        ("health.html", "Juryo", ["Dai"]),
        ("hoshitori.html", "sanyaku", [LONG]),
        ("index.html", "M10", ["Aoi"]),
        ("index.html", "maegashira makekoshi", ["Beni"]),
        ("index.html", " kita  m9e ", ["Beni"]),
        ("hoshitori.html", "oshidashi", [LONG, "Ōumi"]),
        ("health.html", "ben", ["Beni"]),
    ],
)
def test_search_gives_just_those_whom_every_word_fits(visit, name, typed, found):
    page = visit(name)
    page.get_by_role("searchbox").fill(typed)
    assert sorted(names(page)) == sorted(found)
    page.get_by_role("searchbox").fill("zzz")
    assert page.get_by_text("Nobody matches.").is_visible()
    page.get_by_role("searchbox").fill("")
    assert len(names(page)) == 5


def test_a_name_that_looks_like_html_is_found_and_followed_as_text(visit):
    page = visit("index.html", "odd")
    page.get_by_role("searchbox").fill("onerror 1-0")
    page.locator("tbody th:visible a").click()
    assert page.locator("h1").inner_text().startswith(MARKUP)


def test_the_hoshitori_has_a_star_a_day_and_one_for_the_playoff(visit):
    row = visit("hoshitori.html").locator("tbody tr").first
    stars = row.locator(".star").evaluate_all("stars => stars.map(each => each.ariaLabel)")
    assert stars == [*["Win"] * 10, *["Loss"] * 4, "Win by forfeit", "Loss"]
    assert row.locator("td").last.inner_text().split() == ["Ōumi", "Oshidashi"]


def test_a_phone_shows_every_star_at_once_and_the_opponents_on_request(visit):
    page = visit("hoshitori.html", width=PHONE)
    assert page.locator(".scroll").first.evaluate("each => each.scrollWidth <= each.clientWidth")
    assert page.locator(".detail").first.is_hidden()
    stars = [each.bounding_box() for each in page.locator("tbody tr").first.locator(".star").all()]
    assert all(a["x"] + a["width"] < b["x"] < PHONE for a, b in pairwise(stars))
    page.get_by_label("Opponents and kimarite").check()
    assert page.locator(".detail").first.is_visible()


@pytest.mark.parametrize("font", ["serif", "sans-serif", "monospace"])
@pytest.mark.parametrize("width", [PHONE, 660])
def test_a_long_name_keeps_to_one_line_on_the_banzuke(tab, tmp_path, font, width):
    sheet = Sheet()
    for number, shikona in enumerate((LONG, "Momomomoyama", "Iiii", "琴貴景之海大乃国"), 1):
        sheet.rikishi(shikona, f"Y{number}e", heya="Minami")
    sheetsync.report(sheet, tmp_path)
    with (tmp_path / "report.css").open("a") as styles:
        styles.write(f":root {{ --serif: {font}; }}")
    links = tab.open(tmp_path / "banzuke.html", width).locator(".banzuke a")
    assert links.evaluate_all("all => all.map(each => each.getClientRects().length)") == [1] * 4


def test_the_mahjong_page_unfolds_a_match_and_fits_a_phone(visit):
    page = visit("mahjong.html", "jungyo", width=PHONE)
    assert names(page)[0] == "Chie"
    assert page.get_by_text("Beni pays Chie 16,000").is_visible()
    page.get_by_text("Table 2").click()
    assert page.get_by_text(f"Tsumo by {MARKUP}").is_visible()
    assert page.evaluate(OVERFLOW) == 0


def test_a_rikishis_page_charts_the_climb_and_tells_each_numbers_story(visit):
    page = visit("rikishi/R002.html")
    assert page.locator(".chart .rank").all_text_contents() == ["J1e", "M11e", "M2e"]
    first, second, third = (each.bounding_box() for each in page.locator(".chart circle").all())
    assert first["x"] < second["x"] < third["x"]
    assert first["y"] > second["y"] > third["y"]
    page.locator(".figures div", has_text="Kensho").get_by_role("link").click()
    expect(page.locator("#story-kensho").get_by_text("Makuuchi yusho")).to_be_in_viewport()


def test_a_case_is_found_by_its_name_and_a_shikona_is_no_part_of_a_longer_one(visit):
    page = visit("index.html", "cases")
    for typed, found in {
        "ozeki run": ["Aoi"],
        "Ozeki-run": ["Aoi"],
        "Ozeki": ["Ozu"],
        "ozeki 1 east": ["Ozu"],
        "O 1": ["Ozu"],
        "kadoban, newcomer,": ["Ozu", "Fuji"],
        "yokozuna run": [],
        "kadoban": ["Ozu"],
        "newcomer": ["Fuji"],
        "aoi": ["Aoi"],
        "aoiy": ["Aoiyama"],
        "Beni": ["Akane"],
        "Higashi": ["Akane"],
    }.items():
        page.get_by_role("searchbox").fill(typed)
        assert names(page) == found, typed
    page.get_by_role("link", name="Kadoban").click()
    page.wait_for_load_state()
    assert names(page) == ["Ozu"]


def test_filter_and_sort_are_in_the_address_and_back_undoes_each(visit):
    page = visit("index.html")
    page.get_by_label("Rank", exact=True).select_option("Maegashira")
    page.get_by_role("searchbox").press_sequentially("i")
    sort_by(page, "Shikona")
    page.get_by_role("link", name="Aoi").last.click()
    page.wait_for_load_state()
    for step, shown in (
        (page.go_back, ["Aoi", "Beni", "Ōumi"]),
        (page.reload, ["Aoi", "Beni", "Ōumi"]),
        (page.go_back, ["Ōumi", "Beni", "Aoi"]),
        (page.go_back, ["Ōumi", "Beni", "Aoi"]),
        (page.go_back, [LONG, "Ōumi", "Beni", "Aoi", "Dai"]),
    ):
        step()
        expect(page.locator("tbody th:visible a")).to_have_text(shown)
    assert page.get_by_role("searchbox").input_value() == ""


def test_an_opponent_leads_to_that_bout_and_a_rivalry_to_all_of_theirs(visit):
    page = visit("hoshitori.html")
    page.locator("tbody tr").first.locator("td").last.get_by_text("Ōumi").click()
    bout = page.locator("tr:target")
    expect(bout).to_be_in_viewport()
    assert bout.inner_text().split() == ["Playoff", "Ōumi", "M2e", "Loss", "Oshidashi"]
    page.get_by_role("link", name="1 bout", exact=True).click()
    expect(page.locator(".bouts tbody tr:visible")).to_have_count(1)


@pytest.mark.parametrize("width", [PHONE, 900, 1366])
@pytest.mark.parametrize("name", PAGES)
def test_no_name_is_cut_short_and_a_phone_has_no_table_to_scroll(visit, name, width):
    page = visit(name, width=width)
    for box in page.locator("#detailed").all():
        box.check()
    clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).length"
    assert page.locator(".detail, tbody th").evaluate_all(clipped) == 0
    assert width > PHONE or page.locator(".scroll").evaluate_all(clipped) == 0


@pytest.mark.parametrize("width", [900, 1366])
def test_the_keyboard_never_stops_under_a_heading_or_the_first_column(visit, width):
    page = visit("health.html", width=width)
    page.set_viewport_size({"width": width, "height": 260})
    page.locator("tbody a").last.focus()
    is_seen = """() => {
        const box = document.activeElement.getClientRects()[0];
        return document.activeElement.contains(document.elementFromPoint(box.x + 2, box.y + 2));
    }"""
    for _ in range(page.locator("tbody a").count() - 1):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(is_seen)


def test_in_the_dark_both_stars_stand_out(visit):
    def light(part):
        colour = part.evaluate("each => getComputedStyle(each).backgroundColor")
        shares = (int(each) / 255 for each in re.findall(r"\d+", colour))
        linear = (((each + 0.055) / 1.055) ** 2.4 if each else 0 for each in shares)
        return 0.05 + sum(map(mul, linear, (0.2126, 0.7152, 0.0722)))

    table = visit("hoshitori.html", scheme="dark").locator(".hoshitori")
    win, mat, loss = (light(table.locator(each).first) for each in (".win", ".mat", ".loss"))
    assert min(win / mat, mat / loss) > 4
