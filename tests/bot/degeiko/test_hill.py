from dataclasses import replace
from datetime import timedelta

import pytest

from sheetsync.app.degeiko import Climb, Level
from sheetsync.bot.areas.degeiko.challenges import CHALLENGES, CLIMB
from tests.bot.degeiko.conftest import NAMES
from tests.support import bouts
from tests.support.degeiko import events_in, forfeit, press, spars_in
from tests.support.discord import text_of
from tests.support.sheet import Sheet

DAY = 24 * 3600
AOI_IS_KING = [("Aoi", "King of the Hill", "")]


@pytest.fixture
async def challenged(server, sheet):
    """Aoi has challenged Fuji, the King, and Beni is at the top too."""
    sheet.edit("Fuji", honours="King of the Hill")
    aoi, beni, fuji = server.players(sheet, "Aoi", "Beni", "Fuji")
    await server.bot.keep(CLIMB.put("", Climb("", dict.fromkeys(("Aoi", "Beni"), Level.TOP))))
    await server.slash(aoi, "hill", opponent="fuji")
    return aoi, beni, fuji


async def board(server):
    return text_of(await server.slash(server.gyoji, "hill"))


async def test_the_first_to_the_top_of_an_empty_hill_is_king(server, sheet, book):
    aoi, beni, chiyo, *_ = server.players(sheet, *NAMES)

    async def beat(winner, name, loser):
        await server.slash(winner, "hill", opponent=name)
        await forfeit(server, loser, winner)

    await beat(aoi, "Beni", beni)
    assert "same level" in text_of(await server.slash(aoi, "hill", opponent="Beni"))
    await beat(beni, "Chiyo", chiyo)
    await server.restart()
    await beat(aoi, "Beni", beni)
    assert "**Aoi** wears" in await board(server)
    assert "On the step: Beni" in await board(server)
    assert "only those at the top" in text_of(await server.slash(beni, "hill", opponent="Aoi"))
    assert events_in(book) == AOI_IS_KING

    sheet = Sheet.load(book)
    sheet.ready()
    sheet.record("Aoi", "o").sync(final=True)
    sheet.save(book)
    assert sheet["Aoi"].honours == "King of the Hill"
    assert "**Aoi** wears" in await board(server)
    assert "On the step: Nobody" in await board(server)


async def test_the_bout_decides(server, challenged, book):
    aoi, beni, fuji = challenged
    assert "for the King and the challenger" in text_of(await press(beni, server, "Fight now"))
    await press(fuji, server, "Fight now")
    assert "in a bout already" in text_of(await press(aoi, server, "Fight now"))
    await bouts.play_out(server, aoi, fuji)
    has_won = any("Aoi wins in" in each for each in server.posted())
    assert "is over" in text_of(await press(aoi, server, "Fight now"))
    await server.env.advance_time(DAY + 60)
    assert events_in(book) == AOI_IS_KING * has_won
    assert spars_in(book) == [("Aoi", "Fuji")]
    assert "At the top: Beni\n" in await board(server)


@pytest.mark.parametrize("is_late", ["King", "challenger"])
async def test_the_clock_is_no_way_out(server, challenged, book, is_late):
    aoi, _, fuji = challenged
    await press(aoi, server, "Fight now")
    await forfeit(server, *((fuji, aoi) if is_late == "King" else (aoi, fuji)))
    assert events_in(book) == AOI_IS_KING * (is_late == "King")
    assert "At the top: Beni\n" in await board(server)


async def test_a_silent_king_loses_it_to_the_first_challenger(server, challenged, book, lock):
    aoi, beni, fuji = challenged
    assert "stands until" in text_of(await server.slash(aoi, "hill", opponent="Fuji"))
    await press(aoi, server, "Fight now")
    await bouts.press(server, fuji, "Decline")
    await server.env.advance_time(DAY - 600)
    await server.slash(beni, "hill", opponent="Fuji")
    await server.restart()
    assert "**Fuji** wears" in await board(server)
    unlock = lock()
    await server.env.advance_time(700)
    assert "**Beni** has lapsed" in server.posted()[-1]
    assert "**Aoi** wears" in await board(server)
    unlock()
    await server.env.advance_time(DAY)
    assert events_in(book) == AOI_IS_KING


async def test_a_king_who_has_answered_keeps_it(server, challenged, book):
    await press(challenged[2], server, "Fight now")
    await server.env.advance_time(DAY + 60)
    assert "the King answered" in server.posted()[-1]
    assert "At the top: Aoi and Beni" in await board(server)
    assert events_in(book) == []


async def test_a_king_who_calls_the_challenger_and_withdraws_has_not(server, challenged, book):
    fuji = challenged[2]
    await press(fuji, server, "Fight now")
    await bouts.press(server, fuji, "Decline")
    await server.env.advance_time(DAY + 60)
    assert events_in(book) == AOI_IS_KING


async def test_a_challenge_lapses_when_the_basho_begins(server, challenged, sheet, book):
    sheet.bout(1, "Aoi", "Beni")
    sheet.save(book)
    await server.env.advance_time(DAY + 60)
    assert "a basho has begun" in server.posted()[-1]
    assert events_in(book) == []


async def test_time_that_ran_out_with_the_bot_off_is_made_up(server, challenged, book):
    [made] = server.bot.cabinet[CHALLENGES].values()
    overdue = replace(made, due=made.due - timedelta(hours=29))
    await server.bot.keep(CHALLENGES.put(made.id, overdue))
    await server.restart()
    await server.env.advance_time(3500)
    assert events_in(book) == []
    await server.env.advance_time(200)
    assert events_in(book) == AOI_IS_KING
