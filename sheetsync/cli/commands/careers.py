"""The commands that move careers on, and those that put them back."""

import click

from sheetsync.cli.options import (
    all_option,
    basho_option,
    book_argument,
    final_option,
    matches_option,
    open_dialogue,
    signup_option,
    writes,
)


@click.command()
@book_argument
@signup_option
@matches_option
@basho_option
@final_option
@click.option("--mirror", metavar="FILE", help="Afterwards, copy the workbook to this .xlsx file.")
@all_option
@writes
def sync(
    book: str,
    credentials: str | None,
    signup: str | None,
    matches: str | None,
    basho: str | None,
    final: bool,
    mirror: str | None,
    **flags: bool,
) -> None:
    """Apply the bouts, and settle a finished basho.

    Run it as often as you like: after each block, or after a correction. It writes only the
    difference, with the same dice.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        request = app.Sync(basho, final, signup, matches)
        league = app.League(book, credentials)
        dialogue.run(league, app.Mirror(mirror, signup, after=request) if mirror else request)


@click.command()
@book_argument
@click.option("--basho", required=True, metavar="NAME", help="The coming basho.")
@signup_option
@all_option
@writes
def ready(
    book: str, credentials: str | None, basho: str, signup: str | None, **flags: bool
) -> None:
    """Ready everyone for a basho, and make it the current one.

    Applies its banzuke, its events and its sign-ups. Run it again for a corrected answer or a
    late joiner, even in mid-basho.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Ready(basho, signup))


@click.command()
@book_argument
@all_option
@writes
def undo(book: str, credentials: str | None, **flags: bool) -> None:
    """Take back the last run.

    IDs, Rolls and hand edits stay. Run it again to take back the run before.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Undo())


@click.command()
@book_argument
@click.option(
    "--accept", is_flag=True, help="Accept the sheet as it stands, because you meant to change it."
)
@all_option
@writes
def repair(book: str, credentials: str | None, accept: bool, **flags: bool) -> None:
    """Put back what has been deleted, retitled, shuffled or pasted over.

    It says which tabs disagree and which it believes, and can be undone.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Repair(accept))
