"""The arguments and options that commands share."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from sheetsync.cli.dialogue import Dialogue

F = TypeVar("F", bound=Callable[..., None])

PATH = click.Path(readable=False)
"""Checks nothing, as it may be a link, but lets a shell complete it."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
# So that a script may give --yes to any command.
never_asks = click.option("--yes", "-y", is_flag=True, hidden=True)
all_option = click.option(
    "--all", "in_full", is_flag=True, help="Show every change, with its reason."
)
signup_option = click.option(
    "--signup",
    type=PATH,
    metavar="BOOK",
    help="Read sign-ups from this workbook or .csv file, as well as from the Sign-up tab.",
)
matches_option = click.option(
    "--matches",
    type=PATH,
    metavar="FILE",
    help="Copy results into Matches from this file: text from Discord, a DiscordChatExporter "
    "file, or a .csv or .xlsx table.",
)
basho_option = click.option(
    "--basho", metavar="NAME", help="Work on this basho instead of the current one."
)
final_option = click.option(
    "--final",
    is_flag=True,
    help="Settle the basho even if results are missing. Those days count as absences.",
)
credentials_option = click.option(
    "--credentials",
    type=PATH,
    metavar="FILE",
    help="The key file for a Google Sheet. By default, the one named in "
    "GOOGLE_APPLICATION_CREDENTIALS.",
)


def book_argument(command: F) -> F:
    return click.argument("book", type=PATH)(credentials_option(command))


def writes(command: F) -> F:
    yes = click.option("--yes", "-y", is_flag=True, help="Write without asking.")
    dry_run = click.option("--dry-run", is_flag=True, help="Only show what would be written.")
    return yes(dry_run(json_option(command)))


def open_dialogue(**flags: bool) -> "AbstractContextManager[Dialogue]":
    from sheetsync.cli.dialogue import Dialogue

    return Dialogue(**flags)
