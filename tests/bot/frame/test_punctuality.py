"""Everything that the bot registers is acknowledged first, and leaves the event loop free.

The `breaches` fixture is what watches. These tests lead it past every command, action and
completion, and then show that it notices a bot that misbehaves.
"""

import asyncio
from inspect import signature

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from sheetsync.app.bot_file import BotFile
from sheetsync.app.discord import MembershipOf
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord.message import Button, Message
from tests.support.bouts import accept, move, press
from tests.support.discord import text_of
from tests.support.sheet import BASHO, Sheet


@pytest.fixture
def sheet():
    made = Sheet(days=3, format=2).rikishi("Aoi", "M1e").rikishi("Beni", "M2e")
    made.bout(1, "Aoi", "Beni", winner="")
    return made.rikishi("Chiyo", "M3e")


@pytest.fixture
async def anyone(server, sheet):
    """A gyoji who plays too, so that the gate turns nothing away."""
    [aoi] = server.players(sheet, "Aoi")
    server.env.backend.add_member_role(server.guild.id, aoi.id, server.role.id)
    return aoi


def commands_of(server):
    return [e for e in server.bot.tree.walk_commands() if isinstance(e, app_commands.Command)]


def value_for(option, member):
    if option.choices:
        return option.choices[0].value
    return {Kind.string: "Beni", Kind.integer: 1, Kind.user: member}[option.type]


async def test_every_command(server, anyone):
    commands = commands_of(server)
    assert len(commands) > 40
    for each in commands:
        options = {
            e.display_name: value_for(e, server.gyoji) for e in each.parameters if e.required
        }
        result = await server.slash(anyone, each.qualified_name, **options)
        assert result.acknowledged, each.qualified_name
        assert "Slow down" not in text_of(result)
        await server.env.advance_time(3)


async def test_every_completion(server, anyone):
    options = [(c, e) for c in commands_of(server) for e in c.parameters if e.autocomplete]
    assert len(options) > 25
    for command, option in options:
        for typed in ("", "nobody"):
            found = await anyone.autocomplete(
                server.general, command.qualified_name, option.display_name, typed
            )
            assert isinstance(found, list)


async def test_every_action(server, anyone, monkeypatch):
    """An action that answers with a form acknowledges for itself, so it is really run.

    Any other is replaced by one that reads at once. The other tests run those, under this watch.
    """

    async def read(call, *_):
        await call.show((await call.bot.reader.ask(MembershipOf())).basho)

    assert len(Action.named) > 50
    for name, action in Action.named.items():
        if action.answer is not Answer.WITH_A_FORM:
            monkeypatch.setattr(action, "handle", read)
        _call, *arguments = signature(action.handle).parameters
        button = Button(name, action.on(*["1"] * len(arguments)))
        with server.env.time_context():
            await server.bot.keep(*post(server.general.id, Message(name, buttons=((button,),))))
        await server.env.settle()
        result = await anyone.click(server.general.last_message, label=name)
        assert result.acknowledged, name
        assert action.answer is Answer.WITH_A_FORM or text_of(result) == BASHO


async def test_buttons_do_not_follow_a_click_that_is_too_old(server, sheet):
    aoi, beni, _ = server.players(sheet, "Aoi", "Beni", "Chiyo")
    await server.slash(aoi, "fight", opponent="Beni", commentator="Chiyo")
    await accept(server, beni)
    await move(server, aoi)
    await server.env.advance_time(4 * 60)
    await press(server, server.gyoji, "Pause")
    await server.env.advance_time(12 * 60)
    await move(server, beni)
    assert "Round 2" in text_of(await press(server, aoi, "Choose my move"))


async def reads_first(interaction):
    await interaction.client.reader.ask(MembershipOf())
    await interaction.response.defer()


async def reads_on_the_loop(interaction):
    await interaction.response.defer()
    interaction.client.league.ask(MembershipOf())


async def opens_its_file_on_the_loop(interaction):
    await interaction.response.defer()
    BotFile(interaction.client.league.book).read()


async def answers_late(interaction):
    await interaction.response.defer()
    await asyncio.sleep(15 * 60)
    await asyncio.gather(interaction.followup.send("At last."), return_exceptions=True)


@pytest.mark.parametrize(
    ("handle", "breach"),
    [
        (reads_first, "League.ask came before the acknowledgement"),
        (reads_on_the_loop, "League.ask blocked the event loop"),
        (opens_its_file_on_the_loop, "sqlite3.connect blocked the event loop"),
        (answers_late, "an interaction's token was used after 15 minutes"),
    ],
)
async def test_the_watch_notices(server, breaches, monkeypatch, handle, breach):
    monkeypatch.setattr(server.bot.gate, "take_command", lambda asked, *_: handle(asked))
    await server.slash(server.gyoji, "help")
    await server.env.advance_time(16 * 60)
    assert breach in breaches
    breaches.clear()
