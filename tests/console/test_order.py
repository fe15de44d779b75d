"""Rows that have to come before others, and who is named for an edit."""

import openpyxl
import pytest

import sheetsync
from sheetsync.jobs.mahjong.reading import logs_in
from sheetsync.league.problem import Problems
from sheetsync.workbook.master import MasterSheet, everything
from sheetsync.workbook.tabs import mahjong
from tests.app.test_entering import four
from tests.support.console import Gyoji
from tests.support.sheet import Sheet, warnings_of


@pytest.fixture
def path(tmp_path):
    return tmp_path / "league.xlsx"


def prizes():
    sheet = four()
    sheet.event("Aoi", "Ginosho"), sheet.event("Beni", "Kantosho"), sheet.event("Aoi", "Shukunsho")
    sheet.type_in("Events", 2, mine="Ask Beni")
    sheet.sync()
    return sheet


def events_in(path):
    return [(row["Event"], row["Mine"]) for row in Sheet.load(path).rows("Events")]


def test_an_event_is_moved_and_added_before_another_with_no_accident(path):
    gyoji = Gyoji(prizes().save(path))
    form = gyoji.follow(gyoji.open("/tabs/events"), "Shukunsho")
    gyoji.press(form, "Move it")
    page = gyoji.press(form, "Move it")  # A double click.
    assert events_in(path) == [("Shukunsho", ""), ("Ginosho", ""), ("Kantosho", "Ask Beni")]
    page = gyoji.follow(gyoji.follow(page, "Beni wins"), "just before this")
    gyoji.press(gyoji.follow(page, "Shimpan"), "Add")
    assert events_in(path)[2:] == [("Shimpan's Recognition", ""), ("Kantosho", "Ask Beni")]
    assert "accident" not in gyoji.open("/problems").text
    assert sheetsync.plan_repair(path).is_empty


def test_a_reward_is_put_before_the_spec_that_it_pays_for(path):
    sheet = four()
    sheet.edit("Aoi", power=8)
    sheet.event("Aoi", "Spec", "Y1"), sheet.event("Aoi", "Reward", "Kensho 90000, TP 50, Focus 40")
    assert "left out" in str(warnings_of(sheet.ready()))
    gyoji = Gyoji(sheet.save(path))
    gyoji.press(gyoji.follow(gyoji.open("/tabs/events"), "reward"), "Move it")
    plan = sheetsync.plan_ready(path, sheet.basho)
    assert "accident" not in str(warnings_of(plan))
    assert [each.new for each in plan.changes if each.field == "Specs"] == ["Y1"]


def test_a_row_is_moved_in_a_google_sheet(google):
    gyoji = Gyoji(google.host(prizes()))
    page = gyoji.press(gyoji.follow(gyoji.open("/tabs/events"), "Shukunsho"), "Move it")
    page = gyoji.follow(gyoji.follow(page, "Beni wins"), "just before this")
    page = gyoji.press(gyoji.follow(page, "Ginosho"), "Add")
    listed = [words.split()[-2] for words, _ in page.links if " wins " in words]
    assert listed == ["Kantosho", "Ginosho", "Ginosho", "Shukunsho"]  # The latest first.


def test_rows_with_a_formula_are_not_moved(path):
    workbook = openpyxl.load_workbook(prizes().save(path))
    workbook["Events"]["J3"] = "=B3"
    workbook.save(path)
    gyoji, before = Gyoji(path), path.read_bytes()
    page = gyoji.press(gyoji.follow(gyoji.open("/tabs/events"), "Shukunsho"), "Move it")
    assert ("has a formula" in page.text, path.read_bytes()) == (True, before)


def test_a_mahjong_row_goes_into_its_match_and_the_others_stay_at_their_tables(path):
    sheet, seats = four(), "Aoi, Beni, Chiyo, Daichi"
    sheet.add("Mahjong", jungyo="Cup", event="Start", mode="Riichi", who=seats)
    sheet.add("Mahjong", event="Tsumo", who="Aoi", han=5)
    sheet.add("Mahjong", table=2, event="Start", who=seats)
    sheet.add("Mahjong", table=1, event="Tsumo", who="Beni", han=5)
    sheet.add("Mahjong", event="Tsumo", who="Chiyo", han=5)
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.press(gyoji.follow(gyoji.open("/tabs/mahjong"), "Beni wins"), "Move it")
    page = gyoji.follow(gyoji.follow(page, "Chiyo wins"), "just before this")
    gyoji.press(page, "Add", {"Event": "Tsumo", "Who": "Daichi", "Han": "5"})
    book = Sheet.load(path).read(everything).book
    [log] = logs_in(MasterSheet(book, Problems())[mahjong.TAB])
    played = {table: [row[mahjong.WHO] for row in rows[1:]] for table, rows in log.matches}
    assert {table: [*map("".join, who)] for table, who in played.items()} == {
        "Table 1": ["Beni", "Aoi", "Daichi", "Chiyo"],
        "Table 2": [],
    }


def test_runs_names_whoever_edits_the_roster_or_a_setting_even_after_a_run_and_an_undo(path):
    gyoji = Gyoji(prizes().save(path))
    gyoji.desk.gyoji = "Mika"
    gyoji.press(gyoji.open("/tabs/rikishi/change?who=Chiyo"), "Save", {"Heya": "Kita"})
    gyoji.press(gyoji.open("/tabs/settings"), "Save", {"Heya cap": "9"})
    sheetsync.plan_sync(path).write()
    sheetsync.plan_undo(path).write()
    text = gyoji.open("/runs").text
    assert "Mika entered 1 roster edit and 1 setting" in text
    assert "Heya cap set to 9 Chiyo: Heya from nothing to Kita" in text
