"""Work that must be done at or after some time, whatever happens to the bot meanwhile.

An errand is kept in the cabinet, with the change that calls for it. It is tried until it ends
without an error, so it must be safe to run twice.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import discord
from discord.utils import utcnow

from sheetsync.app import StoreError
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.registry import Registered

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_FIRST_PAUSE, _LONGEST_PAUSE = 10, 120  # Seconds between tries, doubling.
log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Due:
    errand: str
    key: str
    at: datetime


DUE = Drawer("errands", Due)


class Errand(Registered):
    """Decorates `async def job(bot, key)`."""

    def __call__(self, job: Callable[["Bot", str], Awaitable[None]]) -> "Errand":
        self.job = job
        return self

    def at(self, when: datetime, key: str = "") -> Change:
        """In place of any earlier time for that key."""
        return DUE.put(f"{self.name} {key}", Due(self.name, key, when))

    def after(self, seconds: float, key: str = "") -> Change:
        return self.at(utcnow() + timedelta(seconds=seconds), key)

    def now(self, key: str = "") -> Change:
        return self.at(utcnow(), key)

    def cancel(self, key: str = "") -> Change:
        return DUE.drop(f"{self.name} {key}")


class Errands:
    """Runs each errand when it is due, and never two of one name and key at once."""

    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        self._pauses: dict[str, float] = {}
        self._has_begun = False

    def begin(self) -> None:
        self._has_begun = True
        self.notice(list(self._bot.cabinet[DUE]))

    def end(self) -> None:
        self._has_begun = False
        for timer in self._timers.values():
            timer.cancel()
        for task in self._running.values():
            task.cancel()

    def notice(self, keys: Iterable[str], pause: float = 0) -> None:
        for key in keys:
            if timer := self._timers.pop(key, None):
                timer.cancel()
            due = self._bot.cabinet[DUE].get(key)
            if not (self._has_begun and due) or key in self._running:
                continue
            if wait := max(pause, (due.at - utcnow()).total_seconds()):
                self._timers[key] = asyncio.get_running_loop().call_later(wait, self._start, key)
            else:
                self._start(key)

    def _start(self, key: str) -> None:
        self._timers.pop(key, None)
        if due := self._bot.cabinet[DUE].get(key):
            self._running[key] = asyncio.create_task(self._run(key, due))

    async def _run(self, key: str, due: Due) -> None:
        try:
            await Errand.named[due.errand].job(self._bot, due.key)
            if self._bot.cabinet[DUE].get(key) is due:
                await self._bot.cabinet.keep(DUE.drop(key))
            self._pauses.pop(key, None)
        except Exception as fault:
            is_usual = isinstance(fault, StoreError | discord.HTTPException | OSError)
            log.warning("%s will be tried again: %s", due.errand, fault, exc_info=not is_usual)
            self._pauses[key] = min(2 * self._pauses.get(key, 0) or _FIRST_PAUSE, _LONGEST_PAUSE)
        finally:
            del self._running[key]
        self.notice([key], self._pauses.get(key, 0))
