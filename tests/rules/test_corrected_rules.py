"""Each rule that has been corrected, with its near cases. Values are from the rulebook."""

from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sheetsync
from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.settings import Settings
from sheetsync.rules.readying import legality
from tests.rules.readying.test_signing_up import signed_up, stats, trained
from tests.support.sheet import Sheet, warnings_of, why_of

VETERANS = {"veterans_get_2_tp_from_degeiko": "yes"}
ILLEGAL = trained("11 10 4 4 2")


@pytest.mark.parametrize(
    ("values", "answer", "line"),
    [
        ({"tp": 7}, {"training": "Footwork 1, Spirit 3, Balance 1, Technique 1", "rest": 1}, None),
        ({"tp": 7}, {"training": "Footwork 1, Power 1, Balance 2, Technique 2, Spirit 1"}, None),
        ({"tp": 7}, {"training": "Footwork 1, Technique 1, Spirit 3, Balance 2"}, None),
        ({"tp": 7}, {"training": "Footwork 2, Technique 2, Spirit 3"}, "11 10 6 6 5"),
        ({"tp": 7}, {"training": "Spirit 7"}, "11 10 4 4 9"),
        ({"tp": 2}, {"training": "Footwork 1, Technique 1"}, None),
        ({"tp": 2}, {"training": "Technique 2"}, "11 10 4 6 2"),
        ({"tp": 1}, {"training": "Technique 1"}, "11 10 4 5 2"),
        ({"tp": 1}, {"training": "Spirit 1"}, None),
        ({"tp": 7}, {"training": "Footwork 1", "rest": 6}, "11 10 5 4 2"),
        ({"tp": 7}, {"rest": 7}, "11 10 4 4 2"),
        ({"tp": 3, "tp_spent": 36}, {"training": "Footwork 1"}, "11 10 5 4 2"),
        ({"tp": 2, "toward": "Spirit"}, {"training": "Footwork 2"}, "11 10 6 4 2"),
        ({"tp": 2, "toward": "Spirit"}, {"training": "Footwork 1, Spirit 1"}, None),
        ({"tp": 2, "toward": "Technique"}, {"training": "Footwork 2"}, None),
        ({"tp": 3, "toward": "Spirit"}, {"training": "Footwork 3"}, None),
        ({"tp": 3, "toward": "Spirit"}, {"training": "Footwork 2, Spirit 1"}, "11 10 6 4 3"),
    ],
)
def test_an_illegal_line_is_mended_first(values, answer, line):
    sheet = signed_up(answer, **values, **ILLEGAL)
    assert bool(warnings_of(sheet.ready())) == (line is None)
    assert sheet["Aoi"].stat_line == (line or "11 10 4 4 2")


@given(stats(2, 14), st.integers(1, 4))
def test_a_training_is_allowed_just_if_no_other_comes_closer_to_legal(old, count):
    choices = combinations_with_replacement(Attribute, count)
    lines = [old.plus(Stats.of((each, 1) for each in chosen)) for chosen in choices]
    closest = min(map(legality.levels_short, lines))
    for new in lines:
        assert legality.may_become(old, new) == (legality.levels_short(new) == closest)


@pytest.mark.parametrize(
    ("completed", "settings", "marks", "tp"),
    [
        (18, VETERANS, "oooo", 4 + 3 + 2),
        (19, VETERANS, "oooo", 2),
        (30, VETERANS, "xxxx", 2),
        (30, {}, "oooo", 4 + 3 + 2),
        (30, VETERANS, "oo", 1),
        (30, VETERANS, "o", 0),
    ],
)
def test_a_veterans_two_tp_replace_the_roll(completed, settings, marks, tp):
    sheet = Sheet(days=4, **settings).rikishi("Aoi", basho_completed=completed).record("Aoi", marks)
    if len(marks) < 4:
        sheet.event("Aoi", "Kyujo")
    sheet.roll("Aoi", "Training", "40 40 40 40")
    sheet.sync()
    assert sheet["Aoi"].tp == tp


def test_a_veteran_rolls_nothing_and_gets_no_more_on_readying():
    sheet = Sheet(days=1, **VETERANS).rikishi("Aoi", basho_completed=20).record("Aoi", "x")
    plan = sheet.sync()
    assert (plan.rolls, "in place of the roll" in why_of(plan, "TP")) == ((), True)
    sheet.basho = "Kyushu 2024"
    sheet.place("Aoi", "M2e")
    sheet.sign_up("Aoi", rest=2)
    assert warnings_of(sheet.ready()) == []
    assert sheet["Aoi"].tp == 0


@pytest.mark.parametrize(
    ("perk", "completed", "setting", "tp"),
    [
        ("T2c", 8, "", 3),
        ("T2c", 8, 5, 5),
        ("T2c", 9, 5, 3),  # The tenth basho brings b25.
        ("T2d", 8, 6, 3),
        ("T2d", 1, 6, 6),
        ("T2d", 2, 6, 4),  # The third brings b22, and a newer rikishi's 4 remains.
    ],
)
def test_the_perk_minimums_are_settings(perk, completed, setting, tp):
    sheet = Sheet(days=1).rikishi("Aoi", perks=perk, basho_completed=completed).record("Aoi", "x")
    sheet.setting(f"Training minimum: {perk}", setting)
    sheet.roll("Aoi", "Training", "1 1 1 1")
    sheet.sync()
    assert sheet["Aoi"].tp == tp


@pytest.mark.parametrize(
    ("second", "third", "cost"),
    [("", "", 1 + 2 + 2), (13, 37, 1 + 1 + 2), (0, 13, 2 + 3 + 3), (40, 12, 1 + 3 + 3)],
)
def test_the_tp_spent_at_which_prices_rise_are_settings(second, third, cost):
    sheet = signed_up({"training": "Power 3"}, tp=cost, tp_spent=11)
    sheet.setting("A level costs 2 from TP Spent", second)
    sheet.setting("A level costs 3 from TP Spent", third)
    assert warnings_of(sheet.ready()) == []
    assert sheet["Aoi"].values("power tp tp_spent") == (8, 0, 11 + cost)


def test_prices_may_rise_twice_at_once():
    both = Settings({"A level costs 2 from TP Spent": 5, "A level costs 3 from TP Spent": 5})
    assert legality.levels_by_price(4, 3, both) == {1: 1, 3: 2}


@pytest.mark.parametrize(
    ("answer", "specs"),
    [
        ({"training": "Power 1"}, "Y1"),
        ({"stat_line": "8 5 5 5 5"}, "Y1"),
        ({"training": "Spirit 1"}, 0),
        ({"training": "Power 2"}, 0),  # That costs more than they have.
        ({"training": "Power 1", "participation": "Kyujo"}, 0),
        ({"rest": 1, "momentum": "Power 1"}, 0),
    ],
)
def test_a_spec_counts_the_training_of_the_same_readying(answer, specs):
    sheet = signed_up(answer, power=7, tp=1, kensho=3000, momentum=1)
    sheet.event("Aoi", "Spec", "Y1")
    sheet.ready()
    assert sheet["Aoi"].values("specs kensho") == (specs, 0 if specs else 3000)
    assert sheet.ready().is_empty


def test_a_spec_is_paid_in_row_order_and_counts_tp_from_a_later_row():
    sheet = signed_up({"training": "Power 1"}, power=7, kensho=8000, heya="One")
    sheet.event("Aoi", "Spec", "Y1")
    sheet.event("Aoi", "Heya transfer", "Two")
    sheet.event("Aoi", "Reward", "TP 1")
    assert warnings_of(sheet.ready()) == []
    assert sheet["Aoi"].values("specs power kensho") == ("Y1", 8, 8000 - 3000 - 500)

    sheet.sign_up("Aoi", training="Spirit 1")
    assert "needs 8 and 5" in warnings_of(sheet.ready())[0]
    assert sheet["Aoi"].values("specs power kensho") == (0, 7, 8000 - 800)


@pytest.mark.parametrize("kind", ["Heya transfer", "Free heya transfer"])
@pytest.mark.parametrize("is_synced", [False, True])
def test_a_new_transfer_is_refused_once_the_rikishi_has_fought(kind, is_synced):
    sheet = signed_up({}, heya="One", kensho=1000).rikishi("Beni", heya="One")
    sheet.place("Beni", "M2e")
    sheet.ready()
    sheet.record("Aoi", "x").bout(2, "Beni", winner="")
    if is_synced:
        sheet.sync()
    sheet.event("Aoi", kind, "Two")
    sheet.event("Beni", kind, "Two")
    [warning] = (each for each in warnings_of(sheet.ready()) if each.startswith("Events"))
    assert "Aoi has fought in Aki 2024, so it is too late to change heya" in warning
    assert (sheet["Aoi"].values("heya kensho"), sheet["Beni"].heya) == (("One", 1000), "Two")


def test_a_transfer_from_before_the_first_bout_stands_and_can_be_corrected():
    sheet = signed_up({}, heya="One", kensho=1000)
    row = sheet.event("Aoi", "Heya transfer", "Inazma")
    sheet.ready()
    sheet.record("Aoi", "x").sync()
    assert sheet.ready().is_empty
    sheet.type_in("Events", row, value="Inazuma")
    sheet.event("Aoi", "Heya transfer", "Takasago")
    assert "too late" in warnings_of(sheet.ready())[0]
    assert sheet["Aoi"].values("heya kensho heya_transfers") == ("Inazuma", 900, 1)


@pytest.mark.parametrize("entry", ["Yes", "Kyujo"])
@pytest.mark.parametrize("streak", [2, 3, 4])
def test_three_kyujo_raise_intai_whatever_the_sign_up_says(streak, entry):
    sheet = signed_up({"participation": entry}, kyujo_streak=streak)
    assert ("auto-intai: Aoi" in " ".join(warnings_of(sheet.ready()))) == (streak >= 3)
    assert sheet["Aoi"].status != "Retired"
    sheet.event("Aoi", "Intai")
    assert "auto-intai" not in " ".join(warnings_of(sheet.ready()))


@pytest.mark.parametrize(
    ("fatigue", "answer", "warns"),
    [
        (100, {"training": "Power 1"}, True),
        (99, {"training": "Power 1"}, False),
        (100, {"rest": 1}, False),
        (100, {"rest": 2}, True),  # That is refused.
        (100, {"participation": "Kyujo"}, False),
    ],
)
def test_ready_warns_of_anyone_who_would_start_at_fatigue_100(fatigue, answer, warns):
    warnings = " ".join(warnings_of(signed_up(answer, tp=1, fatigue=fatigue).ready()))
    assert ("Aoi would start Aki 2024 at fatigue 100" in warnings) == warns


def never_fought(sheet):
    sheet.edit("Aoi", fatigue=100)


def nearly_there(sheet):
    sheet.edit("Aoi", fatigue=99)
    sheet.bout(1, "Aoi", rounds=3)


def reached_it(sheet):
    sheet.edit("Aoi", fatigue=99)
    sheet.bout(1, "Aoi", rounds=4)


def recovered_too_late(sheet):
    reached_it(sheet)
    sheet.event("Aoi", "Recovery die", 1)


def recovered_in_time(sheet):
    never_fought(sheet)
    sheet.event("Aoi", "Recovery die", 1)


def was_let_fight_on(sheet):
    reached_it(sheet)
    sheet.bout(2, "Aoi")


def was_put_there_by_hand(sheet):
    sheet.record("Aoi", "o").sync()
    sheet.edit("Aoi", fatigue=100)


@pytest.mark.parametrize(
    ("story", "may_fight"),
    [
        (never_fought, False),
        (nearly_there, True),
        (reached_it, False),
        (recovered_too_late, False),
        (recovered_in_time, True),
        (was_let_fight_on, True),
        (was_put_there_by_hand, False),
    ],
)
def test_every_job_agrees_on_who_may_fight(story, may_fight):
    sheet = Sheet(days=3).rikishi("Aoi", recovery_die=1).rikishi("Beni", "M2e")
    sheet.bout(3, "Aoi", "Beni", winner="")  # Above the bouts that are fought first.
    story(sheet)
    cleared = "Clears 1 bout" in " ".join(sheetsync.plan_torikumi(sheet, 1).notes)
    decided = sheetsync.plan_slohyo(sheet, deadline=1).card.bouts
    sheet.record("Beni", "xx").sync(final=True)
    withdrew = sheet.history("Aoi")["Participation"] in ("Kyujo", "Mid-basho kyujo")
    assert (not cleared, bool(decided), not withdrew) == (may_fight,) * 3


def test_a_basho_does_not_wait_for_someone_who_could_not_start():
    sheet = Sheet(days=1).rikishi("Aoi", fatigue=100).rikishi("Beni", "M2e", fatigue=97)
    sheet.sign_up("Aoi")
    assert sheet.record("Beni", "o").sync().settled
    assert sheet["Aoi"].values("kyujo_streak fatigue tp") == (1, 100, 0)
    assert (sheet["Beni"].fatigue, sheet.history("Beni")["Participation"]) == (100, "Full")


@pytest.mark.parametrize("spar", [False, True])
def test_odds_say_who_is_too_tired_for_a_basho_bout(spar):
    sheet = Sheet().rikishi("Aoi", fatigue=99).rikishi("Beni", fatigue=100)
    problems = sheetsync.odds(sheet, "Aoi", "Beni", spar=spar).problems
    assert [each.message[:22] for each in problems] == ["Beni is at fatigue 100"] * (not spar)
