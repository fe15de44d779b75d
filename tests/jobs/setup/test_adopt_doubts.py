"""Sheets as they are after years of use: each gives the clean result, or says what is in doubt."""

import pytest

import sheetsync
from tests.jobs.setup.test_adopt import adopt, outcome, winner_and_loser
from tests.support.sheet import BASHO, warnings_of
from tests.support.their_way import as_hoshitori, league, relay, renamed, with_one_line

EARLIER, NEXT = "Nagoya 2024", "Kyushu 2024"


def copied(rows):
    return [row[:] for row in rows]


def said(plan):
    return " ".join(map(str, plan.problems))


def with_an_earlier_basho(sheet, name=EARLIER, is_above=True):
    header, *rows = sheet.tabs["Matches"]
    earlier = [[name, *row[1:]] for row in rows]
    sheet.tabs["Matches"] = [header, *earlier, *rows] if is_above else [header, *rows, *earlier]
    return sheet


@pytest.mark.parametrize("name", [EARLIER, "July 2024"])
def test_a_log_with_the_newest_on_top_is_not_paid_twice(name):
    sheet = with_an_earlier_basho(league(), name, is_above=False)
    adopt(sheet, BASHO)
    assert [row["Basho"] for row in sheet.rows("History")[::4]] == [name, BASHO]
    assert "is not paid again" in sheet.errors(basho=name)[0]


def test_the_order_of_undated_basho_is_told():
    plan = adopt(with_an_earlier_basho(league(), "The Cup"), "The Cup")
    assert f"read in the order The Cup and {BASHO}, oldest first" in said(plan)


@pytest.mark.parametrize(
    "name", ["Copy of Aki 2024", "Aki 2024 predictions", "Aki 2024 (2)", "Aki 2024 results"]
)
def test_a_second_grid_of_a_basho_is_no_basho_of_its_own(name):
    sheet = as_hoshitori(league())
    sheet.tabs[name] = copied(sheet.tabs[BASHO])[:-1]
    assert sheetsync.plan_adopt(sheet).preview.moving_in.fought == (BASHO,)
    adopt(sheet)
    assert outcome(sheet) == outcome(league())
    assert "not read" not in said(sheet.plan())


@pytest.mark.parametrize("name", ["RTY Aki 2024", "Aki 2024 (final)", "Scores_Aki 2024"])
def test_the_basho_is_found_within_a_tabs_name(name):
    sheet = as_hoshitori(league(), name=name)
    adopt(sheet)
    assert outcome(sheet) == outcome(league())


def test_a_basho_and_a_day_may_be_merged_down():
    sheet = with_an_earlier_basho(league())
    merged = {(n, 0) for n in range(2, 13) if n != 7} | {(n, 1) for n in range(2, 13, 2)}
    for row, column in merged:
        sheet.tabs["Matches"][row][column] = ""
    sheet.marks["Matches"] = {"merged": merged}
    adopt(sheet, EARLIER)
    ours = with_an_earlier_basho(league())
    adopt(ours, EARLIER)
    assert outcome(sheet) == outcome(ours)
    assert [row["Wins"] for row in sheet.rows("History")] == [
        row["Wins"] for row in ours.rows("History")
    ]


def test_a_basho_named_only_on_its_first_row_stops_the_adoption():
    sheet = with_an_earlier_basho(league())
    for row in sheet.tabs["Matches"][2:7]:
        row[0] = ""
    with pytest.raises(sheetsync.WorkbookError, match="Matches A3: Basho is empty, which means"):
        adopt(sheet, EARLIER)


def test_a_heya_merged_down_the_roster_is_told():
    sheet = league()
    sheet.marks["Rikishi"] = {"merged": {(3, sheet.tabs["Rikishi"][0].index("Heya"))}}
    assert "Heya is merged with another cell in 1 row" in said(adopt(sheet))


def test_an_old_grid_that_cannot_be_read_is_told():
    sheet = as_hoshitori(league())
    sheet.tabs["July"] = [["Who", 1, 2, 3], ["Somebody", "W", "L", "W"]]
    plan = adopt(sheet, EARLIER, corrections=[f"July=Hoshitori:{EARLIER}"])
    assert f"{EARLIER} is left out of History" in said(plan)


def under(groups, sheet):
    header, *rows = sheet.tabs["Rikishi"]
    upper, lower = zip(*(groups.get(name, (name, "")) for name in header), strict=True)
    sheet.tabs["Rikishi"] = [list(upper), list(lower), *rows]
    return sheet


def test_a_group_may_be_headed_current_and_base():
    def with_base(row):
        fatigue = row.pop("Fatigue")
        return row | {"Fatigue": fatigue, "Base Fatigue": 5}

    ours, sheet = (relay(league(), "Rikishi", with_base) for _ in range(2))
    stats = {name: ("", name) for name in ("Shikona", "Rank", "Power", "Balance", "Footwork")}
    adopt(under({**stats, "Fatigue": ("Fatigue", "Current"), "Base Fatigue": ("", "Base")}, sheet))
    assert sheetsync.why(sheet, "Aoi").values == sheetsync.why(ours, "Aoi").values


def test_a_rikishi_in_two_grids_of_one_basho_is_an_error():
    sheet = as_hoshitori(league())
    adopt(sheet)
    sheet.tabs[f"{BASHO} lower divisions"] = copied(sheet.tabs[BASHO][:2])
    assert f"Aoi is in row 2 of {BASHO} too" in sheet.errors()[0]


@pytest.mark.parametrize(("name", "is_read"), [(f"{NEXT} results", True), (f"RTY {NEXT}", False)])
def test_a_new_list_of_bouts_is_read_or_told_of(name, is_read):
    sheet = winner_and_loser(league())
    adopt(sheet, BASHO)
    sheet.basho = NEXT
    sheet.ready()
    sheet.tabs[name] = copied(sheet.tabs[f"{BASHO} results"])
    plan = sheet.plan()
    assert (plan.settled, "This tab is not read" in said(plan)) == (is_read, not is_read)


def test_a_log_for_each_division_is_read_but_a_copy_of_one_is_not():
    sheet = league()
    header, *rows = sheet.tabs.pop("Matches")
    sheet.tabs |= {"Some": [header, rows[0]], "Upper": [header, *rows[:3]]}
    sheet.tabs["Lower"] = [header, *rows[3:]]
    adopt(sheet)
    assert outcome(sheet) == outcome(league())


def test_a_roster_with_other_ranks_than_the_grid_is_told():
    sheet = as_hoshitori(league())
    sheet.edit("Beni", rank="K1e")
    adopt(sheet)
    assert "A3: The roster has other ranks than this hoshitori for Beni (K1e)" in said(sheet.plan())


def test_a_column_that_is_mapped_only_after_a_sync_is_told():
    sheet = renamed(league(), "Rikishi", Kensho="Purse")
    adopt(sheet)
    sheet.sync()
    plan = sheetsync.plan_adopt(sheet, corrections=["Rikishi:Purse=Kensho"])
    assert "whatever those jobs paid into the old column" in said(plan)


def test_an_unfinished_basho_that_is_called_counted_is_told():
    sheet = league()
    del sheet.tabs["Matches"][-2:]
    assert "results only up to day 2" in said(adopt(sheet, BASHO))
    assert "results only" not in said(adopt(league(), BASHO))


@pytest.mark.parametrize(
    "row",
    [
        ["Juryo (paid from here up)"],
        ["LOWER DIVISIONS"],
        ["Average", "", 5.5, 5, 5, 5, 5],
        ["Note: ask before you edit"],
        ["Last updated after day 3"],
    ],
)
def test_a_row_that_is_no_rikishi_is_skipped(row):
    sheet = league()
    sheet.tabs["Rikishi"].insert(3, row)
    assert outcome(sheet) == outcome(league())


def test_a_legend_under_an_old_grid_is_no_rikishi():
    sheet = as_hoshitori(league())
    sheet.tabs[BASHO] += [[], ["", "F is a forfeit"]]
    adopt(sheet, BASHO)
    assert len(sheet.rows("History")) == 4


def test_injuries_may_have_a_minus():
    sheet = league()
    sheet.edit("Beni", injuries="SPI -2")
    sheet.type_in("Matches", 1, east_injuries="POW -2")
    for name in ("Power", "Spirit"):
        sheet.roll("Beni", f"Recovery {name}", result=1)
    adopt(sheet)
    sheet.sync()
    assert sheet["Beni"].injuries == "POW -1, SPI -1"


@pytest.mark.parametrize("has_sides", [False, True])
def test_a_losers_injuries_are_read_or_told_of(has_sides):
    sheet = league() if has_sides else winner_and_loser(league())
    sheet.type_in("Matches" if has_sides else f"{BASHO} results", 1, loser_injuries="Power 2")
    is_told = '"Loser Injuries" is not read' in said(adopt(sheet))
    sheet.sync()
    assert (is_told, sheet["Aoi"].injury_count) == (has_sides, 0 if has_sides else "Power 1")


def test_a_column_of_our_name_whose_values_do_not_fit_is_told():
    sheet = relay(league(), "Rikishi", lambda row: row | {"Kensho": "lots"})
    cause = "most of its cells do not hold the kind of value that Kensho takes"
    assert f'"Kensho" is not read, as {cause}' in said(adopt(sheet))


@pytest.mark.parametrize("old", ["Old roster", "Roster Haru 2024", "Roster (2)"])
def test_of_two_rosters_the_current_one_is_taken(old):
    sheet = league()
    rows = sheet.tabs.pop("Rikishi")
    sheet.tabs |= {old: copied(rows), "Roster Aki 2024": rows}
    before = copied(rows)
    adopt(sheet)
    sheet.sync()
    assert sheet.tabs[old] == before != sheet.tabs["Roster Aki 2024"]


def test_rikishi_is_the_shikona_rather_than_name():
    sheet = relay(league(), "Rikishi", lambda row: {"Name": f"A player of {row['Heya']}", **row})
    adopt(renamed(sheet, "Rikishi", Shikona="Wrestler"))
    assert outcome(sheet) == outcome(league())


def test_a_clean_sheet_has_no_doubts():
    assert warnings_of(adopt(with_one_line(relay(league(), "Rikishi", _unhurt)))) == []


def _unhurt(row):
    return row | {"Injuries": ""}


def with_basho(*names):
    sheet = league()
    header, *rows = sheet.tabs["Matches"]
    sheet.tabs["Matches"] = [header, *([name, *row[1:]] for name in names for row in rows)]
    sheet.begin(names[-1])
    return sheet


@pytest.mark.parametrize("last", ["Hatsu 2024", "Basho 3"])
def test_rows_count_over_names_that_would_put_them_in_another_order(last):
    sheet = with_basho(BASHO, NEXT, last)
    assert "their names do not confirm that" in said(adopt(sheet, last))
    assert [sheet.plan(basho=name).has_errors for name in (BASHO, NEXT, last)] == [True] * 3


@pytest.mark.parametrize(
    ("names", "counted", "message"),
    [
        ((BASHO, "Haru 2024", NEXT, EARLIER), BASHO, "its name says that it came before"),
        (("Hatsu", "Haru", "Hatsu"), "Hatsu", "If it is two basho"),
    ],
)
def test_an_order_that_could_pay_twice_stops_the_adoption(names, counted, message):
    with pytest.raises(sheetsync.WorkbookError, match=message):
        adopt(with_basho(*names), counted)


def test_a_backlog_is_paid_in_turn():
    sheet = with_basho("Natsu 2024", EARLIER, BASHO)
    assert "ready and sync each of the others in turn" in said(adopt(sheet))
    assert f'ready --basho "{EARLIER}"' in sheet.sync().notes[0]
    assert f"This skips {EARLIER}" in said(sheetsync.plan_ready(sheet, BASHO))
    assert "This skips" not in said(sheetsync.plan_ready(sheet, EARLIER))


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [("day", "Settled", "has been synced since"), ("basho", "Aki 24", "There is no basho")],
)
def test_a_slip_in_what_is_counted_pays_nothing_again(setting, value, message):
    sheet = league()
    adopt(sheet, BASHO, day=3)
    sheet.sync()
    sheet.setting(f"Already counted: {setting}", value)
    assert message in sheet.errors()[0]


def test_a_running_basho_among_the_leagues_records_stops_the_adoption():
    sheet = league()
    sheet.tabs["Records"] = [["Basho", "Name", "Rank", "Record"], [BASHO, "Aoi", "Y1e", "1-1"]]
    with pytest.raises(sheetsync.WorkbookError, match="Records A2: Aki 2024 is still to be paid"):
        adopt(sheet, BASHO, day=2)


def test_a_basho_that_was_readied_by_hand_is_not_readied_again():
    sheet = league()
    sheet.basho = NEXT
    sheet.event("Beni", "Reward", "Kensho 500")
    adopt(sheet, NEXT, day=0)
    assert "was readied by hand" in said(sheetsync.plan_ready(sheet, NEXT))
    sheet.bout(1, "Beni", "Daigō")
    assert (sheet.sync().problems, sheet["Beni"].kensho) == ((), 200)
    assert sheet.history("Beni")["Basho"] == BASHO


def test_a_tab_that_is_still_empty_is_no_copy():
    sheet = league()
    header, *rows = sheet.tabs.pop("Matches")
    sheet.tabs |= {"Upper": [header, *rows[:3]], "Lower": [header[:]]}
    adopt(sheet)
    sheet.tabs["Lower"] += rows[3:]
    assert outcome(sheet) == outcome(league())


def test_undo_leaves_no_part_of_a_basho_in_history():
    sheet = league()
    adopt(sheet, BASHO)
    sheet.type_in("History", 2, prizes="Yusho")
    assert "All its rows stay" in said(sheet.undo())
    assert len(sheet.rows("History")) == 4


def test_a_new_roster_tab_is_told_of():
    sheet = renamed(league(), "Rikishi", f"{BASHO} roster")
    adopt(sheet, BASHO)
    sheet.tabs[f"{NEXT} roster"] = copied(sheet.tabs[f"{BASHO} roster"])
    assert f"{NEXT} roster: This tab is not read" in said(sheetsync.plan_ready(sheet, NEXT))
