"""The sealed forms, and those that are being filled in. No move is kept anywhere else."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from discord.utils import utcnow

from sheetsync.app import memory
from sheetsync.app.discord import FormBout, SealedPart
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.dohyo.fighter import Fighter
from sheetsync.dohyo.filling_in import Picks
from sheetsync.league.words import basho_key
from sheetsync.reports.discord.slohyo import Sent, Unseen

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_KEPT_FOR = timedelta(days=30)  # So that readying the wrong basho, and undoing it, loses none.


@dataclass(frozen=True)
class Form:
    part: SealedPart
    user: int
    basho: str
    at: datetime
    day: int
    fighter: Fighter
    opponent: str


# By key. A replaced form is kept, as it counts again if a gyoji clears the later form's row.
SEALED = Drawer("sealed forms", Form)
DRAFTS = Drawer("slohyo drafts", Form)  # One for each user.


def sealed_parts(bot: "Bot") -> tuple[SealedPart, ...]:
    return tuple(each.part for each in bot.cabinet[SEALED].values())


async def form_sheets(bot: "Bot") -> tuple[str, ...]:
    """Those that were chosen for this league in the console or the menu."""
    book = str(bot.league.book)
    return await asyncio.to_thread(lambda: memory.recall(memory.located(book)).forms)


def sent_for(bot: "Bot", bout: FormBout, user: int) -> Sent:
    """Only the account that sealed a form sees it, as a gyoji can change who plays whom."""
    sent: dict[int, Picks | Unseen] = dict.fromkeys((1, 2), Unseen.NOT_SENT)
    for part, key in bout.sent.items():
        if form := bot.cabinet[SEALED].get(key):
            sent[part] = form.part.picks if form.user == user else Unseen.ANOTHERS
        else:
            sent[part] = Unseen.LOST if key else Unseen.TYPED
    return sent


def outdated(bot: "Bot") -> Iterator[Change]:
    """Drops the forms of earlier basho."""
    if (known := bot.reader.known) is None:
        return
    for drawer in (SEALED, DRAFTS):
        for key, form in bot.cabinet[drawer].items():
            if basho_key(form.basho) != basho_key(known.basho) and utcnow() > form.at + _KEPT_FOR:
                yield drawer.drop(key)


async def clear_out(bot: "Bot") -> None:
    await bot.keep(*outdated(bot))
