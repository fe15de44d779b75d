"""Entering and changing rows and settings, as a gyoji would type them. It is not a run."""
