"""`sheetsync` itself: the group of commands, and what holds for every one of them."""

import gc
import io
import os
import sys
from typing import Any

import click

from sheetsync.cli.commands import COMMANDS
from sheetsync.cli.options import PATH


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


@click.group(
    cls=Program,
    context_settings={"help_option_names": ["-h", "--help"]},
    invoke_without_command=True,
)
@click.version_option(package_name="sheetsync")
@click.pass_context
def main(context: click.Context) -> None:
    """Keep a Road to Yokozuna Master Sheet up to date.

    BOOK is an .xlsx file, or the link of a Google Sheet in quotes.
    A command that changes it shows its plan and asks first.
    With no command, it opens a menu. New here? Try: sheetsync demo
    """
    gc.set_threshold(100_000)  # Collect rarely: a workbook makes many objects but little garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are too small for threads.
    if context.invoked_subcommand is None:
        context.invoke(menu)


@main.command()
@click.argument("book", required=False, type=PATH)
@click.pass_context
def menu(context: click.Context, book: str | None) -> None:
    """See where the league stands, and choose the next step."""
    from sheetsync.cli.terminal import Terminal

    if not Terminal().can_ask:
        raise click.exceptions.NoArgsIsHelpError(context.find_root())
    from sheetsync.cli.menu import Menu

    Menu(main).open(book)


@main.command()
@click.argument("shell", type=click.Choice(["powershell", "bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that completes commands with Tab."""
    from click.shell_completion import shell_complete

    shell_complete(main, {}, "sheetsync", "_SHEETSYNC_COMPLETE", f"{shell}_source")


for command in COMMANDS:
    main.add_command(command)
