"""What Excel, Google and LibreOffice leave in a file, and what Excel would call damage."""

import posixpath
import re
import zipfile
from collections import Counter
from datetime import datetime
from xml.etree import ElementTree

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.worksheet.table import Table

import sheetsync
from sheetsync.stores.xlsx import formulas
from sheetsync.workbook.grid import Heading, TabEdit
from tests.stores.xlsx.test_xlsx import assert_refused, put
from tests.stores.xlsx.test_xlsx_spellings import write
from tests.support.foreign import alter
from tests.support.parts import parts, repack
from tests.support.sheet import Sheet


def assert_sound(book):
    """Each part has one type, each link a part, and each set of cells or notes one owner."""
    found = parts(book)
    types = [each.attrib for each in ElementTree.fromstring(found.pop("[Content_Types].xml"))]
    named = [each["PartName"][1:] for each in types if "PartName" in each]
    assert sorted(named) == sorted(found.keys() & named)
    endings = {each.get("Extension") for each in types} - {"xml"}
    assert all(name in named or name.rpartition(".")[2] in endings for name in found)
    linked = Counter(
        posixpath.normpath(posixpath.join("/", name, "../..", link.get("Target")))[1:]
        for name in found
        if name.endswith(".rels")
        for link in ElementTree.fromstring(found[name])
    )
    assert linked.keys() <= found.keys()
    assert set(linked.values()) == {1}


def notes_of(book):
    return {
        (tab.title, cell.coordinate): cell.comment.text
        for tab in openpyxl.load_workbook(book)
        for row in tab.iter_rows()
        for cell in row
        if cell.comment
    }


def note(workbook):
    workbook["Rikishi"]["B2"].comment = Comment("Keep me", "A gyoji")


def rename_parts(book, old, new):
    renamed = {
        name.replace(old, new): xml.replace(old.encode(), new.encode())
        for name, xml in parts(book).items()
    }
    with zipfile.ZipFile(book, "w") as package:
        for name, xml in renamed.items():
            package.writestr(name, xml)


@pytest.mark.parametrize("numbers", [None, (1, 2), (3, 1), (2, 4)])
def test_new_tabs_get_notes_of_their_own_however_others_are_numbered(book, request, numbers):
    alter(book, note)
    if numbers:
        rename_parts(book, "comments/comment1.xml", f"comments{numbers[0]}.xml")
        rename_parts(book, "commentsDrawing1.vml", f"vmlDrawing{numbers[1]}.vml")
    else:  # It numbers them by their tab.
        book = request.getfixturevalue("libreoffice")(book)
    before = parts(book)
    sheetsync.plan_sync(book).write()
    assert_sound(book)
    notes = notes_of(book)
    assert [place for place in notes if place[0] == "Rikishi"] == [("Rikishi", "B2")]
    assert (notes["Rikishi", "B2"], notes["Ledger", "A1"][:17]) == ("Keep me", "The run's number.")
    changed = {name for name, xml in parts(book).items() if before.get(name, xml) != xml}
    assert all(re.search(r"Content_Types|workbook|styles|sheet2\.xml$", name) for name in changed)


def test_a_new_tab_never_takes_the_part_of_another(book):
    rename_parts(book, "sheet1.xml", "sheet4.xml")
    before = parts(book)["xl/worksheets/sheet4.xml"]
    sheetsync.plan_sync(book).write()
    assert_sound(book)
    assert parts(book)["xl/worksheets/sheet4.xml"] == before


def test_a_tab_that_was_cleared_gets_its_headings_back_and_no_second_notes(book):
    def clear(workbook):
        for row in workbook["Rolls"].iter_rows():
            for cell in row:
                cell.value = None

    sheetsync.plan_sync(book).write()
    rolls, notes = Sheet.load(book).rows("Rolls"), notes_of(book)
    sheetsync.plan_undo(book).write()
    alter(book, clear)
    dropdowns = openpyxl.load_workbook(book)["Rolls"].data_validations
    sheetsync.plan_repair(book, accept=True).write()
    sheetsync.plan_sync(book).write()
    assert_sound(book)
    assert (Sheet.load(book).rows("Rolls"), notes_of(book)) == (rolls, notes)
    assert openpyxl.load_workbook(book)["Rolls"].data_validations == dropdowns


def test_googles_filter_and_its_views_grow_and_so_does_their_hidden_name(book):
    def filter_(workbook):
        workbook["Rikishi"].auto_filter.ref = "A1:I3"
        workbook["Rikishi"].title = "Jo's & co"

    alter(book, filter_)
    own = b'<autoFilter ref="$A$1:$I$3"/>'
    views = b'<customSheetViews><customSheetView filter="1">%b</customSheetView></customSheetViews>'
    assert repack(book, lambda xml: re.sub(rb"<autoFilter [^>]*>", own + views % own, xml))
    write(book, TabEdit("Jo's & co", headings={9: Heading("ID")}, appended=[{0: "Chiyo"}]))
    after = parts(book)
    assert after["xl/worksheets/sheet2.xml"].count(b'<autoFilter ref="A1:J4"') == 2
    assert b"!$A$1:$J$4<" in after["xl/workbook.xml"]


def test_a_number_never_becomes_a_date_nor_a_new_one_a_percentage(book, libreoffice):
    def format_(workbook):
        for at, shape in {"J2": "d-mmm", "C3": "d-mmm", "D3": "0%", "E3": "0.0"}.items():
            workbook["Rikishi"][at].number_format = shape
        workbook["Rikishi"].column_dimensions["D"].number_format = "0%"

    alter(book, format_)
    write(book, TabEdit("Rikishi", cells={(1, 9): 7}, appended=[{2: 7, 3: 7, 4: 7}]))
    for path in (book, libreoffice(book)):
        roster = openpyxl.load_workbook(path)["Rikishi"]
        found = [(roster[at].value, roster[at].number_format) for at in ("J2", "C4", "D4", "E4")]
        assert found == [*[(7, "General")] * 3, (7, "0.0")]


def test_a_date_from_another_file_is_copied_as_text(book):
    write(book, TabEdit("Matches", appended=[{0: datetime(2024, 9, 8, 18, 30)}]))
    assert Sheet.load(book).tabs["Matches"][-1][0] == "2024-09-08 18:30:00"


@pytest.mark.parametrize(
    ("merges", "first"), [(["A5:C6", "B8:B9"], 10), (["D4:E9"], 4), (["A6:C6"], 4)]
)
def test_new_rows_are_never_hidden_under_a_merge(book, merges, first):
    alter(book, lambda workbook: list(map(workbook["Rikishi"].merge_cells, merges)))
    write(book, TabEdit("Rikishi", appended=[{0: "Chiyo", 1: "J1e"}, {0: "Daigo", 1: "J2e"}]))
    found = [row[:2] for row in Sheet.load(book).tabs["Rikishi"][first - 1 : first + 1]]
    assert found == [["Chiyo", "J1e"], ["Daigo", "J2e"]]


def with_result(book, formula, result):
    put(book, "Settings", D1=formula)
    assert repack(book, lambda xml: re.sub(rb"</f><v ?/>", b"</f><v>%d</v>" % result, xml))


def test_formulas_are_refreshed_in_a_file_with_excels_extensions(book):
    with_result(book, '=IFERROR(SUM(Rikishi!I2:I3),"none (yet)")', 1000)
    ours = b"""<extLst><ext uri="{79F54976-1DA5-4618-B147-4CDE4B953A38}"
        xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"
        ><x14:workbookPr defaultImageDpi="32767"/></ext></extLst></workbook>"""
    assert repack(book, lambda xml: xml.replace(b"</workbook>", ours))
    assert sheetsync.plan_sync(book).write().notes == ()
    assert Sheet.load(book).tabs["Settings"][0][3] == 5800
    assert b"defaultImageDpi" in parts(book)["xl/workbook.xml"]


@pytest.mark.parametrize(
    "formula",
    [
        '=IFERROR(GETPIVOTDATA("Kensho",Rikishi!F1),0)',
        '=IFERROR(__xludf.DUMMYFUNCTION("QUERY(Rikishi!A1)"),0)',
    ],
)
def test_a_result_is_kept_where_iferror_would_hide_an_unknown_function(book, formula):
    with_result(book, formula, 77)
    assert sheetsync.plan_sync(book).write().notes == (formulas.STALE,)
    assert Sheet.load(book).tabs["Settings"][0][3] == 77


def test_shared_formulas_their_chain_and_a_table_outlive_new_tabs(book):
    def decorate(workbook):
        workbook["Rikishi"]["J1"], workbook["Rikishi"]["J2"] = "Double", "=I2*2"
        workbook["Rikishi"]["J3"] = "=I3*2"
        workbook["Rikishi"].add_table(Table(displayName="Roster", ref="A1:J3"))

    alter(book, decorate)
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.calcChain+xml"
    link = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/calcChain"
    for old, new, only in (
        ("<f>I2*2</f>", '<f t="shared" ref="J2:J3" si="0">I2*2</f>', ""),
        ("<f>I3*2</f>", '<f t="shared" si="0"/>', ""),
        ("</Types>", f'<Override PartName="/xl/calcChain.xml" ContentType="{kind}"/></Types>', ""),
        ("</R", f'<Relationship Id="rId99" Type="{link}" Target="calcChain.xml"/></R', "workbook"),
    ):
        assert repack(book, lambda xml, a=old, b=new: xml.replace(a.encode(), b.encode()), only)
    chain = (
        b'<calcChain xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        b'<c r="J2" i="2"/><c r="J3"/></calcChain>'
    )
    with zipfile.ZipFile(book, "a") as package:
        package.writestr("xl/calcChain.xml", chain)
    assert sheetsync.plan_sync(book).write().notes == ()
    assert_sound(book)
    assert parts(book)["xl/calcChain.xml"] == chain
    assert openpyxl.load_workbook(book)["Rikishi"]["J3"].value == "=I3*2"
    assert [row["Double"] for row in Sheet.load(book).rows("Rikishi")] == [9200, 2400]


def strict(xml):
    for usual, own in (
        (b"spreadsheetml/2006/main", b"spreadsheetml/main"),
        (b"officeDocument/2006/relationships", b"officeDocument/relationships"),
    ):
        xml = xml.replace(b"schemas.openxmlformats.org/" + usual, b"purl.oclc.org/ooxml/" + own)
    return xml


def with_macros(xml):
    usual = b"openxmlformats-officedocument.spreadsheetml.sheet.main"
    return xml.replace(usual, b"ms-excel.sheet.macroEnabled.main")


@pytest.mark.parametrize(
    ("change", "name", "cause"),
    [(strict, "league.xlsx", "Strict Open XML"), (with_macros, "league.xlsm", "with macros")],
)
def test_other_kinds_of_workbook_are_read_but_never_written_or_mirrored(book, change, name, cause):
    assert repack(book, change)
    book = book.replace(book.with_name(name))
    assert_refused(sheetsync.plan_sync(book), book, "save it as an Excel Workbook")
    with pytest.raises(sheetsync.StoreError, match=cause):
        sheetsync.mirror(book, book.with_name("copy.xlsx"))


def test_a_chart_that_has_the_name_of_a_tab_of_ours_is_named(book):
    def decorate(workbook):
        chart = BarChart()
        chart.add_data(Reference(workbook["Rikishi"], 3, 2, 3, 3))
        workbook.create_chartsheet("Ledger").add_chart(chart)

    alter(book, decorate)
    assert_refused(sheetsync.plan_sync(book), book, "The tab Ledger of league.xlsx is a chart")
