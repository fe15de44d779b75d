"""The five commands, and their options."""

from discord import app_commands
from discord.app_commands import Choice

from sheetsync.app import Situation, TimelineOf
from sheetsync.bot.areas.runs.jobs import Job, block_named
from sheetsync.bot.areas.runs.previews import show_plan
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.league.dohyo_settings import BLOCK_DAYS
from sheetsync.reports.discord.advice import said

_BLOCKS = [
    *(Choice(name=f"Block {each}", value=str(each)) for each in range(1, len(BLOCK_DAYS) + 2)),
    Choice(name="Playoff", value="playoff"),
]


@command("torikumi", under=GYOJI)
@app_commands.describe(
    block="The block to pair. Unless you choose, it is the next that has no bouts.",
    no_show="Rikishi who forfeit their open bouts of the block, with commas between them.",
)
@app_commands.choices(block=_BLOCKS)
async def torikumi(call: Call, block: str = "", no_show: str = "") -> None:
    """Pair a block, or a playoff. You see it before anything is written."""
    absent = tuple(dict.fromkeys(filter(None, map(str.strip, no_show.split(",")))))
    if absent and not block:
        raise RefusalError("Choose the `block` too, in which they did not show.")
    if not block and not (block := (now := await _situation(call)).block):
        raise RefusalError(f"Choose a `block`. {said(now.state)}")
    await show_plan(call, Job("torikumi", block_named(block), absent))


@command("slohyo", under=GYOJI)
@app_commands.describe(
    deadline="The block whose deadline has passed. Whoever has sent no form for it forfeits.",
    part_2_deadline="The 24 hours for part 2 are over. Whoever has not sent it forfeits.",
)
@app_commands.choices(deadline=_BLOCKS)
async def slohyo(call: Call, deadline: str = "", part_2_deadline: bool = False) -> None:
    """Run the bouts that have their slohyo forms. You see which before anything is written."""
    block = block_named(deadline) if deadline else None
    await show_plan(call, Job("slohyo", block, part_2_deadline=part_2_deadline))


@command("sync", under=GYOJI)
@app_commands.describe(
    basho="An earlier basho to correct. Unless you name one, it is the current basho.",
    final="Settle the basho as it stands, though some days are missing.",
)
async def sync(call: Call, basho: str = "", final: bool = False) -> None:
    """Apply the results, and settle a finished basho. You see it before anything is written."""
    await show_plan(call, Job("sync", basho=basho, final=final))


@command("ready", under=GYOJI)
@app_commands.describe(basho="Such as Aki 2024. Unless you name one, it is the coming basho.")
async def ready(call: Call, basho: str = "") -> None:
    """Apply the banzuke, the events and the sign-ups. You see it before anything is written."""
    await show_plan(call, Job("ready", basho=basho or (await _situation(call)).basho))


@command("undo", under=GYOJI)
async def undo(call: Call) -> None:
    """Take back the last run, whoever made it. You see it before anything is written."""
    await show_plan(call, Job("undo"))


async def _situation(call: Call) -> Situation:
    return Situation.of(await call.bot.reader.ask(TimelineOf(call.bot.signup)))
