"""Completes a shikona as it is typed. Discord will not wait, so the last reading serves."""

from discord.app_commands import Choice

from sheetsync.bot.call import Interaction

MOST_CHOICES = 25


async def any_shikona(interaction: Interaction, typed: str) -> list[Choice[str]]:
    bot, known = interaction.client, interaction.client.reader.known
    if known is None or interaction.guild_id != await bot.home(known):
        return []
    return [
        Choice(name=f"{each.shikona} {each.rank}".strip()[:100], value=each.shikona[:100])
        for each in known.suggested(typed)[:MOST_CHOICES]
    ]
