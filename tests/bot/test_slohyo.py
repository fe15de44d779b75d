"""`/slohyo`, and what every front end makes of a sealed form."""

import logging
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

import sheetsync
from sheetsync.app import BoutEntry, League, this_user
from sheetsync.app.bot_file import BotFile
from sheetsync.bot.areas.slohyo.safe import SEALED
from tests.support.discord import answer, labels_of, server_for, text_of
from tests.support.gyoji import confirm, double_click, file_of, preview, run_job
from tests.support.sheet import BOT, Sheet, warnings_of
from tests.support.slohyo import choose, fill_in, offered, open_bout, press, send_form
from tests.support.stand_in.schema import ApiError

TYPED = {"tachiai": "Quick", "kimarite": "T1", "defense": "D5"}
IN_PART_1, IN_PART_2 = "Powerful|Yorikiri|Makikae", "Tawara|Ashitori|Kakenage"


@pytest.fixture
def sheet():
    sheet = Sheet(days=2, format=2).rikishi("Aoi", "M1e", focus=4).rikishi("Beni", "Ms2e")
    sheet.rikishi("Chiyo", "M3e").bout(1, "Aoi", "Beni", winner="")
    sheet.bout(2, "Aoi", BOT, winner="")
    return sheet


@pytest.fixture
def players(server, sheet):
    return server.players(sheet, "Aoi", "Beni")


@pytest.fixture
async def both(server, players):
    for each in players:
        await send_form(server, each)
    return players


def edit(book, change):
    change(sheet := Sheet.load(book))
    sheet.save(book)


def roll(sheet, *totals):
    for number, pair in enumerate(totals, 1):
        for name, total in zip(("Aoi", "Beni"), pair, strict=True):
            sheet.roll(name, f"Bout Day 1 #{number}", result=total)


def result_of(book):
    row = Sheet.load(book).rows("Matches")[0]
    return row["Winner"], row.get("Kimarite", "")


def moves_of(book, who):
    rows = Sheet.load(book).rows("Rolls")
    return [each["Move"] for each in rows if each["Shikona"] == who and each.get("Move")]


def all_text_in(book):
    sheet = Sheet.load(book)
    return str([sheet.rows(tab) for tab in sheet.tabs if "list" not in tab.lower()])


async def test_only_legal_moves_and_dice_are_offered(server, players):
    aoi, beni = players
    shown = await press(aoi, await open_bout(server, aoi), "Send part 1")
    assert shown.ephemeral
    assert (offered(shown, "kimarite"), labels_of(shown)) == ([], ["Start again", "Back"])
    shown = await choose(aoi, shown, "tachiai", "Powerful")
    assert {each[0] for each in offered(shown, "kimarite")} == {"Y", "N"}
    shown = await choose(aoi, shown, "kimarite", "N2")
    shown = await choose(aoi, shown, "tachiai", "Quick")
    assert "Kotenage" not in text_of(shown)
    shown = await choose(aoi, shown, "die", "kimarite:FOCUS")
    shown = await choose(aoi, shown, "die", "tachiai:FATIGUE")
    assert offered(shown, "die") == ["tachiai:", "kimarite:", "defense:FOCUS"]
    assert offered(await fill_in(server, beni), "die") == []


async def test_a_form_is_recorded_and_its_moves_are_nowhere(server, book, players, caplog):
    caplog.set_level(logging.INFO)
    for each in players:
        await send_form(server, each)
        await send_form(server, each, 2)
    rows = Sheet.load(book).rows("Slohyo")
    assert [(e["Shikona"], e["Sealed Form"][:6]) for e in rows] == [
        (who, f"Part {part}") for who in ("Aoi", "Beni") for part in (1, 2)
    ]
    shown = await preview(server, "slohyo", deadline="1")
    assert "Aoi v Beni. It is run." in text_of(shown)
    everything = (all_text_in(book), text_of(shown), await file_of(shown), caplog.text)
    assert not re.search(f"{IN_PART_1}|{IN_PART_2}|Aoi wins|Beni wins", str(everything))
    assert server.posted() == []
    assert sheetsync.check(book).problems == sheetsync.plan_sync(book).problems
    await confirm(server, shown)
    assert result_of(book)[0] in ("Aoi", "Beni")
    assert moves_of(book, "Aoi")[0] == "Powerful"


async def test_typed_totals_do_not_open_the_preview(server, book, both):
    edit(book, lambda sheet: roll(sheet, (60, 50), (70, 50)))
    shown = await preview(server, "slohyo")
    assert not re.search("Yorikiri|wins", text_of(shown) + await file_of(shown))
    assert "Aoi wins by Yorikiri" in await confirm(server, shown)


@pytest.mark.parametrize(
    ("number", "typed", "is_faulty"),
    [(1, {"dice": "1 2"}, True), (1, {"dice": "1 1 1 1 27"}, False), (9, {"result": 2}, True)],
)
async def test_a_typed_roll_tells_nothing_of_a_sealed_move(
    server, book, both, number, typed, is_faulty
):
    edit(book, lambda sheet: sheet.roll("Aoi", f"Bout Day 1 #{number}", **typed))
    shown = set()
    for tachiai, kimarite in (("Powerful", "Y1"), ("Evasive", "K1"), ("Quick", "T1")):
        await send_form(server, both[0], tachiai=[tachiai], kimarite=[kimarite])
        shown.add(await file_of(await preview(server, "slohyo")))
    [plan] = shown
    assert ("1 error" in plan) == is_faulty


async def test_a_player_sees_and_replaces_their_own_form(server, book, both):
    aoi, _ = both
    shown = await preview(server, "slohyo")
    await server.restart()
    assert "Yorikiri" in text_of(await open_bout(server, aoi))
    await send_form(server, aoi, tachiai=["Evasive"], kimarite=["K1"], die=["tachiai:FOCUS"])
    assert "Written" in await confirm(server, shown)
    assert moves_of(book, "Aoi")[0] == "Evasive, Focus Die"


async def test_part_2_stays_sealed_until_both_have_sent_it(server, book, sheet, players):
    aoi, beni = players
    seed = next(each for each in map(str, range(99)) if outlasts_part_1(sheet, each))
    sheet.setting("Dice Seed", seed)
    sheet.save(book)
    for each in players:
        await send_form(server, each)
    await send_form(server, aoi, 2)
    late = await fill_in(server, aoi)
    shown = await preview(server, "slohyo")
    told = answer(await server.gyoji.click(shown, label="Confirm"))
    [account] = server.general.history(viewer=beni)[-1:]
    assert [each.id for each in account.mentions] == [beni.id]
    everything = (all_text_in(book), server.posted(), text_of(told), await file_of(told))
    assert not re.search(IN_PART_2, str(everything))
    assert "cannot be changed" in text_of(await aoi.click(late, label="Seal"))
    theirs = await open_bout(server, beni)
    assert "In round 3 you" in text_of(theirs)
    assert labels_of(theirs) == ["Send part 2", "My bouts"]

    forfeit = sheetsync.plan_slohyo(book, part_2_deadline=True)
    assert forfeit.card.bouts[0].outcome == "Aoi wins by fusensho."
    await send_form(server, beni, 2)
    assert sheetsync.plan_slohyo(book, part_2_deadline=True).is_empty
    await run_job(server, "slohyo")
    decided = result_of(book)
    assert decided[1] not in ("", "F")

    await run_job(server, "undo")
    assert labels_of(await open_bout(server, aoi)) == ["My bouts"]
    sheetsync.plan_slohyo(book).write()
    assert result_of(book) == decided


def outlasts_part_1(sheet, seed):
    trial = sheet.copy()
    trial.setting("Dice Seed", seed)
    for who, against in (("Aoi", "Beni"), ("Beni", "Aoi")):
        moves = {"tachiai": "Powerful", "kimarite": "Y1", "defense": "D2"}
        trial.add("Slohyo", shikona=who, opponent=against, **moves)
    return sheetsync.plan_slohyo(trial).card.bouts[0].waits_for


async def test_another_front_end_leaves_a_sealed_bout_to_the_bot(server, book, both):
    await send_form(server, both[0], day=2)
    plan = sheetsync.plan_slohyo(book, deadline=1)
    assert plan.is_empty
    assert warnings_of(plan) == [
        "Leaves 2 bouts waiting, as the moves are sealed in the Discord bot. Run them from the "
        "bot, with /gyoji slohyo."
    ]
    no_show = sheetsync.plan_torikumi(book, block=1, no_shows=["Beni"])
    assert "so it is not forfeited" in str(warnings_of(no_show))
    no_show.write()
    assert result_of(book) == ("", "")
    assert [e["Day"] for e in Sheet.load(book).rows("Matches") if e["Kimarite"] == "F"] == [2]
    final = sheetsync.plan_sync(book, final=True)
    assert final.has_errors
    assert "Run it from the bot" in str(final.problems[0])


async def test_an_opponent_with_no_form_forfeits_anywhere(server, book, players):
    await send_form(server, players[0])
    assert sheetsync.plan_slohyo(book).card.bouts[0].outcome == "Waits for part 1 from Beni."
    sheetsync.plan_slohyo(book, deadline=1).write()
    assert result_of(book) == ("Aoi", "F")


async def test_a_new_opponent_does_not_make_a_forfeit(server, book, players):
    aoi, _ = players
    await send_form(server, aoi)
    await run_job(server, "torikumi", block="1", no_show="Beni")
    plan = sheetsync.plan_slohyo(book, deadline=1)
    assert "has since been paired with Chiyo" in warnings_of(plan)[0]
    assert not next(e for e in plan.card.bouts if e.day == 1).kimarite
    await send_form(server, aoi)
    plan = sheetsync.plan_slohyo(book, deadline=1)
    assert (warnings_of(plan), next(e.winner for e in plan.card.bouts if e.day == 1)) == ([], "Aoi")


@pytest.mark.parametrize(("hours", "stands"), [(-1, "Powerful"), (1, "Quick")])
async def test_the_latest_answer_stands(server, book, both, hours, stands):
    when = f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%d %H:%M:%S}"
    edit(book, lambda s: s.add("Slohyo", timestamp=when, shikona="Aoi", opponent="Beni", **TYPED))
    assert ("league's sheet" in text_of(await open_bout(server, both[0]))) == (hours > 0)
    await run_job(server, "slohyo")
    assert moves_of(book, "Aoi")[0] == stands


async def test_a_form_counts_over_an_earlier_one_from_another_time_zone(server, book, players):
    when = f"{datetime.now(UTC) + timedelta(hours=9):%Y-%m-%d %H:%M:%S}"
    edit(book, lambda s: s.add("Slohyo", timestamp=when, shikona="Aoi", opponent="Beni", **TYPED))
    assert "Yorikiri" in text_of(await send_form(server, players[0]))
    edit(book, lambda s: s.add("Slohyo", shikona="Aoi", opponent="Beni", **TYPED))
    assert "counts over it" in text_of(await send_form(server, players[0]))


async def test_a_live_result_overrides_and_opens_nothing(server, book, both):
    late = await fill_in(server, both[0])
    values = {"Day": 1, "East": "Aoi", "West": "Beni", "Winner": "Beni", "Kimarite": "O1"}
    League(book).enter([BoutEntry("live", this_user(), values)])
    assert "has a result" in text_of(await both[0].click(late, label="Seal"))
    await run_job(server, "slohyo", deadline="1")
    assert result_of(book) == ("Beni", "O1")
    assert not re.search(IN_PART_1, all_text_in(book) + str(server.posted()))


async def test_a_form_outlasts_a_rename(server, book, sheet, players):
    sheet.record("Chiyo", "o").save(book)
    await run_job(server, "sync")
    for each in players:
        await send_form(server, each)
    edit(book, lambda sheet: sheet.edit("Aoi", shikona="Aokaze"))
    assert "Yorikiri" in text_of(await open_bout(server, players[0]))
    assert "v Beni. It is run." in text_of(await preview(server, "slohyo"))


async def test_a_form_is_for_its_own_player_and_its_own_bout(server, book, both):
    aoi, beni = both
    draft = await fill_in(server, aoi)

    def swap(sheet):
        for name, member in (("Aoi", beni), ("Beni", aoi)):
            sheet.edit(name, discord_id=str(member.id))

    edit(book, swap)
    assert "another rikishi's player" in text_of(await aoi.click(draft, label="Seal"))
    shown = text_of(await open_bout(server, beni))
    assert "another Discord account" in shown
    assert not re.search(IN_PART_1, shown)
    edit(book, lambda sheet: sheet.type_in("Slohyo", 1, opponent=BOT, day=2))
    assert "nothing to write" in text_of(await preview(server, "slohyo"))
    assert "no rikishi yet" in text_of(await server.slash(server.member("x"), "slohyo"))


async def test_a_lost_outbox_file_forfeits_nobody(server, book, both):
    BotFile(book).path.unlink()
    await server.restart()
    shown = text_of(await preview(server, "slohyo", deadline="1"))
    assert "Have Aoi send it again" in shown
    assert "Aoi v Beni. Waits" in shown
    for each in both:
        assert "has lost this form" in text_of(await open_bout(server, each))
        await send_form(server, each)
    await run_job(server, "slohyo")


async def test_a_restart_a_locked_file_and_a_double_click(server, book, players):
    aoi, _ = players
    shown = await fill_in(server, aoi)
    await server.restart()
    (lock := book.with_name(f"~${book.name}")).touch()
    assert "Your form is sealed" in text_of(await double_click(server, aoi, shown, "Seal"))
    await server.restart()
    assert "Yorikiri" in text_of(await open_bout(server, aoi))
    lock.unlink()
    await server.env.advance_time(200)
    assert len(Sheet.load(book).rows("Slohyo")) == len(server.bot.cabinet[SEALED]) == 1


async def test_an_error_from_discord_loses_no_form(server, book, players):
    shown = await fill_in(server, players[0])
    server.env.inject_error("PATCH", "/webhooks/*", status=403)
    await players[0].click(shown, label="Seal")
    assert "Your form is sealed" in text_of(await players[0].click(shown, label="Seal"))
    assert len(Sheet.load(book).rows("Slohyo")) == 1


async def test_forms_are_cleared_a_month_after_and_not_in_their_basho(server, book, both):
    key, form = next(iter(server.bot.cabinet[SEALED].items()))
    await server.bot.keep(SEALED.put(key, replace(form, at=form.at - timedelta(days=31))))
    await server.restart()
    assert len(server.bot.cabinet[SEALED]) == 2
    edit(book, lambda sheet: sheet.begin("Kyushu 2024"))
    await server.restart()
    assert [each.part.who.name for each in server.bot.cabinet[SEALED].values()] == ["Beni"]


async def test_on_google_while_it_is_down(google, sheet):
    def down(*_):
        raise ApiError(503, "Unavailable.")

    link = google.host(sheet)
    async with server_for(link) as server:
        players, well = [server.member(each) for each in "ab"], google.meddle
        for name, each in zip(("Aoi", "Beni"), players, strict=True):
            sheet.edit(name, discord_id=str(each.id))
        google.host(sheet)
        await server.restart()
        await send_form(server, players[0])
        google.meddle = down
        assert "as soon as it can" in text_of(await send_form(server, players[1]))
        await server.env.advance_time(100)
        google.meddle = well
        assert "Aoi v Beni" in await run_job(server, "slohyo")
    assert len(google.books["master"].as_a_sheet().rows("Rolls")) >= 2
