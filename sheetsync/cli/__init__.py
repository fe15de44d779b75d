"""The command line: arguments in, a job called, a result shown."""

from sheetsync.cli.program import main

__all__ = ["main"]
