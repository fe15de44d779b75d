"""Pasting results into the console, and teaching it a wording."""

from io import BytesIO

import pytest
from playwright.sync_api import expect

import sheetsync
from sheetsync.console.guard import MOST_MB
from sheetsync.workbook.pasted.wording import USUAL
from tests.console import test_bouts
from tests.console.test_bouts import results
from tests.console.test_every_page import serious_faults
from tests.support.browser import LAPTOP, PHONE
from tests.support.console import Gyoji, browsing, served
from tests.support.sheet import Sheet
from tests.workbook.pasted.test_pasted_text import as_json

sheet, book = test_bouts.sheet, test_bouts.book
AOI = "Aoi defeats Beni by Yorikiri in 5 rounds"
TEXT = f"Gyoji Bot — Today at 18:30\r\n{AOI}\r\n<i>gg</i>\r\nDaichi cannot stop Chiyo (O4)"


def paste(gyoji, text="", **more):
    return gyoji.press(gyoji.open("/bouts/paste"), "Read it", {"text": text, **more})


def test_one_button_does_what_the_command_does_and_once(sheet, book, tmp_path):
    gyoji = Gyoji(book)
    page = paste(gyoji, TEXT)
    for told in ("Name and time", "Aoi beat Beni by Yorikiri Day 1", "<i>gg</i> Chatter"):
        assert told in page.text
    gyoji.press(page, "Take 1 result")
    gyoji.press(page, "Take 1 result")
    (tmp_path / "results.txt").write_text(TEXT, "utf-8")
    other = sheet.save(tmp_path / "other.xlsx")
    sheetsync.plan_sync(other, matches=tmp_path / "results.txt").write()
    ours, theirs = Sheet.load(book), Sheet.load(other)
    for tab in ("Matches", "Rikishi", "Ledger"):
        assert ours.rows(tab) == theirs.rows(tab)
    assert len(ours.rows("Runs")) == 1
    assert "1 result is recorded already" in paste(gyoji, TEXT).text


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("results.txt", AOI.encode("utf-16"), "Take 1 result"),
        ("export.json", as_json(AOI).encode(), "Take 1 result"),
        ("bouts.csv", b"Day;East;West;Winner\n1;Aoi;Beni;Aoi", "Take its bouts"),
        ("export.json", as_json(AOI).encode()[:-9], "cut short"),
        ("league.xlsx", b"PK", "not a text file"),
        ("empty.txt", b"", "nothing in it"),
        ("long.txt", b"gg\n" * MOST_MB * 400_000, f"more than {MOST_MB} MB"),
    ],
    ids=range(7),
)
def test_a_file_is_read_or_refused_in_words(book, name, data, told):
    assert told in paste(Gyoji(book), file=(BytesIO(data), name)).text


def test_one_of_two_lines_that_disagree_is_left_out(book):
    gyoji = Gyoji(book)
    page = paste(gyoji, f"Beni defeats Aoi by O4 in 2 rounds\n{AOI}")
    assert ("disagrees with line 1" in page.text, "Take 1" in page.text) == (True, False)
    gyoji.press(gyoji.press(page, "Leave it out", nth=1), "Take 1 result")
    assert results(book)[0] == ("Aoi", "Y1", 5)


def test_a_wording_is_taught_with_no_script_though_excel_had_the_file(book, excel):
    gyoji = Gyoji(book)
    page = gyoji.follow(paste(gyoji, TEXT), "Teach this wording")
    marks = {"mark": ["loser", "", "", "winner", "kimarite"]}
    page = gyoji.press(page, "Show what", marks)
    assert "Chiyo beat Daichi by Oshidashi" in page.text
    excel.touch()
    page = gyoji.press(page, "Add this wording", marks)
    excel.unlink()
    assert "Take 2 results" in gyoji.press(page, "Try again").text
    setting = {row["Setting"]: row["Value"] for row in Sheet.load(book).rows("Settings")}
    assert setting["Match record"] == USUAL + " OR {loser} cannot stop {winner} ({kimarite})"


def test_an_example_with_no_word_in_it_gets_a_page(book):
    gyoji = Gyoji(book)
    assert gyoji.open(paste(gyoji, TEXT).address + "/teach?example=[]").status == 200


def test_every_paste_outlasts_the_console_until_it_is_thrown_away(book):
    gyoji = Gyoji(book)
    first = gyoji.press(paste(gyoji, TEXT), "Leave it out")
    for number in range(12):
        paste(gyoji, f"gg {number}")
    gyoji = Gyoji(book)
    assert "Put it back" in gyoji.open(first.address).text
    page = gyoji.open("/bouts/paste")
    assert page.links[-3][1] == first.address
    gyoji.press(page, "Throw it away", nth=-1)
    assert "no longer kept" in gyoji.open(first.address).text


def test_a_mark_is_changed_by_keyboard_and_shown_at_once(browser, book):
    with served(book) as link, browsing(browser, link) as page:
        page.goto("/bouts/paste")
        page.get_by_label("Messages").fill(TEXT)
        page.get_by_role("button", name="Read it").click()
        suits_everyone(page)
        page.get_by_role("link", name="Teach this wording").first.click()
        page.get_by_label("What Daichi is").press("l")
        page.get_by_label("What Chiyo is").press("w")
        expect(page.locator(".example")).to_contain_text("Chiyo beat Daichi")
        suits_everyone(page)
        page.goto("/bouts/paste")
        suits_everyone(page)


def suits_everyone(page):
    for scheme, width in (("light", LAPTOP), ("dark", PHONE)):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
