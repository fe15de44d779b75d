"""`/gyoji next`: where the basho stands, with a button for each job that could come next."""

from sheetsync.app import TimelineOf
from sheetsync.bot.areas.runs.jobs import Job, block_named
from sheetsync.bot.areas.runs.previews import show_plan
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.league.advice import NextStep
from sheetsync.reports.discord import runs
from sheetsync.reports.discord.advice import GYOJI_JOBS
from sheetsync.reports.discord.message import Button, Look, Message, version_of


@command("next", under=GYOJI)
async def show_next(call: Call) -> None:
    """Where the basho stands, and what to do next."""
    await call.show(await _standing(call))


@Action("runs.next", Answer.APART, gyoji=True)
async def take_step(call: Call, step: str) -> None:
    timeline = await call.bot.reader.ask(TimelineOf(call.bot.signup))
    if steps := [each.step for each in timeline.next.todos if version_of(str(each.step)) == step]:
        await show_plan(call, _job(steps[0]))
    else:
        await call.show(await _standing(call, "The basho has moved on since that button was made."))


async def _standing(call: Call, text: str = "") -> Message:
    timeline = await call.bot.reader.ask(TimelineOf(call.bot.signup))
    todos = timeline.next.todos
    buttons = tuple(
        Button(
            each.words,
            take_step.on(version_of(str(each.step))),
            Look.PLAIN if number else Look.MAIN,
        )
        for number, each in enumerate(todos)
        if each.step.job in GYOJI_JOBS
    )
    elsewhere = [each for each in todos if each.step.job not in GYOJI_JOBS]
    return Message(text, runs.standing(timeline, elsewhere), buttons=(buttons,) if buttons else ())


def _job(step: NextStep) -> Job:
    option = {step.option.name: step.option.value} if step.option else {}
    block = block_named(option["block"]) if "block" in option else None
    return Job(step.job, block, basho=str(option.get("basho", "")), final="final" in option)
