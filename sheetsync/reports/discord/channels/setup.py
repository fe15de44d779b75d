"""What `/gyoji setup` shows."""

from collections.abc import Mapping
from typing import NamedTuple

from sheetsync.reports.discord.message import Fact, Message, Panel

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
_WITHOUT = {
    "record_channel": "None, so no records are read.",
    "record_bot": "Not chosen, so any bot of this server counts in the record channel.",
}
_NO_CHANNEL = "Not chosen, so it is wherever the command is given."


class Finding(NamedTuple):
    chosen: str
    fault: str = ""


def overview(first_line: str, found: Mapping[str, Finding]) -> Message:
    facts = []
    for key, label in LABELS.items():
        chosen, fault = found.get(key, Finding(_WITHOUT.get(key, _NO_CHANNEL)))
        facts.append(Fact(label, f"{chosen}\n\N{WARNING SIGN} {fault}" if fault else chosen))
    footer = "To change one, give /gyoji setup with that option."
    return Message(first_line, Panel("The bot's set-up", facts=tuple(facts), footer=footer))
