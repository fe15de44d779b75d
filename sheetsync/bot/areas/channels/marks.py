"""Marks a record as taken once the workbook has it, or replies with why not."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import discord

from sheetsync.app import EntryResult, EntryStatus
from sheetsync.app.channels import Verdict
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.outbox import WAITING, to_outbox
from sheetsync.bot.keeping.parcel import Parcel, Sequel
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord.advice import problem_lines
from sheetsync.reports.discord.channels import records as words
from sheetsync.reports.discord.message import Button, Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

TAKEN = "\N{WHITE HEAVY CHECK MARK}"
READ_AGAIN = "league.reread"  # The name of the button's action.
_LEFT_KEPT = 200


@dataclass(frozen=True)
class Judged:
    channel: int
    entries: tuple[str, ...] = ()  # Their IDs.
    taken: int = 0
    faults: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_again: bool = False


LEFT = Drawer("records not taken", Judged)  # This and the next go by the message's ID.
_TO_MARK = Drawer("records to mark", Judged)
_REFUSALS = Drawer("records refused", tuple[str, ...])  # By the entry's ID.


def judged(
    bot: "Bot", message: discord.Message, verdict: Verdict, is_again: bool
) -> Iterator[Change]:
    key, channel = str(message.id), message.channel.id
    if not verdict:
        yield LEFT.drop(key)
        return
    parcels = [
        Parcel.of(each, f"A result from {message.jump_url}", channel, sequel=_entered)
        for each in verdict.entries
    ]
    earlier = bot.cabinet[_TO_MARK].get(key, Judged(channel))
    ids = tuple(dict.fromkeys((*earlier.entries, *(each.id for each in parcels))))
    said = words.bullets(verdict.faults), earlier.notes + words.bullets(verdict.notes)
    yield _TO_MARK.put(key, Judged(channel, ids, verdict.taken, *said, is_again))
    yield from to_outbox(*parcels) if parcels else [_mark.now()]


@Sequel("league.record")
def _entered(_bot: "Bot", parcel: Parcel, result: EntryResult) -> Iterator[Change]:
    if result.status is EntryStatus.REFUSED:
        yield _REFUSALS.put(parcel.id, tuple(problem_lines(result.problems)))
    yield _mark.now()


@Errand("mark the records")
async def _mark(bot: "Bot", _key: str) -> None:
    for key, kept in list(bot.cabinet[_TO_MARK].items()):
        if any(each in bot.cabinet[WAITING] for each in kept.entries):
            continue
        refusals = list(filter(None, map(bot.cabinet[_REFUSALS].get, kept.entries)))
        outcome = replace(
            kept,
            taken=max(kept.taken - len(refusals), 0),
            faults=(*kept.faults, *(line for lines in refusals for line in lines)),
            notes=() if refusals else kept.notes,
        )
        is_shown = await _react(bot, int(key), outcome)
        if bot.cabinet[_TO_MARK].get(key) is kept:  # It has not been edited meanwhile.
            await bot.keep(
                _TO_MARK.drop(key),
                *map(_REFUSALS.drop, kept.entries),
                *_replied(bot, key, outcome, is_shown),
            )


async def _react(bot: "Bot", id: int, outcome: Judged) -> bool:
    """Whether the reaction says all that there is to say."""
    assert bot.user
    message = bot.get_partial_messageable(outcome.channel).get_partial_message(id)
    with suppress(discord.Forbidden, discord.NotFound):
        if not outcome.faults:
            await message.add_reaction(TAKEN)
            return not outcome.notes
        if outcome.is_again:
            await message.remove_reaction(TAKEN, bot.user)
    return False


def _replied(bot: "Bot", key: str, outcome: Judged, is_shown: bool) -> Iterator[Change]:
    left = bot.cabinet[LEFT]
    is_said = bool(outcome.faults) and key in left and left[key].faults == outcome.faults
    yield LEFT.put(key, outcome) if outcome.faults else LEFT.drop(key)
    yield from map(LEFT.drop, list(left)[:-_LEFT_KEPT])
    if not (is_shown or is_said):
        *first, last = words.reply(outcome.taken, outcome.faults, outcome.notes)
        again = Button("Read it again", f"{READ_AGAIN}|{outcome.channel}|{key}")
        closing = Message(last, buttons=((again,),) if outcome.faults else ())
        yield from post(outcome.channel, *first, closing, reply_to=int(key))
