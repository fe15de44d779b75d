"""Cells as people type them."""

from datetime import datetime

import pytest

from sheetsync.league.attributes import Attribute, Injury, Stats
from sheetsync.league.words import fold
from sheetsync.workbook.values import cells, times


@pytest.mark.parametrize(
    ("typed", "rank"),
    [
        ("M3e", "M3e"),
        ("ms12W", "Ms12w"),
        ("Y1e", "Y1e"),
        ("East Maegashira 3", "M3e"),
        ("Maegashira #3 West", "M3w"),
        ("Ōzeki", "Ozeki"),
        ("Sekiwake West", "S1w"),
        ("Oe", "O1e"),
        ("Se", "S1e"),
        ("Sd 4", "Sd4"),
        ("Jūryō\u00a014 e", "J14e"),
        ("西前頭3枚目", "M3w"),
        ("\uff2d\uff13e", "M3e"),
    ],
)
def test_ranks(typed, rank):
    assert str(cells.rank(typed)) == rank
    assert cells.rank(rank) == cells.rank(typed)


@pytest.mark.parametrize(
    ("parse", "typed", "value"),
    [
        *(
            (cells.whole(), typed, 1200)
            for typed in (
                1200.0,
                "1200",
                "1,200",
                "1\u00a0200",
                " 1200.00 ",
                "+1'200",
                1199.9999999999998,
            )
        ),
        (cells.whole(-9), "\u22123", -3),
        *((cells.percentage, typed, 35) for typed in (35.0, "35%", " 35 % ", "35,0%")),
        *((cells.day, typed, 3) for typed in (3.0, "Day 3", "day03", "D3")),
        *((cells.day, typed, 0) for typed in ("Playoff", "play-off", "Playoff 2")),
        *(
            (cells.attribute_list, typed, Stats(power=2, spirit=1))
            for typed in (
                "Power 2, Spirit 1",
                "spirit;POW +2",
                "2 Power, 1 Spirit",
                "Power 2 Spirit 1",
                "Power x2 and Spirit",
                "Power: 1\nPower 1, Spirit (1)",
            )
        ),
        (cells.attribute_list, "none", Stats()),
        (cells.attribute_list, 0.0, Stats()),
        (cells.injuries, "2", 2),
        (
            cells.injuries,
            "Power 1, Power 2",
            (Injury(Attribute.POWER, 1), Injury(Attribute.POWER, 2)),
        ),
        *((cells.faces, typed, (12, 35)) for typed in ("12 35", "[12, 35]", "12,35", "[12] [35]")),
        (cells.kimarite, "yorikiri", "Y1"),
        (cells.kimarite, "Oshidashi+", "O4"),
        (cells.kimarite, "k1A", "K1a"),
        (cells.kimarite, "Fusenshō", "F"),
        (cells.kimarite, "utchari", "utchari"),
        (
            cells.codes({"T1a": "T1a", "T2b": "T2b"}),
            "t1a T2B, Iron will",
            ("T1a", "T2b", "Iron will"),
        ),
        *((cells.yes_or_no, typed, True) for typed in (True, 1.0, "YES", "x")),
        (cells.text, 81.0, "81"),
    ],
)
def test_spellings_that_mean_the_same(parse, typed, value):
    assert parse(typed) == value


@pytest.mark.parametrize(
    ("parse", "typed"),
    [
        *(
            (cells.whole(), typed)
            for typed in (
                "1.200",
                "1.000",
                "1,20",
                2.5,
                -1.0,
                "lots",
                True,
                "1e3",
                datetime(2024, 1, 2),
            )
        ),
        *((cells.percentage, typed) for typed in (0.35, 101.0, "35.5%")),
        *((cells.rank, typed) for typed in ("Jonokuchi 1", "M0", "East M3 West", 3.0)),
        *(
            (cells.attribute_list, typed)
            for typed in ("Powr 2", "Power -1", "Power 1.5", "1 0 0 0 2", 3.0)
        ),
        *((cells.injuries, typed) for typed in ("Power 3", 500.0, -1.0)),
        *((cells.day, typed) for typed in (0.0, "Monday")),
        *((times.moment, typed) for typed in ("14:30", "soon", 5.0, "13/13/2024", "9/1")),
    ],
)
def test_what_cannot_be_known_is_not_guessed(parse, typed):
    with pytest.raises(cells.UnreadableError):
        parse(typed)


@pytest.mark.parametrize(
    "typed",
    [
        datetime(2019, 9, 13, 21, 5),
        43721 + 1265 / 1440,
        "2019-09-13 21:05",
        "2019/09/13 9:05:00 PM",
        "9/13/2019 21:05:00",
        "13/09/2019 21:05",
        "13.9.2019 21:05",
        "Sep 13, 2019 9:05 pm",
        "2019/09/14 6:05:00 AM GMT+9",
    ],
)
def test_times(typed):
    assert set(times.moment(typed).values()) == {datetime(2019, 9, 13, 21, 5)}


def test_folding_drops_macrons_but_not_the_marks_on_kana():
    assert fold(" HAKUHŌ\u200b") == fold("hakuho")
    assert fold("がが") != fold("かか")
