"""Each job's preview, and its one button."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.console import Gyoji, browsing, served
from tests.support.jungyo import Parlour
from tests.support.sheet import Sheet
from tests.support.stand_in.schema import ApiError


def runs(book):
    return [row["Job"] for row in Sheet.load(book).rows("Runs")]


@pytest.fixture
def unpaired(tmp_path):
    sheet = Sheet(days=3)
    for number, name in enumerate(["Aoi", "Beni", "Chie", "Dai"], 1):
        sheet.rikishi(name, f"M{number}e")
    return sheet.save(tmp_path / "league.xlsx")


def test_a_sync_is_shown_by_rikishi_with_reasons_and_then_written(book, small):
    gyoji = Gyoji(book)
    page = gyoji.open("/jobs/sync")
    assert all(each.why in page.text for each in small.plan().changes)
    assert "Fatigue +" in page.text
    assert runs(book) == []
    done = gyoji.press(page, "Write the sync")
    assert "Written to league.xlsx" in done.text
    assert "!register Aoi" in done.text
    small.sync()
    assert Sheet.load(book).careers() == small.careers()


def test_only_the_sync_that_settles_a_basho_says_so(tmp_path):
    def says_so():
        page = Gyoji(sheet.save(tmp_path / "league.xlsx")).open("/jobs/sync")
        return "Settles the basho" in page.text

    sheet = Sheet(days=3).rikishi("Aoi").record("Aoi", "oo")
    assert not says_so()
    sheet.sync()
    sheet.record("Aoi", "o", 3)
    assert says_so()
    sheet.sync()
    sheet.event("Aoi", "Ginosho")
    assert not says_so()


def test_looking_twice_does_not_roll_again(book, small):
    gyoji = Gyoji(book)
    first = gyoji.open("/jobs/sync").address
    assert gyoji.open("/jobs/sync").address == first
    small.edit("Aoi", kensho=5)
    small.save(book)
    assert gyoji.open("/jobs/sync").address != first


def test_many_clicks_at_once_write_once(book):
    gyoji = Gyoji(book)
    gyoji.press(gyoji.open("/jobs/sync"), "Write")
    gyoji.press(gyoji.open("/jobs/banzuke"), "Write")
    [form] = (each for each in gyoji.open("/jobs/undo").forms if each.method == "post")
    with ThreadPoolExecutor(4) as clicks:
        sent = clicks.map(lambda _: gyoji.client.post(form.action, data=form.fields), range(4))
    assert {each.status_code for each in sent} == {303}
    assert runs(book) == ["sync", "banzuke", "undo"]


def test_a_stale_undo_in_another_console_does_not_take_back_a_second_run(book):
    one, other = Gyoji(book), Gyoji(book)
    one.press(one.open("/jobs/sync"), "Write")
    one.press(one.open("/jobs/banzuke"), "Write")
    stale = other.open("/jobs/undo")
    one.press(one.open("/jobs/undo"), "Undo it")
    anew = other.press(stale, "Undo it")
    assert "Nothing was written, as the workbook had changed" in anew.text
    assert other.press(stale, "Undo it").address == anew.address
    assert runs(book) == ["sync", "banzuke", "undo"]


def test_a_file_that_is_open_in_excel_keeps_its_preview(book):
    gyoji, marker = Gyoji(book), book.with_name("~$league.xlsx")
    page = gyoji.open("/jobs/sync")
    marker.touch()
    refused = gyoji.press(page, "Write")
    assert ("is open in Excel" in refused.text, refused.address) == (True, page.address)
    marker.unlink()
    assert "Written to" in gyoji.press(refused, "Write").text


def test_a_preview_outlasts_google_being_down(google, small):
    gyoji = Gyoji(google.host(small))
    page, up = gyoji.open("/jobs/sync"), google.meddle

    def down(*_):
        raise ApiError(503, "Down")

    google.meddle = down
    refused = gyoji.press(page, "Write")
    assert "Google" in refused.text
    assert gyoji.open("/jobs/undo").status == 503
    google.meddle = up
    assert "Written to" in gyoji.press(refused, "Write").text


def test_errors_take_the_place_of_the_button(small, tmp_path):
    small.edit("Aoi", focus="lots")
    page = Gyoji(small.save(tmp_path / "league.xlsx")).open("/jobs/sync")
    assert "1 thing has to be mended first" in page.text
    assert "Write the sync" not in page.text


def test_the_torikumi_is_offered_for_discord_only_once_it_is_written(unpaired):
    gyoji = Gyoji(unpaired)
    page = gyoji.open("/jobs/torikumi")
    assert ("Block 1, days 1-3: 6 bouts" in page.text, "Copy" in page.text) == (True, False)
    assert "Copy" in gyoji.press(page, "Write the torikumi").text
    assert "Copy" in gyoji.open("/jobs/torikumi?block=1").text


def test_a_no_show_who_is_not_known_is_asked_for_again(unpaired):
    gyoji = Gyoji(unpaired)
    asked = gyoji.press(gyoji.open("/jobs/torikumi"), "Show the preview", {"no-show": "Bani"})
    assert "Beni" in asked.text
    page = gyoji.press(asked, "Show the preview", {"no-show": "Beni"})
    gyoji.press(page, "Write")
    assert sum(row.get("Kimarite") == "F" for row in Sheet.load(unpaired).rows("Matches")) == 3


def test_a_slohyo_deadline_forfeits(unpaired):
    gyoji = Gyoji(unpaired)
    gyoji.press(gyoji.open("/jobs/torikumi"), "Write")
    page = gyoji.press(gyoji.open("/jobs/slohyo"), "Show the preview", {"deadline": "1"})
    gyoji.press(page, "Write the results")
    assert runs(unpaired) == ["torikumi", "slohyo"]


def test_a_jungyo_is_scored_and_paid(tmp_path):
    book = Parlour().four_rounds().save(tmp_path / "league.xlsx")
    gyoji = Gyoji(book)
    page = gyoji.open("/jobs/mahjong")
    assert "1. Chie" in page.text
    gyoji.press(page, "Write the prizes")
    assert Sheet.load(book).rows("Events")[0]["Shikona"] == "Chie"


def test_odds_are_given_and_a_wrong_name_is_kept(book):
    gyoji = Gyoji(book)
    assert "50.0%" in gyoji.open("/jobs/odds?east=Aoi&west=Beni&spar=on").text
    wrong = gyoji.open("/jobs/odds?east=Aoi&west=Bani")
    assert ("Beni" in wrong.text, wrong.forms[0].fields["west"]) == (True, "Bani")


def test_in_a_browser_back_shows_what_was_written_and_a_message_is_copied(browser, book):
    allowed = ["clipboard-read", "clipboard-write"]
    with served(book) as link, browsing(browser, link, permissions=allowed) as page:
        page.get_by_role("link", name="Settle Aki 2024").click()
        page.get_by_role("button", name="Write the sync").dblclick()
        page.get_by_role("button", name="Copy message 1").click()
        page.get_by_text("Copied").wait_for()
        assert page.evaluate("navigator.clipboard.readText()").startswith("!register Aoi")
        page.get_by_role("link", name="See what is next").click()
        page.wait_for_url(lambda url: "/previews/" not in url)
        page.evaluate("setTimeout(() => history.back())")
        page.get_by_role("heading", name="Written to league.xlsx").wait_for()
    assert runs(book) == ["sync"]


def test_in_a_browser_long_work_shows_its_stage(browser, google, small):
    with served(google.host(small)) as link, browsing(browser, link) as page:
        shown = []
        page.on("console", lambda said: shown.append(said.text))
        page.evaluate(
            "new MutationObserver(() => console.log(busy.textContent))"
            ".observe(busy, {subtree: true, childList: true, characterData: true})"
        )
        google.meddle = lambda _, serve: google.stopping.wait(1.5) or serve()
        page.get_by_role("link", name="Settle Aki 2024").click()
        page.get_by_role("button", name="Write the sync").wait_for()
    assert any(each.startswith("Reading") for each in shown)
