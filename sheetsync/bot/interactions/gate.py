"""Every interaction comes in here: it is counted, acknowledged, and checked for authority."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import discord
from discord.app_commands import Cooldown
from discord.utils import utcnow

from sheetsync.app import StoreError
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, Interaction, RefusalError, say
from sheetsync.league.advice import message_of
from sheetsync.league.problem import NotFoundError, WorkbookError
from sheetsync.reports.discord.advice import problem_lines, said

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

COMMANDS_A_MINUTE, CLICKS_A_MINUTE, COMPLETIONS_A_MINUTE = 30, 120, 300
log = logging.getLogger(__name__)


class Gate:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._used: dict[tuple[int, str], Cooldown] = {}

    async def take_command(
        self,
        interaction: Interaction,
        handle: Callable[[Call], Awaitable[None]],
        is_public: bool,
        is_for_gyoji: bool,
    ) -> None:
        try:
            self._count(interaction, COMMANDS_A_MINUTE, "commands")
            await interaction.response.defer(ephemeral=not is_public, thinking=True)
            call = Call(interaction, await self._bot.reader.membership(), is_public)
            await handle(await self._admitted(call, is_for_gyoji))
        except Exception as fault:
            await _explain(interaction, fault)

    async def take_click(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        action, arguments = Action.find(data["custom_id"])
        reader = self._bot.reader
        try:
            self._count(interaction, CLICKS_A_MINUTE, "clicks")
            if action is None:
                raise RefusalError("That button is out of date. Give the command again.")
            if action.answer is not Answer.WITH_A_FORM:
                is_apart = action.answer is Answer.APART
                await interaction.response.defer(ephemeral=True, thinking=is_apart)
                await reader.membership()
            if reader.known is None:
                raise RefusalError("The bot is still starting. Try again in a moment.")
            call = await self._admitted(Call(interaction, reader.known), action.is_for_gyoji)
            await action.handle(call, *arguments)
        except Exception as fault:
            await _explain(interaction, fault)

    async def take_keystroke(self, interaction: Interaction) -> bool:
        """Whether to complete what is being typed. Over the limit, nothing is offered."""
        if self._wait(interaction, COMPLETIONS_A_MINUTE, "completions"):
            await interaction.response.autocomplete([])
            return False
        return True

    def _wait(self, interaction: Interaction, most: int, what: str) -> float | None:
        used = self._used.setdefault((interaction.user.id, what), Cooldown(most, 60))
        return used.update_rate_limit(utcnow().timestamp())

    def _count(self, interaction: Interaction, most: int, what: str) -> None:
        if wait := self._wait(interaction, most, what):
            raise RefusalError(
                f"Slow down: the limit is {most} {what} a minute. Try again in {wait:.0f} seconds."
            )

    async def _admitted(self, call: Call, is_for_gyoji: bool) -> Call:
        server = call.interaction.guild_id
        if server is None or server != await self._bot.home(call.membership):
            raise RefusalError(
                "This bot works only in its league's own server. If this is that server, a gyoji "
                f"can put its ID, {server}, in the setting `Discord: server`."
            )
        if is_for_gyoji and not call.is_gyoji:
            raise RefusalError("Only a gyoji can do that.")
        return call


_EXPLAINED: dict[type[Exception], Callable[[Any], str]] = {
    RefusalError: str,
    NotFoundError: lambda fault: said(message_of(fault)),
    StoreError: lambda fault: said(message_of(fault)),
    WorkbookError: lambda fault: "\n".join(
        ["The Master Sheet has errors, which a gyoji must mend.", *problem_lines(fault.problems)]
    ),
}


async def _explain(interaction: Interaction, fault: Exception) -> None:
    words = next((say_it for kind, say_it in _EXPLAINED.items() if isinstance(fault, kind)), None)
    if words is None:
        is_discord = isinstance(fault, discord.HTTPException)
        level = logging.WARNING if is_discord else logging.ERROR
        log.log(level, "An interaction failed: %s", fault, exc_info=None if is_discord else fault)
    try:
        await say(
            interaction,
            words(fault) if words else "Something went wrong. Try again, or tell a gyoji.",
        )
    except discord.HTTPException as second:
        log.warning("The user could not be told: %s", second)
