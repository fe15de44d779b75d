from dataclasses import replace

import pytest

from sheetsync.app.degeiko import Meeting
from sheetsync.bot.areas.degeiko.moshi_ai import SESSIONS
from tests.bot.degeiko.conftest import NAMES
from tests.support import bouts
from tests.support.degeiko import events_in, forfeit, pick, press, spars_in
from tests.support.discord import answer, text_of
from tests.support.sheet import Sheet

EACH_WINS = "BA CB DC ED AE"


@pytest.fixture
def players(server, sheet):
    return server.players(sheet, *NAMES)


async def gather(server, players):
    """Fuji keeps the records, and the other five fight."""
    await server.slash(players[-1], "moshi-ai")
    for each in players[:-1]:
        await press(each, server, "Join")


async def after(server, players, results):
    """As if those had been fought. `BA` is a win for Beni over Aoi."""
    await gather(server, players)
    [session] = server.bot.cabinet[SESSIONS].values()
    game, names = session.game, {each[0]: each for each in NAMES}
    for winner, loser in results.split():
        game = game.after(Meeting(names[winner], names[loser], names[winner]))
    await server.bot.keep(SESSIONS.put(session.id, replace(session, game=game)))


async def end(server, member):
    await member.click(answer(await press(member, server, "End")), label="End it")
    return server.posted()[-1]


async def test_the_winner_picks_but_not_the_same_twice(server, players, book):
    aoi, beni, chiyo, *_, fuji = players
    await gather(server, players)
    assert "Press Join" in text_of(await pick(server, fuji, beni))
    assert "other than yourself" in text_of(await pick(server, aoi, aoi))
    await pick(server, aoi, beni)
    old_board = bouts.latest(server, "Join")
    assert "is on" in text_of(await pick(server, chiyo, players[3]))
    assert "is on" in text_of(await press(fuji, server, "End"))
    await server.restart()
    await forfeit(server, beni, aoi)
    assert "**Aoi** holds the ring with 1 win" in server.posted()[-1]
    assert "twice in a row" in text_of(await aoi.select(old_board, [str(beni.id)]))
    assert "for Aoi to pick" in text_of(await pick(server, beni, chiyo))
    await pick(server, aoi, chiyo)
    await bouts.press(server, chiyo, "Decline")
    assert "**Aoi** holds the ring with 1 win" in server.posted()[-1]
    await pick(server, aoi, chiyo)
    await bouts.play_out(server, aoi, chiyo)
    assert spars_in(book) == [("Aoi", "Chiyo")]
    assert "Prizes take 5" in await end(server, fuji)
    assert events_in(book) == []


async def test_a_winner_who_has_gone_does_not_hold_up_the_rest(server, players):
    _, beni, chiyo, daichi, *_ = players
    await after(server, players, "AB")
    await server.env.advance_time(610)
    await pick(server, chiyo, daichi)
    assert bouts.bout_of(server, daichi).asked == (daichi.id,)
    assert "Only its recordkeeper" in text_of(await press(beni, server, "End"))


async def test_the_streak_is_paid_once_and_the_recordkeeper_on_approval(
    server, players, book, lock
):
    aoi, *_, fuji = players
    await after(server, players, EACH_WINS + " AB AC" * 7)
    first, second = [answer(await press(fuji, server, "End")) for _ in range(2)]
    unlock = lock()
    server.env.inject_error("POST", "/channels/*/messages", status=500)
    await fuji.click(first, label="End it")
    assert "is over. `/moshi-ai`" in text_of(await fuji.click(second, label="End it"))
    await server.restart()
    unlock()
    await server.env.advance_time(300)
    assert "**Aoi** gets 4 Focus and 1 momentum" in server.posted()[-1]
    assert events_in(book) == [("Aoi", "Moshi-ai", "15, 3 opponents, 5 rikishi, lower")]

    claim = "Claim: Moshi-ai recordkeeper"
    assert "another rikishi's" in text_of(await press(aoi, server, claim))
    await press(fuji, server, claim)
    assert "Only a gyoji" in text_of(await press(fuji, server, "Approve"))
    await press(server.gyoji, server, "Approve")
    assert "given already" in text_of(await press(fuji, server, claim))
    sheet = Sheet.load(book)
    sheet.ready()
    assert (sheet["Aoi"].values("focus momentum"), sheet["Fuji"].focus) == ((4, 1), 1)


async def test_a_streak_with_a_win_on_time_is_for_a_gyoji(server, players, book):
    aoi, beni, *_ = players
    await after(server, players, EACH_WINS)
    await server.slash(aoi, "moshi-ai")
    await pick(server, aoi, beni)
    await forfeit(server, beni, aoi)
    assert "**Aoi** may claim 1 Focus" in await end(server, server.gyoji)
    await press(aoi, server, "Claim: Moshi-ai")
    assert "ran out of time" in server.posted()[-1]
    await press(server.gyoji, server, "Decline")
    assert events_in(book) == []


@pytest.mark.parametrize("why", ["is in Makuuchi", "has had two prizes"])
async def test_no_prize_for_one_who_may_not_have_it(server, sheet, book, why):
    if "Makuuchi" in why:
        sheet.edit("Aoi", rank="M1e")
        sheet.edit("Beni", rank="Ms1e")
    else:
        sheet.event("Aoi", "Moshi-ai", 3)
        sheet.add("Events", shikona="Aoi", event="Moshi-ai recordkeeper")
    players = server.players(sheet, *NAMES)
    before = events_in(book)
    await after(server, players, f"{EACH_WINS} AB")
    assert f"**Aoi** {why}" in await end(server, players[-1])
    assert events_in(book) == before


async def test_one_that_is_left_open_ends_by_itself(server, players, book):
    await after(server, players, EACH_WINS)
    await server.restart()
    await server.env.advance_time(3 * 3600 + 60)
    assert [each[:2] for each in events_in(book)] == [("Beni", "Moshi-ai")]


async def test_none_opens_during_a_basho(server, sheet):
    sheet.bout(1, "Aoi", "Beni")
    [aoi] = server.players(sheet, "Aoi")
    assert "Aki 2024 is under way" in text_of(await server.slash(aoi, "moshi-ai"))
    assert "under way" in text_of(await server.slash(aoi, "hill", opponent="Beni"))
