"""`report`: what is in the folder, in each state that a league can be in."""

import csv
import json
import re
import subprocess
import sys

import openpyxl
import pytest

import sheetsync
from sheetsync.reports import folder
from sheetsync.reports.exports import as_csv
from sheetsync.reports.tables.table import ReportTable
from tests.conftest import ROOT
from tests.support.reporting import (
    FORMULA,
    MARKUP,
    PING,
    before_the_last_day,
    lines,
    mischievous,
    paste,
    settled,
    seven,
    words,
)
from tests.support.sheet import Sheet, warnings_of

pytestmark = pytest.mark.filterwarnings("error::FutureWarning", "error::DeprecationWarning")

WORKSHEET = "banzuke-worksheet.xlsx"
NEXT = "Kyushu 2024"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "report"


def messages(out):
    text = (out / "announcements.txt").read_text("utf-8-sig")
    return [each.strip() for each in re.split(r"===== Message \d+ =====", text)[1:]]


def contents(out):
    return {
        path.relative_to(out): path.read_bytes()
        for path in out.rglob("*.*")
        if path.suffix not in (".xlsx", ".json")  # The worksheet holds the time it was made.
    }


# The states of a league.


def test_the_command_says_what_to_open_and_leaves_the_workbook_alone(cli, tmp_path, out):
    book = settled(seven()).save(tmp_path / "league.xlsx")
    before = book.read_bytes()
    assert f"open {out / 'index.html'}" in cli("report", book, "--out", out).output
    answer = json.loads(cli("report", book, "--out", out, "--json").stdout)
    assert (answer["settled"], answer["index"]) == (True, str(out / "index.html"))
    assert book.read_bytes() == before


@pytest.mark.parametrize("league", [Sheet, seven, before_the_last_day, mischievous])
def test_every_link_leads_to_a_place_in_the_folder(league, out):
    sheetsync.report(league(), out)
    links = {
        ((page.parent / path).resolve() if path else page, anchor)
        for page in out.rglob("*.html")
        for path, anchor in re.findall(
            r'(?:href|src)="(?!data:)([^"?#]*)[^"#]*#?([^"]*)"', page.read_text("utf-8")
        )
    }
    assert (out / "csv" / "review.csv", "") in links
    for path, anchor in links:
        assert path.is_relative_to(out)
        assert f'id="{anchor}"' in path.read_text("utf-8") if anchor else path.is_file()


def test_the_review_lists_those_who_come_and_go(out):
    sheet = seven().rikishi("Fuji", "", status="Amateur")
    sheet.rikishi("Goro", "", status="Banzukegai", kyujo_streak=2, basho_completed=3)
    settled(sheet).begin(NEXT)
    sheet.event("Fuji", "Gauntlet", 6)
    sheet.event("Ebi", "Intai")
    sheet.sign_up("Goro")
    review = words(sheetsync.report(sheet, out).index)
    assert "Kadoban 1 Ozu" in review
    assert "Banzukegai 1 Cha Comes off the banzuke from M2e after 2 kyujo in a row." in review
    assert "Returners 1 Goro Back at " in review
    assert "Newcomers 1 Fuji 6 wins in the gauntlet; starts at " in review
    assert "Ebi J1w 1-2 Retired" in review


def test_one_kyujo_is_not_yet_banzukegai(out):
    sheet = seven().rikishi("Goro", "", status="Banzukegai", kyujo_streak=2)
    sheet.edit("Cha", kyujo_streak=0)
    review = words(sheetsync.report(settled(sheet), out).index)
    assert "Banzukegai 1 Goro Still off the banzuke. Near banzukegai 1 Cha" in review


def test_a_kosho_is_never_shown_as_a_losing_record(out):
    sheet = Sheet(days=1).rikishi("Aoi").rikishi("Beni", "M2e").record("Beni", "o")
    sheet.event("Aoi", "Kosho", 1)
    paste(sheet, "Nagoya 2024", "Aoi M3e 0-0-1").type_in("History", 1, participation="Kyujo")
    index = sheetsync.report(settled(sheet), out).index
    assert "M3e kyujo" in words(index)
    assert "0-0-1" in words(index)
    assert "record down" not in index.read_text("utf-8")


def test_mid_basho_is_the_race(out):
    report = sheetsync.report(before_the_last_day(), out)
    race = words(out / "hoshitori.html")
    assert not report.settled
    assert "Makuuchi 2-0 Aoi , Beni Juryo 2-0 Dai 1-1 Ebi" in race
    assert "Still to be fought Day 3 4 Aoi v Beni Yama v Ozu" in race
    assert "Makuuchi leader: Beni (M1w) 2-0" in messages(out)[0]
    assert not (out / WORKSHEET).exists()
    assert set(re.findall(r"([A-Z]\w+) earned", words(out / "health.html"))) == {"Kensho"}


def leaders(out):
    return re.findall(r"leader: (\w+)", messages(out)[0])


def two_days_of_fifteen():
    sheet = Sheet().rikishi("Aoi", "M1e").rikishi("Beni", "M1w").rikishi("Cha", "M2e")
    return sheet.record("Aoi", "oo").record("Beni", "ox").record("Cha", "xx")


def test_someone_who_withdraws_leaves_the_race(out):
    sheet = two_days_of_fifteen()
    sheet.event("Aoi", "Kyujo", 3)
    sheetsync.report(sheet, out)
    assert "Makuuchi 1-1 Beni win" in words(out / "hoshitori.html")
    assert leaders(out) == ["Beni"]

    sheet.bout(13, "Aoi", "Cha")  # A bout in a later block is a return.
    sheetsync.report(sheet, out)
    assert leaders(out) == ["Aoi"]


def test_so_does_someone_who_is_forced_out_by_fatigue(out):
    sheet = two_days_of_fifteen()
    sheet.edit("Aoi", fatigue=99)
    sheet.bout(3, "Aoi", "Cha", rounds=6)
    assert "Aoi M1e 3-0 Mid-basho kyujo" in words(sheetsync.report(sheet, out).index)
    assert leaders(out) == ["Beni"]


def test_but_not_a_leader_whom_nobody_can_catch(out):
    sheet = Sheet(days=3).rikishi("Aoi", "M1e").rikishi("Beni", "M1w")
    sheet.record("Aoi", "oo").record("Beni", "xx").event("Aoi", "Kyujo", 3)
    sheetsync.report(sheet, out)
    assert leaders(out) == ["Aoi"]


@pytest.mark.parametrize("former", [{}, {"former_shikona": "Aoi"}])
def test_a_new_shikona_is_shown_everywhere_with_the_old_one(out, former):
    sheet = settled(seven())
    page = out / "rikishi" / f"{sheet['Aoi'].id}.html"
    sheet.edit("Aoi", shikona="Sora", **former)
    sheetsync.report(sheet, out)
    for name in ("index", "hoshitori", "health", "banzuke", "records"):
        text = words(out / f"{name}.html")
        assert "Sora" in text
        assert text.count("Aoi") == text.count("formerly Aoi") >= (name != "records"), name
    assert "Formerly Aoi." in words(page)
    assert "3-0 as Aoi" in words(page)
    assert "Makuuchi yusho: Aoi (M1e, now Sora) 3-0" in messages(out)[0]


def test_each_story_ends_on_the_number_that_is_shown_after_a_hand_edit(out):
    sheet = settled(seven())
    sheet.edit("Aoi", fatigue=32)
    settled(sheet).edit("Aoi", fatigue=77)
    sheetsync.report(sheet, out)
    page = words(out / "rikishi" / f"{sheet['Aoi'].id}.html")
    assert "Fatigue 77 32 → 77 Edited by hand, +45 since the last run" in page
    assert re.search(r"Injury Threshold 71 [^→]* → 71 Follows from a change", page)


def test_earnings_are_told_from_balances(out):
    sheet = seven()
    sheet.edit("Ozu", kensho=1234)
    sheetsync.report(settled(sheet), out)
    assert "Ozu O1e 0 has 1,234" in words(out / "health.html")


def test_a_league_that_was_never_synced_has_its_standings_and_a_warning(out):
    report = sheetsync.report(seven(), out)
    [warning] = warnings_of(report)
    assert "11 results for Aki 2024, and sync has applied 0" in warning
    assert warning in words(report.index)
    assert "Aoi M1e 3-0" in words(report.index)
    assert "no earnings or new injuries to show" in words(out / "health.html")


def test_an_empty_league_says_so(out):
    report = sheetsync.report(Sheet(), out)
    assert warnings_of(report) == ["Rikishi: The roster is empty."]
    assert "Nobody has a rank yet." in words(report.index)


def test_history_with_no_bouts_gives_a_draft_and_calls_nobody_absent(out):
    sheet = Sheet().rikishi("Aoi", "M1e").rikishi("Beni", "M1w")
    report = sheetsync.report(paste(sheet, "Nagoya 2024", "Aoi M1e 5-10", "Beni M1w 10-5"), out)
    assert (report.basho, report.settled, report.problems) == ("Nagoya 2024", True, ())
    assert "Aki 2024 draft banzuke" in words(out / "banzuke.html")
    assert words(out / "banzuke.html").index("Beni") < words(out / "banzuke.html").index("Aoi")
    assert "History has only 1 basho, so a run or kadoban" in words(report.index)
    assert "no stars to show" in words(out / "hoshitori.html")


@pytest.mark.parametrize("name", ["Hatsu 2020", "The first"])
def test_a_basho_pasted_below_the_one_just_synced_is_an_older_one(out, name):
    report = sheetsync.report(paste(settled(seven()), name, "Aoi J1e 2-1"), out)
    assert (report.basho, report.problems) == ("Aki 2024", ())


def test_one_of_a_later_date_is_taken_for_the_latest_with_a_warning(out):
    report = sheetsync.report(paste(settled(seven()), "Hatsu 2025", "Aoi J1e 2-1"), out)
    assert report.basho == "Hatsu 2025"
    assert "Hatsu 2025 comes after Aki 2024 here" in warnings_of(report)[0]


@pytest.mark.parametrize(
    ("slip", "warning"),
    [
        ({"winner": "Aoy"}, 'E9: Winner is "Aoy", but should be Aoi or Beni.'),
        ({"kimarite": "Y1"}, "E9: Winner is empty"),
        ({"day": "third"}, 'B9: Day is "third"'),
        ({"day": 2, "winner": "Aoi"}, "C9: Aoi has a bout on day 2 already"),
        ({"west": "Benny", "winner": "Benny"}, 'D9: "Benny" is not a shikona'),
    ],
)
def test_in_mid_basho_a_bout_that_cannot_be_read_is_told_of(slip, warning, out):
    sheet = before_the_last_day()
    sheet.type_in("Matches", 8, **slip)
    first = warnings_of(sheetsync.report(sheet, out))[0]
    assert first.startswith(f"Matches {warning}")
    assert first in words(out / "hoshitori.html")


def test_so_is_a_new_bashos_only_bout(out):
    sheet = settled(seven())
    sheet.begin(NEXT)
    sheet.bout(1, "Aoi", "Beni", winner="Dai")
    [warning] = warnings_of(sheetsync.report(sheet, out))
    assert warning.endswith("the report may leave this bout out or miscount it.")


def test_a_workbook_with_errors_gives_no_report(out):
    with pytest.raises(sheetsync.WorkbookError, match="Rikishi"):
        sheetsync.report(Sheet().rikishi("Aoi", "M1e", kensho="lots"), out)
    assert not out.exists()


def test_a_google_sheet_gives_the_same_report_as_a_file(google, tmp_path, out):
    sheet = settled(seven())
    sheetsync.report(sheet.save(tmp_path / "league.xlsx"), out)
    sheetsync.report(google.host(sheet), tmp_path / "google")
    assert contents(tmp_path / "google") == contents(out)


def test_a_report_does_not_wait_for_pandas(tmp_path, out):
    book = settled(seven()).save(tmp_path / "league.xlsx")
    command = [sys.executable, "-X", "importtime", "-m", "sheetsync", "report", book, "--out", out]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert set(re.findall(r"\| +(\w+)", log)) & {"pandas", "jinja2"} == {"jinja2"}


# The worksheet.


def test_the_worksheet_pastes_into_the_banzuke_tab_and_ready_accepts_it(out, libreoffice):
    sheet = settled(seven())
    sheetsync.report(sheet, out)
    tab = openpyxl.load_workbook(libreoffice(out / WORKSHEET))["Banzuke"]
    header, *rows = (list(row[:3]) for row in tab.values)
    rows[-1][2], rows[-2][2] = rows[-2][2], rows[-1][2]  # The team swaps two people.
    sheet.tabs["Banzuke"] = [header, *rows]
    sheet.begin(NEXT)
    assert not sheet.ready().has_errors
    assert len(rows) == 6
    assert [[NEXT, sheet[shikona].rank, shikona] for _, _, shikona in rows] == rows

    report = sheetsync.report(sheet, out)
    assert f"With the banzuke for {NEXT}" in words(report.index)
    assert messages(out)[1].startswith(f"**{NEXT}: banzuke**")


# Text stays text.


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((each, f"'{each}") for each in ("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "\r=1")),
        ("a;=1+1", "a;'=1+1"),
        ('Kō "the 2nd", 8-7', 'Kō "the 2nd", 8-7'),
        (-3, "-3"),
    ],
)
def test_csv_is_safe_to_open(value, cell):
    data = as_csv(ReportTable(["Value"], [(value,)]))
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(data.decode("utf-8-sig").splitlines(True))) == [["Value"], [cell]]


def test_what_looks_like_html_a_formula_or_a_ping_stays_text_in_every_file(out, libreoffice):
    sheetsync.report(mischievous(), out)
    for page in out.rglob("*.html"):
        assert not re.search("<img|<script>", page.read_text("utf-8")), page
    assert all(each in words(out / "index.html") for each in (MARKUP, FORMULA, PING))

    for path in (out / "csv").iterdir():
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert not [cell for cell in cells if re.match(r"[=@+-]|\d+-\d+$", cell)], path
    opened = libreoffice(out / "csv" / "review.csv").with_suffix(".xlsx")
    for path, shown in ((out / WORKSHEET, FORMULA), (opened, f"'{FORMULA}")):
        cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
        assert shown in [cell.value for cell in cells]
        assert "f" not in {cell.data_type for cell in cells}

    posted = "\n".join(messages(out))
    assert "\uff20everyone" in posted
    assert not re.search(r"@|(?<!\\)<", posted)


def test_what_is_typed_in_the_ledger_stays_text_on_a_rikishis_page(out):
    sheet = settled(seven())
    sheet.type_in("Ledger", 1, basho=MARKUP, old=MARKUP, new=MARKUP, why=MARKUP)
    sheetsync.report(sheet, out)
    page = out / "rikishi" / f"{sheet.rows('Ledger')[0]['ID']}.html"
    assert f"{MARKUP} → {MARKUP} {MARKUP} {MARKUP}, run 1" in words(page)


# Announcements.


def test_announcements_give_the_prizes_and_the_banzuke(out):
    sheet = seven()
    sheet.event("Beni", "Ginosho")
    sheetsync.report(settled(sheet), out)
    results, banzuke = messages(out)
    assert results.splitlines() == [
        "**Aki 2024: results**",
        "Makuuchi yusho: Aoi (M1e) 3-0",
        "Juryo yusho: Dai (J1e) 3-0",
        "Jun-yusho: Beni (M1w) 2-1",
        "Ginosho: Beni (M1w) 2-1",
    ]
    assert banzuke.startswith(f"**{NEXT}: draft banzuke**\n__Makuuchi__\nY1e Yama\n")
    draft = sheetsync.tables(sheet)["draft"].query("Rank != ''")
    assert re.findall(r"(\w+\d[ew]) (\w+)", banzuke) == lines(draft, "Rank", "Shikona")


def test_a_long_banzuke_is_split_into_messages_that_discord_takes(out):
    sheet = Sheet()
    for number in range(120):
        sheet.rikishi(f"{'_🐉' * 20}No{number}.", f"M{number // 2 + 1}{'ew'[number % 2]}")
    sheetsync.report(sheet, out)
    assert max(len(each.encode("utf-16-le")) // 2 for each in messages(out)) <= 2000
    assert re.findall(r"No(\d+)\.", "".join(messages(out))) == [str(n) for n in range(120)]


# The folder.


def test_a_rerun_replaces_its_own_files_and_keeps_peoples(out):
    folder.write(out, {"a.txt": b"1", "b.txt": b"1", "old/c.txt": b"1", "old/d.txt": b"1"}.items())
    for name in ("b.txt", "old/d.txt", "notes.txt", "e.txt"):
        (out / name).write_bytes(b"mine")
    notes = folder.write(out, {"a.txt": b"2", "b.txt": b"2", "e.txt": b"2"}.items())
    assert {path.as_posix(): each for path, each in contents(out).items()} == {
        **dict.fromkeys(("a.txt", "b.txt", "e.txt"), b"2"),
        **dict.fromkeys(("b (yours 1).txt", "e (yours 1).txt", "old/d.txt", "notes.txt"), b"mine"),
    }
    assert notes[0] == "b.txt was not as sheetsync left it, so it is kept as b (yours 1).txt."


def test_each_edited_worksheet_is_kept(out):
    sheet = settled(seven())
    sheetsync.report(sheet, out)
    assert sheetsync.report(sheet, out).notes == ()
    for edit in (b"first", b"second"):
        (out / WORKSHEET).write_bytes(edit)
        assert len(sheetsync.report(sheet, out).notes) == 1
    assert [each.read_bytes() for each in sorted(out.glob("*yours*"))] == [b"first", b"second"]


def test_a_write_that_fails_says_where_and_leaves_no_copies_later(out):
    (out / "b.txt").mkdir(parents=True)
    with pytest.raises(sheetsync.StoreError, match=r"b\.txt"):
        folder.write(out, {"a.txt": b"1", "b.txt": b"1"}.items())
    (out / "b.txt").rmdir()
    assert folder.write(out, {"a.txt": b"2", "b.txt": b"2"}.items()) == []


def test_a_file_is_no_folder_to_write_in(book):
    before = book.read_bytes()
    with pytest.raises(sheetsync.StoreError, match=r'is a file.* such as --out "report"'):
        sheetsync.report(book, book)
    assert book.read_bytes() == before


@pytest.mark.parametrize("manifest", ["", "[1]", '{"a.txt": 1}'])
def test_a_damaged_manifest_loses_nothing(out, manifest):
    folder.write(out, {"a.txt": b"1"}.items())
    (out / folder.MANIFEST).write_text(manifest)
    folder.write(out, {"a.txt": b"2"}.items())
    assert sorted(contents(out).values()) == [b"1", b"2"]
