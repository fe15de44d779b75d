"""The queries by which the Discord bot posts news, reminds players and reads match records."""

from sheetsync.jobs.core.which_basho import UNNAMED
from sheetsync.jobs.queries.bouts.schedule import ScheduleOf
from sheetsync.jobs.queries.discord.channels.laggards import LagBehind, OpenBashoOf
from sheetsync.jobs.queries.discord.channels.news import News, NewsOf, Synced
from sheetsync.jobs.queries.discord.channels.records import (
    Beginning,
    BeginningOf,
    Recorded,
    Verdict,
    VerdictsOn,
)
from sheetsync.workbook.tabs.discord_settings import SETTING_NAMES

__all__ = [
    "SETTING_NAMES",
    "UNNAMED",
    "Beginning",
    "BeginningOf",
    "LagBehind",
    "News",
    "NewsOf",
    "OpenBashoOf",
    "Recorded",
    "ScheduleOf",
    "Synced",
    "Verdict",
    "VerdictsOn",
]
