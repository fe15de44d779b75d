"""The bouts by day, and pasted results. They are apart, so that no command waits for them."""

from sheetsync.jobs.queries.bouts.lessons import PARTS, Lesson, Teaching
from sheetsync.jobs.queries.bouts.pastes import LinesOf
from sheetsync.jobs.queries.bouts.schedule import Schedule, ScheduledBout, ScheduledDay, ScheduleOf

__all__ = [
    "PARTS",
    "Lesson",
    "LinesOf",
    "Schedule",
    "ScheduleOf",
    "ScheduledBout",
    "ScheduledDay",
    "Teaching",
]
