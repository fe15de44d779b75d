"""`/fight`: the bout on the torikumi, and its row of Matches."""

from itertools import count

import pytest

import sheetsync
from sheetsync.app import StoreError
from sheetsync.app.bot_file import BotFile
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support import their_way
from tests.support.bouts import accept, bout_of, choices, fight, move, play_out, press
from tests.support.discord import answer, labels_of, server_for, text_of
from tests.support.gyoji import confirm, preview, run_job
from tests.support.sheet import Sheet
from tests.support.stand_in.server import ApiError

RESULT = ("Winner", "Kimarite", "Rounds")
COSTS = tuple(
    f"{side} {what}"
    for side in ("East", "West")
    for what in ("Focus Dice", "Fatigue Dice", "Injuries")
)
# What the test's players press: the first on offer. Y1 and D1 are open in every round.
FORM = {"tachiai": "Powerful", "kimarite": "Y1", "defense": "D1"}
FORM |= {"later_kimarite": "Y1", "later_defenses": "D1"}


def league(day=1, seed="tests"):
    sheet = Sheet(days=3, format=2, dice_seed=seed)
    sheet.rikishi("Aoi", "M1e", focus=9, fatigue=85).rikishi("Beni", "M2e", fatigue=85)
    sheet.rikishi("Chiyo", "M3e").rikishi("Daigo", "Ms1e")
    sheet.bout(day, "Aoi", "Beni", winner="")
    return sheet


@pytest.fixture
def sheet():
    return league()


def results(sheet, columns=RESULT + COSTS):
    return [tuple(row.get(each, "") for each in columns) for row in sheet.rows("Matches")]


def injury_rolls(sheet):
    rows = (each for each in sheet.rows("Rolls") if each["Roll"].startswith("Injury"))
    return [(each["Shikona"], each["Roll"], each["Dice"], each["Formula"]) for each in rows]


def send_forms(sheet, **aoi_also):
    sheet.add("Slohyo", shikona="Aoi", opponent="Beni", **FORM, **aoi_also)
    sheet.add("Slohyo", shikona="Beni", opponent="Aoi", **FORM)


def as_a_slohyo(sheet, **aoi_also):
    sheet = sheet.copy()
    send_forms(sheet, **aoi_also)
    sheetsync.plan_slohyo(sheet).write()
    return sheet


async def begin(server, sheet):
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    await server.slash(aoi, "fight", opponent="Beni")
    await accept(server, beni)
    return aoi, beni


async def one_round(server, *members):
    for each in members:
        await move(server, each)


@pytest.mark.parametrize(("day", "seed"), [(1, "a"), (2, "b"), (3, "c"), ("Playoff", "d")])
async def test_with_one_seed_it_is_the_slohyos_row_and_syncs_the_same(server, book, day, seed):
    sheet = league(day, seed)
    wanted = as_a_slohyo(sheet, tachiai_die="Focus")
    aoi, beni = await begin(server, sheet)
    await move(server, aoi, die="Focus Die")
    await play_out(server, aoi, beni)
    found = Sheet.load(book)
    assert results(found) == results(wanted)
    assert injury_rolls(found) == injury_rolls(wanted) != []
    assert "Aoi: 1 Focus Die" in server.posted()[-1]
    found.setting("Dice Seed", "another")
    assert found.sync().problems == wanted.sync().problems
    assert found["Aoi"].values("focus fatigue injuries") == wanted["Aoi"].values(
        "focus fatigue injuries"
    )
    assert found["Beni"].values("fatigue injuries") == wanted["Beni"].values("fatigue injuries")


async def test_only_dice_that_are_open_are_offered(server, sheet):
    sheet.bout(2, "Daigo", "Chiyo", winner="")
    aoi, beni = await begin(server, sheet)
    panel = await choices(server, aoi)
    assert labels_of(panel)[5:] == ["Focus Die", "Fatigue Die"]
    assert "A Focus Die adds ir3 for 4 Focus. You can pay for 2." in text_of(panel)
    assert labels_of(await choices(server, beni))[5:] == ["Fatigue Die"]
    taken = answer(await aoi.click(panel, label="Focus Die"))
    assert "Focus Die" not in text_of(
        await aoi.click(answer(await aoi.click(taken, label="✓ Focus Die")), label="Quick 10")
    )
    daigo, chiyo = server.players(sheet, "Daigo", "Chiyo")
    await server.slash(daigo, "fight", opponent="Chiyo")
    await accept(server, chiyo)
    assert len(labels_of(await choices(server, daigo))) == 5


async def test_a_bot_on_the_torikumi_and_a_special_variants_letter(server, book):
    sheet = Sheet(days=3, format=2, dice_seed="s10")
    sheet.rikishi("Aoi", "M1e", power=9, balance=9, specs="Y1")
    sheet.rikishi("Tin", "", status="Bot", player="Aggressive")
    sheet.bout(1, "Aoi", kimarite="Y1a")
    sheet.bout(2, "Tin", "Aoi", winner="")
    [aoi] = server.players(sheet, "Aoi")
    wanted = sheet.copy()
    wanted.add("Slohyo", shikona="Aoi", opponent="Tin", **FORM)
    sheetsync.plan_slohyo(wanted).write()
    await fight(server, aoi, "tin")
    assert "Aggressive bot" in server.posted()[0]
    assert results(Sheet.load(book)) == results(wanted)
    assert results(wanted)[1][1] == "Y1b"


async def test_a_result_waits_for_a_locked_file_and_counts_meanwhile(
    server, book, sheet, monkeypatch
):
    def locked(*_):
        raise StoreError("It is open in Excel.")

    sheet.bout(2, "Aoi", "Makuho", winner="")
    aoi, beni = await begin(server, sheet)
    with monkeypatch.context() as patch:
        patch.setattr(XlsxStore, "write_entries", locked)
        await move(server, aoi, die="Fatigue Die")
        await play_out(server, aoi, beni)
        await server.restart()
        assert "is decided" in text_of(await server.slash(beni, "fight", opponent="Aoi"))
        await server.slash(aoi, "fight", opponent="Makuho")
        tired = bout_of(server, aoi).seats[0].fighter
    await server.env.advance_time(130)
    found = Sheet.load(book)
    assert len(found.rows("Matches")) == 2
    found.sync()
    assert tired.fatigue == found["Aoi"].fatigue >= 92


async def test_it_comes_after_a_lower_row_that_has_a_time(server, book, sheet):
    """Its own time makes the basho go by the times, though another row has none."""
    sheet.bout(2, "Aoi", "Chiyo", rounds=8, fought="2024-09-09 10:00")
    sheet.bout(2, "Beni", "Daigo")
    aoi, _ = await begin(server, sheet)
    assert bout_of(server, aoi).seats[0].fighter.fatigue == 90


@pytest.mark.parametrize("is_synced", [False, True])
async def test_a_lower_row_with_no_time_has_been_fought_too(server, book, sheet, is_synced):
    """`sync` puts that row last, so the Focus for its win cannot be spent yet."""
    sheet.edit("Aoi", fatigue=76, focus=7)
    sheet.bout(2, "Aoi", "Chiyo", rounds=8, east_injuries="Power 2")
    if is_synced:
        sheet.sync()
    aoi, beni = await begin(server, sheet)
    fighter = bout_of(server, aoi).seats[0].fighter
    assert (fighter.fatigue, fighter.line.line, fighter.focus_dice) == (81, "3 5 5 5 5", 1)
    await play_out(server, aoi, beni)
    found = Sheet.load(book)
    assert {each[3] for each in injury_rolls(found) if each[0] == "Aoi"} == {"1d5, 3d54 t33 +1"}
    assert not [each for each in found.sync().problems if each.cell]


async def test_injuries_that_an_earlier_bout_left_to_sync_are_rolled_once(server, book):
    sheet = league(2, seed="")
    sheet.tabs["Matches"].insert(1, [sheet.basho, 1, "Aoi", "Chiyo", "Aoi"])
    sheet.type_in("Matches", 1, east_injuries=4)
    aoi, _ = await begin(server, sheet)
    found = Sheet.load(book)
    assert len(injury_rolls(found)) == 4
    found.sync()
    assert bout_of(server, aoi).seats[0].fighter.line.line == found["Aoi"].stat_line


@pytest.mark.parametrize("first_lost", [1, 2, 4])
@pytest.mark.parametrize("since", ["", "bouts.close"])
async def test_a_kill_at_any_write_changes_no_die(
    server, book, sheet, monkeypatch, since, first_lost
):
    """The bot plays on, but from that write nothing more reaches its file or the workbook.

    The writes are counted from the first move, or from the last.
    """
    wanted = as_a_slohyo(sheet)
    aoi, beni = await begin(server, sheet)
    writes, write, keys, at_the_kill = count(1), BotFile.write, [], []

    def dying(file, records):
        keys.extend(key for _, key, _ in records)
        if since not in " ".join(keys) or next(writes) < first_lost:
            write(file, records)
        else:
            at_the_kill.append(book.read_bytes())

    with monkeypatch.context() as patch:
        patch.setattr(BotFile, "write", dying)
        await play_out(server, aoi, beni)
    book.write_bytes(at_the_kill[0])
    await server.restart()
    if bout_of(server, aoi):
        await play_out(server, aoi, beni)
    found = Sheet.load(book)
    assert (results(found), injury_rolls(found)) == (results(wanted), injury_rolls(wanted))


async def test_a_restart_keeps_the_sealed_move_and_the_secret_dice(server):
    aoi, beni = await begin(server, league(seed=""))
    await move(server, aoi, "Evasive", "Focus Die")
    before = bout_of(server, aoi)
    await server.restart()
    after = bout_of(server, beni)
    assert (after.state, after.seed) == (before.state, before.seed)
    await move(server, beni)
    rolled = before.after(before.seats[1], "Powerful", None, 1).state.exchanges[0]
    assert " ".join(map(str, rolled.first.roll.faces)) in "".join(server.posted())


async def test_walking_away_wins_no_fresh_dice_and_the_gyoji_see_it(server, book, sheet):
    sheet.setting("Discord: gyoji channel", "gyoji")
    sheet.bout(2, "Aoi", "Makuho", winner="")
    aoi, beni = await begin(server, sheet)
    await move(server, aoi, die="Focus Die")
    await one_round(server, beni, aoi)
    rolled = bout_of(server, aoi).state.exchanges
    await server.env.advance_time(301)
    assert "Beni did not move" in server.posted("gyoji")[-1]
    assert results(Sheet.load(book), RESULT)[0] == ("", "", "")
    await server.restart()
    await server.slash(aoi, "fight", opponent="Makuho")
    assert "You can pay for 1" in text_of(await choices(server, aoi))
    listed = answer(await server.slash(server.gyoji, "gyoji bouts"))
    assert labels_of(listed) == ["1. Wipe its rounds", "2. Call off"]
    await server.gyoji.click(listed, label="2. Call off")
    await server.slash(beni, "fight", opponent="Aoi")
    await accept(server, aoi)
    state = bout_of(server, aoi).state
    assert (state.exchanges, state.sealed) == (rolled, None)
    await play_out(server, aoi, beni)
    assert Sheet.load(book).rows("Matches")[0]["East Focus Dice"] == 1
    assert "Aoi v Beni" not in text_of(await server.slash(server.gyoji, "gyoji bouts"))


async def test_a_new_player_takes_up_the_bout_of_the_old(server, book, sheet):
    old, beni = await begin(server, sheet)
    await one_round(server, old, beni)
    panel = await choices(server, old)
    [new] = server.players(sheet, "Aoi")
    assert "for the players" in text_of(await old.click(panel, label=labels_of(panel)[0]))
    assert "in a bout already" in text_of(await server.slash(new, "fight", opponent="Beni"))
    listed = answer(await server.slash(server.gyoji, "gyoji bouts"))
    await server.gyoji.click(listed, label="1. Call off")
    await server.slash(new, "fight", opponent="Beni")
    assert bout_of(server, new).exchange == 2
    await play_out(server, new, beni)
    assert Sheet.load(book).rows("Matches")[0]["Winner"]


async def test_a_gyoji_can_wipe_the_rounds(server, sheet):
    aoi, beni = await begin(server, sheet)
    await one_round(server, aoi, beni)
    await server.env.advance_time(301)
    assert "Only a gyoji" in text_of(await server.slash(aoi, "gyoji bouts"))
    listed = answer(await server.slash(server.gyoji, "gyoji bouts"))
    await server.gyoji.click(listed, label="1. Wipe its rounds")
    await server.slash(aoi, "fight", opponent="Beni")
    assert bout_of(server, aoi).exchange == 1


async def walk_away(server, sheet):
    """Aoi spends a Focus Die on the tachiai. Gives what was rolled, as Rolls would hold it."""
    aoi, beni = await begin(server, sheet)
    await move(server, aoi, "Reserved", "Focus Die")
    await move(server, beni, "Quick")
    [rolled] = bout_of(server, aoi).state.exchanges
    await server.env.advance_time(301)
    throws = (rolled.first, rolled.second)
    return {(e.shikona, " ".join(map(str, e.roll.faces)), e.roll.formula) for e in throws}


async def test_a_slohyo_goes_on_from_the_rounds_of_a_cancelled_bout(server, book, sheet):
    send_forms(sheet)
    rolled = await walk_away(server, sheet)
    await server.restart()
    assert "go on from the rounds" in text_of(await preview(server, "slohyo"))
    await run_job(server, "slohyo")
    found = Sheet.load(book)
    first = [each for each in found.rows("Rolls") if each["Roll"] == "Bout Day 1 #1"]
    assert {(each["Shikona"], each["Dice"], each["Formula"]) for each in first} == rolled
    assert {each["Move"] for each in first} == {"Reserved, Focus Die", "Quick"}
    assert found.rows("Matches")[0]["East Focus Dice"] == 1
    wanted = results(found)
    found.undo()
    sheetsync.plan_slohyo(found).write()
    assert results(found) == wanted


async def test_walking_away_puts_off_no_deadline(server, book, sheet):
    sheet.add("Slohyo", shikona="Aoi", opponent="Beni", **FORM)
    await walk_away(server, sheet)
    assert "Confirm" not in labels_of(await preview(server, "slohyo"))
    await run_job(server, "slohyo", deadline="1")
    assert results(Sheet.load(book), RESULT) == [("Aoi", "F", "")]


async def test_focus_spent_in_a_cancelled_bout_is_not_there_for_a_slohyo(server, book, sheet):
    sheet.edit("Aoi", focus=4)
    sheet.bout(2, "Aoi", "Makuho", winner="")
    sheet.add("Slohyo", shikona="Aoi", opponent="Beni", **FORM)
    sheet.add("Slohyo", shikona="Aoi", opponent="Makuho", **FORM, tachiai_die="Focus")
    await walk_away(server, sheet)
    await run_job(server, "slohyo")
    row = Sheet.load(book).rows("Matches")[1]
    assert row["Winner"]
    assert not row.get("East Focus Dice")


async def test_a_bout_that_begins_after_the_preview_does_not_keep_a_slohyo_out(server, book, sheet):
    sheet.bout(1, "Chiyo", "Daigo", winner="")
    sheet.save(book)
    shown = await preview(server, "slohyo", deadline="1")
    await begin(server, sheet)
    told = await confirm(server, shown)
    assert "Written" in told
    assert "Aoi and Beni are fighting live now" in told
    assert results(Sheet.load(book), ["Kimarite"]) == [("",), ("L",)]


async def test_a_slohyo_leaves_the_bouts_of_those_who_are_fighting(server, book, sheet):
    sheet.bout(1, "Chiyo", "Daigo", winner="")
    sheet.bout(2, "Aoi", "Makuho", winner="")
    send_forms(sheet)
    sheet.add("Slohyo", shikona="Aoi", opponent="Makuho", **FORM, tachiai_die="Focus")
    await begin(server, sheet)
    shown = text_of(await preview(server, "slohyo", deadline="1"))
    assert "Leaves 2 bouts alone, as Aoi and Beni are fighting live now" in shown
    await run_job(server, "slohyo", deadline="1")
    assert results(Sheet.load(book), ["Kimarite"]) == [("",), ("L",), ("",)]


async def test_it_replaces_a_slohyo_that_was_run_in_mid_bout(server, book, sheet):
    send_forms(sheet, tachiai_die="Fatigue")
    aoi, beni = await begin(server, sheet)
    sheetsync.plan_slohyo(book).write()
    sheetsync.plan_sync(book).write()
    await move(server, aoi, "Evasive", "Focus Die")
    await play_out(server, aoi, beni)
    [row] = Sheet.load(book).rows("Matches")
    assert (row["East Focus Dice"], row["East Fatigue Dice"]) == (1, "")
    assert f"{row['Winner']} beats" in server.posted()[-1]
    assert not [each for each in sheetsync.plan_sync(book).problems if each.level == "error"]


@pytest.mark.parametrize("day", [1, "Playoff"])
async def test_a_result_typed_in_mid_bout_stays_and_the_live_one_is_kept(server, book, day):
    sheet = league(day)
    aoi, beni = await begin(server, sheet)
    sheet.type_in("Matches", 1, winner="Beni", kimarite="F")
    sheet.save(book)
    await play_out(server, aoi, beni)
    assert results(Sheet.load(book), RESULT) == [("Beni", "F", "")]
    assert "It is kept" in server.posted()[-1]
    assert " beats " in server.posted()[-1]


async def test_a_fault_in_the_sheet_in_mid_bout_leaves_injuries_to_sync(server, book, sheet):
    wanted = as_a_slohyo(sheet)
    aoi, beni = await begin(server, sheet)
    sheet.bout(2, "Nobody", "Chiyo")
    sheet.save(book)
    await play_out(server, aoi, beni)
    assert "left for the next sync to roll" in server.posted()[-1]
    assert results(Sheet.load(book), RESULT)[0] == results(wanted, RESULT)[0]


async def test_a_sort_of_a_roster_without_ids_in_mid_bout(server, book, sheet):
    wanted = as_a_slohyo(sheet)
    aoi, beni = await begin(server, sheet)
    sheet.tabs["Rikishi"][1:] = reversed(sheet.tabs["Rikishi"][1:])
    sheet.save(book)
    await play_out(server, aoi, beni)
    assert results(Sheet.load(book), RESULT) == results(wanted, RESULT)


async def test_the_sheet_is_read_again_as_the_bout_is_accepted(server, book, sheet):
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    await server.slash(aoi, "fight", opponent="Beni")
    sheet.event("Beni", "Kyujo", 1)
    sheet.save(book)
    await press(server, beni, "Accept")
    assert "is cancelled.** Beni has withdrawn (kyujo)" in server.posted()[-1]


async def test_on_an_adopted_hoshitori(server, book):
    sheet = their_way.as_hoshitori(their_way.league())
    for row in sheet.tabs[sheet.basho][2:4]:
        row[4] = row[4].partition(" ")[2]  # Day 3 keeps only its "vs" and the opponent.
    beni, chiyo = server.players(sheet, "Beni", "Chiyo no Umi")
    sheetsync.plan_adopt(book, counted="none").write()
    await fight(server, beni, "Chiyo no Umi", chiyo)
    sheetsync.plan_sync(book).write()
    [row] = Sheet.load(book).rows("Matches")
    assert row["Day"] == 3
    assert f"**{row['Winner']} beats" in server.posted()[-1]


def half_run(sheet):
    for name in ("Aoi", "Beni"):
        sheet.roll(name, "Bout Day 1 #1", result=50)


@pytest.mark.parametrize(
    ("change", "opponent", "why"),
    [
        (lambda _: None, "Chiyo", "no bout on the torikumi of Aki 2024. Aoi has yet to fight Beni"),
        (lambda s: s.type_in("Matches", 1, winner="Beni"), "Beni", "is decided: Beni won"),
        (half_run, "Beni", "has begun as a slohyo"),
        (lambda s: s.edit("Beni", fatigue=100), "Beni", "Beni has withdrawn (fatigue 100)"),
        (lambda s: s.edit("Beni", status="Retired"), "Beni", "Beni has retired"),
        (lambda s: s.bout(2, "Nobody"), "Beni", "has errors"),
    ],
)
async def test_a_clear_no(server, sheet, change, opponent, why):
    change(sheet)
    aoi, _ = server.players(sheet, "Aoi", "Beni")
    assert why in text_of(await server.slash(aoi, "fight", opponent=opponent))
    assert server.posted() == []


async def test_commentators_are_entered_and_the_results_channel_hears(server, book, sheet):
    sheet.setting("Discord: results channel", "#results")
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    own = await server.slash(aoi, "fight", opponent="Beni", commentator="Aoi")
    assert "their own bout" in text_of(own)
    await server.slash(server.gyoji, "fight", rikishi="Beni", opponent="Aoi", commentator="chiyo")
    await play_out(server, aoi, beni)
    assert Sheet.load(book).rows("Matches")[0]["Commentators"] == "Chiyo"
    assert server.posted("results") == server.posted()[-1:]


async def test_open_opponents_complete_first(server, sheet):
    sheet.bout(2, "Daigo", "Aoi", winner="")
    [aoi] = server.players(sheet, "Aoi")
    await server.restart()
    found = await aoi.autocomplete(server.general, "fight", "opponent", "")
    assert [each["name"] for each in found] == ["Beni (Day 1)", "Daigo (Day 2)", "Chiyo M3e"]


async def test_on_google_which_goes_down_in_mid_bout(google, sheet):
    def down(_call, _serve):
        raise ApiError(503, "Unavailable.")

    wanted = as_a_slohyo(sheet)
    async with server_for(google.host(sheet)) as server:
        aoi, beni = server.member("aoi"), server.member("beni")
        sheet.tabs["Rikishi"][0].append("Discord ID")
        for row, member in enumerate((aoi, beni), 1):
            sheet.put(sheet.tabs["Rikishi"], row, len(sheet.tabs["Rikishi"][0]) - 1, str(member.id))
        google.host(sheet)
        await server.restart()
        await server.slash(aoi, "fight", opponent="Beni")
        well, google.meddle = google.meddle, down
        await play_out(server, aoi, beni)
        assert " beats " in server.posted()[-1]
        google.meddle = well
        await server.env.advance_time(200)
    found = google.books["master"].as_a_sheet()
    assert (results(found), injury_rolls(found)) == (results(wanted), injury_rolls(wanted))


@pytest.mark.parametrize(("name", "options"), [("fight", {"opponent": "Beni"}), ("slohyo", {})])
async def test_a_league_that_has_just_moved_in_is_told_of_no_error(server, small, name, options):
    small.setting("Already counted: basho", small.basho)
    [aoi] = server.players(small, "Aoi")
    said = text_of(await server.slash(aoi, name, **options))
    assert said == "Aki 2024 is over, and the next basho has no torikumi yet."
