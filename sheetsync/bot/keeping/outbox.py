"""Entries wait here until the workbook has them. Each has an ID, so none is ever entered twice."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from discord.app_commands import Cooldown
from discord.utils import utcnow

from sheetsync.app import Entry, EntryResult, EntryStatus, StoreError, is_link
from sheetsync.bot.keeping import notices
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.parcel import Parcel, Sequel
from sheetsync.bot.keeping.posts import post
from sheetsync.league.advice import message_of
from sheetsync.league.problem import NOWHERE, Problems
from sheetsync.reports.discord.advice import problem_lines, said
from sheetsync.reports.discord.message import Message, mention

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

GOOGLE_WRITES, GOOGLE_SECONDS = 2, 40  # At most so many in that time, to stay within its quota.
_PATIENCE = 20  # Seconds that a user is kept waiting to hear that an entry is in.
_STUCK_AFTER = 300  # Seconds of failing, after which the gyoji are told.
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Refused:
    """It is kept, so that a gyoji can mend the sheet and send it again."""

    parcel: Parcel
    why: str


WAITING = Drawer("outbox", Parcel)
REFUSED = Drawer("refused", Refused)


def to_outbox(*parcels: Parcel) -> list[Change]:
    """For `bot.keep`, beside the change that they come from."""
    return [*(WAITING.put(each.id, each) for each in parcels), _deliver.now()]


@Errand("deliver")
async def _deliver(bot: "Bot", _key: str) -> None:
    await bot.outbox.deliver()


@Errand("stuck")
async def _tell_of_the_hold_up(bot: "Bot", _key: str) -> None:
    first = next(iter(bot.cabinet[WAITING].values()), None)
    if first and bot.outbox.trouble:
        text = (
            "Entries have been waiting some minutes to go into the Master Sheet. They are safe, "
            "and the bot keeps trying. A gyoji can see them with `/gyoji outbox`."
        )
        # The reason may name a file or a link, which is not for every player to see.
        why = f"\n{said(bot.outbox.trouble)}" if await notices.gyoji_channel(bot) else ""
        await notices.tell_once(bot, "stuck", text + why, first.channel)


class Outbox:
    def __init__(self, bot: "Bot") -> None:
        self._bot = bot
        self._writing = asyncio.Lock()
        self._pace = Cooldown(GOOGLE_WRITES, GOOGLE_SECONDS)
        self._awaited: dict[str, asyncio.Future[EntryResult | None]] = {}
        self.trouble = ""  # Why the last delivery failed, if it did.

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(each.entry for each in self._bot.cabinet[WAITING].values())

    async def send(self, parcel: Parcel, *also: Change) -> EntryResult | None:
        """For a user who is waiting to hear. None means that it is safe, but not in yet.

        It is the caller who tells the user of a refusal, and nothing is kept of it.
        """
        # Both halves of a double click hear the one result.
        heard = self._awaited.setdefault(parcel.id, asyncio.get_running_loop().create_future())
        try:
            await self._bot.keep(*also, *to_outbox(parcel))
            if not self.trouble:
                await asyncio.wait([heard], timeout=_PATIENCE)
            return heard.result() if heard.done() else None
        finally:
            self._awaited.pop(parcel.id, None)

    async def deliver(self) -> None:
        async with self._writing:
            if not self._bot.cabinet[WAITING]:
                return
            is_paced = is_link(self._bot.league.book)
            if is_paced and (wait := self._pace.update_rate_limit(utcnow().timestamp())):
                self._stop_waiting()
                await self._bot.keep(_deliver.after(wait + 0.1))
            else:
                await self._write()

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """For a gyoji's job: delivers what waits, and then holds back whatever comes meanwhile."""
        async with self._writing:
            await self._write()
            yield

    async def _write(self) -> None:
        parcels = list(self._bot.cabinet[WAITING].values())
        try:
            results = await asyncio.to_thread(self._enter, [each.entry for each in parcels])
        except StoreError as fault:
            is_new, self.trouble = not self.trouble, message_of(fault)
            self._stop_waiting()
            if is_new:
                await self._bot.keep(_tell_of_the_hold_up.after(_STUCK_AFTER))
            raise
        self.trouble, pairs = "", list(zip(parcels, results, strict=True))
        self._bot.reader.unread += (each.entry for each in parcels)
        if pairs:
            await self._bot.keep(
                *(each for pair in pairs for each in self._what_follows(*pair)),
                _tell_of_the_hold_up.cancel(),
                *notices.is_over(self._bot, "stuck", "The Master Sheet is taking entries again."),
            )
        for result in results:
            with suppress(KeyError):
                self._awaited.pop(result.id).set_result(result)

    def _enter(self, entries: list[Entry]) -> tuple[EntryResult, ...]:
        try:
            return self._bot.league.enter(entries).results
        except StoreError:
            raise
        except Exception:  # One entry that trips a bug must not hold up all the others.
            if len(entries) > 1:
                return tuple(result for each in entries for result in self._enter([each]))
            log.exception("The entry %s could not be made.", entries[0].id)
            problems = Problems()
            problems.error(NOWHERE, "A fault in sheetsync kept it out. The bot's log has more.")
            return (EntryResult(entries[0].id, EntryStatus.REFUSED, tuple(problems)),)

    def _what_follows(self, parcel: Parcel, result: EntryResult) -> Iterable[Change]:
        yield WAITING.drop(parcel.id)
        if parcel.sequel:
            yield from Sequel.named[parcel.sequel].then(self._bot, parcel, result)
        elif result.status is EntryStatus.REFUSED and parcel.id not in self._awaited:
            yield from set_aside(parcel, result)

    def _stop_waiting(self) -> None:
        while self._awaited:
            self._awaited.popitem()[1].set_result(None)


def set_aside(parcel: Parcel, result: EntryResult) -> list[Change]:
    """Keeps a refused entry for the gyoji, and says so where it came from."""
    why, pings = "\n".join(problem_lines(result.problems)), (parcel.user,) if parcel.user else ()
    text = (
        f"{''.join(f'{mention(each)} ' for each in pings)}{parcel.what} could not go into the "
        f"Master Sheet. It is kept, and a gyoji can send it again with `/gyoji outbox`.\n{why}"
    )
    notice = post(parcel.channel, Message(text, pings=pings))
    return [REFUSED.put(parcel.id, Refused(parcel, why)), *notice]
