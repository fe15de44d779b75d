"""Results kept as a grid."""

import pytest

import sheetsync
from tests.jobs.setup.test_adopt import adopt, outcome
from tests.support.sheet import BASHO, warnings_of
from tests.support.their_way import as_hoshitori, league


@pytest.fixture
def grid():
    """Aoi is in row 2 and Beni in row 3; day 1 is column C."""
    sheet = as_hoshitori(league())
    adopt(sheet)
    return sheet


@pytest.fixture
def bare():
    sheet = as_hoshitori(league(), "{code}")
    adopt(sheet)
    return sheet


def put(sheet, **cells):
    for address, value in cells.items():
        sheet.put(sheet.tabs[BASHO], int(address[1:]) - 1, ord(address[0]) - ord("A"), value)


@pytest.mark.parametrize(
    "style",
    ["{code} vs {opponent}", "{opponent}\n{code}", "{code} ({opponent})", "columns", "rows"],
)
def test_with_opponents_it_gives_what_matches_does(style):
    sheet = as_hoshitori(league(), style, "Aki 2024 Hoshitori")
    adopt(sheet)
    before = [row[:] for row in sheet.tabs["Aki 2024 Hoshitori"]]
    assert outcome(sheet) == outcome(league())
    assert sheet.tabs["Aki 2024 Hoshitori"] == before
    assert sheet.plan().is_empty
    assert ["no rounds, dice, injuries" in each for each in warnings_of(sheet.plan())] == [True]


@pytest.mark.parametrize(
    "cells",
    [
        {"C2": ""},
        {"C2": "Beni"},
        {"C2": "●"},
        {"C2": "● Yorikiri beni", "C3": "○AOI"},
        {"C3": "y1"},
        {"E2": "□ Daigo", "E5": "■"},
        {"E2": "W Daigō", "E5": "fusenpai"},
        {"C3": "Tsukiotoshi Aoi"},
        {"B6": "Total", "C6": 2, "D6": 2, "E6": 2},
    ],
)
def test_other_ways_to_write_the_same_bout(grid, cells):
    put(grid, **cells)
    assert outcome(grid) == outcome(league())


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"C2": "Y1 vs Beni"}, "C2: Aoi has a win here, and so has their opponent Beni at C3"),
        ({"C2": "L vs Daigō"}, "C2: Aoi meets Daigō here, but at C5 Daigō meets Chiyo no Umi"),
        ({"C2": "L O2 vs Beni"}, "C2: The two sides of Aoi against Beni, here and at C3, give O2"),
        ({"C2": "FL vs Beni"}, "give F and Y1"),
        ({"C2": "W L"}, "This day has two results"),
        (
            {"C2": "", "C3": "Y1 vs Aoy"},
            'C3: "Aoy" is not a shikona or an ID in the roster. Did you',
        ),
        ({"B6": "Aoi", "C6": "L"}, "B6: Aoi is in row 2 too"),
        ({"D1": "Tuesday"}, "needs the headings Day 1, Day 2"),
        ({"B1": "Who"}, "There is no Shikona column"),
    ],
)
def test_the_two_sides_are_checked_against_each_other(grid, cells, message):
    put(grid, **cells)
    assert message in grid.errors()[0]


def test_two_losses_are_a_double_forfeit(grid):
    put(grid, E2="L Daigō")
    grid.sync()
    assert [grid.history(name)["Losses"] for name in ("Aoi", "Daigō")] == [2, 3]


def test_without_opponents_it_says_what_it_cannot_tell(bare):
    plan, ours = bare.sync(), league()
    ours.sync()
    assert "a kinboshi cannot be seen, and L counts as a fought loss" in warnings_of(plan)[0]
    assert bare.rows("History") == ours.rows("History")
    assert (bare["Beni"].kinboshi, bare["Beni"].kensho) == (0, ours["Beni"].kensho - 500)


@pytest.mark.parametrize("winner", ["Beni", ""])
def test_a_row_in_matches_adds_what_the_grid_lacks(bare, winner):
    bare.bout(1, "Aoi", "Beni", winner, rounds=6)
    bare.sync()
    assert (bare["Beni"].values("kinboshi fatigue"), bare.history("Beni")["Wins"]) == ((1, 8), 3)
    assert bare.plan().is_empty


def test_a_row_in_matches_that_disagrees_is_an_error(grid):
    grid.bout(1, "Aoi", "Beni")
    assert grid.errors() == [
        f"{BASHO} C2: Matches E2 has another result for this bout. Correct one."
    ]


def test_wins_and_losses_are_counted_against_each_other(bare):
    put(bare, C2="O1")
    assert "do not add up on day 1" in " ".join(warnings_of(bare.plan()))
    put(bare, C5="O1", D4="O1", D5="O1", E4="O1", E5="O1")
    assert "colours are not read" in bare.errors()[0]


def test_six_losses_running_are_no_auto_kyujo_unless_they_are_forfeits():
    sheet = league()
    sheet.setting("Days", 6)
    sheet.tabs[BASHO] = [["Shikona", *range(1, 7)], ["Aoi", *"LLLLLL"], ["Beni", *["FL"] * 6]]
    del sheet.tabs["Matches"]
    adopt(sheet)
    assert "G2: Aoi has 6 Ls in a row" in " ".join(warnings_of(sheet.sync()))
    assert [sheet.history(name)["Participation"] for name in ("Aoi", "Beni")] == [
        "Full",
        "Auto-kyujo",
    ]


def test_a_kyujo_mark_is_a_withdrawal(grid):
    put(grid, E2="Y1 Makuho", E5="kyujo")
    assert grid.sync().settled
    assert grid.history("Daigō")["Participation"] == "Mid-basho kyujo"


def test_a_grid_for_each_division_is_one_basho():
    sheet = as_hoshitori(league())
    header, *rows = sheet.tabs.pop(BASHO)
    sheet.tabs |= {f"{BASHO} Makuuchi": [header, *rows[:2]], f"{BASHO} Juryo": [header, *rows[2:]]}
    adopt(sheet)
    assert outcome(sheet) == outcome(league())


def test_old_grids_become_history_and_a_new_one_needs_no_adopting():
    sheet = as_hoshitori(league())
    for name in ("Haru 2024", "Nagoya 2024", "Natsu 2024"):
        sheet.tabs[name] = [row[:] for row in sheet.tabs[BASHO]]
    sheet.tabs["Natsu 2024"][2][0], sheet.tabs["Haru 2024"][1][2] = "O1w", "Y1 Beni"
    assert (
        "Until then, Haru 2024 is left out of History"
        in warnings_of(adopt(sheet, "nagoya 2024"))[0]
    )
    assert [row["Basho"] for row in sheet.rows("History")[::4]] == ["Natsu 2024", "Nagoya 2024"]
    assert sheet["Beni"].highest_rank == "O1w"
    assert "is not paid again" in sheet.errors(basho="Haru 2024")[0]
    assert sheet.sync().basho == BASHO
    sheet.basho = "Kyushu 2024"
    sheet.ready()
    sheet.tabs |= dict.fromkeys(("Kyushu 2024", "Copy of Kyushu 2024"), sheet.tabs[BASHO])
    assert sheet.sync().settled
    assert sheetsync.why(sheet, "Beni").values["Kinboshi"] == 2
