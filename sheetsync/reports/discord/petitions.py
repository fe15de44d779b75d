"""A request that waits for a gyoji, and what is said of it to them and to the player."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sheetsync.league.words import counted, sentence_for_discord
from sheetsync.reports.discord.message import (
    Blank,
    Button,
    Form,
    Look,
    Menu,
    MenuItem,
    Message,
    Panel,
    mention,
    version_of,
)

_ON_A_PAGE = 10
REASON = "reason"
ANSWERED = "That request is no longer waiting: it has been answered, withdrawn or replaced."
CHANGED = "**Not approved yet.** What it would do has changed. Read it again before you approve."


@dataclass(frozen=True)
class Petition:
    key: str
    matter: str
    subject: str
    json: str  # The details, for its matter to read.
    panel: Panel
    user: int
    channel: int  # Where it was asked.
    desk: int  # Where the gyoji see it.
    is_approved: bool = False  # Then it is kept only until the workbook has it.
    trouble: str = ""  # Why the workbook refused it, if it did.

    @property
    def topic(self) -> tuple[int, str, str]:
        return self.user, self.matter, self.subject

    @property
    def version(self) -> str:
        return version_of(self.panel)


def card(petition: Petition, note: str, approve: str, decline: str, explain: str) -> Message:
    lines = [f"{mention(petition.user)} asks the gyoji:", note]
    if petition.trouble:
        lines += ["**This was approved, but the Master Sheet refused it.**", petition.trouble]
    buttons = (
        Button("Approve", approve, Look.YES),
        Button("Decline", decline, Look.NO),
        Button("Decline with a reason", explain),
    )
    return Message("\n".join(filter(None, lines)), petition.panel, buttons=(buttons,))


def receipt(petition: Petition, withdraw: str) -> Message:
    text = "Your request is with the gyoji. You will be told here when one of them answers."
    return Message(text, petition.panel, buttons=((Button("Withdraw", withdraw),),))


def closed(petition: Petition, how: str, by: int) -> Message:
    text = f"**{how}** by {mention(by)}. It was asked by {mention(petition.user)}."
    return Message(text, petition.panel)


def why_not(does: str) -> Form:
    return Form("Decline the request", does, (Blank(REASON, "What to tell the player"),))


def news(petition: Petition, text: str) -> Message:
    return Message(f"{mention(petition.user)} {text}", pings=(petition.user,))


def declined(petition: Petition, reason: str) -> Message:
    quoted = f"\n> {sentence_for_discord(reason)}" if reason.strip() else ""
    return news(petition, f"A gyoji has declined your request: **{petition.panel.title}**.{quoted}")


def held_up(petition: Petition) -> Message:
    return news(
        petition,
        f"**{petition.panel.title}** could not go into the Master Sheet after all, so it is back "
        "with the gyoji. You need not ask again.",
    )


def listing(petitions: Sequence[Petition], does: str) -> list[Message]:
    """Its pages. Each has a menu that opens one of them."""
    pages = []
    for start in range(0, len(petitions), _ON_A_PAGE):
        page = list(enumerate(petitions[start : start + _ON_A_PAGE], start + 1))
        lines = (
            f"{number}. {each.panel.title}, from {mention(each.user)}"
            + " (the Master Sheet refused it)" * bool(each.trouble)
            for number, each in page
        )
        items = (MenuItem(f"{n}. {_unescaped(each.panel.title)}", each.key) for n, each in page)
        panel = Panel(f"{counted(len(petitions), 'request')} waiting", "\n".join(lines))
        pages.append(Message(panel=panel, menus=(Menu("Open one…", does, tuple(items)),)))
    return pages or [Message("No request is waiting.")]


def _unescaped(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown)
