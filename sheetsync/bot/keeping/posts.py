"""Messages for a channel, which are kept until Discord has taken them, and sent in their order."""

import logging
import secrets
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import discord

from sheetsync.bot import drawing
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.reports.discord.message import Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Post:
    channel: int
    message: Message
    then: tuple[str, str] | None = None  # An errand's name and key.
    reply_to: int | None = None


POSTS = Drawer("posts", Post)


def post(
    channel: int,
    *messages: Message | str,
    then: tuple[Errand, str] | None = None,
    reply_to: int | None = None,
) -> list[Change]:
    """For `bot.keep`, beside the change that the messages tell of.

    `then` is an errand with its key, to be run once Discord has answered for the last of them.
    """
    whole = (Message(each) if isinstance(each, str) else each for each in messages)
    posts = [Post(channel, each, reply_to=reply_to) for each in whole]
    if then:
        posts[-1] = replace(posts[-1], then=(then[0].name, then[1]))
    return [*(POSTS.put(secrets.token_hex(8), each) for each in posts), _send.now(str(channel))]


def _as_a_reply(kept: Post) -> dict[str, Any]:
    if kept.reply_to is None:
        return {}
    to = discord.MessageReference(
        message_id=kept.reply_to, channel_id=kept.channel, fail_if_not_exists=False
    )
    return {"reference": to}


@Errand("post")
async def _send(bot: "Bot", channel_id: str) -> None:
    channel = bot.get_partial_messageable(int(channel_id))
    for key, each in list(bot.cabinet[POSTS].items()):
        if each.channel == channel.id:
            try:
                # Discord takes a nonce once, so a message whose reply was lost is not doubled.
                await channel.send(nonce=key, **_as_a_reply(each), **drawing.to_send(each.message))
            except discord.HTTPException as fault:
                if fault.status not in (400, 404):  # Those would be refused for ever.
                    raise
                log.warning("A message for channel %s was refused: %s", channel_id, fault)
            sequel = [Errand.named[each.then[0]].now(each.then[1])] if each.then else []
            await bot.keep(POSTS.drop(key), *sequel)
