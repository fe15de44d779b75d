"""Every cell parser there is gives a value or a problem with its address."""

import gc
import importlib
import pkgutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sheetsync
from sheetsync.league import limits
from sheetsync.league.problem import Problems
from sheetsync.league.settings import Setting
from sheetsync.workbook import event_kinds, master
from sheetsync.workbook.grid import Grid
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import events
from sheetsync.workbook.tabs import settings as settings_tab
from sheetsync.workbook.values import cells

WORDS = (
    *(
        "Power",
        "Kensho",
        "Rank",
        "Day",
        "wins",
        "Playoff",
        "and",
        "M",
        "x",
        "e",
        "GMT",
        "{shikona}",
    ),
    *("3", "0", "000", "²", "٣", "1e999", "9" * 30, "9/1/2019", "12:30", "横綱"),
    *" \n,;:=.%+-/#([{",
)
any_cell = st.one_of(
    st.text(max_size=12),
    st.lists(st.sampled_from(WORDS), max_size=6).map("".join),
    st.floats(),
    st.integers(),
    st.booleans(),
    st.dates(),
    st.datetimes(),
    st.times(),
    st.timedeltas(),
)


def all_parsers():
    """Of every column, setting and event that any module declares, each with one of its names."""
    for module in pkgutil.walk_packages(sheetsync.__path__, "sheetsync."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    declared = (each for each in gc.get_objects() if type(each) in (Column, event_kinds.Kind))
    return {each.parse: str(each.name) for each in declared}


@pytest.fixture(scope="module")
def parsers():
    return all_parsers()


def row_with(value):
    problems = Problems()
    grid = Grid("Events", [["Shikona", "Event", "Value"], ["Aoi", "", value]])
    [row] = master.MasterSheet({"Events": grid}, problems)[events.TAB]
    return row, problems


def test_every_setting_that_is_declared_has_a_line_in_the_tab(parsers):
    declared = {each.name for each in gc.get_objects() if type(each) is Setting}
    assert "Kensho per kinboshi" in declared
    assert (
        declared - {each.name for each in (*settings_tab.LINES, *settings_tab.MOVING_IN)} == set()
    )


def test_the_search_finds_columns_settings_and_events(parsers):
    columns = [column for tab in master.TABS for column in tab.columns]
    known = (*columns, *settings_tab.LINES, *event_kinds.FOR_READY, *event_kinds.FOR_SYNC)
    assert {each.parse for each in known} <= parsers.keys()


@settings(max_examples=300)
@given(any_cell)
def test_any_cell_gives_a_value_or_a_problem_with_its_address(parsers, value):
    row, problems = row_with(value)
    for parse, name in parsers.items():
        row.read(events.VALUE, parse, None, name)
    assert {(each.tab, each.cell) for each in problems} <= {("Events", "C2")}


def test_only_plain_text_may_be_long(parsers):
    """So a pattern that backtracks is never given enough to take long over."""
    for parse, name in parsers.items():
        row, problems = row_with("(" * (limits.PARSED_LENGTH + 1))
        row.read(events.VALUE, parse, None, name)
        refused = [each.cell for each in problems if "2,000 characters at most" in each.message]
        assert refused == ([] if parse is cells.text else ["C2"]), name


def test_text_at_the_limit_is_read():
    row, problems = row_with("Power 1".ljust(limits.PARSED_LENGTH))
    assert (row.read(events.VALUE, cells.attribute_list, None).power, list(problems)) == (1, [])
