"""Printing to, and asking at, a terminal or a pipe."""

import shutil
import sys
from collections.abc import Iterable

import click

from sheetsync.app import is_attended
from sheetsync.league.words import tidy
from sheetsync.reports.text.layout import Paragraph, Tone

_COLOURS = {Tone.WARNING: "yellow", Tone.ERROR: "red"}
_WIDEST = 110


class Terminal:
    def __init__(self) -> None:
        self._stage = ""

    @property
    def can_ask(self) -> bool:
        return is_attended()

    def progress(self, stage: str) -> None:
        """Show what is going on, in a line that the next output replaces."""
        if sys.stderr.isatty() and (stage or self._stage):
            [(_, text)] = Paragraph(text=f"{stage}..." if stage else "").lines(None)
            click.echo(f"\r{' ' * len(self._stage)}\r{text}", err=True, nl=False)
            self._stage = text

    def show(self, entries: Iterable[Paragraph], err: bool = False) -> None:
        self.progress("")
        is_terminal = (sys.stderr if err else sys.stdout).isatty()
        width = min(shutil.get_terminal_size().columns - 1, _WIDEST) if is_terminal else None
        for entry in entries:
            for label, text in entry.lines(width):
                if label and entry.tone is not Tone.PLAIN:
                    label = click.style(label, fg=_COLOURS.get(entry.tone), bold=True)
                click.echo(label + text, err=err)

    def print(self, text: str) -> None:
        self.progress("")
        click.echo(text)

    def ask(self, question: str, answers: Iterable[str], err: bool) -> str:
        """Ask for one of `answers`, whole or by its first letter. Anything else means "no"."""
        try:
            typed = click.prompt(question, default="", show_default=False, err=err)
        except click.Abort:
            return "no"
        typed = typed.strip().lower()
        return next((each for each in answers if typed in (each, each[0])), "no")

    def prompt(self, question: str, default: str = "") -> str:
        self.progress("")
        return str(click.prompt(question, tidy(default), show_default=bool(default))).strip()

    def number(self, question: str, low: int, high: int, default: int | None = None) -> int:
        return int(click.prompt(question, default, type=click.IntRange(low, high)))

    def confirm(self, question: str) -> bool:
        return click.confirm(question, default=None)
