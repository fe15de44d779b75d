"""A newcomer asks for a row of the roster, and a gyoji screens the shikona."""

from dataclasses import dataclass

from discord import app_commands

from sheetsync.app.discord import ScreeningOf
from sheetsync.bot.areas.players.options import Name, any_heya
from sheetsync.bot.interactions.call import Call
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.petitions import Matter, Terms
from sheetsync.league.readying import BUILDS
from sheetsync.reports.discord import claims as words

_BUILDS = {f"{name} ({line.line})": name for name, line in BUILDS.items()} | {"Custom": "Custom"}


@dataclass(frozen=True)
class Newcomer:
    user: int
    player: str
    shikona: str
    heya: str
    build: str
    stats: str


@command("join")
@app_commands.describe(
    shikona="Your new rikishi's name.",
    heya="The heya that you would like to join.",
    build="Your starting Power, Balance, Footwork, Technique and Spirit.",
    stats="For a Custom build: five numbers, such as 4 4 2 3 2.",
)
@app_commands.choices(
    build=[app_commands.Choice(name=label, value=name) for label, name in _BUILDS.items()]
)
@app_commands.autocomplete(heya=any_heya)
async def join(call: Call, shikona: Name, heya: Name, build: str, stats: str = "") -> None:
    """Ask the gyoji to add a new rikishi to the roster, as yours."""
    asked = Newcomer(call.user, call.interaction.user.name, shikona, heya, build, stats)
    await call.say(await _join.ask(call, asked))


@Matter("join", Newcomer)
async def _join(call: Call, asked: Newcomer, entry_id: str) -> Terms:
    found = await call.bot.reader.ask(
        ScreeningOf(asked.shikona, asked.heya, asked.build, asked.stats)
    )
    return Terms(
        words.newcomer(found, call.membership.members, asked.user),
        words.joined(found),
        found.entry(entry_id, call.author, asked.player, asked.user),
    )
