"""A league's own sheet, with how it would be read."""

import pytest

from sheetsync.app import League
from sheetsync.app.moving_in import HowItReads, latest_corrections
from tests.jobs.setup.test_adopt import other_names
from tests.support import layouts
from tests.support.sheet import Sheet
from tests.support.their_way import league


def columns_of(read):
    return [(t, c) for t in read.tabs for table in t.tables for c in table.columns if c.heading]


@pytest.mark.parametrize("name", list(layouts.LAYOUTS)[::6])
def test_a_layout_is_shown_both_ways_with_no_typed_correction_asked_for(name, tmp_path):
    book = layouts.Book()
    layouts.LAYOUTS[name](book, layouts.League())
    theirs = League(book.save(tmp_path / "theirs.xlsx"))
    in_place, moved = theirs.ask(HowItReads()), theirs.ask(HowItReads(into_a_new_sheet=True))
    assert not moved.has_errors
    tables = [table for tab in moved.tabs for table in tab.tables if table.means == "Rikishi"]
    names = {
        row[[each.means for each in table.columns].index("Shikona")].text
        for table in tables
        for row in table.rows
    }
    assert any(
        each.name.casefold() in " ".join(names).casefold() for each in layouts.League().rikishi
    )
    assert "give the correction" not in repr((in_place, moved))


@pytest.mark.parametrize("is_new", [False, True])
def test_a_fault_is_beside_its_column_with_its_rikishi_and_its_row(is_new):
    sheet = league()
    last = sheet.rows("Rikishi")[-1]["Shikona"]
    sheet.edit(last, focus="lots")
    theirs = League(other_names(sheet))
    read = theirs.ask(HowItReads(is_new))
    [(tab, column)] = ((t, c) for t, c in columns_of(read) if c.means == "Focus")
    assert [(each.level, each.about) for each in column.doubts] == [("error", last)]
    assert [cell.text for row in tab.tables[0].rows for cell in row if cell.level] == ["lots"]

    corrected = theirs.ask(HowItReads(is_new, (tab.correction("", column.heading),)))
    assert (read.has_errors, corrected.has_errors) == (True, False)


def test_the_last_word_on_a_column_counts_and_a_tab_of_another_kind_starts_afresh():
    said = ["Log:Who=East", "", "Roster:FP=TP", "nonsense", "roster:fp=Focus", "Log=History"]
    assert latest_corrections(said) == ("roster:fp=Focus", "Log=History")


def test_a_tab_with_no_known_heading_is_named_one_column_at_a_time():
    ours = ("Shikona", "Rank", "Power", "Balance", "Footwork", "Technique", "Spirit")
    headings = ("Who: really?", "Standing", "Oomph", "Poise=1", "Feet", "Craft", "Heart")
    sheet = Sheet()
    rows = [[name, f"M{n}e", 3, 3, 3, 3, 3] for n, name in enumerate(("Aoi", "Beni", "Cha"), 1)]
    sheet.tabs = {"Folk: all": [["Our lot"], list(headings), *rows]}
    theirs = League(sheet)
    [tab] = theirs.ask(HowItReads(True)).tabs
    said = (tab.correction("Rikishi"),)
    for heading, means in zip(headings, ours, strict=True):
        read = theirs.ask(HowItReads(True, said))
        assert heading in [column.heading for _, column in columns_of(read)]
        said += (tab.correction(means, heading),)
    read = theirs.ask(HowItReads(True, said))
    assert (read.has_errors, tuple(column.means for _, column in columns_of(read))) == (False, ours)


def test_a_tab_that_is_said_to_be_what_it_is_not_is_a_fault_before_any_question():
    sheet = other_names(league())
    sheet.tabs["Dues"] = [["Date", "Paid"], ["May", 3]]
    read = League(sheet).ask(HowItReads(corrections=("Dues=Events",)))
    [dues] = (each for each in read.tabs if each.name == "Dues")
    assert (read.has_errors, "History" in dues.choices) == (True, True)
    assert "Choose it over the column" in dues.doubts[0].message
