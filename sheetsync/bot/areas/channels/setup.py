"""`/gyoji setup`: chooses the role, the channels and the league's own bot, and looks them over."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields

import discord
from discord import app_commands

from sheetsync.app import SettingChange, StoreError
from sheetsync.app.channels import SETTING_NAMES
from sheetsync.bot.areas.channels import news, records
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.league.discord_setup import NO_RECORDS, USUAL_ROLE, DiscordSetup, Named
from sheetsync.league.problem import WorkbookError
from sheetsync.league.words import for_discord
from sheetsync.reports.discord.channels.setup import LABELS, OPEN_TO_ALL, Finding, overview

_TO_POST = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
_TO_READ = discord.Permissions(
    view_channel=True, send_messages=True, read_message_history=True, add_reactions=True
)
Pick = discord.Role | discord.TextChannel | discord.User | discord.Member


@command("setup", under=GYOJI, managers=True)
@app_commands.describe(
    gyoji_role="Its members approve requests and run jobs.",
    gyoji_channel="Where requests and troubles go. Keep it for the gyoji.",
    torikumi_channel="Where each block's bouts are posted.",
    results_channel="Where results are posted after a sync.",
    banzuke_channel="Where the banzuke is posted.",
    reminders_channel="Where players are reminded of a deadline.",
    record_channel="Where the league's own bot records its matches.",
    record_bot="The league's own bot.",
    clear="A choice to take back.",
)
@app_commands.choices(clear=[app_commands.Choice(name=e, value=key) for key, e in LABELS.items()])
async def setup(
    call: Call,
    gyoji_role: discord.Role | None = None,
    gyoji_channel: discord.TextChannel | None = None,
    torikumi_channel: discord.TextChannel | None = None,
    results_channel: discord.TextChannel | None = None,
    banzuke_channel: discord.TextChannel | None = None,
    reminders_channel: discord.TextChannel | None = None,
    record_channel: discord.TextChannel | None = None,
    record_bot: discord.User | None = None,
    clear: str = "",
) -> None:
    """Choose the gyoji role, the channels and the league's own bot, or see what is chosen."""
    posted_to = torikumi_channel, results_channel, banzuke_channel, reminders_channel
    picks = gyoji_role, gyoji_channel, *posted_to, record_channel, record_bot
    values = {clear: NO_RECORDS if clear == "record_channel" else ""} if clear else {}
    values |= {key: _text(call, pick) for key, pick in zip(LABELS, picks, strict=True) if pick}
    server = call.interaction.guild
    assert server
    if not call.is_gyoji:
        _check_manager(server, call.membership.setup, values)
    first_line = await _save(call, values) if values else ""
    found = _findings(server, (await call.bot.reader.membership()).setup)
    await call.say(overview(first_line, dict(found)))


def _check_manager(server: discord.Guild, setup: DiscordSetup, values: dict[str, str]) -> None:
    """A server's manager may only choose the first gyoji role, so cannot oust the gyoji."""
    if setup.gyoji_role.text != USUAL_ROLE and _gyoji_role(server, setup):
        raise RefusalError("The gyoji role has been chosen, so only a gyoji can do that.")
    if values.keys() - {"gyoji_role"}:
        raise RefusalError("Choose only the gyoji role for now. Its members can choose the rest.")


def _gyoji_role(server: discord.Guild, setup: DiscordSetup) -> discord.Role | None:
    return next((e for e in server.roles if setup.gyoji_role.means(e.id, e.name)), None)


def _text(call: Call, pick: Pick) -> str:
    if isinstance(pick, discord.TextChannel):
        return Named.of(f"#{pick.name}", pick.id).text
    if isinstance(pick, discord.Role):
        if pick.is_default():
            raise RefusalError("That would make everyone a gyoji. Choose another role.")
        if pick.managed:
            raise RefusalError("Discord itself gives that role, as to boosters. Choose another.")
    elif not pick.bot or pick == call.bot.user:
        raise RefusalError("That is not the league's own bot, which records the matches.")
    return Named.of(pick.name, pick.id).text


async def _save(call: Call, values: dict[str, str]) -> str:
    bot = call.bot
    with suppress(StoreError, WorkbookError):
        await news.spread(bot)  # So that a new channel hears only of what happens from now on.
    named = {SETTING_NAMES[key]: text for key, text in values.items()}
    entry = SettingChange(f"setup-{call.interaction.id}", call.author, named)
    is_in = await call.enter(entry, "The bot's set-up", "That could not be saved.")
    await records.follow_the_settings(bot)
    return "Saved." if is_in else "Kept. It will go into the Master Sheet as soon as it can."


def _findings(server: discord.Guild, setup: DiscordSetup) -> Iterator[tuple[str, Finding]]:
    role = _gyoji_role(server, setup)
    yield "gyoji_role", Finding(role.mention) if role else _gone(setup.gyoji_role, "role")
    for key in (each.name for each in fields(setup) if each.name.endswith("_channel")):
        is_read = key == "record_channel"
        named = setup.records if is_read else getattr(setup, key)
        channel = next((e for e in server.text_channels if named.means(e.id, e.name)), None)
        if channel:
            fault = _fault_in_records(channel) if is_read else lacking(channel)
            yield key, Finding(channel.mention, fault)
        elif named and getattr(setup, key):
            yield key, _gone(named, "channel")
    if setup.record_bot:
        yield "record_bot", Finding(for_discord(setup.record_bot.text))


def _fault_in_records(channel: discord.TextChannel) -> str:
    is_open = channel.permissions_for(channel.guild.default_role).send_messages
    return lacking(channel, _TO_READ) or (OPEN_TO_ALL if is_open else "")


def _gone(named: Named, kind: str) -> Finding:
    return Finding(for_discord(named.text), f"This server has no such {kind}.")


def lacking(channel: discord.abc.GuildChannel, needed: discord.Permissions = _TO_POST) -> str:
    missing = needed & ~channel.permissions_for(channel.guild.me)
    # discord.py still calls View Channel by its old name.
    names = (e.replace("read_messages", "view_channel") for e, is_missing in missing if is_missing)
    text = ", ".join(each.replace("_", " ").title() for each in names)
    return f"The bot lacks these permissions there: {text}." if text else ""
