"""The log of runs, mirrors and backups."""

import os
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest

import sheetsync
from sheetsync.app import Author, BoutEntry, EventEntry, League, Sync, Undo
from sheetsync.console.book import Book
from sheetsync.stores.xlsx import disk
from tests.support.console import Gyoji, browsing, served
from tests.support.sheet import Sheet

NOON = datetime(2024, 9, 8, 12, tzinfo=UTC)


def by(name, hours):
    return Author(name, NOON + timedelta(hours=hours))


@pytest.fixture
def played(book):
    """Synced, given a prize, synced again, and that undone."""
    league = League(book)
    league.apply(league.propose(Sync(), by("Kai", 0)))
    league.enter([EventEntry("a", by("Mio; (x)", 1), {"Shikona": "Beni", "Event": "Kantosho"})])
    league.apply(league.propose(Sync(), by("<b>Ren", 2)))
    league.apply(league.propose(Undo(), by("Kai", 3)))
    return book


def go_back(gyoji, nth):
    page = gyoji.open("/runs/copies")
    return gyoji.open([address for words, address in page.links if "Go back" in words][nth])


def test_the_log_tells_who_did_what_latest_first(played):
    page = Gyoji(played).open("/runs")
    log = page.text.partition("Who did what")[2]
    told = [
        "15:00 UTC Kai undid run 2",
        "<b>Ren synced Aki 2024 Undone by run 3",
        "Mio; (x) entered 1 event Beni: Kantosho",
        "Kai synced Aki 2024 Can be undone",
    ]
    assert sorted(told, key=log.index) == told
    assert {("Undo run 1", "/jobs/undo"), ("Repair", "/jobs/repair")} <= set(page.links)


def test_entries_are_told_by_sitting(book):
    bouts = [("Kai", 0, 1), ("Mio", 0.1, 2), ("Kai", 0.2, 3), ("Kai", 5, 4)]
    League(book).enter(
        BoutEntry(
            str(n), by(who, at), {"Day": "Playoff", "East": "Aoi", "West": "Beni", "Winner": "Aoi"}
        )
        for who, at, n in bouts
    )
    text = Gyoji(book).open("/runs").text
    told = ["Kai entered 1 bout", "Kai entered 2 bouts", "Mio entered 1 bout"]
    assert sorted(told, key=text.index) == told


def test_a_run_shows_only_its_own_lines_by_rikishi(played):
    gyoji = Gyoji(played)
    page = gyoji.follow(gyoji.open("/runs"), "in run 2")
    assert ("Kantosho" in page.text, "Fatigue" in page.text) == (True, False)
    assert "Aoi" not in gyoji.open("/runs/1?find=beni").text.partition("By rikishi")[2][:60]
    assert gyoji.open("/runs/9").status == 404


def test_a_runs_tab_that_has_been_sorted_and_typed_in_is_still_told(played):
    sheet = Sheet.load(played)
    sheet.tabs["Runs"][1:] = [["note to self"], *sheet.tabs["Runs"][:0:-1]]
    sheet.type_in("Runs", 2, time="last Tuesday", kensho="lots", changes="some")
    text = Gyoji(sheet.save(played)).open("/runs").text
    assert text.index("undid run 2") < text.index("<b>Ren synced")


def test_backups_say_what_they_came_before_and_only_they_can_be_downloaded(played):
    gyoji, folder = Gyoji(played), played.with_name("league backups")
    (folder / "notes.xlsx").write_text("ours")
    if os.name != "nt":  # There a link needs special rights.
        (folder / "0099 2024-01-01 10.00.xlsx").symlink_to(played)
    page = gyoji.open("/runs/copies")
    told = ["Kai undid run 2 (run 3)", "Ren synced", "something was entered", "Aki 2024 (run 1)"]
    assert sorted(told, key=page.text.index) == told
    *_, oldest = addresses = [address for words, address in page.links if words == "Download"]
    assert len(addresses) == 4
    assert gyoji.client.get(oldest).data == min(folder.glob("0*")).read_bytes()
    for name in ("../league.xlsx", "notes.xlsx", "0099 2024-01-01 10.00.xlsx", ""):
        for address in ("/runs/backup", "/runs/go-back"):
            assert gyoji.client.get(address, query_string={"name": name}).status_code == 404


def test_going_back_is_previewed_happens_once_and_can_be_taken_back(played):
    gyoji, before = Gyoji(played), played.read_bytes()
    page = go_back(gyoji, 2)
    assert "Run 3: Kai undid run 2 Run 2: <b>Ren synced" in page.text
    assert "Events: 1 row lost." in page.text
    assert played.read_bytes() == before
    gyoji.press(page, "Put it back")
    gyoji.press(page, "Put it back")
    assert (len(League(played).backups()), sheetsync.plan_sync(played).changes) == (5, ())
    assert "Ren" not in gyoji.open("/runs").text
    assert "Before going back to a backup" in gyoji.open("/runs/copies").text
    page = go_back(gyoji, 0)
    assert "Runs that come back" in page.text
    gyoji.press(page, "Put it back")
    assert played.read_bytes() == before


def test_no_later_run_pushes_out_what_going_back_replaced(played, monkeypatch):
    monkeypatch.setattr(disk, "BACKUPS_KEPT", 3)
    gyoji, before = Gyoji(played), played.read_bytes()
    gyoji.press(go_back(gyoji, -1), "Put it back")
    assert len(League(played).backups()) == 5
    for plan in (sheetsync.plan_sync, sheetsync.plan_undo) * 2:
        plan(played).write()
    gyoji.press(go_back(gyoji, 3), "Put it back")
    assert played.read_bytes() == before


def test_going_back_waits_for_excel_and_never_drops_what_it_did_not_show(played):
    gyoji, lock = Gyoji(played), played.with_name("~$league.xlsx")
    page = go_back(gyoji, -1)
    lock.touch()
    assert "open in Excel" in gyoji.press(page, "Put it back").text
    lock.unlink()
    sheet = Sheet.load(played).rikishi("Chiyo", "M3e")
    before = sheet.save(played).read_bytes()
    assert "does not have Chiyo" in gyoji.press(page, "Put it back").text
    assert played.read_bytes() == before


@pytest.mark.parametrize("ruin", [lambda path: path.write_bytes(b"PK"), lambda path: path.unlink()])
def test_a_file_that_is_ruined_or_gone_can_be_brought_back(played, ruin):
    gyoji = Gyoji(played)
    ruin(played)
    backups = gyoji.follow(gyoji.open("/sign-ups"), "See its backups")
    assert "Go back to this" in gyoji.open("/runs").text
    gyoji.press(gyoji.follow(backups, "Go back to this"), "Put it back")
    assert "Undo run 2" in gyoji.open("/runs").text


def test_a_damaged_backup_is_marked_and_never_put_in_place(played):
    gyoji = Gyoji(played)
    name = League(played).backups()[0].name
    (played.with_name("league backups") / name).write_bytes(b"PK")
    assert "Cannot be read" in gyoji.open("/runs/copies").text
    assert not any(form.buttons for form in gyoji.open(f"/runs/go-back?name={name}").forms)


def test_a_mirror_is_made_beside_the_file_and_never_over_it(played):
    gyoji = Gyoji(played)
    page = gyoji.open("/runs/copies")
    assert "would replace" in gyoji.press(page, "Make a mirror", {"file": "league.xlsx"}).text
    assert "ends in .xlsx" in gyoji.press(page, "Make a mirror", {"file": "copy"}).text
    gyoji.press(gyoji.press(page, "Make a mirror", {"file": '"old/copy.xlsx"'}), "Make it")
    assert (played.parent / "old/copy.xlsx").read_bytes() == played.read_bytes()


def test_a_google_sheet_is_downloaded_with_its_forms_answers(google, small, tmp_path):
    form = tmp_path / "answers.csv"
    form.write_text("Shikona,Participation\nAoi,yes\n")
    gyoji = Gyoji(Book(google.host(small), str(form)))
    assert "Version history" in gyoji.open("/runs/copies").text
    assert "Nothing has been run yet" in gyoji.open("/runs").text
    copy = Sheet.load(BytesIO(gyoji.client.get("/runs/copy").data))
    assert (copy["Aoi"].kensho, copy.rows("Sign-up")[0]["Participation"]) == (1000, "yes")


def test_times_are_the_readers_own(browser, played):
    options = {"timezone_id": "Asia/Tokyo", "locale": "en-GB"}
    with served(played) as link, browsing(browser, link, **options) as page:
        page.goto("/runs")
        assert page.locator("time").last.inner_text().endswith("21:00")
