"""From no workbook to an open league: a new one, the demo, a recent one, any file."""

import os
from pathlib import Path

import pytest

from sheetsync.app import memory
from sheetsync.console.pages.start import begin_with, folders
from sheetsync.demo_league import job as demo
from tests.support.console import Gyoji
from tests.support.sheet import Sheet

NEW = {"name": "Our League", "basho": "Aki 2024"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def make(gyoji, **typed):
    return gyoji.press(gyoji.open("/start/new"), "Make the league", NEW | typed)


def pick(gyoji, typed):
    return gyoji.press(gyoji.open("/start/pick"), "Open", {"book": str(typed)})


def test_a_new_league_is_what_init_makes_and_a_double_click_makes_it_once(here, cli):
    gyoji = Gyoji()
    form = gyoji.follow(gyoji.open("/"), "Start a new league")
    first, second = (gyoji.press(form, "Make the league", NEW) for _ in range(2))
    assert (first.address, second.address) == ("/", "/")
    cli("init", "by command.xlsx", "--league", "Our League", "--basho", "Aki 2024")
    assert Sheet.load(here / "Our League.xlsx").tabs == Sheet.load(here / "by command.xlsx").tabs
    assert gyoji.desk.book.location == str(here / "Our League.xlsx")


@pytest.mark.parametrize(
    ("name", "file"),
    [("RTY: <b>/2", "RTY b 2.xlsx"), ("../..", "league.xlsx"), ("Con", "Con league.xlsx")],
)
def test_a_league_of_any_name_gets_a_file_that_windows_allows(name, file, here):
    make(Gyoji(), name=name)
    assert [each.name for each in here.glob("*.xlsx")] == [file]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"name": "league"}, "never overwritten"),
        ({"where": "league.xlsx"}, "never overwritten"),
        ({"empty": "league.xlsx"}, "never overwritten"),
        ({"where": "no/such"}, "There is no folder"),
        ({"where": "ours.csv"}, "has to end in .xlsx"),
        ({"where": "x" * 300 + ".xlsx"}, "too long"),
        ({"basho": " "}, "Name its first basho"),
    ],
)
def test_a_refused_league_keeps_what_was_typed_and_touches_nothing(typed, fault, book, here):
    before, gyoji = book.read_bytes(), Gyoji()
    page = make(gyoji, **typed)
    assert fault in page.text
    assert page.forms[0].fields["name"] == (NEW | typed)["name"]
    assert (list(here.glob("**/*.*")), book.read_bytes()) == ([book], before)
    assert not gyoji.desk.is_open


def test_a_folder_is_picked_without_losing_the_name(here):
    (here / "Sumo").mkdir()
    gyoji = Gyoji()
    page = gyoji.press(gyoji.open("/start/new"), "Pick another folder", NEW)
    gyoji.press(gyoji.follow(gyoji.follow(page, "Sumo"), "Use this folder"), "Make the league")
    assert (here / "Sumo" / "Our League.xlsx").exists()


def test_a_book_that_does_not_exist_yet_is_offered_as_a_new_league(here):
    gyoji = Gyoji()
    begin_with(gyoji.desk, "ours.xlsx", None, None)
    gyoji.press(gyoji.follow(gyoji.open("/"), "new league in it"), "Make the league", NEW)
    assert gyoji.desk.book.location == str(here / "ours.xlsx")
    assert "does not exist yet" not in gyoji.open("/start").text


def test_a_folder_given_as_the_book_is_looked_in_and_not_remembered(here):
    gyoji = Gyoji()
    (here / "Sumo").mkdir()
    begin_with(gyoji.desk, "Sumo", None, None)
    assert "Pick the workbook in it" in gyoji.open("/").text
    assert (gyoji.desk.folder, memory.recent()) == (here / "Sumo", [])


@pytest.mark.parametrize("name", ["damaged.xlsx", "answers.csv"])
def test_a_book_that_cannot_be_read_says_so_and_is_not_remembered(here, name):
    gyoji = Gyoji()
    (here / name).write_text("Shikona,Rank\nAoi,Y1e\n")
    begin_with(gyoji.desk, name, None, None)
    assert "The workbook cannot be read" in gyoji.open("/").text
    assert memory.recent() == []


def test_the_demo_is_made_once_and_afresh_only_when_asked(here, small, monkeypatch):
    made = []

    def quick(folder, *_):
        folder.mkdir(exist_ok=True)
        made.append(small.save(folder / demo.FILE))

    monkeypatch.setattr(demo, "demo", quick)
    gyoji = Gyoji()
    assert gyoji.press(gyoji.open("/"), "Try the demo").address == "/"
    gyoji.press(gyoji.open("/start"), "Open the demo")
    assert made == [Path(gyoji.desk.book.location)] == [here / "sheetsync-demo" / "demo.xlsx"]
    gyoji.press(gyoji.open("/start"), "Start it afresh")
    assert len(made) == 2


def test_a_league_is_offered_another_day_and_a_missing_one_is_said_to_be(book):
    pick(Gyoji(), f' "{book}" ')
    later = Gyoji()
    assert later.press(later.open("/"), "Open league.xlsx").address == "/"
    book.unlink()
    page = later.open("/start")
    assert "league.xlsx Not found" in page.text
    assert "Your leagues" not in later.press(page, "Forget").text


def test_the_browser_shows_only_folders_and_workbooks(book, here):
    odd = "&lt;.XLSX" if os.name == "nt" else "<b>.XLSX"  # Windows allows no < in a name.
    for name in ("notes.txt", "~$league.xlsx", ".hidden.xlsx", odd):
        (here / name).touch()
    (here / "Old").mkdir()
    gyoji = Gyoji()
    page = gyoji.open("/start/pick")
    assert [each["text"] for each in page.forms[1].buttons] == [odd, "league.xlsx"]
    assert "No workbook is in this folder" in gyoji.follow(page, "Old").text
    assert "cannot be opened" in gyoji.open("/start/pick?folder=gone").text
    assert gyoji.press(page, "league.xlsx").address == "/"


def test_another_site_cannot_choose_the_folder():
    page = Gyoji().client.get("/start/pick?folder=gone", headers={"Sec-Fetch-Site": "cross-site"})
    assert "gone" not in page.text


def test_a_usual_folder_is_offered_once(here):
    assert folders.places(here)["Where sheetsync started"] == here
    assert "Where sheetsync started" not in folders.places(Path.home())


def test_windows_has_its_drives(monkeypatch, here):
    monkeypatch.setattr(folders, "_is_windows", lambda: True)
    monkeypatch.setattr(os.path, "isdir", lambda path: str(path) in ("C:\\", "G:\\"))
    assert list(folders.places(here)) == ["C:", "G:"]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("leage.xlsx", 'Did you mean "league.xlsx"'),
        ("junk.xlsx", "junk.xlsx"),
        ("a\0", "There is no file"),
    ],
)
def test_a_file_that_cannot_be_read_leaves_the_open_league_open(typed, fault, book, here):
    (here / "junk.xlsx").write_text("no workbook")
    gyoji = Gyoji(book)
    page = pick(gyoji, typed)
    assert fault in page.text
    assert (page.forms[0].fields["book"], gyoji.desk.book.location) == (typed, str(book))


def test_read_only_opens_a_league_and_makes_nothing(book, here):
    gyoji = Gyoji(read_only=True)
    assert pick(gyoji, book).address == "/"
    sent = (
        gyoji.open("/start/new").forms[0].fields.to_dict() | NEW | {"book": "x", "blank": "forms"}
    )
    for address in ("new", "demo", "forget", "google/key", "choices/blank", "choices/key"):
        assert gyoji.client.post(f"/start/{address}", data=sent).status_code == 403
    assert gyoji.client.post("/start/move-in/totals", data=sent).status_code == 403
    gyoji.press(gyoji.open("/start/choices"), "Keep these", {"gyoji": "Konosuke"})
    assert list(here.iterdir()) == [book]


def choose(gyoji, button="Keep these choices", /, **typed):
    return gyoji.press(gyoji.open("/start/choices"), button, typed)


def test_choices_come_back_with_their_league_also_from_the_command_line(book, here):
    (here / "form.csv").write_text("Shikona,Participation\nAoi,Yes\n")
    gyoji = Gyoji(book)
    choose(gyoji, gyoji=" Kimura  Konosuke ", signup='"form.csv"')
    choose(gyoji, "Make a blank slohyo")
    chosen = gyoji.desk.book
    assert (chosen.signup, chosen.forms) == (
        str(here / "form.csv"),
        (str(here / "league slohyo.xlsx"),),
    )
    assert "Slohyo" in Sheet.load(chosen.forms[0]).tabs
    make(gyoji)
    assert (gyoji.desk.book.signup, gyoji.desk.gyoji) == (None, "Kimura Konosuke")

    later = Gyoji()
    begin_with(later.desk, "league.xlsx", None, None)
    assert later.desk.book == chosen
    later.open("/start")
    assert later.client.get("/start/choices").text.count("Kimura Konosuke") == 2


def test_a_blank_sign_up_sheet_never_replaces_a_file(book, here):
    (here / "league sign-up.xlsx").write_text("theirs")
    gyoji = Gyoji(book)
    choose(gyoji, "Make a blank sign-up", signup="league sign-up.xlsx")
    assert gyoji.desk.book.signup == str(here / "league sign-up 2.xlsx")
    assert (here / "league sign-up.xlsx").read_text() == "theirs"


def test_a_sign_up_sheet_is_picked_from_a_folder(book, here):
    (here / "form.csv").write_text("Shikona,Participation\nAoi,Yes\n")
    gyoji = Gyoji(book)
    gyoji.press(choose(gyoji, "Pick the sign-up file", gyoji="Konosuke"), "form.csv")
    assert (gyoji.desk.book.signup, gyoji.desk.gyoji) == (str(here / "form.csv"), "Konosuke")


@pytest.mark.parametrize(
    ("typed", "fault"), [("gone.csv", "There is no file"), ("league.xlsx", "That is the Master")]
)
def test_a_sheet_that_will_not_do_is_not_kept(typed, fault, book):
    page = choose(Gyoji(book), gyoji="Konosuke", forms=typed)
    assert fault in page.text
    assert (page.forms[0].fields["gyoji"], memory.recent()) == ("Konosuke", [])


def test_choices_from_another_leagues_page_are_refused(book):
    gyoji = Gyoji(book)
    stale = gyoji.open("/start/choices")
    make(gyoji)
    assert gyoji.press(stale, "Keep these").status == 409
