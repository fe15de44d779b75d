"""Completes an opponent's name. Discord will not wait, so it uses only what is in memory."""

from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from discord.app_commands import Choice

from sheetsync.app import StoreError
from sheetsync.app.live import OpenPairings, Pairing
from sheetsync.bot.interactions.call import Interaction
from sheetsync.bot.interactions.names import MOST_CHOICES, known_at_home
from sheetsync.league.bout import day_name
from sheetsync.league.rikishi import RULEBOOK_BOTS, Status
from sheetsync.league.words import fold

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

_pairings: "WeakKeyDictionary[Bot, tuple[Pairing, ...]]" = WeakKeyDictionary()
_reading: "WeakSet[Bot]" = WeakSet()


async def read_again(bot: "Bot") -> None:
    if bot not in _reading:
        _reading.add(bot)
        try:
            with suppress(StoreError):
                _pairings[bot] = await bot.reader.ask(OpenPairings())
        finally:
            _reading.remove(bot)


async def on_the_torikumi(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The open opponents, and then everyone else."""
    if (known := await known_at_home(interaction)) is None:
        return []
    named = fold(interaction.namespace.rikishi or "")
    own = known.members if named else known.played_by(interaction.user.id)
    ids = {each.id for each in own if named in ("", fold(each.shikona))}
    labels: dict[str, str] = {}
    for pairing in _pairings.get(interaction.client, ()):
        for key, opponent in zip(pairing.ids, reversed(pairing.shikona), strict=True):
            if key in ids and fold(typed) in fold(opponent):
                labels.setdefault(opponent, f"({day_name(pairing.day)})")
    for each in known.suggested(typed):
        if each.id not in ids and each.status is not Status.RETIRED:
            labels.setdefault(each.shikona, each.rank)
    choices = [_choice(*each) for each in labels.items()][:MOST_CHOICES]
    await interaction.response.autocomplete(choices)
    await read_again(interaction.client)  # For the next letter, now that Discord has its answer.
    return choices


async def sparring_partners(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Those who have a player, and then the bots."""
    if (known := await known_at_home(interaction)) is None:
        return []
    found = [each for each in known.suggested(typed) if each.status is not Status.RETIRED]
    players = [each for each in found if each.user not in (None, interaction.user.id)]
    bots = [each.shikona for each in found if each.status is Status.BOT]
    bots += [each for each in RULEBOOK_BOTS if fold(typed) in fold(each)]
    labels = {each.shikona: each.rank for each in players} | dict.fromkeys(bots, "(bot)")
    return [_choice(*each) for each in labels.items()][:MOST_CHOICES]


def _choice(shikona: str, note: str) -> Choice[str]:
    return Choice(name=f"{shikona} {note}".strip()[:100], value=shikona[:100])
