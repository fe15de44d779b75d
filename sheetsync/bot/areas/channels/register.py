"""A league that keeps its own bot must send it each rikishi's stats after a run."""

from discord import app_commands

from sheetsync.app import RegisterLines
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.reports.discord.channels import register as words
from sheetsync.reports.discord.message import Button, Look, Message

_KINDS = {
    "changed": ("Those who changed", RegisterLines()),
    "everyone": ("Everyone", RegisterLines(everyone=True)),
    "ready": ("Ready those who compete", RegisterLines(ready=True)),
}


@command("register", under=GYOJI)
@app_commands.describe(who="Whose lines. By default, those whom the last run changed.")
@app_commands.choices(who=[app_commands.Choice(name=e[0], value=key) for key, e in _KINDS.items()])
async def register(call: Call, who: str = "changed") -> None:
    """Get the !register lines for the league's own bot."""
    await _show.handle(call, who)


@Action("league.register", Answer.APART, gyoji=True)
async def _show(call: Call, who: str) -> None:
    await call.say(*words.to_copy(await call.bot.reader.ask(_KINDS[who][1])))


def offer(changed: int, is_ready: bool) -> Message:
    first = "ready" if is_ready else "changed"
    buttons = (
        Button(_KINDS[first][0], _show.on(first), Look.MAIN),
        Button(_KINDS["everyone"][0], _show.on("everyone")),
    )
    return Message(words.offer(changed), buttons=(buttons,))
