"""`/kimarite` and `/help`, which need nothing from the workbook."""

from discord import app_commands
from discord.app_commands import autocomplete, describe

from sheetsync.bot.interactions.call import Call
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.bot.interactions.gate import COMMANDS_A_MINUTE
from sheetsync.bot.interactions.names import meant, one_of
from sheetsync.bot.interactions.paging import Pages
from sheetsync.reports.discord.look_ups.help import help_pages
from sheetsync.reports.discord.look_ups.moves import MOVES, label, move_card
from sheetsync.reports.discord.message import Message

_SPELLINGS = {each: code for code, move in MOVES.items() for each in (move.name, code, label(move))}


@command("kimarite", public=True)
@describe(name="A kimarite, a defense or a tachiai, by name or by code.")
@autocomplete(name=one_of({each.name: label(each) for each in MOVES.values()}))
async def kimarite(call: Call, name: str) -> None:
    """See a move's attributes, what it counters and what counters it."""
    await call.say(move_card(MOVES[meant(name, _SPELLINGS, "kimarite, defense or tachiai")]))


@command("help")
async def list_commands(call: Call) -> None:
    """See what you can do."""
    await _commands.say(call)


@Pages("help")
async def _commands(call: Call) -> list[Message]:
    commands = {
        each.qualified_name: each.description
        for each in call.bot.tree.walk_commands()
        if isinstance(each, app_commands.Command)
        and (call.is_gyoji or each.root_parent is not GYOJI)
    }
    own = [each.shikona for each in call.membership.played_by(call.user)]
    return help_pages(own, commands, COMMANDS_A_MINUTE)
