"""Who plays whom: a player claims a rikishi, and a gyoji approves, assigns or releases."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord
from discord import app_commands

from sheetsync.app.discord import Member, SeatOf
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import GYOJI, command
from sheetsync.bot.interactions.names import any_shikona
from sheetsync.bot.keeping.cabinet import Change
from sheetsync.bot.keeping.posts import post
from sheetsync.bot.petitions import PETITIONS, Matter, Terms, waiting
from sheetsync.league.words import for_discord
from sheetsync.reports.discord import claims as words
from sheetsync.reports.discord.petitions import Petition, news


@dataclass(frozen=True)
class Claim:
    user: int
    rikishi: str


@command("claim")
@app_commands.describe(shikona="The rikishi whom you play.")
@app_commands.autocomplete(shikona=any_shikona)
async def claim(call: Call, shikona: str) -> None:
    """Ask the gyoji to make a rikishi of the roster yours."""
    handle = call.membership.named(shikona).handle
    await call.say(await _claim.ask(call, Claim(call.user, handle), handle))


@Matter("claim", Claim)
async def _claim(call: Call, asked: Claim, entry_id: str) -> Terms:
    seat = await call.bot.reader.ask(SeatOf(asked.rikishi))
    if refusal := words.why_not_claimed(seat.member, asked.user):
        raise RefusalError(refusal)
    rivals = [each for each in _claims_to(call, seat.member) if each.user != asked.user]
    return Terms(
        words.claim(seat, asked.user, bool(rivals)),
        words.claimed(seat.member),
        seat.given_to(asked.user, entry_id, call.author),
        tuple(_turned_down(rivals, seat.member)),
    )


def _claims_to(call: Call, member: Member) -> list[Petition]:
    names = member.id, member.shikona
    return [e for e in waiting(call.bot) if e.matter == _claim.name and e.subject in names]


def _turned_down(claims: list[Petition], member: Member) -> Iterator[Change]:
    for each in claims:
        yield PETITIONS.drop(each.key)
        yield from post(each.channel, news(each, words.given_to_another(member)))


@command("assign", under=GYOJI)
@app_commands.describe(shikona="The rikishi.", player="Who plays them from now on.")
@app_commands.autocomplete(shikona=any_shikona)
async def assign(call: Call, shikona: str, player: discord.Member) -> None:
    """Give a rikishi to a player, in place of anyone who has them now."""
    await _seat(call, shikona, player.id)


@command("release", under=GYOJI)
@app_commands.describe(shikona="The rikishi.")
@app_commands.autocomplete(shikona=any_shikona)
async def release(call: Call, shikona: str) -> None:
    """Take a rikishi from their player, so that another can claim them."""
    await _seat(call, shikona, None)


async def _seat(call: Call, shikona: str, user: int | None) -> None:
    seat = await call.bot.reader.ask(SeatOf(shikona))
    entry = seat.given_to(user, f"player-{call.interaction.id}", call.author)
    what = f"The player of {for_discord(seat.member.shikona)}"
    await call.enter(entry, what, "Nothing was changed.")
    await call.say(words.seated(seat.member, user))
