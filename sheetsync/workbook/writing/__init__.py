"""Gathering a run's edits into one batch, and noting which cells the run relied on."""
