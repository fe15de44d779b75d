"""One command, click or form that has been let in, and the ways to answer it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import discord

from sheetsync.app import Author, Entry, EntryStatus
from sheetsync.app.discord import Member, Membership
from sheetsync.bot import drawing
from sheetsync.bot.keeping.cabinet import Change
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.reports.discord.advice import problem_lines
from sheetsync.reports.discord.message import Form, Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

    Interaction = discord.Interaction[Bot]
else:
    Interaction = discord.Interaction


class RefusalError(Exception):
    """The user cannot do that. The message is Discord's markdown, and is shown to them."""


@dataclass(frozen=True)
class Call:
    interaction: Interaction
    membership: Membership  # Read after the interaction was acknowledged.
    is_public: bool = False  # Whether the whole channel sees what `say` says.

    @property
    def bot(self) -> "Bot":
        return self.interaction.client

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def channel(self) -> int:
        assert self.interaction.channel_id
        return self.interaction.channel_id

    @property
    def author(self) -> Author:
        return Author(f"{self.interaction.user.name} on Discord", datetime.now(UTC))

    @property
    def is_gyoji(self) -> bool:
        """By the roles that Discord sent with this very interaction."""
        user, wanted = self.interaction.user, self.membership.setup.gyoji_role
        roles = user.roles if isinstance(user, discord.Member) else ()
        return any(wanted.means(each.id, each.name) for each in roles)

    def rikishi(self, id: str = "") -> Member:
        """The user's own rikishi, who must be the one with that ID if one is given."""
        own = self.membership.played_by(self.user)
        if not own:
            raise RefusalError("You have no rikishi yet. Ask for yours with `/claim`.")
        if found := next((each for each in own if id in ("", each.id)), None):
            return found
        raise RefusalError("That is for another rikishi's player.")

    @property
    def chosen(self) -> list[str]:
        """In the menu that was used."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def typed(self) -> dict[str, str]:
        """In the form that was sent, by the names of its blanks."""
        return dict(_blanks_in(self.interaction.data))

    async def say(self, *messages: Message | str) -> None:
        for each in messages:
            await say(self.interaction, each, self.is_public)

    async def show(self, message: Message | str) -> None:
        """In place of the message that was clicked on, or of the command's first answer."""
        shown = Message(message) if isinstance(message, str) else message
        await self.interaction.edit_original_response(**drawing.to_edit(shown))

    async def ask(self, form: Form) -> None:
        await self.interaction.response.send_modal(drawing.modal(form))

    async def enter(self, entry: Entry, what: str, if_refused: str, *also: Change) -> bool:
        """Sends the user's entry, and says whether it is in the workbook yet. If not, it is kept.

        If the workbook refuses it, this raises `RefusalError` with `if_refused` and the reasons.
        """
        result = await self.bot.outbox.send(Parcel.of(entry, what, self.channel, self.user), *also)
        if result and result.status is EntryStatus.REFUSED:
            raise RefusalError("\n".join([if_refused, *problem_lines(result.problems)]))
        return result is not None


async def say(interaction: Interaction, message: Message | str, is_public: bool = False) -> None:
    send = (
        interaction.followup.send
        if interaction.response.is_done()
        else interaction.response.send_message
    )
    said = Message(message) if isinstance(message, str) else message
    await send(ephemeral=not is_public, **drawing.to_send(said))


def _blanks_in(part: Any) -> Iterator[tuple[str, str]]:
    if "value" in part:
        yield part["custom_id"], part["value"] or ""
    for each in (*part.get("components", ()), *filter(None, [part.get("component")])):
        yield from _blanks_in(each)
