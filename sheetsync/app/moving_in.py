"""Showing a league its own sheet as `adopt` would read it. No command needs this."""

from sheetsync.jobs.core.which_basho import UNNAMED
from sheetsync.jobs.setup.adopt.as_read import AsRead, HowItReads, latest_corrections

__all__ = ["UNNAMED", "AsRead", "HowItReads", "latest_corrections"]
