from dataclasses import replace

import pytest

from sheetsync.league.rank import Division
from sheetsync.league.rikishi import Rikishi, Status
from sheetsync.rules.games.hill import Climb, Level
from sheetsync.rules.games.moshi_ai import Meeting, MoshiAi, Trainee
from sheetsync.rules.games.trials import Progress, Trial, why_barred

LINE = {"power": 4, "balance": 4, "footwork": 2, "technique": 3, "spirit": 2}
NEWCOMER = Rikishi("R1", "Wakaba", status=Status.AMATEUR, **LINE)


@pytest.mark.parametrize(
    ("values", "entered", "maezumo", "gauntlet"),
    [
        ({}, (), "", "has to finish"),
        ({}, (Trial.MAEZUMO,), "is past", ""),
        ({}, tuple(Trial), "is past", "is past"),
        ({"maezumo": "0 wins"}, (), "is past", ""),
        ({"tp": 5}, (), "is past", ""),
        ({"tp_spent": 5, "gauntlet": "4 wins"}, (), "is past", "is past"),
        ({"power": 5}, (), "starts at", "has to finish"),
        ({"status": Status.ACTIVE}, (), "is not an", "is not an"),
        ({"basho_completed": 1}, (), "is not an", "is not an"),
    ],
)
def test_who_may_fight_the_bots(values, entered, maezumo, gauntlet):
    for trial, wanted in zip(Trial, (maezumo, gauntlet), strict=True):
        why = why_barred(replace(NEWCOMER, **values), trial, entered)
        assert why.startswith(wanted) if wanted else not why


def test_only_the_first_bout_with_a_bot_counts():
    lost = Progress(Trial.MAEZUMO, "Wakaba").after("Maezumoto", False)
    assert lost.to_come == ("Maezuoshi", "Maezukaze")
    assert lost.after("Maezumoto", True) == lost.after("Makuho", True) == lost


def played(bouts, **divisions):
    """`AB AC`: A beats B, and then C. F keeps the records."""
    game = MoshiAi("F")
    for name in "ABCDEF":
        game = game.joined_by(Trainee(name, divisions.get(name, Division.JURYO)))
    for winner, loser in bouts.split():
        chooser, chosen = (loser, winner) if game.holder == loser else (winner, loser)
        game = game.after(Meeting(chooser, chosen, winner))
    return game


EACH_WINS = "BA CB DC ED AE"


@pytest.mark.parametrize(
    ("more", "winner", "value", "worth"),
    [
        ("", "B", "1, 1 opponents, 5 rikishi, lower", "1 Focus"),
        ("AB AC AD", "A", "4, 4 opponents, 5 rikishi, lower", "1 Focus"),
        ("AB AC AD AF FA", "A", "5, 5 opponents, 6 rikishi, lower", "2 Focus"),
        ("AB AC " * 4, "A", "9, 3 opponents, 5 rikishi, lower", "1 Focus"),
        ("AB AC " * 4 + "AB", "A", "10, 3 opponents, 5 rikishi, lower", "4 Focus for"),
        ("AB AC " * 7, "A", "15, 3 opponents, 5 rikishi, lower", "4 Focus and 1 momentum"),
        ("AB AE CA CB CD", "C", "3, 3 opponents, 5 rikishi, lower", "1 Focus"),
    ],
)
def test_the_prize_for_the_longest_streak(more, winner, value, worth):
    streak, keeper = played(f"{EACH_WINS} {more}").prizes()
    assert (streak.shikona, streak.value, streak.doubt) == (winner, value, "")
    assert streak.worth.startswith(worth)
    assert (keeper.shikona, bool(keeper.doubt)) == ("F", True)


def test_five_must_each_win_once_or_fight_five_times():
    assert not list(played("BA CB DC AD AE AB AE AB AE AB AE").prizes())
    assert list(played("BA CB DC AD AE AB AE AB AE AB AE AB AE").prizes())
    assert (
        next(played(f"{EACH_WINS} AF").prizes()).doubt == "F neither won once nor fought 5 times."
    )


@pytest.mark.parametrize(
    ("lowest", "unpaid"), [(Division.JURYO, []), (Division.MAKUSHITA, ["A"]), (None, ["A"])]
)
def test_makuuchi_get_nothing_from_a_mixed_group(lowest, unpaid):
    game = played(EACH_WINS + " AB AC" * 7, A=Division.MAKUUCHI, B=lowest, F=None)
    assert game.unpaid == unpaid
    assert "momentum" not in next(game.prizes()).worth


def test_nobody_is_picked_twice_running_and_leaving_ends_a_streak():
    game = played("AB AC")
    assert game.may_be_chosen == list("BDEF")
    assert played("AB CA").may_be_chosen == list("ABDEF")
    back = game.left_by("A").joined_by(Trainee("A", None)).after(Meeting("A", "B", "A"))
    assert [len(each.wins) for each in back.streaks] == [2, 1]


def test_two_wins_reach_the_top_of_the_hill():
    climb = Climb("Aki").after_a_win("A").after_a_win("B").after_a_win("A")
    assert [climb.level_of(each) for each in "ABC"] == [Level.TOP, Level.STEP, Level.START]
    assert climb.without("A").level_of("A") is Level.START
