"""A league's workbook, with each of the oddities that other programs leave in one."""

import re
import zipfile

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import DataBarRule
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from tests.support.parts import parts, repack

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
BAGS = "http://schemas.microsoft.com/office/spreadsheetml/2022/featurepropertybag"
LINKS, TYPES, STYLES = "workbook.xml.rels", "Content_Types", "styles.xml"


def alter(book, change):
    workbook = openpyxl.load_workbook(book)
    change(workbook)
    workbook.save(book)


def _replace(book, only, pattern, new):
    assert repack(book, lambda xml: re.sub(pattern, new, xml.decode()).encode(), only)


def _save(book, members):
    with zipfile.ZipFile(book, "w") as package:
        for name, xml in members.items():
            package.writestr(name, xml)


def checkboxes(book):
    """Excel keeps them in an extension of the cell's style, which points to a part of its own."""
    alter(book, lambda workbook: workbook.create_sheet("Chores").append([True, False]))
    _replace(book, "worksheets/", ' t="b"', ' s="1" t="b"')
    style = (
        '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"><extLst>'
        f'<ext uri="{{C7286773-470A-42A8-96C5-96B5CB345126}}" xmlns:xfpb="{BAGS}">'
        '<xfpb:xfComplement i="0"/></ext></extLst></xf>'
    )
    _replace(
        book, STYLES, '<cellXfs count="1">(.*)(?=</cellXfs>)', rf'<cellXfs count="2">\1{style}'
    )
    part, kind = "featurePropertyBag/featurePropertyBag.xml", "ms-excel.featurepropertybag+xml"
    link = "http://schemas.microsoft.com/office/2022/11/relationships/FeaturePropertyBag"
    _replace(book, LINKS, "(?=</R)", f'<Relationship Id="rId90" Type="{link}" Target="{part}"/>')
    override = f'<Override PartName="/xl/{part}" ContentType="application/vnd.{kind}"/>'
    _replace(book, TYPES, "(?=</Types>)", override)
    bags = f'<FeaturePropertyBags xmlns="{BAGS}"><bag type="Checkbox"/></FeaturePropertyBags>'
    _save(book, parts(book) | {f"xl/{part}": bags})


def a_chart_tab(book):
    def add(workbook):
        chart = BarChart()
        chart.add_data(Reference(workbook["Rikishi"], 3, 2, 3, 3))
        workbook.create_chartsheet("Form", 0).add_chart(chart)

    alter(book, add)


def decorations(book):
    def add(workbook):
        roster = workbook["Rikishi"]
        roster["B2"].comment = Comment("Keep me", "A gyoji")
        roster["A2"].hyperlink = "https://example.org/aoi"
        roster.add_table(Table(displayName="Roster", ref="A1:I3"))
        roster.add_data_validation(DataValidation("whole", "0", sqref="I2:I9", operator="equal"))
        bar = DataBarRule(start_type="min", end_type="max", color="638EC6")
        roster.conditional_formatting.add("I2:I9", bar)
        roster.print_title_rows = "1:1"
        workbook["Matches"].auto_filter.ref = workbook["Matches"].dimensions

    alter(book, add)


def a_red_word(book):
    def add(workbook):
        word = TextBlock(InlineFont(color="FFFF0000"), "late")
        workbook["Settings"]["D1"] = CellRichText("Beni was ", word)

    alter(book, add)


def an_empty_tab_of_ours(book):
    def add(workbook):
        tab = workbook.create_sheet("Ledger")
        tab.column_dimensions.group("B", "Z")
        tab.oddHeader.center.text = "Accounts"

    alter(book, add)


def bare_styles(book):
    _replace(book, STYLES, "(?s).+", f'<styleSheet xmlns="{MAIN}"/>')


def no_styles(book):
    _replace(book, LINKS, "<Relationship [^>]*styles[^>]*>", "")
    _replace(book, TYPES, "<Override [^>]*styles[^>]*>", "")
    _save(book, {name: xml for name, xml in parts(book).items() if STYLES not in name})


def no_view(book):
    _replace(book, "workbook.xml$", "<bookViews>.*</bookViews>", "")
    _replace(book, "worksheets/", "<sheetViews>.*</sheetViews>", "")


def the_highest_tab_id(book):
    _replace(book, "workbook.xml$", 'sheetId="1"', 'sheetId="65534"')


def odd_part_names(book):
    """The zip spells them otherwise than the links do."""
    spelling = {
        "xl/styles.xml": "xl/Styles.xml",
        "xl/worksheets/sheet1.xml": "xl/WorkSheets/Sheet1.xml",
    }
    _save(book, {spelling.get(name, name): xml for name, xml in parts(book).items()})


def zipped_on_a_mac(book):
    twins = {"__MACOSX/" + re.sub("([^/]+)$", r"._\1", name): b"\0\5\26\7" for name in parts(book)}
    _save(book, parts(book) | twins)


ODDITIES = (
    *(checkboxes, a_chart_tab, decorations, a_red_word, an_empty_tab_of_ours, bare_styles),
    *(no_styles, no_view, the_highest_tab_id, odd_part_names, zipped_on_a_mac),
)


def dates_by_default(book):
    """As when the Normal style has been given a date's format."""
    _replace(book, STYLES, '<xf numFmtId="0"', '<xf numFmtId="14"')


def built_in_formats_redefined(book):
    """Some libraries number their own formats from 0, which is General's number."""
    own = '<numFmt numFmtId="0" formatCode="dd.mm.yy"/><numFmt numFmtId="49" formatCode="0%"/>'
    own += '<numFmt numFmtId="164" formatCode="0.0"/>'
    _replace(book, STYLES, "<numFmts[^>]*/>", f'<numFmts count="3">{own}</numFmts>')
