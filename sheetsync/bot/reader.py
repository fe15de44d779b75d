"""The bot's questions to the workbook. They are asked in threads, so that Discord never waits."""

import asyncio
import time
from collections import defaultdict
from typing import TYPE_CHECKING, Any, TypeVar

from sheetsync.app import Entry, Query, StoreError
from sheetsync.app.discord import AsIfEntered, Membership, MembershipOf
from sheetsync.bot.keeping.cabinet import Drawer
from sheetsync.league.advice import message_of

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

A = TypeVar("A")

_AT_ONCE = 2  # More threads would answer no sooner, and would slow the event loop.
_REST = 30  # Seconds for which a workbook that could not be read is left alone.
_PATIENCE = 8  # Seconds that a click waits to learn of a change to who plays whom.
_KNOWN = Drawer("membership", Membership)


class Reader:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._threads = asyncio.Semaphore(_AT_ONCE)
        self._turns: dict[type, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._queued: dict[object, asyncio.Task[Any]] = {}
        self._refreshing: asyncio.Task[None] | None = None
        self._failed_at: float | None = None
        self.unread: list[Entry] = []  # Entered since the last reading, which lacks them.
        self.trouble = ""  # Why answers come from an earlier reading, if they do.

    async def ask(self, query: Query[A]) -> A:
        """As if all in the outbox were entered. If a read fails, the last one serves."""
        if query not in self._queued:  # Those who ask while it is still queued share its answer.
            self._queued[query] = asyncio.create_task(self._ask_in_turn(query))
        answer: A = await asyncio.shield(self._queued[query])
        return answer

    async def _ask_in_turn(self, query: Query[A]) -> A:
        # One of each kind at a time, so that a look-up does not wait behind fifty challenges.
        async with self._turns[type(query)], self._threads:
            del self._queued[query]
            return await self._ask_now(query)

    async def _ask_now(self, query: Query[A]) -> A:
        entries = self._bot.outbox.entries
        behind = _as_if(query, (*self.unread, *entries))
        return await asyncio.to_thread(self._ask, _as_if(query, entries), behind)

    @property
    def known(self) -> Membership | None:
        """As it was last read, perhaps before a restart. It is for what cannot wait."""
        return self._bot.cabinet[_KNOWN].get("")

    async def membership(self) -> Membership:
        """As it is now, unless the workbook is slow or out of reach."""
        await asyncio.wait([self.look_again()], timeout=_PATIENCE if self.known else None)
        if self.known is None:
            raise StoreError(self.trouble or "The Master Sheet could not be read.")
        return self.known

    def look_again(self) -> asyncio.Task[None]:
        """Starts to bring `known` up to date, unless that is under way."""
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh())
        return self._refreshing

    async def _refresh(self) -> None:
        try:
            entered = len(self.unread)
            found = await self._ask_now(MembershipOf())  # It skips the queue: clicks wait for it.
            if not self.trouble:
                del self.unread[:entered]
            if found != self.known:
                await self._bot.keep(_KNOWN.put("", found))
        except StoreError as fault:
            self.trouble = message_of(fault)

    def _ask(self, query: Query[A], behind: Query[A]) -> A:
        """If the workbook cannot be read, `behind` is asked of the last reading instead."""
        league = self._bot.league
        if self._failed_at is not None and time.monotonic() - self._failed_at < _REST:
            return league.ask_last_read(behind)
        try:
            answer = league.ask(query)
        except StoreError as fault:
            self.trouble, self._failed_at = message_of(fault), time.monotonic()
            return league.ask_last_read(behind)
        self.trouble, self._failed_at = "", None
        return answer


def _as_if(query: Query[A], entries: tuple[Entry, ...]) -> Query[A]:
    return AsIfEntered(query, entries) if entries else query
