"""Completes an opponent's name. Discord will not wait, so only what is in memory serves."""

from discord.app_commands import Choice

from sheetsync.bot.call import Interaction
from sheetsync.bot.names import MOST_CHOICES
from sheetsync.league.rikishi import RULEBOOK_BOTS, Status
from sheetsync.league.words import fold


async def sparring_partners(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Those who have a player, and then the bots."""
    bot, known = interaction.client, interaction.client.reader.known
    if known is None or interaction.guild_id != await bot.home(known):
        return []
    found = [each for each in known.suggested(typed) if each.status is not Status.RETIRED]
    players = [each for each in found if each.user not in (None, interaction.user.id)]
    bots = [each.shikona for each in found if each.status is Status.BOT]
    bots += [each for each in RULEBOOK_BOTS if fold(typed) in fold(each)]
    labels = {each.shikona: each.rank for each in players} | dict.fromkeys(bots, "(bot)")
    return [_choice(*each) for each in labels.items()][:MOST_CHOICES]


def _choice(shikona: str, note: str) -> Choice[str]:
    return Choice(name=f"{shikona} {note}".strip()[:100], value=shikona[:100])
