"""Sign-ups and bouts from .csv files, as people save them."""

import csv
import io

import pytest

import sheetsync
from sheetsync.stores.opening import open_store
from tests.jobs.setup.test_adopt import adopt, other_names, outcome
from tests.support.sheet import BASHO, Sheet, warnings_of
from tests.support.their_way import league


def saved(path, rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def split(sheet, tab="Matches"):
    """The sheet with no bouts, and its rows."""
    rows = sheet.tabs[tab]
    sheet.tabs[tab] = [rows[0][:]]
    return sheet, rows


def detailed(shikona="Daigō"):
    sheet = league()
    sheet.type_in("Matches", 1, rounds=6, east_injuries="Power 1, Spirit 2", commentators="Daigō")
    sheet.tabs = {
        name: [[shikona if each == "Daigō" else each for each in row] for row in rows]
        for name, rows in sheet.tabs.items()
    }
    return sheet


@pytest.mark.parametrize(
    ("shikona", "options"),
    [
        ("Daigō", {}),
        ("Daigō", {"encoding": "utf-8-sig", "delimiter": ";"}),
        ("大鵬", {"encoding": "utf-16", "delimiter": "\t"}),
        ("大鵬", {"lineterminator": "\n"}),
        ("Daigô", {"encoding": "cp1252", "quoting": csv.QUOTE_ALL}),
    ],
)
def test_bouts_are_copied_in_and_give_what_matches_does(tmp_path, shikona, options):
    sheet, rows = split(detailed(shikona))
    file = saved(
        tmp_path / "bouts.CSV", [["Bouts, as exported"], [], *rows, [], [""] * 5], **options
    )
    assert outcome(sheet, matches=file) == outcome(detailed(shikona))
    assert sheet.rows("Matches") == detailed(shikona).rows("Matches")
    assert sheet.plan(matches=file).is_empty
    assert sheet.plan().is_empty


def test_a_longer_file_adds_only_what_is_new_and_fills_in_a_torikumi(tmp_path):
    sheet, rows = split(detailed())
    sheet.bout(1, "Aoi", "Beni", winner="")
    sheet.sync(matches=saved(tmp_path / "bouts.csv", rows[:3]))
    assert sheet.rows("Matches")[0]["West Injuries"] == "Power 1, Spirit 2"
    sheet.sync(matches=saved(tmp_path / "bouts.csv", rows))
    whole = detailed()
    whole.sync()
    assert (len(sheet.rows("Matches")), sheet.careers()) == (6, whole.careers())


def test_a_correction_in_the_workbook_stands(tmp_path):
    sheet, rows = split(league())
    file = saved(tmp_path / "bouts.csv", rows)
    sheet.sync(matches=file)
    sheet.type_in("Matches", 2, winner="Daigō")
    [warning] = warnings_of(sheet.sync(matches=file))
    assert warning.startswith(
        'bouts.csv E3: Winner is "Chiyo no Umi" here, but "Daigō" at Matches E3'
    )
    assert sheet.history("Daigō")["Wins"] == 1


def test_a_fault_is_told_at_its_place_in_the_file(tmp_path):
    sheet, rows = split(league())
    rows[2][2] = "Chiyo no Umo"
    [error] = sheet.errors(matches=saved(tmp_path / "bouts.csv", rows))
    assert error.startswith('bouts.csv C3: "Chiyo no Umo" is not a shikona')


def test_a_file_may_have_the_leagues_own_headings_and_no_basho(tmp_path):
    sheet, rows = split(other_names(league()), "Bout log")
    adopt(sheet)
    file = saved(tmp_path / "bouts.csv", [row[1:] for row in rows])
    assert outcome(sheet, matches=file) == outcome(league())
    assert {row["Basho"] for row in sheet.rows("Bout log")} == {BASHO}


def test_sign_ups_with_numbers_and_times_as_text(tmp_path):
    sheet = Sheet().rikishi("Aoi", tp=1, fatigue=50)
    answers = [
        ["Timestamp", "SHIKONA\u00a0", "Participation", "Rest"],
        ["14.09.2024 10:00:00", " aōi", "Yes", "1,0"],
        ["13.09.2024 10:00:00", "Aoi", "Kyujo", ""],
    ]
    sheet.ready(signup=saved(tmp_path / "form.csv", answers, "utf-8-sig", delimiter=";"))
    assert sheet["Aoi"].values("fatigue tp") == (10, 0)


def test_a_file_that_changes_before_the_write_is_refused(tmp_path):
    sheet, rows = split(league())
    plan = sheet.plan(matches=saved(tmp_path / "bouts.csv", rows))
    saved(tmp_path / "bouts.csv", rows[:2])
    with pytest.raises(sheetsync.StoreError, match="has changed"):
        plan.write()


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        (b"", 1, "There is no Day column"),
        (b"\x81\x00\xff" * 99, 3, "the encoding UTF-8 in Notepad"),
        (b'"' + b"x" * 200_000, 3, "as a table"),
        (
            b'Day,East,Notes\n1,Aoi,"so close\n2,Aoi,\n',
            3,
            "Row 2 of bouts.csv has a quotation mark",
        ),
    ],
)
def test_what_is_no_table_gets_a_message(cli, book, tmp_path, content, status, message):
    (tmp_path / "bouts.csv").write_bytes(content)
    result = cli("sync", book, "--matches", tmp_path / "bouts.csv", "--yes")
    assert (result.exit_code, message in result.output) == (status, True)


def test_it_cannot_be_the_master_sheet(cli, tmp_path):
    result = cli("sync", saved(tmp_path / "league.csv", [["Shikona"]]))
    assert (result.exit_code, "cannot be the Master Sheet" in result.stderr) == (3, True)


@pytest.mark.parametrize("shikona", ["Daigô", "Ryû", "Éclair", "Müller", "Añejo", "Kôtô", "大鵬"])
@pytest.mark.parametrize(
    "lines", ["Day,East,West,Winner\r\n1,{0},Beni,{0}\r\n", "{0} defeats Beni"]
)
def test_a_short_utf_8_file_is_never_taken_for_another_encoding(tmp_path, shikona, lines):
    (path := tmp_path / "bouts.csv").write_bytes(lines.format(shikona).encode())
    assert shikona in str(open_store(path).read(None).book["bouts.csv"].rows)
