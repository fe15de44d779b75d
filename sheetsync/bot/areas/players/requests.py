"""Kyujo, kosho, a shikona, a transfer or a spec: the player sees what it comes to, then asks."""

from dataclasses import dataclass, replace

from discord import app_commands

from sheetsync.app.discord import AbsenceOf, PurchaseOf, SeatOf
from sheetsync.bot.areas.players.options import WHICH, Name, any_heya, any_spec, own, own_shikona
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.keeping.cabinet import Drawer
from sheetsync.bot.petitions import Matter, Terms
from sheetsync.league.event import Intention
from sheetsync.league.words import basho_key, for_discord
from sheetsync.reports.discord import requests as words
from sheetsync.reports.discord.message import version_of

REQUEST = app_commands.Group(name="request", description="Ask something of the gyoji.")
Day = app_commands.Range[int, 1, 99]
_DAY = "The first day that you will miss. Left out, it is the day after your last bout."


@dataclass(frozen=True)
class Request:
    user: int
    rikishi: str
    events: tuple[str, ...]  # The kinds of event that would do, the cheapest first.
    value: str = ""
    day: int | None = None
    basho: str = ""  # Of an absence, which must not slide into the next while it waits.

    @property
    def is_an_absence(self) -> bool:
        return self.events[0] in (Intention.KYUJO, Intention.KOSHO)

    @property
    def subject(self) -> str:
        kind = "absence" if self.is_an_absence else self.events[-1].lower().removeprefix("free ")
        return f"{self.rikishi} {kind}"


_OFFERED = Drawer("offered requests", Request)  # Each user's latest, until they ask for it.


@command("kyujo", under=REQUEST)
@app_commands.describe(day=_DAY, rikishi=WHICH)
@app_commands.autocomplete(rikishi=own_shikona)
async def kyujo(call: Call, day: Day | None = None, rikishi: str | None = None) -> None:
    """Withdraw from the basho, before it or during it."""
    await _offer(call, Request(call.user, own(call, rikishi).handle, ("Kyujo",), day=day))


@command("kosho", under=REQUEST)
@app_commands.describe(day=_DAY, rikishi=WHICH)
@app_commands.autocomplete(rikishi=own_shikona)
async def kosho(call: Call, day: Day | None = None, rikishi: str | None = None) -> None:
    """Withdraw with your rank protected. It is once in a career, after reaching Makuuchi."""
    await _offer(call, Request(call.user, own(call, rikishi).handle, ("Kosho",), day=day))


@command("shikona", under=REQUEST)
@app_commands.describe(new="The shikona that you would like.", rikishi=WHICH)
@app_commands.autocomplete(rikishi=own_shikona)
async def shikona(call: Call, new: Name, rikishi: str | None = None) -> None:
    """Change your shikona. It is free if you have earned that."""
    events = "Free shikona change", "Shikona change"
    await _offer(call, Request(call.user, own(call, rikishi).handle, events, new))


@command("transfer", under=REQUEST)
@app_commands.describe(
    heya="The heya that you would like to move to.",
    free="Use your one free transfer, which is to a heya that has just opened.",
    rikishi=WHICH,
)
@app_commands.autocomplete(heya=any_heya, rikishi=own_shikona)
async def transfer(call: Call, heya: Name, free: bool = False, rikishi: str | None = None) -> None:
    """Move to another heya."""
    event = "Free heya transfer" if free else "Heya transfer"
    await _offer(call, Request(call.user, own(call, rikishi).handle, (event,), heya))


@command("spec", under=REQUEST)
@app_commands.describe(kimarite="The kimarite to specialize in.", rikishi=WHICH)
@app_commands.autocomplete(kimarite=any_spec, rikishi=own_shikona)
async def spec(call: Call, kimarite: Name, rikishi: str | None = None) -> None:
    """Buy a spec."""
    await _offer(call, Request(call.user, own(call, rikishi).handle, ("Spec",), kimarite))


async def _offer(call: Call, asked: Request) -> None:
    if asked.is_an_absence:
        asked = replace(asked, basho=(await call.bot.reader.ask(_absence(call, asked))).basho)
    panel = (await _request.terms(call, asked)).panel
    await call.bot.keep(_OFFERED.put(str(call.user), asked))
    await call.say(words.offer(panel, _ask.on(version_of(asked), version_of(panel))))


@Action("request.ask")
async def _ask(call: Call, which: str, seen: str) -> None:
    asked = call.bot.cabinet[_OFFERED].get(str(call.user))
    if asked is None or version_of(asked) != which:
        raise RefusalError("That has been asked already, or replaced by a later `/request`.")
    panel = (await _request.terms(call, asked)).panel
    if version_of(panel) == seen:
        shown = await _request.ask(call, asked, asked.subject)
        await call.bot.keep(_OFFERED.drop(str(call.user)))
    else:
        shown = words.offer(panel, _ask.on(which, version_of(panel)), has_changed=True)
    await call.show(shown)


def _absence(call: Call, asked: Request) -> AbsenceOf:
    return AbsenceOf(asked.rikishi, asked.events[0], asked.day, call.bot.signup)


@Matter("request", Request)
async def _request(call: Call, asked: Request, entry_id: str) -> Terms:
    ask = call.bot.reader.ask
    seat = await ask(SeatOf(asked.rikishi))
    if seat.member not in seat.membership.played_by(asked.user):
        name = for_discord(seat.member.shikona)
        raise RefusalError(f"{name} has retired, or is no longer played by the one who asked.")
    if not asked.is_an_absence:
        bought = await ask(PurchaseOf(asked.rikishi, asked.events, asked.value, call.bot.signup))
        panel = words.purchase(bought)
        return Terms(panel, words.approved(panel), bought.entry(entry_id, call.author))
    absence = await ask(_absence(call, asked))
    if basho_key(absence.basho) != basho_key(asked.basho):
        raise RefusalError(f"That was asked for {for_discord(asked.basho)}, which is over.")
    panel = words.absence(absence)
    return Terms(panel, words.approved(panel), absence.entry(entry_id, call.author))
