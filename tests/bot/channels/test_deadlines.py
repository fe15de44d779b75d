from datetime import UTC, datetime

import pytest

from sheetsync.app import memory
from sheetsync.jobs.queries.discord.channels.laggards import Lag, Laggard
from sheetsync.jobs.queries.discord.membership import Member, Membership
from sheetsync.league.deadline import Deadline
from sheetsync.league.rikishi import Status
from sheetsync.reports.discord.channels.deadlines import reminder
from tests.bot.channels.conftest import edit
from tests.support.channels import choose_channels
from tests.support.discord import answer, text_of
from tests.support.slohyo import send_form

HOUR = 3600


def pings(server, channel="general"):
    history = (each for each in server.channels[channel].history() if not each.flags.ephemeral)
    return [sorted(user.name for user in each.mentions) for each in history if each.mentions]


async def deadline(server, what, when):
    return await server.slash(server.gyoji, "gyoji deadline", what=what, when=when)


async def test_those_who_have_not_signed_up_are_reminded_once_each_time(server, sheet, book):
    sheet.sign_up("Aoi")
    server.players(sheet, "Aoi", "Beni", "Chiyo")
    await choose_channels(server)
    assert "<t:" in text_of(await deadline(server, "sign-up", "in 26 hours"))
    await server.env.advance_time(2 * HOUR + 1)
    await server.restart()
    assert "Daigo (unclaimed)" in server.posted("bout-deadlines")[-1]
    edit(book, lambda sheet: sheet.sign_up("Beni", "Kyujo"))
    await server.env.advance_time(25 * HOUR)
    assert pings(server, "bout-deadlines") == [["beni", "chiyo"], ["chiyo"]]
    [told] = server.posted("gyoji")
    assert "from Chiyo and Daigo.\nRun `/gyoji ready`" in told


async def test_a_result_or_a_slohyo_spares_a_reminder(server, sheet):
    sheet.bout(1, "Aoi", "Beni")
    sheet.bout(1, "Chiyo", "Daigo", winner="")
    sheet.bout(2, "Aoi", "Makunoumi", winner="")
    sheet.add("Slohyo", shikona="Aoi", opponent="Makunoumi", day=2, tachiai="Powerful")
    *_, chiyo, _ = server.players(sheet, "Aoi", "Beni", "Chiyo", "Daigo")
    await send_form(server, chiyo)
    await deadline(server, "1", "in 2 hours")
    assert pings(server) == [["daigo"]]
    await server.env.advance_time(2 * HOUR + 1)
    assert "`/gyoji slohyo deadline:1`" in server.posted()[-1]


async def test_forms_in_a_sheet_of_their_own_count_and_a_missing_one_stops_nobody(
    server, sheet, book, tmp_path
):
    sheet.bout(1, "Aoi", "Beni", winner="")
    sheet.bout(1, "Chiyo", "Daigo", winner="")
    *_, chiyo, _ = server.players(sheet, "Aoi", "Beni", "Chiyo", "Daigo")
    (forms := tmp_path / "forms.csv").write_text("Shikona,Opponent,Tachiai\nAoi,Beni,Quick\n")
    memory.keep(memory.Remembered(str(book), forms=(str(tmp_path / "gone.csv"), str(forms))))
    await send_form(server, chiyo)
    await deadline(server, "1", "in 2 hours")
    assert pings(server) == [["beni", "daigo"]]
    assert "no file" in text_of(await server.slash(server.gyoji, "gyoji slohyo"))


@pytest.mark.parametrize(("hours_off", "reminders"), [(99, 1), (101, 0)])
async def test_missed_reminders_are_not_made_up(server, sheet, hours_off, reminders):
    server.players(sheet, "Aoi")
    await deadline(server, "sign-up", "in 100 hours")
    server.bot.errands.end()
    await server.env.advance_time(hours_off * HOUR)
    await server.restart()
    await server.env.advance_time(2 * HOUR)
    assert len(pings(server)) == reminders
    assert sum("has passed" in each for each in server.posted()) == 1


async def test_a_deadline_is_listed_moved_and_cleared(server, sheet):
    server.players(sheet, "Aoi")
    assert "only 1 block" in text_of(await deadline(server, "2", "in 2 days"))
    await deadline(server, "sign-up", "in 5 hours")
    stale = answer(await server.slash(server.gyoji, "gyoji deadlines"))
    await deadline(server, "sign-up", "in 6 hours")
    fresh = answer(await server.gyoji.click(stale, label="Clear the sign-up"))
    assert "the sign-up" in fresh.content
    assert "no deadline" in text_of(await server.gyoji.click(fresh, label="Clear the sign-up"))
    await server.env.advance_time(7 * HOUR)
    assert pings(server) == []


async def test_errors_in_the_sheet_put_a_reminder_off(server, sheet, book):
    sheet.bout(1, "Aoi", "Benni", winner="")
    server.players(sheet, "Aoi")
    await deadline(server, "1", "in 3 hours")
    await server.env.advance_time(HOUR)
    assert sum("cannot tell who is behind" in each for each in server.posted()) == 1
    edit(book, lambda sheet: sheet.type_in("Matches", 1, west="Beni"))
    await server.env.advance_time(HOUR)
    assert pings(server) == [["aoi"]]


@pytest.mark.parametrize("name", ["A", "山" * 80, "*" * 80])
def test_a_large_league_is_reminded_within_discords_limits(name):
    members = tuple(Member(str(n), name, "", Status.ACTIVE, n) for n in range(1, 301))
    lag = Lag(tuple(Laggard(each.id) for each in members))
    due = Deadline("Aki", "sign-up", datetime(2024, 9, 8, tzinfo=UTC))
    messages = list(reminder(due, lag, Membership("", "", None, members)))
    assert [user for each in messages for user in each.pings] == list(range(1, 301))
    for each in messages:
        assert len(each.text) <= 2000
        assert len(each.pings) <= 100
        assert all(f"<@{user}>" in each.text for user in each.pings)
