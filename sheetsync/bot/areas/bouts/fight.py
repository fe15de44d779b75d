"""`/fight`: a bout on the torikumi, whose result goes into Matches."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from discord import app_commands
from msgspec import structs

from sheetsync.app import LiveResult, NewRow
from sheetsync.app.live import Cells, LiveBout, LiveBouts, MatchupOf, ResultOf
from sheetsync.bot.areas.bouts import challenges, opponents, stopped
from sheetsync.bot.areas.bouts.ring import LIVE, Occasion
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.names import any_shikona
from sheetsync.bot.keeping.cabinet import Change
from sheetsync.bot.keeping.dice import dice_for
from sheetsync.bot.keeping.outbox import to_outbox
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.bot.keeping.posts import post
from sheetsync.league.advice import message_of
from sheetsync.league.bout import day_name
from sheetsync.league.problem import NotFoundError
from sheetsync.reports.discord.advice import said
from sheetsync.reports.discord.bouts import results, ringside

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@command("fight")
@app_commands.describe(opponent="Your opponent on the torikumi.", **challenges.OPTIONS)
@app_commands.autocomplete(
    opponent=opponents.on_the_torikumi, commentator=any_shikona, rikishi=any_shikona
)
async def fight(call: Call, opponent: str, commentator: str = "", rikishi: str = "") -> None:
    """Fight your bout on the torikumi, live."""
    first = challenges.challenger(call, rikishi)
    if await challenges.is_shown_own_bout(call, first):
        return
    bout, rolls = await _staged(call.bot, first.id, opponent, call.channel)
    await challenges.challenge(call, bout, commentator, *rolls)


async def _staged(
    bot: "Bot", first: str, second: str, channel: int
) -> tuple[LiveBout, list[Change]]:
    """Their bout as the sheet has it now, with the changes to keep beside it."""
    # Their earlier bouts may have left rolls to `sync`, which a gyoji may be previewing just now.
    dice = await dice_for(bot, "sync")
    before, cancelled = _fights(bot), stopped.rounds_that_stand(bot)
    found = await bot.reader.ask(MatchupOf(first, second, dice, cancelled))
    ids, now = {each.rikishi for each in found.seats}, _fights(bot)
    # A bout that has ended but was not yet in the outbox is missing from the answer.
    for other in (before | now).values():
        is_theirs = any(each.user and each.rikishi in ids for each in other.seats)
        if is_theirs and (other.is_over or other.id not in now):
            raise RefusalError(f"{ringside.billing(other)} has only just ended. Try again.")
    bout = LiveBout.between(
        found.seats,
        found.settings,
        occasion=_fought.name,
        key=found.key,
        title=f"{found.basho}, {day_name(found.day)}",
        channel=channel,
        day=found.day,
    )
    if found.league_seed:
        bout = replace(bout, seed=found.league_seed, is_seeded=True)
    state = structs.replace(bout.state, exchanges=found.so_far)
    bout = replace(bout, state=state, basho=found.basho, rolls_before=found.rolls_before)
    return bout, to_outbox(*_roll_parcels(bout, "before", found.rolls)) if found.rolls else []


def _fights(bot: "Bot") -> dict[str, LiveBout]:
    return {key: each for key, each in bot.cabinet[LIVE].items() if each.basho}


def for_a_slohyo(bot: "Bot") -> LiveBouts:
    """A challenge does not count, or a player could put off a deadline by making one."""
    begun = (each for each in _fights(bot).values() if each.has_begun)
    fighting = frozenset(seat.rikishi for bout in begun for seat in bout.seats if seat.user)
    return LiveBouts(fighting, stopped.rounds_that_stand(bot))


async def _brought_up_to_date(bot: "Bot", bout: LiveBout) -> LiveBout:
    """The sheet may have changed in the minutes since the challenge."""
    east, west = bout.seats
    try:
        fresh, rolls = await _staged(bot, east.name, west.name, bout.channel)
    except NotFoundError as fault:
        raise RefusalError(said(message_of(fault))) from None
    if {each.user for each in fresh.seats} != {east.user, west.user}:
        raise RefusalError("One of the two has another player now.")
    await bot.keep(*rolls)
    return replace(fresh, id=bout.id)


@Occasion("bouts.fight", begins=_brought_up_to_date)
async def _fought(bot: "Bot", bout: LiveBout) -> list[Change]:
    membership = await bot.reader.membership()
    if not bout.winner:
        desk = await bot.channel_named(membership, membership.setup.gyoji_channel)
        return stopped.noted(bot, bout, desk)
    board = await bot.channel_named(membership, membership.setup.results_channel)
    by = challenges.author()
    found = await bot.reader.ask(
        ResultOf(bout.basho, bout.state, bout.seats, bout.commentators, by, bout.seed)
    )
    what = f"The live result ({results.in_a_line(bout, found)})"
    parcel = Parcel.of(LiveResult(f"live-{bout.id}", by, found.row), what, bout.channel)
    changes = [*to_outbox(parcel, *_roll_parcels(bout, "after", found.rolls))]
    for channel in {bout.channel, board or bout.channel}:
        changes += post(channel, results.result(bout, found))
    return [*changes, *stopped.finished_with(bot, bout)]


def _roll_parcels(bout: LiveBout, when: str, rolls: Iterable[Cells]) -> list[Parcel]:
    what, by = f"A roll for {ringside.billing(bout)}", challenges.author()
    return [
        Parcel.of(NewRow(f"live-{bout.id}-{when}-{number}", by, "Rolls", cells), what, bout.channel)
        for number, cells in enumerate(rolls, 1)
    ]
