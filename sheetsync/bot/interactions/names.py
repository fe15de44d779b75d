"""What a typed name means, and its completions. Discord waits only three seconds for those."""

from collections.abc import Callable, Coroutine, Mapping
from dataclasses import replace
from typing import Any

from discord.app_commands import Choice

from sheetsync.app.discord import Member, Membership, OverviewOf
from sheetsync.bot.interactions.call import Call, Interaction
from sheetsync.league.problem import NotFoundError
from sheetsync.league.rikishi import RULEBOOK_BOTS, Status
from sheetsync.league.words import did_you_mean, fold, nearest, squash

MOST_CHOICES = 25
_LONGEST = 100

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


async def any_shikona(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _shikona(interaction, typed, lambda known: known)


async def any_shikona_or_bot(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _shikona(interaction, typed, _with_bots)


async def known_at_home(interaction: Interaction) -> Membership | None:
    """The last reading of the roster. Any server but the league's own gets None."""
    bot, known = interaction.client, interaction.client.reader.known
    return known if known and interaction.guild_id == await bot.home(known) else None


async def anyone(call: Call, name: str) -> Member:
    """In the roster, or one of the rulebook's bots. With no name, the user's own rikishi."""
    if not name.strip():
        if not call.membership.played_by(call.user):
            raise NotFoundError("Give a shikona, as you have no rikishi of your own yet.")
        return call.rikishi()
    try:
        return _with_bots(call.membership).named(name)
    except NotFoundError:  # A shikona that was typed over is only in History.
        if key := (await call.bot.reader.ask(OverviewOf())).board.id_of(name):
            return call.membership.named(key)
        raise


def one_of(labels: Mapping[str, str]) -> Completer:
    """Completes from a fixed list, which has the label to show for each value."""

    async def complete(_interaction: Interaction, typed: str) -> list[Choice[str]]:
        key = squash(typed)
        found = [each for each, label in labels.items() if key in squash(label)]
        found.sort(key=lambda each: not squash(each).startswith(key))
        found = found or [*filter(None, [nearest(typed, labels)])]
        return [Choice(name=labels[each], value=each) for each in found[:MOST_CHOICES]]

    return complete


def meant(typed: str, spellings: Mapping[str, str], what: str) -> str:
    """The value for the spelling that was typed, in any letter case."""
    for spelling, value in spellings.items():
        if squash(spelling) == squash(typed):
            return value
    raise NotFoundError(f'There is no {what} called "{typed}".{did_you_mean(typed, spellings)}')


async def _shikona(
    interaction: Interaction, typed: str, among: Callable[[Membership], Membership]
) -> list[Choice[str]]:
    """Answers from the last reading, and then starts a new one for the next letter."""
    bot, choices = interaction.client, []
    if known := await known_at_home(interaction):
        known = among(known)
        found = known.suggested(typed) or _otherwise_known(known, typed)
        choices = [_choice(known, each) for each in found[:MOST_CHOICES]]
    elif bot.reader.known:  # It is another server, which must not set off a reading.
        return []
    await interaction.response.autocomplete(choices)
    bot.reader.look_again()
    return choices


def _otherwise_known(known: Membership, typed: str) -> list[Member]:
    """Those whose ID or former shikona fits, or else the nearest spelling."""
    key, close = fold(typed), nearest(typed, (each.shikona for each in known.members))
    found = [e for e in known.members if any(key in fold(n) for n in (e.id, *e.former_shikona))]
    return found or [each for each in known.members if each.shikona == close]


def _choice(known: Membership, member: Member) -> Choice[str]:
    """By ID if the shikona is someone else's too, or is too long to send."""
    is_shared = sum(fold(each.shikona) == fold(member.shikona) for each in known.members) > 1
    by_id = is_shared or len(member.shikona) > _LONGEST
    standing = member.rank if member.status is Status.ACTIVE else member.status
    about = ", ".join(filter(None, (standing, member.id if by_id else "")))
    label = f"{member.shikona[:60]} ({about})" if about else member.shikona
    return Choice(name=label[:_LONGEST], value=(member.id if by_id else member.shikona)[:_LONGEST])


def _with_bots(known: Membership) -> Membership:
    taken = {fold(each.shikona) for each in known.members}
    bots = (Member(e, e, "", Status.BOT, None) for e in RULEBOOK_BOTS if fold(e) not in taken)
    return replace(known, members=(*known.members, *bots))
