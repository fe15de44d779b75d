"""Entries that add, change and clear any row, and that change settings."""

import pickle
import shutil
from itertools import count

import pytest

import sheetsync
from sheetsync.app import (
    BoutCorrection,
    League,
    NewRow,
    RowChange,
    RowClearing,
    SettingChange,
    ShownRow,
)
from sheetsync.jobs.entries.shown_rows import tab_named
from sheetsync.league.problem import Problems
from sheetsync.workbook.master import MasterSheet, for_a_job
from tests.app.test_entering import ENTERED, REFUSED, THERE, by, enter, faulty_columns, filled, four
from tests.conftest import ROOT
from tests.jobs.setup.test_adopt import adopt
from tests.stores import test_stores
from tests.support import their_way
from tests.support.sheet import BOT, Sheet

home = test_stores.home
IDS = map(str, count())
NAMES = ("Aoi", "Beni", "Chiyo", "Daichi", "Eiko", "Fumi")


def shown(sheet, tab):
    table = MasterSheet(sheet.read(for_a_job).book, Problems())[tab_named(tab)]
    return [ShownRow.from_token(ShownRow.of(row).token) for row in table]


def change(was, **values):
    return RowChange(next(IDS), by(), was, values)


def clear(was):
    return RowClearing(next(IDS), by(), was)


def new(tab, **values):
    return NewRow(next(IDS), by(), tab, values)


def newcomer(name, **values):
    return new("Rikishi", Shikona=name, **{"Starting Build": "Yotsu", "Rank": "Ms1e"} | values)


def result(sheet, entry):
    return League(sheet).enter([entry]).results[0]


def accidents(book):
    return [each.message for each in sheetsync.check(book).problems if "repair" in each.message]


@pytest.fixture
def played():
    sheet = Sheet(days=3)
    for number, name in enumerate(NAMES, 1):
        sheet.rikishi(name, f"M{number}e", focus=number, kensho=number * 100, tp=number)
        sheet.record(name, "oo").event(name, "Ginosho")
    sheet.sync()
    return sheet


def test_each_kind_happens_once(home):
    sheet = four()
    sheet.event("Aoi", "Ginosho")
    entries = [
        newcomer("=1+1", Kensho="1,200", Fatigue="35%"),
        new("Events", Shikona="=1+1", Event="Maezumo", Value="2"),
        new("Perks", Code="X1", Price="500"),
        change(shown(sheet, "Rikishi")[1], Focus="3", Heya="Kita"),
        clear(shown(sheet, "Events")[0]),
        SettingChange("s", by(), {"League": "RTY", "Days": "7"}, {"Days": "15"}),
    ]
    assert pickle.loads(pickle.dumps(entries)) == entries
    book = home.hold(sheet)
    assert enter(book, *entries) == [ENTERED] * 6
    sheetsync.plan_torikumi(book, 2).write()
    assert enter(book, *entries) == [THERE] * 6
    sheet = home.contents()
    assert sheet["=1+1"].values("kensho fatigue rank") == (1200, 35, "Ms1e")
    assert sheet["Beni"].values("focus heya") == (3, "Kita")
    assert [row.get("Event") for row in filled(sheet, "Events")] == [None, "Maezumo"]
    assert {("League", "RTY"), ("Days", 7)} <= {tuple(row[:2]) for row in sheet.tabs["Settings"]}


def test_a_row_is_found_after_a_sort_and_a_run(played):
    played.rikishi("Goro", "M9e")
    was = shown(played, "Rikishi")[-1]
    played.sync()
    played.tabs["Rikishi"][1:] = played.tabs["Rikishi"][:0:-1]
    assert enter(played, change(was, Heya="Kita")) == [ENTERED]
    assert [row["Shikona"] for row in played.rows("Rikishi") if row["Heya"]] == ["Goro"]


def test_what_somebody_has_changed_is_not_overwritten(played):
    was, event = shown(played, "Rikishi")[0], shown(played, "Events")[0]
    played.edit("Aoi", focus=33)
    refused = result(played, change(was, Focus="9"))
    assert 'Focus is now "33"' in refused.problems[0].message
    assert (refused.status, played["Aoi"].focus) == (REFUSED, 33)
    assert enter(played, change(refused.now, Focus="9")) == [ENTERED]
    del played.tabs["Events"][1]
    assert enter(played, clear(event)) == [REFUSED]
    refused = result(played, SettingChange("s", by(), {"Days": 7, "League": "A"}, {"Days": "15"}))
    assert faulty_columns(refused) == ("Days",)
    assert "League" not in dict(row[:2] for row in played.tabs["Settings"])


@pytest.mark.parametrize(
    ("entry", "field"),
    [
        (newcomer("aoi"), "Shikona"),
        (newcomer("Goro", Rank=""), "Rank"),
        (newcomer("Goro", Focus="41"), "Focus"),
        (new("Rolls", Shikona="Aoi", Roll="Training"), "Dice"),
        (new("Slohyo", Shikona="Aoi", Opponent="Beni", Kimarite="Y1", Defense="D1"), "Tachiai"),
        (new("Mahjong", Event="Ron", Han="many"), "Han"),
        (new("Banzuke", Basho="Kyushu 2024", Rank="M1e", Shikona="Nobody"), "Shikona"),
        (SettingChange("a", by(), {"days": "lots"}), "Days"),
        (SettingChange("b", by(), {"Mahjong prize: 1st": "a car"}), "Mahjong prize: 1st"),
    ],
)
def test_a_fault_is_told_with_its_field(entry, field):
    sheet = four()
    assert [name for name, _ in result(sheet, entry).faults] == [field]
    assert not sheet.writes


def test_one_fault_is_mended_while_another_stays():
    sheet = four()
    sheet.edit("Aoi", focus="lots", kensho="heaps")
    assert enter(sheet, change(shown(sheet, "Rikishi")[0], Focus="more")) == [REFUSED]
    assert enter(sheet, change(shown(sheet, "Rikishi")[0], Focus="4")) == [ENTERED]
    assert sheet["Aoi"].values("focus kensho") == (4, "heaps")


def test_all_or_none():
    sheet, entries = four(), [newcomer("Goro"), newcomer("goro")]
    results = League(sheet).enter(entries, all_or_none=True).results
    assert [(each.status, len(each.faults)) for each in results] == [(REFUSED, 0), (REFUSED, 1)]
    assert not sheet.writes


def test_a_formula_is_kept_and_a_percentage_keeps_its_format():
    sheet = four()
    sheet.edit("Aoi", fatigue=0.35)
    focus, fatigue = ((1, sheet.tabs["Rikishi"][0].index(each)) for each in ("Focus", "Fatigue"))
    sheet.marks["Rikishi"] = {"formulas": {focus}, "percents": {fatigue}}
    was = shown(sheet, "Rikishi")[0]
    assert was["Fatigue"] == "35"
    assert "a formula" in result(sheet, change(was, Focus="2")).problems[0].message
    assert enter(sheet, change(was, Focus="10", Fatigue="20")) == [ENTERED]
    assert sheet["Aoi"].fatigue == 0.2


def test_an_adopted_roster_keeps_its_shape():
    sheet = their_way.league()
    their_way.with_one_line(sheet)
    adopt(sheet)
    header, first = list(sheet.tabs["Rikishi"][0]), shown(sheet, "Rikishi")[0]
    assert enter(sheet, change(first, Power="11", Spirit="12"), newcomer("Goro")) == [ENTERED] * 2
    assert sheet.tabs["Rikishi"][0] == header
    line = sheet[first["Shikona"]].stats.split("/")
    assert (line[0], line[4], sheet["Goro"].stats.count("/")) == ("11", "12", 4)
    assert sheet.errors() == []


def test_many_edits_are_no_accident_and_the_next_run_records_them(played):
    roster, events = shown(played, "Rikishi"), shown(played, "Events")
    money = [row["Kensho"] for row in reversed(roster)]
    entries = [
        *(change(row, Kensho=each, TP="") for row, each in zip(roster, money, strict=True)),
        *map(clear, events[:4]),
        *(change(row, Note="Agreed") for row in events[4:]),
        *(
            BoutCorrection(name, by(), {"Day": 1, "East": name, "West": BOT, "Winner": BOT})
            for name in NAMES
        ),
        *map(clear, shown(played, "Matches")[1::2]),
        SettingChange("s", by(), {"Days": ""}),
    ]
    assert set(enter(played, *entries)) == {ENTERED}
    assert accidents(played) == []
    sheetsync.plan_torikumi(played, 1).write()
    assert accidents(played) == []
    played.sync()
    assert accidents(played) == []
    assert sum(row["Rule"] == "Hand edit" for row in played.rows("Ledger")) == 12
    played.undo()
    assert accidents(played) == []


def test_repair_puts_back_an_accident_and_keeps_the_edits(played):
    enter(
        played, change(shown(played, "Rikishi")[0], Kensho="7"), clear(shown(played, "Events")[0])
    )
    for name in NAMES:
        played.edit(name, kensho="")
    del played.tabs["Events"][1:]
    sheetsync.plan_repair(played).write()
    assert played["Aoi"].kensho == 7
    assert [row["Shikona"] for row in played.rows("Events")] == list(NAMES[1:])


def test_a_workbook_of_the_first_release_takes_edits(tmp_path):
    book = shutil.copy(ROOT / "tests/fixtures/format-1.xlsx", tmp_path)
    sheet, before = Sheet.load(book), accidents(book)
    entries = [change(row, Kensho="") for row in shown(sheet, "Rikishi")]
    assert REFUSED not in enter(book, *entries, *map(clear, shown(sheet, "Matches")[-4:]))
    assert accidents(book) == before


def test_only_a_rikishi_with_no_career_can_be_cleared(played):
    played.rikishi("Goro", "M9e")
    first, *_, last = shown(played, "Rikishi")
    assert enter(played, clear(first), clear(last)) == [REFUSED, ENTERED]
    assert len(played.rows("Rikishi")) == len(NAMES)


def test_another_row_about_the_same_rikishi_is_not_taken_for_one_that_is_gone(played):
    was = shown(played, "Events")[0]
    played.event("Aoi", "Kantosho")
    del played.tabs["Events"][1]
    refused = result(played, clear(was))
    assert (refused.status, refused.now) == (REFUSED, None)


def test_nothing_is_written_under_headings_that_have_had_an_accident(played):
    header = played.tabs["Rikishi"][0]
    header[header.index("Kensho")] = "Money"
    refused = result(played, change(shown(played, "Rikishi")[0], Kensho="5"))
    assert refused.problems[0].next_steps[0].job == "repair"
    played.tabs["Old"] = played.tabs.pop("Rikishi")
    assert enter(played, newcomer("Goro")) == [REFUSED]


def test_edits_are_still_meant_after_a_repair_and_after_an_undo(played):
    enter(played, *(change(row, Kensho="") for row in shown(played, "Rikishi")))
    del played.tabs["Events"][1:]
    sheetsync.plan_repair(played).write()
    assert accidents(played) == []
    sheetsync.plan_torikumi(played, 1).write()
    played.undo()
    assert accidents(played) == []
