"""Reruns, corrections, hand edits and undo."""

import pytest

import sheetsync
from tests.support.sheet import BASHO, BOT, Sheet, warnings_of

NEXT = "Kyushu 2024"


def moves(plan):
    return [(c.shikona, c.field, c.old, c.new, c.rule) for c in plan.changes]


def next_basho(sheet, name=NEXT):
    sheet.begin(name)
    return sheet.record("Aoi", "oox").record("Beni", "xxo")


def test_a_rerun_writes_nothing(small):
    small.sync()
    assert small.sync().changes == ()
    assert small.writes == 1


def test_a_late_prize_writes_the_difference_with_the_same_dice(small):
    small.sync()
    rolls, before = small.rows("Rolls"), small["Aoi"]
    small.event("Aoi", "Ginosho")
    plan = small.sync()
    assert moves(plan) == [
        ("Aoi", "TP", before.tp, before.tp + 1, "Training roll"),
        ("Aoi", "Kensho", 4600, 5100, "Prizes"),
    ]
    assert warnings_of(plan) == []
    assert small.rows("Rolls") == rolls
    assert [row["Prizes"] for row in small.rows("History")] == ["Yusho, Ginosho", "Jun-yusho"]


def test_a_corrected_bout_ends_as_if_it_had_been_right(small):
    right = small.copy()
    small.sync()
    for sheet in (small, right):
        sheet.type_in("Matches", 5, winner="Beni", rounds=6)
        sheet.sync()
    assert small.careers() == right.careers()
    assert small.rows("History") == right.rows("History")
    assert (
        "Now +400 in all, where it was +200"
        in [row for row in small.rows("Ledger") if row["Field"] == "Kensho"][-1]["Why"]
    )


def test_a_correction_can_reopen_the_basho(small):
    small.sync()
    small.type_in("Matches", 5, winner="", kimarite="")
    assert not small.sync().settled
    assert small["Aoi"].values("kensho basho_completed tp") == (1600, 0, 0)
    assert small.rows("History") == []


def test_new_rates_apply_to_the_current_basho_but_not_to_the_one_before(small):
    small.sync()
    small.setting("Kensho per win: Makuuchi", 300)
    small.sync()
    assert small["Aoi"].kensho == 4900
    next_basho(small).setting("Kensho per win: Makuuchi", 1000)
    small.sync()
    assert small["Aoi"].kensho == 4900 + 2000 + 3000
    assert small.plan(basho=BASHO).is_empty


def test_a_hand_edit_keeps_its_difference_and_is_recorded(small):
    small.sync()
    small.edit("Aoi", kensho=4000, heya="Inazuma", injury_count="Spirit 2")
    assert moves(small.sync()) == [
        ("Aoi", "Heya", "", "Inazuma", "Hand edit"),
        ("Aoi", "Injury Count", "", "Spirit 2", "Hand edit"),
        ("Aoi", "Kensho", 4600, 4000, "Hand edit"),
    ]
    small.event("Aoi", "Ginosho")
    small.type_in("Matches", 1, east_injuries="Spirit 1")
    small.sync()
    assert small["Aoi"].values("kensho heya injury_count") == (4500, "Inazuma", "Spirit 3")


@pytest.mark.parametrize("synced_between", [False, True])
def test_a_cell_that_an_edit_and_a_rerun_both_change_is_pointed_out(small, synced_between):
    small.sync()
    small.edit("Aoi", kensho=5100)
    if synced_between:
        small.sync()
    small.event("Aoi", "Ginosho")
    [warning] = warnings_of(small.sync())
    assert warning.startswith("Rikishi I2: Kensho of Aoi was edited by hand")
    assert small["Aoi"].kensho == 5600


def test_an_edit_in_mid_basho_comes_between_the_bouts():
    sheet = Sheet().rikishi("Aoi", focus=40).record("Aoi", "oo")
    sheet.sync()
    sheet.edit("Aoi", focus=30, fatigue=80)
    sheet.bout(3, "Aoi", east_injuries=1)
    sheet.roll("Aoi", "Injury Day 3 #1", "1 1 1 1")
    sheet.sync()
    assert sheet["Aoi"].values("focus injuries") == (31, "Power 1")
    assert sheet.plan().is_empty


def test_fatigue_edited_below_base_fatigue_is_lifted_once():
    sheet = Sheet().rikishi("Aoi", fatigue=30, base_fatigue=4).record("Aoi", "x")
    sheet.sync()
    sheet.edit("Aoi", fatigue=0)
    sheet.sync()
    assert sheet["Aoi"].fatigue == 4
    assert sheet.plan().is_empty


def test_a_rank_edited_after_the_basho_leaves_the_basho_alone(small):
    small.sync()
    small.edit("Aoi", rank="J1e")
    assert "add an Opening value event" in warnings_of(small.sync())[0]
    assert (small["Aoi"].kensho, small.history("Aoi")["Rank"]) == (4600, "M1e")
    assert small["Aoi"].injury_threshold == 99


def test_an_opening_value_corrects_what_the_basho_started_from(small):
    right = small.copy()
    right.edit("Beni", basho_completed=7, rank="J2w", injuries="Spirit 1")
    right.sync()
    small.sync()
    for value in ("Basho Completed 7", "rank: J2w", "Injuries Spirit 1"):
        small.event("Beni", "Opening value", value)
    small.sync()
    assert small.careers() == right.careers()


def test_a_rename_breaks_no_bout(small):
    small.sync()
    small.edit("Aoi", shikona="Aoiyama")
    small.event("Aoiyama", "Ginosho")
    small.sync()
    assert small["Aoiyama"].values("id kensho") == ("R001", 5100)
    assert small.rows("History")[0]["Shikona"] == "Aoi"


def test_a_row_added_after_the_basho_was_not_absent_from_it(small):
    small.sync()
    small.rikishi("Chiyo", "Sd1e", boosts="Power 1")
    small.sync()
    assert small["Chiyo"].values("id kyujo_streak boosts") == ("R003", 0, "Power 1")
    assert len(small.rows("History")) == 2


def test_a_row_added_with_its_bouts_joins_the_basho(small):
    small.sync()
    small.rikishi("Chiyo", "Sd1e").record("Chiyo", "oxx")
    small.sync()
    assert small.history("Chiyo")["Prizes"] == "Yusho"


def test_a_wiped_id_comes_back_and_a_changed_one_is_refused(small):
    small.sync()
    small.edit("Aoi", id="")
    assert small.sync().changes == ()
    assert small["Aoi"].id == "R001"
    small.edit("Aoi", id="77")
    assert any("Aoi had the ID R001" in error for error in small.errors())


def test_a_sort_that_left_the_ids_behind_is_refused(small):
    small.sync()
    small.edit("Aoi", id="R002")
    small.edit("Beni", id="R001")
    assert "a sort moved only some columns" in small.errors()[0]


def test_a_row_deleted_on_purpose_matters_only_if_the_replay_changes_it(small):
    small.sync()
    del small.tabs["Rikishi"][small.row_of("Beni")]
    sheetsync.plan_repair(small, accept=True).write()
    assert small.sync().changes == ()
    small.rikishi("Chiyo")
    small.sync()
    assert small["Chiyo"].id == "R003"
    small.event("Beni", "Ginosho")
    assert "The row of Beni (R002) is gone" in small.errors()[0]


def test_correcting_last_basho_replays_this_one(small):
    right = small.copy()
    right.event("Aoi", "Ginosho")
    right.type_in("Matches", 1, east_focus_dice=2)
    right.sync()
    next_basho(right).sync()

    small.sync()
    small.event("Aoi", "Ginosho")
    small.type_in("Matches", 1, east_focus_dice=2)
    next_basho(small).sync()
    assert small.careers() != right.careers()
    small.sync(basho=BASHO)
    assert small.careers() == right.careers()
    assert small.rows("History") == right.rows("History")


def test_last_bashos_rows_may_be_cleared_away(small):
    small.sync()
    del small.tabs["Matches"][1:]
    assert "5 rows of Aki 2024 are gone" in small.errors()[0]
    next_basho(small).sync()
    assert small["Aoi"].values("basho_completed kensho") == (2, 8000)


def test_rows_with_no_basho_are_never_paid_in_a_second_one(small):
    for row in range(1, 6):
        small.type_in("Matches", row, basho="")
    small.sync()
    assert {row["Basho"] for row in small.rows("Matches")} == {BASHO}
    small.begin(NEXT)
    assert small.sync().changes == ()


def test_a_renamed_basho_is_pointed_out(small):
    small.sync()
    small.begin("Aki 24")
    for row in range(1, 6):
        small.type_in("Matches", row, basho="Aki 24")
    assert any("the very same bouts" in each for each in warnings_of(small.plan()))


def test_a_new_basho_waits_for_the_last_to_be_settled():
    sheet = Sheet().rikishi("Aoi").rikishi("Beni").record("Aoi", "o")
    sheet.sync()
    assert f"{BASHO} is not settled" in next_basho(sheet).errors()[0]


def test_the_journal_is_bounded_and_older_basho_are_never_paid_again(small):
    small.sync()
    sizes = []
    for year in range(2025, 2037):
        next_basho(small, f"Hatsu {year}").sync()
        sizes.append(len(str(small.tabs["Sheetsync Replay"])))
    assert sizes[-1] < sizes[-4] * 1.1
    assert small.plan(basho="Hatsu 2034").is_empty
    assert "History has Hatsu 2033 already" in small.errors(basho="Hatsu 2033")[0]


def test_a_lost_or_damaged_journal_pays_nothing_twice():
    sheet = Sheet().rikishi("Aoi").record("Aoi", "o")
    sheet.sync()
    sheet.tabs["Sheetsync Replay"][1][1] = sheet.tabs["Sheetsync Replay"][1][1][:-9]
    assert "has been damaged" in sheet.errors()[0]
    del sheet.tabs["Sheetsync Replay"]
    assert "could be paid twice" in sheet.errors()[0]


def test_undo_goes_back_through_new_ledger_lines(small):
    before = small.careers()
    small.sync()
    ledger, rolls, after = small.rows("Ledger"), small.rows("Rolls"), small.careers()
    plan = small.undo()
    assert "events and sign-ups would apply again" in warnings_of(plan)[0]
    kept = {"ID": "R001", "Stat Line": "5 5 5 5 5", "Base Die": 20, "Injury Threshold": 96}
    assert small.careers()["Aoi"] == {**before["Aoi"], **kept}
    assert (small.rows("History"), small.rows("Rolls")) == ([], rolls)
    assert small.rows("Ledger")[: len(ledger)] == ledger
    assert [row["Job"] for row in small.rows("Runs")] == ["sync", "undo"]
    small.sync()
    assert small.careers() == after


def test_undo_keeps_hand_edits_however_far_back_it_goes(small):
    small.sync()
    small.edit("Aoi", kensho=4610)
    next_basho(small).sync()
    small.edit("Aoi", kensho=small["Aoi"].kensho + 5, heya="Inazuma")
    small.undo()
    assert small["Aoi"].values("kensho heya basho_completed") == (4615, "Inazuma", 1)
    assert {row["Basho"] for row in small.rows("History")} == {BASHO}
    assert small.plan(basho=BASHO).changes == ()
    small.undo()
    assert small["Aoi"].values("kensho heya basho_completed") == (1015, "Inazuma", 0)
    assert sheetsync.plan_undo(small).is_empty


def test_undo_of_a_correction_restores_history(small):
    small.sync()
    history, careers = small.rows("History"), small.careers()
    small.type_in("Matches", 2, winner=BOT)
    small.sync()
    assert small.rows("History") != history
    small.undo()
    assert (small.rows("History"), small.careers()) == (history, careers)


def test_five_runs_can_be_undone():
    sheet = Sheet().rikishi("Aoi")
    for day in range(1, 9):
        sheet.record("Aoi", "o", day).sync()
    for _ in range(7):
        plan = sheet.undo()
    assert sheet["Aoi"].focus == 3
    assert warnings_of(plan) == ["There is no run to undo. Only the last 5 can be taken back."]


def test_undo_says_that_later_edits_will_now_come_first(small):
    small.sync()
    small.edit("Aoi", rank="K1e")
    assert (
        "that run: Rank of Aoi and the row of Chiyo"
        in warnings_of(small.rikishi("Chiyo").undo())[1]
    )


def test_an_open_basho_keeps_its_unnamed_rows_when_settings_moves_on():
    sheet = Sheet().rikishi("Aoi")
    sheet.bout(1, "Aoi", basho="")
    sheet.sync()
    sheet.begin(NEXT)
    assert sheet.sync(basho=BASHO, final=True).settled
    assert (sheet.history("Aoi")["Wins"], sheet.sync().changes) == (1, ())


def test_a_basho_that_another_has_followed_keeps_its_rates_even_if_current_again(small):
    small.sync()
    next_basho(small).sync()
    small.begin(BASHO)
    small.setting("Kensho per win: Makuuchi", 1000)
    assert small.plan().changes == ()


def test_a_whole_basho_under_a_new_name_is_never_paid_again():
    sheet = Sheet().rikishi("Aoi").record("Aoi", "o" * 15)
    sheet.sync()
    sheet.begin("Aki 2025")
    for row in range(1, 16):
        sheet.type_in("Matches", row, basho="Aki 2025")
    assert "the very same bouts" in sheet.errors()[0]


def test_the_leagues_own_rows_in_history_are_left_alone(small):
    small.sync()
    small.add("History", basho=BASHO, shikona="Guest", wins=4)
    small.event("Aoi", "Ginosho")
    small.sync()
    assert small.history("Guest")["Wins"] == 4


def test_a_shikona_taken_over_later_leaves_last_bashos_rows_clear(small):
    small.sync()
    small.edit("Beni", status="Retired")
    small.rikishi("Beni", "Sd1e")
    next_basho(small).sync()
    assert small.plan(basho=BASHO).problems == ()


def test_a_rerun_mentions_a_later_basho_that_is_waiting(small):
    small.sync()
    small.bout(1, "Aoi", basho=NEXT)
    [note] = small.plan().notes
    assert note == f'Matches also has {NEXT}: to begin it, run `sheetsync ready --basho "{NEXT}"`.'


def test_undo_refuses_if_the_old_journal_has_been_deleted(small):
    small.sync()
    small.edit("Aoi", kensho=1)
    small.sync()
    rows = small.tabs["Sheetsync Replay"]
    rows[:] = [row for row in rows if row[0] != "Journal before run 2"]
    [problem] = sheetsync.plan_undo(small).problems
    assert (problem.level, "has been damaged" in problem.message) == ("error", True)
