"""The rulebook's tables, at both edges of each row."""

import pytest

from sheetsync.league.attributes import Stats
from sheetsync.league.event import Prize
from sheetsync.league.result import Participation, Result
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.settings import Settings
from sheetsync.rules import derived, injuries, momentum, training
from sheetsync.workbook.values.cells import rank

DEFAULTS = Settings()


def rikishi(at="M1e", **values):
    return Rikishi("R1", "Aoi", rank=rank(at), **values)


def result(at="M1e", wins=8, losses=7, absences=0, prizes=()):
    return Result("R1", "Aoi", "", rank(at), wins, losses, absences, Participation.FULL, prizes)


def edges(*rows):
    return [(edge, value) for first, last, value in rows for edge in {first, last}]


@pytest.mark.parametrize(
    ("completed", "die"),
    edges(
        (0, 0, 20),
        (1, 2, 21),
        (3, 4, 22),
        (5, 6, 23),
        (7, 9, 24),
        (10, 12, 25),
        (13, 15, 26),
        (16, 19, 27),
        (20, 90, 28),
    ),
)
def test_base_die_by_basho_completed(completed, die):
    assert derived.base_die(rikishi(basho_completed=completed), DEFAULTS)[0] == die


@pytest.mark.parametrize(
    ("count", "die"),
    edges((0, 14, 28), (15, 24, 27), (25, 34, 25), (35, 44, 24), (45, 54, 22), (55, 99, 20)),
)
def test_career_injuries_cost_four_basho_at_15_and_every_10_after(count, die):
    veteran = rikishi(basho_completed=20, injury_count=Stats(count - count // 2, count // 2))
    assert derived.base_die(veteran, DEFAULTS)[0] == die


@pytest.mark.parametrize(
    ("at", "drops", "die"),
    [
        ("Y1e", 0, 28),
        ("M17w", 0, 28),
        ("J1e", 0, 24),
        ("Ms1e", 0, 22),
        ("Sd1e", 0, 22),
        ("M1e", 1, 27),
        ("M1e", 9, 20),
        ("J1e", 3, 24),
        ("J1e", 5, 23),
    ],
)
def test_die_drops_come_off_before_the_division_cap(at, drops, die):
    assert derived.base_die(rikishi(at, basho_completed=20, die_drops=drops), DEFAULTS)[0] == die


@pytest.mark.parametrize(
    ("at", "completed", "threshold"),
    [
        ("Y1e", 19, 94),
        ("K1w", 0, 94),
        ("M1e", 19, 96),
        ("J1e", 19, 99),
        ("Ms9w", 0, 99),
        ("Sd1e", 0, 99),
        ("Y1e", 20, 84),
        ("Ms1e", 20, 84),
    ],
)
def test_injury_threshold_by_rank(at, completed, threshold):
    assert (
        derived.injury_threshold(rikishi(at, basho_completed=completed), DEFAULTS)[0] == threshold
    )


REDUCTIONS = (3, 5, 7, 10, 12, 14, 16, 19, 21, 23, 25, 28, 30, 32, 35)


@pytest.mark.parametrize(
    ("fatigue", "reduction"),
    edges(
        (0, 24, 0),
        *((25 + 5 * n, 29 + 5 * n, less) for n, less in enumerate(REDUCTIONS)),
        (100, 100, 37),
    ),
)
def test_fatigue_lowers_the_injury_threshold(fatigue, reduction):
    assert derived.injury_threshold(rikishi(fatigue=fatigue), DEFAULTS)[0] == 96 - reduction


def test_stat_line_floors_injuries_before_adding_boosts():
    hurt = rikishi(
        power=3,
        balance=9,
        footwork=2,
        technique=5,
        spirit=5,
        injuries=Stats(4, 2),
        boosts=Stats(1, 0, 3),
    )
    assert derived.stat_line(hurt, DEFAULTS)[0] == "3 7 5 5 5"


@pytest.mark.parametrize(
    ("fatigue", "formula"),
    edges(
        (0, 19, "3d54 t33 -1"), (20, 39, "3d54 t33"), (40, 79, "3d54 t33"), (80, 100, "3d54 t33 +1")
    ),
)
def test_injury_roll_by_fatigue(fatigue, formula):
    assert str(injuries.injury_formula(fatigue, DEFAULTS)) == formula


@pytest.mark.parametrize(
    ("completed", "threshold"),
    edges(
        (0, 1, 10),
        (2, 3, 11),
        (4, 5, 13),
        (6, 7, 15),
        (8, 10, 18),
        (11, 13, 21),
        (14, 16, 25),
        (17, 19, 30),
        (20, 60, 36),
    ),
)
def test_training_threshold(completed, threshold):
    formula, _ = training.training_formula(rikishi(basho_completed=completed), result(), DEFAULTS)
    assert str(formula) == f"4d40 t{threshold} +3"


@pytest.mark.parametrize(
    ("at", "prizes", "bonus"),
    [
        ("M1e", (), 3),
        ("M1e", (Prize.YUSHO,), 5),
        ("J1e", (Prize.YUSHO,), 4),
        ("Ms1e", (Prize.YUSHO,), 4),
        ("Sd1e", (Prize.YUSHO,), 4),
        ("M1e", (Prize.JUN_YUSHO,), 4),
        ("J1e", (Prize.JUN_YUSHO,), 3),
        ("M1e", (Prize.KANTOSHO,), 4),
        ("M1e", (Prize.KANTOSHO, Prize.GINOSHO, Prize.SHUKUNSHO), 4),
        ("M1e", (Prize.YUSHO, Prize.GINOSHO), 6),
        ("J1e", (Prize.SHIMPAN, Prize.COMMENTATOR), 3),
    ],
)
def test_training_base_value(at, prizes, bonus):
    assert (
        training.training_formula(rikishi(at), result(at, prizes=prizes), DEFAULTS)[0].bonus
        == bonus
    )


@pytest.mark.parametrize(
    ("perks", "record", "prizes", "formula"),
    [
        (("T1a",), (8, 7), (), "4d40 t17 +3"),
        (("T1b",), (8, 7), (), "4d40 t18 +3"),
        (("T1b",), (8, 7), (Prize.COMMENTATOR,), "4d40 t18 +3"),
        (("T1b",), (8, 7), (Prize.GINOSHO,), "4d40 t17 +4"),
        (("T1b",), (8, 7), (Prize.JUN_YUSHO,), "4d40 t17 +4"),
        (("T1c",), (8, 7), (), "4d40 t17 +3"),
        (("T1c",), (7, 8), (), "4d40 t19 +3"),
        (("T1c",), (6, 9), (), "4d40 t20 +3"),
        (("T1c",), (0, 15), (), "4d40 t20 +3"),
        (("T2a",), (8, 7), (), "4d40 t18 ir3 +3"),
        (("T2b",), (8, 7), (), "4d40 t18 r3 +3"),
        (("T1a", "T1b", "T1c"), (14, 1), (Prize.YUSHO,), "4d40 t15 +5"),
    ],
)
def test_training_perks(perks, record, prizes, formula):
    who, how = rikishi(basho_completed=9, perks=perks), result("M1e", *record, prizes=prizes)
    assert str(training.training_formula(who, how, DEFAULTS)[0]) == formula


@pytest.mark.parametrize(
    ("completed", "values", "minimum"),
    [
        *((completed, {}, tp) for completed, tp in edges((0, 1, 5), (2, 3, 4), (4, 30, 0))),
        (9, {"die_drops": 4}, 0),  # Dropping to b20 does not make one new.
        (9, {"perks": ("T2c",)}, 2),
        (10, {"perks": ("T2c",)}, 0),
        (4, {"perks": ("T2d",), "die_drops": 1}, 3),
        (4, {"perks": ("T2d",)}, 0),
    ],
)
def test_training_minimums(completed, values, minimum):
    assert training.minimum_tp(rikishi(basho_completed=completed, **values), DEFAULTS)[0] == minimum


@pytest.mark.parametrize(
    ("how", "points"),
    [
        (result("M1e", 7, 8), 0),
        (result("M1e", 7, 1, 7), 0),
        (result("M1e", 8, 7), 1),
        (result("M1e", 10, 5), 1),
        (result("J1e", 9, 6), 1),
        (result("J1e", 10, 5), 2),
        (result("Ms1e", 10, 5), 2),
        (result("Sd1e", 10, 5), 1),
        (result("M1e", 7, 8, prizes=(Prize.GINOSHO,)), 2),
        (result("M1e", 12, 3, prizes=(Prize.JUN_YUSHO,)), 2),
        (result("M1e", 14, 1, prizes=(Prize.YUSHO, Prize.GINOSHO)), 3),
        (result("J1e", 14, 1, prizes=(Prize.YUSHO,)), 3),
        (result("Ms1e", 14, 1, prizes=(Prize.YUSHO,)), 3),
        (result("Sd1e", 14, 1, prizes=(Prize.YUSHO,)), 1),
    ],
)
def test_momentum_chart(how, points):
    assert momentum.momentum_for(how, DEFAULTS)[0] == points
