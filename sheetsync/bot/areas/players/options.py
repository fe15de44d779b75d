"""The options that several of the players' commands share."""

from collections.abc import Iterable

from discord.app_commands import Choice, Range

from sheetsync.app.discord import Member
from sheetsync.bot.interactions.call import Call, Interaction, RefusalError
from sheetsync.bot.interactions.names import MOST_CHOICES, known_at_home
from sheetsync.league.moves import KIMARITE
from sheetsync.league.words import fold
from sheetsync.reports.discord.claims import which_of

Name = Range[str, 1, 40]
WHICH = "Which of your rikishi, if you play more than one."


def own(call: Call, rikishi: str | None) -> Member:
    """The one whom the user names, or else their only one."""
    if rikishi:
        return call.rikishi(call.membership.named(rikishi).id)
    if (found := call.membership.played_by(call.user))[1:]:
        raise RefusalError(which_of(found))
    return call.rikishi()


async def own_shikona(interaction: Interaction, typed: str) -> list[Choice[str]]:
    known = await known_at_home(interaction)
    members = known.played_by(interaction.user.id) if known else ()
    return _fitting((each.shikona for each in members), typed)


async def any_heya(interaction: Interaction, typed: str) -> list[Choice[str]]:
    known = await known_at_home(interaction)
    return _fitting(sorted({each.heya for each in known.members}) if known else (), typed)


async def any_spec(_interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _fitting((f"{code} {each.name}" for code, each in KIMARITE.items()), typed)


def _fitting(names: Iterable[str], typed: str) -> list[Choice[str]]:
    found = [each[:100] for each in names if each and fold(typed) in fold(each)]
    return [Choice(name=each, value=each) for each in found[:MOST_CHOICES]]
