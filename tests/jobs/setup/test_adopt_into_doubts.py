"""Moving into a new Master Sheet: values, faults, corrections, and what must not be guessed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sheetsync
from tests.support.layouts import BASHO, Book
from tests.support.sheet import Sheet, warnings_of

HEADER = ["Shikona", "Rank", "Pow", "Bal", "Ftw", "Tec", "Spi"]
BOUTS = [["Day", "Winner", "Loser"], [1, "Aoi", "Beni"]]


def roster(**columns):
    """Aoi has the values given, and Beni has 1 in each."""
    return [
        [*HEADER, *columns],
        ["Aoi", "M1e", 5, 5, 5, 5, 5, *columns.values()],
        ["Beni", "M1w", 6, 5, 5, 5, 5, *[1] * len(columns)],
    ]


def plan(tabs, **options):
    theirs, new = Sheet(), Sheet()
    theirs.tabs, new.tabs = tabs, {}
    return sheetsync.plan_adopt(theirs, into=new, **{"counted": "none", **options}), new


def moved(tabs, **options):
    planned, new = plan(tabs, **options)
    planned.write()
    return new, " | ".join(warnings_of(planned))


def errors(tabs):
    return [str(each) for each in plan(tabs)[0].problems if each.level == "error"]


@pytest.mark.parametrize(
    ("heading", "typed", "wanted"),
    [
        ("Focus", "9/40", {"Focus": 9}),
        ("Focus", "9 of 40", {"Focus": 9}),
        ("Fatigue", "35% (4)", {"Fatigue": 35, "Base Fatigue": 4}),
        ("Fatigue", "35 (base: 4%)", {"Fatigue": 35, "Base Fatigue": 4}),
        ("Fatigue", "35/100", {"Fatigue": 35, "Base Fatigue": ""}),
        ("Fatigue", 0.35, {"Fatigue": 35}),
        ("Kensho", "¥22,800", {"Kensho": 22800}),
        ("Kensho", "22.800", {"Kensho": 22800}),
        ("Kensho", "22.8k", {"Kensho": 22800}),
        ("Kensho", "n/a", {"Kensho": ""}),
        ("Base Level Reduction", -2, {"Die Drops": 2}),
        ("Recovery Die", "✅", {"Recovery Die": 1}),
    ],
)
def test_values_as_people_write_them(heading, typed, wanted):
    new, _ = moved({"Roster": roster(**{heading: typed})})
    assert {name: new["Aoi"].row[name] for name in wanted} == wanted


def test_an_attribute_with_a_boost_or_an_injury():
    rows = roster()
    rows[1][2:4] = "9 (+1)", "7 (-2)"
    new, warned = moved({"Roster": rows})
    assert new["Aoi"].values("power balance boosts injuries") == (9, 7, "Power 1", "Balance 2")
    assert "9 is taken for the trained value" in warned


@pytest.mark.parametrize(("rank", "status"), [("Mz", "Amateur"), ("Intai (Aki 2023)", "Retired")])
def test_a_status_in_place_of_a_rank(rank, status):
    rows = roster()
    rows[1][1] = rank
    assert moved({"Roster": rows})[0]["Aoi"].values("rank status") == (0, status)


@pytest.mark.parametrize("typed", ["9/50", "lots", "#REF!"])
def test_a_fault_is_told_at_the_leagues_own_cell(typed):
    columns = [list(row) for row in zip(*roster(Focus=typed), strict=True)]
    [error] = errors({"Stats": [["Our rikishi"], [], *columns]})
    assert error.startswith("Stats B10: Focus")


def test_a_gap_in_a_retired_row_holds_nobody_up():
    rows = [*roster(Focus=3), ["Hall of Fame"], ["Furu", "ex-O", "?", "", 5, 5, 5, "gone"]]
    new, warned = moved({"Roster": rows})
    assert new["Furu"].values("status rank power focus") == ("Retired", "Ozeki", 0, 0)
    assert "Roster H5" in warned
    assert len(new.rows("Rikishi")) == 3


def test_a_hall_of_fame_retires_nobody_who_is_in_the_roster():
    fame = [["Rikishi", "Highest rank"], ["Aoi", "Ozeki"], ["Furu", "Yokozuna"]]
    new, _ = moved({"Hall of Fame": fame, "Roster": roster()})
    assert [new[name].status for name in ("Aoi", "Furu")] == [0, "Retired"]


def test_a_name_alone_in_its_row_is_not_lost_unremarked():
    _, warned = moved({"Roster": [*roster(), ["Chiyo"]]})
    assert 'Roster A4: "Chiyo" is alone in its row' in warned


@pytest.mark.parametrize("apart", [False, True])
def test_of_two_likely_columns_the_other_is_named_and_can_be_chosen(apart):
    tabs = {"Roster": roster(**{"Total Kensho": 9000, "Kensho Left": 3000})}
    if apart:
        tabs["Bank"] = [[row[0], row.pop()] for row in tabs["Roster"]]
    new, warned = moved(tabs)
    assert new["Aoi"].kensho == 3000
    assert '"Roster:Total Kensho=Kensho"' in warned
    new, warned = moved(tabs, corrections=["Roster:Total Kensho=Kensho"])
    assert new["Aoi"].kensho == 9000
    assert "correction" not in warned


def test_a_name_misspelt_in_another_tab_is_told_with_what_it_costs():
    bank = [["Name", "Kensho"], ["Aoi", 5], ["Benni", 7]]
    new, warned = moved({"Roster": roster(), "Bank": bank})
    assert (new["Aoi"].kensho, len(new.rows("Rikishi"))) == (5, 2)
    assert 'Did you mean "Beni"?' in warned
    assert "Kensho or Mochikyukin of Beni" in warned


def test_corrections_can_name_every_heading():
    ours = ["Who", "Place", "Might", "Poise", "Speed", "Craft", "Heart"]
    names = ["Shikona", "Rank", "Power", "Balance", "Footwork", "Technique", "Spirit"]
    tabs = {"Club": [ours, *roster()[1:]], "Diary": [["When", "Hero", "Victim"], BOUTS[1]]}
    assert "No rikishi are found" in errors(tabs)[0]
    corrections = [f"Club:{a}={b}" for a, b in zip(ours, names, strict=True)]
    corrections += f"Diary=Matches:{BASHO}", "Diary:When=Day", "Diary:Hero=Winner"
    new, _ = moved(tabs, corrections=[*corrections, "Diary:Victim=Loser"])
    assert new["Beni"].power == 6
    assert [(row["Basho"], row["Winner"]) for row in new.rows("Matches")] == [(BASHO, "Aoi")]


@pytest.mark.parametrize(
    ("correction", "said"),
    [
        ("Rooster:Pow=Power", 'Did you mean "Roster"'),
        ("Roster:Powe=Power", 'Did you mean "Pow"'),
        ("Roster:Pow=Powr", 'Did you mean "Power"'),
        ("Roster=Rikshi", 'Did you mean "Rikishi"'),
    ],
)
def test_a_correction_that_names_nothing_is_refused(correction, said):
    with pytest.raises(sheetsync.NotFoundError, match=said):
        plan({"Roster": roster()}, corrections=[correction])


def test_a_tab_can_be_left_alone():
    new, _ = moved({"Roster": roster(), "Log": BOUTS}, corrections=["Log=Nothing"])
    assert new.rows("Matches") == []


@pytest.mark.parametrize(
    ("east", "west", "winner", "kimarite"),
    [("F", "L", "Aoi", "F"), ("", "K2", "Beni", "K2"), ("L", "L", "", "L"), ("", "", "", "")],
)
def test_a_result_beside_each_name(east, west, winner, kimarite):
    rows = [["Day 1"], ["East", "Result", "West", "Result"], ["Aoi", east, "Beni", west]]
    rows += ["Day 2"], ["Aoi", "Y1", "Beni"], ["Day 3"], ["Aoi", "", "Beni", "Y1"]
    first = moved({"Roster": roster(), "Bouts": rows})[0].rows("Matches")[0]
    assert (first["Day"], first["Winner"], first["Kimarite"]) == (1, winner, kimarite)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([["Day", "East", "West", "Kimarite"], [1, "Aoi", "Beni", "Y1"]], "Colours"),
        ([["Day", "East", "West", "Result"], [1, "Aoi", "Beni", "close one"]], "Bouts D2"),
        ([["Day", "East", "Result", "West", "Result"], [1, "Aoi", "Y1", "Beni", "O1"]], "Bouts C2"),
        ([*BOUTS, [1, "Beni", "Aoi"]], "has a bout on day 1 already"),
        ([*BOUTS, [2, "Benni", "Aoi"]], 'Bouts B3: "Benni" is not a shikona'),
    ],
)
def test_a_doubtful_bout_is_kept_and_told_and_stops_the_first_sync(rows, said):
    new, warned = moved({"Roster": roster(), "Bouts": rows})
    assert said in warned
    assert new.plan().has_errors


def test_a_sentence_with_a_name_misspelt_is_not_lost_unremarked():
    rows = [
        ["Day 1"],
        ["Aoi def. Beni"],
        ["Day 2"],
        ["Aoi def. Benni"],
        ["Day 3"],
        ["Beni def. Aoi"],
    ]
    assert "Bouts A4" in moved({"Roster": roster(), "Bouts": rows})[1]


def test_bouts_with_no_day_are_not_lost_unremarked():
    _, warned = moved({"Roster": roster(), "Log": [row[1:] for row in BOUTS]})
    assert "gives no day" in warned


def test_shikona_beyond_every_table_are_not_lost_unremarked():
    rows = [[*row, "", "", "Aoi", "Beni"] for row in roster()[1:]]
    _, warned = moved({"Roster": [HEADER, *rows]})
    assert "Roster J2: This shikona and 3 more" in warned


def test_playoff_bouts_of_one_pair_are_all_kept():
    rows = [*BOUTS, ["Playoff", "Aoi", "Beni"], ["Playoff", "Aoi", "Beni"]]
    assert len(moved({"Roster": roster(), "Log": rows})[0].rows("Matches")) == 3


def test_a_form_that_names_its_basho_without_a_year():
    form = [
        ["Timestamp", "Your shikona", "Will you compete in Hatsu?"],
        ["2024-12-01", "Aoi", "Yes"],
    ]
    new, _ = moved({"Roster": roster(), "Kyushu 2024": BOUTS, "Form": form})
    assert new.rows("Sign-up")[0]["Basho"] == "Hatsu 2025"


def test_one_of_our_own_sheets_moves_whole(small):
    small.event("Aoi", "Ginosho")
    small.roll("Aoi", "Training", result=4)
    small.setting("Kensho per win: Makuuchi", 333)
    new, _ = moved(small.copy().tabs)
    for sheet in (small, new):
        sheet.sync()
    assert [new[name].values("kensho focus fatigue tp") for name in ("Aoi", "Beni")] == [
        small[name].values("kensho focus fatigue tp") for name in ("Aoi", "Beni")
    ]


def test_a_formula_that_cannot_be_worked_out_is_an_error_only_if_it_is_needed(tmp_path):
    def problems(**columns):
        book = Book()
        book.tab("Roster", roster(**columns))
        theirs = book.save(tmp_path / "theirs.xlsx")
        planned = sheetsync.plan_adopt(theirs, into=tmp_path / "new.xlsx")
        return [str(each) for each in planned.problems if each.level == "error"]

    assert problems(Chart="=SPARKLINE(C2:G2)") == []
    [error] = problems(Kensho="=OURMACRO(C2)")
    assert error.startswith("Roster H2: This is a formula that was saved without its result")


WORDS = (
    *HEADER,
    *("East", "West", "Day", "Day 1", "Day 2", "Day 3", "Winner", "Loser", "Result", "Opponent"),
    *("Aoi", "Beni", "M1e", "Y1", "L", "Juryo", "Retired", "Heya", "Bonus", "Basho", "Record"),
    *("Aki 2024", "9-6", "Focus: 3", "Stats", "5 5 5 5 5", "Aoi def. Beni", 1, 2, 3, 0.5, True),
    *[""] * 12,
)


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8), max_size=8), st.booleans())
def test_any_tab_gives_a_plan_or_a_message(rows, below_the_roster):
    tabs = {"Roster": [*roster(), *rows]} if below_the_roster else {"Roster": roster(), "Tab": rows}
    planned, _ = plan(tabs)
    assert planned.has_errors == planned.is_empty
