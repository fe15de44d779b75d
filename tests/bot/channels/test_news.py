import pytest

from sheetsync.app import Banzuke, Ready, Slohyo, Sync, Torikumi, Undo
from tests.bot.channels.conftest import edit, run
from tests.support.channels import choose_channels, own_bot
from tests.support.discord import answer, server_for, text_of

A_WHILE = 600


@pytest.fixture
async def chosen(server):
    await choose_channels(server)
    return server


async def heard(server, channel, *requests):
    """What is posted there after those jobs have been run elsewhere."""
    before = len(server.posted(channel))
    for each in requests:
        run(server.book, each)
    await server.env.advance_time(A_WHILE)
    await server.restart()
    return "\n".join(server.posted(channel)[before:])


async def test_a_torikumi_is_posted_once_and_taken_back_by_an_undo(chosen):
    chosen.env.inject_error("POST", "/channels/*/messages", status=500)
    assert (await heard(chosen, "torikumi", Torikumi(1))).count(" v ") == 6
    assert await heard(chosen, "torikumi") == ""
    assert await heard(chosen, "torikumi", Slohyo(deadline=1)) == ""
    assert await heard(chosen, "torikumi", Undo()) == ""
    assert "taken back" in await heard(chosen, "torikumi", Undo())
    assert (await heard(chosen, "torikumi", Torikumi(1))).count(" v ") == 6


async def test_a_block_that_is_paired_again_tells_only_what_changed(chosen, book):
    await heard(chosen, "torikumi", Torikumi(1))
    edit(book, lambda sheet: sheet.event("Daigo", "Kyujo"))
    off, new = (await heard(chosen, "torikumi", Torikumi(1))).split("__New__")
    assert (off.count("Daigo"), off.count(" v "), new.count("Daigo")) == (3, 3, 0)


async def test_results_follow_each_sync_with_its_corrections(chosen, book):
    edit(book, lambda sheet: sheet.bout(1, "Aoi", "Beni", kimarite="Y1"))
    assert await heard(chosen, "results") == ""
    first = await heard(chosen, "results", Sync())
    assert "**Aoi** beat Beni by Yorikiri" in first
    assert "leader: Aoi" in first
    assert await heard(chosen, "results", Undo()) == await heard(chosen, "results", Sync()) == ""
    edit(book, lambda sheet: sheet.type_in("Matches", 1, winner="Beni"))
    assert "__Corrected__\nDay 1: **Beni** beat Aoi" in await heard(chosen, "results", Sync())
    last = await heard(chosen, "results", Sync(final=True))
    assert "yusho: Beni" in last
    assert " beat " not in last
    assert "prizes are taken back" in await heard(chosen, "results", Undo())


async def test_a_new_shikona_is_no_news(chosen, book):
    edit(book, lambda sheet: sheet.bout(1, "Aoi", "Beni"))
    await heard(chosen, "results", Sync(), Torikumi(1))
    edit(book, lambda sheet: sheet.edit("Aoi", shikona="Aoiyama"))
    edit(book, lambda sheet: sheet.bout("Playoff", "Chiyo", "Daigo"))
    assert "Corrected" not in await heard(chosen, "results", Sync())
    assert len(chosen.posted("torikumi")) == 1


async def test_the_banzuke_waits_for_ready(chosen, book):
    edit(book, lambda sheet: sheet.record("Daigo", "ooo"))
    await heard(chosen, "banzuke", Sync(final=True))
    assert "draft" in text_of(await chosen.slash(chosen.gyoji, "gyoji post", what="banzuke"))
    assert await heard(chosen, "banzuke", Banzuke()) == ""
    posted = await heard(chosen, "banzuke", Ready("Kyushu 2024"))
    assert posted.startswith("**Kyushu 2024, banzuke**")
    assert await heard(chosen, "banzuke", Undo()) == ""
    assert await heard(chosen, "banzuke", Ready("Kyushu 2024")) == ""
    await chosen.slash(chosen.gyoji, "gyoji post", what="banzuke")
    assert chosen.posted("banzuke") == [posted, posted]


async def test_a_banzuke_is_published_early_only_when_a_gyoji_says_it_is_final(chosen, book):
    edit(book, lambda sheet: sheet.record("Daigo", "ooo"))
    await heard(chosen, "banzuke", Sync(final=True), Banzuke())
    asked = [answer(await chosen.slash(chosen.gyoji, "gyoji post", what="banzuke")) for _ in "12"]
    assert chosen.posted("banzuke") == []
    for each in asked:
        await chosen.gyoji.click(each, label="Publish it")
    await heard(chosen, "banzuke", Ready("Kyushu 2024"))
    assert len(chosen.posted("banzuke")) == 1


async def test_old_news_is_not_posted_at_the_first_start(sheet, book):
    sheet.setting("Discord: torikumi channel", "torikumi")
    sheet.setting("Discord: results channel", "#results")
    sheet.bout(1, "Aoi", "Beni")
    sheet.save(book)
    run(book, Sync())
    run(book, Torikumi(1))
    async with server_for(book) as server:
        assert await heard(server, "torikumi") == await heard(server, "results") == ""
        await server.slash(server.gyoji, "gyoji post", what="results")
        await server.slash(server.gyoji, "gyoji post", what="torikumi")
        assert "**Aoi** beat Beni" in server.posted("results")[0]
        assert server.posted("torikumi")[0].count(" v ") == 6


async def test_nor_in_a_channel_that_is_newly_chosen(server, book):
    run(book, Torikumi(1))
    await choose_channels(server)
    assert await heard(server, "torikumi") == ""


async def test_the_bots_own_run_is_told_where_it_was_given(server):
    preview = answer(await server.slash(server.gyoji, "gyoji torikumi", block="1"))
    await server.gyoji.click(preview, label="Confirm")
    await server.restart()
    await server.env.advance_time(A_WHILE)
    assert "".join(server.posted()).count(" v ") == 6


async def test_the_register_lines_are_only_ever_private_and_fenced(server, book):
    await choose_channels(server, record_bot=own_bot(server))
    edit(book, lambda sheet: sheet.bout(1, "Aoi", "Beni", rounds=9, west_injuries="Power 2"))
    assert "!register" not in await heard(server, "gyoji", Sync())
    offer = server.channels["gyoji"].last_message
    clicked = await server.gyoji.click(offer, label="Everyone")
    assert all(each.ephemeral for each in clicked.followups)
    assert "```\n!register Aoi" in text_of(clicked)
    assert "Only a gyoji" in text_of(await server.member("x").click(offer, label="Everyone"))


async def test_a_quiet_day_costs_google_little(google, sheet):
    async with server_for(google.host(sheet)) as server:
        await server.env.advance_time(6 * 3600)
        before = google.count("read")
        await server.env.advance_time(24 * 3600)
        assert 0 < google.count("read") - before <= 2 * 24
