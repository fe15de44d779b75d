"""Kyujo, kosho, a shikona, a transfer and a spec."""

import pytest
from discord.utils import utcnow

import sheetsync
from sheetsync.jobs.queries.discord.channels.laggards import LagBehind
from sheetsync.league.deadline import SIGN_UP, Deadline
from tests.support.discord import answer, server_for, text_of
from tests.support.players import (
    approve,
    between_basho,
    cards,
    claim,
    open_in_excel,
    request,
    sign_up,
)
from tests.support.sheet import Sheet, warnings_of


@pytest.fixture
def sheet():
    return between_basho()


def events(book):
    return [(e["Basho"], e["Event"], e["Value"]) for e in Sheet.load(book).rows("Events")]


async def test_the_fees_that_are_shown_are_those_that_ready_takes(server, sheet, book):
    [aoi] = server.players(sheet, "Aoi")
    for kind, options, fee in (
        ("shikona", {"new": "Aoarashi"}, "3,000"),
        ("transfer", {"heya": "takasago"}, "1,000"),
        ("spec", {"kimarite": "Y1 Yorikiri"}, "3,000"),
    ):
        assert f"Fee: {fee} kensho" in await request(server, aoi, kind, **options)
        await server.restart()
        await approve(server)
        assert f"<@{aoi.id}> A gyoji has approved" in server.posted()[-1]
    assert "Kensho left: 23,000" in server.posted()[-2]
    sheetsync.plan_ready(book, "Haru 2025").write()
    row = Sheet.load(book)["Aoarashi"].values("kensho heya specs discord_id")
    assert row == (23000, "Takasago", "Y1", str(aoi.id))


async def test_a_free_change_is_used_if_there_is_one(server, book):
    [aoi] = server.players(between_basho(highest_rank="O1e"), "Aoi")
    assert "Fee: None" in await request(server, aoi, "shikona", new="Aoarashi")
    await approve(server)
    assert "Fee: None" in await request(server, aoi, "transfer", heya="Atarashi", free=True)
    await approve(server)
    assert [each[1] for each in events(book)] == ["Free shikona change", "Free heya transfer"]


@pytest.mark.parametrize(
    ("kind", "options", "why"),
    [
        ("shikona", {"new": "aoi"}, "that shikona is taken"),
        ("shikona", {"new": "Beni"}, "goes by that shikona already"),
        ("shikona", {"new": "a;b"}, "no comma or semicolon"),
        ("transfer", {"heya": "TAKASAGO"}, "is in Takasago already"),
        ("spec", {"kimarite": "Yorikiri"}, "needs a rank of Makuuchi"),
        ("spec", {"kimarite": "Yorikirri"}, 'Did you mean "Yorikiri"'),
        ("kosho", {}, "which kosho needs"),
        ("kyujo", {"day": 16}, "ends on day 15"),
        ("kyujo", {"rikishi": "Aoi"}, "another rikishi's player"),
    ],
)
async def test_the_player_hears_why_it_cannot_be(server, sheet, kind, options, why):
    sheet.sign_up("Aoi", "Kyujo")
    [beni] = server.players(sheet, "Beni")
    said = answer(await server.slash(beni, f"request {kind}", **options))
    assert why in text_of(said)
    assert not said.components


async def test_a_fee_that_has_moved_is_shown_again_to_each(server, sheet, book):
    [aoi] = server.players(sheet, "Aoi")
    offer = answer(await server.slash(aoi, "request shikona", new="Aoarashi"))
    sheet.edit("Aoi", kensho=40000)
    sheet.save(book)
    offer = answer(await aoi.click(offer, label="Ask the gyoji"))
    assert "Fee: 4,000" in text_of(offer)
    assert cards(server) == []
    await aoi.click(offer, label="Ask the gyoji")
    sheet.edit("Aoi", kensho=50000)
    sheet.save(book)
    assert "Fee: 5,000" in text_of(await approve(server))
    assert events(book) == []


async def test_kosho_before_the_basho_is_for_the_next_one(server, small, book):
    small.sync(final=True)
    [aoi] = server.players(small, "Aoi")
    assert "sits Kyushu 2024 out" in await request(server, aoi, "kosho")
    with open_in_excel():
        await approve(server)
        assert "declared kosho" in text_of(await server.slash(aoi, "request kyujo"))
        await server.restart()
    await server.env.advance_time(60)
    assert events(book) == [("Kyushu 2024", "Kosho", "1")]


async def test_in_mid_basho_it_is_from_the_day_after_the_last_bout(server, sheet, book):
    sheet.record("Aoi", "oxo").bout(4, "Aoi", "Beni", winner="")
    [aoi] = server.players(sheet, "Aoi")
    assert "has fought on day 2" in text_of(await server.slash(aoi, "request kyujo", day=2))
    seen = await request(server, aoi, "kyujo")
    assert "withdraws from day 4 of Haru 2025" in seen
    assert "Already paired on day 4" in seen
    await approve(server)
    assert events(book) == [("Haru 2025", "Kyujo", "4")]
    assert "declared kyujo" in text_of(await server.slash(aoi, "request kyujo"))


@pytest.mark.parametrize("is_synced", [False, True])
async def test_in_mid_basho_a_purchase_waits_for_the_next_ready(server, sheet, book, is_synced):
    sheet.record("Aoi", "ox")
    if is_synced:
        sheet.sync()
    [aoi] = server.players(sheet, "Aoi")
    for kind, options in (
        ("shikona", {"new": "Aoarashi"}),
        ("transfer", {"heya": "Takasago"}),
        ("spec", {"kimarite": "Yorikiri"}),
    ):
        seen = await request(server, aoi, kind, **options)
        assert "when Natsu 2025 is readied.\nNothing changes during Haru 2025" in seen
        assert ("Degeiko period" in seen) == (kind != "spec")
        await approve(server)
    assert "has Y1 already" in text_of(await server.slash(aoi, "request spec", kimarite="Y1"))
    newcomer = {"shikona": "Aoarashi", "heya": "Inazuma", "build": "Oshi"}
    assert "is taken" in text_of(await server.slash(aoi, "join", **newcomer))
    after = Sheet.load(book)
    assert not [each for each in warnings_of(after.sync(final=True)) if "Events" in each]
    assert after["Aoi"].values("heya specs") == ("Inazuma", 0)
    after.basho = "Natsu 2025"
    after.ready()
    assert after["Aoarashi"].values("heya specs") == ("Takasago", "Y1")


async def test_with_no_bout_left_a_kyujo_is_for_the_next_basho(server, small, book):
    [aoi] = server.players(small, "Aoi")
    assert "sits Kyushu 2024 out" in await request(server, aoi, "kyujo")
    sheetsync.plan_sync(book).write()
    await approve(server)
    assert events(book) == [("Kyushu 2024", "Kyujo", "1")]
    deadline = Deadline("Kyushu 2024", SIGN_UP, utcnow())
    [beni] = server.bot.league.ask(LagBehind(deadline)).laggards
    assert beni.id == Sheet.load(book)["Beni"].id
    assert "kyujo for this basho still stands" in await sign_up(server, aoi)


async def test_a_kyujo_never_slides_into_the_next_basho(server, small, book):
    small.tabs["Matches"].pop()
    [beni] = server.players(small, "Beni")
    await request(server, beni, "kyujo")
    small.record("Beni", "x", 3).sync(final=True)
    small.save(book)
    assert "Aki 2024, which is over" in text_of(await approve(server))
    assert events(book) == []


async def test_one_who_has_lost_the_rikishi_since_gets_nothing(server, sheet, book):
    [aoi] = server.players(sheet, "Aoi")
    await request(server, aoi, "kyujo")
    await server.slash(server.gyoji, "gyoji release", shikona="Aoi")
    assert "no longer played by" in text_of(await approve(server))
    await server.gyoji.click(cards(server)[0], label="Decline")
    assert "declined" in server.posted()[-1]
    assert events(book) == []


async def test_on_google(google, sheet):
    async with server_for(google.host(sheet)) as server:
        player = server.member("player")
        await claim(server, player, "Aoi")
        await request(server, player, "spec", kimarite="y1")
        await approve(server)
        await server.env.advance_time(60)
    assert [row["Event"] for row in google.books["master"].as_a_sheet().rows("Events")] == ["Spec"]
