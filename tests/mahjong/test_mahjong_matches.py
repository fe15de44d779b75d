"""Whole matches, from the rows of the Mahjong tab. Scores are those of Aoi, Beni, Chie and Dai."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetsync.mahjong.bloodshed import Kan
from sheetsync.mahjong.faults import ImpossibleError
from sheetsync.mahjong.match import Match
from sheetsync.mahjong.modes import BLOODSHED, MODES, WALL_BREAK
from sheetsync.mahjong.wins import WINDS, Value, Win
from sheetsync.reports.text.jungyo import payments_in_words
from tests.support.jungyo import FOUR, Parlour


def thousands(scores):
    return tuple(each / 1000 for each in scores)


def test_a_whole_match_of_bloodshed():
    match = Parlour().four_rounds().match
    assert [(line.round, thousands(line.scores)) for line in match.lines] == [
        ("Round 1, dealer Aoi", (48, 56, 48, 48)),
        ("Round 1, dealer Aoi", (47, 56, 49, 48)),
        ("Round 1, dealer Aoi", (42, 66, 49, 43)),
        ("Round 1, dealer Aoi", (44, 66, 49, 41)),
        ("Round 2, dealer Chie", (44, 64, 49, 43)),
        ("Round 2, dealer Chie", (44, 64, 48, 44)),  # Dai is next in turn after Chie, so first.
        ("Round 2, dealer Chie", (48, 64, 44, 44)),
        ("Round 2, dealer Chie", (48, 65, 43, 44)),
        ("Round 2, dealer Chie", (48, 48, 60, 44)),
        ("Round 3, dealer Dai", (58, 55, 67, 20)),
        ("Round 4, dealer Dai", (49, 46, 58, 47)),
        ("Round 4, dealer Dai", (49, 46, 58, 47)),
    ]
    assert (match.ending, match.placings) == ("over after four rounds", [2, 0, 3, 1])


@pytest.mark.parametrize(
    ("kan", "off", "changes"),
    [
        ("Kan", "Chie", (2, 0, -2, 0)),
        ("Ankan", "", (4, -2, -2, 0)),
        ("Added kan", "", (2, -1, -1, 0)),
        ("Late kan", "", (0, 0, 0, 0)),
        ("Robbed kan", "", (0, 0, 0, 0)),
    ],
)
def test_a_kan_is_paid_by_those_still_in(kan, off, changes):
    match = Parlour().start().log("Ron", "Dai", "Aoi", han=1).log(kan, "Aoi", off).match
    assert thousands(match.lines[-1].changes) == changes


@pytest.mark.parametrize(
    ("draw", "changes"),
    [
        ({"ready": "Aoi 1, Beni 1, Chie 1"}, (0, 0, 0, 0)),
        ({}, (-6, 2, 2, 2)),  # The refund reaches Dai, who is out.
        ({"ready": "Beni: 3 han"}, (-10, 10, -2, 2)),
        ({"ready": "Beni - 111 444 man 333 5556 pin"}, (-8, 6, 0, 2)),
        ({"ready": "Beni 5", "pied": "Aoi"}, (-30, 34, -6, 2)),
        ({"ready": "Aoi (2)", "pied": "Beni, Chie"}, (16, -8, -8, 0)),
    ],
)
def test_a_draw_refunds_kans_and_pays_the_ready(draw, changes):
    sheet = Parlour().start().log("Ankan", "Aoi").log("Ron", "Dai", "Aoi", han=1)
    assert thousands(sheet.log("Draw", **draw).match.lines[-1].changes) == changes


def test_only_this_round_s_kans_are_refunded():
    sheet = Parlour().start().log("Ankan", "Aoi").log("Draw", ready="Aoi 1").log("Draw")
    assert thousands(sheet.match.scores) == (59, 47, 47, 47)


def test_bloodshed_ends_below_zero_but_not_at_zero():
    sheet = Parlour().start().log("Ron", "Aoi", "Dai", han=6).log("Ron", "Beni", "Dai", han=5)
    assert not sheet.log("Kan", "Chie", "Dai").match.ending
    assert sheet.log("Added kan", "Chie").match.ending == "over with Dai below zero"
    assert "this match is over with Dai below zero" in sheet.log("Draw").problems[0]


def test_riichi_works_out_dealer_honba_and_sticks():
    sheet = Parlour().start("Riichi")
    sheet.log("Draw", riichi="Aoi", ready="Beni")  # 25.5 26.5 23.5 23.5, with a stick
    sheet.log("Tsumo", "Aoi", han=2, fu=30, round="East 1, 1 honba")  # 1,100 each, and the stick
    assert thousands(sheet.match.scores) == (29.8, 25.4, 22.4, 22.4)
    sheet.log("Abort", riichi="Chie", round="E1-2").log("Draw", ready="Dai")
    assert (sheet.match.round_name, sheet.match.on_the_table) == ("East 2, 4 honba", 1000)
    assert thousands(sheet.match.scores) == (28.8, 24.4, 20.4, 25.4)
    # Dai is first in turn after Chie, and takes 1,200 for honba and the stick. Beni deals again.
    sheet.log("Ron", "Beni", "Chie", han="Mangan").log("Also ron", "Dai", han=1, fu=30)
    assert thousands(sheet.match.scores) == (28.8, 36.4, 6.2, 28.6)
    assert sheet.match.round_name == "East 2, 5 honba"
    for winner in ("Aoi", "Aoi", "Aoi"):
        sheet.log("Ron", winner, "Beni", han=1, fu=30)
    assert sheet.match.round_name == "South 1"
    match = sheet.log("Draw", riichi="Aoi, Beni, Chie, Dai").log("End").match
    assert thousands(match.scores) == (36.3, 30.9, 5.2, 27.6)


def test_the_riichi_column_gives_the_yaku_and_the_flag_gives_the_stick():
    tiles = {"hand": "123567m345p23499s", "win_tile": "1m", "dora": "1z", "ura_dora": "9m"}
    sheet = Parlour().start("Riichi").log("Ron", "Beni", "Aoi", riichi="Beni", **tiles)
    sheet.log("Also ron", "Chie", hand="123678m456p34588s", flags="riichi")
    assert [line.value.han for line in sheet.match.lines if line.value] == [3, 3]
    assert thousands(sheet.match.scores) == (17.2, 29.9, 27.9, 25)


def test_payments_in_words():
    sheet = Parlour().start("Riichi").log("Ron", "Beni", "Aoi", han=1, fu=30, riichi="Chie")
    lines = sheet.log("Tsumo", "Aoi", han=5, riichi="Aoi, Dai").match.lines
    assert [payments_in_words(line.payments, FOUR.split(", ")) for line in lines] == [
        "Chie puts in 1,000.",
        "Aoi pays Beni 1,000. Beni takes 1,000 in sticks.",
        "Aoi and Dai each put in 1,000.",
        "Beni pays Aoi 4,000. Chie and Dai each pay Aoi 2,000. Aoi takes 2,000 in sticks.",
    ]


def test_seat_winds_turn_with_the_deal():
    east = {"hand": "123m55p678s345s pon 111z", "win_tile": "1m"}
    sheet = Parlour().start("Riichi").log("Ron", "Beni", "Aoi", **east)
    lines = sheet.log("Ron", "Beni", "Aoi", **east).match.lines
    assert [(line.value.han, line.changes[1]) for line in lines] == [(1, 1000), (2, 2900)]


def test_asura_plays_on_and_always_passes_the_deal():
    sheet = Parlour().start("Asura").log("Ron", "Aoi", "Beni", han=5, riichi="Chie")
    sheet.log("Draw", riichi="Chie")  # One stick only, which went to Aoi.
    assert (thousands(sheet.match.scores), sheet.match.round_name) == ((38, 12, 26, 24), "East 2")
    match = sheet.log("Draw", ready="Beni").match
    assert (thousands(match.scores), match.round_name) == ((37, 15, 25, 23), "East 3")


@pytest.mark.parametrize(
    ("mode", "cells", "scores"),
    [
        ("DoraDorara", {"han": "8 han"}, (35, 51, 19, 35)),
        ("Chaotic Wall Break", {"han": 3, "fu": "40fu", "wareme": "Chie"}, (40, 50.4, 29.6, 40)),
        ("Riichi", {"han": 1, "fu": 30, "pond": "Azure 6, Crimson 3"}, (25, 32.7, 17.3, 25)),
        ("Riichi", {"han": 26}, (25, 57, -7, 25)),
        ("Riichi", {"han": "Double yakuman"}, (25, 89, -39, 25)),
        ("Bloodshed", {"han": 9}, (50, 82, 18, 50)),
    ],
)
def test_a_win_given_by_its_han(mode, cells, scores):
    sheet = Parlour().start(mode).log("Ron", "Beni", "Chie", **cells)
    assert thousands(sheet.match.scores) == scores


def test_a_payment_and_a_tie():
    match = Parlour().start().log("End").log("Payment", "Dai", "Beni", points="1,500").match
    assert (thousands(match.scores), match.placings) == ((50, 48.5, 50, 51.5), [3, 0, 2, 1])


WAIT = "123456789m23455p"


@pytest.mark.parametrize(
    ("mode", "row", "column", "message"),
    [
        ("Bloodshed", ("Ron", "Aoi", "Beni", {"han": 1}), "Who", "Aoi has won already"),
        ("Bloodshed", ("Ron", "Beni", "Aoi", {"han": 1}), "From", "Aoi has won already"),
        ("Bloodshed", ("Kan", "Beni", "Aoi", {}), "From", "Aoi has won already"),
        ("Bloodshed", ("Kan", "Beni", "", {}), "From", "other kans are Ankan"),
        ("Bloodshed", ("Ron", "Beni", "Ema", {"han": 1}), "From", "not at this table"),
        ("Bloodshed", ("Ron", "Benii", "Dai", {"han": 1}), "Who", 'Did you mean "Beni"'),
        ("Bloodshed", ("Ron", "Beni", "Dai", {}), "Han", "needs its han"),
        ("Bloodshed", ("Ron", "Beni", "Dai", {"han": "big"}), "Han", "should be a number"),
        ("Bloodshed", ("Ron", "Beni", "Dai", {"han": 2, "hand": WAIT}), "Han", "tiles make 1 han"),
        ("Bloodshed", ("Ron", "Beni", "Dai", {"hand": "123m"}), "Hand", "has 3 tiles"),
        ("Bloodshed", ("Tsumo", "Beni", "Dai", {"han": 1}), "From", "Tsumo rows have no From"),
        ("Bloodshed", ("Tsumo", "Beni", "", {"han": 1, "round": 2}), "Round", "this is Round 1"),
        ("Bloodshed", ("Tsumo", "Dai", "", {"han": 1, "riichi": "Dai"}), "Riichi", "no riichi"),
        ("Bloodshed", ("Also ron", "Beni", "Chie", {"han": 1}), "From", "on one discard"),
        ("Bloodshed", ("Also ron", "Aoi", "", {"han": 1}), "Who", "wins twice"),
        ("Bloodshed", ("Draw", "", "", {"ready": "Beni"}), "Ready", "han of the best wait"),
        ("Bloodshed", ("Draw", "", "", {"ready": "Aoi 1"}), "Ready", "Aoi has won already"),
        ("Bloodshed", ("Draw", "", "", {"ready": "Dai 1", "pied": "Dai"}), "Pied", "both"),
        ("Bloodshed", ("Draw", "", "", {"ready": "Dai 1, Dai 3"}), "Ready", "named twice"),
        ("Bloodshed", ("Draw", "", "", {"ready": "All"}), "Ready", "han of the best wait"),
        ("Bloodshed", ("Tsumo", "Beni", "", {"han": "Mangan"}), "Han", "no named limits"),
        ("Riichi", ("Tsumo", "Dai", "", {"han": "Haneman", "pond": "ddd"}), "Han", "as a number"),
        ("Bloodshed", ("Draw", "", "", {"mode": "Riichi"}), "Mode", "began as Bloodshed"),
        ("Bloodshed", ("Draw", "", "", {"table": 2}), "Table", "no Start row"),
        ("Bloodshed", ("Draw", "", "", {"jungyo": "Wintr Cup"}), "Jungyo", '"Winter Cup"?'),
        ("Bloodshed", ("Abort", "", "", {}), "Event", "no abortive draw"),
        ("Bloodshed", ("", "Beni", "Dai", {"han": 1}), "Event", "Event is empty"),
        ("Bloodshed", ("Start", "Aoi, Beni, Dai", "", {}), "Who", "four different players"),
        ("Bloodshed", ("Start", "Aoi, Beni, Dai, aoi", "", {}), "Who", "four different players"),
        ("Bloodshed", ("Start", "Aoi, Beni, Dai, Zed", "", {}), "Who", "put (guest) after"),
        ("Riichi", ("Ron", "Beni", "Dai", {"han": 2}), "Fu", "fu are needed"),
        ("Riichi", ("Ron", "Beni", "Dai", {"han": 2, "fu": 35}), "Fu", "in tens"),
        ("Riichi", ("Ron", "Beni", "Dai", {"han": 2, "fu": 20}), "Fu", "No ron makes"),
        ("Riichi", ("Ron", "Beni", "Dai", {"hand": WAIT}), "Win Tile", "winning tile is needed"),
        ("Riichi", ("Draw", "", "", {"pied": "Dai"}), "Pied", "nobody is pied"),
        ("Wall Break", ("Ron", "Beni", "Dai", {"han": 5}), "Wareme", "who held the wareme"),
    ],
)
def test_what_is_impossible_has_its_cell(mode, row, column, message):
    sheet = Parlour().start(mode)
    sheet.log("Ron", "Aoi", "Dai", han=5, wareme="Beni" if mode == "Wall Break" else "")
    sheet.log(*row[:3], **row[3])
    if column not in sheet.tabs["Mahjong"][0]:
        sheet.tabs["Mahjong"][0].append(column)
    letter = chr(ord("A") + sheet.tabs["Mahjong"][0].index(column))
    [problem] = [each for each in sheet.problems if "scored apart" not in each]
    assert problem.startswith(f"Mahjong {letter}4: ")
    assert message in problem


def test_after_a_fault_later_rows_are_read_but_not_blamed_for_it():
    sheet = Parlour().start().log("Ron", "Aoi", "Zed", han=1).log("Draw", round=2)
    problems = sheet.log("Tsumo", "Aoi", hand="12x").problems
    assert [each.split(":")[0] for each in problems] == ["Mahjong E3", "Mahjong J5"]


def test_a_kan_that_was_never_entered_is_pointed_out():
    sheet = Parlour().start().log("Tsumo", "Aoi", hand="123456m78999p ankan 2222p")
    assert "kan that has no row of its own" in sheet.problems[0]


@pytest.mark.parametrize(("kan", "warnings"), [("Added kan", 1), ("Late kan", 0)])
def test_a_robbed_kan_that_was_paid_is_pointed_out(kan, warnings):
    sheet = Parlour().start().log(kan, "Aoi").log("Ron", "Beni", "Aoi", han=2, flags="chankan")
    found = [each for each in sheet.problems if each.startswith("Mahjong C3: If this is the kan")]
    assert len(found) == len(sheet.problems) == warnings


def test_nobody_makes_a_fifth_kan():
    sheet = Parlour().start()
    for _ in range(5):
        sheet.log("Late kan", "Aoi")
    assert sheet.problems == ["Mahjong D7: Aoi has four kans this round already."]


def test_a_payment_can_end_bloodshed():
    match = Parlour().start().log("Payment", "Aoi", "Dai", points=51000).match
    assert match.ending == "over with Dai below zero"


def test_a_draw_with_all_ready_keeps_the_dealer_and_moves_nothing():
    match = Parlour().start("Riichi").log("Draw", ready="All").match
    assert (match.round_name, thousands(match.scores)) == ("East 1, 1 honba", (25, 25, 25, 25))


SEAT = st.integers(0, 3)
SOME = st.frozensets(SEAT)


@given(st.sampled_from(MODES), st.data())
def test_points_are_conserved_with_the_sticks(mode, data):
    match, draw = Match(mode, WINDS), data.draw

    def win(discarder):
        value = Value(draw(st.integers(1, 6)), 0 if mode is BLOODSHED else 30)
        wareme = draw(SEAT) if mode is WALL_BREAK else None
        return Win(draw(SEAT), discarder, stated=value, wareme=wareme)

    moves = [
        lambda: match.win(win(None)),
        lambda: match.win(*map(win, [draw(SEAT)] * draw(st.integers(1, 3)))),
        lambda: match.declare_riichi(draw(SOME)),
        lambda: match.kan(draw(st.sampled_from(Kan)), draw(SEAT), draw(st.none() | SEAT)),
        lambda: match.draw(draw(st.dictionaries(SEAT, st.integers(1, 6))), draw(SOME)),
        lambda: match.draw(dict.fromkeys(draw(SOME), 1)),
        match.abort,
    ]
    sticks = 0  # Counted from the payments, apart from the match's own count.
    for move in draw(st.lists(st.sampled_from(moves), min_size=10, max_size=30)):
        seen = len(match.lines)
        with suppress(ImpossibleError):
            move()
        for line in match.lines[seen:]:
            sticks += sum(each.payee is None for each in line.payments)
            sticks *= line.value is None and "Sticks" not in line.what
            assert sum(line.scores) + 1000 * sticks == 4 * mode.start
    match.end()
    assert (sum(match.scores), match.on_the_table) == (4 * mode.start, 0)
