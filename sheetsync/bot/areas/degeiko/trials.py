"""`/maezumo` and `/gauntlet`: each bot once, and then one event."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from sheetsync.app import EntryResult, EntryStatus
from sheetsync.app.degeiko import Progress, Trial, WhyBarred
from sheetsync.app.discord import Member
from sheetsync.app.live import LiveBout, SparringOf
from sheetsync.bot.areas.bouts import Occasion, recorded
from sheetsync.bot.areas.bouts.challenges import challenge
from sheetsync.bot.areas.degeiko.shared import event
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.outbox import set_aside, to_outbox
from sheetsync.bot.keeping.parcel import Parcel, Sequel
from sheetsync.bot.keeping.posts import post
from sheetsync.league.rikishi import Status
from sheetsync.league.words import fold, sentence_for_discord
from sheetsync.reports.discord.games import trials as words
from sheetsync.reports.discord.message import Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


@dataclass(frozen=True)
class Attempt:
    """It is kept from the first result until the workbook has the event."""

    user: int
    progress: Progress


ATTEMPTS = Drawer("degeiko.attempts", Attempt)


@command("maezumo")
async def maezumo(call: Call) -> None:
    """A new rikishi's first three bouts, against the Maezumo bots."""
    await _show(call, Trial.MAEZUMO)


@command("gauntlet")
async def gauntlet(call: Call) -> None:
    """The Rookie Gauntlet: nine bouts against the Maku bots, for a place on the banzuke."""
    await _show(call, Trial.GAUNTLET)


async def _show(call: Call, trial: Trial) -> None:
    _, progress = _attempt_of(call, await _newcomer(call, trial), trial)
    await call.say(_card(progress, call.user))


def _card(progress: Progress, user: int) -> Message:
    return words.card(progress, partial(_meet.on, user, progress.trial))


async def _newcomer(call: Call, trial: Trial) -> Member:
    """The first of the user's rikishi who may fight in it."""
    call.rikishi()
    reasons = []
    for member in call.membership.played_by(call.user):
        reasons.append(await call.bot.reader.ask(WhyBarred(member.id, trial)))
        if not reasons[-1]:
            return member
    raise RefusalError(sentence_for_discord(" ".join(reasons)))


def _attempt_of(call: Call, member: Member, trial: Trial) -> tuple[str, Progress]:
    """By shikona, as IDs can shift until the next run; or by player, if the name was retyped."""
    names = {fold(each.shikona) for each in call.membership.members}
    for key, each in call.bot.cabinet[ATTEMPTS].items():
        name = fold(each.progress.shikona)
        is_theirs = name == fold(member.shikona) or (each.user == member.user and name not in names)
        if each.progress.trial is trial and is_theirs:
            return key, replace(each.progress, shikona=member.shikona)
    return f"{trial} {fold(member.shikona)}", Progress(trial, member.shikona)


@Action("degeiko.meet", Answer.APART)
async def _meet(call: Call, user: str, trial: str, opponent: str) -> None:
    if int(user) != call.user:
        raise RefusalError(f"That is another player's card. Yours is `/{trial.lower()}`.")
    member = await _newcomer(call, Trial(trial))
    found = await call.bot.reader.ask(SparringOf((member.id, opponent)))
    key, progress = _attempt_of(call, member, Trial(trial))
    if opponent not in progress.to_come:
        raise RefusalError(words.met_already(progress, opponent))
    title = words.title(progress)
    bout = LiveBout.between(
        found.seats,
        found.settings,
        occasion=_ended.name,
        key=key,
        title=title,
        channel=call.channel,
    )
    await challenge(call, bout)


async def as_a_trial(call: Call, spar: LiveBout) -> LiveBout:
    """The rulebook tells a newcomer to spar these bots, so a plain `/spar` counts if it can."""
    own, opponent = spar.seats[0], spar.seats[1].fighter.shikona
    member = call.membership.named(own.rikishi)
    trial = next((each for each in Trial if opponent in each.bots), None)
    if trial is None or member.status is not Status.AMATEUR:
        return spar
    is_barred = await call.bot.reader.ask(WhyBarred(member.id, trial))
    key, progress = _attempt_of(call, member, trial)
    if is_barred or opponent not in progress.to_come:
        return replace(spar, title=words.practice(trial))
    return replace(spar, occasion=_ended.name, key=key, title=words.title(progress))


@Occasion("degeiko.trial", clock_decides=True)
async def _ended(bot: "Bot", bout: LiveBout) -> list[Change]:
    (own, other), winner = bout.seats, bout.victor
    if winner is None:
        return []
    assert own.user
    trial, opponent = Trial(bout.key.split()[0]), other.fighter.shikona
    kept = bot.cabinet[ATTEMPTS].get(bout.key)
    before = kept.progress if kept else Progress(trial, "")
    progress = replace(before, shikona=own.fighter.shikona).after(opponent, winner == own)
    changes = [
        *recorded(bout),
        ATTEMPTS.put(bout.key, Attempt(own.user, progress)),
        *post(bout.channel, _card(progress, own.user)),
    ]
    if progress.to_come or not before.to_come:
        return changes
    entry = event(f"{trial.lower()}-{bout.id}", own.name, trial.value, str(len(progress.beat)))
    parcel = Parcel.of(entry, f"The {trial} result", bout.channel, own.user, _entered, bout.key)
    return [*changes, *to_outbox(parcel)]


@Sequel("degeiko.trial")
def _entered(_bot: "Bot", parcel: Parcel, result: EntryResult) -> Iterable[Change]:
    if result.status is EntryStatus.REFUSED:
        return set_aside(parcel, result)
    return [ATTEMPTS.drop(parcel.key)]
