"""A gyoji sets a deadline, and the bot reminds those who have yet to meet it."""

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING

from discord import app_commands
from discord.utils import utcnow

from sheetsync.app.channels import LagBehind, OpenBashoOf
from sheetsync.bot.areas.slohyo.safe import form_sheets
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.bot.keeping import notices
from sheetsync.bot.keeping.cabinet import Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.posts import post
from sheetsync.league.deadline import PLAYOFF, SIGN_UP, Deadline, time_meant
from sheetsync.league.dohyo_settings import BLOCK_DAYS
from sheetsync.league.problem import NotFoundError, WorkbookError
from sheetsync.league.words import counted
from sheetsync.reports.discord.advice import problem_lines
from sheetsync.reports.discord.channels import deadlines as words
from sheetsync.reports.discord.message import Button, Look, Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_PAUSE = 1800  # Seconds between tries while the workbook has errors.
_BLOCKS = range(1, len(BLOCK_DAYS) + 2)
_CHOICES = {SIGN_UP: "Sign-up", **{str(n): f"Block {n}" for n in _BLOCKS}, PLAYOFF: "Playoff"}


@dataclass(frozen=True)
class KeptDeadline:
    deadline: Deadline
    channel: int  # Where it was set, which is used if no channel is chosen.


_DEADLINES = Drawer("deadlines", KeptDeadline)  # By what it is for.


@command("deadline", under=GYOJI)
@app_commands.describe(
    what="What it is for.",
    when="Such as 2024-09-08 21:00 UTC, 2024-09-08 21:00 Europe/London, or in 3 days.",
)
@app_commands.choices(what=[app_commands.Choice(name=e, value=key) for key, e in _CHOICES.items()])
async def set_deadline(call: Call, what: str, when: str) -> None:
    """Set or move a deadline. Those who are behind are reminded of it."""
    bot, now = call.bot, utcnow()
    at, basho = await asyncio.to_thread(time_meant, when, now), await bot.reader.ask(OpenBashoOf())
    if what.isdecimal() and int(what) > basho.blocks:
        raise RefusalError(f"The basho has only {counted(basho.blocks, 'block')}.")
    deadline = Deadline(basho.name, what, at)
    chosen = await bot.channel_named(call.membership, call.membership.setup.reminders_channel)
    channel, kept = chosen or call.channel, KeptDeadline(deadline, call.channel)
    if bot.cabinet[_DEADLINES].get(what) != kept:
        await bot.keep(
            _DEADLINES.put(what, kept),
            _remind.at(deadline.first_call(now), what),
            *post(channel, words.announced(deadline)),
        )
    await call.say(words.confirmed(deadline, channel, now))


@command("deadlines", under=GYOJI)
async def list_deadlines(call: Call) -> None:
    """See the deadlines, or clear one."""
    await call.say(_listed(call.bot))


def _listed(bot: "Bot") -> Message:
    every = sorted((e.deadline for e in bot.cabinet[_DEADLINES].values()), key=lambda e: e.at)
    if not every:
        return Message("There is no deadline. Set one with `/gyoji deadline`.")
    buttons = [
        Button(f"Clear {each.name}", _clear.on(each.what, int(each.at.timestamp())), Look.NO)
        for each in every
    ]
    rows = tuple(tuple(buttons[n : n + 3]) for n in range(0, len(buttons), 3))
    lines = (f"- {words.title(each)}: {words.when(each.at)}" for each in every)
    return Message("\n".join(lines), buttons=rows)


@Action("league.clear deadline", gyoji=True)
async def _clear(call: Call, what: str, at: str) -> None:
    kept = call.bot.cabinet[_DEADLINES].get(what)
    if kept and int(kept.deadline.at.timestamp()) == int(at):  # It has not been moved since.
        await call.bot.keep(_DEADLINES.drop(what), _remind.cancel(what))
    await call.show(_listed(call.bot))


@Errand("deadline")
async def _remind(bot: "Bot", what: str) -> None:
    if (kept := bot.cabinet[_DEADLINES].get(what)) is None:
        return
    deadline, trouble = kept.deadline, f"deadline {what}"
    try:
        lag = await bot.reader.ask(LagBehind(deadline, bot.signup, await form_sheets(bot)))
    except NotFoundError:  # The basho no longer has that block.
        lag = None
    except WorkbookError as fault:
        text = words.held_up(deadline, problem_lines(fault.problems))
        await notices.tell_once(bot, trouble, text, kept.channel)
        if bot.cabinet[_DEADLINES].get(what) is kept:
            await bot.keep(_remind.after(_PAUSE, what))
        return
    membership = await bot.reader.membership()
    players = await bot.channel_named(membership, membership.setup.reminders_channel)
    gyoji, now = await notices.gyoji_channel(bot), utcnow()
    if bot.cabinet[_DEADLINES].get(what) is not kept:  # It has been moved or cleared meanwhile.
        return
    if lag is None:
        changes = [_DEADLINES.drop(what)]
    elif now >= deadline.at:
        text = words.passed(deadline, lag, membership)
        changes = [_DEADLINES.drop(what), *post(gyoji or kept.channel, text)]
    else:
        reminders = post(players or kept.channel, *words.reminder(deadline, lag, membership))
        changes = [_remind.at(deadline.next_call(now), what), *reminders]
    await bot.keep(*changes, *notices.is_over(bot, trouble))
