"""A league's server on simcord, with the real bot in it."""

import math
from contextlib import asynccontextmanager

import simcord
from simcord import _settlement

import sheetsync

PATIENCE = 120  # Seconds that one step may take on a busy machine.
SOON = 9  # Seconds. A timer that is due sooner is really waited for.
CHANNELS = (
    "general",
    "gyoji",
    "torikumi",
    "results",
    "banzuke",
    "bout-deadlines",
    "match-recording",
)


class Server:
    def __init__(self, env, book, **options):
        self.env, self.book, self._options = env, book, options
        self.guild = env.create_guild()
        self.channels = {name: self.guild.create_text_channel(name) for name in CHANNELS}
        self.general = self.channels["general"]
        self.role = self.guild.create_role("Gyoji")
        self.gyoji = self.member("shonosuke", self.role)

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=list(roles))

    def players(self, sheet, *shikona):
        """Members who play those rikishi of the `Sheet`, which is then saved as the league."""
        members = [self.member(name.lower()) for name in shikona]
        for name, member in zip(shikona, members, strict=True):
            row, head = sheet.row_of(name), sheet.tabs["Rikishi"][0]
            head += [] if "Discord ID" in head else ["Discord ID"]
            sheet.put(sheet.tabs["Rikishi"], row, head.index("Discord ID"), str(member.id))
        sheet.save(self.book)
        return members

    async def slash(self, member, name, /, **options):
        return await member.slash(self.general, name, **options)

    async def restart(self):
        """As after a kill: a new client, which has only the workbook and the outbox."""
        await self.env.restart_bot(sheetsync.discord_bot(self.book, **self._options))

    def posted(self, channel="general"):
        """The texts that everyone can read there, oldest first."""
        return [
            text_of(each) for each in self.channels[channel].history() if not each.flags.ephemeral
        ]


def _fire_time(state, record, real=_settlement._callback_fire_time):
    """Left alone, simcord would wait for every timer that is due within its patience."""
    if record.real_handle and record.when > state.virtual_time + SOON:
        record.real_handle.cancel()  # Only `advance_time` reaches it, however slow the test.
    at = real(state, record)
    return math.inf if at > state.loop.time() + SOON else at


_settlement._callback_fire_time = _fire_time


@asynccontextmanager
async def server_for(book, **options):
    env = simcord.Env(sheetsync.discord_bot(book, **options), settle_timeout=PATIENCE)
    await env.start()
    try:
        server = Server(env, book, **options)
        await env.settle()
        yield server
    finally:
        await env.shutdown()
    assert not env.errors


def messages_of(result):
    return [each for each in (result.response, *result.followups) if each]


def answer(result):
    """The last message that an interaction led to."""
    return messages_of(result)[-1]


def text_of(message):
    """All the words of a message, or of every message that an interaction led to."""
    if isinstance(message, simcord.InteractionResult):
        return "\n".join(map(text_of, messages_of(message)))
    parts = [message.content]
    for embed in message.embeds:
        fields = (f"{each.name}: {each.value}" for each in embed.fields)
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))


def labels_of(message):
    """Of the buttons that can be pressed."""
    rows = [each if isinstance(each, dict) else each.to_dict() for each in message.components]
    items = [item for row in rows for item in row["components"]]
    return [each["label"] for each in items if "label" in each and not each.get("disabled")]
