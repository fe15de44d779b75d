"""What `/fight` and `/spar` share: who asks, who must accept, and who commentates."""

from dataclasses import replace

from discord.utils import utcnow

from sheetsync.app import Author
from sheetsync.app.discord import Member
from sheetsync.bot.areas.bouts import ring
from sheetsync.bot.areas.bouts.clicks import where_it_stands
from sheetsync.bot.areas.bouts.commentary import with_commentator
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.keeping.cabinet import Change
from sheetsync.dohyo.live import MINUTES_TO_ANSWER, LiveBout
from sheetsync.league.words import listed
from sheetsync.reports.discord.bouts import ringside

OPTIONS = {
    "commentator": "Who will commentate. Others can offer to join them.",
    "rikishi": "Leave it out to fight yourself. To commentate two others, name the first here.",
}


def author() -> Author:
    return Author("A live bout on Discord", utcnow())


def challenger(call: Call, named: str) -> Member:
    """The user's own rikishi, unless they start a bout for two others."""
    if not (named and call.is_gyoji):
        call.rikishi()
    return call.membership.named(named) if named else call.rikishi()


async def is_shown_own_bout(call: Call, first: Member) -> bool:
    """Whoever has lost their buttons gets them back by giving the command again."""
    bout = ring.bout_of(call.bot, call.user)
    if bout is None or first.user != call.user:
        return False
    stands = where_it_stands(call, bout)
    text = f"You are in a bout already: {ringside.billing(bout)}, in <#{bout.channel}>."
    await call.say(replace(stands, text=f"{text}\n{stands.text}".strip()))
    return True


async def challenge(call: Call, bout: LiveBout, commentator: str = "", *also: Change) -> None:
    allowed = call.interaction.app_permissions
    is_thread = getattr(call.interaction.channel, "parent_id", None)
    may_post = allowed.send_messages_in_threads if is_thread else allowed.send_messages
    if not (allowed.view_channel and may_post and allowed.embed_links):
        raise RefusalError("The bot may not post in this channel. Try another, or tell a gyoji.")
    voices = [call.membership.named(commentator)] if commentator else []
    if not (bout.seat_of(call.user) or call.is_gyoji):
        voices.insert(0, call.rikishi())
    for member in dict.fromkeys(voices):
        bout = with_commentator(bout, member)
    asked = tuple(each.user for each in bout.seats if each.user and each.user != call.user)
    bout = replace(bout, asked=asked)
    await call.bot.keep(*ring.start(call.bot, bout, call), *also)
    if asked:
        who = listed(map(ringside.name, bout.waits_for))
        await call.say(
            f"The challenge is out, with {MINUTES_TO_ANSWER} minutes for {who} to accept."
        )
    else:
        await call.say(f"You step up: {ringside.billing(bout)}.")
