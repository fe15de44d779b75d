"""The Bouts page with no script, and then by keyboard, mouse and touch."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

import sheetsync
from sheetsync.app import League, Slohyo, this_user
from sheetsync.app.bouts import ScheduleOf
from sheetsync.console.book import Book
from sheetsync.console.pages.bouts import outbox
from tests.app.test_entering import adopt, bout, enter
from tests.conftest import ROOT
from tests.console.test_every_page import serious_faults
from tests.support import their_way
from tests.support.console import Gyoji, browsing, served
from tests.support.sheet import BASHO, BOT, Sheet
from tests.support.stand_in.schema import ApiError

NAMES = ("Aoi", "Beni", "Chiyo", "Daichi", "<b>Eiji", "富士")


@pytest.fixture
def sheet():
    """Days 1 and 2 are on the torikumi."""
    sheet = Sheet()
    for number, name in enumerate(NAMES, 1):
        sheet.rikishi(name, f"M{number}e", focus=10)
    for day, order in ((1, NAMES), (2, (*NAMES[1:], NAMES[0]))):
        for east, west in zip(order[::2], order[1::2], strict=True):
            sheet.bout(day, east, west, winner="")
    return sheet


@pytest.fixture
def book(sheet, tmp_path):
    return sheet.save(tmp_path / "league.xlsx")


def results(book, names=("Winner", "Kimarite", "Rounds")):
    rows = Sheet.load(book).rows("Matches")
    return [tuple(row.get(name, "") for name in names) for row in rows]


def won(gyoji, page, side, kimarite="", **more):
    return gyoji.press(page, "Save", {"Winner": side, "Kimarite": kimarite, **more})


def test_each_save_opens_the_next_bout_and_then_the_next_day(book):
    gyoji = Gyoji(book)
    page = won(gyoji, gyoji.open("/bouts"), "West", "yorikiri", Rounds="5")
    assert "Saved. Day 1: Beni beat Aoi" in page.text
    page = won(gyoji, won(gyoji, page, "Neither"), "West", "F")
    assert results(book)[:3] == [("Beni", "Y1", 5), ("", "L", ""), ("富士", "F", "")]
    assert ("Day 2 Aki 2024" in page.text, "Beni M2e 1-0" in page.text) == (True, True)
    assert "Day 2 Aki 2024" in gyoji.open("/bouts").text
    assert "<b>Eiji" not in page.html


def test_a_form_sent_twice_writes_once_and_a_stale_one_overwrites_nothing(book):
    gyoji = Gyoji(book)
    stale = gyoji.open("/bouts")
    won(gyoji, stale, "East", "Y1")
    won(gyoji, stale, "East", "Y1")
    assert len(results(book, ["Sheetsync Entry"])[0][0].split()) == 1
    page = won(gyoji, stale, "West", "O4")
    assert "now has Winner Aoi and Kimarite Y1" in page.text
    assert results(book)[0] == ("Aoi", "Y1", "")
    page = gyoji.press(page, "Save")
    assert (results(book)[0], "not saved" in page.text.lower()) == (("Beni", "O4", ""), False)


def test_a_refused_result_comes_back_with_all_that_was_typed(book):
    gyoji = Gyoji(book)
    page = won(gyoji, gyoji.open("/bouts"), "East", "T2", **{"West Injuries": "Powr 2"})
    assert 'Did you mean "Power"?' in page.text
    gyoji.press(page, "Save", {"West Injuries": "Power 2", "East Fatigue Dice": "1"})
    names = ("Winner", "Kimarite", "West Injuries", "East Fatigue Dice")
    assert results(book, names)[0] == ("Aoi", "T2", "Power 2", 1)


def test_a_result_is_moved_cleared_and_removed(sheet, tmp_path):
    sheet.bout("Tuesday", "Aoi", "Benu", kimarite="Y1")
    gyoji = Gyoji(book := sheet.save(tmp_path / "league.xlsx"))
    page = gyoji.follow(gyoji.open("/bouts?day=none"), "Benu")
    page = gyoji.press(page, "Save", {"Day": "3", "West": "Beni"})
    assert results(book, ("Day", "West", "Winner"))[-1] == (3, "Beni", "Aoi")
    page = gyoji.press(gyoji.follow(page, "Beni"), "Clear the result")
    assert results(book, ("Day", "West", "Winner"))[-1] == (3, "Beni", "")
    page = gyoji.press(page, "Remove the bout")
    assert ("Pair block 1", "/jobs/torikumi?block=1") in page.links


def test_a_playoff_against_a_bot_is_added(book):
    gyoji = Gyoji(book)
    page = gyoji.follow(gyoji.open("/bouts?day=playoff"), "Add a bout")
    page = gyoji.press(page, "Add the bout", {"East": "Aoo", "West": BOT, "Winner": "East"})
    page = gyoji.press(page, "Add the bout", {"East": "Aoi"})
    assert results(book, ("Basho", "Day", "Winner"))[6:] == [(BASHO, "Playoff", "Aoi")]
    assert f"Aoi (M1e) v {BOT} (bot)" in page.text


def test_a_playoff_of_three_leads_to_its_next_round(tmp_path):
    sheet = Sheet(days=1)
    for number, name in enumerate(NAMES[:3], 1):
        sheet.rikishi(name, f"M{number}e").record(name, "o")
    sheet.bout("Playoff", "Beni", "Chiyo", kimarite="Y1")
    gyoji = Gyoji(sheet.save(tmp_path / "league.xlsx"))
    page = gyoji.follow(gyoji.open("/bouts?day=Playoff"), "Pair another round")
    assert "Aoi v Beni" in page.text


def test_the_second_of_two_playoffs_that_look_the_same_is_corrected(sheet, tmp_path):
    for _ in range(2):
        sheet.bout("Playoff", "Aoi", "Beni", kimarite="Y1")
    gyoji = Gyoji(book := sheet.save(tmp_path / "league.xlsx"))
    links = gyoji.open("/bouts?day=Playoff").links
    second = gyoji.open([address for _, address in links if "bout=" in address][1])
    won(gyoji, second, "West", "O4")
    assert results(book)[6:] == [("Aoi", "Y1", ""), ("Beni", "O4", "")]


def test_results_wait_in_order_while_excel_has_the_file(book, excel):
    excel.touch()
    gyoji = Gyoji(book)
    page = gyoji.open("/bouts")
    for side in ("East", "West", "East", "West"):
        page = won(gyoji, page, side, "Y1")
    page = won(gyoji, gyoji.follow(gyoji.open("/bouts?day=1"), "Aoi"), "West", "O4")
    assert "5 results are kept" in page.text
    excel.unlink()
    gyoji = Gyoji(book)  # The console has been closed meanwhile.
    gyoji.press(gyoji.open("/bouts"), "Try again")
    assert [each[0] for each in results(book)] == ["Beni", "Daichi", "<b>Eiji", "Chiyo", "", ""]
    times = [each[0] for each in results(book, ["Fought"])]
    assert times[0] < times[3]


def test_results_wait_while_google_is_down(sheet, google):
    def down(*_):
        raise ApiError(500, "Injected")

    gyoji, link = Gyoji(), google.host(sheet)
    gyoji.desk.open(Book(link), League(link, max_age=0))
    page, up, google.meddle = gyoji.open("/bouts"), google.meddle, down
    page = won(gyoji, won(gyoji, page, "East"), "West")
    google.meddle = up
    assert "2 results are kept" in page.text
    assert "2 of 3 fought" in gyoji.press(page, "Try again").text


def test_a_read_only_console_has_no_form(book):
    page = Gyoji(book, read_only=True).open("/bouts")
    assert not any(form.buttons for form in page.forms)
    assert any(address == "/jobs/odds?east=Aoi&west=Beni" for _, address in page.links)


def test_a_viewer_of_a_google_sheet_keeps_what_they_entered(sheet, google):
    gyoji = Gyoji(google.host(sheet))
    google.books["master"].role = "viewer"
    assert "1 result is kept" in won(gyoji, gyoji.open("/bouts"), "East").text


def test_no_message_names_a_row_or_a_cell(sheet, tmp_path):
    sheet.type_in("Matches", 1, winner="Aoi")
    sheet.bout(2, "Beni", BOT)
    gyoji = Gyoji(sheet.save(tmp_path / "league.xlsx"))
    adding, pasting = gyoji.open("/bouts/add"), gyoji.open("/bouts/paste")
    lines = "Beni defeats Aoi by Y1 in 2 rounds\nDay 5: Chiyo defeats Daichi by Y1 in 2 rounds"
    pages = {
        "already: Beni v Chiyo": gyoji.open("/bouts?day=2"),
        "already: Aoi v Beni": gyoji.press(adding, "Add the", {"East": "Aoi", "West": BOT}),
        "open it on its day": gyoji.press(
            adding, "Add the", {"East": "Aoi", "West": "Beni", "Winner": "West"}
        ),
        "disagrees with what is recorded": gyoji.press(pasting, "Read it", {"text": lines}),
    }
    for told, page in pages.items():
        assert told in page.text
        assert not re.search(r"\brow\b|Matches [A-Z][0-9]", page.text)


def test_synced_results_of_two_basho_are_corrected_and_taken_for_no_accident(tmp_path):
    book = shutil.copyfile(ROOT / "tests/fixtures/format-1.xlsx", tmp_path / "league.xlsx")
    gyoji = Gyoji(book)
    for basho in ("Nagoya 2024", "Aki 2024"):
        for day in (1, 2, 3):
            page = gyoji.open(f"/bouts?basho={basho}&day={day}")
            page = gyoji.press(gyoji.follow(page, "Aoi"), "Clear the result")
            assert "not the current" not in page.text
    assert not [each for each in sheetsync.check(book).problems if "accident" in each.message]


def test_a_hoshitori_keeps_its_winners_and_a_bout_of_it_gains_details(tmp_path):
    adopt(sheet := their_way.as_hoshitori(their_way.league()))
    gyoji = Gyoji(book := sheet.save(tmp_path / "league.xlsx"))
    bout = gyoji.desk.ask(ScheduleOf()).days[0].bouts[0]
    page = gyoji.open(f"/bouts?bout={bout.key}")
    assert "only reads that tab" in page.text
    gyoji.press(page, "Save", {"Rounds": "7"})
    assert results(book, ("Winner", "Rounds")) == [(bout.cells["Winner"], 7)]
    assert Sheet.load(book).errors() == []


def test_a_slohyos_result_is_marked_until_a_live_one_takes_its_place(book):
    league = League(book)
    league.apply(league.propose(Slohyo(deadline=1), this_user()))
    sheetsync.plan_sync(book).write()
    gyoji = Gyoji(book)
    page = gyoji.open("/bouts?day=1")
    assert page.text.count("A slohyo decided this") == 3
    page = won(gyoji, gyoji.press(gyoji.follow(page, "Aoi"), "Clear the result"), "West", "R")
    assert gyoji.open("/bouts?day=1").text.count("A slohyo decided this") == 2
    assert (results(book)[0], sheetsync.check(book).has_errors) == (("Beni", "R", ""), False)


@pytest.fixture
def page(browser, book):
    with served(book) as link, browsing(browser, link, has_touch=True) as page:
        page.goto("/bouts")
        yield page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page, count):
    expect(page.locator("#standing")).to_contain_text(count, timeout=20_000)
    expect(page.get_by_text("Saving…")).to_have_count(0)


def test_a_usual_result_takes_four_keys_and_five_with_its_rounds(page, book):
    page.evaluate("window.keys = 0; addEventListener('keydown', () => keys++, true)")
    press(page, "e y 1 Enter")
    saved(page, "1 of 3")
    assert page.evaluate("keys") == 4
    expect(page.locator("li:has(:focus)")).to_contain_text("Chiyo")
    press(page, "w o 4 5 Enter")
    saved(page, "2 of 3")
    assert (page.evaluate("keys"), results(book)[:2]) == (
        9,
        [("Aoi", "Y1", ""), ("Daichi", "O4", 5)],
    )
    press(page, "+")
    assert serious_faults(page) == []


def test_no_key_is_lost_or_misplaced_while_saves_are_slow(page, book, monkeypatch):
    may_write, write = threading.Event(), League.enter
    monkeypatch.setattr(League, "enter", lambda *all: may_write.wait() and write(*all))
    held = []
    page.route("**/bouts?*day=2", held.append, times=1)
    try:
        press(page, "e y 1 Enter Enter w y o r i 1 2 Enter l Enter")
        press(page, "w k 9 Backspace 2 4 Enter e f Enter")  # Day 2 has not come yet.
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
        expect(page.locator("h1")).to_contain_text("Day 2")
    finally:
        may_write.set()
    saved(page, "2 of 3")
    assert results(book) == [
        *(("Aoi", "Y1", ""), ("Daichi", "Y1", 12), ("", "L", "")),
        *(("Chiyo", "K2", 4), ("Daichi", "F", ""), ("", "", "")),
    ]


def test_the_next_day_comes_to_show_the_records_of_the_day_before(page, monkeypatch):
    may_write, write = threading.Event(), League.enter
    monkeypatch.setattr(League, "enter", lambda *all: may_write.wait() and write(*all))
    try:
        press(page, "e y 1 Enter e y 1 Enter e y 1 Enter")
        expect(page.locator("h1")).to_contain_text("Day 2")
    finally:
        may_write.set()
    expect(page.locator(".record", has_text="0-0")).to_have_count(0, timeout=20_000)
    expect(page.locator("#editor .record").first).to_have_text("0-1")


def test_caps_lock_an_ime_and_a_slip_enter_what_was_meant(page, book):
    press(page, "E O S H I 4 Enter e ArrowRight")
    page.keyboard.insert_text("\uff59\uff11\uff15")
    press(page, "Enter e w k 1 Enter")
    expect(page.locator("#hint")).to_contain_text('"wk1" is not in the list')
    press(page, "Escape w k 1 Enter")
    expect(page.locator("h1")).to_contain_text("Day 2")
    press(page, "e z z Enter Enter e i z o r i 6 Enter")
    saved(page, "2 of 3")
    assert results(book)[:5] == [
        *(("Aoi", "O4", 4), ("Daichi", "Y1", 5), ("富士", "K1", ""), ("Beni", "zz", "")),
        ("Daichi", "izori", 6),
    ]


@pytest.mark.parametrize("leaving", ["by a link", "by closing"])
def test_results_gather_between_writes_to_google(browser, sheet, google, monkeypatch, leaving):
    monkeypatch.setattr(outbox, "_GOOGLE_REST", 600)
    with served(sheet_link := google.host(sheet)) as link, browsing(browser, link) as page:
        page.goto("/bouts")
        press(page, "e y 1 Enter")
        saved(page, "1 of 3")
        press(page, "e y 1 Enter e y 1 Enter e y 1 Enter")
        expect(page.locator("h1")).to_contain_text("Day 2", timeout=20_000)
        page.evaluate("keeping")
        assert google.count("write") == 1
        if leaving == "by a link":
            page.get_by_role("link", name="Paste").click()
        else:
            page.goto("about:blank")
        for _ in range(400):
            if google.count("write") < 2 or google.calls[-1].kind != "read":
                page.wait_for_timeout(50)
    assert (google.count("write"), League(sheet_link).ask(ScheduleOf()).unsynced) == (2, 4)


def test_a_result_entered_elsewhere_shifts_nothing(page, book):
    enter(book, bout("other", 1, "Chiyo", "Daichi"))
    press(page, "e y 1 Enter")
    saved(page, "2 of 3")
    press(page, "w o 4 Enter")
    expect(page.locator("#outbox")).to_contain_text("now has Winner Chiyo")
    assert [each[0] for each in results(book)[:3]] == ["Aoi", "Chiyo", ""]


def test_by_touch_and_mouse_while_excel_has_the_file(page, book, excel):
    excel.touch()
    page.locator(".side", has_text="Beni").tap()
    page.get_by_role("button", name="Oshidashi").tap()
    page.get_by_role("button", name="Save").tap()
    page.get_by_role("link", name="富士").click()
    page.locator(".side", has_text="Eiji").click()
    press(page, "n 1")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.locator("#outbox")).to_contain_text("2 results are kept")
    excel.unlink()
    saved(page, "2 of 3")
    assert [each[:2] for each in results(book)[:3]] == [("Beni", "O4"), ("", ""), ("<b>Eiji", "N1")]
