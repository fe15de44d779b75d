"""The bouts by day, and corrections of a bout as it was seen there."""

import pytest

from sheetsync.app import BoutCorrection, League
from sheetsync.app.bouts import ScheduleOf
from tests.app.test_entering import bout, by, enter, filled, four
from tests.jobs.setup.test_adopt import adopt, winner_and_loser
from tests.support import their_way
from tests.support.sheet import BASHO, BOT


def seen(sheet, day=1, place=0):
    days = League(sheet).ask(ScheduleOf()).days
    return next(each for each in days if each.number == day).bouts[place]


def correct(sheet, was, key="c", **values):
    values = was.cells | {name.replace("_", " "): each for name, each in values.items()}
    [result] = League(sheet).enter([BoutCorrection(key, by(), values, was.cells)]).results
    return result


def test_it_has_records_divisions_and_each_rows_faults():
    sheet = four().rikishi("Eiji", "J1e")
    sheet.bout(2, "Eiji")
    sheet.bout(2, "aoi", "Chiyo", winner="West", kimarite="yorikiri")
    sheet.bout(3, "Aoi", "Benu")
    sheet.bout(33, "Aoi", "Beni")
    schedule = League(sheet).ask(ScheduleOf())
    assert [
        (each.number, each.decided, len(each.bouts)) for each in schedule.days if each.bouts
    ] == [*((1, 0, 2), (2, 2, 2), (3, 1, 1), (None, 1, 1))]
    top, juryo = schedule.days[1].bouts
    assert (top.cells["Winner"], top.cells["Kimarite"], top.east.shikona) == ("Chiyo", "Y1", "Aoi")
    assert (juryo.division, juryo.west.is_bot) == ("Juryo", True)
    third = seen(sheet, 3)
    assert (third.east.before, third.east.after) == ((0, 1), (1, 1))
    assert 'Did you mean "Beni"?' in third.problems[0].message


def test_an_earlier_basho_can_be_corrected(small):
    small.sync()
    small.begin("Kyushu 2024")
    schedule = League(small).ask(ScheduleOf("aki2024"))
    assert (schedule.basho, schedule.correctable) == (BASHO, (BASHO, "Kyushu 2024"))
    assert correct(small, schedule.days[0].bouts[0], Basho=BASHO, Winner="Beni").status == "entered"
    assert small.plan(basho=BASHO).changes


def test_a_result_entered_meanwhile_is_not_overwritten():
    sheet = four()
    stale = seen(sheet)
    assert correct(sheet, stale, "a", Winner="Aoi", Kimarite="y1").status == "entered"
    assert correct(sheet, stale, "b", Winner="Aoi", Kimarite="Yorikiri").status == "there already"
    [problem] = correct(sheet, stale, Winner="Beni").problems
    assert "now has Winner Aoi and Kimarite Y1" in problem.message
    sheet.type_in("Matches", 1, day=2)
    assert "moved or removed" in correct(sheet, stale, Winner="Beni").problems[0].message


def test_a_stale_playoff_result_is_no_rematch():
    sheet = four()
    sheet.bout("Playoff", "Aoi", "Beni", winner="")
    stale = seen(sheet, 0)
    correct(sheet, stale, "a", Winner="Aoi")
    assert (correct(sheet, stale, Winner="Beni").status, len(sheet.rows("Matches"))) == (
        "refused",
        3,
    )


@pytest.mark.parametrize(
    ("typed", "day", "mended"),
    [
        ((2, "Aoi", "Benu"), 2, {"West": "Beni"}),
        (("Tuesday", "Aoi", "Beni"), None, {"Day": "2"}),
        ((1, "Aoi", "Beni"), 1, {"Day": "2"}),
        ((2, "Beni", "Aoi", "West"), 2, {"East": "Aoi", "West": "Beni"}),
    ],
)
def test_a_wrong_name_or_day_is_corrected(typed, day, mended):
    sheet = four()
    sheet.bout(*typed)
    assert correct(sheet, seen(sheet, day, -1), **mended).status == "entered"
    row = filled(sheet, "Matches")[-1]
    assert [row[each] for each in ("Day", "East", "West", "Winner")] == [2, "Aoi", "Beni", "Aoi"]
    assert sheet.errors() == []


def test_a_faulty_bout_is_cleared_and_removed():
    sheet = four()
    sheet.bout(2, "Aoi", "Benu", kimarite="Y1", fought="2024-09-08 12:00")
    assert correct(sheet, seen(sheet, 2), "a", Winner="", Kimarite="").status == "entered"
    assert not {"Winner", "Fought"} & filled(sheet, "Matches")[-1].keys()
    was = seen(sheet, 2)
    assert correct(sheet, was, **dict.fromkeys(was.cells, "")).status == "entered"
    assert (League(sheet).ask(ScheduleOf()).days[1].bouts, sheet.errors()) == ((), [])


def test_a_synced_bout_is_moved_or_removed_as_by_hand(small):
    small.sync()
    assert correct(small, seen(small, 2), "a", West="Makuho").status == "entered"
    was = seen(small, 3)
    correct(small, was, **dict.fromkeys(was.cells, ""))
    assert small.errors() == []


def test_a_pairing_in_a_hoshitori_gets_its_result_in_matches():
    sheet = their_way.as_hoshitori(their_way.league())
    grid = next(rows for name, rows in sheet.tabs.items() if BASHO in name)
    adopt(sheet)
    assert (
        "never written to"
        in correct(sheet, seen(sheet), Winner="", Kimarite="L").problems[0].message
    )
    grid[1][4], grid[4][4] = "vs Daigō", "vs Aoi"
    waiting = next(
        each for each in League(sheet).ask(ScheduleOf()).days[2].bouts if not each.is_decided
    )
    assert correct(sheet, waiting, Winner="Aoi", Kimarite="Y1").status == "entered"
    assert [(row["Day"], row["Winner"]) for row in sheet.rows("Matches")] == [(3, "Aoi")]
    assert (League(sheet).ask(ScheduleOf()).days[2].is_open, sheet.errors()) == (False, [])


def test_a_tab_of_winners_and_losers_takes_results():
    sheet = winner_and_loser(their_way.league())
    adopt(sheet)
    was = seen(sheet)
    east, west = was.cells["East"], was.cells["West"]
    assert correct(sheet, was, Winner=west, West_Focus_Dice=1).problems == ()
    now = seen(sheet).cells
    assert (now["Winner"], now["West"], now["East Focus Dice"]) == (west, east, "1")
    assert enter(sheet, bout("a", "Playoff", BOT, east, Winner=east)) == ["entered"]
    assert (seen(sheet, 0).cells["Winner"], sheet.errors()) == (east, [])
    assert "East" not in sheet.tabs[f"{BASHO} results"][0]
    assert (
        "needs a winner"
        in correct(sheet, seen(sheet), "d", Winner="", Kimarite="").problems[0].message
    )
