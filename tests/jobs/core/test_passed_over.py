"""A row that a run does not apply is never passed over in silence, nor taken too early."""

import pytest

import sheetsync
from tests.support.sheet import BASHO, warnings_of
from tests.support.their_way import league

NEXT = "Kyushu 2024"
TRAINING = {"training": "Power 1, Balance 1, Spirit 1", "toward": "Power"}


@pytest.fixture
def between():
    """Aki is settled, and Kyushu has its banzuke."""
    sheet = league()
    sheet.sync()
    sheet.basho = NEXT
    for name, rank in {"Aoi": "Y1e", "Beni": "K1e", "Chiyo no Umi": "J1e", "Daigō": "J1w"}.items():
        sheet.place(name, rank)
    return sheet


def fight(sheet):
    for day in (1, 2, 3):
        sheet.bout(day, "Aoi", "Beni")
        sheet.bout(day, "Daigō", "Chiyo no Umi")
    return sheet


def said(plan):
    return " ".join(warnings_of(plan))


def test_a_sync_tells_when_ready_was_forgotten(between):
    between.begin(NEXT)
    between.sign_up("Beni", **TRAINING)
    warnings = said(fight(between).plan())
    assert (
        "Banzuke B3: This run goes by the roster, which has other ranks for Beni (M1e)" in warnings
    )
    assert "`ready` has not seen the sign-up of Beni" in warnings


def test_a_sync_tells_of_a_sign_up_that_came_after_ready(between):
    between.sign_up("Aoi", degeiko=5)
    between.ready()
    between.sign_up("Beni", **TRAINING)
    between.bout(1, "Aoi", "Beni")
    [warning] = warnings_of(between.plan())
    assert "has not seen the sign-up of Beni. Run" in warning


def test_a_correction_to_the_basho_before_is_told_until_it_is_synced(between):
    between.ready()
    between.edit("Aoi", kensho=1)
    between.bout(1, "Aoi", "Beni")
    assert said(sheetsync.check(between)) == ""
    between.type_in("Matches", 1, rounds=9)
    assert f"{BASHO} has been corrected since its last sync" in said(sheetsync.check(between))
    between.add("Events", basho=BASHO, shikona="Beni", event="Shukunsho")
    assert f"{BASHO} has 1 event that no sync has seen" in said(between.plan())
    between.sync(basho=BASHO)
    assert said(sheetsync.check(between)) == ""


def test_a_correction_leaves_rows_that_are_meant_for_the_next_basho(between):
    between.ready()
    fight(between).sync()
    between.add("Events", shikona="Beni", event="Shikona change", value="Kurenai")
    between.add("Events", basho=BASHO, shikona="Beni", event="Ginosho")
    assert {change.field for change in between.sync(basho=BASHO).changes} == {"Kensho", "TP"}
    assert between.rows("Events")[0]["Basho"] == ""


def test_between_basho_check_looks_at_the_coming_one(between):
    between.place("Aoii", "M1e")
    assert '"Aoii" is not a shikona' in between.errors()[0]


def test_between_basho_a_row_with_no_basho_is_the_coming_ones():
    sheet = league()
    sheet.event("Takasago", "Heya bonus", "Power")
    sheet.ready()
    sheet.sync()
    sheet.add("Events", shikona="Takasago", event="Heya bonus", value="Spirit")
    assert sheet.errors() == sheet.errors(basho=NEXT) == []


def test_new_rates_say_that_they_repay_a_settled_basho(between):
    between.setting("Kensho per kinboshi", 1)
    assert "so it is paid anew" in said(between.plan())
    assert "paid anew" not in said(sheetsync.plan_ready(between, NEXT))


def test_a_correction_can_reopen_a_basho(between):
    between.type_in("Matches", 6, winner="", kimarite="")
    assert (between.sync().settled, between.rows("History")) == (False, [])


def test_a_correction_keeps_what_the_league_has_typed_in_history(between):
    between.type_in("History", 1, prizes="Jun-yusho, Fair Play")
    between.type_in("Matches", 2, winner="Daigō")
    between.sync()
    assert between.history("Aoi")["Prizes"] == "Jun-yusho, Fair Play"
    assert between.history("Daigō")["Wins"] == 1


def test_the_banzuke_goes_by_the_basho_played_last_whatever_its_name(between):
    del between.tabs["Banzuke"]
    between.basho = "Hatsu 2024"
    between.ready()
    fight(between).sync()
    assert "from the results of Hatsu 2024" in " ".join(sheetsync.plan_banzuke(between).notes)


@pytest.mark.parametrize("is_synced", [False, True])
def test_a_basho_that_was_never_fought_takes_no_answer_from_the_next(between, is_synced):
    between.ready()
    if is_synced:
        between.sync()
    between.sign_up("Beni", basho="", rest=between["Beni"].tp)
    between.basho = "Hatsu 2025"
    between.ready()
    assert between["Beni"].tp == 0
    assert sheetsync.plan_ready(between, NEXT).is_empty
