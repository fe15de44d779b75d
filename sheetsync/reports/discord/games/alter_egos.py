"""A player's alter-egos, with a button to become each."""

from collections.abc import Callable, Iterable, Sequence

from sheetsync.league.moves import KIMARITE
from sheetsync.league.words import for_discord, sentence_for_discord
from sheetsync.reports.discord.message import Button, Fact, Look, Message, Panel
from sheetsync.rules.games.alter_egos import MOST_ALTER_EGOS, AlterEgo


def listing(
    own: str, egos: Sequence[AlterEgo], active: str, become: Callable[[str], str], news: str
) -> Message:
    text = f"You `/spar` as **{for_discord(active or own)}**."
    if active:
        text += f" In every other bout you are {for_discord(own)}."
    elif not egos:
        text += " To make up a rikishi for a jungyo, use `/alter-ego register`."
    facts = tuple(Fact(for_discord(each.shikona), _line(each), is_wide=True) for each in egos)
    buttons = tuple(
        Button(f"Be {each.shikona}", become(each.shikona), Look.MAIN)
        for each in egos
        if each.shikona != active
    )
    back = (Button(f"Back to {own}", become("")),) if active else ()
    panel = Panel("Your alter-egos", text, facts, f"{len(egos)} of {MOST_ALTER_EGOS}")
    return Message(news, panel, buttons=tuple(filter(None, (buttons, back))))


def _line(ego: AlterEgo) -> str:
    specs = (f"{code} {KIMARITE[code].name}" for code in ego.specs)
    return " · ".join((f"`{ego.line.line}`", f"b{ego.base_die}", str(ego.rank), *specs))


def not_registered(faults: Iterable[str]) -> str:
    lines = (f"- {sentence_for_discord(each)}" for each in faults)
    return "\n".join(("That alter-ego is not registered.", *lines))
