"""Nothing is lost when a file is written."""

import html
import os
import re
from pathlib import Path

import filelock
import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

import sheetsync
from sheetsync.stores.xlsx import disk, splicing
from sheetsync.workbook.grid import TabEdit
from tests.stores.xlsx.test_xlsx_spellings import write
from tests.support.foreign import alter
from tests.support.parts import parts, repack
from tests.support.sheet import Sheet


def put(path, tab, **cells):
    alter(path, lambda workbook: [workbook[tab].__setitem__(*each) for each in cells.items()])


def errors(path):
    return [str(each) for each in sheetsync.check(path).problems if each.level == "error"]


def test_a_file_gives_what_a_sheet_in_memory_gives(small, book):
    small.sync()
    sheetsync.plan_sync(book).write()
    found = Sheet.load(book)
    assert (found.careers(), found.rows("History")) == (small.careers(), small.rows("History"))
    streamed = openpyxl.load_workbook(book, read_only=True)
    assert len(list(streamed["Ledger"].values)) == len(small.tabs["Ledger"])
    assert streamed["Sheetsync Replay"].sheet_state == "hidden"


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_decorated_sample_keeps_everything(sample, libreoffice):
    book = sample("decorated.xlsx")
    before = parts(book)
    sheetsync.plan_init(book, basho="Haru 2026").write()
    write(book, TabEdit("Matches", appended=[{1: 1, 2: "Yukitora", 3: "Aokaze", 4: "Yukitora"}]))
    assert sheetsync.plan_sync(book, final=True).write().notes == ()

    after = parts(book)
    assert before.keys() <= after.keys()
    for name in before:
        if re.search("chart|media|drawing1|table1|comments1|custom|vmlDrawing1", name):
            assert after[name] == before[name], name
    for name in ("sheet1", "sheet2", "sheet3"):
        tags = [
            set(re.findall(rb"<([\w:]+)", each[f"xl/worksheets/{name}.xml"]))
            for each in (before, after)
        ]
        assert tags[0] <= tags[1], name
    formulas = openpyxl.load_workbook(book)
    assert (formulas["Rikishi"]["I2"].value, formulas["Dashboard"]["B2"].value) == (
        "=SUM(C2:G2)",
        "=SUM(Kensho)",
    )
    assert (
        formulas["Rikishi"]["H6"].number_format
        == formulas["Rikishi"]["H2"].number_format
        != "General"
    )
    for path in (book, libreoffice(book)):
        values = openpyxl.load_workbook(path, data_only=True)
        assert (values["Rikishi"]["I2"].value, values["Dashboard"]["B2"].value) == (
            41,
            285 + 700 + 3000,
        )


def test_a_leagues_own_work_survives_and_its_formulas_are_refreshed(book):
    def decorate(workbook):
        own = workbook.create_sheet("Ours")
        own["A1"], own["A1"].comment = "=SUM(Rikishi!I2:I3)", Comment("Keep me", "A gyoji")
        chart = BarChart()
        chart.add_data(Reference(workbook["Rikishi"], 3, 2, 3, 3))
        own.add_chart(chart)
        workbook["Rikishi"]["K3"] = "a note with no heading"

    alter(book, decorate)
    chart = parts(book)["xl/charts/chart1.xml"]
    sheetsync.plan_sync(book).write()
    workbook = openpyxl.load_workbook(book, data_only=True)
    assert (workbook["Ours"]["A1"].value, workbook["Ours"]["A1"].comment.text) == (5800, "Keep me")
    assert (workbook["Rikishi"]["K3"].value, workbook["Rikishi"]["L1"].value) == (
        "a note with no heading",
        "ID",
    )
    assert parts(book)["xl/charts/chart1.xml"] == chart


def test_formulas_that_cannot_be_refreshed_are_kept_with_a_note(book):
    put(book, "Settings", D1="=GOOGLEFINANCE(1)")
    [note] = sheetsync.plan_sync(book).write().notes
    assert "may show old results" in note
    assert openpyxl.load_workbook(book)["Settings"]["D1"].value == "=GOOGLEFINANCE(1)"


def test_a_filter_or_table_grows_over_new_columns_and_rows(small, tmp_path, libreoffice):
    small.roll("Aoi", "Training", "1 2 3 4")
    book = small.save(tmp_path / "league.xlsx")

    def decorate(workbook):
        workbook["Rikishi"].auto_filter.ref = "A1:I3"
        workbook["Rolls"].add_table(Table(displayName="Dice", ref="A1:D2"))

    alter(book, decorate)
    sheetsync.plan_sync(book).write()
    for workbook in map(openpyxl.load_workbook, (book, libreoffice(book))):
        roster, rolls = workbook["Rikishi"], workbook["Rolls"]
        assert roster.auto_filter.ref == roster.dimensions != "A1:I3"
        assert rolls.tables["Dice"].ref == rolls.dimensions != "A1:D2"
        assert rolls.tables["Dice"].column_names == [cell.value for cell in rolls[1]]


def test_a_formula_is_read_by_its_value_and_never_overwritten(book, libreoffice):
    put(book, "Rikishi", C2="=2+3", J1="Base Die", J2="=20", I2="=500*2", D3="=1/0")
    assert "Rikishi C2: Power is a formula that was saved without its result" in errors(book)[0]
    book = libreoffice(book)
    assert errors(book) == [
        'Rikishi I2: Kensho must become "4600", but it is a formula, which is never overwritten. '
        "Replace it by its value.",
        "Rikishi D3: Balance shows the error #DIV/0!. Mend it, or type the value.",
    ]
    assert repack(book, lambda xml: re.sub(rb"<f[^>]*>(500\*2|1/0)</f>", b"", xml))
    write(book, TabEdit("Rikishi", cells={(2, 3): 5}))
    sheetsync.plan_sync(book).write()
    roster = openpyxl.load_workbook(book)["Rikishi"]
    assert [roster[at].value for at in ("C2", "J2", "J3")] == ["=2+3", "=20", 21]
    assert Sheet.load(book)["Aoi"].stat_line == "5 5 5 5 5"


def test_cells_under_an_array_formula_or_a_merge_are_not_written(book):
    def spoil(workbook):
        workbook["Rikishi"].merge_cells("H2:H3")
        workbook["Rikishi"]["I2"] = ArrayFormula("I2:I3", "=C2:C3")

    alter(book, spoil)
    assert [error.split(":")[0] for error in errors(book) if "must become" in error] == [
        "Rikishi H3",
        "Rikishi I3",
    ]


@pytest.mark.parametrize(
    ("typed", "style", "written"),
    [
        (0.35, "0%", 0.42),
        (None, "0.0%", 0.07),
        (1, "0%", 1),
        ("35%", "General", "42%"),
        (35, '0"%"', 42),
        (1, "General", 8),
    ],
)
def test_fatigue_is_written_back_in_its_own_format(book, typed, style, written):
    def type_in(workbook):
        workbook["Rikishi"]["J1"], workbook["Rikishi"]["J2"] = "Fatigue", typed
        workbook["Rikishi"]["J2"].number_format = style

    alter(book, type_in)
    sheetsync.plan_sync(book).write()
    cell = openpyxl.load_workbook(book)["Rikishi"]["J2"]
    assert (cell.value, cell.number_format) == (written, style)
    assert sheetsync.plan_sync(book).is_empty


def test_an_empty_cell_takes_the_percent_format_of_its_column(book):
    def type_in(workbook):
        workbook["Rikishi"]["J1"] = "Fatigue"
        workbook["Rikishi"].column_dimensions["J"].number_format = "0%"

    alter(book, type_in)
    sheetsync.plan_sync(book).write()
    assert openpyxl.load_workbook(book)["Rikishi"]["J2"].value == 0.07
    assert sheetsync.plan_sync(book).is_empty


@pytest.mark.parametrize(
    "shikona", ["=1+1", "+SUM(A1)", "007", "1e5", "<b>&amp;", "白鵬 🐉", "a_x0041_b"]
)
def test_users_text_stays_text(tmp_path, shikona):
    book = Sheet(days=1).rikishi("Aoi", id="X").record("X", "o").save(tmp_path / "league.xlsx")
    typed = html.escape(shikona.replace("_x", "_x005F_x")).encode()
    assert repack(book, lambda xml: xml.replace(b">Aoi<", b">%b<" % typed))
    sheetsync.plan_sync(book).write()
    assert sheetsync.plan_sync(book).is_empty
    assert {each.shikona for each in sheetsync.why(book, "X").changes} == {shikona}
    workbook = openpyxl.load_workbook(book)
    assert {
        workbook[tab][at].data_type
        for tab, at in (("History", "C2"), ("Ledger", "E2"), ("Rolls", "B2"))
    } == {"s"}


def test_rows_go_below_the_last_value_in_the_style_of_the_row_above(book):
    sheetsync.plan_sync(book).write()

    def decorate(workbook):
        workbook["Runs"]["A2"].number_format = "000"
        workbook["Runs"]["A900"].number_format = "0.00"

    alter(book, decorate)
    sheetsync.plan_undo(book).write()
    cell = openpyxl.load_workbook(book)["Runs"]["A3"]
    assert (cell.value, cell.number_format) == (2, "000")


def test_old_journals_do_not_pile_up_in_the_file(book):
    for job in (sheetsync.plan_sync, sheetsync.plan_undo) * 3:
        job(book).write()
    tabs = Sheet.load(book).tabs
    records = [
        row[1] for row in tabs["Sheetsync Replay"][1:] + tabs["Sheetsync Spare"][1:] if row[0]
    ]
    assert [row[0] for row in tabs["Sheetsync Replay"] if "Journal" in row[0]] == ["Journal"]
    assert b"".join(parts(book).values()).count(records[0][:12].encode()) == len(records)


def test_a_bounded_number_of_backups_is_kept(book, monkeypatch):
    monkeypatch.setattr(disk, "BACKUPS_KEPT", 3)
    disk.backups_of(book).mkdir()
    (disk.backups_of(book) / "mine.xlsx").touch()
    versions = []
    for job in (sheetsync.plan_sync, sheetsync.plan_undo) * 3:
        versions.append(book.read_bytes())
        receipt = job(book).write()
    *kept, mine = sorted(disk.backups_of(book).glob("*.xlsx"))
    assert [each.read_bytes() for each in kept] == versions[-3:]
    assert (Path(receipt.backup), mine.name) == (kept[-1], "mine.xlsx")
    assert {each.name for each in book.parent.iterdir()} == {"league.xlsx", "league backups"}


def assert_refused(plan, book, message):
    before = book.read_bytes()
    with pytest.raises(sheetsync.StoreError, match=message):
        plan.write()
    assert book.read_bytes() == before
    assert not list(book.parent.rglob("*.tmp"))


def test_a_file_that_changed_since_it_was_read_is_refused(book):
    plan = sheetsync.plan_sync(book)
    put(book, "Rikishi", I2=5)
    assert_refused(plan, book, "has changed since it was read")


def test_a_plan_cannot_be_written_twice(book):
    plan = sheetsync.plan_sync(book)
    plan.write()
    assert_refused(plan, book, "has changed since it was read")


@pytest.mark.parametrize(
    ("marker", "program"), [("~$league.xlsx", "Excel"), (".~lock.league.xlsx#", "LibreOffice")]
)
def test_a_file_that_is_open_is_refused(book, marker, program):
    plan = sheetsync.plan_sync(book)
    book.with_name(marker).touch()
    assert_refused(plan, book, f"is open in {program}")


def test_a_read_only_file_is_refused(book):
    book.chmod(0o444)
    assert_refused(sheetsync.plan_sync(book), book, "is read-only")


def test_a_file_that_another_run_holds_is_refused(book):
    disk.backups_of(book).mkdir()
    with filelock.FileLock(disk.backups_of(book) / ".lock"):
        assert_refused(sheetsync.plan_sync(book), book, "Another sheetsync run")


@pytest.mark.parametrize("successes", [0, 1])
def test_a_full_disk_leaves_the_old_file(book, monkeypatch, successes):
    left = iter(range(successes))

    def fsync(_descriptor):
        if next(left, None) is None:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert_refused(sheetsync.plan_sync(book), book, "No space left")


def test_a_copy_that_reads_back_wrong_never_replaces_the_file(book, monkeypatch):
    content = splicing._content
    monkeypatch.setattr(
        splicing, "_content", lambda style, value: content(style, 1 if value == 4600 else value)
    )
    assert_refused(sheetsync.plan_sync(book), book, "Rikishi I2 did not read back")


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_a_link_stays_a_link_and_a_private_file_private(book):
    link = book.with_name("link.xlsx")
    link.symlink_to(book)
    book.chmod(0o600)
    backup = Path(sheetsync.plan_sync(link).write().backup)
    assert link.is_symlink()
    assert {each.stat().st_mode & 0o777 for each in (book, backup)} == {0o600}
