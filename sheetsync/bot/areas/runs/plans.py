"""Plans that have been shown. What is kept of one is enough to make it again after a restart."""

import asyncio
import hashlib
import secrets
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sheetsync.app import Author, Preview, Proposal
from sheetsync.bot.areas.runs.jobs import Job
from sheetsync.bot.cabinet import Drawer
from sheetsync.bot.errands import Errand
from sheetsync.reports.discord import runs

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

LIFE = 3600  # Seconds. A run is dated by its preview, so an old one is not written.
_IN_MEMORY = 4  # Each holds a whole batch.


@dataclass(frozen=True)
class Plan:
    job: Job
    by: Author
    digest: str  # Of all that was shown, and of the number that its run would have.
    cautions: tuple[str, ...] = ()  # The bot's own warnings that were shown with it.
    run: int = 0  # Once it is written.


PLANS = Drawer("plans", Plan)
# By job. They change only when it is written, so previewing again rolls the same.
DICE = Drawer("dice", str)
_PROPOSALS: WeakKeyDictionary["Bot", deque[Proposal[Preview]]] = WeakKeyDictionary()


@Errand("runs.forget")
async def forget(bot: "Bot", key: str) -> None:
    await bot.keep(PLANS.drop(key))


async def propose(bot: "Bot", job: Job, by: Author) -> Proposal[Preview]:
    if job.name not in bot.cabinet[DICE]:
        await bot.keep(DICE.put(job.name, secrets.token_hex(16)))
    request, dice = await job.request(bot), bot.cabinet[DICE][job.name]
    return await asyncio.to_thread(bot.league.propose, request, by, dice=dice)


def digest_of(preview: Preview) -> str:
    run = preview.write.run if preview.write else 0
    return hashlib.sha256(f"{run} {runs.plan_in_full(runs.as_shown(preview))}".encode()).hexdigest()


def remember(bot: "Bot", proposal: Proposal[Preview]) -> None:
    """If it can tell the rows that it saw from later ones, which then wait for the next run.

    Any other is made again at its Confirm, so that a slohyo has each player's latest form.
    """
    if proposal.preview.write and proposal.preview.write.seen:
        _PROPOSALS.setdefault(bot, deque(maxlen=_IN_MEMORY)).append(proposal)


def remembered(bot: "Bot", key: str) -> Proposal[Preview] | None:
    return next((each for each in _PROPOSALS.get(bot, ()) if each.id == key), None)


def outdate_all(bot: "Bot") -> None:
    """After a run. Each is then made again at its Confirm, and is found to differ."""
    _PROPOSALS.pop(bot, None)
