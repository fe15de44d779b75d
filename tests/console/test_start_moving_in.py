"""Moving in by the console gives what `adopt` gives."""

import shutil

import pytest

from sheetsync.app import memory
from tests.console.test_every_page import serious_faults
from tests.jobs.setup.test_adopt import other_names
from tests.support import layouts
from tests.support.console import Gyoji, browsing, served
from tests.support.sheet import Sheet
from tests.support.their_way import league, relay, renamed


@pytest.fixture
def theirs(tmp_path):
    return renamed(league(), "Rikishi", "Roster", Focus="Mana", Power="Oomph").save(
        tmp_path / "theirs.xlsx"
    )


@pytest.fixture
def cards(tmp_path):
    book = layouts.Book()
    columns = layouts.LAYOUTS["cards_three_across"](book, layouts.League())
    return book.save(tmp_path / "cards.xlsx"), columns


def without_runs(path):
    tabs = Sheet.load(path).tabs
    return {name: rows for name, rows in tabs.items() if name not in ("Runs", "Replay", "Spare")}


def questions(gyoji, address="/start/move-in"):
    return gyoji.follow(gyoji.open(address), "Every tab is right")


@pytest.mark.parametrize(
    ("typed", "flags"),
    [
        ({"until": "none"}, ["--counted", "none"]),
        ({"until": "whole"}, ["--counted", "Aki 2024"]),
        ({"until": "part", "day": "2"}, ["--counted", "Aki 2024", "--day", "2"]),
        ({"until": "readied"}, ["--counted", "Kyushu 2024", "--day", "0"]),
    ],
)
def test_each_answer_writes_what_the_command_writes(typed, flags, tmp_path, cli):
    book = other_names(league()).save(tmp_path / "theirs.xlsx")
    twin, gyoji = shutil.copy(book, tmp_path / "twin.xlsx"), Gyoji()
    page = gyoji.press(gyoji.open("/start/pick"), "Open", {"book": str(book)})
    page = gyoji.press(gyoji.follow(page, "Every tab is right"), "Show the preview", typed)
    assert book.read_bytes() == twin.read_bytes()
    gyoji.press(page, "Move in")
    assert cli("adopt", twin, *flags, "--yes").exit_code == 0
    ours, commands = without_runs(book), without_runs(twin)
    assert ours.keys() == commands.keys()
    assert all(ours[name] == commands[name] for name in ours if name != "Ledger")


def test_a_layout_that_cannot_stay_goes_into_a_new_sheet_which_is_then_open(cards, tmp_path):
    book, columns = cards
    before, gyoji = book.read_bytes(), Gyoji(book)
    form = questions(gyoji)
    refused = gyoji.press(form, "Show the preview", {"until": "whole", "target": "cards.xlsx"})
    assert "never overwritten" in refused.text
    page = gyoji.press(refused, "Show the preview", {"target": "new.xlsx"})
    assert gyoji.desk.book.location == str(book)
    gyoji.press(page, "Move in")
    assert layouts.differences(tmp_path / "new.xlsx", layouts.League(), columns) == []
    assert gyoji.desk.book.location == memory.recent()[0].book == str(tmp_path / "new.xlsx")
    assert book.read_bytes() == before


def test_the_new_sheet_may_be_an_empty_google_sheet(cards, google, cli):
    gyoji, link = Gyoji(cards[0]), google.host()
    page = gyoji.press(questions(gyoji), "Show the preview", {"until": "whole", "target": link})
    gyoji.press(page, "Move in")
    assert (gyoji.desk.book.location, cli("check", link).exit_code) == (link, 0)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({}, "never guessed"),
        ({"until": "part", "day": "99"}, "whole number from 0 to"),
        ({"until": "readied", "coming": ""}, "Name the basho"),
        ({"until": "whole", "Kensho per kinboshi": "lots"}, "whole number from 0 to"),
    ],
)
def test_an_answer_that_will_not_do_is_asked_for_again(typed, fault, tmp_path):
    sheet = other_names(league())
    del sheet.tabs["Settings"]
    gyoji = Gyoji(sheet.save(tmp_path / "theirs.xlsx"))
    page = gyoji.press(questions(gyoji), "Show the preview", typed)
    assert fault in page.text
    assert all(page.forms[0].fields[name] == value for name, value in typed.items())


def test_bouts_with_no_basho_get_its_name_and_the_rates_are_set(tmp_path):
    sheet = league()
    del sheet.tabs["Settings"]
    renamed(sheet, "Matches", "Log", Basho="Zzz")
    book = sheet.save(tmp_path / "theirs.xlsx")
    gyoji = Gyoji(book)
    typed = {"basho": "Haru 2025", "until": "whole", "Kensho per kinboshi": "1,250"}
    page = questions(gyoji, "/start/move-in?way=here&say=Log:Zzz=Nothing")
    gyoji.press(gyoji.press(page, "Show the preview", typed), "Move in")
    settings = {row["Setting"]: row["Value"] for row in Sheet.load(book).rows("Settings")}
    assert (settings["Kensho per kinboshi"], settings["Rates confirmed"]) == (1250, "Yes")
    assert settings["Already counted: basho"] == "Haru 2025"


def test_a_correction_that_no_longer_fits_is_dropped_and_the_others_stay(theirs):
    said = "say=Roster:Gone=TP&say=Roster:Oomph=Power&say=Nowhere=Matches"
    page = Gyoji(theirs).open(f"/start/move-in?way=here&{said}")
    assert page.text.count("is dropped") == 2
    assert "Drop my 1 change" in page.text


def test_a_workbook_with_nothing_in_it_is_offered_as_a_new_league(tmp_path):
    sheet = Sheet()
    sheet.tabs = {"Sheet1": []}
    gyoji = Gyoji(sheet.save(tmp_path / "blank.xlsx"))
    typed = {"name": "Ours", "basho": "Aki 2024"}
    assert gyoji.press(gyoji.open("/start/move-in"), "Make the league", typed).address == "/"
    assert "Rikishi" in Sheet.load(tmp_path / "blank.xlsx").tabs


def test_a_dropdown_reads_it_again_and_back_takes_that_back(theirs, browser):
    with served(theirs) as link, browsing(browser, link) as page:
        page.goto("/start/move-in?way=here")
        assert "There is no Power column" in page.inner_text("main")
        assert serious_faults(page) == []
        oomph = page.get_by_label("How Oomph is read")
        oomph.focus()
        oomph.select_option(label="Power")
        page.get_by_text("Every tab is right").wait_for()
        assert oomph.evaluate("list => list === document.activeElement")
        page.go_back()
        page.get_by_text("There is no Power column").wait_for()


def test_a_sheet_in_our_own_layout_can_be_moved_in_with_too(book):
    gyoji = Gyoji()
    page = gyoji.press(gyoji.follow(gyoji.open("/"), "Move in"), "Open", {"book": str(book)})
    assert "Which results are in your totals" in gyoji.follow(page, "Every tab is right").text


def test_a_doubt_asks_for_no_typed_correction_and_a_google_sheet_stays_in_place(
    google, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)  # A Google Sheet is backed up there.
    sheet = relay(league(), "Rikishi", lambda row: {**row, "Total Kensho": 9000}, "Roster")
    gyoji = Gyoji(google.host(sheet))
    assert "choose Kensho over it" in gyoji.open("/start/move-in").text
    page = gyoji.press(questions(gyoji), "Show the preview", {"until": "none"})
    assert 'choose Kensho over the column "Total Kensho"' in page.text
    assert "Written to" in gyoji.press(page, "Move in").text


@pytest.mark.parametrize(("title", "heya"), [([], "Stable"), ([["Unsere Liga"]], "Kita")])
def test_a_header_with_no_known_heading_is_still_the_header(tmp_path, title, heya):
    sheet = league()
    sheet.edit("Beni", heya=heya)
    header, *rows = sheet.tabs.pop("Rikishi")
    sheet.tabs["Liste"] = [*title, [f"Q{letter}x" for letter in "abcdefghijklmn"], *rows]
    said = "".join(f"&say=Liste:Q{a}x={b}" for a, b in zip("abcdefg", header, strict=False))
    gyoji = Gyoji(sheet.save(tmp_path / "theirs.xlsx"))
    page = gyoji.open(f"/start/move-in?way=here&say=Liste=Rikishi{said}")
    assert ("Every tab is right" in page.text, "dropped" in page.text) == (True, False)
