"""Each rule of the draft, on a banzuke that is written as `name rank record` lines."""

import re
from dataclasses import replace

import pytest

from sheetsync.banzuke.cases import cases
from sheetsync.banzuke.draft import draft
from sheetsync.banzuke.field import Arrival, Candidates
from sheetsync.banzuke.review import Fault, faults
from sheetsync.league.event import Prize
from sheetsync.league.rank import Rank, Title
from sheetsync.league.result import Participation, Result
from sheetsync.league.settings import Settings

NO_SANYAKU = Settings({"Fewest Sekiwake": 0, "Fewest Komusubi": 0})


def rank(text):
    title, number, side = re.fullmatch(r"(Ms|Sd|[YOSKMJ])(\d*)([ew]?)", text).groups()
    return Rank(Title(title), int(number or 0), side)


def result(line):
    """`Aoi M3e 9-6`, and then any participation or prize."""
    name, ranked, record, *notes = line.split()
    wins, losses, absences = [*map(int, record.split("-")), 0][:3]
    how = next((Participation[each] for each in notes if each in Participation.__members__), None)
    prizes = tuple(Prize[each] for each in notes if each in Prize.__members__)
    return Result(
        name, name, "", rank(ranked), wins, losses, absences, how or Participation.FULL, prizes
    )


def basho(lines):
    return tuple(map(result, lines.split(",")))


def full_basho(lines):
    """These, among 42 and 28 others who go 8-7 on the east and 7-8 on the west."""
    given = basho(lines)
    counts = {"Y": 1, "O": 1, "S": 1, "K": 1, "M": 17, "J": 14}
    others = [
        result(f"{title}{number}{side} {title}{number}{side} {record}")
        for title, count in counts.items()
        for number in range(1, count + 1)
        for side, record in (("e", "8-7"), ("w", "7-8" if title in "MJ" else "8-7"))
    ]
    return given + tuple(each for each in others if each.rank not in {g.rank for g in given})


def league(*history, pinned=None, **rest):
    pins = {name: rank(text) for name, text in (pinned or {}).items()}
    return Candidates(tuple(map(full_basho, history)), pinned=pins, **rest)


def small(lines, pinned=None, settings=NO_SANYAKU, **rest):
    pins = {name: rank(text) for name, text in (pinned or {}).items()}
    return Candidates((basho(lines),), pinned=pins, settings=settings, **rest)


def place(field, name="Aoi"):
    return next(each for each in draft(field).places if each.id == name)


def written(field):
    return ", ".join(f"{each.id} {each.rank}" for each in draft(field).places)


@pytest.mark.parametrize(
    ("history", "title", "why"),
    [
        (["Y1e 0-0-15", "Y1e 0-0-15"], "Y", "Stays Yokozuna on 0-0-15."),
        (["O1e 12-3", "O1e 12-3"], "Y", "on 12-3 (yusho), after 12-3 (yusho) at Ozeki"),
        (["O1e 13-2 JUN_YUSHO", "O1e 13-2 YUSHO"], "Y", "after 13-2 (jun-yusho)"),
        (["O1e 11-4 JUN_YUSHO", "O1e 14-1 YUSHO"], "O", "Stays Ozeki"),
        (["O1e 15-0 YUSHO", "O1e 14-1 JUN_YUSHO"], "O", "Stays Ozeki"),
        (["S1e 14-1", "O1e 14-1"], "O", "Stays Ozeki"),
        (["O1e 7-8"], "O", "is kadoban"),
        (["O1e 7-8", "O1e 8-7"], "O", "Stays Ozeki on 8-7"),
        (["O1e 7-8", "O1e 7-8"], "S", "while kadoban"),
        (["O1e 7-8", "O1e 0-0-15 KYUJO"], "S", "a declared kyujo while kadoban"),
        (["O1e 7-8", "O1e 0-0-15 KOSHO"], "O", "is kadoban"),
        (["O1e 7-8", "O1e 0-0-15 KOSHO", "O1e 7-8"], "S", "while kadoban"),
        (["O1e 0-0-15 KOSHO", "O1e 7-8"], "O", "is kadoban"),
        (["O1e 7-8", "S1e 10-5"], "O", "Returns to Ozeki"),
        (["O1e 7-8", "S1e 9-6"], "S", "Stays Sekiwake"),
        (["M2e 10-5", "K1e 11-4", "S1e 12-3"], "O", "33 wins in 3 basho (10, 11 and 12)"),
        (["K1e 10-5", "S1e 11-4", "S1e 11-4"], "S", "Stays Sekiwake"),
        (["S1e 12-3", "S1e 12-3", "S1e 9-6"], "S", "Stays Sekiwake"),
        (["M9e 12-3", "M1e 12-3", "S1e 12-3"], "S", "Stays Sekiwake"),
        (["K1e 4-1", "S1e 3-2", "S1e 4-1"], "S", "Stays Sekiwake"),
        (["K1e 11-4"], "S", "earns a place outright"),
        (["K1e 10-5"], "K", "Stays Komusubi"),
        (["S1e 0-0-15 KOSHO"], "S", "Stays Sekiwake on a kosho."),
        (["K1e 7-8"], "M", "Down from K1e on 7-8"),
        (["J1e 12-3"], "M", "Promoted to Makuuchi from J1e"),
        (["M17e 3-12"], "J", "Demoted to Juryo from M17e"),
    ],
)
def test_a_record_leads_to_a_title_and_a_reason(history, title, why):
    found = place(league(*(f"Aoi {line}" for line in history)))
    assert found.rank.title == title
    assert why in found.why


def test_a_tie_without_prizes_is_no_yusho():
    assert place(league("Aoi O1e 14-1", "Aoi O1e 14-1, Beni Y1e 14-1")).rank.title == "O"


def test_standards_scale_to_the_days_that_were_fought():
    history = tuple(basho(f"Aoi S1e {record}, Beni M1e 0-5") for record in ("4-1", "3-2", "4-1"))
    assert place(Candidates(history)).rank.title == "O"


def test_a_standard_is_a_setting():
    field = league(*["Aoi S1e 10-5"] * 3, settings=Settings({"Ozeki: wins over three basho": 30}))
    assert place(field).rank.title == "O"


@pytest.mark.parametrize(
    ("lines", "name", "expected"),
    [
        ("Aoi Y1w 12-3, Beni Y1e 11-4", "Aoi", "Y1e"),
        ("Aoi Y1w 12-3 YUSHO, Beni Y1e 12-3", "Aoi", "Y1e"),
        ("Aoi S1w 10-5", "Aoi", "S1w"),
        ("Aoi K1e 11-4", "Aoi", "S2e"),
        ("Aoi K1e 11-4, Beni Y2e 9-6", "Aoi", "S2w"),
        ("Aoi S1e 7-8, Beni M2e 12-3", "Aoi", "K1w"),
        ("Aoi K1e 2-13, Beni M5e 12-3", "M1e", "K1w"),
        ("Aoi M5w 0-0-15 KOSHO", "Aoi", "M5w"),
    ],
)
def test_exact_ranks(lines, name, expected):
    assert str(place(league(lines), name).rank) == expected


def fall(record):
    return [each.id for each in draft(league(f"Aoi M2e {record}")).places].index("Aoi") - 10


def test_each_kind_of_absence_falls_as_the_rulebook_says():
    assert fall("0-0-15") == fall("0-15") == fall("0-0-15 AUTO_KYUJO") > 20
    assert fall("0-0-15 KYUJO") == pytest.approx(fall("0-15") / 2, abs=2)
    assert fall("0-0-15 KOSHO") == 0
    assert fall("4-2-9 MID_KOSHO") < 0 < fall("2-4-9 MID_KOSHO") < fall("2-4-9 MID_KYUJO")


THREE = "Aoi M1e 9-6, Beni M1w 8-7, Chie M2e 4-11"


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (Candidates(()), ""),
        (Candidates((), (Arrival("Aoi", "Aoi"),)), "Aoi M1e"),
        (small(THREE, settings=Settings()), "Aoi S1e, Beni S1w, Chie M1e"),
        (small("Aoi O 8-7, Beni M3 9-6, Chie M3 6-9"), "Aoi O1e, Beni M1e, Chie M1w"),
        (small(THREE, retired=frozenset({"Aoi"})), "Beni M1e, Chie M1w"),
        (small(THREE, streaks={"Aoi": 2, "Beni": 1}), "Beni M1e, Chie M1w"),
        (small(THREE, {"Aoi": "M1w"}, streaks={"Aoi": 2}), "Beni M1e, Aoi M1w, Chie M2e"),
        (small(THREE, sanyaku_places={Title.KOMUSUBI: 1}), "Aoi K1e, Beni M1e, Chie M1w"),
        (small(THREE, {"Chie": "O"}), "Chie O1e, Aoi M1e, Beni M1w"),
        (small(THREE, {"Chie": "M1"}), "Chie M1e, Aoi M1w, Beni M2e"),
        (small(THREE, {"Aoi": "J"}), "Beni M1e, Chie M1w, Aoi J1e"),
        (small(THREE, {"Beni": "M1e", "Chie": "M1e"}), "Beni M1e, Chie M1w, Aoi M2e"),
        (small(THREE, {"Nobody": "M1e"}), "Aoi M1e, Beni M1w, Chie M2e"),
        (
            small(THREE, settings=Settings({**NO_SANYAKU.changed, "Division size: Makuuchi": 2})),
            "Aoi M1e, Beni M1w, Chie J1e",
        ),
        (
            small(
                "Aoi M1e 0-0-15 KYUJO, Beni J1e 0-15",
                streaks={"Aoi": 2},
                entrants=(
                    Arrival("Aoi", "Aoi", is_returner=True),
                    Arrival("Chie", "Chie"),
                    Arrival("Dai", "Dai", gauntlet=0),
                    Arrival("Ema", "Ema", gauntlet=7),
                ),
            ),
            "Beni M1e, Ema J1e, Dai J1w, Chie J2e, Aoi J2w",
        ),
    ],
)
def test_small_leagues(field, expected):
    assert written(field) == expected


LADDER = "Aoi M1e 8-7, Beni M1w {}, Chie J1e {}, Dai J1w {}, Ema Ms1e {}, Fuji Ms1w 7-8"


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ("0-15 8-7 7-8 15-0", "Aoi M1e, Chie M1w, Ema J1e, Beni J1w, Dai Ms1e, Fuji Ms1w"),
        ("0-15 7-8 7-8 15-0", "Aoi M1e, Beni M1w, Ema J1e, Chie J1w, Dai Ms1e, Fuji Ms1w"),
        ("0-15 9-6 8-7 15-0", "Aoi M1e, Chie M1w, Dai J1e, Beni J1w, Ema Ms1e, Fuji Ms1w"),
    ],
)
def test_nobody_skips_a_division(records, expected):
    assert written(small(LADDER.format(*records.split()))) == expected


def test_the_reason_tells_of_a_division_that_is_skipped_or_not():
    field = small(LADDER.format("0-15", "8-7", "7-8", "15-0"))
    assert place(field, "Ema").why.endswith("and no further, as nobody skips a division.")
    emptied = replace(field, retired=frozenset({"Beni", "Chie", "Dai"}))
    assert place(emptied, "Ema").why == (
        "Promoted to Makuuchi from Ms1e on 15-0, past Juryo only because the places cannot be "
        "filled otherwise."
    )


def test_a_second_kyujo_is_listed_as_off_and_the_retired_are_not():
    field = small(THREE, streaks={"Aoi": 2, "Beni": 3}, retired=frozenset({"Beni"}))
    [off] = draft(field).off
    assert (off.id, off.rank) == ("Aoi", None)
    assert off.why == "Comes off the banzuke from M1e after 2 kyujo in a row."


def test_a_forced_rise_says_so():
    why = place(small(THREE, retired=frozenset({"Aoi"})), "Chie").why
    assert why == "Up from M2e on 4-11, only because the places above must be filled."


@pytest.mark.parametrize(
    ("name", "why"),
    [
        (
            "Beni",
            "Stays at M1w on 8-7 (jun-yusho), because the places above go to rikishi with a "
            "better claim.",
        ),
        ("Chie", "Stays at M2e on 4-11, as nobody below has earned the place."),
    ],
)
def test_a_record_that_moves_nobody_says_why(name, why):
    assert place(small(THREE), name).why == why


def reviewed(field, lines):
    return faults(field, [(name, rank(text)) for name, text in map(str.split, lines.split(","))])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Aoi M1e, Beni M1w, Chie M2e", []),
        ("Aoi M1, Beni M1, Chie M", []),
        ("Aoi O1w, Beni M1e, Chie M1w", []),
        ("Aoi M1e, Beni M1w", [("Chie", "has no rank")]),
        ("Aoi M1e, Beni M1w, Chie M2e, Chie M2w", [("Chie", "more than once, at M2e and M2w")]),
        ("Aoi M1e, Beni M1w, Chie M2e, Dai M2w", [("Dai", "neither on the last banzuke")]),
        ("Aoi M1e, Beni M1e, Chie J1e", [("Beni", "M1e is given to Aoi and Beni")]),
        ("Aoi M1e, Beni M1w, Chie M3e", [("", "Nobody is ranked M2e and M2w")]),
        ("Aoi M1e, Beni M1w, Chie M2w", [("", "Nobody is ranked M2e")]),
        ("Aoi M1e, Beni M1w, Chie K1e", [("Chie", "up from M2e to K1e on 4-11")]),
        ("Aoi M1e, Chie M1w, Beni M2e", [("Beni", "behind Chie"), ("Chie", "ahead of Beni")]),
    ],
)
def test_review(lines, expected):
    found = reviewed(small(THREE), lines)
    assert [fault.id for fault in found] == [name for name, _ in expected]
    assert all(words in fault.message for fault, (_, words) in zip(found, expected, strict=True))


def test_review_finds_those_who_should_be_gone():
    field = small(THREE, retired=frozenset({"Aoi"}), streaks={"Chie": 2})
    assert reviewed(field, "Beni M1e, Aoi M1w, Chie M2e") == [
        Fault("Aoi", "Aoi has retired, but is ranked M1w."),
        Fault("Chie", "Chie is banzukegai, but is ranked M2e."),
    ]


def test_review_allows_any_order_of_ozeki_but_no_demoted_yokozuna():
    field = small("Aoi Y1e 0-15, Beni O1e 9-6, Chie O1w 5-10")
    assert reviewed(field, "Aoi Y1e, Chie O1e, Beni O1w") == []
    assert [fault.id for fault in reviewed(field, "Beni O1e, Chie O1w, Aoi S1e")] == ["Aoi"]


def test_review_questions_a_pin_but_not_those_who_flow_round_it():
    field = small(THREE, {"Chie": "M1e"})
    assert [fault.id for fault in reviewed(field, written(field))] == ["Chie"]
    all_pinned = replace(field, pinned={each.id: each.rank for each in draft(field).places})
    assert len(reviewed(all_pinned, written(field))) == 3


@pytest.mark.parametrize(
    ("history", "heading", "text"),
    [
        (["O1e 13-2"], "Yokozuna runs", "another yusho earns promotion"),
        (["O1e 12-3 JUN_YUSHO"], "Yokozuna runs", "a yusho with 14 wins"),
        (["O1e 13-2", "O1e 14-1"], "Yokozuna runs", "Meets the standard"),
        (["K1e 10-5", "S1e 11-4"], "Ozeki runs", "21 wins in 2 basho (10 and 11); needs 12 wins"),
        (["S1e 11-4"] * 3, "Ozeki runs", "Meets the standard"),
        (["O1e 7-8"] * 2, "Ozeki runs", "Returns to Ozeki with 10 wins"),
        (["O1e 7-8"] * 2, "Demotion cases", "demoted from Ozeki"),
        (["O1e 7-8"], "Kadoban", "Kadoban after 7-8"),
        (["J2e 12-3"], "Promotion cases", "promoted to Makuuchi"),
        (["M2e 10-5"], "Promotion cases", "is enough for sanyaku, but"),
        (["K1e 5-10"], "Demotion cases", "demoted out of sanyaku"),
        (["M16e 3-12"], "Demotion cases", "demoted to Juryo"),
    ],
)
def test_cases(history, heading, text):
    field = league(*(f"Aoi {line}" for line in history))
    found = cases(field, draft(field))
    [case] = (each for each in found[heading] if each.id == "Aoi")
    assert text in case.text


def test_an_empty_league_has_every_heading_and_no_case():
    headings = ["Yokozuna runs", "Ozeki runs", "Kadoban", "Promotion cases", "Demotion cases"]
    nobody = Candidates(())
    assert cases(nobody, draft(nobody)) == {heading: [] for heading in headings}


def test_a_place_is_kept_for_a_kosho_while_others_must_not_skip_a_division():
    field = small(
        "Aoi M1e 9-6, Beni J1e 9-6, Chika J1w 5-10, Dai J2e 5-10, Eda Ms1e 5-10,"
        "Fuji Ms1w 0-0-15 KOSHO, Gin Ms2e 5-10, Hana Sd1e 8-7, Ishi Sd1w 15-0",
        settings=Settings({"Fewest Sekiwake": 0, "Fewest Komusubi": 0, "Division size: Juryo": 1}),
    )
    ranks = {each.id: str(each.rank) for each in draft(field).places}
    assert [ranks[name] for name in ("Chika", "Fuji", "Dai")] == ["Ms1e", "Ms1w", "Ms2e"]


def test_nobody_is_lifted_to_sanyaku_if_that_makes_another_skip_a_division():
    sizes = {"Division size: Makuuchi": 1, "Division size: Juryo": 1}
    field = small(
        "Aoi M1e 7-8, Beni M1w 8-7, Chika J1e 15-0",
        settings=Settings({"Fewest Sekiwake": 0, "Fewest Komusubi": 1} | sizes),
    )
    ranks = {each.id: str(each.rank) for each in draft(field).places}
    assert ranks == {"Beni": "K1e", "Aoi": "J1e", "Chika": "Ms1e"}
