"""The log of runs and the backups, apart so that no command waits for them."""

from sheetsync.jobs.backups.going_back import GoBack, GoBackPreview
from sheetsync.jobs.backups.listing import Backup
from sheetsync.jobs.queries.run_log import ChangesOfRun, LogOfRuns, Run, RunLog, Sitting
from sheetsync.workbook.reading.seen_rows import SeenRows

__all__ = [
    "Backup",
    "ChangesOfRun",
    "GoBack",
    "GoBackPreview",
    "LogOfRuns",
    "Run",
    "RunLog",
    "SeenRows",
    "Sitting",
]
