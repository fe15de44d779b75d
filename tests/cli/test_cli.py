import json
import subprocess
import sys
from datetime import datetime

import openpyxl
import pytest

import sheetsync
from sheetsync.cli.terminal import Terminal
from sheetsync.reports.text import plans
from tests.support.sheet import Sheet


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr(Terminal, "can_ask", True)


@pytest.mark.parametrize(
    ("typed", "writes"),
    [("y\n", True), ("a\nYes\n", True), ("n\n", False), ("\n", False), ("", False)],
)
@pytest.mark.usefixtures("at_a_terminal")
def test_sync_shows_its_plan_and_asks(cli, book, typed, writes):
    before = book.read_bytes()
    result = cli("sync", book, input=typed)
    assert result.exit_code == 0
    assert "Makuuchi: Aoi 3-0" in result.stdout
    assert ("+200 a win in Makuuchi: days 1, 2, 3" in result.stdout) == typed.startswith("a")
    assert (book.read_bytes() != before) == writes


def test_with_no_terminal_and_no_flag_nothing_is_written(cli, book):
    before = book.read_bytes()
    result = cli("sync", book)
    assert (result.exit_code, book.read_bytes()) == (2, before)
    assert "Nothing was written" in result.stderr


def test_a_dry_run_leaves_no_trace_and_marks_its_rolls(cli, book):
    before = book.read_bytes()
    result = cli("sync", book, "--dry-run", "--yes", "--mirror", book.with_name("copy.xlsx"))
    assert (result.exit_code, book.read_bytes(), list(book.parent.iterdir())) == (0, before, [book])
    assert "provisional" in result.stdout


def test_the_summary_says_what_is_left_to_the_league(cli, small, book):
    assert "The rates are starting values" in cli("sync", book, "--dry-run").stdout
    small.setting("Rates confirmed", "yes")
    output = cli("sync", small.save(book), "--dry-run").stdout
    assert "starting values" not in output
    assert "None entered. You can add them" in output


def test_in_mid_basho_the_summary_says_who_lacks_which_day(cli, tmp_path):
    sheet = Sheet().rikishi("Aoi").rikishi("Beni").record("Aoi", "oooooo").record("Beni", "xx.xxx")
    output = cli("sync", sheet.save(tmp_path / "a.xlsx"), "--yes").stdout
    assert "days 7-15 for Aoi; days 3, 7-15 for Beni" in output


def test_json_is_one_object(cli, book):
    plan = json.loads(cli("sync", book, "--yes", "--json").stdout)
    assert (plan["basho"], plan["settled"], plan["written"], plan["problems"]) == (
        "Aki 2024",
        True,
        True,
        [],
    )
    assert {
        "id": "R001",
        "shikona": "Aoi",
        "field": "Kensho",
        "old": 1000,
        "new": 1600,
        "rule": "Wins",
        "why": "+200 a win in Makuuchi: days 1, 2, 3",
        "basho": "Aki 2024",
    } in plan["changes"]


@pytest.mark.parametrize("command", [["check"], ["sync", "--yes"], ["undo", "--yes"]])
def test_errors_in_the_workbook_are_status_1(cli, small, book, command):
    small.edit("Aoi", focus=41)
    before = small.save(book).read_bytes()
    result = cli(*command, book, "--json")
    assert (result.exit_code, book.read_bytes()) == (1, before)
    [problem] = json.loads(result.stdout)["problems"]
    assert (problem["level"], problem["tab"], problem["cell"]) == ("error", "Rikishi", "H2")
    assert "Rikishi H2" in cli(*command, book).stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, 'Did you mean "league.xlsx"?'),
        (b"", "is not an .xlsx workbook"),
        (b"Shikona,Rank\n", "is not an .xlsx workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "has a password"),
        (slice(3000), "is damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_status_3(cli, book, content, message):
    bad = book.with_name("leage.xlsx")
    if content is not None:
        bad.write_bytes(book.read_bytes()[content] if isinstance(content, slice) else content)
    result = cli("sync", bad, "--yes", "--json")
    assert result.exit_code == 3
    assert message in json.loads(result.stdout)["problems"][0]["message"]


def test_a_fault_of_our_own_shows_no_traceback(cli, book, monkeypatch):
    monkeypatch.delenv("SHEETSYNC_DEBUG")
    monkeypatch.setattr(plans, "summary", lambda *_, **__: 1 / 0)
    result = cli("sync", book, "--yes")
    assert result.exit_code == 3
    assert "a fault of its own" in result.stderr


def test_why_tells_days_and_dice(cli, small, book):
    small.roll("Beni", "Injury Day 1 #1", "2 40 40 40")
    small.roll("Beni", "Injury Day 1 #2", "1 1 1 1")
    cli("sync", small.save(book), "--yes")
    story = cli("why", book, "BENI").stdout
    assert "Aki 2024: M2e, 1-2, Full, Jun-yusho" in story
    assert (
        "day 1 (at fatigue 2, 1d5, 3d54 t33 -1 rolled [2 40 40 40] = Balance 2, the worst of 2 "
        "rolls)" in story
    )
    assert "Injury Day 1 #2: [1 1 1 1]" in story
    assert "1 basho completed: b21" in cli("why", book, "R002", "base", "die").stdout


def test_why_shows_a_hand_edit_that_no_run_has_seen(small):
    small.sync()
    small.edit("Aoi", kensho=5000)
    story = sheetsync.why(small, "Aoi", "kensho")
    assert [(each.old, each.new, each.rule) for each in story.changes] == [
        (1000, 1600, "Wins"),
        (1600, 4600, "Titles"),
        (4600, 5000, "Hand edit"),
    ]
    assert (story.values["Kensho"], story.runs) == (5000, (1, 1, 0))


@pytest.mark.parametrize(("args", "hint"), [(["Benni"], "Beni"), (["Beni", "Fatige"], "Fatigue")])
def test_why_of_an_unknown_name_is_wrong_usage(cli, book, args, hint):
    result = cli("why", book, *args)
    assert result.exit_code == 2
    assert f'Did you mean "{hint}"?' in result.stderr


def test_a_mirror_holds_the_sign_up_and_every_command_works_on_it(cli, small, book, tmp_path):
    form = Sheet()
    form.tabs = {
        "Answers": [
            ["Timestamp", "Shikona", "Participation"],
            [datetime(2024, 9, 1, 8), "Chiyo", "Kyujo"],
        ]
    }
    signup, early, late = (
        form.save(tmp_path / "form.xlsx"),
        tmp_path / "early.xlsx",
        tmp_path / "late.xlsx",
    )
    small.rikishi("Chiyo").save(book)
    assert cli("mirror", book, early, "--signup", signup).exit_code == 0
    assert cli("sync", book, "--signup", signup, "--mirror", late, "--yes").exit_code == 0
    cli("sync", early, "--yes")
    for copy in (early, late):
        assert Sheet.load(copy).history("Chiyo")["Participation"] == "Kyujo"
        assert sheetsync.plan_sync(copy).is_empty
        assert [cli(*each).exit_code for each in (["why", copy, "Aoi"], ["undo", copy, "-y"])] == [
            0,
            0,
        ]


def test_a_mirror_replaces_a_file_only_when_told_and_never_its_source(cli, book):
    other = book.with_name("other.xlsx")
    other.write_bytes(b"mine")
    assert (cli("mirror", book, other).exit_code, other.read_bytes()) == (2, b"mine")
    assert (cli("mirror", book, other, "--yes").exit_code, other.read_bytes()) == (
        0,
        book.read_bytes(),
    )
    assert cli("sync", book, "--mirror", book, "--yes").exit_code == 3
    assert "Ledger" not in Sheet.load(book).tabs


def test_init_makes_a_workbook_that_is_pleasant_to_type_in(cli, tmp_path, libreoffice):
    book = tmp_path / "new.xlsx"
    assert cli("init", book, "--basho", "=Aki").exit_code == 0
    assert sheetsync.check(libreoffice(book)).basho == "=Aki"
    workbook = openpyxl.load_workbook(book)
    for tab in (tab for tab in workbook if tab.sheet_state == "visible"):
        assert tab.freeze_panes
        assert all(cell.comment.text for cell in tab[1])
    assert {each.formula1 for each in workbook["Matches"].data_validations.dataValidation} >= {
        "'Rikishi'!$B$2:$B$2000"
    }
    assert workbook["Rikishi"]["A1"].fill.fgColor != workbook["Rikishi"]["B1"].fill.fgColor
    before = book.read_bytes()
    assert (cli("init", book, "--yes").exit_code, book.read_bytes()) == (0, before)


def test_init_adds_missing_tabs_and_leaves_the_rest(cli, small, book):
    assert cli("init", book, "--yes").exit_code == 0
    found = Sheet.load(book)
    assert {"Events", "Rolls", "Ledger"} <= found.tabs.keys()
    assert (found.careers(), found.rows("Settings")) == (small.careers(), small.rows("Settings"))


def test_the_demo_is_settled_and_its_summary_fits_one_screen(tmp_path):
    plan = sheetsync.demo(tmp_path)
    assert (plan.settled, plan.problems) == (True, ())
    assert plan.write() == sheetsync.Receipt()
    assert len(Sheet.load(tmp_path / "demo.xlsx").rows("History")) == 300
    assert len([line for entry in plans.summary(plan) for line in entry.lines(79)]) <= 23
    assert sheetsync.demo(tmp_path).changes == plan.changes
    review = (tmp_path / "report" / "index.html").read_text("utf-8")
    for case in ("Ozeki%20runs", "Kadoban", "Banzukegai", "Returners", "Newcomers"):
        assert f"?group={case}#" in review
    assert sheetsync.check(tmp_path / "demo.xlsx").problems == ()
    answers = Sheet.load(tmp_path / "demo.xlsx").rows("Sign-up")
    assert len([each for each in answers if not each["Basho"]]) > 90  # For the coming basho.


def run(*args, **options):
    return subprocess.run(
        [sys.executable, *map(str, args)], capture_output=True, check=True, **options
    )


def test_output_survives_a_windows_pipe_and_holds_no_escape(small, book, monkeypatch):
    small.edit("Aoi", shikona="白鵬\x9b31m[red]", former_shikona="Aoi")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert (
        b"Makuuchi: ?? 31m[red] 3-0"
        in run("-m", "sheetsync", "sync", small.save(book), "--yes").stdout
    )
