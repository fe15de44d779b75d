"""Commentators: joining a bout, and pausing it. Rulebook: Commentary."""

from dataclasses import replace

from sheetsync.app.discord import Member
from sheetsync.bot.areas.bouts import buttons, ring
from sheetsync.bot.areas.bouts.clicks import going, own_seat, still_plays
from sheetsync.bot.areas.bouts.ring import LIVE
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.keeping.posts import post
from sheetsync.dohyo.live import Commentator, LiveBout
from sheetsync.reports.discord.bouts import ringside
from sheetsync.reports.discord.message import Button, Look


def with_commentator(bout: LiveBout, member: Member) -> LiveBout:
    return bout.joined_by(Commentator(member.id, member.shikona, member.user), member.status)


@buttons.OFFER
async def _offer(call: Call, bout_id: str) -> None:
    """Commentary is paid and can stop the clock, so a player has to agree to it."""
    bout, member = going(call, bout_id), call.rikishi()
    who = with_commentator(bout, member).commentators[-1]
    yes = Button("Yes, please", buttons.WELCOME.on(bout.id, call.user), Look.YES)
    await call.bot.keep(*post(bout.channel, ringside.offer(bout, who, (yes,))))
    await call.say("You will be on as soon as one of the two says yes.")


@buttons.WELCOME
async def _welcome(call: Call, bout_id: str, user: str) -> None:
    bout = going(call, bout_id)
    own_seat(call, bout)
    if not (theirs := call.membership.played_by(int(user))):
        raise RefusalError("They have no rikishi any more.")
    bout = with_commentator(bout, theirs[0])
    await call.bot.keep(LIVE.put(bout.id, bout))
    await call.show(replace(ringside.welcomed(bout), buttons=((buttons.to_pause(bout),),)))


@buttons.PAUSE
async def _pause(call: Call, bout_id: str) -> None:
    bout = _at_the_microphone(call, bout_id).paused()
    told = ringside.paused(bout, call.user, buttons.in_a_pause(bout))
    await call.bot.keep(*ring.next_turn(bout, told))


@buttons.RESUME
async def _resume(call: Call, bout_id: str) -> None:
    bout = _at_the_microphone(call, bout_id)
    if not bout.is_paused:
        raise RefusalError("The bout is not paused.")
    await call.bot.keep(*ring.resume(bout))


def _at_the_microphone(call: Call, bout_id: str) -> LiveBout:
    bout = going(call, bout_id)
    own = (each for each in bout.commentators if each.user == call.user)
    if not (call.is_gyoji or any(still_plays(call, each.rikishi, each.shikona) for each in own)):
        raise RefusalError("Only this bout's commentators can do that, or a gyoji.")
    return bout
