"""Cells that could be taken for what they are not: each is read rightly, or is named."""

from datetime import datetime

import pytest

import sheetsync
from sheetsync.league.editions import Edition
from sheetsync.league.problem import Problems
from sheetsync.stores.opening import open_store
from sheetsync.workbook import master
from sheetsync.workbook.reading.by_column import by_column
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.values import basho_cells, forfeits
from tests.stores.test_stores import home  # noqa: F401
from tests.support.sheet import Sheet, warnings_of

SEPTEMBER = datetime(2024, 9, 1)


def pair(days=1, basho="Aki 2024"):
    sheet = Sheet(days=days).rikishi("Aoi", "M1e").rikishi("Beni", "Y1e")
    sheet.begin(basho)
    return sheet


@pytest.mark.parametrize(
    "typed",
    [
        *("fusen win", "Fusenshō", "fusenshou", "FUSEN-SHO (F)", "won by forfeit", "Forfeited"),
        *("by default", "walkover", "W/O", "no-show", "opponent kyujo", "F - absent", "□"),
        *("forfeit loss", "不戦勝 (F)", "didn't show", "WO"),
    ],
)
def test_a_forfeit_in_words_pays_nothing(typed):
    sheet = pair()
    sheet.bout(1, "Aoi", "Beni", kimarite=typed)
    forfeit = pair()
    forfeit.bout(1, "Aoi", "Beni", kimarite="F")
    assert warnings_of(sheet.sync()) == warnings_of(forfeit.sync())
    assert (sheet.careers(), sheet["Aoi"].kinboshi) == (forfeit.careers(), 0)


@pytest.mark.parametrize("typed", ["both absent", "Double no-show", "double fusenpai"])
def test_a_double_forfeit_in_words(typed):
    sheet = pair()
    sheet.bout(1, "Aoi", "Beni", winner="", kimarite=typed)
    sheet.sync()
    assert [sheet.history(name)["Losses"] for name in ("Aoi", "Beni")] == [1, 1]


@pytest.mark.parametrize(
    "typed", ["FF", "Y5", "D3", "DQ", "yorikri", "not a forfeit", "no show?", 7]
)
def test_an_unknown_kimarite_is_named(typed):
    sheet = pair()
    sheet.bout(1, "Aoi", "Beni", kimarite=typed)
    [warning] = warnings_of(sheet.plan())
    assert warning.startswith(f'Matches F2: "{typed}" is not a kimarite')


@pytest.mark.parametrize("typed", ["y1", "Y1b", "Yorikiri (Y1)", "crit", "R", "Tsuki-otoshi", ""])
def test_a_known_kimarite_is_not(typed):
    sheet = pair()
    sheet.bout(1, "Aoi", "Beni", kimarite=typed, rounds=15)
    assert (warnings_of(sheet.sync()), sheet["Aoi"].kinboshi) == ([], 1)


@pytest.mark.parametrize("cells", [{"kimarite": "-"}, {"rounds": 0}])
def test_a_win_with_a_dash_or_no_rounds_is_named(cells):
    sheet = pair()
    sheet.bout(1, "Aoi", "Beni", **cells)
    [warning] = warnings_of(sheet.plan())
    assert "has no kimarite and no rounds, but is paid as a fought win" in warning


def test_other_warnings_do_not_crowd_an_odd_cell_out_of_the_summary(cli, tmp_path):
    sheet = pair(days=15)
    for day in range(1, 8):
        sheet.rikishi(f"Umi{day}").record(f"Umi{day}", "o", day)
    sheet.bout(8, "Aoi", "Beni", kimarite="FF", rounds=44)
    said = cli("sync", sheet.save(tmp_path / "league.xlsx"), "--dry-run").output
    assert 'Matches F9: "FF"' in said
    assert "Matches G9: Rounds is 44" in said


@pytest.mark.parametrize(
    ("name", "became"),
    [
        *((name, SEPTEMBER) for name in ("September 2024", "Sep 2024", "2024-09", "9/2024")),
        *((name, SEPTEMBER) for name in ("Aki 2024", "Sep-24", "2024年9月")),
        ("September 2024", 45536),
        ("Sep 24", datetime(2026, 9, 24)),
        ("3-1", datetime(2026, 3, 1)),
        ("2024-09-08", datetime(2024, 9, 8)),
        ("2019.10", 2019.1),
        ("007", 7),
        ("Basho 7", 7),
    ],
)
def test_a_converted_basho_cell_counts_in_every_tab(name, became):
    def played(cell):
        sheet = pair(basho=name)
        sheet.basho = cell
        sheet.place("Aoi", "M5e")
        sheet.event("Aoi", "Reward", "Kensho 7")
        sheet.add("Spars", basho=cell, east="Aoi", west="Beni")
        sheet.sign_up("Aoi")
        sheetsync.plan_ready(sheet, name).write()
        sheet.bout(1, "Aoi", "Beni")
        sheet.event("Aoi", "Ginosho")
        sheet.roll("Aoi", "Training", result=9)
        warnings = warnings_of(sheet.sync())
        assert sheet.plan().is_empty
        return sheet.careers(), sheet.rows("History"), warnings

    assert played(became) == played(name)


def test_a_date_in_settings_and_in_matches_in_either_store(home):  # noqa: F811
    sheet = pair(days=2, basho=SEPTEMBER)
    sheet.bout(1, "Aoi", "Beni")
    sheet.bout(2, "Aoi", "Beni", basho="Sep 2024")
    book = home.hold(sheet)
    plan = sheetsync.plan_sync(book)
    plan.write()
    assert (plan.basho, home.contents().history("Aoi")["Wins"]) == ("Sep 2024", 2)
    assert sheetsync.check(book).problems == ()
    table = master.MasterSheet(open_store(book).read(None).book, Problems())[matches.TAB]
    assert len(list(by_column(table).rows_of("Sep 2024"))) == 2


def test_dates_count_for_a_basho_that_is_named_only_to_ready():
    sheet = pair(basho="")
    sheet.add("Banzuke", basho=datetime(2024, 11, 1), shikona="Aoi", rank="M5e")
    sheetsync.plan_ready(sheet, "Nov 2024").write()
    assert sheet["Aoi"].rank == "M5e"


@pytest.mark.parametrize("became", [datetime(2024, 9, 15), datetime(2024, 11, 1), 2024, 45550])
def test_a_date_that_is_no_basho_is_warned_of(became):
    sheet = pair(days=2, basho="September 2024")
    sheet.bout(1, "Aoi", "Beni")
    sheet.bout(2, "Aoi", "Beni", basho=became)
    [warning] = warnings_of(sheet.plan())
    assert warning.startswith("Matches A3: Basho holds the ")


AS_TEXT = [
    *(("September 2024", each) for each in ("Sep-24", "24-Sep", "9/1/2024", "2024-09-01", "45536")),
    ("2019.10", "2019.1"),
]


@pytest.mark.parametrize(("name", "saved"), AS_TEXT)
def test_a_converted_cell_in_a_csv_file_counts(name, saved, tmp_path):
    sheet, form, bouts = pair(basho=name), tmp_path / "form.csv", tmp_path / "bouts.csv"
    sheet.edit("Aoi", tp=1, fatigue=50)
    form.write_text(f"Basho,Shikona,Participation,Rest\n{saved},Aoi,Yes,1\nMay-24,Beni,Kosho,")
    sheetsync.plan_ready(sheet, name, signup=form).write()
    assert (sheet["Aoi"].fatigue, sheet["Aoi"].tp) == (10, 0)
    bouts.write_text(f"Basho,Day,East,West,Winner\n{saved},1,Aoi,Beni,Aoi\nMay-24,1,Aoi,Beni,Beni")
    plan = sheet.sync(matches=bouts)
    assert (sheet["Aoi"].kinboshi, len(sheet.rows("Matches"))) == (1, 1)
    assert "Passes over what bouts.csv has of May-24." in plan.notes


def test_unless_it_is_the_name_of_another_basho(tmp_path):
    sheet, bouts = pair(basho="3.10"), tmp_path / "bouts.csv"
    sheet.add("History", basho="3.1", shikona="Aoi", rank="M1e", wins=1, losses=0)
    bouts.write_text("Basho,Day,East,West,Winner\n3.1,1,Aoi,Beni,Aoi")
    assert "Passes over what bouts.csv has of 3.1." in sheet.plan(matches=bouts).notes


@pytest.mark.parametrize(("name", "saved"), AS_TEXT)
def test_one_that_is_pasted_from_there_into_matches_is_named(name, saved):
    sheet = pair(days=2, basho=name)
    sheet.bout(1, "Aoi", "Beni", basho=saved)
    sheet.bout(2, "Aoi", "Beni")
    warning = f'Matches A2: Rows of "{saved}" are passed over. Did you mean "{name}"?'
    assert warning in warnings_of(sheet.plan())


def as_first_released(sheet, monkeypatch, ready=False):
    """Sync it with the misreadings that the first release had."""
    with monkeypatch.context() as patch:
        patch.setattr(forfeits, "code_of", lambda typed: "")
        patch.setattr(basho_cells, "may_stand_for", lambda value, name: False)
        patch.setattr(basho_cells.BashoCells, "name_of", lambda self, value: value)
        patch.setattr("sheetsync.replay.journal.LATEST", Edition.FIRST)
        patch.setattr(
            "sheetsync.workbook.reading.quick_row._parsed", lambda value, parse: parse(value)
        )
        patch.setattr("sheetsync.jobs.core.misreads.warn_of_converted_cells", lambda *_: None)
        if ready:
            sheetsync.plan_ready(sheet, "September 2024").write()
        sheet.sync(final=True)


def test_a_basho_of_the_first_release_keeps_its_result_until_the_cells_are_corrected(monkeypatch):
    sheet = pair(days=2, basho="September 2024")
    sheet.bout(1, "Aoi", "Beni", kimarite="fusen win")
    sheet.bout(2, "Aoi", "Beni", basho=SEPTEMBER, winner="Beni")
    sheet.event("Aoi", "Yusho")
    as_first_released(sheet, monkeypatch)
    assert sheet["Aoi"].kinboshi == 1
    plan = sheet.plan()
    date, forfeit = sorted(each for each in warnings_of(plan) if "first release" in each)
    assert plan.is_empty
    assert forfeit.startswith('Matches F2: The first release paid "fusen win" as a fought win')
    assert date.startswith("Matches A3: Basho holds 2024-09-01.")
    sheet.type_in("Matches", 1, kimarite="F")
    sheet.type_in("Matches", 2, basho="September 2024")
    assert not any("first release" in each for each in warnings_of(sheet.sync()))
    assert (sheet["Aoi"].kinboshi, sheet.history("Beni")["Wins"]) == (0, 1)


@pytest.mark.parametrize(
    ("tab", "cells"),
    [
        ("Banzuke", {"shikona": "Aoi", "rank": "M9e"}),
        ("Sign-up", {"shikona": "Aoi", "participation": "Kosho"}),
        ("Spars", {"east": "Aoi", "west": "Beni"}),
        ("Events", {"shikona": "Aoi", "event": "Reward", "value": "Kensho 7"}),
    ],
)
def test_so_does_its_readying(monkeypatch, tab, cells):
    sheet = pair(basho="September 2024")
    sheet.add(tab, basho=SEPTEMBER, **cells)
    sheet.bout(1, "Aoi", "Beni")
    as_first_released(sheet, monkeypatch, ready=True)
    plan = sheetsync.plan_ready(sheet, "September 2024")
    assert (plan.is_empty, sheet.plan().is_empty) == (True, True)
    assert any(each.startswith(f"{tab} A2: Basho holds") for each in warnings_of(plan))


def test_a_basho_that_was_paid_under_a_date_keeps_that_name(monkeypatch):
    sheet = pair(basho=SEPTEMBER)
    sheet.bout(1, "Aoi", "Beni")
    as_first_released(sheet, monkeypatch)
    plan = sheet.plan()
    assert (plan.basho, plan.is_empty, plan.problems) == ("2024-09-01", True, ())


def fill_down(sheet, tab, **results):
    number = sheet.add(tab, **results)
    places = {(number, at) for at in range(len(sheet.tabs[tab][number]))}
    marks = sheet.marks.setdefault(tab, {"formulas": set()})
    marks["formulas"] |= places
    return number


FILLED_DOWN = {
    "Rikishi": {"id": "R009", "shikona": 0, "rank": "#N/A", "basho_completed": 0},
    "Matches": {"basho": "Aki 2024", "day": "Day 1", "east": "#N/A", "winner": "West"},
    "Events": {"basho": "Aki 2024", "shikona": 0, "event": 0},
    "Rolls": {"basho": "Aki 2024", "shikona": "", "roll": "Training", "result": 0},
    "Banzuke": {"basho": "Aki 2024", "rank": "M9e", "shikona": 0},
    "Sign-up": {"shikona": 0, "participation": 0},
    "Spars": {"east": 0, "west": 0},
    "History": {"basho": "Haru 2024", "shikona": "#N/A", "rank": "M1e", "wins": 0},
    "Settings": {"setting": 0, "value": 0},
}


@pytest.mark.parametrize("tab", FILLED_DOWN)
def test_filled_down_formulas_are_empty_rows(tab):
    sheet, clean = pair(), pair()
    fill_down(sheet, tab, **FILLED_DOWN[tab])
    for each in (sheet, clean):
        each.place("Aoi", "M1e")
        each.place("Beni", "Y1e")
        assert each.ready().problems == ()
        each.bout(1, "Aoi", "Beni")
        assert each.sync().problems == ()
        assert sheetsync.check(each).problems == ()
    assert sheet["Aoi"].row == clean["Aoi"].row
    assert sheetsync.plan_banzuke(sheet).draft == sheetsync.plan_banzuke(clean).draft


@pytest.mark.parametrize("result", ["#N/A", ""])
def test_a_filled_down_basho_may_fail_or_have_no_result(result):
    sheet = pair()
    sheet.bout(1, "Aoi", "Beni")
    number = fill_down(sheet, "Matches", basho=result, day=1)
    sheet.marks["Matches"]["uncalculated"] = set() if result else {(number, 0)}
    assert sheet.plan().problems == ()
    sheet.type_in("Matches", number, east="Aoi", west="Beni")
    assert sheet.errors()[0].startswith("Matches A3: Basho ")


def test_a_bout_that_formulas_fetch_counts_and_a_broken_one_is_an_error():
    sheet = pair()
    number = fill_down(sheet, "Matches", day=1, east="Aoi", west="Beni", winner="Aoi")
    assert any(change.field == "Kinboshi" for change in sheet.plan().changes)
    sheet.type_in("Matches", number, east="#REF!", west="#REF!", winner="#REF!")
    assert "Matches C2: East shows the error #REF!" in sheet.errors()[0]


def test_a_typed_value_beside_formulas_still_needs_a_name():
    sheet = pair()
    number = fill_down(sheet, "Rikishi", shikona="")
    sheet.type_in("Rikishi", number, power=5)
    assert sheet.errors()[0].startswith("Rikishi A4: Shikona is empty")


def test_filled_down_formulas_on_google(google):
    sheet = pair()
    sheet.bout(1, "Aoi", "Beni")
    book = google.host(sheet)
    tab = google.books["master"]["Rikishi"]
    tab.properties["gridProperties"]["rowCount"] += 1
    tab.cells[3, 2] = {
        "userEnteredValue": {"formulaValue": "=COUNTIF(Past!A:A,A4)"},
        "effectiveValue": {"numberValue": 0},
    }
    plan = sheetsync.plan_sync(book)
    plan.write()
    assert (plan.problems, google.books["master"].as_a_sheet()["Aoi"].kinboshi) == ((), 1)
