"""The report reads its years of rows a column at a time, and must find what any job would."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sheetsync
from sheetsync.league.problem import Problems
from sheetsync.workbook.grid import Grid
from sheetsync.workbook.reading.by_column import by_column
from sheetsync.workbook.reading.header import Naming
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.table import Table
from sheetsync.workbook.tabs import history, ledger, matches
from tests.support.reporting import settled, seven
from tests.support.sheet import warnings_of

LAYOUTS = [
    (matches.TAB, ["Basho", "Day", "East", "West", "Winner", "Kimarite"]),
    (matches.TAB, ["Day", "Winner", "Loser", "Ours", "Basho", "Rounds"]),
    (history.TAB, ["Basho", "Shikona", "Rank", "Record", "Prizes", "ID"]),
    (ledger.TAB, ["Run", "Shikona", "Field", "Old", "New", "Basho"]),
]
VALUES = st.sampled_from(
    [
        *("", "-", " ", "#REF!", "9" * 2001, True, False, 1, 1.0, 1.5),
        *("Aki 2024", "aki2024", "Aoi", "Beni", "East Maegashira 1", "9-6", "Yusho", "Playoff"),
        *("Total", "Juryo", "Day", "East", "Winner", "Shikona"),
    ]
)
PLACES = st.frozensets(st.tuples(st.integers(1, 8), st.integers(0, 5)), max_size=6)


def all_that_is_read(tab, grid, naming, way):
    problems = Problems()
    source = way(Table(Page(tab, grid, problems, naming)))
    rows = [
        (row.number, [(repr(row.raw(each)), row[each]) for each in tab.columns], row.faulty)
        for row in source
    ]
    of_aki = [row.number for row in source.rows_of("Aki 2024", with_unnamed=True)]
    return rows, of_aki, source.basho_names, list(problems)


@given(
    layout=st.sampled_from(LAYOUTS),
    rows=st.lists(st.lists(VALUES, max_size=6), max_size=8),
    merged=PLACES,
    formulas=PLACES,
    naming=st.sampled_from([None, Naming(), Naming(basho="Aki 2024")]),
)
def test_rows_and_faults_are_those_of_reading_row_by_row(layout, rows, merged, formulas, naming):
    tab, header = layout
    rows = [header, *rows, header[:4]]
    with_no_result = {place for place in formulas if Grid("", rows).value(*place) == ""}
    grid = Grid(tab.name, rows, merged=merged, uncalculated=with_no_result)
    by_row = all_that_is_read(tab, grid, naming, lambda table: table)
    assert all_that_is_read(tab, grid, naming, by_column) == by_row


def test_a_fault_that_recurs_in_the_ledger_is_told_of_at_each_cell(tmp_path):
    sheet = settled(seven())
    sheet.type_in("Ledger", 1, why="#REF!")
    sheet.type_in("Ledger", 3, why="#REF!")
    report = sheetsync.report(sheet.save(tmp_path / "league.xlsx"), tmp_path / "report")
    assert [each.partition(":")[0] for each in warnings_of(report)] == ["Ledger J2", "Ledger J4"]


def test_an_old_cell_past_the_limit_of_length_is_refused(tmp_path, monkeypatch):
    book = settled(seven()).save(tmp_path / "league.xlsx")
    workbook = openpyxl.load_workbook(book)
    for number in range(100):  # Far from the header and the last row, which every job reads.
        workbook["Ledger"].append([1, "", "", "", "Aoi", "Focus", 1, 2, "", "x" * 100 * number])
    workbook["Ledger"].append([1, "", "", "", "Aoi", "Focus"])
    workbook.save(book)
    monkeypatch.setattr("sheetsync.league.limits.TEXT_LENGTH", 9850)
    with pytest.raises(sheetsync.StoreError, match=r"Ledger J\d+ has more than 9,850 characters"):
        sheetsync.report(book, tmp_path / "report")
