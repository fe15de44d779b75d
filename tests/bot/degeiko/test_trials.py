import pytest

from tests.support import bouts
from tests.support.degeiko import events_in, press, trial
from tests.support.discord import answer, labels_of, server_for, text_of
from tests.support.sheet import Sheet


@pytest.fixture
def wakaba(server, sheet):
    return server.players(sheet, "Wakaba")[0]


async def run_out_of_time(server, member, *bots):
    for bot in bots:
        await server.slash(member, "spar", opponent=bot)
        await server.env.advance_time(310)


async def test_a_newcomer_goes_through_both_before_any_ready(server, wakaba, book):
    assert "finish maezumo first" in text_of(await server.slash(wakaba, "gauntlet"))
    await trial(server, wakaba, "maezumo")
    assert "Maezumo is over" in server.posted()[-1]
    first = server.posted()[-1].count("Beat")
    assert "past maezumo" in text_of(await server.slash(wakaba, "maezumo"))
    await server.restart()
    await trial(server, wakaba, "gauntlet")
    second = server.posted()[-1].count("Beat")
    assert first + second == sum("Wakaba wins in" in each for each in server.posted())
    assert events_in(book) == [
        ("Wakaba", "Maezumo", str(first)),
        ("Wakaba", "Gauntlet", str(second)),
    ]
    sheet = Sheet.load(book)
    winners = [each["Winner (sheetsync)"] for each in sheet.rows("Spars")]
    assert (len(winners), winners.count("Wakaba")) == (12, first + second)
    sheet.ready()
    assert sheet["Wakaba"].focus == 4 * first
    assert sheet["Wakaba"].gauntlet.startswith(f"{second} win")
    sheet.save(book)
    assert "past the Rookie" in text_of(await server.slash(wakaba, "gauntlet"))


async def test_running_out_of_time_is_a_loss_with_no_second_try(server, wakaba):
    old_card = answer(await server.slash(wakaba, "maezumo"))
    await run_out_of_time(server, wakaba, "maezumoto")
    assert "Whoever runs out of time loses." in server.posted()[0]
    assert server.posted()[-2].startswith("**Maezumoto beats Wakaba on time.** Wakaba did not move")
    assert "Lost to Maezumoto" in server.posted()[-1]
    assert "cancelled" not in str(server.posted())
    await server.restart()
    assert "no second try" in text_of(await wakaba.click(old_card, label="Maezumoto"))
    assert "does not count" in str(
        [await bouts.spar(server, wakaba, "Maezumoto"), *server.posted()]
    )
    card = answer(await server.slash(wakaba, "maezumo"))
    assert "0-1" in text_of(card)
    assert labels_of(card) == ["Maezuoshi", "Maezukaze"]


async def test_progress_follows_a_newcomer_who_is_moved_and_retyped(server, sheet, wakaba, book):
    await run_out_of_time(server, wakaba, "Maezumoto")
    sheet.edit("Wakaba", shikona="Wakabayama")
    sheet.tabs["Rikishi"].insert(1, sheet.tabs["Rikishi"].pop())
    sheet.save(book)
    await run_out_of_time(server, wakaba, "Maezuoshi", "Maezukaze")
    assert events_in(book) == [("Wakabayama", "Maezumo", "0")]


async def test_the_result_waits_for_a_locked_file_and_goes_in_once(server, wakaba, book, lock):
    unlock = lock()
    await run_out_of_time(server, wakaba, "Maezumoto", "Maezuoshi", "Maezukaze")
    await server.restart()
    assert "past maezumo" in text_of(await server.slash(wakaba, "maezumo"))
    assert len(labels_of(answer(await server.slash(wakaba, "gauntlet")))) == 9
    assert events_in(book) == []
    unlock()
    await server.env.advance_time(300)
    assert events_in(book) == [("Wakaba", "Maezumo", "0")]


async def test_a_card_is_its_owners_and_starts_one_bout(server, sheet):
    wakaba, aoi = server.players(sheet, "Wakaba", "Aoi")
    assert "not an Amateur" in text_of(await server.slash(aoi, "maezumo"))
    assert "/claim" in text_of(await server.slash(server.member("stranger"), "maezumo"))
    await run_out_of_time(server, wakaba, "Maezumoto")
    assert "another player's" in text_of(await press(aoi, server, "Maezukaze"))
    await press(wakaba, server, "Maezukaze")
    assert "in a bout already" in text_of(await press(wakaba, server, "Maezukaze"))


async def test_an_event_that_a_gyoji_typed_counts(server, sheet):
    sheet.add("Events", basho="Kyushu 2024", shikona="wakaba", event="Maezumo", value="2-1")
    [wakaba] = server.players(sheet, "Wakaba")
    assert "past maezumo" in text_of(await server.slash(wakaba, "maezumo"))


async def test_on_google(google, sheet, tmp_path):
    async with server_for(google.host(sheet)) as server:
        wakaba = server.member("wakaba")
        sheet.tabs["Rikishi"][0].append("Discord ID")
        head = sheet.tabs["Rikishi"][0]
        sheet.put(sheet.tabs["Rikishi"], sheet.row_of("Wakaba"), len(head) - 1, str(wakaba.id))
        google.host(sheet)
        await server.restart()
        await run_out_of_time(server, wakaba, "Maezumoto", "Maezuoshi", "Maezukaze")
        await server.env.advance_time(60)
    [row] = google.books["master"].as_a_sheet().rows("Events")
    assert (row["Shikona"], row["Event"], row["Value"]) == ("Wakaba", "Maezumo", "0")
