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


def test_a_late_answer_asks_for_another_ready_but_bouts_do_not(sheet):
    sheet.edit("Dai", tp=1)
    sheet.sign_up("Aoi")
    sheet.ready()
    sheet.bout(1, "Aoi", "Beni")
    sheet.sync()
    assert now(sheet)[0] == "Pair the rest of block 1"
    sheet.sign_up("Dai", training="Power 1")
    assert now(sheet) == ("Ready Aki 2024 again", "Ready")


def test_what_is_in_the_way_comes_first(sheet):
    assert now(Sheet()) == ("Add rikishi",)
    sheet.bout(1, "Aoi", "Nobody")
    assert now(sheet) == ("Mend the problems",)
