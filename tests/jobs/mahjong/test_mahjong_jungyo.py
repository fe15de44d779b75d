"""`mahjong BOOK`: standings, prizes that are paid once, and its place among the other commands."""

import json
import re
import subprocess
import sys

import pytest

import sheetsync
from tests.conftest import ROOT
from tests.stores.test_stores import home  # noqa: F401
from tests.support.jungyo import CUP, Parlour
from tests.support.sheet import Sheet, warnings_of

PRIZES = [
    ("Chie", "Kensho 1000, Focus 4, TP 1"),
    ("Aoi", "Kensho 500, Focus 3"),
    ("Dai", "Kensho 250, Focus 2"),
    ("Beni", "Focus 1"),
]
NEXT = "Kyushu 2024"


@pytest.fixture
def parlour():
    return Parlour().four_rounds()


def correct_a_hand(sheet):
    """Aoi's ron off Chie was 5 han, not 3: Aoi has 61,000, Dai 47,000, Beni and Chie 46,000."""
    sheet.type_in("Mahjong", 7, han=5)


def ready(sheet, basho=NEXT):
    sheet.basho = basho
    return sheet.ready()


def purses(sheet):
    return [sheet[name].values("kensho focus tp") for name in ("Aoi", "Beni", "Chie", "Dai")]


def test_prizes_are_written_once_and_paid_by_the_next_ready(parlour):
    parlour.mahjong()
    assert parlour.rewards == PRIZES
    assert parlour.mahjong().is_empty
    ready(parlour)
    paid = [(600, 13, 0), (100, 11, 0), (1100, 14, 1), (350, 12, 0)]
    assert purses(parlour) == paid
    assert parlour.mahjong().is_empty
    ready(parlour, "Hatsu 2025")
    assert purses(parlour) == paid


def test_prizes_outlast_a_sync_that_comes_first(parlour):
    parlour.mahjong()
    parlour.bout(1, "Ema")
    assert parlour.sync(final=True).settled
    assert parlour["Chie"].kensho == 100
    ready(parlour)
    assert parlour["Chie"].kensho == 1100


@pytest.mark.parametrize("is_paid", [False, True])
@pytest.mark.parametrize("then", [NEXT, "Hatsu 2025"])
def test_a_correction_ends_where_the_right_hand_would_have(parlour, is_paid, then):
    parlour.mahjong()
    if is_paid:
        ready(parlour)
    correct_a_hand(parlour)
    parlour.mahjong()
    assert parlour.rewards[4:] == [
        ("Aoi", "Kensho 500, Focus 1, TP 1"),
        ("Dai", "Kensho 250, Focus 1"),
        ("Beni", "Focus 1, Kensho 250"),
        ("Chie", "Kensho -1000, Focus -3, TP -1"),
    ]
    assert parlour.mahjong().is_empty
    ready(parlour, then)
    assert purses(parlour) == [(1100, 14, 1), (350, 12, 0), (100, 11, 0), (600, 13, 0)]


def test_a_correction_that_moves_nobody_writes_nothing(parlour):
    parlour.mahjong()
    parlour.log("Payment", "Chie", "Beni", points=100)
    assert parlour.mahjong().is_empty


def test_someone_who_never_played_gives_it_all_back(parlour):
    parlour.mahjong()
    for row in parlour.tabs["Mahjong"][1:14]:
        row[:] = [each.replace("Dai", "Ema") if isinstance(each, str) else each for each in row]
    parlour.mahjong()
    assert parlour.rewards[4:] == [("Ema", "Kensho 250, Focus 2"), ("Dai", "Kensho -250, Focus -2")]
    assert parlour.mahjong().is_empty


@pytest.mark.parametrize(("focus", "is_warned"), [(36, False), (37, True)])
def test_taking_back_focus_that_met_its_cap_is_pointed_out(parlour, focus, is_warned):
    parlour.edit("Chie", focus=focus)
    parlour.mahjong()
    correct_a_hand(parlour)
    warnings = warnings_of(parlour.mahjong())
    assert (
        any("Chie may have received less than the prize of 4" in each for each in warnings)
        == is_warned
    )


def test_the_prize_table_counts_until_the_prizes_are_paid(parlour):
    parlour.setting("Mahjong prize: 4th", "none")
    parlour.mahjong()
    assert parlour.rewards == PRIZES[:3]
    parlour.setting("Mahjong prize: 1st", "1,200 kensho, Focus 4, Recovery Die")
    parlour.mahjong()
    assert parlour.rewards[3:] == [("Chie", "Kensho 200, TP -1, Recovery Die 1")]
    ready(parlour)
    parlour.setting("Mahjong prize: 1st", "Kensho 9")
    parlour.setting("Mahjong prize: 4th", "Kensho 9")
    plan = parlour.mahjong()
    assert plan.is_empty
    assert f"{CUP} has been paid, so it keeps its old prizes." in plan.notes


def test_a_slip_in_the_prize_table_stops_only_mahjong(parlour):
    parlour.setting("Mahjong prize: 2nd", "Kenshoo 5")
    [problem] = parlour.problems
    assert problem.startswith("Settings B5: Mahjong prize: 2nd is")
    assert not parlour.plan().has_errors


def test_clearing_or_editing_events_pays_nothing_again(parlour):
    parlour.mahjong()
    parlour.type_in("Events", 1, value="Kensho 1", note="Docked")
    assert parlour.mahjong().is_empty
    del parlour.tabs["Events"]
    assert parlour.mahjong().is_empty


def test_losing_a_prize_row_or_renaming_the_jungyo_is_refused(parlour):
    parlour.mahjong()
    renamed = parlour.copy()
    renamed.type_in("Mahjong", 1, jungyo="Snow Cup")
    parlour.tabs["Mahjong"].pop()
    for sheet in (parlour, renamed):
        [problem] = sheet.problems
        assert "would be paid twice" in problem
        with pytest.raises(sheetsync.WorkbookError):
            sheet.mahjong()


def test_several_tables_make_one_standing():
    sheet = Parlour().start("Riichi", table=1)
    sheet.start("", "Ema, fuji no yama, Zed (guest), Makunoumi", table="B")
    sheet.log("Ron", "Beni", "Aoi", han=5, table=1).log("End")
    sheet.log("Ron", "Zed", "Ema", han=6, table="b")
    assert "Still in play: Table B" in sheet.mahjong().notes[0]
    assert sheet.writes == 0
    sheet.log("End").start("Bloodshed", "Chie, Dai, zed (Guest), Fuji no Yama", table=1)
    jungyo = sheet.log("Draw", ready="Fuji no Yama 1").log("End").mahjong().preview.jungyo
    assert list(jungyo.matches) == ["Table 1", "Table B", "Table 1, match 2"]
    assert [(each.place, each.player, each.points) for each in jungyo.standings] == [
        (1, "Zed (guest)", 11000),
        (2, "Beni", 8000),
        (3, "Fuji no Yama", 3000),
        (4, "Makunoumi", 0),
        (5, "Chie", -1000),
        (6, "Dai", -1000),
        (7, "Aoi", -8000),
        (8, "Ema", -12000),
    ]
    assert [name for name, _ in sheet.rewards] == [
        "Beni",
        "Fuji no Yama",
        "Chie",
        "Dai",
        "Aoi",
        "Ema",
    ]


def test_players_who_are_level_at_different_tables_share_a_prize():
    sheet = Parlour().start().log("End")
    sheet.start(who="Ema, A (guest), B (guest), C (guest)").log("End").mahjong()
    assert sheet.rewards[:3] == [
        ("Aoi", PRIZES[0][1]),
        ("Ema", PRIZES[0][1]),
        ("Beni", PRIZES[2][1]),
    ]


def test_an_earlier_jungyo_stops_nothing_and_is_not_forgotten(parlour):
    parlour.mahjong()
    parlour.start(jungyo="Spring Open").log("End")
    assert parlour.mahjong().problems == ()
    correct_a_hand(parlour)
    [warning] = parlour.problems
    assert 'has prizes to write or correct. To do that, add --jungyo "Winter Cup"' in warning
    assert len(parlour.mahjong(jungyo="winter cup").preview.rewards) == 4
    parlour.type_in("Mahjong", 7, han="lots")
    assert "Winter Cup has mistakes" in warnings_of(parlour.mahjong())[0]
    with pytest.raises(sheetsync.NotFoundError, match='Did you mean "Spring Open"'):
        parlour.mahjong(jungyo="Spring Opn")


def test_the_command_on_both_stores(cli, parlour, home):  # noqa: F811
    book = home.hold(parlour)
    preview = cli("mahjong", book, "--dry-run").stdout
    assert "Tsumo by Beni: 3 han (Plain Win 1, Root 1, After a Kan 1)" in preview
    assert "Aoi 49,000   Beni 46,000   Chie 58,000   Dai 47,000" in preview
    assert cli("mahjong", book).exit_code == 2  # There is nobody to ask.
    assert "Events" not in home.contents().tabs

    first = json.loads(cli("mahjong", book, "--yes", "--json").stdout)
    assert (first["written"], first["standings"][0]["points"]) == (True, 8000)
    assert [(each["shikona"], each["value"]) for each in first["rewards"]] == PRIZES
    assert not json.loads(cli("mahjong", book, "--yes", "--json").stdout)["written"]

    assert cli("ready", book, "--basho", NEXT, "--yes").exit_code == 0
    home.type_in("Mahjong", 7, 5, 5)
    assert "Chie: Kensho -1000, Focus -3, TP -1. 4th" in cli("mahjong", book, "--yes").stdout
    assert cli("ready", book, "--basho", NEXT, "--yes").exit_code == 0
    assert purses(home.contents()) == [(1100, 14, 1), (350, 12, 0), (100, 11, 0), (600, 13, 0)]


def test_with_no_tab_it_says_how_to_begin(cli, book):
    result = cli("mahjong", book)
    assert result.exit_code == 0
    assert "To add the Mahjong tab, run `sheetsync init`" in result.stdout


def test_a_fault_is_only_a_warning_to_check_and_report(cli, parlour, tmp_path):
    parlour.start(who="Aoi, Beni, Chie, <b>Z</b> (guest)", table=2).log("Ron", "Aoi", "Aoi", han=1)
    fault = "Mahjong E16: Aoi cannot call their own discard."
    assert fault in warnings_of(sheetsync.check(parlour))
    assert fault in warnings_of(sheetsync.report(parlour, tmp_path / "out"))
    assert cli("mahjong", parlour.save(tmp_path / "a.xlsx"), "--yes").exit_code == 1
    page = (tmp_path / "out" / "mahjong.html").read_text("utf-8")
    for text in ("Some rows cannot be scored", "Beni pays Chie 16,000", "&lt;b&gt;Z&lt;/b&gt;"):
        assert text in page
    assert 'href="mahjong.html"' in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_a_report_with_no_jungyo_has_no_such_page(tmp_path):
    sheetsync.report(Parlour(), tmp_path)
    assert "mahjong" not in (tmp_path / "index.html").read_text("utf-8")
    assert not (tmp_path / "mahjong.html").exists()


def test_the_sumo_jobs_never_load_the_score_keeper(parlour, tmp_path):
    parlour.bout(1, "Ema")
    full, empty = parlour.save(tmp_path / "full.xlsx"), Parlour().save(tmp_path / "empty.xlsx")
    sumo = [
        ["--help"],
        ["sync", full, "--final", "--yes"],
        ["banzuke", full, "--yes"],
        ["ready", full, "--basho", NEXT, "--yes"],
        ["why", full, "Ema"],
        ["register", full],
        ["mirror", full, tmp_path / "copy.xlsx", "--yes"],
        ["undo", full, "--yes"],
        ["init", empty, "--yes"],
        ["check", empty],
        ["report", empty, "--out", tmp_path / "out"],
    ]
    script = """
import json, sys
from sheetsync.cli import main
for commands in json.loads(sys.argv[1]):
    assert not any(main(each, standalone_mode=False) for each in commands)
    print(sorted({"mahjong", "sheetsync.mahjong"} & sys.modules.keys()), file=sys.stderr)
"""
    stages = json.dumps([sumo, [["check", full]]], default=str)
    result = subprocess.run([sys.executable, "-c", script, stages], capture_output=True, text=True)
    assert result.stderr.splitlines() == ["[]", "['mahjong', 'sheetsync.mahjong']"]
    assert Sheet.load(full).rows("History")


def test_the_examples_in_the_docs(cli, tmp_path):
    page = (ROOT / "docs" / "mahjong.md").read_text("utf-8")
    header, _, *rows = re.search(r"\| Jungyo .*?\n\n", page, re.DOTALL)[0].strip().splitlines()
    sheet = Parlour().rikishi("Fuji", "J1e").rikishi("Gin", "J2e")
    sheet.tabs["Mahjong"] = [[each.strip() for each in row.split("|")] for row in (header, *rows)]
    one, two = sheet.mahjong().preview.jungyo.matches.values()
    assert (one.round_name, one.players[one.round.dealer]) == ("Round 2", "Chie")
    page = " ".join(page.split())
    assert f"Beni on {one.scores[1]:,}" in page
    assert f"{two.players[two.placings[0]]} has won table 2 with {max(two.scores):,}" in page
    commands = (ROOT / "docs" / "commands.md").read_text("utf-8")
    (tmp_path / "hands.json").write_text(re.search(r'\[{"mode".*?}\]', commands, re.DOTALL)[0])
    assert json.loads(cli("mahjong-hand", tmp_path / "hands.json", "--json").stdout)[0]["han"] == 2


@pytest.mark.parametrize("is_paid", [False, True])
def test_prizes_that_are_undone_and_written_again_are_paid_once(parlour, is_paid):
    straight = parlour.copy()
    parlour.mahjong()
    if is_paid:
        ready(parlour)
        parlour.undo()
    assert warnings_of(parlour.undo()) == []
    assert parlour.rows("Events") == []
    for sheet in (parlour, straight):
        sheet.mahjong()
        ready(sheet)
    assert purses(parlour) == purses(straight)
