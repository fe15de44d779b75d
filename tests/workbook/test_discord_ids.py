"""The roster's Discord ID column, through all that can happen to a sheet."""

import pytest

import sheetsync
from sheetsync.app import League
from sheetsync.app.discord import MembershipOf
from tests.support.sheet import Sheet, warnings_of

USER = 123456789012345678
NAMES = ("Aoi", "Beni", "Chiyo", "Daichi")
EVERYONE = {name: USER + number for number, name in enumerate(NAMES)}


def players(book):
    return {each.shikona: each.user for each in League(book).ask(MembershipOf()).members}


def of_discord(plan):
    return [each for each in warnings_of(plan) if "Discord" in each]


@pytest.fixture
def claimed():
    sheet = Sheet(days=3)
    for number, name in enumerate(NAMES, 1):
        sheet.rikishi(name, f"M{number}e", discord_id=str(EVERYONE[name])).record(name, "o")
    sheet.sync()
    return sheet


def column_of(sheet):
    return sheet.tabs["Rikishi"][0].index("Discord ID")


@pytest.mark.parametrize(
    "typed", [f"{USER}", f" <@{USER}> ", f"<@!{USER}>", f"'{USER}", "1234 5678 9012 3456 78"]
)
def test_an_id_is_read_however_it_was_pasted(small, typed):
    small.edit("Aoi", discord_id=typed)
    assert players(small) == {"Aoi": USER, "Beni": None}
    assert of_discord(small.plan()) == []


@pytest.mark.parametrize("typed", [USER, float(USER), "1.23E+17", "1,23457E+17"])
def test_a_rounded_one_matches_nobody_and_stops_nothing(small, typed):
    small.edit("Aoi", discord_id=typed)
    assert players(small)["Aoi"] is None
    [warning] = of_discord(small.sync())
    assert "Aoi has been stored as a number" in warning


@pytest.mark.parametrize("typed", ["aoi#1234", "#REF!", 7, True, "²" * 5, "1" * 5000])
def test_anything_else_is_the_leagues_own_business(small, typed):
    small.edit("Aoi", discord_id=typed)
    assert players(small)["Aoi"] is None
    assert of_discord(small.sync()) == []


@pytest.mark.parametrize("headings", [["Discord UID"], ["Discord ID", "Discord ID"], []])
def test_a_league_without_the_bot_hears_nothing_of_it(small, headings):
    small.tabs["Rikishi"][0] += headings
    assert of_discord(small.sync()) == []
    assert [each for each in small.tabs["Rikishi"][0] if "Discord" in each] == headings
    assert not any("Discord" in row[0] for row in small.tabs["Settings"])


def test_it_outlasts_sync_ready_undo_and_a_sort(claimed):
    claimed.tabs["Rikishi"][1:] = claimed.tabs["Rikishi"][:0:-1]
    for name in NAMES:
        claimed.record(name, "oo", 2)
    claimed.event("Aoi", "Yusho")
    assert of_discord(claimed.sync(final=True)) == []
    claimed.begin("Kyushu 2024")
    claimed.ready()
    claimed.undo()
    assert players(claimed) == EVERYONE
    assert claimed["Aoi"].discord_id == str(USER)


def test_repair_brings_it_back_with_a_deleted_row(claimed):
    del claimed.tabs["Rikishi"][claimed.row_of("Beni")]
    sheetsync.plan_repair(claimed).write()
    assert players(claimed) == EVERYONE


def left_out_of_a_sort(sheet):
    rows, place = sheet.tabs["Rikishi"][1:], column_of(sheet)
    for row, user in zip(rows, [row[place] for row in reversed(rows)], strict=True):
        row[place] = user


def deleted(sheet):
    place = column_of(sheet)
    for row in sheet.tabs["Rikishi"]:
        del row[place : place + 1]


def pasted_over(value):
    def paste(sheet):
        for name in NAMES:
            sheet.edit(name, discord_id=value)

    return paste


ACCIDENTS = [
    (left_out_of_a_sort, "have changed places"),
    (deleted, "are gone"),
    (pasted_over(""), "are gone"),
    (pasted_over("Inazuma"), "are gone"),
    (pasted_over(float(USER)), "are gone"),
    (pasted_over(str(USER + 9)), "filled down"),
]


@pytest.mark.parametrize(("accident", "told"), ACCIDENTS)
def test_an_accident_hands_nobody_anothers_rikishi_and_is_mended_after_a_run(
    claimed, accident, told
):
    accident(claimed)
    claimed.record("Aoi", "o", 2)
    assert any(told in each and "--accept" in each for each in of_discord(claimed.sync()))
    assert players(claimed) == dict.fromkeys(NAMES)
    sheetsync.plan_repair(claimed).write()
    assert players(claimed) == EVERYONE
    assert of_discord(claimed.plan()) == []


@pytest.mark.parametrize(("accident", "daichi"), [(left_out_of_a_sort, USER), (deleted, None)])
def test_unless_the_gyoji_meant_it(claimed, accident, daichi):
    accident(claimed)
    sheetsync.plan_repair(claimed, accept=True).write()
    assert players(claimed)["Daichi"] == daichi
    assert of_discord(claimed.plan()) == []


def test_a_retitled_column_gets_its_heading_back_and_no_twin(claimed):
    before = list(claimed.tabs["Rikishi"][0])
    claimed.tabs["Rikishi"][0][column_of(claimed)] = "Numbers"
    sheetsync.plan_repair(claimed).write()
    assert claimed.tabs["Rikishi"][0] == before


def test_the_ids_of_two_players_and_of_the_retired_may_be_cleared(claimed):
    pasted_over("")(claimed)
    for name in NAMES[:2]:
        claimed.edit(name, status="Retired")
    assert of_discord(claimed.plan()) == []


def test_two_players_may_swap(claimed):
    claimed.edit("Aoi", discord_id=str(EVERYONE["Beni"]))
    claimed.edit("Beni", discord_id=str(USER))
    assert players(claimed)["Beni"] == USER


def test_it_stays_out_of_the_report(claimed, tmp_path):
    sheetsync.report(claimed.save(tmp_path / "league.xlsx"), tmp_path / "out")
    files = [each for each in (tmp_path / "out").rglob("*") if each.is_file()]
    texts = [
        str(Sheet.load(each).tabs) if each.suffix == ".xlsx" else each.read_text(errors="ignore")
        for each in files
    ]
    assert any("Daichi" in each for each in texts)
    assert not any(str(USER)[:14] in each for each in texts)


def their_own(heading, values):
    sheet = Sheet()
    del sheet.tabs["Rikishi"]
    sheet.tabs["Wrestlers"] = [["Name", "Rank", "Pow", "Bal", "Ftw", "Tech", "Spi", heading]]
    for number, (name, value) in enumerate(zip(NAMES, values, strict=True), 1):
        sheet.tabs["Wrestlers"].append([name, f"M{number}e", 5, 5, 5, 5, 5, value])
    return sheet


@pytest.mark.parametrize("heading", ["Discord ID", "discord", "User ID", "Snowflake"])
@pytest.mark.parametrize("is_moved", [False, True])
def test_adopt_knows_it_by_its_values(heading, is_moved, tmp_path):
    typed = [str(USER), f"<@{USER + 1}>", str(USER + 2), float(USER)]
    book, new = their_own(heading, typed).save(tmp_path / "own.xlsx"), tmp_path / "new.xlsx"
    sheetsync.plan_adopt(book, **{"into": new} if is_moved else {}).write()
    assert players(new if is_moved else book) == EVERYONE | {"Daichi": None}
    assert "Daichi has been stored" in of_discord(sheetsync.check(new if is_moved else book))[0]


def test_and_takes_names_under_that_heading_for_the_players():
    sheet = their_own("Discord ID", ["aoi#1", "beni#2", "chiyo", "dai"])
    sheetsync.plan_adopt(sheet).write()
    assert ["Discord ID", "Player"] in [
        [each for each in row if each in ("Discord ID", "Player")]
        for rows in sheet.tabs.values()
        for row in rows
    ]
