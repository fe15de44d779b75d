"""One suite for both stores."""

from datetime import datetime

import openpyxl
import pytest

import sheetsync
from sheetsync.stores.opening import open_store
from sheetsync.workbook.grid import Extent, Heading, TabEdit
from sheetsync.workbook.writing.reliance import Use
from tests.support.sheet import BASHO, Sheet
from tests.support.stand_in.spreadsheet import entered

AWKWARD = [
    "007",
    "=1+1",
    "+",
    "-",
    "7e30",
    "Infinity",
    "1,5",
    "'quoted",
    "2024-01-02",
    "白鵬 🐉",
    2**40,
    0.35,
    True,
]


class OnDisk:
    def __init__(self, folder):
        self.book = folder / "league.xlsx"

    def hold(self, sheet):
        return sheet.save(self.book)

    def contents(self):
        return Sheet.load(self.book)

    def type_in(self, tab, row, column, value, percent=False):
        workbook = openpyxl.load_workbook(self.book)
        workbook[tab].cell(row + 1, column + 1, value).number_format = (
            "0%" if percent else "General"
        )
        workbook.save(self.book)


class InGoogle:
    def __init__(self, google):
        self.google = google

    def hold(self, sheet):
        return self.google.host(sheet)

    def contents(self):
        return self.google.books["master"].as_a_sheet()

    def type_in(self, tab, row, column, value, percent=False):
        shape = {"userEnteredFormat": {"numberFormat": {"type": "PERCENT"}}} if percent else {}
        self.google.books["master"][tab].cells[row, column] = entered(value) | shape


@pytest.fixture(params=["xlsx", "google"])
def home(request, tmp_path):
    return (
        OnDisk(tmp_path) if request.param == "xlsx" else InGoogle(request.getfixturevalue("google"))
    )


def opened(home, **tabs):
    sheet = Sheet()
    sheet.tabs = tabs
    store = open_store(home.hold(sheet))
    return store, store.read(None)


def test_a_grid_keeps_its_places_and_types(home):
    _, base = opened(home, Tab=[[], ["", "007", 7, datetime(2024, 9, 8, 18, 30), True]])
    assert [base.book["Tab"].value(1, at) for at in range(6)] == [
        "",
        "007",
        7,
        datetime(2024, 9, 8, 18, 30),
        True,
        "",
    ]


def test_only_what_is_wanted_is_read(home):
    rows = [[number] for number in range(1, 100)]
    store, _ = opened(home, All=rows, Head=rows, Ours=rows)
    extents = {"All": Extent.EVERYTHING, "Head": Extent.HEADER, "Ours": Extent.NOTHING}
    assert {
        name: len(grid.rows)
        for name, grid in store.read(lambda name, _: extents[name]).book.items()
    } == {
        "All": 99,
        "Head": 50,
        "Ours": 0,
    }


def test_a_batch_sets_clears_appends_and_adds_and_text_stays_text(home):
    store, base = opened(home, Tab=[["A", "B"], [1, "gone"], ["kept", 2]])
    line = dict(enumerate(AWKWARD))
    headings = {at: Heading(f"H{at}") for at in line}
    old = TabEdit(
        "Tab",
        headings={2: Heading("C")},
        cells={(1, 0): 5, (1, 1): "", (2, 2): "new"},
        appended=[{1: "gap"}, {0: 9}],
    )
    store.write(
        base, [old, TabEdit("Jo's tab", is_new=True, headings=headings, appended=[line])], {}
    )
    found = home.contents()
    assert [tuple(row.values()) for row in found.rows("Tab")] == [
        (5, "", ""),
        ("kept", 2, "new"),
        ("", "gap", ""),
        (9, "", ""),
    ]
    assert [(type(each), each) for each in found.tabs["Jo's tab"][1]] == [
        (type(each), each) for each in AWKWARD
    ]


@pytest.mark.parametrize("height", [3, 50, 51, 1500])
def test_rows_go_below_a_tab_of_which_only_the_header_was_read(home, height):
    store, _ = opened(home, Log=[[number] for number in range(height)])
    base = store.read(lambda *_: Extent.HEADER)
    store.write(base, [TabEdit("Log", appended=[{0: "last"}] * 6)], {})
    assert home.contents().tabs["Log"][height - 1 :] == [[height - 1], *[["last"]] * 6]


def test_nothing_is_written_after_a_change_to_what_was_used(home):
    store, base = opened(home, Used=[["A"], [1]], Target=[["A"], [1]])
    home.type_in("Used", 1, 0, 2)
    with pytest.raises(sheetsync.StoreError, match="has changed since it was read"):
        store.write(base, [TabEdit("Target", cells={(1, 0): 5})], {"Used": Use()})
    assert home.contents().tabs["Target"][1] == [1]


def test_of_two_runs_planned_together_only_one_is_written(home, small):
    book = home.hold(small)
    first, second = sheetsync.plan_sync(book), sheetsync.plan_sync(book)
    first.write()
    with pytest.raises(sheetsync.StoreError, match="has changed since it was read"):
        second.write()
    assert len(home.contents().rows("Runs")) == 1


def test_sync_edit_rerun_why_and_undo_end_as_they_do_in_memory(home, small):
    small.edit("Aoi", fatigue=30)
    book = home.hold(small)
    home.type_in("Rikishi", 1, 9, 0.3, percent=True)
    for job, in_memory in ((sheetsync.plan_sync, small.sync),) * 2 + (
        (sheetsync.plan_undo, small.undo),
    ):
        plan = job(book)
        plan.write()
        assert plan.changes == in_memory().changes
        assert home.contents()["Aoi"].fatigue == small["Aoi"].fatigue / 100
        assert home.contents().rows("History") == small.rows("History")
        assert sheetsync.why(book, "Aoi").changes == sheetsync.why(small, "Aoi").changes
        kensho = small["Beni"].kensho + 5
        small.edit("Beni", kensho=kensho)
        home.type_in("Rikishi", 2, 8, kensho)


def test_a_mirror_rehearses_what_the_original_would_do(home, small, tmp_path):
    small.sign_up("Aoi", timestamp=datetime(2024, 9, 1, 8))
    small.edit("Aoi", fatigue=30)
    book, copy = home.hold(small), tmp_path / "copy.xlsx"
    home.type_in("Rikishi", 1, 9, 0.3, percent=True)
    sheetsync.mirror(book, copy)
    assert sheetsync.plan_sync(copy).changes == sheetsync.plan_sync(book).changes != ()
    sheetsync.plan_sync(book).write()
    sheetsync.mirror(book, copy)
    assert sheetsync.plan_sync(copy).is_empty
    assert sheetsync.plan_undo(copy).changes == sheetsync.plan_undo(book).changes != ()


def test_init_lays_out_an_empty_workbook(home):
    sheet = Sheet()
    sheet.tabs = {"Sheet1": []}
    book = home.hold(sheet)
    sheetsync.plan_init(book, basho=BASHO).write()
    assert sheetsync.plan_init(book).is_empty
    checked = sheetsync.check(book)
    assert (checked.basho, [each.message for each in checked.problems]) == (
        BASHO,
        ["The roster is empty."],
    )
