"""Writes a plan, and sees that the league hears of it though the bot is killed in between.

All that is to be announced is kept before the write. If the bot never learns how the write ended,
the Runs tab tells it later.
"""

import asyncio
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sheetsync.app import Author, Preview, Proposal, Receipt
from sheetsync.app.runs import LogOfRuns, Run
from sheetsync.bot.areas.channels import after_a_run
from sheetsync.bot.areas.runs.plans import PLANS
from sheetsync.bot.interactions.call import Call
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.dice import DICE
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord import runs
from sheetsync.reports.discord.message import Message, mention

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_LOOK_AFTER = 60  # Seconds, in which a write that Google was slow to answer has surely ended.


@dataclass(frozen=True)
class Attempt:
    plan: str
    job: str
    run: int
    by: Author
    user: int
    channel: int
    accounts: tuple[Message, ...]

    def made(self, run: Run) -> bool:
        minute = self.by.at.replace(second=0, microsecond=0)
        return (run.job, run.who, run.at) == (self.job, self.by.name, minute)


# There is one at most, as jobs are written in turn and each looks into the one before.
ATTEMPT = Drawer("attempt at a run", Attempt)


async def write(call: Call, key: str, proposal: Proposal[Preview]) -> Receipt | None:
    """None if the plan has just been cancelled. The caller holds the outbox."""
    bot, preview = call.bot, proposal.preview
    assert preview.write
    users = {each.id: each.user for each in call.membership.members if each.user}
    accounts = await asyncio.to_thread(runs.accounts_of, preview, users)
    attempt = Attempt(
        key, preview.job, preview.write.run, proposal.asked.by, call.user, call.channel, accounts
    )
    if key not in bot.cabinet[PLANS]:
        return None
    await bot.keep(ATTEMPT.put("", attempt), _look_later.after(_LOOK_AFTER))
    receipt = await asyncio.to_thread(bot.league.apply, proposal)
    await _announce(bot, attempt)
    return receipt


async def look_into_attempt(bot: "Bot") -> bool:
    """Announces a write that landed unseen, and says if there was one. The outbox is held."""
    if not (attempt := bot.cabinet[ATTEMPT].get("")):
        return False
    run = (await asyncio.to_thread(bot.league.ask, LogOfRuns())).runs.get(attempt.run)
    if not (run and attempt.made(run)):
        return False
    told = f"{mention(attempt.user)} Your {attempt.job} was written after all, as run {run.number}."
    await _announce(bot, attempt, *post(attempt.channel, Message(told, pings=(attempt.user,))))
    return True


@Errand("runs.look")
async def _look_later(bot: "Bot", _key: str) -> None:
    async with bot.outbox.held():
        if not await look_into_attempt(bot):
            await bot.keep(ATTEMPT.drop(""))


async def _announce(bot: "Bot", attempt: Attempt, *also: Change) -> None:
    await after_a_run(bot, attempt.channel)
    known = bot.reader.known
    results = known and await bot.channel_named(known, known.setup.results_channel)
    plan = bot.cabinet[PLANS].get(attempt.plan)
    await bot.keep(
        ATTEMPT.drop(""),
        _look_later.cancel(),
        DICE.drop(attempt.job),
        *([PLANS.put(attempt.plan, replace(plan, run=attempt.run))] if plan else []),
        *post(results or attempt.channel, *attempt.accounts),
        *also,
    )
