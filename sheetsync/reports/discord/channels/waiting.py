"""What `/gyoji outbox` shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetsync.jobs.entries.records import Entry
from sheetsync.league.words import counted, for_discord
from sheetsync.reports.discord.advice import said
from sheetsync.reports.discord.message import Fact, Panel

DEALT_WITH = "That entry has been dealt with already."
_NAMED = 6


class Unsent(NamedTuple):
    channel: int
    posts: int
    why: str


def summary(
    waiting: Sequence[str], trouble: str, unsent: Sequence[Unsent], refused: int, left: int
) -> Panel:
    facts = tuple(_facts(waiting, trouble, unsent, refused, left))
    return Panel("Outbox", "" if facts else "Nothing is waiting. Everything is in.", facts)


def _facts(
    waiting: Sequence[str], trouble: str, unsent: Sequence[Unsent], refused: int, left: int
) -> Iterator[Fact]:
    if waiting:
        why = said(trouble) or "They go in with the next write."
        more = [f"- And {counted(len(waiting) - _NAMED, 'other')}."] * (len(waiting) > _NAMED)
        lines = [why, *(f"- {each}" for each in waiting[:_NAMED]), *more]
        title = f"{counted(len(waiting), 'entry', 'entries')} waiting"
        yield Fact(title, "\n".join(lines), is_wide=True)
    for channel, posts, why in unsent:
        text = f"For <#{channel}>. {why or 'Discord has not taken them yet.'} The bot keeps trying."
        yield Fact(f"{counted(posts, 'post')} not sent", text, is_wide=True)
    if refused:
        title = f"{counted(refused, 'entry', 'entries')} refused"
        yield Fact(title, "Press **Next** to send each again or discard it.", is_wide=True)
    if left:
        text = "Each has a reply in the record channel. After mending, give `/gyoji reread`."
        yield Fact(f"{counted(left, 'match record')} not taken", text, is_wide=True)


def refused(what: str, entry: Entry, why: str) -> Panel:
    values = (
        f"{for_discord(name)}: {for_discord(str(value))}" for name, value in entry.values if value
    )
    facts = (Fact("Why", why or "No reason was given.", True), Fact("It says", "\n".join(values)))
    return Panel("Refused", what, tuple(each for each in facts if each.text))


def sent_again(what: str) -> str:
    return f"{what} is sent again. If it is still refused, it comes back to `/gyoji outbox`."


def discarded(posts: int) -> str:
    return f"Discarded {counted(posts, 'post')} that the bot had no permission to send."
