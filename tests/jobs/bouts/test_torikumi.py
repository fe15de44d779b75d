import json
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import sheetsync
from sheetsync.dohyo.entrants import blocks
from sheetsync.dohyo.pairing import cheapest_pairs
from sheetsync.league.rikishi import RULEBOOK_BOTS
from sheetsync.league.settings import Settings
from tests.stores.test_stores import home  # noqa: F401
from tests.support.sheet import BASHO, Sheet, warnings_of


def league(makuuchi, juryo=0, heya=0, **settings):
    """Each is named for their rank: Mae1, Mae2, ... Jur1, Jur2, ..."""
    sheet = Sheet(**settings)
    places = [("Mae", "M", n) for n in range(1, makuuchi + 1)]
    places += [("Jur", "J", n) for n in range(1, juryo + 1)]
    for count, (name, title, n) in enumerate(places):
        sheet.rikishi(f"{name}{n}", f"{title}{n}e", heya=f"Heya {count % heya}" if heya else "")
    return sheet


def pair(sheet, block, **options):
    plan = sheetsync.plan_torikumi(sheet, block, **options)
    plan.write()
    assert sheetsync.plan_torikumi(sheet, block).is_empty
    return plan


def bouts(sheet, *days):
    rows = sheet.rows("Matches")
    return [(row["East"], row["West"]) for row in rows if not days or row["Day"] in days]


def days_of(sheet, name):
    return sorted(row["Day"] for row in sheet.rows("Matches") if name in (row["East"], row["West"]))


def decide(sheet, choose=lambda east, west: east):
    for number, (_, _, east, west, winner, *_) in enumerate(
        [*r, *[""] * 5] for r in sheet.tabs["Matches"]
    ):
        if east and not winner:
            sheet.type_in("Matches", number, winner=choose(east, west))


def play(sheet, count=4, seed=1):
    rng, plans = random.Random(seed), []
    for block in range(1, count + 1):
        plans.append(pair(sheet, block))
        decide(sheet, lambda *two: rng.choice(two))
    return plans


@pytest.mark.parametrize(
    ("changed", "shape"),
    [({}, [6, 6, 2, 1]), ({"Days": 7}, [6, 1]), ({"Days in block 1": 3}, [3, 6, 2, 1, 3])],
)
def test_blocks(changed, shape):
    assert [len(days) for days in blocks(Settings(changed))] == shape


@pytest.mark.parametrize(
    ("makuuchi", "juryo", "heya"), [(42, 28, 8), (21, 20, 5), (5, 4, 2), (1, 0, 0)]
)
def test_a_whole_basho_has_one_bout_a_day_and_no_repeat_or_stablemate(makuuchi, juryo, heya):
    sheet = league(makuuchi, juryo, heya)
    play(sheet)
    stable = {row["Shikona"]: row["Heya"] for row in sheet.rows("Rikishi")}
    assert all(days_of(sheet, name) == list(range(1, 16)) for name in stable)
    human = [each for each in bouts(sheet) if each[1] not in RULEBOOK_BOTS]
    assert len(set(map(frozenset, human))) == len(human)
    assert all(stable[east] != stable[west] for east, west in human)
    if makuuchi == 42:
        assert all(east[:3] == west[:3] for east, west in bouts(sheet))


def test_the_first_block_goes_by_rank_and_the_second_by_record():
    sheet = league(60)
    play(sheet, 1)
    assert max(int(west[3:]) - int(east[3:]) for east, west in bouts(sheet)) <= 9
    wins = Counter(row["Winner"] for row in sheet.rows("Matches"))
    pair(sheet, 2)
    gaps = [abs(wins[east] - wins[west]) for east, west in bouts(sheet, *range(7, 13))]
    assert sum(gaps) / len(gaps) < 0.4  # Between any two it is about 1.4.


def test_the_top_ranks_meet_last():
    sheet = league(30)
    for block in (1, 2, 3, 4):
        pair(sheet, block)
    top = set(combinations(("Mae1", "Mae2", "Mae3", "Mae4"), 2))
    assert top <= set(bouts(sheet, 13, 14, 15))
    assert bouts(sheet)[-2:] == [("Mae3", "Mae4"), ("Mae1", "Mae2")]


def test_stablemates_at_the_top_leave_the_last_bout_to_the_next():
    sheet = league(30)
    sheet.edit("Mae1", heya="Inazuma")
    sheet.edit("Mae2", heya="inazuma ")
    play(sheet)
    assert bouts(sheet)[-1] == ("Mae1", "Mae3")


def test_leaders_meet_in_the_last_blocks_even_at_a_top_bouts_cost():
    sheet = league(30)
    for number in range(1, 31):
        sheet.record(f"Mae{number}", "o" * 12 if number in (1, 28) else "ox" * 6)
    plan = pair(sheet, 3)
    assert ("Mae1", "Mae28") in bouts(sheet, 13)
    assert "do not meet on their day" in warnings_of(plan)[0]
    assert "Mae1 v Mae4 (day 13)" in warnings_of(plan)[0]


def test_the_odd_one_out_meets_the_top_of_the_next_division_and_a_bot_comes_last():
    sheet = league(21, 20)
    plan = pair(sheet, 1)
    assert [each for each in bouts(sheet, 1) if each[0][:3] != each[1][:3]] == [
        ("Jur20", "Makunoumi"),
        ("Mae21", "Jur1"),
    ]
    assert len({east for east, west in bouts(sheet) if west in RULEBOOK_BOTS}) == 6
    [bent] = warnings_of(plan)
    assert "an odd number to pair, so these get a bot: Jur20 (day 1), " in bent


def test_a_small_league_is_told_how_to_have_rematches():
    advice = "set Rikishi may meet twice to Yes"
    assert any(advice in each for each in warnings_of(pair(league(4), 1)))
    sheet = league(4)
    sheet.setting("Rikishi may meet twice", "Yes")
    assert not any(advice in each for each in warnings_of(pair(sheet, 1)))
    assert not any(west in RULEBOOK_BOTS for _, west in bouts(sheet))


def test_a_division_too_small_says_who_crosses():
    assert any(
        "across divisions, as too few are left in their own: Mae" in each
        for each in warnings_of(pair(league(4, 20), 1))
    )


def test_a_lone_bout_across_divisions_is_told_if_the_two_are_far_apart():
    sheet = league(20, 20, days=1)
    for name in (f"{title}{n}" for title in ("Mae", "Jur") for n in range(2, 21)):
        sheet.record(name, "o")
    assert (
        "across divisions, as too few are left in their own: Mae1 v Jur1 (day 1)"
        in warnings_of(pair(sheet, 1))[0]
    )


def test_settings_let_stablemates_meet_and_rikishi_meet_twice():
    sheet = league(2, heya=1, days=2, stablemates_may_meet="Yes", rikishi_may_meet_twice="Yes")
    plan = pair(sheet, 1)
    assert bouts(sheet) == [("Mae1", "Mae2")] * 2
    assert "meet again, as no new opponent is left: Mae1 v Mae2 (day 2)" in " ".join(
        warnings_of(plan)
    )


def test_the_matching_is_the_cheapest_of_all():
    def least(left):
        return min(
            (costs[left[0], o] + least([e for e in left[1:] if e != o]) for o in left[1:]),
            default=0,
        )

    costs = np.random.default_rng(1).integers(-50, 50, (8, 8))
    costs += costs.T
    found = cheapest_pairs(costs, ~np.eye(8, dtype=bool))
    assert sum(costs[each] for each in found) == least(list(range(8)))


def test_bouts_already_entered_are_respected():
    sheet = league(20)
    sheet.bout(2, "Mae1", "Mae20", winner="")
    sheet.bout(9, "Mae5", "Mae6", winner="")
    pair(sheet, 1)
    assert days_of(sheet, "Mae20") == [1, 2, 3, 4, 5, 6]
    assert bouts(sheet)[0] == ("Mae1", "Mae20")
    assert bouts(sheet).count(("Mae5", "Mae6")) == 1
    assert not any(row["Winner"] for row in sheet.rows("Matches"))


def test_who_is_left_out():
    sheet = league(20).rikishi("Ama", "", status="Amateur").rikishi("Old", "M30e", status="Retired")
    for number in range(3, 21):
        sheet.sign_up(f"Mae{number}")
    sheet.sign_up("Mae1", "Kyujo")
    sheet.event("Mae3", "Kyujo", 4)
    sheet.event("Mae4", "Joined", 5)
    sheet.edit("Mae5", fatigue=93)
    sheet.bout(1, "Mae5", east_fatigue_dice=1)
    plan = pair(sheet, 1)
    expected = {
        "Mae1": [],
        "Mae2": [],
        "Mae3": [1, 2, 3],
        "Mae4": [5, 6],
        "Mae5": [1],
        "Ama": [],
        "Old": [],
    }
    assert {name: days_of(sheet, name) for name in expected} == expected
    told = "Mae1 and Mae3 from day 4 (kyujo); Mae2 (no sign-up); Mae5 (fatigue 100)."
    assert plan.notes[-1] == f"Leaves out {told}"


def test_someone_who_signed_up_but_has_no_rank_is_named():
    sheet = league(20).rikishi("Back", "", status="Banzukegai")
    for name in ("Back", *(f"Mae{number}" for number in range(1, 21))):
        sheet.sign_up(name)
    assert "no bouts as they have no rank: Back." in warnings_of(pair(sheet, 1))[0]
    sheet.place("Back", "M21e")
    sheet.ready()
    pair(sheet, 1)
    assert days_of(sheet, "Back") == [1, 2, 3, 4, 5, 6]


def test_someone_who_comes_back_is_paired_from_then_on():
    sheet = league(20, days=12).record("Mae1", "o......o")
    sheet.event("Mae1", "Kyujo", 2)
    play(sheet, 2)
    assert days_of(sheet, "Mae1") == [1, 8, 9, 10, 11, 12]
    assert not sheetsync.plan_torikumi(sheet, "playoff").has_errors


def test_a_bout_fought_early_in_the_block_is_no_comeback():
    sheet = league(20).record("Mae1", "o....o")
    pair(sheet, 1)
    sheet.event("Mae1", "Kyujo", 2)
    for block in (1, 2):
        pair(sheet, block)
    assert days_of(sheet, "Mae1") == [1, 6]


def test_the_open_bouts_of_someone_who_retires_are_cleared():
    sheet = league(20)
    pair(sheet, 1)
    sheet.edit("Mae7", status="Retired")
    pair(sheet, 1)
    assert days_of(sheet, "Mae7") == []
    assert days_of(sheet, "Mae8") == [1, 2, 3, 4, 5, 6]


def test_no_day_is_torn_across_messages_where_it_fits_in_one():
    first, *others = pair(league(60), 1).card.discord
    assert first.startswith("**Aki 2024 torikumi: Block 1, days 1-6**\n__Day 1__\n")
    assert others
    assert all(each.startswith("__Day ") and len(each) <= 2000 for each in others)


def test_the_opponents_of_those_who_withdraw_are_paired_again():
    sheet = league(20)
    pair(sheet, 1)
    others = [each for each in bouts(sheet) if not {"Mae7", "Mae15"} & set(each)]
    for name in ("Mae7", "Mae15"):
        sheet.event(name, "Kyujo", 5)
    plan = pair(sheet, 1)
    assert (days_of(sheet, "Mae7"), len(plan.card.bouts)) == ([1, 2, 3, 4], 2)
    assert set(others) <= set(bouts(sheet))
    assert not {west for _, west in bouts(sheet)} & set(RULEBOOK_BOTS)


def test_a_no_show_forfeits_and_ends_in_auto_kyujo():
    sheet = league(20, days=7)
    pair(sheet, 1)
    before = sheet.rows("Matches")
    pair(sheet, 1, no_shows=["mae7"])
    assert all(days_of(sheet, f"Mae{n}") == [1, 2, 3, 4, 5, 6] for n in range(1, 21))
    undone = sheet.copy()
    undone.undo()
    assert sorted(bouts(undone)) == sorted((row["East"], row["West"]) for row in before)
    decide(sheet)
    pair(sheet, 2)
    decide(sheet)
    sheet.event("Mae1", "Yusho")
    assert sheet.sync().settled
    assert [sheet.history("Mae7")[each] for each in ("Losses", "Participation")] == [
        6,
        "Auto-kyujo",
    ]


def tied(count):
    sheet = league(6, heya=1, days=1)
    for number in range(1, 7):
        sheet.record(f"Mae{number}", "o" if number <= count else "x")
    return sheet


@pytest.mark.parametrize(
    ("count", "rounds"),
    [(1, []), (2, [["12"]]), (3, [["23"], ["13"]]), (5, [["45"], ["23", "15"], ["35"]])],
)
def test_a_playoff_is_a_knock_out_in_which_stablemates_meet(count, rounds):
    sheet, found = tied(count), []
    while not (plan := pair(sheet, "playoff")).is_empty:
        found.append([each.east[-1] + each.west[-1] for each in plan.card.bouts])
        assert ("another round" in plan.card.advice) == (len(found) < len(rounds))
        decide(sheet, lambda east, west: west)
    assert found == rounds
    assert sheet.sync().settled
    assert sheet.history(f"Mae{count}")["Prizes"] == "Yusho"


def test_no_playoff_comes_before_the_last_result_or_after_a_yusho_event():
    sheet = tied(2)
    sheet.event("Mae2", "Yusho")
    assert sheetsync.plan_torikumi(sheet, "playoff").is_empty
    sheet.rikishi("Late", "M9e")
    assert "not every result is in for Late" in str(
        sheetsync.plan_torikumi(sheet, "playoff").problems[0]
    )


def test_a_settled_basho_is_not_paired(small):
    small.sync()
    assert "is settled" in str(sheetsync.plan_torikumi(small, 1).problems[0])


def test_on_either_store_it_is_listed_reruns_to_nothing_and_is_undone(home):  # noqa: F811
    book = home.hold(league(12))
    sheetsync.plan_torikumi(book, 1).write()
    assert len(bouts(home.contents())) == 36
    assert sheetsync.plan_torikumi(book, 1).is_empty
    sheetsync.plan_undo(book).write()
    found = home.contents()
    assert (bouts(found), found.careers()) == ([], league(12).careers())
    assert [row["Job"] for row in found.rows("Runs")] == ["torikumi", "undo"]
    sheetsync.plan_torikumi(book, 1).write()
    assert len(bouts(home.contents())) == 36


def test_undo_finds_rows_that_were_moved_and_leaves_those_that_were_fought():
    sheet = league(12)
    sheet.bout(1, "Mae1", "Mae12", winner="")
    pair(sheet, 1)
    sheet.tabs["Matches"][1:] = sheet.tabs["Matches"][:0:-1]
    sheet.type_in("Matches", 1, winner="East")
    sheet.type_in("Matches", 2, day="Day 6", note="Live on Friday")
    sheet.edit("Mae3", kensho=500)
    fought = bouts(sheet)[0]
    [warning] = warnings_of(sheet.undo())
    assert f"left alone: (Day 6, East {fought[0]}, West {fought[1]})" in warning
    assert bouts(sheet) == [fought, ("", ""), ("Mae1", "Mae12")]
    assert (sheet.rows("Matches")[1]["Note"], sheet["Mae3"].kensho) == ("Live on Friday", 500)


def test_it_disturbs_neither_the_bots_lines_nor_the_undo_of_a_sync():
    sheet = league(12)
    sheet.bout(1, "Mae1", "Mae2", west_injuries="Power 1")
    sheet.sync()
    pair(sheet, 1)
    assert "Mae2" in sheetsync.register(sheet)[0]
    sheet.edit("Mae1", kensho=sheet["Mae1"].kensho + 7)
    sheet.undo()
    sheet.undo()
    assert (sheet["Mae1"].kensho, sheet["Mae2"].injuries, len(bouts(sheet))) == (7, 0, 1)


def test_the_command(cli, tmp_path):
    sheet = league(12)
    sheet.edit("Mae1", shikona="@everyone *hi*")
    book = sheet.save(tmp_path / "league.xlsx")
    before = book.read_bytes()
    assert cli("torikumi", book, "--block", 1).exit_code == 2
    assert "For Discord" not in cli("torikumi", book, "--block", 1, "--dry-run").stdout
    for usage in (("--block", 5), ("--block", "x"), ("--block", 1, "--no-show", "Nobody")):
        assert cli("torikumi", book, "--yes", *usage).exit_code == 2
    assert book.read_bytes() == before
    found = json.loads(cli("torikumi", book, "--block", 1, "--yes", "--json").stdout)
    assert (found["basho"], found["changes"], len(found["bouts"])) == (BASHO, [], 36)
    assert "\uff20everyone \\*hi\\* (M1e) v " in found["discord"][0]
    assert found["discord"][0] in cli("torikumi", book, "--block", 1).stdout
