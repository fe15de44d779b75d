"""The top of the hill: a challenge, the King's 24 hours, and the passing of the mawashi."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from discord.utils import utcnow

from sheetsync.app.degeiko import TIME_TO_ANSWER, Climb, Degeiko, DegeikoNow, Level
from sheetsync.app.live import LiveBout, SparringOf
from sheetsync.bot.areas.bouts import Occasion, recorded, start
from sheetsync.bot.areas.bouts.ring import LIVE
from sheetsync.bot.areas.degeiko.shared import between_basho, event
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.outbox import to_outbox
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord.games import hill as words

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

GAME = "King of the Hill"
_GRACE, _A_BOUT = timedelta(hours=1), timedelta(minutes=5)


@dataclass(frozen=True)
class Challenge:
    id: str
    shikona: str
    user: int
    king: str
    kings_user: int | None
    channel: int
    due: datetime
    after_basho: str
    is_answered: bool = False


CLIMB = Drawer("degeiko.climb", Climb)
CHALLENGES = Drawer("degeiko.challenges", Challenge)


def climb_in(bot: "Bot", degeiko: Degeiko) -> Climb:
    kept = bot.cabinet[CLIMB].get("")
    is_current = kept and kept.after_basho == degeiko.after_basho
    return kept.without(degeiko.king) if kept and is_current else Climb(degeiko.after_basho)


async def challenge_the_king(call: Call) -> None:
    own, bot, id = call.rikishi().shikona, call.bot, secrets.token_hex(8)
    degeiko = await between_basho(call, GAME)
    climb = climb_in(bot, degeiko)
    if own == degeiko.king:
        raise RefusalError(words.OWN_HILL)
    if climb.level_of(own) is not Level.TOP:
        raise RefusalError(words.not_at_the_top(climb, own))
    if not degeiko.king:
        await bot.keep(*crown(bot, degeiko, own, words.UNCLAIMED, id, call.channel))
        await call.say("The mawashi is yours.")
    elif made := next((e for e in bot.cabinet[CHALLENGES].values() if e.user == call.user), None):
        await call.say(words.still_waiting(made.king, made.due, _fight.on(made.id)))
    else:
        king, due = call.membership.named(degeiko.king), utcnow() + TIME_TO_ANSWER
        new = Challenge(
            id, own, call.user, king.shikona, king.user, call.channel, due, degeiko.after_basho
        )
        await bot.keep(*_announce(new))
        await call.say("The challenge is made.")


CHALLENGE = Action("degeiko.challenge", Answer.APART)(challenge_the_king)


def _announce(made: Challenge) -> list[Change]:
    news = words.challenged(made.shikona, made.king, made.kings_user, made.due, _fight.on(made.id))
    return [CHALLENGES.put(made.id, made), _expire.at(made.due, made.id), *post(made.channel, news)]


def _standing(bot: "Bot", id: str) -> Challenge:
    if found := bot.cabinet[CHALLENGES].get(id):
        return found
    raise RefusalError("That challenge is over. `/hill` shows how things stand.")


@Action("degeiko.fight", Answer.APART)
async def _fight(call: Call, id: str) -> None:
    """Either may press it, and the other is asked."""
    made = _standing(call.bot, id)
    challenger, king = map(call.membership.named, (made.shikona, made.king))
    if call.user not in (challenger.user, king.user):
        raise RefusalError("That is for the King and the challenger.")
    await between_basho(call, GAME)
    found = await call.bot.reader.ask(SparringOf((challenger.id, king.id)))
    bout = LiveBout.between(
        found.seats,
        found.settings,
        occasion=_bout_ended.name,
        key=id,
        title=f"{GAME}, for the Pink Mawashi",
        channel=made.channel,
        asked=(each.user for each in found.seats if each.user != call.user),
    )
    _standing(call.bot, id)  # It may have lapsed while the sheet was read.
    await call.bot.keep(*start(call.bot, bout))
    await call.say("Your opponent is called to the dohyo.")


@Occasion("degeiko.challenge", clock_decides=True)
async def _bout_ended(bot: "Bot", bout: LiveBout) -> list[Change]:
    degeiko = await bot.reader.ask(DegeikoNow())
    spar, winner = recorded(bout), bout.victor
    if not (made := bot.cabinet[CHALLENGES].get(bout.key)):
        return spar
    if not winner:
        challenger = bout.seats[0]
        # A King who calls the challenger, and then withdraws, has not answered.
        was_stood_up = bout.late == bout.waits_for == (challenger,)
        is_answered = made.is_answered or bout.has_begun or was_stood_up
        return [CHALLENGES.put(made.id, replace(made, is_answered=is_answered))]
    if why := _why_void(made, degeiko):
        return [*spar, *_lapse(made, why)]
    if winner == bout.seats[0]:
        how = words.beaten(made.king)
        return [*spar, *crown(bot, degeiko, made.shikona, how, made.id, made.channel)]
    return [
        *spar,
        *_drop(made),
        CLIMB.put("", climb_in(bot, degeiko).without(made.shikona)),
        *post(made.channel, words.defended(made.king, made.shikona)),
    ]


@Errand("degeiko.challenge")
async def _expire(bot: "Bot", id: str) -> None:
    degeiko = await bot.reader.ask(DegeikoNow())
    if not (made := bot.cabinet[CHALLENGES].get(id)):
        return
    if any(each.occasion == _bout_ended.name for each in bot.cabinet[LIVE].values()):
        await bot.keep(_expire.at(utcnow() + _A_BOUT, id))  # The mawashi is being fought for.
    elif why := _why_void(made, degeiko):
        await bot.keep(*_lapse(made, why))
    elif made.is_answered:
        await bot.keep(*_lapse(made, words.NOT_FOUGHT))
    else:
        how = words.unanswered(made.king)
        await bot.keep(*crown(bot, degeiko, made.shikona, how, id, made.channel))


def _why_void(made: Challenge, degeiko: Degeiko) -> str:
    if degeiko.under_way or degeiko.after_basho != made.after_basho:
        return words.BASHO_BEGUN
    return words.NEW_KING if degeiko.king != made.king else ""


def _drop(made: Challenge) -> list[Change]:
    return [CHALLENGES.drop(made.id), _expire.cancel(made.id)]


def _lapse(made: Challenge, why: str) -> list[Change]:
    return [*_drop(made), *post(made.channel, words.lapsed(made.shikona, why, made.user))]


def crown(
    bot: "Bot", degeiko: Degeiko, shikona: str, how: str, id: str, channel: int
) -> list[Change]:
    """Other challengers stay at the top, and may challenge the new King."""
    changes = [
        CLIMB.put("", climb_in(bot, degeiko).without(shikona)),
        *to_outbox(Parcel.of(event(f"king-{id}", shikona, GAME), f"The new {GAME}", channel)),
        *post(channel, words.crowned(shikona, how)),
    ]
    for each in bot.cabinet[CHALLENGES].values():
        changes += _drop(each) if each.shikona == shikona else _lapse(each, words.NEW_KING)
    return changes


async def allow_for_downtime(bot: "Bot") -> None:
    """A King cannot answer while the bot is off, so time that ran out then is made up."""
    for each in list(bot.cabinet[CHALLENGES].values()):
        if each.due < utcnow() and not each.is_answered and each.id in bot.cabinet[CHALLENGES]:
            await bot.keep(*_announce(replace(each, due=utcnow() + _GRACE)))
