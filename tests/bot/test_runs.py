"""A gyoji's jobs: the preview, Confirm and Cancel, and all that can come between them."""

import asyncio
from itertools import count

import pytest

import sheetsync
from sheetsync.app import BoutEntry, League, memory, this_user
from sheetsync.bot.areas.runs import plans, writing
from sheetsync.bot.keeping.outbox import WAITING, to_outbox
from sheetsync.bot.keeping.parcel import Parcel
from tests.support.bouts import fight, spar
from tests.support.discord import answer, labels_of, server_for, text_of
from tests.support.gyoji import confirm, double_click, file_of, preview, run_job
from tests.support.sheet import BASHO, BOT, Sheet
from tests.support.slohyo import send_form
from tests.support.stand_in.schema import ApiError
from tests.support.stand_in.server import HangUpError

PART_ONE = {"tachiai": "Powerful", "kimarite": "Y1", "defense": "D2"}


def jobs_in(sheet):
    return [row["Job"] for row in sheet.rows("Runs")]


def runs_of(book):
    return jobs_in(Sheet.load(book))


def four(**settings):
    sheet = Sheet(**{"days": 3, "format": 2, "dice_seed": "", **settings})
    for number, name in enumerate(("Aoi", "Beni", "Chiyo", "Daigo"), 1):
        sheet.rikishi(name, f"M{number}e")
    return sheet


def outlasting_part_1():
    """Aoi and Beni have sent part 1, and typed rolls take them past round 2."""
    sheet = four()
    sheet.bout(1, "Aoi", "Beni", winner="")
    for who, against, total in (("Aoi", "Beni", 60), ("Beni", "Aoi", 50)):
        sheet.add("Slohyo", shikona=who, opponent=against, **PART_ONE)
        sheet.roll(who, "Bout Day 1 #1", result=total)
    sheet.roll("Aoi", "Bout Day 1 #2", result=5)
    return sheet


def result(server, day, who="Aoi"):
    values = {"Day": day, "East": who, "West": BOT, "Winner": who, "Kimarite": "Y1"}
    entry = BoutEntry(f"{who}-{day}", this_user(), values)
    return to_outbox(Parcel.of(entry, "A result", server.general.id))


async def test_a_sync_is_shown_in_private_and_written_once(server, book):
    shown = await preview(server, "sync")
    assert shown.ephemeral
    assert "The basho is settled" in text_of(shown)
    assert "Yusho: " in text_of(shown)
    assert "Kensho" in await file_of(shown)
    assert runs_of(book) == []

    assert "Written, as run 1" in await confirm(server, shown)
    assert [(row["Job"], row["Who"]) for row in Sheet.load(book).rows("Runs")] == [
        ("sync", "shonosuke on Discord")
    ]
    again = await preview(server, "sync")
    assert "nothing to write" in text_of(again)
    assert labels_of(again) == []
    await run_job(server, "undo")
    assert Sheet.load(book)["Aoi"].kensho == 1000


async def test_a_fight_that_needs_a_previewed_roll_does_not_keep_the_sync_out(server, book):
    sheet = four()
    sheet.bout(1, "Aoi", "Chiyo", kimarite="Y1", rounds=3, east_injuries=4)
    sheet.bout(2, "Aoi", "Beni", winner="")
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    shown = await preview(server, "sync")
    await fight(server, aoi, "Beni", beni)
    entered = Sheet.load(book).rows("Rolls")
    assert "Written, as run 1" in await confirm(server, shown)
    assert Sheet.load(book).rows("Rolls") == entered != []


async def test_a_double_click_writes_once(server, book):
    second = await double_click(server, server.gyoji, await preview(server, "sync"), "Confirm")
    assert "written, as run 1" in text_of(second)
    assert runs_of(book) == ["sync"]


async def test_a_click_whose_reply_was_lost_is_not_written_again(server, book):
    shown = await preview(server, "sync")
    server.env.inject_error("PATCH", "/webhooks/*", status=403)
    await server.gyoji.click(shown, label="Confirm")
    await server.restart()
    assert await confirm(server, shown) == "That sync has been written, as run 1."
    assert runs_of(book) == ["sync"]


async def test_two_previews_of_one_job_write_once(server, book):
    other = server.member("inosuke", server.role)
    first, second = await preview(server, "sync"), await preview(server, "sync")
    theirs = await preview(server, "sync", other)
    await confirm(server, first)
    assert "nothing to write" in await confirm(server, theirs, other)
    assert "nothing to write" in await confirm(server, second)
    await server.env.advance_time(100)
    assert runs_of(book) == ["sync"]
    assert not any("after all" in each for each in server.posted())


@pytest.mark.parametrize("job", ["torikumi", "slohyo", "sync", "ready", "undo", "next"])
async def test_a_player_is_shown_nothing(server, job):
    assert text_of(await preview(server, job, server.member("x"))) == "Only a gyoji can do that."


async def test_a_gyoji_who_has_lost_the_role_cannot_confirm(server, book):
    shown = await preview(server, "sync")
    server.env.backend.remove_member_role(server.guild.id, server.gyoji.id, server.role.id)
    assert "Only a gyoji" in await confirm(server, shown)
    assert runs_of(book) == []


async def test_a_cancel_stops_a_confirm_that_has_not_begun_to_write(server, book):
    shown = await preview(server, "sync")
    await double_click(server, server.gyoji, shown, "Confirm", then="Cancel")
    assert runs_of(book) == []


@pytest.mark.parametrize("options", [{}, {"deadline": "1"}])
async def test_live_results_do_not_keep_a_slohyo_out(server, book, options):
    sheet = outlasting_part_1()
    for day in (1, 2):
        sheet.bout(day, "Chiyo", BOT, winner="")
    sheet.save(book)
    shown = await preview(server, "slohyo", **options)
    await server.bot.keep(*result(server, 1, "Chiyo"))
    assert "Written, as run 1" in await confirm(server, shown)
    assert Sheet.load(book).rows("Matches")[1]["Winner"] == "Chiyo"


async def test_a_forfeit_that_was_not_shown_is_not_written(server, book):
    (sheet := outlasting_part_1()).save(book)
    shown = await preview(server, "slohyo", deadline="1")
    sheet.bout(1, "Chiyo", "Daigo", winner="")
    sheet.save(book)
    assert "Chiyo v Daigo. Both lose" in await confirm(server, shown)
    assert runs_of(book) == []


async def test_cancel_and_old_age_write_nothing(server, book):
    clicked = await server.gyoji.click(await preview(server, "sync"), label="Cancel")
    assert text_of(clicked) == "Cancelled. Nothing was written."
    old = await preview(server, "sync")
    await server.env.advance_time(plans.LIFE + 1)
    assert "more than an hour old" in await confirm(server, old)
    assert (runs_of(book), dict(server.bot.cabinet[plans.PLANS])) == ([], {})


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_stale_plan_is_shown_anew(server, book, restarts):
    shown = await preview(server, "sync")
    sheet = Sheet.load(book)
    sheet.edit("Aoi", kensho=5000)
    sheet.save(book)
    if restarts:
        await server.restart()
    anew = answer(await server.gyoji.click(shown, label="Confirm"))
    assert "Nothing was written" in text_of(anew)
    assert "5,000" in await file_of(anew)
    assert runs_of(book) == []
    assert "Written" in await confirm(server, anew)


async def test_the_dice_stay_through_a_cancel_a_second_gyoji_and_a_restart(server, book, small):
    small.setting("Dice Seed", "")
    small.save(book)
    first = await preview(server, "sync")
    plan = await file_of(first)
    assert "New rolls" in plan
    await server.gyoji.click(first, label="Cancel")
    other = server.member("inosuke", server.role)
    second = await preview(server, "sync", other)
    await server.restart()
    assert await file_of(answer(await other.click(second, label="Confirm"))) == plan
    assert runs_of(book) == ["sync"]


async def test_a_locked_file_keeps_the_button(server, book):
    shown = await preview(server, "sync")
    (lock := book.with_name(f"~${book.name}")).touch()
    told = await confirm(server, shown)
    assert "Excel" in told
    assert "Press **Confirm** again" in told
    await server.env.advance_time(100)
    lock.unlink()
    assert "Written, as run 1" in await confirm(server, shown)


async def test_errors_are_listed_and_there_is_no_button(server, book, small):
    small.bout(1, "@everyone", "Beni")
    small.save(book)
    shown = await preview(server, "sync")
    assert "to be mended first" in text_of(shown)
    assert "@everyone" not in text_of(shown)
    assert labels_of(shown) == []


async def test_the_next_step_has_a_button_that_knows_when_it_is_old(server, book):
    four().save(book)
    standing = await preview(server, "next")
    assert "Block 1, days 1-3, has no bouts yet" in text_of(standing)
    await confirm(server, answer(await server.gyoji.click(standing, label="Pair block 1")))
    assert len(Sheet.load(book).rows("Matches")) == 6
    assert sum("Day 3" in each for each in server.posted()) == 1
    again = answer(await server.gyoji.click(standing, label="Pair block 1"))
    assert "moved on" in text_of(again)
    assert labels_of(again) == ["Run the slohyo forms"]


async def test_the_options_and_their_defaults(server, book):
    four(days=8).save(book)
    assert "Block 1" in await run_job(server, "torikumi")
    assert "Choose the `block`" in text_of(await preview(server, "torikumi", no_show="Aoi"))
    assert "Did you mean" in text_of(await preview(server, "torikumi", block="1", no_show="Benni"))
    assert "no block 5" in text_of(await preview(server, "torikumi", block="5"))
    await run_job(server, "torikumi", block="1", no_show="aoi, Beni")
    await run_job(server, "slohyo", deadline="1")
    assert all(row["Kimarite"] in "FL" for row in Sheet.load(book).rows("Matches"))
    await run_job(server, "sync", final=True)
    assert "Ready: Kyushu 2024" in await run_job(server, "ready")


async def test_the_sign_up_and_the_forms_may_be_sheets_of_their_own(tmp_path):
    sheet, answers = outlasting_part_1(), Sheet()
    answers.tabs = {"Answers": sheet.tabs.pop("Slohyo")}
    book, forms = sheet.save(tmp_path / "a.xlsx"), answers.save(tmp_path / "forms.xlsx")
    memory.keep(memory.Remembered(str(book), forms=(str(forms),)))
    answers.tabs = {"Sign-up": [["Shikona", "Participation"], ["Daigo", "Kyujo"]]}
    async with server_for(book, signup=answers.save(tmp_path / "sign-up.xlsx")) as server:
        assert "Aoi v Beni. It is run." in text_of(await preview(server, "slohyo"))
        assert "Daigo" in text_of(await preview(server, "ready"))


async def test_a_slohyo_is_previewed_blind_and_its_account_pings_who_owes(server, book):
    sheet = outlasting_part_1()
    sheet.setting("Discord: results channel", "results")
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    shown = await preview(server, "slohyo")
    assert "part 2" not in text_of(shown) + await file_of(shown)
    assert "Waits for part 2" in await confirm(server, shown)
    [account] = server.channels["results"].history()
    assert "Yorikiri" in account.content
    assert f"{aoi.mention} and {beni.mention}: please send part 2" in account.content
    assert {each.id for each in account.mentions} == {aoi.id, beni.id}
    await run_job(server, "undo")
    assert "slohyo is taken back" in server.posted("results")[-1]


async def test_a_kill_after_the_write_loses_and_doubles_nothing(server, book, monkeypatch):
    async def killed(*_):
        raise asyncio.CancelledError

    outlasting_part_1().save(book)
    shown = await preview(server, "slohyo")
    with monkeypatch.context() as patch:
        patch.setattr(writing, "_announce", killed)
        await server.gyoji.click(shown, label="Confirm")
    await server.restart()
    assert server.posted() == []
    await server.env.advance_time(100)
    assert "has been written, as run 1" in await confirm(server, shown)
    assert sum("Day 1 slohyo" in each for each in server.posted()) == 1
    assert sum("written after all" in each for each in server.posted()) == 1
    assert runs_of(book) == ["slohyo"]


@pytest.mark.parametrize("lands", [False, True])
async def test_google_fails_at_the_write(google, lands):
    def down(call, serve):
        if failed or call.kind == "write":
            if lands and not failed:
                serve()
            failed.append(call)
            raise HangUpError if lands else ApiError(503, "Unavailable.")
        return serve()

    failed, well = [], google.meddle
    async with server_for(google.host(outlasting_part_1())) as server:
        shown = await preview(server, "slohyo")
        google.meddle = down
        assert "Press **Confirm** again" in await confirm(server, shown)
        google.meddle = well
        assert "ritten, as run 1" in await confirm(server, shown)
        await server.env.advance_time(100)
        assert sum("Day 1 slohyo" in each for each in server.posted()) == 1
    assert jobs_in(google.books["master"].as_a_sheet()) == ["slohyo"]


async def test_what_waits_in_the_outbox_is_in_the_plan(server, book):
    four().save(book)
    (lock := book.with_name(f"~${book.name}")).touch()
    await server.bot.keep(*result(server, 1))
    await server.env.advance_time(100)
    assert "Excel" in text_of(await preview(server, "sync"))
    lock.unlink()
    assert ": 1 bout, not settled" in await file_of(await preview(server, "sync"))


@pytest.mark.parametrize("is_hosted", [False, True])
async def test_a_stream_of_entries_does_not_keep_a_sync_out(request, tmp_path, is_hosted):
    """Each time that the workbook is read or written, another result comes in."""
    sheet = four(days=60).record("Beni", "ox")
    google = is_hosted and request.getfixturevalue("google")
    book = google.host(sheet) if google else sheet.save(tmp_path / "league.xlsx")
    async with server_for(book) as server:
        loop, days, league = asyncio.get_running_loop(), count(1), server.bot.league

        def with_a_result(step):
            def stepped(*arguments, **options):
                if "sync" not in ran and (day := next(days)) <= 60:
                    sent = server.bot.keep(*result(server, day))
                    asyncio.run_coroutine_threadsafe(sent, loop).result()
                return step(*arguments, **options)

            return stepped

        ran = []
        for name in ("propose", "apply", "_remake", "_write"):
            setattr(league, name, with_a_result(getattr(league, name)))
        shown = await preview(server, "sync")
        League(book).enter([BoutEntry("x", this_user(), {"Day": 1, "East": "Chiyo", "West": BOT})])
        assert "Written, as run 1" in await confirm(server, shown)
        ran.append("sync")
        await server.env.advance_time(100)
        assert not server.bot.cabinet[WAITING]
    after = google.books["master"].as_a_sheet() if google else Sheet.load(book)
    sent = next(days) - 1
    assert sum(row["East"] == "Aoi" for row in after.rows("Matches")) == sent >= 4
    assert sheetsync.plan_sync(book, basho=BASHO).changes


@pytest.mark.parametrize(
    ("job", "options", "harm"),
    [("slohyo", {"deadline": "1"}, "by forfeit"), ("sync", {"final": True}, "without it")],
)
async def test_a_bout_that_begins_after_the_preview_is_warned_of(server, job, options, harm):
    sheet = four().record("Chiyo", "o")
    sheet.bout(1, "Aoi", "Beni", winner="")
    aoi, _ = server.players(sheet, "Aoi", "Beni")
    shown = await preview(server, job, **options)
    assert "fought now" not in text_of(shown)
    await server.slash(aoi, "fight", opponent="Beni")
    anew = answer(await server.gyoji.click(shown, label="Confirm"))
    assert "Aoi v Beni is being fought now" in text_of(anew)
    assert harm in text_of(anew)
    assert "Written" in await confirm(server, anew)


@pytest.mark.parametrize("restarts", [False, True])
async def test_what_players_do_during_a_preview_waits_for_the_next_sync(server, book, restarts):
    sheet = four(dice_seed="tests").record("Chiyo", "o")
    for day in (1, 2):
        sheet.bout(day, "Aoi", "Beni" if day == 1 else BOT, winner="")
    for name in ("Aoi", "Beni"):
        sheet.edit(name, fatigue=85)  # So that the bout has injury rolls.
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    shown = await preview(server, "sync")
    await fight(server, aoi, "Beni", beni)
    await spar(server, aoi, "Beni", beni)
    await send_form(server, aoi, day=2)
    assert any("Injury" in row["Roll"] for row in Sheet.load(book).rows("Rolls"))
    if restarts:
        await server.restart()
    assert "Written, as run 1" in await confirm(server, shown)
    assert ": 2 bouts, not settled" in await file_of(await preview(server, "sync"))
