"""Problems are told beside their rows, and mended there."""

import re

import pytest

import sheetsync
from sheetsync.console.book import Book
from tests.app.test_entering import four
from tests.jobs.setup.test_adopt import adopt
from tests.support import their_way
from tests.support.console import Gyoji
from tests.support.sheet import Sheet

CALM = "Nothing stands in the way|All is in order"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "league.xlsx"


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        (lambda s: s.bout(2, "Chiyo", "Daichy"), "Daichi"),
        (lambda s: s.bout(2, "Daichy", "Chiyo"), "Daichi"),
        (lambda s: s.bout(2, "Aoi", east_injuries="Powr 2, Power 1"), "Power 2, Power 1"),
        (lambda s: s.bout(2, "Aoi", commentators="Beni, Chyo"), "Beni, Chiyo"),
        (lambda s: s.edit("Aoi", rank="Maegashria 3 east"), "Maegashira 3 east"),
        (lambda s: s.edit("Aoi", status="Actve"), "Active"),
        (lambda s: s.event("Aoi", "Ginoshoo"), "Ginosho"),
        (lambda s: s.roll("Aoi", "Traning", result=4), "Training"),
        (lambda s: s.setting("Heya capp", 4), "Heya cap"),
    ],
)
def test_a_slip_is_mended_with_one_click(path, slip, meant):
    sheet = four()
    slip(sheet)
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.press(gyoji.open("/problems"), f"Make it “{meant}”")
    assert (page.address, "Did you mean" in page.text) == ("/problems", False)
    assert re.search(CALM, page.text)


def test_a_field_is_mended_on_the_spot_even_if_its_column_is_missing(path):
    sheet = four()
    sheet.edit("Beni", focus="lots")
    sheet.add("Events", shikona="Aoi", event="Joined")
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.open("/problems")
    assert "Beni (M2e) Focus is" in page.text
    mended = [form.fields for form in page.forms]
    page = gyoji.press(
        page, "Save", {"Focus": "99"}, nth=["Focus" in each for each in mended].index(True)
    )
    page = gyoji.press(page, "Save", {"Focus": "9"})
    assert (page.address, Sheet.load(path)["Beni"].focus) == ("/problems", 9)
    assert "Value" in page.forms[0].fields
    assert re.search(CALM, gyoji.press(page, "Save", {"Value": "1"}).text)


def test_a_clash_names_the_other_row_by_its_bout(path):
    sheet = four()
    sheet.bout(2, "Aoi", "Beni"), sheet.bout(2, "Aoi", "Chiyo")
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.open("/problems")
    assert "has a bout on day 2 already: " in page.text
    page = gyoji.press(gyoji.follow(page, "Aoi v Beni, day 2"), "remove it")
    assert re.search(CALM, page.text)


def test_an_accident_leads_to_repair(path, small):
    small.sync()
    del small.tabs["Rikishi"][1]
    page = Gyoji(small.save(path)).open("/problems")
    assert ("See what a repair would do", "/jobs/repair") in page.links
    assert not page.forms


def test_a_fault_in_the_headings_says_where_to_go(path):
    sheet = four()
    sheet.tabs["Rikishi"][0][1] = "Rnak"
    assert "“Rikishi”, in the headings" in Gyoji(sheet.save(path)).open("/problems").text


def test_a_fault_in_a_sign_up_sheet_of_its_own_is_not_mended_in_the_master_sheet(path, tmp_path):
    sheet, answers = four(), Sheet()
    sheet.sign_up("Beni")
    answers.sign_up("Aoy")
    answers.tabs = {"Sign-up": answers.tabs["Sign-up"]}
    book = Book(str(sheet.save(path)), str(answers.save(tmp_path / "answers.xlsx")))
    page = Gyoji(book).open("/problems")
    assert "Aoy's sign-up" in page.text
    assert "ask the player to answer again" in page.text
    assert not page.forms


def test_a_preview_is_planned_again_once_its_problem_is_mended(path):
    sheet = four()
    sheet.bout(2, "Chiyo", "Daichy")
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.open("/jobs/sync")
    assert "Chiyo v Daichy, day 2." in page.text
    page = gyoji.press(gyoji.follow(page, "Mend it"), "Make it")
    assert page.address.startswith("/previews/")
    assert "Daichy" not in page.text


def test_a_fault_in_a_column_that_the_tab_lacks_is_mended_in_that_column(path):
    sheet = four()
    sheet.add("Mahjong", jungyo="Cup", event="Start", who="Aoi, Beni, Chiyo, Daichi")
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.open("/problems")
    assert "Mode" in page.forms[0].fields
    assert "The mode should be" not in gyoji.press(page, "Save", {"Mode": "Riichi"}).text


def test_a_missing_result_leads_to_the_bouts_and_to_an_event_for_that_rikishi(path):
    sheet = four()
    sheet.bout(2, "Aoi", "Beni"), sheet.bout(2, "Chiyo")
    links = dict(Gyoji(sheet.save(path)).open("/problems").links)
    assert links["Open Bouts"] == "/bouts"
    assert "Shikona=Daichi" in links["Add an event"]


@pytest.mark.parametrize("rank", ["top", ""])
def test_a_rank_that_is_gone_is_not_offered_as_an_opening_value(rank):
    sheet = four()
    sheet.sync()
    sheet.edit("Aoi", rank=rank)
    assert not [each for each in sheetsync.check(sheet).problems if "None" in each.message]


def test_a_hoshitori_is_found_by_its_names_and_days(path):
    sheet = their_way.as_hoshitori(their_way.league())
    adopt(sheet)
    sheet.tabs[sheet.basho][1][2] = "Y1 vs Beni"
    sheet.tabs[sheet.basho].insert(0, ["", "", "The autumn hoshitori"])
    page = Gyoji(sheet.save(path)).open("/problems")
    assert 'in the row that begins "Y1e, Aoi", under "Day 1"' in page.text
    assert "so has their opponent Beni in another row" in page.text


def test_a_sheet_that_is_not_read_yet_leads_only_to_moving_in(path):
    sheet = their_way.renamed(their_way.league(), "Rikishi", "Wrestlers")
    gyoji = Gyoji(sheet.save(path))
    for address in ("/problems", "/tabs/rikishi", "/tabs/settings"):
        assert "This sheet is not read yet" in gyoji.open(address).text


def test_a_problem_in_a_sheet_that_is_moving_in_is_found_by_its_row(path):
    sheet = their_way.league()
    sheet.edit("Beni", base_die=27)
    gyoji = Gyoji(their_way.renamed(sheet, "Rikishi", "Wrestlers").save(path))
    page = gyoji.press(gyoji.open("/start/move-in/totals"), "preview", {"until": "none"})
    assert 'begins "Beni, M1e", under "Base Die"' in gyoji.follow(page, "See what to do").text


def test_a_deleted_roster_is_an_accident_and_no_reason_to_move_in(path, small):
    small.sync()
    del small.tabs["Rikishi"]
    assert "See what a repair would do" in Gyoji(small.save(path)).open("/problems").text
