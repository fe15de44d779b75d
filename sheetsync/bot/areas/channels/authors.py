"""Which channel has the match records, and whose messages there count."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from sheetsync.app.discord import Membership
from sheetsync.bot.areas.channels import echoes
from sheetsync.league.discord_setup import DiscordSetup

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot


async def record_channel(bot: "Bot", membership: Membership) -> int | None:
    return await bot.channel_named(membership, membership.setup.records)


class Authors:
    """Make a new one for each reading of the channel, as it remembers members' roles."""

    def __init__(self, bot: "Bot", setup: DiscordSetup) -> None:
        self._bot, self._setup = bot, setup
        self._members: dict[int, discord.Member | None] = {}

    async def count(self, message: discord.Message) -> bool:
        author, setup = message.author, self._setup
        if author == self._bot.user or message.is_system():
            return False
        if not author.bot:
            return await self._is_a_gyojis(message)
        if setup.record_bot:
            return setup.record_bot.means(author.id, author.name)
        # Any player can bring an app of their own, or speak through another app's webhook.
        is_the_servers_webhook = message.webhook_id and not message.application_id
        return bool(is_the_servers_webhook or await self._member(message))

    def may_be_dictated(self, message: discord.Message) -> bool:
        """Discord does not say what was typed in a slash command."""
        return bool(message.interaction_metadata and not self._setup.record_bot)

    async def prompts_of(self, message: discord.Message) -> tuple[str, ...]:
        """What players typed that a bot's message might only be repeating."""
        found = echoes.prompts_of(self._bot, message) if message.author.bot else ()
        return tuple([e.content for e in found if not (e.author.bot or await self._is_a_gyojis(e))])

    async def _is_a_gyojis(self, message: discord.Message) -> bool:
        member = await self._member(message)
        roles = member.roles if member else ()
        return any(self._setup.gyoji_role.means(each.id, each.name) for each in roles)

    async def _member(self, message: discord.Message) -> discord.Member | None:
        """A message from the history comes without its author's roles."""
        author = message.author
        if isinstance(author, discord.Member):
            return author
        if message.guild and author.id not in self._members:
            member = None
            with suppress(discord.NotFound):
                member = await message.guild.fetch_member(author.id)
            self._members[author.id] = member
        return self._members.get(author.id)
