"""The lines of the Settings tab that only the Discord bot reads."""

from collections.abc import Callable

from sheetsync.league.discord_setup import USUAL_ROLE, DiscordSetup, Named
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells


def _line(name: str, note: str, default: str = "") -> Column[str]:
    return Column(f"Discord: {name}", cells.text, default, note, is_text=True)


LINES = {
    "server": _line(
        "server", "The ID of the bot's server. An empty cell means the first server that it joined."
    ),
    "gyoji_role": _line(
        "gyoji role", "The role whose members may approve requests and run jobs.", USUAL_ROLE
    ),
    "gyoji_channel": _line("gyoji channel", "Where requests wait for a gyoji's approval."),
    "torikumi_channel": _line("torikumi channel", "Where each block's bouts are posted."),
    "results_channel": _line("results channel", "Where results are posted."),
    "banzuke_channel": _line("banzuke channel", "Where the banzuke is posted."),
    "reminders_channel": _line("reminders channel", "Where players are reminded of a deadline."),
    "record_channel": _line(
        "record channel",
        "Where matches are recorded. Empty means #match-recording; none means nowhere.",
    ),
    "record_bot": _line("record bot", "The league's own bot, whose records are taken."),
}
SETTING_NAMES = {key: line.name for key, line in LINES.items()}


def read(value_of: Callable[[Column[str]], str]) -> DiscordSetup:
    return DiscordSetup(**{name: Named(value_of(line)) for name, line in LINES.items()})
