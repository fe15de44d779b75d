"""`/hill`: the climb. The challenges at its top are in `challenges`."""

from typing import TYPE_CHECKING

from discord import app_commands

from sheetsync.app.degeiko import DegeikoNow, Level
from sheetsync.app.live import LiveBout, SparringOf
from sheetsync.bot.areas.bouts import Occasion, recorded
from sheetsync.bot.areas.bouts.challenges import challenge
from sheetsync.bot.areas.degeiko.challenges import (
    CHALLENGE,
    CHALLENGES,
    CLIMB,
    GAME,
    challenge_the_king,
    climb_in,
    crown,
)
from sheetsync.bot.areas.degeiko.shared import between_basho
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.names import any_shikona
from sheetsync.bot.keeping.cabinet import Change
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord.games import hill as words

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@command("hill", public=True)
@app_commands.describe(opponent="A climber on your own level or, from the top, the King.")
@app_commands.autocomplete(opponent=any_shikona)
async def hill(call: Call, opponent: str = "") -> None:
    """King of the Hill: see who stands where, or name an opponent and climb."""
    if opponent:
        await _climb(call, opponent)
        return
    degeiko = await call.bot.reader.ask(DegeikoNow())
    waiting = {each.shikona: each.due for each in call.bot.cabinet[CHALLENGES].values()}
    await call.say(words.board(climb_in(call.bot, degeiko), degeiko.king, waiting, CHALLENGE.on()))


async def _climb(call: Call, opponent: str) -> None:
    own, other = call.rikishi(), call.membership.named(opponent)
    degeiko = await between_basho(call, GAME)
    if own.shikona == degeiko.king:
        raise RefusalError(words.OWN_HILL)
    if other.shikona == degeiko.king:
        await challenge_the_king(call)
        return
    found = await call.bot.reader.ask(SparringOf((own.id, other.id)))
    climb = climb_in(call.bot, degeiko)
    level = climb.level_of(own.shikona)
    if level is Level.TOP or level is not climb.level_of(other.shikona):
        raise RefusalError(words.not_level(climb, own.shikona, other.shikona))
    if found.seats[1].personality:
        raise RefusalError("The hill is climbed against players, not bots.")
    title = f"{GAME}, at {words.PLACES[level]}"
    bout = LiveBout.between(
        found.seats, found.settings, occasion=_bout_ended.name, title=title, channel=call.channel
    )
    await challenge(call, bout)


@Occasion("degeiko.climb", clock_decides=True)
async def _bout_ended(bot: "Bot", bout: LiveBout) -> list[Change]:
    if not (seat := bout.victor):
        return []
    degeiko, winner = await bot.reader.ask(DegeikoNow()), seat.fighter.shikona
    climb, spar = climb_in(bot, degeiko).after_a_win(winner), recorded(bout)
    if climb.level_of(winner) is Level.TOP and not degeiko.king:
        return [*spar, *crown(bot, degeiko, winner, words.UNCLAIMED, bout.id, bout.channel)]
    news = words.climbed(climb, winner, CHALLENGE.on())
    return [*spar, CLIMB.put("", climb), *post(bout.channel, news)]
