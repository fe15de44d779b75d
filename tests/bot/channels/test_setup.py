import discord

from sheetsync.app import EventEntry, this_user
from sheetsync.bot.keeping.outbox import to_outbox
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.bot.keeping.posts import post
from tests.bot.channels.conftest import edit
from tests.support.channels import choose_channels
from tests.support.discord import answer, text_of
from tests.support.sheet import Sheet


def settings(book):
    return {row["Setting"]: row["Value"] for row in Sheet.load(book).rows("Settings")}


def read_only(server):
    barred = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    me = {server.guild.me: discord.PermissionOverwrite(send_messages=False)}
    return server.guild.create_text_channel("news", overwrites=barred | me)


async def keep(server, changes):
    with server.env.time_context():
        await server.bot.cabinet.keep(*changes())
    await server.restart()


def prize(server, shikona):
    entry = EventEntry(f"prize-{shikona}", this_user(), {"Shikona": shikona, "Event": "Ginosho"})
    return lambda: to_outbox(Parcel.of(entry, f"{shikona}'s prize", server.general.id))


async def outbox(server):
    return answer(await server.slash(server.gyoji, "gyoji outbox"))


async def test_choices_are_kept_as_text_and_can_be_cleared(server, book):
    results = server.channels["results"]
    assert results.mention in text_of(await choose_channels(server))
    assert settings(book)["Discord: results channel"] == f"#results ({results.id})"
    await server.slash(server.gyoji, "gyoji setup", clear="results_channel")
    assert settings(book)["Discord: results channel"] == ""


async def test_it_says_what_is_wrong(server, book):
    edit(book, lambda sheet: sheet.setting("Discord: banzuke channel", "#old (123456789012345678)"))
    shown = text_of(
        await server.slash(server.gyoji, "gyoji setup", results_channel=read_only(server))
    )
    assert "no such channel" in shown
    assert "Everyone can write there" in shown
    assert "lacks these permissions there: Send Messages" in shown


async def test_a_manager_may_choose_the_role_and_nothing_else(server, book):
    admins = server.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    role = server.guild.create_role("Referee")
    manager, referee = server.member("manager", admins), server.member("referee", role)

    async def setup(member, **options):
        return text_of(await server.slash(member, "gyoji setup", **options))

    assert "Only a gyoji" in await setup(referee, gyoji_role=role)
    assert "only the gyoji role" in await setup(manager, results_channel=server.general)
    assert "everyone" in await setup(manager, gyoji_role=server.guild.default_role)
    assert "Only a gyoji" in text_of(await server.slash(manager, "gyoji outbox"))
    assert "Saved" in await setup(manager, gyoji_role=role)
    assert "not the league's own bot" in await setup(referee, record_bot=manager)
    assert "Only a gyoji" in await setup(server.gyoji)
    for options in ({}, {"gyoji_role": admins}, {"clear": "gyoji_role"}):
        assert "has been chosen" in await setup(manager, **options)
    server.env.backend.delete_role(server.guild.id, role.id)
    assert "Saved" in await setup(manager, gyoji_role=server.role)


async def test_a_manager_of_another_server_may_not(server):
    other = server.env.create_guild("other")
    role = other.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    stranger = other.add_member(server.env.create_user("x"), roles=[role])
    tried = await stranger.slash(other.create_text_channel("x"), "gyoji setup", gyoji_role=role)
    assert "own server" in text_of(tried)


async def test_the_gyoji_hear_once_of_a_hold_up_and_once_of_its_end(server, locked):
    await choose_channels(server)
    with locked():
        await keep(server, prize(server, "Aoi"))
        assert "open in Excel.\n- Aoi's prize" in text_of(await outbox(server))
        assert server.posted("gyoji") == []
        await server.env.advance_time(400)
        await server.restart()
        await server.env.advance_time(400)
    await server.env.advance_time(400)
    stuck, over = server.posted("gyoji")
    assert "open in Excel" in stuck
    assert "taking entries again" in over
    assert "Nothing is waiting" in text_of(await outbox(server))


async def test_a_refused_entry_is_sent_again_or_discarded(server, book):
    async def first_refused():
        return answer(await server.gyoji.click(await outbox(server), label="Next"))

    for name in ("Enho", "Fuji"):
        await keep(server, prize(server, name))
    await server.gyoji.click(await first_refused(), label="Send again")
    assert "2 entries refused" in text_of(await outbox(server))
    assert "Fuji's prize is discarded" in text_of(
        await server.gyoji.click(await first_refused(), label="Discard")
    )
    edit(book, lambda sheet: sheet.rikishi("Enho", "M9e"))
    one, same = await first_refused(), await first_refused()
    await server.restart()
    await server.gyoji.click(one, label="Send again")
    assert "dealt with" in text_of(await server.gyoji.click(same, label="Send again"))
    assert [row["Shikona"] for row in Sheet.load(book).rows("Events")] == ["Enho"]


async def test_posts_that_cannot_be_sent_are_shown(server):
    channel = read_only(server)
    await keep(server, lambda: post(channel.id, "One", "Two"))
    shown = await outbox(server)
    assert "2 posts not sent" in text_of(shown)
    assert "Send Messages" in text_of(shown)
    await server.gyoji.click(shown, label="Discard the posts")
    assert "Nothing is waiting" in text_of(await outbox(server))
