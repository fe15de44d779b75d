"""The discord.py client, which ties the areas to one league."""

import logging

import discord
from discord import app_commands

from sheetsync.app import League, Location, StoreError
from sheetsync.app.bot_file import BotFile
from sheetsync.app.discord import Membership
from sheetsync.bot.areas import AREAS
from sheetsync.bot.interactions.call import Interaction
from sheetsync.bot.interactions.commands import GYOJI
from sheetsync.bot.interactions.gate import Gate
from sheetsync.bot.keeping.cabinet import Cabinet, Change, Drawer
from sheetsync.bot.keeping.errands import DUE, Errands
from sheetsync.bot.keeping.outbox import Outbox
from sheetsync.bot.reader import Reader
from sheetsync.league.discord_setup import Named

_FIRST_SERVER = Drawer("first server", int)
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
log = logging.getLogger(__name__)


class _Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        is_typing = interaction.type is discord.InteractionType.autocomplete
        return not is_typing or await interaction.client.gate.take_keystroke(interaction)


class Bot(discord.Client):
    def __init__(
        self, league: League, signup: Location | None = None, reads_messages: bool = True
    ) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, message_content=reads_messages)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none())
        self.league, self.signup = league, signup
        self.cabinet, self.errands = Cabinet(BotFile(league.book)), Errands(self)
        self.outbox, self.reader = Outbox(self), Reader(self)
        self.gate = Gate(self)
        in_servers = app_commands.AppCommandContext(guild=True)
        self.tree = _Tree(self, allowed_contexts=in_servers)
        for command in (*(each for area in AREAS for each in area.commands), GYOJI):
            self.tree.add_command(command)

    async def keep(self, *changes: Change) -> None:
        """Makes the changes, all or none, and then sees to any errands among them."""
        await self.cabinet.keep(*changes)
        self.errands.notice(each.key for each in changes if each.drawer is DUE)

    async def home(self, membership: Membership) -> int | None:
        """The league's server. In any other, a stranger could make a role named Gyoji."""
        if named := membership.setup.server:
            return next((each.id for each in self.guilds if named.means(each.id, "")), None)
        if not self.cabinet[_FIRST_SERVER] and len(self.guilds) == 1:
            await self.keep(_FIRST_SERVER.put("", self.guilds[0].id))
        return self.cabinet[_FIRST_SERVER].get("")

    async def channel_named(self, membership: Membership, named: Named) -> int | None:
        server = self.get_guild(await self.home(membership) or 0)
        channels = server.text_channels if server else ()
        return next((each.id for each in channels if named.means(each.id, each.name)), None)

    async def setup_hook(self) -> None:
        await self.cabinet.open()
        await self.tree.sync()

    async def on_ready(self) -> None:
        try:
            await self.home(await self.reader.membership())
        except StoreError as fault:
            log.warning("%s", fault)
        try:
            for area in AREAS:
                if area.on_ready:
                    await area.on_ready(self)
        finally:
            self.errands.begin()

    async def on_guild_join(self, server: discord.Guild) -> None:
        if self.reader.known:
            await self.home(self.reader.known)
        for channel in server.channels:
            await self.on_guild_channel_create(channel)

    async def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        for area in AREAS:
            if area.on_new_channel:
                await area.on_new_channel(self, channel)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await self.gate.take_click(interaction)

    async def on_message(self, message: discord.Message) -> None:
        for area in AREAS:
            if area.on_message:
                await area.on_message(self, message)

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        for area in AREAS:
            if area.on_edit:
                await area.on_edit(self, edit.message)

    async def close(self) -> None:
        self.errands.end()
        await super().close()
