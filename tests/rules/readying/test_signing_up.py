"""Training, rest, momentum and Degeiko, as `ready` applies them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.readying import Wishes
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.settings import Settings
from sheetsync.rules.readying import judging, legality
from tests.support.answers import offer_in
from tests.support.sheet import ATTRIBUTES, BOT, Sheet, warnings_of


def trained(line):
    return dict(zip(map(str.lower, ATTRIBUTES), map(int, line.split()), strict=True))


def signed_up(answer, settings=None, **values):
    sheet = Sheet(**(settings or {})).rikishi("Aoi", **values)
    sheet.place("Aoi", "M1e")
    sheet.sign_up("Aoi", **answer)
    return sheet


@pytest.mark.parametrize(
    ("line", "is_legal"),
    [
        ("9 9 3 3 5", True),
        ("3 4 5 7 10", True),
        ("10 10 4 4 4", False),
        ("5 5 5 5 5", True),
        ("10 10 4 4 2", False),
    ],
)
def test_the_rulebooks_examples_of_legality(line, is_legal):
    assert legality.is_legal(Stats(**trained(line))) == is_legal


@pytest.mark.parametrize(("spent", "price"), [(0, 1), (11, 1), (12, 2), (35, 2), (36, 3), (90, 3)])
def test_the_price_of_a_level(spent, price):
    assert legality.level_price(spent, Settings()) == price


@pytest.mark.parametrize(
    ("values", "answer", "after"),
    [
        ({"tp": 3}, {"training": "Power 2, Spirit 1"}, ("7 5 5 5 6", 0, 3, 0)),
        ({"tp": 3}, {"stat_line": "7 5 5 5 6"}, ("7 5 5 5 6", 0, 3, 0)),
        (
            {"tp": 5, "tp_spent": 10},
            {"training": "Power 3", "toward": "Spirit"},
            ("8 5 5 5 5", 1, 14, "Spirit"),
        ),
        (
            {"tp": 5, "tp_spent": 34},
            {"training": "Power 2", "toward": "Spirit"},
            ("7 5 5 5 5", 0, 39, 0),
        ),
        ({"tp": 2, "tp_spent": 36}, {"toward": "Power"}, ("5 5 5 5 5", 2, 36, "Power")),
        (
            {"tp": 2, "tp_spent": 36, "toward": "Spirit"},
            {"toward": "Power"},
            ("5 5 5 5 5", 2, 36, "Spirit"),
        ),
        (
            {"tp": 3, "tp_spent": 36, "toward": "Power"},
            {"training": "Power 1"},
            ("6 5 5 5 5", 0, 39, 0),
        ),
        ({"tp": 1, **trained("10 10 4 4 2")}, {"training": "Footwork 1"}, ("10 10 5 4 2", 0, 1, 0)),
        ({"tp": 1, **trained("11 4 4 4 4")}, {"training": "Balance 1"}, ("11 5 4 4 4", 0, 1, 0)),
        ({"tp": 1, **trained("10 10 4 4 2")}, {"rest": 1}, ("10 10 4 4 2", 0, 0, 0)),
        ({"tp": -2}, {}, ("5 5 5 5 5", -2, 0, 0)),
    ],
)
def test_training(values, answer, after):
    sheet = signed_up(answer, **values)
    assert warnings_of(sheet.ready()) == []
    assert sheet["Aoi"].values("stat_line tp tp_spent toward") == after


@pytest.mark.parametrize(
    ("fatigue", "rest", "settings", "after"),
    [
        (90, 1, {}, (50, 0)),
        (90, 2, {}, (10, 0)),
        (30, 1, {}, (6, 0)),
        (90, 1, {"rest_counts_as_tp_spent": "yes"}, (50, 1)),
    ],
)
def test_rest(fatigue, rest, settings, after):
    sheet = signed_up({"rest": rest}, settings, tp=rest, fatigue=fatigue, base_fatigue=6)
    sheet.ready()
    assert sheet["Aoi"].values("fatigue tp_spent") == after


@pytest.mark.parametrize(
    ("values", "answer", "fault"),
    [
        ({"tp": 2}, {"training": "Power 3"}, "it costs 3 TP, and you have 2"),
        ({"tp": 2}, {"rest": 3}, "it costs 3 TP"),
        ({"tp": 2}, {"training": "Power 1"}, "enough for 1 more level"),
        ({"tp": 3, "tp_spent": 12}, {"training": "Power 1"}, "Toward must say"),
        ({"tp": 6}, {"training": "Power 6"}, "11 5 5 5 5 is illegal"),
        ({"tp": 1, **trained("10 10 4 4 2")}, {"training": "Spirit 1"}, "mending it first"),
        ({"tp": 2, "toward": "Power"}, {"training": "Spirit 2"}, "must include it"),
        ({"tp": 1}, {"stat_line": "7 4 5 5 5"}, "it lowers Balance"),
        ({"tp": 1}, {"stat_line": "6 5 5 5 5", "training": "Spirit 1"}, "disagree"),
        ({"tp": 1}, {"training": "Powr 1"}, 'Did you mean "Power"?'),
    ],
)
def test_faulty_training_costs_only_itself_and_its_alternative_is_accepted(values, answer, fault):
    sheet = signed_up({**answer, "degeiko": 20}, **values, fatigue=50).rikishi("Beni", tp=1)
    sheet.place("Beni", "M2e")
    sheet.sign_up("Beni", training="Spirit 1")
    plan = sheet.ready()
    [letter] = warnings_of(plan)
    assert letter.startswith("Sign-up B2: Aoi, your sign-up for Aki 2024 could not be applied")
    assert fault in letter
    changed = {change.field for change in plan.changes if change.shikona == "Aoi"}
    assert changed == {"Highest Rank", "Focus"}
    assert sheet["Beni"].spirit == 6

    sheet.sign_up("Aoi", **offer_in(letter), degeiko=20)
    assert warnings_of(sheet.ready()) == []
    assert sheet["Aoi"].focus == 4


def stats(low, high):
    return st.builds(Stats, *[st.integers(low, high)] * 5)


attributes = st.none() | st.sampled_from(Attribute)


@given(
    stats(2, 13),
    st.integers(-2, 14),
    st.integers(0, 50),
    attributes,
    stats(0, 4),
    st.integers(0, 4),
    attributes,
)
def test_the_alternative_always_keeps_the_rules(line, tp, spent, owed, training, rest, toward):
    rikishi = Rikishi("R1", "Aoi", **line._asdict(), tp=tp, tp_spent=spent, toward=owed, momentum=2)
    wishes = Wishes(training=training, rest=rest, toward=toward, momentum=training)
    assert (
        judging.faults(rikishi, judging.alternative(rikishi, wishes, Settings()), Settings()) == []
    )


def test_momentum_and_the_heya_bonus_become_boosts_that_legality_ignores():
    sheet = signed_up({"momentum": "Power 2, Spirit 1"}, momentum=3, heya="Inazuma", power=10)
    sheet.rikishi("Beni", heya="Inazuma", momentum=1).sign_up("Beni", "Kyujo")
    sheet.event("inazuma", "Heya bonus", "Power")
    sheet.ready()
    assert sheet["Aoi"].values("boosts momentum stat_line") == (
        "Power 3, Spirit 1",
        0,
        "13 5 5 5 6",
    )
    assert sheet["Beni"].values("boosts momentum") == (0, 1)


def test_momentum_that_is_not_placed_lapses_with_a_warning():
    sheet = signed_up({}, momentum=2)
    assert "has 2 momentum and placed 0" in warnings_of(sheet.ready())[0]
    assert sheet["Aoi"].momentum == 0


@pytest.mark.parametrize(
    ("kept", "earned", "entry", "after"),
    [
        (0, 4, "Yes", (0, 0)),
        (0, 5, "Yes", (1, 0)),
        (0, 59, "Yes", (11, 0)),
        (50, 50, "Yes", (12, 0)),
        (3, 7, "Yes", (2, 0)),
        (3, 7, "Kyujo", (0, 10)),
    ],
)
def test_degeiko(kept, earned, entry, after):
    sheet = signed_up({"participation": entry, "degeiko": earned}, degeiko=kept)
    sheet.ready()
    assert sheet["Aoi"].values("focus degeiko") == after


@pytest.mark.parametrize(
    ("west", "commentators", "points"),
    [
        ("New", "", (1, 0, 1, 0)),
        ("New", "Voice", (2, 0, 2, 2)),
        ("New", "Aoi", (2, 0, 1, 0)),
        ("Beni", "", (1, 1, 0, 0)),
        ("Beni", "Voice", (1, 1, 0, 2)),
        ("Beni", "Aoi", (2, 1, 0, 0)),
        (BOT, "Voice", (0, 0, 0, 0)),
    ],
)
def test_the_rulebooks_table_of_degeiko_points(west, commentators, points):
    sheet = Sheet()
    for shikona, completed in {"Aoi": 3, "Beni": 1, "New": 0, "Voice": 9}.items():
        sheet.rikishi(shikona, basho_completed=completed)
    sheet.add("Spars", east="Aoi", west=west, commentators=commentators)
    sheet.ready()
    assert tuple(sheet[name].degeiko for name in ("Aoi", "Beni", "New", "Voice")) == points
    assert sheet.rows("Spars")[0]["Basho"] == "Aki 2024"


@pytest.mark.parametrize(("claimed", "focus"), [(0, 2), (10, 2), (15, 3)])
def test_spars_that_are_both_logged_and_claimed_count_once(claimed, focus):
    sheet = signed_up({"degeiko": claimed}).rikishi("Beni")
    for _ in range(10):
        sheet.add("Spars", basho=sheet.basho, east="Aoi", west="Beni")
    sheet.ready()
    assert sheet["Aoi"].focus == focus


@pytest.mark.parametrize("tp_spent", [-3, 0, 11, 13, 35, 36, 80])
def test_levels_in_bulk_cost_what_they_would_one_by_one(tp_spent):
    paid = 0
    for levels in range(60):
        price = legality.level_price(tp_spent + paid, Settings())
        assert sum(legality.prices(tp_spent, levels, Settings())) == paid
        affordable = {
            legality.levels_affordable(paid + more, tp_spent, Settings()) for more in range(price)
        }
        assert affordable == {levels}
        paid += price


def test_a_billion_tp_and_momentum_get_an_offer_that_is_accepted():
    sheet = signed_up({"training": "Power 1"}, tp=999_999_999, momentum=999_999_999)
    assert "enough for 333,333,344 more levels" in " ".join(warnings_of(sheet.ready()))
    aoi = Rikishi("R001", "Aoi", tp=999_999_999, momentum=999_999_999)
    asked = Wishes(momentum=Stats(spirit=2))
    offer = judging.alternative(aoi, asked, Settings())
    assert sum(offer.training) == 333_333_345
    assert offer.momentum == Stats(spirit=999_999_999)
    assert judging.faults(aoi, offer, Settings()) == []
