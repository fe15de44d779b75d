"""Turns our messages and forms into discord.py's, cut to Discord's limits."""

import io
from typing import Any

import discord

from sheetsync.reports.discord.message import Form, Menu, Message, Panel

_PANEL_LENGTH = 6000


def to_send(message: Message) -> dict[str, Any]:
    """The arguments for any of discord.py's `send` methods."""
    arguments = to_edit(message)
    arguments["files"] = arguments.pop("attachments")
    return {name: value for name, value in arguments.items() if value}


def to_edit(message: Message) -> dict[str, Any]:
    """The arguments that make an earlier message into this one."""
    pinged = [discord.Object(each) for each in message.pings]
    name, text = message.file or ("", "")
    return {
        "content": _cut(message.text, 2000) or None,
        "embeds": [_embed(message.panel)] if message.panel else [],
        "view": _view(message) if message.menus or message.buttons else None,
        "attachments": [discord.File(io.BytesIO(text.encode()), name)] if name else [],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=pinged, roles=False, replied_user=False
        ),
    }


def modal(form: Form) -> discord.ui.Modal:
    drawn = discord.ui.Modal(title=_cut(form.title, 45), custom_id=form.does)
    for blank in form.blanks:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=blank.name,
            required=blank.is_required,
            max_length=blank.longest,
            default=blank.filled[: blank.longest] or None,
        )
        drawn.add_item(discord.ui.Label(text=_cut(blank.label, 45), component=box))
    drawn.stop()
    return drawn


def _embed(panel: Panel) -> discord.Embed:
    embed = discord.Embed(title=_cut(panel.title, 256), description=_cut(panel.text, 4096))
    embed.set_footer(text=_cut(panel.footer, 1024) or None)
    for fact in panel.facts[:25]:
        name, text = _cut(fact.name, 256), _cut(fact.text, 1024)
        if len(embed) + len(name) + len(text) <= _PANEL_LENGTH:
            embed.add_field(name=name, value=text, inline=not fact.is_wide)
    return embed


def _view(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, menu in enumerate(message.menus):
        view.add_item(_select(menu, row))
    for row, buttons in enumerate(message.buttons, len(message.menus)):
        for each in buttons:
            view.add_item(
                discord.ui.Button(
                    label=_cut(each.label, 80),
                    custom_id=each.does,
                    style=discord.ButtonStyle[each.look],
                    disabled=not each.is_open,
                    row=row,
                )
            )
    view.stop()  # So that discord.py forgets it, as a click finds its action by name.
    return view


def _select(menu: Menu, row: int) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=_cut(each.label, 100),
            value=each.value,
            description=_cut(each.note, 100) or None,
            default=each.is_chosen,
        )
        for each in menu.items
    ]
    return discord.ui.Select(
        custom_id=menu.does,
        placeholder=_cut(menu.prompt, 150),
        options=options,
        min_values=menu.least,
        max_values=menu.most,
        row=row,
    )


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
