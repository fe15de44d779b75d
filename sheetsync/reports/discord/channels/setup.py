"""What `/gyoji setup` shows."""

from collections.abc import Mapping
from typing import NamedTuple

from sheetsync.reports.discord.message import Message, Panel

LABELS = {
    "gyoji_role": "Gyoji role",
    "gyoji_channel": "Gyoji channel",
    "torikumi_channel": "Torikumi channel",
    "results_channel": "Results channel",
    "banzuke_channel": "Banzuke channel",
    "reminders_channel": "Reminders channel",
    "record_channel": "Record channel",
    "record_bot": "Record bot",
}
OPEN_TO_ALL = (
    "Everyone can write there, so a player might get a bot to say a false result. It is safer to "
    "let only the gyoji and the bots send messages there."
)
_WITHOUT = {
    "record_channel": "none, so no records are read",
    "record_bot": "not chosen, so any bot of this server counts",
}
_NO_CHANNEL = "not chosen"


class Finding(NamedTuple):
    chosen: str
    fault: str = ""


def overview(first_line: str, found: Mapping[str, Finding]) -> Message:
    lines = []
    for key, label in LABELS.items():
        chosen, fault = found.get(key, Finding(_WITHOUT.get(key, _NO_CHANNEL)))
        lines.append(f"**{label}:** {chosen}" + f"\n\N{WARNING SIGN} {fault}" * bool(fault))
    footer = (
        "To change one, give /gyoji setup with that option. Where no channel is chosen, the bot "
        "posts where the command was given."
    )
    return Message(first_line, Panel("The bot's set-up", "\n".join(lines), footer=footer))
