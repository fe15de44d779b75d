"""Plans that have been shown. Each is made again at its Confirm, from what is kept of it."""

import asyncio
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sheetsync.app import Author, Preview, Proposal
from sheetsync.app.runs import SeenRows
from sheetsync.bot.areas.runs.jobs import Job
from sheetsync.bot.keeping.cabinet import Drawer
from sheetsync.bot.keeping.dice import dice_for
from sheetsync.bot.keeping.errands import Errand
from sheetsync.reports.discord import runs

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

LIFE = 3600  # Seconds. A run is dated by its preview, so an old one is not written.


@dataclass(frozen=True)
class Plan:
    job: Job
    by: Author
    terms: frozenset[str]
    seen: SeenRows | None  # The rows that the preview saw, if later ones can wait for a next run.
    run: int = 0  # Once it is written.


PLANS = Drawer("plans", Plan)


@Errand("runs.forget")
async def forget(bot: "Bot", key: str) -> None:
    await bot.keep(PLANS.drop(key))


async def propose(
    bot: "Bot", job: Job, by: Author, only: SeenRows | None = None
) -> Proposal[Preview]:
    request, dice = await job.request(bot), await dice_for(bot, job.name)
    return await asyncio.to_thread(bot.league.propose, request, by, dice=dice, only=only)


def terms_of(preview: Preview, cautions: Iterable[str]) -> frozenset[str]:
    """All that a gyoji agrees to by a Confirm. A plan with any other term must be shown first."""
    assert preview.write
    told = (f"Run {preview.write.run}", *runs.undertakings(runs.as_shown(preview)), *cautions)
    return frozenset(hashlib.sha256(each.encode()).hexdigest()[:16] for each in told)
