"""Whatever a player asks of the gyoji. It waits, with its buttons, until one of them answers."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, TypeVar
from weakref import WeakKeyDictionary

import msgspec

from sheetsync.app import Entry, EntryResult, EntryStatus
from sheetsync.app.discord import WhyRefused
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.outbox import to_outbox
from sheetsync.bot.keeping.parcel import Parcel, Sequel
from sheetsync.bot.keeping.posts import post
from sheetsync.bot.registry import Registered
from sheetsync.reports.discord import petitions as words
from sheetsync.reports.discord.advice import problem_lines
from sheetsync.reports.discord.message import Message, Panel
from sheetsync.reports.discord.petitions import Petition

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

T = TypeVar("T")
MOST_WAITING = 10  # For each user.
PETITIONS = Drawer("petitions", Petition)


@dataclass(frozen=True)
class Terms:
    """What approval would do, as things stand."""

    panel: Panel  # For the gyoji. If it has changed by the time they approve, they are asked again.
    told: str  # To the player, once it is approved.
    entry: Entry | None = None
    changes: tuple[Change, ...] = ()


class Matter(Registered, Generic[T]):
    """Decorates `async def terms(call, details, entry_id)`, which raises if it cannot be granted.

    It is called as the player asks, and again as a gyoji approves.
    """

    def __init__(self, name: str, details: type[T]) -> None:
        super().__init__(name)
        self.details = details

    def __call__(self, terms: Callable[[Call, T, str], Awaitable[Terms]]) -> "Matter[T]":
        self._terms = terms
        return self

    async def terms(self, call: Call, details: T, key: str = "trial") -> Terms:
        terms = await self._terms(call, details, f"request-{key}")
        if terms.entry and (problems := await call.bot.reader.ask(WhyRefused(terms.entry))):
            raise RefusalError("\n".join(["That cannot be entered.", *problem_lines(problems)]))
        return terms

    async def ask(self, call: Call, details: T, subject: str = "") -> Message:
        """Gives what to tell the user. It replaces any that they have waiting on that subject."""
        key, bot = secrets.token_hex(8), call.bot
        panel = (await self.terms(call, details, key)).panel
        desk = await bot.channel_named(call.membership, call.membership.setup.gyoji_channel)
        json = msgspec.json.encode(details).decode()
        new = Petition(
            key, self.name, subject, json, panel, call.user, call.channel, desk or call.channel
        )
        earlier = [each for each in waiting(bot) if each.topic == new.topic]
        if same := next((each for each in earlier if each.json == json), None):
            return words.receipt(same, _withdraw.on(same.key))
        if sum(each.user == call.user for each in waiting(bot)) - len(earlier) >= MOST_WAITING:
            raise RefusalError(f"You have {MOST_WAITING} requests waiting, which is the limit.")
        dropped = (PETITIONS.drop(each.key) for each in earlier)
        await bot.keep(*dropped, PETITIONS.put(key, new), *post(new.desk, card(new)))
        return words.receipt(new, _withdraw.on(key))


def waiting(bot: "Bot") -> list[Petition]:
    """The oldest first."""
    return [each for each in bot.cabinet[PETITIONS].values() if not each.is_approved]


def card(petition: Petition, note: str = "") -> Message:
    key = petition.key
    buttons = _approve.on(key, petition.version), _decline.on(key), _ask_why.on(key)
    return words.card(petition, note, *buttons)


def still_waiting(bot: "Bot", key: str) -> Petition:
    found = bot.cabinet[PETITIONS].get(key)
    if found is None or found.is_approved:
        raise RefusalError(words.ANSWERED)
    return found


# One approval at a time, so that the terms of each allow for the one before.
_APPROVING: "WeakKeyDictionary[Bot, asyncio.Lock]" = WeakKeyDictionary()


@Action("petition.approve", gyoji=True)
async def _approve(call: Call, key: str, seen: str) -> None:
    async with _APPROVING.setdefault(call.bot, asyncio.Lock()):
        shown = await _grant(call, key, seen)
    await call.show(shown)


async def _grant(call: Call, key: str, seen: str) -> Message:
    petition = still_waiting(call.bot, key)
    matter = Matter.named[petition.matter]
    terms = await matter.terms(call, msgspec.json.decode(petition.json, type=matter.details), key)
    still_waiting(call.bot, key)  # It may have been declined or withdrawn meanwhile.
    now = replace(petition, panel=terms.panel, trouble="")
    if now.version != seen:
        await call.bot.keep(PETITIONS.put(key, now))
        return card(now, words.CHANGED)
    kept = [PETITIONS.drop(key)]
    if terms.entry:
        parcel = Parcel.of(terms.entry, now.panel.title, now.desk, now.user, _entered, key)
        kept = [PETITIONS.put(key, replace(now, is_approved=True)), *to_outbox(parcel)]
    await call.bot.keep(*kept, *terms.changes, *post(now.channel, words.news(now, terms.told)))
    return words.closed(now, "Approved", call.user)


@Sequel("petition.entered")
def _entered(bot: "Bot", parcel: Parcel, result: EntryResult) -> Iterable[Change]:
    """One that the workbook refuses goes back to the gyoji."""
    if result.status is not EntryStatus.REFUSED:
        return [PETITIONS.drop(parcel.key)]
    why = "\n".join(problem_lines(result.problems))
    again = replace(bot.cabinet[PETITIONS][parcel.key], is_approved=False, trouble=why)
    return [
        PETITIONS.put(again.key, again),
        *post(again.channel, words.held_up(again)),
        *post(again.desk, card(again)),
    ]


@Action("petition.why", Answer.WITH_A_FORM, gyoji=True)
async def _ask_why(call: Call, key: str) -> None:
    await call.ask(words.why_not(_decline.on(key)))


@Action("petition.decline", gyoji=True)
async def _decline(call: Call, key: str) -> None:
    petition = still_waiting(call.bot, key)
    news = words.declined(petition, call.typed.get(words.REASON, ""))
    await call.bot.keep(PETITIONS.drop(key), *post(petition.channel, news))
    await call.show(words.closed(petition, "Declined", call.user))


@Action("petition.withdraw")
async def _withdraw(call: Call, key: str) -> None:
    petition = still_waiting(call.bot, key)
    if petition.user != call.user:
        raise RefusalError("That is another player's request.")
    await call.bot.keep(PETITIONS.drop(key))
    await call.show(words.closed(petition, "Withdrawn", call.user))
