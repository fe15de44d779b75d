"""The games that the Discord bot runs between basho."""

from sheetsync.jobs.queries.discord.degeiko import AlterEgoFrom, Degeiko, DegeikoNow, WhyBarred
from sheetsync.rules.games.alter_egos import MOST_ALTER_EGOS, AlterEgo
from sheetsync.rules.games.hill import TIME_TO_ANSWER, Climb, Level
from sheetsync.rules.games.moshi_ai import Meeting, MoshiAi, Prize, Trainee
from sheetsync.rules.games.trials import Progress, Trial

__all__ = [
    "MOST_ALTER_EGOS",
    "TIME_TO_ANSWER",
    "AlterEgo",
    "AlterEgoFrom",
    "Climb",
    "Degeiko",
    "DegeikoNow",
    "Level",
    "Meeting",
    "MoshiAi",
    "Prize",
    "Progress",
    "Trainee",
    "Trial",
    "WhyBarred",
]
