"""Declares a slash command, so that it cannot be run without passing the gate."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, TypeAlias

from discord import app_commands

from sheetsync.bot.interactions.call import Interaction

Command: TypeAlias = app_commands.Command[Any, ..., None]
Handler: TypeAlias = Callable[..., Awaitable[None]]

GYOJI = app_commands.Group(name="gyoji", description="Run the league.")
"""Any area may add a command to it. Only members of the gyoji role get past the gate."""


def command(
    name: str,
    *,
    public: bool = False,
    under: app_commands.Group | None = None,
    managers: bool = False,
) -> Callable[[Handler], Command]:
    """Decorates `async def handle(call, option: str, …)`. Its docstring is what Discord shows.

    With `managers`, a gyoji's command is open to those who have Manage Server too.
    """

    def declare(handle: Handler) -> Command:
        @wraps(handle)
        async def callback(interaction: Interaction, **options: Any) -> None:
            is_exempt = managers and interaction.permissions.manage_guild
            await interaction.client.gate.take_command(
                interaction, partial(handle, **options), public, under is GYOJI and not is_exempt
            )

        return (under.command if under else app_commands.command)(name=name)(callback)

    return declare
