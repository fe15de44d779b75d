"""What holds for every command, however sheetsync was started."""

import io
import os
import sys
from typing import Any

import click


class Program(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        _write_any_text()
        # On Windows click would take `league [1].xlsx` for a pattern, and find `league 1.xlsx`.
        options["windows_expand_args"] = False
        return super().main(*arguments, **options)


def _write_any_text() -> None:
    """A Windows pipe would otherwise have no kanji and no macrons."""
    is_chosen = "PYTHONIOENCODING" in os.environ and not sys.flags.ignore_environment
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if is_chosen or stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
