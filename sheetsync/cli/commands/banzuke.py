"""The banzuke team's command."""

import click

from sheetsync.cli.options import (
    all_option,
    book_argument,
    open_dialogue,
    signup_option,
    writes,
)


@click.command()
@book_argument
@click.option(
    "--basho", metavar="NAME", help="The coming basho. By default, the next in the calendar."
)
@signup_option
@all_option
@writes
def banzuke(
    book: str, credentials: str | None, basho: str | None, signup: str | None, **flags: bool
) -> None:
    """Draft the next banzuke, or check a hand-made one.

    Ranks that the Banzuke tab has for the coming basho stay, and are checked. Everyone else is
    drafted around them.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Banzuke(basho, signup))
