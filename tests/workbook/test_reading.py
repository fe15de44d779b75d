"""Tabs as people lay them out, and problems with their addresses."""

from datetime import datetime

import pytest

import sheetsync
from tests.support.sheet import BASHO, Sheet, warnings_of


def test_tabs_and_columns_are_found_whatever_their_case_order_or_title_rows(small):
    small.sign_up("Aoi")
    expected = small.plan().changes
    for name in list(small.tabs):
        header, *rows = small.tabs.pop(name)
        header = [f" {each.upper().replace(' ', '  ')}\u00a0" for each in header]
        rows = [[*row, *[""] * (len(header) - len(row))] for row in rows]
        body = [["ours", *row[::-1]] for row in (header, *rows)]
        small.tabs[name.upper().replace("-", " ")] = [
            ["The Shikona list"],
            [],
            body[0],
            ["a note"],
            *body[1:],
        ]
    plan = small.sync()
    assert (plan.changes, plan.problems) == (expected, ())
    assert small.plan().is_empty


def test_only_two_tabs_and_their_required_columns_are_needed():
    sheet = Sheet().rikishi("Aoi").rikishi("Beni")
    sheet.tabs = {
        "Rikishi": sheet.tabs["Rikishi"],
        "Matches": [["Day", "East", "West", "Winner"], [1, "Aoi", "Beni", "Aoi"]],
    }
    assert 'called "Basho 1"' in warnings_of(sheet.sync())[0]
    assert sheet.tabs["Rikishi"][0][7:] == [
        "ID",
        "Focus",
        "Kensho",
        "Stat Line",
        "Base Die",
        "Injury Threshold",
    ]
    assert sheet.sync(final=True).settled
    assert sheet.plan().is_empty


def test_with_no_basho_in_settings_it_is_taken_from_matches(small):
    small.setting("Basho", "")
    assert small.plan().basho == BASHO
    small.bout(1, "Aoi", basho="Kyushu 2024")
    assert "Say which is the current basho" in small.errors()[0]
    small.sync(basho="aki 2024")
    assert small.plan().basho == "Kyushu 2024"


def test_every_problem_comes_at_once_with_its_cell_and_a_suggestion(small):
    small.edit("Aoi", focus="lots", status="Actve")
    small.edit("Beni", power="#REF!", rank="Maegashra 2")
    small.type_in("Matches", 1, west="Benni")
    small.type_in("Matches", 2, day=4)
    small.type_in("Matches", 3, winner="Beni")
    small.bout(2, "Beni")
    small.event("Aoi", "Ginoshou")
    small.event("Aoi", "Opening value", "Basho Complete 7")
    small.setting("Kensho per win: Juryo", -5)
    assert small.errors() == [
        'Events C2: Event is "Ginoshou", but should be one from the dropdown list. Did you mean '
        '"Ginosho"?',
        'Events D3: The Value of Opening value is "Basho Complete 7", but should be a roster '
        'column and its value, such as "Basho Completed 7". Did you mean "Basho Completed"?',
        'Matches D2: "Benni" is not a shikona or an ID in the roster. Did you mean "Beni"?',
        "Matches B3: Day is 4, but a basho has 3 days. For a playoff, put Playoff.",
        'Matches E4: Winner is "Beni", but should be Aoi or Makunoumi.',
        "Matches C7: Beni has a bout on day 2 already, in row 5. Correct the day or the name, or "
        "remove one row.",
        'Rikishi H2: Focus is "lots", but should be a whole number from 0 to 40.',
        'Rikishi J2: Status is "Actve", but should be Active, Amateur, Banzukegai, Retired or '
        'Bot. Did you mean "Active"?',
        'Rikishi B3: Rank is "Maegashra 2", but should be a rank such as M3e, Ms12w or East '
        'Maegashira 3. Did you mean "Maegashira"?',
        "Rikishi C3: Power shows the error #REF!. Mend it, or type the value.",
        'Settings B5: Kensho per win: Juryo is "-5", but should be a whole number from 0 to '
        "1,000,000.",
    ]
    with pytest.raises(sheetsync.WorkbookError):
        small.sync()
    assert small.writes == 0


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: s.tabs.pop("Matches"), "Matches: The workbook has no Matches tab"),
        (lambda s: s.tabs.update({"matches ": s.tabs["Matches"]}), "are both Matches"),
        (
            lambda s: s.tabs["Rikishi"][0].__setitem__(2, "Powr"),
            'Rikishi C1: There is no Power column. Did you mean "Powr"',
        ),
        (lambda s: s.tabs["Rikishi"][0].append("focus"), "Rikishi J1: Focus is a heading twice"),
        (lambda s: s.edit("Aoi", rank=""), "Rikishi B2: Rank is empty"),
        (lambda s: s.edit("Aoi", rank="", status="Amateur"), "Aoi has a bout but no rank"),
        (lambda s: s.add("Rikishi", kensho=5), "Rikishi A4: Shikona is empty"),
        (lambda s: [s.edit(name, id="7") for name in ("Aoi", "Beni")], "The ID 7 is in row 2 too"),
        (
            lambda s: s.type_in("Matches", 1, winner="", kimarite="Y1"),
            "Matches E2: Winner is empty",
        ),
        (lambda s: s.type_in("Matches", 1, kimarite="L"), "L is a double forfeit"),
        (lambda s: s.type_in("Matches", 1, west="Aoi"), "Aoi is both East and West"),
        (lambda s: s.type_in("Matches", 1, commentators="Aoi, Benj"), 'Did you mean "Beni"?'),
        (lambda s: s.event("Aoi", "Joined", 2), "joined on day 2, but has a bout on day 1"),
        (lambda s: s.event("Aoi", "Training ruling"), "The Value of Training ruling is empty"),
        (lambda s: [s.event("Aoi", "Count basho", v) for v in ("yes", "no")], "with another Value"),
        (lambda s: s.setting("Format", 3), "Upgrade sheetsync"),
        (lambda s: s.setting("days", 3), "days is set twice"),
    ],
)
def test_one_fault_is_one_error(small, spoil, message):
    spoil(small)
    [error] = small.errors()
    assert message in error


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (
            lambda s: s.edit("Aoi", fatige=30),
            'The column "Fatige" is not read. Did you mean "Fatigue"?',
        ),
        (lambda s: s.setting("Kensho per win: Jurio", 5), 'Did you mean "Kensho per win: Juryo"?'),
        (lambda s: s.edit("Aoi", perks="T1d"), '"T1d" is none of the rulebook'),
        (lambda s: s.tabs.update({"Evennts": []}), 'rename it "Events"'),
        (
            lambda s: s.add("Events", basho="Akki 2024", shikona="Aoi", event="Ginosho"),
            'Did you mean "Aki 2024"?',
        ),
        (
            lambda s: s.add("Events", basho="Aki 24", shikona="Aoi", event="Ginosho"),
            'Did you mean "Aki 2024"?',
        ),
        (lambda s: s.event("Makunoumi", "Ginosho"), "Bots get nothing"),
        (lambda s: s.sign_up("Aoy", "Kyujo"), 'Did you mean "Aoi"?'),
        (lambda s: s.sign_up("Aoi", "Maybe"), "should be a plain Yes, Kyujo or Kosho"),
    ],
)
def test_what_would_be_passed_over_in_silence_warns(small, slip, message):
    slip(small)
    plan = small.plan()
    [warning] = warnings_of(plan)
    assert message in warning
    assert not plan.has_errors


def test_rows_of_other_basho_are_not_looked_at(small):
    small.bout("never", "Nobody", "#REF!", basho="Haru 2024")
    assert small.plan().problems == ()


def test_a_name_that_could_mean_two_is_an_error_but_an_id_is_not():
    sheet = (
        Sheet()
        .rikishi("Hakuhō", id="1")
        .rikishi("hakuho", id="2")
        .rikishi("Hakuho", "", status="Retired")
    )
    row = sheet.bout(1, "Hakuho")
    assert "could mean any of 2 rikishi" in sheet.errors()[0]
    sheet.type_in("Matches", row, east=2.0, winner="hakuho")
    sheet.sync()
    assert (sheet["Hakuhō"].kensho, sheet["hakuho"].kensho) == (0, 200)


@pytest.fixture
def absent(small):
    return small.rikishi("Chiyo")


def participation(sheet, **options):
    sheet.sync(**options)
    return sheet.history("Chiyo")["Participation"]


def test_the_latest_sign_up_stands_whatever_its_row(absent):
    absent.sign_up("Chiyo", "Kosho (I am hurt)", timestamp="9/14/2024 8:00:00")
    absent.sign_up("Chiyo", "Yes, I will compete", timestamp=datetime(2024, 9, 2))
    absent.sign_up("Chiyo", "Yes", timestamp=datetime(2024, 11, 2), basho="Kyushu 2024")
    assert participation(absent) == "Kosho"


def test_a_sign_up_with_no_basho_belongs_to_one_basho_only(absent):
    absent.sign_up("Chiyo", "Kyujo", timestamp=datetime(2024, 9, 1), basho="")
    assert participation(absent) == "Kyujo"
    absent.sign_up("Aoi", "Kyujo", timestamp=datetime(2024, 11, 1), basho="")
    assert absent.plan().is_empty
    absent.begin("Kyushu 2024")
    assert participation(absent.record("Beni", "ooo")) == "Auto-kyujo"
    assert absent.history("Aoi")["Participation"] == "Kyujo"
    assert absent.plan(basho=BASHO).is_empty


def test_sign_ups_from_a_second_file_are_remembered(absent):
    form = Sheet()
    form.tabs = {
        "Notes": [["Read me"]],
        "Form Responses 1": [["Shikona", "Participation"], ["Chiyo", "Kyujo"]],
    }
    assert participation(absent, signup=form) == "Kyujo"
    assert absent.plan().is_empty
    assert form.writes == 0


def test_an_answer_after_the_first_bout_is_for_the_next_basho():
    sheet = Sheet(days=2).rikishi("Aoi").rikishi("Chiyo").record("Chiyo", "o")
    sheet.sign_up("Chiyo", "Yes", timestamp=datetime(2024, 9, 1), basho="")
    sheet.sync()
    sheet.sign_up("Chiyo", "Kosho", timestamp=datetime(2024, 10, 30), basho="")
    assert participation(sheet.record("Chiyo", "o", 2)) == "Full"
    sheet.begin("Kyushu 2024")
    assert participation(sheet.record("Aoi", "oo")) == "Kosho"


def test_an_answer_with_neither_basho_nor_time_counts_once(absent):
    absent.sign_up("Aoi")
    absent.sign_up("Chiyo", "Kosho", basho="")
    assert participation(absent) == "Kosho"
    absent.begin("Kyushu 2024")
    assert participation(absent.record("Chiyo", "ooo")) == "Full"
    assert absent.plan(basho=BASHO).is_empty
    absent.begin("Hatsu 2025")
    absent.sign_up("Chiyo", "Kyujo", basho="")
    assert participation(absent.record("Aoi", "ooo")) == "Kyujo"


def test_a_form_that_was_forgotten_can_be_given_on_a_rerun(absent):
    assert participation(absent) == "Auto-kyujo"
    form = Sheet()
    form.tabs = {
        "Answers": [["Timestamp", "Shikona", "Participation"], ["2024-09-01", "Chiyo", "Kyujo"]]
    }
    assert participation(absent, signup=form) == "Kyujo"


@pytest.mark.parametrize(
    ("columns", "rows", "stops"),
    [
        (["Kensho"], 4, True),
        (["Power", "Focus", "Kensho"], 2, True),
        (["Kensho"], 2, False),
        (["Rank"], 4, False),
    ],
)
def test_a_sort_that_left_the_names_behind_stops_the_run(columns, rows, stops):
    sheet = Sheet()
    for number in range(4):
        sheet.rikishi(
            f"R{number}yama", f"M{number + 1}e", power=number + 3, focus=number, kensho=number
        )
    sheet.sync()
    header, *body = sheet.tabs["Rikishi"]
    for place in map(header.index, columns):
        for row, value in zip(body, [each[place] for each in body[:rows]][::-1], strict=False):
            row[place] = value
    assert ["a sort moved only some columns" in each for each in sheet.errors()] == [True] * stops
