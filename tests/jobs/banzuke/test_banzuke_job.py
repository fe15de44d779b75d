"""`banzuke` on a workbook, as the banzuke team uses it."""

import json

import pytest
from click.testing import CliRunner

import sheetsync
from benchmarks import banzuke as benchmark
from benchmarks.banzuke_job import through_the_job
from sheetsync.cli import main
from sheetsync.league.calendar import basho_after, in_order
from tests.stores.test_stores import home  # noqa: F401
from tests.support.sheet import BASHO, Sheet, warnings_of
from tests.support.teams import TEAMS, seasons

NEXT = "Kyushu 2024"
FOUR = "Aoi M1e 9-6, Beni M1w 6-9, Chie M2e 8-7, Dai M2w 4-11"
DRAFTED = "Aoi M1e, Chie M1w, Beni M2e, Dai M2w"


def paste(sheet, lines, basho=BASHO):
    """`Aoi M3e 9-6`, and then any Participation."""
    for name, rank, record, *how in map(str.split, lines.split(",")):
        cells = dict(zip(("wins", "losses", "absences"), map(int, record.split("-")), strict=False))
        cells |= {"participation": " ".join(how)} if how else {}
        sheet.add("History", basho=basho, shikona=name, rank=rank, **cells)
    return sheet


def league(lines=FOUR):
    sheet = paste(Sheet(fewest_sekiwake=0, fewest_komusubi=0), lines)
    for name, rank, *_ in map(str.split, lines.split(",")):
        sheet.rikishi(name, rank)
    sheet.basho = NEXT  # For the rows that tests add; Settings stays on the last basho.
    return sheet


def by_hand(sheet, lines):
    for name, rank in map(str.split, lines.split(",")):
        sheet.place(name, rank)
    return sheet


def plan_of(sheet, **options):
    return sheetsync.plan_banzuke(sheet, **options)


def ranks(plan):
    return ", ".join(f"{each.shikona} {each.rank}" for each in plan.draft)


def why(plan, shikona):
    return next(each.why for each in (*plan.draft, *plan.preview.off) if each.shikona == shikona)


def tab(sheet):
    return ", ".join(f"{row['Shikona']} {row['Rank']}" for row in sheet.rows("Banzuke"))


def test_it_writes_once_and_ready_takes_it_in_either_store(home):  # noqa: F811
    sheet = league()
    sheet.setting("Format", 2)
    book = home.hold(sheet)
    before, plan = home.contents(), plan_of(book)
    plan.write()
    after = home.contents()
    assert (plan.basho, tab(after)) == (NEXT, DRAFTED)
    assert {name: after.tabs[name] for name in before.tabs} == before.tabs

    again = plan_of(book)
    assert (again.is_empty, again.problems, again.draft) == (True, (), plan.draft)
    readying = sheetsync.plan_ready(book, NEXT)
    readying.write()
    assert [each for each in readying.problems if each.tab == "Banzuke"] == []
    assert home.contents()["Chie"].rank == "M1w"
    assert plan_of(book).is_empty


def test_a_pin_made_after_the_plan_stops_the_write(home):  # noqa: F811
    plan = plan_of(home.hold(by_hand(league(), "Aoi M1e")))
    home.type_in("Banzuke", 1, 1, "M1w")
    with pytest.raises(sheetsync.StoreError, match="has changed since it was read"):
        plan.write()


def test_the_demo_goes_from_sync_to_banzuke_to_ready(cli, tmp_path):
    book = tmp_path / "demo.xlsx"
    cli("demo", tmp_path)
    dry = json.loads(cli("banzuke", book, "--dry-run", "--json").stdout)
    assert (len(dry["draft"]), dry["written"], dry["problems"]) == (100, False, [])
    assert dry["draft"][0]["rank"] == "Y1e"
    assert all(each["why"] for each in dry["draft"])

    said = " ".join(cli("banzuke", book, "--yes").stdout.split())
    assert f"To redraft, delete the tab's rows for {dry['basho']}" in said
    assert cli("ready", book, "--basho", dry["basho"], "--yes").exit_code == 0
    sheet = Sheet.load(book)
    assert all(sheet[each["shikona"]].rank == each["rank"] for each in dry["draft"])


def test_pins_stay_and_the_rest_flow_round_them():
    sheet = by_hand(league(), "Beni M2w")
    plan = plan_of(sheet)
    plan.write()
    assert tab(sheet) == "Beni M2w, Aoi M1e, Chie M1w, Dai M2e"
    assert why(plan, "Beni") == (
        "Pinned in the Banzuke tab, after 6-9 at M1w; with no pins, the draft gives M2e."
    )
    assert plan.problems == ()


def test_deleting_rows_redrafts_them():
    sheet = league()
    plan_of(sheet).write()
    sheet.type_in("History", 2, wins=14, losses=1)
    assert plan_of(sheet).is_empty
    del sheet.tabs["Banzuke"][1:]
    assert ranks(plan_of(sheet)).startswith("Aoi M1e, Beni M1w")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (DRAFTED, []),
        (
            "Aoi M1e, Chie M1w, Beni M2e",
            ["warning : These were missing from the banzuke, so the draft adds them: Dai"],
        ),
        ("Aoi M1e, Chie M1w, Beni M2e, Dai M3e", ["warning : Nobody is ranked M2w"]),
        ("Dai M4e", ["warning : Nobody is ranked M2w, M3e and M3w"]),
        (f"{DRAFTED}, Aoi M3e", ["error C6: Aoi is ranked twice"]),
        ("Aoi M1e, Chie M1e", ["error B3: M1e is given to Aoi and Chie", "warning : Nobody"]),
        (
            "Aoy M1e",
            ['error C2: "Aoy" is not a shikona or an ID in the roster. Did you mean "Aoi"?'],
        ),
        (
            "Beni M1e, Aoi M1w, Chie M2e, Dai M2w",
            [
                "warning B2: Beni goes up from M1w to M1e on 6-9, ahead of Aoi.",
                "warning B3: Aoi goes down from M1e to M1w on 9-6 (yusho), behind Beni.",
            ],
        ),
    ],
)
def test_a_hand_made_banzuke_is_checked(lines, expected):
    plan = plan_of(by_hand(league(), lines))
    found = [f"{each.level} {each.cell}: {each.message}" for each in plan.problems]
    assert len(found) == len(expected), found
    assert all(map(str.startswith, found, expected)), found
    assert plan.is_empty or not plan.has_errors


def test_the_row_of_a_retiree_is_not_drafted_over():
    sheet = by_hand(league(), "Aoi M1e")
    sheet.event("Aoi", "Intai")
    [problem] = plan_of(sheet).problems
    assert (problem.level, problem.cell) == ("error", "B2")
    assert "Aoi has retired" in problem.message


def test_rows_with_no_basho_or_a_misspelt_one_are_pointed_out():
    sheet = league()
    sheet.add("Banzuke", basho="", rank="M1e", shikona="Dai")
    sheet.add("Banzuke", basho="Kyusho 2024", rank="M1e", shikona="Dai")
    plan = plan_of(sheet, basho=NEXT)
    unnamed, misspelt = warnings_of(plan)
    assert "1 row with no Basho" in unnamed
    assert f'Did you mean "{NEXT}"?' in misspelt
    assert ranks(plan) == DRAFTED


@pytest.mark.parametrize(
    ("record", "expected"),
    [("0-0-15 Auto-kyujo", 15), ("0-0-15", 15), ("0-0-15 Kyujo", 9), ("0-0-15 Kosho", 2)],
)
def test_each_absence_falls_as_the_rulebook_says(record, expected):
    lines = [
        f"E{n} M{n}e 8-7, {'Aoi' if n == 2 else f'W{n}'} M{n}w {record if n == 2 else '7-8'}"
        for n in range(1, 21)
    ]
    [rank] = (each.rank for each in plan_of(league(",".join(lines))).draft if each.shikona == "Aoi")
    assert rank.number == pytest.approx(expected, abs=1)


def test_a_second_kyujo_comes_off_and_a_returner_starts_below_the_newcomers():
    sheet = Sheet(days=3, fewest_sekiwake=0, fewest_komusubi=0)
    sheet.rikishi("Aoi", "M1e", kyujo_streak=1).rikishi("Beni", "M1w").record("Beni", "oox")
    sheet.sign_up("Aoi", "Kyujo")
    sheet.sync()
    sheet.basho = NEXT
    for name, wins in (("Chie", 3), ("Dai", 8), ("Ema", None)):
        sheet.rikishi(name, "", status="Amateur")
        if wins:
            sheet.event(name, "Gauntlet", wins)
    plan = plan_of(sheet)
    assert ranks(plan) == "Beni M1e, Dai M1w, Chie M2e"
    assert why(plan, "Aoi") == "Comes off the banzuke from M1e after 2 kyujo in a row."
    assert "Leaves out Ema: amateur, with no Gauntlet event." in plan.notes

    left_off = sheet.copy()
    plan_of(left_off).write()
    left_off.ready()
    assert (left_off["Aoi"].status, left_off["Dai"].rank) == ("Banzukegai", "M1w")

    sheet.sign_up("Aoi", "Yes")
    plan_of(sheet).write()
    assert tab(sheet) == "Beni M1e, Dai M1w, Chie M2e, Aoi M2w"
    assert plan_of(sheet).problems == ()
    sheet.ready()
    assert sheet["Aoi"].rank == "M2w"


def test_a_returner_pinned_high_stays_there_with_a_warning():
    sheet = league().rikishi("Ema", "", status="Banzukegai")
    assert "Leaves out Ema: banzukegai, with no Yes sign-up." in plan_of(sheet).notes
    plan = plan_of(by_hand(sheet, "Ema M2w"))
    assert ranks(plan).endswith("Ema M2w, Dai M3e")
    assert "belongs at the bottom, but M2w is ahead of 1 rikishi" in warnings_of(plan)[0]


def test_a_status_of_banzukegai_takes_someone_off():
    sheet = league()
    sheet.edit("Dai", status="Banzukegai")
    assert "as the roster says Banzukegai" in why(plan_of(sheet), "Dai")


def test_an_empty_streak_is_counted_from_history_and_a_typed_one_overrules():
    sheet = league("Aoi M1e 9-6, Dai M1w 0-0-15 Kyujo")
    paste(sheet, "Dai M1e 0-0-15 Auto-kyujo", "Natsu 2024")
    paste(sheet, "Dai M1e 0-0-15 Kosho", "Nagoya 2024")
    sheet.edit("Aoi", kyujo_streak=0)
    assert ranks(plan_of(sheet)) == "Aoi M1e"
    assert "History has 2 kyujo in a row for Dai" in warnings_of(plan_of(sheet))[0]
    sheet.edit("Dai", kyujo_streak=0)
    assert ranks(plan_of(sheet)) == "Aoi M1e, Dai M1w"


def test_the_retired_and_the_absent_are_left_out_and_named():
    sheet = league()
    sheet.edit("Beni", status="Retired")
    del sheet.tabs["Rikishi"][sheet.row_of("Dai")]
    plan = plan_of(sheet)
    assert ranks(plan) == "Aoi M1e, Chie M1w"
    assert "Leaves out Beni and Dai: retired, or not in the roster." in plan.notes


def test_a_name_that_history_spells_otherwise_is_pointed_out():
    sheet = league()
    sheet.edit("Chie", shikona="Chiie")
    assert 'drafted at the bottom. Did you mean "Chie"?' in warnings_of(plan_of(sheet))[0]
    sheet.edit("Chiie", former_shikona="Chie")
    assert ranks(plan_of(sheet)) == DRAFTED.replace("Chie", "Chiie")


def test_a_division_that_history_lacks_keeps_its_rikishi_and_its_size():
    plan = plan_of(league().rikishi("Ema", "J1e").rikishi("Fuji", "J1w"))
    assert [each.rank.division for each in plan.draft] == ["Makuuchi"] * 4 + ["Juryo"] * 2
    assert why(plan, "Ema") == "Promoted to Makuuchi from J1e on no result."
    assert "no results for Juryo, so 2 rikishi" in warnings_of(plan)[0]


def test_with_no_history_the_roster_keeps_its_order():
    plan = plan_of(Sheet().rikishi("Beni", "M1e").rikishi("Aoi", "Y1e"))
    assert (plan.basho, ranks(plan)) == (BASHO, "Aoi Y1e, Beni M1e")
    assert warnings_of(plan) == []


def test_an_older_basho_is_known_for_one_wherever_it_is_pasted():
    sheet = paste(league(), "Dai M1e 15-0, Aoi M1w 0-15", "Nagoya 2024")
    sheet.add("Banzuke", basho="Natsu 2024", rank="M1e", shikona="Dai")
    plan = plan_of(sheet)
    assert (plan.basho, ranks(plan)) == (NEXT, DRAFTED)


def test_it_refuses_a_basho_that_is_over_and_one_that_is_too_soon(small):
    assert "is over" in plan_of(league(), basho=BASHO).problems[0].message
    assert "Settle it with `sheetsync sync`" in plan_of(small).problems[0].message


def test_a_shikona_like_a_formula_is_written_as_text(home):  # noqa: F811
    sheet = league("Aoi M1e 9-6, +Beni M1w 8-7")
    plan_of(home.hold(sheet)).write()
    assert tab(home.contents()) == "Aoi M1e, +Beni M1w"


def test_namesakes_are_written_by_id():
    sheet = league("Aoi M1e 9-6").rikishi("Aoi", "", status="Amateur", id="B", gauntlet=5)
    sheet.edit("Aoi", id="A")
    sheet.type_in("History", 1, id="A")
    plan_of(sheet).write()
    assert tab(sheet) == "A M1e, B M1w"


@pytest.mark.parametrize("layout", [{}, {"with_ids": False, "with_retirees": False}])
def test_a_pasted_history_gives_the_draft_that_is_measured(shared, tmp_path, layout):
    one = next(
        each
        for each in benchmark.load(shared / "sumo")
        if each.basho > "2012" and each.field.retired
    )
    assert through_the_job(one, tmp_path, **layout) == benchmark.drafted(one.field)


@pytest.mark.parametrize(
    ("name", "after"),
    [
        ("Aki 2024", "Kyushu 2024"),
        ("Ky\u016bsh\u016b 2024", "Hatsu 2025"),
        ("2024 haru basho", "2024 Natsu basho"),
        ("Kyushu '09", "Hatsu '10"),
        ("Kyushu 2024 (RTY 2)", "Hatsu 2025 (RTY 2)"),
        ("Aki2024", "Kyushu2024"),
        ("Nagoya", "Aki"),
        ("2019.11", "2020.01"),
        ("201907", "201909"),
        ("Basho 07", "Basho 08"),
        ("January 2024", "March 2024"),
        ("Nov 2024", "January 2025"),
        ("Takinoumi Cup", "After Takinoumi Cup"),
    ],
)
def test_the_basho_after(name, after):
    assert basho_after(name) == after


@pytest.mark.parametrize(
    ("given", "ordered"),
    [
        ("Hatsu 2025, 2024.11, Aki 2024", "Aki 2024, 2024.11, Hatsu 2025"),
        ("May 2024, Jan 2024, Haru 2024", "Jan 2024, Haru 2024, May 2024"),
        ("Cup, Hatsu 2025, Aki 2024", "Aki 2024, Hatsu 2025, Cup"),
        ("Cup, Aki 2024, Bowl", "Cup, Aki 2024, Bowl"),
    ],
)
def test_basho_are_put_in_order_as_far_as_their_names_tell(given, ordered):
    assert in_order(given.split(", ")) == ordered.split(", ")


def test_undo_takes_a_draft_back_but_for_the_ranks_that_the_team_has_changed():
    sheet = league()
    plan_of(sheet).write()
    sheet.type_in("Banzuke", 4, rank="M3e")
    assert "left alone: (Rank M2w, Shikona Dai)" in warnings_of(sheet.undo())[0]
    assert tab(sheet) == "Dai M3e"
    assert [row["Job"] for row in sheet.rows("Runs")] == ["banzuke", "undo"]


def test_an_event_with_no_basho_counts_as_it_does_for_ready():
    named, unnamed = league(), league()
    for sheet, basho in ((named, NEXT), (unnamed, "")):
        sheet.rikishi("Ema", "", status="Amateur")
        sheet.add("Events", basho=basho, shikona="Ema", event="Gauntlet", value=5)
        sheet.add("Events", basho=basho, shikona="Aoi", event="Intai")
    drafted = ranks(plan_of(unnamed))
    assert (drafted, "Ema" in drafted, "Aoi" in drafted) == (ranks(plan_of(named)), True, False)


def test_the_teams_habits_are_learnt_from_history_unless_a_setting_says_no(tmp_path):
    *_, (field, ranks_given) = seasons([TEAMS["Drops losers further"]] * 6)
    names = [f"Basho {number}" for number in range(1, 7)]
    one = benchmark.Round("Basho 7", names, field, ranks_given)
    assert through_the_job(one, tmp_path, learns=False) == benchmark.fixed(field)
    assert through_the_job(one, tmp_path) == benchmark.drafted(field) != benchmark.fixed(field)

    book = str(tmp_path / "league.xlsx")
    said = CliRunner().invoke(main, ["banzuke", book, "--dry-run"]).stdout
    as_json = CliRunner().invoke(main, ["banzuke", book, "--dry-run", "--json"]).stdout
    CliRunner().invoke(main, ["report", book, "--out", str(tmp_path / "report")])
    page = (tmp_path / "report" / "index.html").read_text(encoding="utf-8")
    for text in (" ".join(said.split()), json.loads(as_json)["learnt"][1], page):
        assert "Your team drops a losing record further than the professionals do" in text
