"""Every request that waits, in case its message was deleted or could not be posted."""

from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.bot.interactions.paging import Pages
from sheetsync.bot.petitions import card, still_waiting, waiting
from sheetsync.reports.discord.message import Message
from sheetsync.reports.discord.petitions import listing


@command("requests", under=GYOJI)
async def requests(call: Call) -> None:
    """List the claims and requests that wait for a gyoji."""
    await _pages.say(call)


@Pages("requests.page", gyoji=True)
async def _pages(call: Call) -> list[Message]:
    return listing(waiting(call.bot), _open.on())


@Action("requests.open", Answer.APART, gyoji=True)
async def _open(call: Call) -> None:
    await call.show(card(still_waiting(call.bot, call.chosen[0])))
