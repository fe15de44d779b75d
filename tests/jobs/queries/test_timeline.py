"""Where a basho stands, and its next step."""

import pytest

import sheetsync
from sheetsync.app import League, TimelineOf
from tests.support.sheet import Sheet

NAMES = ("Aoi", "Beni", "Chie", "Dai")


@pytest.fixture
def sheet():
    """Two blocks: days 1 to 6, and day 7."""
    sheet = Sheet(days=7, rates_confirmed="Yes")
    for number, name in enumerate(NAMES, 1):
        sheet.rikishi(name, f"M{number}e")
    return sheet


def timeline(sheet):
    return League(sheet).ask(TimelineOf())


def now(sheet):
    """The next step, and the stage that is marked."""
    found = timeline(sheet)
    return found.next.todos[0].words, *(each.name for each in found.stages if each.state == "now")


def waiting(sheet):
    return [(each.what, each.names) for each in timeline(sheet).waiting]


def test_a_basho_from_its_sign_up_to_the_next(sheet):
    sheet.sign_up("Aoi")
    sheet.sign_up("Beni", training="Power 9")
    assert now(sheet) == ("Go through the sign-ups", "Sign-up")
    assert waiting(sheet) == [
        ("2 rikishi have no sign-up yet", ("Chie", "Dai")),
        ("1 rikishi has a sign-up that needs mending", ("Beni",)),
    ]
    for name in NAMES[1:]:
        sheet.sign_up(name)
    assert now(sheet) == ("Ready Aki 2024", "Ready")
    sheet.ready()
    assert now(sheet) == ("Pair block 1", "Block 1")
    for name, marks in zip(NAMES, ("oooooo", "oooooo", "xxxxxx", "xxxxx"), strict=True):
        sheet.record(name, marks)
    assert now(sheet) == ("Sync the results", "Block 1")
    sheet.sync()
    assert now(sheet) == ("Pair the rest of block 1", "Block 1")
    assert waiting(sheet) == [("Missing bouts in block 1", ("Dai",))]
    sheet.record("Dai", "x", 6).sync()
    assert now(sheet) == ("Pair block 2", "Block 2")
    sheet.bout(7, "Aoi", "Chie")
    sheet.bout(7, "Beni", "Dai", winner="")
    assert now(sheet) == ("Enter the results", "Block 2")
    assert waiting(sheet) == [
        ("1 bout of block 2 to fight", ("Beni v Dai",)),
        ("1 result to sync", ()),
    ]
    sheet.type_in("Matches", -1, winner="Beni")
    sheet.sync()
    assert now(sheet) == ("Pair the playoff", "Playoff")
    assert [each.shikona for each in timeline(sheet).leaders] == ["Aoi", "Beni"]
    sheetsync.plan_torikumi(sheet, "playoff").write()
    assert now(sheet) == ("Enter the results", "Playoff")
    sheet.type_in("Matches", -1, winner="Beni")
    assert now(sheet) == ("Settle Aki 2024", "Sync")
    sheet.sync()
    assert now(sheet) == ("Make the banzuke", "Banzuke")
    assert [each.shikona for each in timeline(sheet).leaders] == ["Beni"]
    sheetsync.plan_banzuke(sheet).write()
    assert (timeline(sheet).basho, now(sheet)[1]) == ("Kyushu 2024", "Sign-up")


def test_a_league_that_keeps_no_sign_up_goes_straight_to_the_torikumi(sheet):
    assert now(sheet) == ("Pair block 1", "Block 1")
    assert [each.state for each in timeline(sheet).stages[:2]] == ["passed", "passed"]


def test_an_event_for_the_first_basho_is_not_passed_over(sheet):
    sheet.event("Aoi", "Reward", "Focus 4")
    assert "Ready Aki 2024" in [each.words for each in timeline(sheet).next.todos]


def test_whoever_the_first_torikumi_would_leave_out_is_named(sheet):
    for name in NAMES[:3]:
        sheet.sign_up(name)
    sheet.ready()
    assert "Dai will be left out" in timeline(sheet).next.why


def test_a_withdrawal_with_bouts_to_come_has_its_block_paired_again(sheet):
    sheetsync.plan_torikumi(sheet, 1).write()
    sheet.event("Dai", "Kyujo", 3)
    assert now(sheet)[0] == "Pair block 1 again"
    sheetsync.plan_torikumi(sheet, 1).write()
    assert now(sheet) == ("Enter the results", "Block 1")


def test_a_playoff_of_three_is_not_settled_after_its_first_round(sheet):
    for name in NAMES:
        sheet.record(name, "xxxxxxx" if name == "Dai" else "ooooooo")
    sheet.sync()
    sheet.bout("Playoff", "Beni", "Chie")
    assert now(sheet) == ("Pair the next round", "Playoff")
    too_soon = sheet.copy()
    too_soon.sync()
    assert waiting(too_soon) == [("The playoff was synced before its last round", ("Aoi", "Beni"))]
    sheetsync.plan_torikumi(too_soon, "playoff").write()
    assert now(too_soon) == ("Enter the results", "Playoff")
    sheet.bout("Playoff", "Aoi", "Beni")
    assert now(sheet) == ("Settle Aki 2024", "Sync")


def test_a_rate_that_changes_after_the_settling_may_be_for_the_next_basho(small):
    small.sync()
    small.setting("Kensho per win: Makuuchi", 300)
    step = timeline(small).next
    assert "If that is meant from Kyushu 2024 on, do not sync" in step.why
    assert step.todos[-1].words == "Ready Kyushu 2024"
    small.sync()
    assert now(small)[0] == "Make the banzuke"


def test_a_late_answer_asks_for_another_ready_but_bouts_do_not(sheet):
    sheet.edit("Dai", tp=1)
    sheet.sign_up("Aoi")
    sheet.ready()
    sheet.bout(1, "Aoi", "Beni")
    sheet.sync()
    assert now(sheet)[0] == "Pair the rest of block 1"
    sheet.sign_up("Dai", training="Power 1")
    assert now(sheet) == ("Ready Aki 2024 again", "Ready")


def test_a_correction_to_the_basho_before_comes_before_this_one_goes_on(small):
    small.sync()
    small.basho = "Kyushu 2024"
    small.ready()
    small.type_in("Matches", 1, rounds=9)
    assert now(small) == ("Sync Aki 2024 again",)
    small.sync(basho="Aki 2024")
    assert now(small) == ("Pair block 1", "Block 1")


def test_a_league_that_only_has_a_pasted_history_has_no_error_and_needs_a_banzuke(sheet):
    for number, name in enumerate(NAMES, 1):
        results = {"rank": f"M{number}e", "wins": number, "losses": 7 - number, "absences": 0}
        sheet.add("History", basho=sheet.basho, shikona=name, **results)
    assert (now(sheet)[0], sheet.errors()) == ("Make the banzuke", [])
    sheet.bout(1, "Aoi", "Beni")
    assert "History has Aki 2024 already" in sheet.errors()[0]


def test_what_is_in_the_way_comes_first(sheet):
    assert now(Sheet()) == ("Add rikishi",)
    sheet.bout(1, "Aoi", "Nobody")
    assert now(sheet) == ("Mend the problems",)
