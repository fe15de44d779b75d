"""Each accident stops the next run, and `repair` gives back the league that never had it."""

import copy

import pytest

import sheetsync
from tests.stores.test_stores import home  # noqa: F401
from tests.support import mishaps as m
from tests.support.mishaps import CALENDAR, careers, played, take_a_turn
from tests.support.sheet import Sheet, warnings_of

REPLAY, SPARE = "Sheetsync Replay", "Sheetsync Spare"
FIRST, SECOND = CALENDAR[:2]


def repair(book, **options):
    plan = sheetsync.plan_repair(book, **options)
    plan.write()
    return plan


def lose_both_hidden_tabs(sheet):
    del sheet.tabs[REPLAY], sheet.tabs[SPARE]


def sort_all_but(tab, column, by):
    def sort(sheet):
        before = copy.deepcopy(sheet.tabs)
        m.sort_rows(sheet.tabs, tab, by)
        m.restore_column(sheet.tabs, tab, column, before)

    return sort


def paste_half_a_column(sheet):
    now = copy.deepcopy(sheet.tabs["Rikishi"])
    m.restore_column(sheet.tabs, "Rikishi", "Kensho", sheet.backups[-1])
    sheet.tabs["Rikishi"][5:] = now[5:]


def restore(*tabs):
    return lambda sheet: [m.restore_tab(sheet.tabs, name, sheet.backups[-1]) for name in tabs]


def delete_a_cell_of_a_row(sheet):
    header, row = sheet.tabs["Rikishi"][0], sheet.tabs["Rikishi"][2]
    del row[header.index("Focus")]


def rename_the_basho(sheet):
    for row in sheet.tabs["Matches"]:
        row[0] = "Spring 2024" if row[0] == SECOND else row[0]


def on(accident, *where):
    return lambda sheet: accident(sheet.tabs, *where)


def from_backup(accident, *where, age=1):
    return lambda sheet: accident(sheet.tabs, *where, sheet.backups[-age])


ACCIDENTS = {
    "older Replay": (
        from_backup(m.restore_tab, REPLAY),
        "it ends at run 4, but the last run was 5",
    ),
    "no Replay": (on(m.delete_tab, REPLAY), "deleted or retitled"),
    "retitled Replay": (on(m.retitle_tab, REPLAY), "deleted or retitled"),
    "no hidden tabs": (lose_both_hidden_tabs, "deleted or retitled"),
    "older hidden tabs": (restore(REPLAY, SPARE), "is an older copy"),
    "older roster": (from_backup(m.restore_tab, "Rikishi"), "roster is back as before run 5"),
    "much older roster": (from_backup(m.restore_tab, "Rikishi", age=2), "back as before run 4"),
    "first roster": (from_backup(m.restore_tab, "Rikishi", age=5), "which earlier runs used"),
    "older row": (from_backup(m.restore_rows, "Rikishi", slice(2, 3)), "row of Beni is back"),
    "older column": (from_backup(m.restore_column, "Rikishi", "Kensho"), "column Kensho is back"),
    "retitled Kensho": (on(m.retitle_column, "Rikishi", "Kensho", "Money"), 'headed "Money"'),
    "no Kensho": (on(m.delete_column, "Rikishi", "Kensho"), "Kensho column, which earlier"),
    "empty Kensho": (on(m.empty_column, "Rikishi", "Kensho"), "Kensho has been emptied"),
    "Kensho twice": (on(m.copy_column, "Rikishi", "Kensho"), "Kensho column is there twice"),
    "sorted Kensho": (on(m.sort_column, "Rikishi", "Kensho"), "only changed places"),
    "sorted but for IDs": (sort_all_but("Rikishi", "ID", "Kensho"), "parted from their shikona"),
    "swapped headings": (on(m.swap_headings, "Rikishi", "Kensho", "Mochikyukin"), "been swapped"),
    "swapped names": (on(m.swap_headings, "Rikishi", "Shikona", "TP"), "been swapped"),
    "swapped days": (on(m.swap_headings, "Matches", "Day", "Rounds"), "been swapped"),
    "deleted names": (on(m.delete_cells, "Rikishi", "Shikona", 1, 2), "slipped out of their rows"),
    "swapped sides": (on(m.swap_headings, "Matches", "East", "West"), "been swapped"),
    "swapped records": (on(m.swap_headings, "History", "Wins", "Losses"), "the wrong way round"),
    "half an older column": (paste_half_a_column, "Kensho of 4 rikishi is back as before run 5"),
    "older roster and hidden tabs": (restore("Rikishi", REPLAY, SPARE), "is an older copy"),
    "older roster and Matches": (restore("Rikishi", "Matches"), "roster is back"),
    "two deleted cells": (on(m.delete_cells, "Rikishi", "Kensho", 1, 2), "sorted or has slipped"),
    "a deleted cell of a row": (delete_a_cell_of_a_row, "Beni"),
    "a deleted cell": (on(m.delete_cells, "Rikishi", "Kensho", 1), "slipped up by one row"),
    "a lost rikishi": (on(m.delete_rows, "Rikishi", slice(2, 3)), "Beni (R002) is gone"),
    "a blanked shikona": (lambda s: s.edit("Beni", shikona=""), "(R002) is left with no shikona"),
    "a rikishi twice": (on(m.copy_rows, "Rikishi", slice(2, 3)), "second row for Beni"),
    "no roster": (on(m.delete_tab, "Rikishi"), 'tab "Rikishi", which earlier'),
    "older Matches": (from_backup(m.restore_tab, "Matches", age=2), f"8 rows of {SECOND} are gone"),
    "no Matches": (on(m.delete_tab, "Matches"), 'tab "Matches", which earlier'),
    "retitled Rounds": (on(m.retitle_column, "Matches", "Rounds"), 'headed "Tidied"'),
    "no Commentators": (on(m.delete_column, "Matches", "Commentators"), "which earlier runs used"),
    "sorted Rounds": (on(m.sort_column, "Matches", "Rounds"), "only changed places"),
    "sorted but for Rounds": (sort_all_but("Matches", "Rounds", "East"), "only changed places"),
    "bouts twice": (on(m.copy_rows, "Matches", slice(-4, None)), "are there twice"),
    "a renamed basho": (rename_the_basho, "now under Spring 2024"),
    "no Events": (on(m.delete_tab, "Events"), 'tab "Events", which earlier'),
    "no Rolls": (on(m.delete_tab, "Rolls"), 'tab "Rolls", which earlier'),
    "no Settings": (on(m.delete_tab, "Settings"), 'tab "Settings", which earlier'),
    "sorted Settings": (on(m.sort_column, "Settings", "Value"), "only changed places"),
    "older History": (from_backup(m.restore_tab, "History"), f"8 rows of {SECOND} are gone"),
    "older Runs": (from_backup(m.restore_tab, "Runs"), "ends at run 4"),
    "older Ledger": (from_backup(m.restore_tab, "Ledger"), "ends at run 4"),
}


@pytest.mark.parametrize("name", ACCIDENTS)
def test_an_accident_stops_the_sync_until_it_is_repaired(name):
    sheet, (accident, message) = played(5), ACCIDENTS[name]
    accident(sheet)
    broken = copy.deepcopy(sheet.tabs)
    assert message in " ".join(sheet.errors())
    with pytest.raises(sheetsync.WorkbookError, match="sheetsync repair"):
        sheet.sync()
    assert sheet.tabs == broken

    assert any("Repair trusts" in note or "Repair renames" in note for note in repair(sheet).notes)
    assert (sheet.plan().is_empty, sheetsync.plan_repair(sheet).is_empty) == (True, True)
    assert careers(sheet) == careers(played(5))
    assert careers(take_a_turn(take_a_turn(sheet))) == careers(played(7))


@pytest.mark.parametrize("name", ["older Replay", "older roster", "no Kensho", "sorted Rounds"])
def test_and_every_other_job(name, tmp_path):
    sheet = played(5)
    ACCIDENTS[name][0](sheet)
    for job in (
        lambda: sheetsync.plan_ready(sheet, CALENDAR[2]).write(),
        lambda: sheetsync.plan_banzuke(sheet).write(),
        lambda: sheetsync.plan_torikumi(sheet, 1).write(),
        lambda: sheetsync.register(sheet),
        lambda: sheetsync.report(sheet, tmp_path),
        sheet.undo,
    ):
        with pytest.raises(sheetsync.WorkbookError, match="sheetsync repair"):
            job()


@pytest.mark.parametrize("name", ["older Replay", "older roster", "retitled Kensho", "no Matches"])
def test_either_store_is_repaired_and_undone(home, name):  # noqa: F811
    sheet = played(5)
    ACCIDENTS[name][0](sheet)
    book = home.hold(sheet)
    repair(book)
    assert home.contents().careers() == played(5).careers()
    assert sheetsync.plan_sync(book).is_empty
    sheetsync.plan_undo(book).write()
    assert home.contents().careers() == sheet.careers()
    assert home.contents().rows("Matches") == sheet.rows("Matches")
    repair(book)
    assert home.contents().careers() == played(5).careers()


def test_a_retitled_tab_is_read_under_its_new_name():
    sheet = played(5)
    sheet.tabs["Our wrestlers"] = sheet.tabs.pop("Rikishi")
    assert 'is now called "Our wrestlers"' in repair(sheet).notes[0]
    assert ("Rikishi" in sheet.tabs, sheet.plan().is_empty) == (False, True)


def test_edits_and_bouts_that_no_run_has_seen_outlast_a_repair():
    sheet, true = played(4), played(4)
    m.restore_tab(sheet.tabs, "Rikishi", sheet.backups[-1])
    for each in (sheet, true):
        each.edit("Aoi", kensho=each["Aoi"].kensho + 7, heya="Minato")
        each.bout(3, "Aoi", "Beni")
    repair(sheet)
    for each in (sheet, true):
        each.sync()
    assert sheet.careers() == true.careers()


def test_settings_that_have_slipped_are_put_back():
    sheet = played(4)
    rates = ("Kensho per win: Juryo", "Kensho per win: Makushita", "Heya cap", "Bots: attributes")
    for value, name in enumerate(rates, 4):
        sheet.setting(name, value)
    take_a_turn(sheet)
    before = sheet.rows("Settings")
    m.delete_cells(sheet.tabs, "Settings", "Value", -4)
    assert "inserted or deleted" in sheet.errors()[0]
    repair(sheet)
    assert sheet.rows("Settings") == before


def test_two_accidents_at_once():
    sheet = played(5)
    for name in ("older roster", "retitled Kensho", "no Replay", "older Matches"):
        ACCIDENTS[name][0](sheet)
    repair(sheet)
    assert (careers(sheet), sheet.plan().is_empty) == (careers(played(5)), True)


def test_rows_are_copied_again_once_the_spare_tab_has_been_lost():
    sheet = played(4)
    del sheet.tabs[SPARE]
    repair(sheet)
    m.sort_column(sheet.tabs, "Matches", "Rounds")
    assert "only changed places" in sheet.errors()[0]


def test_a_gyoji_who_meant_it_accepts_the_sheet():
    sheet = played(5)
    ACCIDENTS["older roster"][0](sheet)
    pasted = sheet.careers()
    assert "Accepts that" in repair(sheet, accept=True).notes[0]
    assert {change.rule for change in sheet.sync().changes} == {"Hand edit"}
    assert (sheet.careers(), sheet.errors()) == (pasted, [])


@pytest.mark.parametrize("name", ["no Kensho", "a lost rikishi", "no Events"])
def test_accepting_can_be_undone(name):
    sheet = played(5)
    ACCIDENTS[name][0](sheet)
    errors = sheet.errors()
    repair(sheet, accept=True)
    assert not set(errors) & set(sheet.errors())
    sheet.undo()
    assert sheet.errors() == errors


def test_accepting_a_new_heading_keeps_it_and_the_values_under_it():
    sheet = played(5)
    for old, new in (("Kensho", "Money"), ("Money", "Yen")):
        m.retitle_column(sheet.tabs, "Rikishi", old, new)
        repair(sheet, accept=True)
        assert (new in sheet.tabs["Rikishi"][0], sheet.plan().is_empty) == (True, True)
    assert sheetsync.why(sheet, "Aoi").values["Kensho"] == played(5)["Aoi"].kensho


def test_with_every_record_lost_the_roster_still_warns_and_adopt_goes_on():
    sheet = played(1)
    for name in (REPLAY, SPARE, "Runs", "Ledger"):
        del sheet.tabs[name]
    for plan in (sheet.plan(), sheetsync.check(sheet)):
        assert "has no record of any run" in " ".join(warnings_of(plan))
    sheetsync.plan_adopt(sheet, counted=sheet.basho, day=2).write()
    assert careers(take_a_turn(sheet)).keys() == careers(played(2)).keys()
    assert sheet["Aoi"].kensho == played(2)["Aoi"].kensho


def test_accepting_never_pays_a_run_again():
    sheet = played(5)
    restore(REPLAY, SPARE)(sheet)
    repair(sheet, accept=True)
    assert (sheet.plan().is_empty, sheet.careers()) == (True, played(5).careers())


def test_a_sound_workbook_has_nothing_to_repair():
    for sheet in (played(0), played(4)):
        plan = sheetsync.plan_repair(sheet)
        assert (plan.is_empty, warnings_of(plan)) == (True, [])


def test_the_command_says_whom_it_believes_and_asks(cli, tmp_path):
    sheet = played(5)
    ACCIDENTS["older roster"][0](sheet)
    book = sheet.save(tmp_path / "league.xlsx")
    assert (cli("sync", book, "--yes").exit_code, cli("check", book).exit_code) == (1, 1)
    shown = " ".join(cli("repair", book, "--dry-run").output.split())
    assert "Repair trusts the Replay tab, Runs and the Ledger, not the roster" in shown
    assert Sheet.load(book).careers() == sheet.careers()
    assert cli("repair", book, "--yes").exit_code == 0
    assert "Nothing to change" in cli("sync", book, "--yes").output


# The remedies that messages advise besides `repair`.


def test_an_empty_row_makes_room_for_a_lost_header():
    sheet = played(5)
    del sheet.tabs["Matches"][0]
    assert "Insert an empty row where the headings were" in sheet.errors()[0]
    sheet.tabs["Matches"].insert(0, [])
    repair(sheet)
    assert (sheet.rows("Matches"), sheet.plan().is_empty) == (played(5).rows("Matches"), True)


def test_the_latest_backup_of_the_whole_workbook_is_sound():
    sheet = played(5)
    m.delete_column(sheet.tabs, "Matches", "Basho")
    assert "go back to the latest backup of the whole workbook" in sheet.errors()[0]
    assert sheetsync.plan_repair(sheet).has_errors
    sheet.tabs = sheet.backups[-1]
    sheet.sync()
    assert sheet.careers() == played(5).careers()


@pytest.mark.parametrize("name", ACCIDENTS)
def test_so_is_the_sheet_after_ctrl_z(name):
    sheet = played(5)
    before = copy.deepcopy(sheet.tabs)
    ACCIDENTS[name][0](sheet)
    assert sheet.plan().has_errors
    sheet.tabs = before
    assert sheet.plan().is_empty


def test_with_no_record_left_the_league_goes_on_from_its_roster():
    sheet = played(5)
    lose_both_hidden_tabs(sheet)
    del sheet.tabs["Ledger"][1:]
    [error] = map(str, sheetsync.plan_repair(sheet).problems)
    assert "It cannot be rebuilt" in error
    repair(sheet, accept=True)
    assert sheet.plan(basho=SECOND).has_errors
    assert sheet.careers() == played(5).careers()
    assert take_a_turn(sheet)["Aoi"].kensho == played(6)["Aoi"].kensho


def test_a_basho_is_renamed_by_taking_back_its_runs():
    sheet = played(2)
    sheet.undo()
    sheet.undo()
    for rows in (sheet.tabs[name] for name in ("Settings", "Matches", "Events", "Rolls")):
        rows[:] = [["Winter 2024" if each == FIRST else each for each in row] for row in rows]
    sheet.sync()
    assert sheet.careers() == played(2).careers()


def test_old_history_is_copied_back_from_a_backup():
    sheet = played(12)
    lost = sheet.tabs["History"][1:9]
    del sheet.tabs["History"][1:9]
    assert "Copy them back from a backup" in warnings_of(sheetsync.check(sheet))[0]
    sheet.tabs["History"] += lost
    assert not [each for each in warnings_of(sheetsync.check(sheet)) if "History" in each]
