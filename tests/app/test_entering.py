"""`League.enter`, on a file and on the Google stand-in."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from datetime import UTC, datetime, timedelta

import filelock
import pytest

import sheetsync
from sheetsync.app import (
    Author,
    BoutCorrection,
    BoutEntry,
    EventEntry,
    League,
    SignUpEntry,
    SparEntry,
    StoreError,
    Sync,
)
from sheetsync.app import league as league_module
from sheetsync.jobs.bouts.current_basho import read_current_basho
from sheetsync.jobs.core.planner import Planner
from sheetsync.stores.xlsx import disk
from sheetsync.workbook.master import for_a_job
from tests.jobs.setup.test_adopt import adopt
from tests.stores import test_stores
from tests.support import their_way
from tests.support.sheet import BASHO, BOT, Sheet
from tests.support.stand_in.schema import ApiError
from tests.support.stand_in.server import HangUpError

NOON = datetime(2024, 9, 8, 12, tzinfo=UTC)
IDS, AUTHORS = "Sheetsync Entry", "Sheetsync Author"
ENTERED, THERE, REFUSED = "entered", "there already", "refused"

home = test_stores.home


def by(name="Gyoji", minute=0):
    return Author(name, NOON + timedelta(minutes=minute))


def bout(key, day, east, west=BOT, minute=0, kind=BoutEntry, **more):
    values = {"Day": day, "East": east, "West": west, "Winner": east} | more
    return kind(key, by(east, minute), values)


def spar(key):
    return SparEntry(key, by(), {"East": "Aoi", "West": "Beni"})


def faulty_columns(result):
    return tuple(dict.fromkeys(name for name, _ in result.faults if name))


def four():
    """Day 1 is on the torikumi."""
    sheet = Sheet()
    for number, name in enumerate(("Aoi", "Beni", "Chiyo", "Daichi"), 1):
        sheet.rikishi(name, f"M{number}e", focus=10)
    sheet.bout(1, "Aoi", "Beni", winner="")
    sheet.bout(1, "Chiyo", "Daichi", winner="")
    return sheet


def enter(book, *entries):
    """Through a new League each time, as after a restart."""
    return [each.status for each in League(book).enter(entries).results]


def filled(sheet, tab):
    return [{name: each for name, each in row.items() if each != ""} for row in sheet.rows(tab)]


def days_in_order(sheet):
    current = read_current_basho(Planner.trial(sheet.read(for_a_job)))
    return [each.day for each in current.basho.decided]


def test_an_entry_is_frozen_data():
    entry = bout("a", 1, "Aoi")
    assert {pickle.loads(pickle.dumps(entry))} == {entry}
    with pytest.raises(FrozenInstanceError):
        entry.id = "b"


def test_a_batch_of_every_kind_is_entered_once(home):
    book = home.hold(four())
    entries = [
        bout("1", 1, "Beni", "Aoi", Winner="East", **{"East Focus Dice": 1}),
        bout("2", 2, "Aoi", "Chiyo", minute=5),
        EventEntry("3", by(), {"Shikona": "Daichi", "Event": "Kyujo", "Value": 3}),
        SignUpEntry("4", by("Aoi"), {"Shikona": "Aoi", "Participation": "Yes", "Rest": 2}),
        spar("5"),
    ]
    assert enter(book, *entries, entries[-1]) == [ENTERED] * 5 + [THERE]
    assert enter(book, *entries) == [THERE] * 5
    sheet = home.contents()
    first, waiting, added = filled(sheet, "Matches")
    assert first == {
        "Basho": BASHO,
        "Day": 1,
        "East": "Aoi",
        "West": "Beni",
        "Winner": "West",
        "West Focus Dice": 1,
        "Fought": "2024-09-08 12:00:00",
        IDS: "1",
        AUTHORS: "Beni (2024-09-08 12:00:00 UTC)",
    }
    assert ("Winner" in waiting, added["Basho"], added[IDS]) == (False, BASHO, "2")
    assert [[row[IDS] for row in sheet.rows(tab)] for tab in ("Events", "Sign-up", "Spars")] == [
        ["3"],
        ["4"],
        ["5"],
    ]
    assert (sheet.rows("Runs"), sheet.errors()) == ([], [])


@pytest.mark.parametrize(
    ("entry", "told", "column"),
    [
        (bout("x", 2, "Chiyoo"), 'Did you mean "Chiyo"', "East"),
        (bout("x", 1, "Aoi", "Chiyo"), "Aoi has a bout on day 1 already, in row 2", "East"),
        (bout("x", 3, "Aoi", "Beni"), "Aoi has a bout on day 3 already, in row 4", "East"),
        (bout("x", 3, "Aoi", Winner=BOT), "enter a correction", "Winner"),
        (bout("x", 3, "Aoi", Rounds=9), "enter a correction", "Rounds"),
        (bout("x", 1, "Aoi", "Beni", Rounds="many"), "whole number", "Rounds"),
        (bout("x", 1, "Aoi", "Beni", Winner="Chiyo"), "should be Aoi or Beni", "Winner"),
        (bout("x", 16, "Aoi"), "15 days", "Day"),
        (bout("x", 2, "Aoi", Fought="9/1/2024"), "year first", "Fought"),
        (bout("x", 2, "Aoi", kind=BoutCorrection), "no bout on that day", "Day"),
        (bout("x", 2, "Aoi", Round=2), 'Did you mean "Rounds"', None),
        (bout("x", 2, "Aoi", Commentators="a" * 3000), "at most", None),
        (bout("two words", 2, "Aoi"), "ID", None),
        (BoutEntry("x", by(), {}), "East is empty", "East"),
        (EventEntry("x", by(), {}), "Event is empty", "Event"),
        (
            EventEntry("x", by(), {"Shikona": "Nobody", "Event": "Intai"}),
            "not a shikona",
            "Shikona",
        ),
        (SignUpEntry("x", by(), {"Shikona": "Aoi"}), "Yes, Kyujo or Kosho", "Participation"),
        (SparEntry("x", by(), {"East": "Aoi", "West": "aoi"}), "both East and West", "West"),
    ],
)
def test_a_refused_entry_holds_up_no_other(entry, told, column):
    sheet = four()
    _, refused, last = League(sheet).enter([bout("a", 3, "Aoi"), entry, spar("b")]).results
    assert (refused.status, last.status, sheet.writes) == (REFUSED, ENTERED, 1)
    assert told in " ".join(map(str, refused.problems))
    assert faulty_columns(refused)[:1] == ((column,) if column else ())
    expected = four()
    enter(expected, bout("a", 3, "Aoi"), spar("b"))
    assert sheet.tabs == expected.tabs


def test_entries_of_one_batch_see_each_other():
    def event(key, kind, value):
        return EventEntry(key, by(), {"Shikona": "Aoi", "Event": kind, "Value": value})

    renamed = SignUpEntry("d", by(), {"Shikona": "Midori", "Participation": "Yes"})
    entries = [event(str(days), "Joined", days) for days in (3, 4)]
    entries.append(event("c", "Shikona change", "Midori"))
    assert enter(four(), renamed) == [REFUSED]
    assert enter(four(), *entries, renamed) == [ENTERED, REFUSED, ENTERED, ENTERED]


def test_an_old_fault_blocks_only_what_it_touches():
    sheet = four()
    sheet.bout(2, "Aoi", "Nobody")
    sheet.event("Beni", "Nonsense")
    sheet.edit("Chiyo", focus="lots")
    sheet.tabs["Spars"] = [["Basho", "East"]]
    assert enter(sheet, bout("a", 1, "Aoi", "Beni"), spar("b")) == [ENTERED, REFUSED]


def test_a_formula_is_not_overwritten():
    sheet = four()
    sheet.marks["Matches"] = {"formulas": {(1, 4)}}
    assert (enter(sheet, bout("a", 1, "Aoi", "Beni")), sheet.writes) == ([REFUSED], 0)


def test_users_text_stays_text(home):
    notes = ["=1+1", "007", "12", "<b>&\uffff", "cut \ud83d"]
    values = {"Shikona": "Aoi", "Event": "Intai"}
    entries = [
        EventEntry(str(10**18 + n), by("=NOW()"), values | {"Note": note})
        for n, note in enumerate(notes)
    ]
    book = home.hold(four())
    assert enter(book, *entries) + enter(book, *entries) == [ENTERED] * 5 + [THERE] * 5
    rows = home.contents().rows("Events")
    assert [row["Note"] for row in rows[:3]] == notes[:3]
    assert rows[0][AUTHORS].startswith("=NOW() (")


def test_a_correction_outlasts_a_sort_and_every_repeat(home):
    sheet = four()
    first, twin = bout("a", 1, "Aoi", "Beni", Rounds=4), bout("b", 1, "Beni", "Aoi", Winner="aoi")
    mended = bout("c", 1, "Beni", "Aoi", minute=9, kind=BoutCorrection, Rounds="")
    again = bout("d", 1, "Aoi", "Beni", kind=BoutCorrection, Winner="Beni", Kimarite="Y1")
    assert enter(home.hold(sheet), first, twin, mended, again) == [ENTERED, THERE, *[ENTERED] * 2]
    sheet = home.contents()
    sheet.tabs["Matches"][1:] = sheet.tabs["Matches"][:0:-1]
    assert enter(home.hold(sheet), first, twin, mended) == [THERE] * 3
    row = home.contents().rows("Matches")[1]
    assert (row["Winner"], row.get("Rounds", ""), row[IDS]) == ("Beni", "", "a b c d")
    assert row["Fought"] == "2024-09-08 12:00:00"


def test_a_playoff_may_have_the_same_pair_twice():
    sheet = four()
    entries = [bout(key, "Playoff", "Aoi", "Beni") for key in "ab"]
    results = League(sheet).enter(entries).results
    assert [(each.status, len(each.problems)) for each in results] == [(ENTERED, 0), (ENTERED, 1)]
    assert len(sheet.rows("Matches")) == 4


def test_undo_takes_back_the_torikumi_and_leaves_what_was_entered(home):
    sheet = four()
    del sheet.tabs["Matches"][1:]
    book = home.hold(sheet)
    sheetsync.plan_torikumi(book, 1).write()
    row = home.contents().rows("Matches")[0]
    entry = bout("a", row["Day"], row["East"], row["West"])
    assert enter(book, entry, *map(spar, "bc")) == [ENTERED] * 3
    sheetsync.plan_undo(book).write()
    assert enter(book, entry) == [THERE]
    assert [each[IDS] for each in home.contents().rows("Matches")] == ["a"]


def test_a_row_that_the_torikumi_clears_keeps_its_id():
    sheet = four()
    entry = bout("a", 1, "Aoi", "Beni", Winner="", Commentators="Chiyo")
    assert enter(sheet, entry) == [ENTERED]
    sheetsync.plan_torikumi(sheet, 1, no_shows=["Aoi"]).write()
    assert filled(sheet, "Matches")[0].keys() == {IDS, AUTHORS}
    assert (enter(sheet, entry), sheet.errors()) == ([THERE], [])


@pytest.mark.parametrize("is_down", [False, True])
def test_a_lost_reply_doubles_nothing(google, is_down):
    link = google.host(four())

    def meddle(call, serve):
        if call.kind == "write":
            serve()
            raise HangUpError
        if is_down and google.count("write"):
            raise ApiError(500, "Injected")
        return serve()

    usual, google.meddle = google.meddle, meddle
    if is_down:
        with pytest.raises(StoreError, match="may or may not land"):
            enter(link, spar("a"))
    else:
        assert enter(link, spar("a")) == [ENTERED]
    google.meddle = usual
    assert enter(link, spar("a")) == [THERE]
    assert len(google.books["master"].as_a_sheet().rows("Spars")) == google.count("write") == 1


def test_it_tries_again_after_another_writer(home):
    book, rivals = home.hold(four()), [spar("a")]

    def get_in_first(stage):
        if stage.startswith("Writing") and rivals:
            enter(book, rivals.pop())

    results = League(book).enter([spar("a"), spar("b")], get_in_first).results
    assert [each.status for each in results] == [THERE, ENTERED]
    assert [row[IDS] for row in home.contents().rows("Spars")] == ["a", "b"]


def test_it_waits_for_another_process(book, monkeypatch):
    disk.backups_of(book).mkdir()
    lock = filelock.FileLock(disk.backups_of(book) / ".lock")
    lock.acquire()
    monkeypatch.setattr(league_module.time, "sleep", lambda _: lock.release())
    assert (enter(book, spar("a")), lock.is_locked) == ([ENTERED], False)


def test_threads_share_one_league(book):
    league = League(book)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: league.enter([spar(key)]), "abababcc"))
    assert sorted(row[IDS] for row in Sheet.load(book).rows("Spars")) == ["a", "b", "c"]


def test_it_uses_no_undo_and_evicts_no_backup(book, monkeypatch):
    monkeypatch.setattr(disk, "BACKUPS_KEPT", 2)
    before = Sheet.load(book)["Aoi"].focus
    backup = sheetsync.plan_sync(book).write().backup
    for number in range(disk.ENTRY_BACKUPS_KEPT + 2):
        enter(book, spar(str(number)))
    folder = disk.backups_of(book)
    assert list(map(str, folder.glob("*.xlsx"))) == [backup]
    assert len(list(folder.glob("entries/*.xlsx"))) == disk.ENTRY_BACKUPS_KEPT
    sheetsync.plan_undo(book).write()
    sheet = Sheet.load(book)
    assert (sheet["Aoi"].focus, len(sheet.rows("Runs"))) == (before, 2)


def test_a_confirmed_sync_lands_though_bouts_are_entered(home):
    league = League(home.hold(four().record("Aoi", "o", 2)))
    proposal = league.propose(Sync(), by())
    league.enter([bout("a", 1, "Aoi", "Beni"), bout("b", 2, "Aoi"), bout("c", 3, "Aoi")])
    league.apply(proposal)
    assert len(home.contents().rows("Runs")) == 1
    assert league.propose(Sync(), by()).preview.changes


def test_a_result_with_no_time_reorders_no_other():
    sheet = four()
    enter(sheet, bout("a", 3, "Aoi"), bout("b", 2, "Aoi"))
    sheet.bout(4, "Aoi")
    assert days_in_order(sheet) == [3, 2, 4]
    enter(sheet, bout("c", 1, "Aoi", "Beni", minute=5), bout("d", 5, "Aoi", minute=6))
    assert days_in_order(sheet) == [3, 2, 1, 4, 5]


def test_bouts_of_one_moment_go_as_they_were_entered():
    sheet = four()
    enter(sheet, bout("a", 2, "Aoi"), bout("b", 1, "Aoi", "Beni"))
    assert days_in_order(sheet) == [2, 1]


def test_a_typed_basho_that_goes_by_its_rows_still_does():
    sheet = four()
    sheet.bout(2, "Aoi", fought="2024-09-02 12:00")
    sheet.bout(3, "Aoi", fought="2024-09-01 12:00")
    sheet.bout(4, "Aoi")
    assert days_in_order(sheet) == [2, 3, 4]
    enter(sheet, bout("a", 5, "Aoi"))
    assert days_in_order(sheet) == [2, 3, 4, 5]


def test_imported_details_keep_the_order_and_the_ids(tmp_path):
    sheet, file = four(), tmp_path / "bouts.csv"
    entries = bout("a", 2, "Aoi", Winner=BOT), bout("b", 1, "Aoi", "Beni", minute=1)
    sheet.edit("Aoi", focus=0)
    enter(sheet, *entries)
    file.write_text(f"Day,East,West,Winner,Rounds\n1,Aoi,Beni,,5\n2,Aoi,{BOT},,4\n3,Aoi,Beni,Aoi,")
    plan = sheet.sync(matches=file)
    assert not any("row order" in each.message for each in plan.problems)
    assert (sheet.plan().is_empty, enter(sheet, *entries)) == (True, [THERE] * 2)


def test_a_mirror_knows_what_was_entered(home, tmp_path):
    book = home.hold(four())
    enter(book, spar("a"))
    sheetsync.mirror(book, tmp_path / "copy.xlsx")
    assert enter(tmp_path / "copy.xlsx", spar("a")) == [THERE]


@pytest.mark.parametrize("adopts_first", [True, False])
def test_an_adopted_tab_takes_entries(adopts_first):
    sheet, entry = four(), bout("a", 1, "Aoi", "Beni")
    if not adopts_first:
        enter(sheet, entry)
    sheet.tabs["Results"] = sheet.tabs.pop("Matches")
    sheet.tabs["Results"][0][4] = "Victor"
    adopt(sheet)
    enter(sheet, entry)
    assert enter(sheet, entry, bout("b", 2, "Aoi")) == [THERE, ENTERED]
    rows = sheet.rows("Results")
    assert [(row["Victor"], row[IDS]) for row in rows] == [("Aoi", "a"), ("", ""), ("Aoi", "b")]
    assert sheet.errors() == []


def test_a_hoshitori_is_read_and_never_written():
    sheet = their_way.as_hoshitori(their_way.league())
    adopt(sheet)
    first = their_way.league().rows("Matches")[0]
    day, winner = first["Day"], first["Winner"]
    [loser] = {first["East"], first["West"]} - {winner}
    entries = (
        bout("a", day, winner, loser),
        bout("b", day, loser, winner, kind=BoutCorrection),
        bout("c", "Playoff", winner, loser),
    )
    assert enter(sheet, *entries) == [THERE, REFUSED, ENTERED]
    assert ([row[IDS] for row in sheet.rows("Matches")], sheet.errors()) == (["c"], [])
