"""A job's preview, and its Confirm and Cancel buttons."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from sheetsync.app import Preview, Proposal, StaleError, StoreError
from sheetsync.bot.areas.bouts.ring import LIVE
from sheetsync.bot.areas.runs import plans, writing
from sheetsync.bot.areas.runs.jobs import Job
from sheetsync.bot.areas.runs.plans import PLANS, Plan
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.league.advice import message_of
from sheetsync.reports.discord import runs
from sheetsync.reports.discord.advice import said
from sheetsync.reports.discord.message import Button, Look, Message

_STALE = "Nothing was written, as things have changed since that preview. This is the plan now."
_NO_DEADLINE = "Nobody forfeits in this run. At a deadline, give `/gyoji slohyo` its `deadline`."
_GONE = "That preview was cancelled, or is more than an hour old. Give the command again."


async def show_plan(call: Call, job: Job) -> None:
    async with call.bot.outbox.held():
        await writing.look_into_attempt(call.bot)
        proposal = await plans.propose(call.bot, job, call.author)
    note = _NO_DEADLINE if job == Job("slohyo") else ""
    await call.show(await _offer(call, job, proposal, note))


@Action("runs.confirm", gyoji=True)
async def confirm(call: Call, key: str) -> None:
    try:
        async with call.bot.outbox.held():
            await writing.look_into_attempt(call.bot)
            outcome = await _write_once(call, key)
    except StoreError as fault:
        raise RefusalError(
            f"{said(message_of(fault))}\nThe preview still stands. Press **Confirm** again once "
            "that is put right: it cannot be written twice."
        ) from fault
    await call.show(outcome)


@Action("runs.cancel", gyoji=True)
async def cancel(call: Call, key: str) -> None:
    plan = call.bot.cabinet[PLANS].get(key)
    if plan and plan.run:
        await call.show(_written_already(plan))
        return
    attempt = call.bot.cabinet[writing.ATTEMPT].get("")
    await call.bot.keep(PLANS.drop(key), plans.forget.cancel(key))
    await call.show(
        "Cancelled. If your Confirm got through after all, the bot will say so here."
        if attempt and attempt.plan == key
        else "Cancelled. Nothing was written."
    )


async def _write_once(call: Call, key: str) -> Message:
    bot = call.bot
    if not (plan := bot.cabinet[PLANS].get(key)):
        return Message(_GONE)
    if plan.run:
        return _written_already(plan)
    proposal = await plans.propose(bot, plan.job, plan.by, plan.seen)
    preview = proposal.preview
    if preview.write and await _terms(preview, _cautions(call, preview)) <= plan.terms:
        with suppress(StaleError):
            if (receipt := await writing.write(call, key, proposal)) is None:
                return Message(_GONE)
            return await asyncio.to_thread(runs.written, preview, receipt.notes)
    return await _offer(call, plan.job, await plans.propose(bot, plan.job, call.author), _STALE)


async def _offer(call: Call, job: Job, proposal: Proposal[Preview], text: str = "") -> Message:
    preview, key = proposal.preview, proposal.id
    cautions = _cautions(call, preview) if preview.write else ()
    message = await asyncio.to_thread(runs.preview_of, runs.as_shown(preview), cautions)
    if not preview.write:
        return replace(message, text=text)
    plan = Plan(job, proposal.asked.by, await _terms(preview, cautions), preview.write.seen)
    await call.bot.keep(PLANS.put(key, plan), plans.forget.after(plans.LIFE, key))
    buttons = Button("Confirm", confirm.on(key), Look.YES), Button("Cancel", cancel.on(key))
    return replace(message, text=text, buttons=(buttons,))


async def _terms(preview: Preview, cautions: tuple[str, ...]) -> frozenset[str]:
    return await asyncio.to_thread(plans.terms_of, preview, cautions)


def _cautions(call: Call, preview: Preview) -> tuple[str, ...]:
    return runs.at_stake(runs.as_shown(preview), call.bot.cabinet[LIVE].values())


def _written_already(plan: Plan) -> Message:
    return Message(f"That {plan.job.name} has been written, as run {plan.run}.")
