"""A newcomer's card for maezumo or the gauntlet."""

from collections.abc import Callable

from sheetsync.league.words import counted, for_discord
from sheetsync.reports.discord.message import Button, Look, Message, Panel
from sheetsync.rules.games.trials import Progress, Trial
from sheetsync.rules.readying.newcomers import AMATEUR_YOKOZUNA, FOCUS_PER_WIN

_NAMES = {Trial.MAEZUMO: "Maezumo", Trial.GAUNTLET: "Rookie Gauntlet"}
_BUTTONS_IN_A_ROW = 3


def title(progress: Progress) -> str:
    """Of the next bout."""
    bouts = len(progress.trial.bots)
    return f"{_NAMES[progress.trial]}, {bouts - len(progress.to_come) + 1} of {bouts}"


def practice(trial: Trial) -> str:
    return f"Spar, which does not count for /{trial.lower()}"


def card(progress: Progress, meet: Callable[[str], str]) -> Message:
    buttons = tuple(Button(bot, meet(bot), Look.MAIN) for bot in progress.to_come)
    starts = range(0, len(buttons), _BUTTONS_IN_A_ROW)
    lines = "\n".join(_line(progress, bot) for bot in progress.trial.bots)
    record = f"{len(progress.beat)}-{len(progress.lost_to)}"
    heading = f"{_NAMES[progress.trial]}: {for_discord(progress.shikona)}, {record}"
    if not buttons:
        return Message(panel=Panel(heading, f"{lines}\n\n{_outcome(progress)}"))
    footer = "Pick the next bot. You meet each once, and running out of time is a loss."
    rows = tuple(buttons[each : each + _BUTTONS_IN_A_ROW] for each in starts)
    return Message(panel=Panel(heading, lines, footer=footer), buttons=rows)


def _line(progress: Progress, bot: str) -> str:
    if bot in progress.beat:
        return f"⚪ Beat {bot}"
    return f"⚫ Lost to {bot}" if bot in progress.lost_to else f"▫️ {bot}"


def _outcome(progress: Progress) -> str:
    wins = len(progress.beat)
    if progress.trial is Trial.GAUNTLET:
        return f"**The gauntlet is run.** The next banzuke will go by {counted(wins, 'win')}."
    focus = f"{FOCUS_PER_WIN * wins} Focus and " if wins else ""
    honour = "" if progress.lost_to else f" Three wins make an **{AMATEUR_YOKOZUNA}**!"
    return (
        f"**Maezumo is over.**{honour} The gyoji's next `ready` brings {focus}the first training "
        "roll. You need not wait for that to run the `/gauntlet`."
    )


def met_already(progress: Progress, bot: str) -> str:
    return f"{for_discord(progress.shikona)} has met {bot} already, and there is no second try."
