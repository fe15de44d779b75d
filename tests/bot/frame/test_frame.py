"""The gate, the outbox and errands, through commands that exist only here."""

import pytest
from discord import app_commands

from sheetsync.app import EventEntry, StoreError
from sheetsync.bot import client
from sheetsync.bot.area import Area
from sheetsync.bot.interactions import gate
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.names import any_shikona
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord.message import Blank, Button, Form, Message
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.discord import answer, labels_of, text_of
from tests.support.sheet import Sheet


@command("prize")
@app_commands.autocomplete(shikona=any_shikona)
async def prize(call, shikona: str):
    """Offer a prize."""
    who = call.membership.named(shikona).shikona
    buttons = (
        Button("Give", give.on(who)),
        Button("Name it", name_it.on()),
        Button("Later", put_off.on()),
    )
    await call.say(Message("Give it?", buttons=(buttons,)))


@Action("test.give", gyoji=True)
async def give(call, shikona):
    entry = EventEntry(f"prize-{shikona}", call.author, {"Shikona": shikona, "Event": "Ginosho"})
    result = await call.bot.outbox.send(Parcel.of(entry, "The prize", call.channel, call.user))
    await call.show(result.status if result else "kept")


@Action("test.name", Answer.WITH_A_FORM)
async def name_it(call):
    await call.ask(Form("A prize", named.on("a|b%"), (Blank("name", "Its name"),)))


@Action("test.named", Answer.APART)
async def named(call, argument):
    await call.say(f"{argument} {call.typed['name']}")


@Action("test.later")
async def put_off(call):
    await call.bot.keep(remind.after(300, str(call.channel)))


@Errand("test.remind")
async def remind(bot, channel):
    await bot.keep(*post(int(channel), "It is time."))


@pytest.fixture(autouse=True)
def _area(monkeypatch):
    monkeypatch.setattr(client, "AREAS", (Area([prize]),))


async def offer(server, member=None, shikona="aoi"):
    return answer(await server.slash(member or server.gyoji, "prize", shikona=shikona))


def prizes(book):
    sheet = Sheet.load(book)
    return [row["Shikona"] for row in sheet.rows("Events")] if "Events" in sheet.tabs else []


async def test_a_button_outlasts_a_restart_and_enters_once(server, book):
    first, second = await offer(server), await offer(server)
    assert first.ephemeral
    assert labels_of(first) == ["Give", "Name it", "Later"]
    await server.restart()
    assert text_of(await server.gyoji.click(first, label="Give")) == "entered"
    assert text_of(await server.gyoji.click(second, label="Give")) == "there already"
    assert prizes(book) == ["Aoi"]


async def test_an_entry_waits_through_a_locked_file_and_a_restart(server, book, monkeypatch):
    def locked(*_):
        raise StoreError("It is open in Excel.")

    with monkeypatch.context() as patch:
        patch.setattr(XlsxStore, "write_entries", locked)
        assert text_of(await server.gyoji.click(await offer(server), label="Give")) == "kept"
        await server.restart()
        assert prizes(book) == []
    await server.env.advance_time(30)
    assert prizes(book) == ["Aoi"]


async def test_authority_is_checked_at_the_click(server, book):
    player = server.member("player")
    clicked = await player.click(await offer(server, player), label="Give")
    assert answer(clicked).content == "Only a gyoji can do that."
    assert prizes(book) == []


async def test_a_role_in_another_server_counts_for_nothing(server):
    other = server.env.create_guild("other")
    stranger = other.add_member(server.env.create_user("x"), roles=[other.create_role("Gyoji")])
    channel = other.create_text_channel("general")
    assert "own server" in text_of(await stranger.slash(channel, "prize", shikona="Aoi"))
    assert await stranger.autocomplete(channel, "prize", "shikona", "a") == []


async def test_names_complete_and_a_near_miss_is_named(server):
    found = await server.gyoji.autocomplete(server.general, "prize", "shikona", "BEN")
    assert [each["value"] for each in found] == ["Beni"]
    assert 'Did you mean "Beni"?' in (await offer(server, shikona="Benni")).content


async def test_a_form_comes_back_with_its_arguments(server):
    shown = await server.gyoji.click(await offer(server), label="Name it")
    assert text_of(await server.gyoji.submit_modal(shown, {"name": "Cup"})) == "a|b% Cup"


async def test_an_errand_outlasts_a_restart_and_an_error_from_discord(server):
    await server.gyoji.click(await offer(server), label="Later")
    await server.restart()
    await server.env.advance_time(290)
    server.env.inject_error("POST", "/channels/*/messages", status=500)
    await server.env.advance_time(15)
    assert server.posted() == []
    await server.env.advance_time(600)
    assert server.posted() == ["It is time."]


async def test_a_user_is_slowed_down_for_a_minute(server):
    for _ in range(gate.COMMANDS_A_MINUTE):
        assert (await offer(server)).content == "Give it?"
    assert "Slow down" in (await offer(server)).content
    assert (await offer(server, server.member("other"))).content == "Give it?"
    await server.env.advance_time(61)
    assert (await offer(server)).content == "Give it?"


async def test_the_last_reading_serves_while_the_file_is_away(server, book):
    await offer(server)
    book.rename(book.with_name("away.xlsx"))
    assert (await offer(server)).content == "Give it?"
    assert "league.xlsx" in server.bot.reader.trouble
