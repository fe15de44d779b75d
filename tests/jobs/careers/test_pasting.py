"""Results pasted from Discord: where each goes, and that each goes there once."""

import pytest

import sheetsync
from tests.jobs.bouts.test_slohyo import PART_ONE, load, send
from tests.jobs.setup.test_adopt import adopt, other_names, outcome, winner_and_loser
from tests.stores.test_stores import home  # noqa: F401
from tests.support.sheet import BOT, Sheet, warnings_of
from tests.support.their_way import as_hoshitori, league
from tests.workbook.pasted.test_pasted_text import as_csv, as_html, as_json, as_txt

AOI = "Aoi defeats Beni by Yorikiri in 3 rounds"
BENI = "Beni defeats Aoi by Oshidashi in 5 rounds"
BOUT = ("Day", "East", "West", "Winner", "Kimarite", "Rounds")


@pytest.fixture
def paste(tmp_path):
    def write(*lines, name="results.txt", encoding="utf-8"):
        (tmp_path / name).write_text("\n".join(lines), encoding)
        return tmp_path / name

    return write


@pytest.fixture
def sheet():
    sheet = Sheet().rikishi("Aoi", focus=8).rikishi("Beni", "M2e", focus=8)
    sheet.bout(1, "Beni", "Aoi", winner="")
    return sheet


def bouts(sheet, names=BOUT):
    return [tuple(row.get(name, "") for name in names) for row in sheet.rows("Matches")]


def of_the_file(plan):
    return [each for each in warnings_of(plan) if each.startswith("results.")]


def as_posted(sheet, days=False):
    return [
        f"Day {row['Day']}: " * days
        + f"{row['East']} defeats {row['West']} by {row['Kimarite']} in 0 rounds"
        for row in sheet.rows("Matches")
    ]


def assert_all_is_well(sheet, file):
    assert (sheet.plan(matches=file).is_empty, sheet.plan().is_empty) == (True, True)
    assert sheetsync.plan_repair(sheet).is_empty
    assert not any("repair" in str(each) for each in sheetsync.check(sheet).problems)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("results.txt", f'Kenji — 18:30\n"so close, so; far\n{AOI} 🎉\n{AOI}', "utf-8-sig"),
        ("results.TXT", f"Kenji — 18:30\r\n{AOI}", "utf-16"),
        ("results.txt", f"Kenji — 18:30\n{AOI}", "cp1252"),
        ("results.txt", as_txt(AOI), "utf-8"),
        ("results.json", as_json(AOI), "utf-8"),
        ("results.csv", as_csv(AOI), "utf-8"),
        ("results.html", as_html(AOI), "utf-8"),
    ],
    ids=range(7),
)
def test_a_result_fills_its_bout_once(sheet, paste, name, text, encoding):
    file = paste(text, name=name, encoding=encoding)
    assert warnings_of(sheet.sync(matches=file)) == []
    assert (bouts(sheet), sheet["Aoi"].kensho) == ([(1, "Beni", "Aoi", "Aoi", "Y1", 3)], 200)
    assert_all_is_well(sheet, file)


def test_in_either_store_with_undo(sheet, paste, home):  # noqa: F811
    book, file = home.hold(sheet), paste(AOI, f"Aoi defeats {BOT} by R in 2 rounds")
    sheetsync.plan_sync(book, matches=file).write()
    assert bouts(home.contents())[1] == (2, "Aoi", BOT, "Aoi", "R", 2)
    sheetsync.plan_undo(book).write()
    assert bouts(home.contents()) == [(1, "Beni", "Aoi", "", "", "")]
    assert sheetsync.check(book).problems == ()
    sheetsync.plan_sync(book, matches=file).write()
    assert home.contents()["Aoi"].kensho == 400


@pytest.mark.parametrize("days", [False, True])
@pytest.mark.parametrize("layout", [None, other_names, winner_and_loser, as_hoshitori])
def test_pasting_bit_by_bit_gives_what_typing_does(paste, layout, days):
    typed, sheet, lines = league(), league(), as_posted(league(), days)
    del sheet.tabs["Matches"][3:]
    if layout:
        adopt(layout(sheet))
    for end in (3, 5, 6):
        file = paste(*lines[:end])
        assert of_the_file(sheet.sync(matches=file)) == []
        assert_all_is_well(sheet, file)
    typed.sync()
    assert [list(each.values())[1:] for each in sheet.rows("History")] == [
        list(each.values())[1:] for each in typed.rows("History")
    ]
    sheet.undo()
    assert "Chiyo no Umi" in str(outcome(sheet, matches=file))


def test_a_table_may_be_added_to_a_tab_of_winners_and_losers(paste):
    sheet = league()
    del sheet.tabs["Matches"][-1]
    adopt(winner_and_loser(sheet))
    file = paste("Day\tEast\tWest\tWinner", "3\tChiyo no Umi\tBeni\tBeni")
    assert outcome(sheet, matches=file) == outcome(league())
    assert_all_is_well(sheet, file)


def test_the_costs_of_a_bout_go_to_the_right_side(sheet, paste):
    sheet.setting("Match record", "{winner} ({winner focus dice}) def. {loser}, {loser injuries}")
    sheet.sync(matches=paste("Aoi (1) def. Beni, Power 1"))
    assert bouts(sheet, ("West Focus Dice", "East Injuries")) == [(1, "Power 1")]


def test_two_lines_that_disagree(sheet, paste):
    [error] = sheet.errors(matches=paste(AOI, "hm", BENI))
    assert error.startswith(f'results.txt line 3: "{BENI}" disagrees with line 1, "{AOI}".')


def test_a_line_that_disagrees_with_matches(sheet, paste):
    sheet.sync(matches=paste(AOI))
    [error] = sheet.errors(matches=paste(AOI.replace("3", "4")))
    assert "in 4 rounds" in error
    assert "Matches G2, where their bout of Day 1 has Winner Aoi, Kimarite Y1 and Rounds 3" in error


def test_two_who_meet_twice(sheet, paste):
    sheet.bout(9, "Aoi", "Beni", winner="")
    twice = sheet.copy()
    sheet.sync(matches=(file := paste(AOI, BENI)))
    assert bouts(sheet, ("Winner",)) == [("Aoi",), ("Beni",)]
    assert_all_is_well(sheet, file)
    [warning] = of_the_file(twice.sync(matches=paste(AOI, AOI)))
    assert ("recorded once" in warning, bouts(twice, ("Winner",))) == (True, [("Aoi",), ("",)])
    twice.sync(matches=paste("Bot — Today at 18:30", AOI, "Bot — Yesterday at 18:30", AOI))
    assert bouts(twice, ("Winner",)) == [("Aoi",), ("",)]
    twice.sync(matches=(file := paste("Bot — Today at 18:30", AOI, "Bot — Today at 19:10", AOI)))
    assert bouts(twice, ("Winner",)) == [("Aoi",), ("Aoi",)]
    assert_all_is_well(twice, file)


def test_a_heading_gives_a_new_row_its_day_but_does_not_overrule_the_torikumi(sheet, paste):
    sheet.sync(matches=paste("**Day 4**", AOI, f"Aoi defeats {BOT} by R in 2 rounds"))
    assert bouts(sheet, ("Day", "Winner")) == [(1, "Aoi"), (4, "Aoi")]


def test_a_result_that_names_another_day_than_its_row_is_pointed_out(sheet, paste):
    [warning] = of_the_file(sheet.plan(matches=paste(f"Day 2: {AOI}")))
    assert "Matches B2 has these two on another day" in warning


def test_a_clash_with_the_torikumi_is_told_at_its_line(sheet, paste):
    [error] = sheet.errors(matches=paste("gg", f"Day 1: Aoi defeats {BOT} by R in 2 rounds"))
    assert error.startswith("results.txt line 2: Aoi has a bout on day 1 already, in row 2 of")


def test_a_clash_names_the_row_that_was_filled_or_the_message_that_added_one(sheet, paste):
    lines = ["gg", "hi", AOI, *(f"Day {n}: Aoi defeats {BOT} by R in 2 rounds" for n in (1, 2))]
    assert "in row 2 of Matches" in sheet.errors(matches=paste(*lines))[0]
    file = paste(as_json(f"{lines[-1]}\nDay 2: {AOI}"), name="results.json")
    assert "already, in message 2." in sheet.errors(matches=file)[0]


def test_what_cannot_be_read_is_listed_in_the_summary(sheet, paste, cli, tmp_path):
    file = paste(AOI, *(f"Beni defeats Umi{n} by R in 2 rounds" for n in range(8)))
    said = cli("sync", sheet.save(tmp_path / "league.xlsx"), "--matches", file, "--yes").output
    assert "9 results: 1 filled in and 8 not recorded" in " ".join(said.split())
    assert all(f"results.txt line {n}: " in said for n in range(2, 10))


def test_a_paste_in_other_words_names_the_setting(sheet, paste):
    assert "Match record" in of_the_file(sheet.plan(matches=paste("Aoi: 1, Beni: 0")))[0]


def test_a_result_that_a_player_posted_is_pointed_out(sheet, paste):
    file = paste(
        "RTY APP — 18:30", AOI, "Kenji — 18:31", AOI, f"Aoi defeats {BOT} by R in 2 rounds"
    )
    [warning] = of_the_file(sheet.plan(matches=file))
    assert ("line 5" in warning, "Kenji posted it and not RTY" in warning) == (True, True)


def test_the_last_bashos_results_are_not_recorded_again(paste):
    sheet = league()
    old = as_posted(sheet)
    sheet.sync()
    sheet.begin("Kyushu 2024")
    sheet.ready()
    [warning] = of_the_file(sheet.sync(matches=paste(*old)))
    assert (len(bouts(sheet)), "Matches has for Aki 2024" in warning) == (6, True)
    sheet.sync(matches=(file := paste(*old, AOI)))
    assert bouts(sheet)[6:] == [(1, "Aoi", "Beni", "Aoi", "Y1", 3)]
    assert_all_is_well(sheet, file)


def test_a_file_that_changes_before_the_write_is_refused(sheet, paste):
    plan = sheet.plan(matches=paste(AOI))
    paste(BENI)
    with pytest.raises(sheetsync.StoreError, match="has changed"):
        plan.write()


@pytest.fixture(params=["fought", "forfeited"])
def slohyo(sheet, request):
    """Aoi wins it."""
    send(sheet, "Aoi", **PART_ONE, tachiai_die="Focus")
    if request.param == "fought":
        send(sheet, "Beni", **PART_ONE)
        load(sheet, (91, 50), (100, 50))
    sheetsync.plan_slohyo(sheet, deadline=1).write()
    sheet.sync()
    return sheet


@pytest.fixture(params=["paste", "table"])
def live(paste, request):
    table = "Day,East,West,Winner,Kimarite,Rounds", "1,Aoi,Beni,Beni,O4,5"
    return paste(*([BENI] if request.param == "paste" else table))


def test_a_live_result_replaces_a_slohyos(slohyo, live):
    typed = Sheet().rikishi("Aoi", focus=8).rikishi("Beni", "M2e", focus=8)
    typed.bout(1, "Beni", "Aoi", kimarite="O4", rounds=5)
    typed.sync()
    before = slohyo.careers(), bouts(slohyo, (*BOUT, "West Focus Dice", "East Injuries"))
    [warning] = warnings_of(slohyo.sync(matches=live))
    assert "replaces the slohyo's, which had Winner Aoi" in warning
    assert (bouts(slohyo), slohyo.careers()) == (bouts(typed), typed.careers())
    assert_all_is_well(slohyo, live)
    slohyo.undo()
    assert (slohyo.careers(), bouts(slohyo, (*BOUT, "West Focus Dice", "East Injuries"))) == before
    assert slohyo.plan().is_empty
    assert not slohyo.plan(matches=live).is_empty


def test_it_replaces_no_other(slohyo, live, paste):
    corrected = slohyo.copy()
    corrected.type_in("Matches", 1, kimarite="K1", rounds=2)
    corrected.sync()
    plan = corrected.plan(matches=live)
    assert (plan.is_empty, bool(plan.problems)) == (True, True)
    slohyo.sync(matches=live)
    assert "disagrees" in slohyo.errors(matches=paste(AOI))[0]


def as_the_first_release_left_it(sheet, is_undoable):
    """With no seal, and with no checkpoint either once five more runs have followed."""
    del sheet.tabs["Sheetsync Spare"]
    dropped = ("Seal",) if is_undoable else ("Seal", "Before run")
    rows = sheet.tabs["Sheetsync Replay"]
    rows[:] = [row for row in rows if not (row and str(row[0]).startswith(dropped))]
    sheet.setting("Format", 1)


def test_it_replaces_a_slohyo_of_the_first_release(slohyo, live):
    as_the_first_release_left_it(slohyo, is_undoable=True)
    slohyo.edit("Aoi", kensho=5)
    slohyo.sync()  # What was found is kept from here on.
    [warning] = warnings_of(slohyo.sync(matches=live))
    assert "replaces the slohyo's, which had Winner Aoi" in warning
    assert bouts(slohyo) == [(1, "Beni", "Aoi", "Beni", "O4", 5)]


@pytest.mark.parametrize("seed", range(15))
def test_the_rolls_alone_show_that_a_result_is_a_slohyos(sheet, paste, seed):
    sheet.setting("Dice Seed", seed)
    for name in ("Aoi", "Beni"):
        send(sheet, name, **PART_ONE, later_kimarite="Y1, O4, K1, T1, N1", later_defenses="D1, D4")
    sheetsync.plan_slohyo(sheet).write()
    as_the_first_release_left_it(sheet, is_undoable=False)
    corrected, file = sheet.copy(), paste("Aoi defeats Beni by Tsukiotoshi in 14 rounds")
    assert "replaces the slohyo's" in warnings_of(sheet.sync(matches=file))[0]
    corrected.type_in("Matches", 1, winner={"Aoi": "Beni", "Beni": "Aoi"}[bouts(corrected)[0][3]])
    assert "disagrees" in corrected.errors(matches=file)[0]


@pytest.mark.parametrize(("count", "told"), [(1, "had the same result"), (2, "ignored")])
def test_a_few_results_of_the_last_basho_above_new_ones(paste, count, told):
    sheet, old = Sheet(days=2).rikishi("Aoi").rikishi("Beni", "M2e"), [AOI, "Day 2: " + BENI]
    sheet.event("Aoi", "Yusho")
    sheet.sync(matches=paste(*old), final=True)
    sheet.begin("Kyushu 2024")
    sheet.ready()
    file = paste(*old[:count], f"Aoi defeats {BOT} by R in 2 rounds")
    paired = sheet.copy()
    [warning] = of_the_file(sheet.sync(matches=file))
    assert (told in warning, len(bouts(sheet))) == (True, 5 - count)
    for day in range(1, count + 1):
        paired.bout(day, "Aoi", "Beni", winner="", basho="Kyushu 2024")
    warnings = of_the_file(paired.plan(matches=file))
    assert sum("had the same result" in each for each in warnings) == count


def test_a_playoff_that_may_have_ended_as_the_first_bout_did(sheet, paste):
    sheet.sync(matches=paste(AOI))
    sheet.bout("Playoff", "Aoi", "Beni", winner="")
    [warning] = of_the_file(sheet.plan(matches=paste(AOI)))
    assert warning.endswith("If it is their playoff, type it in at Matches E3.")
    assert of_the_file(sheet.sync(matches=paste(AOI, BENI))) == []


def test_match_record_is_blamed_only_when_it_is_at_fault(sheet, paste):
    [warning] = of_the_file(sheet.plan(matches=paste(AOI.replace("Beni", "Benny"))))
    assert "is not a shikona" in warning
    sheet.setting("Match record", "{winer} beats {loser}")
    [error] = sheet.plan(matches=paste("Aoi beats Beni")).problems
    assert 'Did you mean "winner"?' in error.message


@pytest.mark.parametrize("name", ["results.rtf", "results"])
def test_a_paste_in_another_kind_of_file(sheet, paste, name):
    with pytest.raises(sheetsync.StoreError, match="saved as plain text"):
        sheet.plan(matches=paste(AOI, name=name))
