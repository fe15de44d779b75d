"""The commands that make a workbook."""

from pathlib import Path

import click

from sheetsync.cli.options import (
    PATH,
    all_option,
    book_argument,
    json_option,
    never_asks,
    open_dialogue,
    signup_option,
    writes,
)


@click.command()
@book_argument
@click.argument("file", type=PATH)
@signup_option
@writes
def mirror(
    book: str, credentials: str | None, file: str, signup: str | None, **flags: bool
) -> None:
    """Make an offline copy, on which every command works."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Mirror(file, signup))


@click.command()
@book_argument
@click.option("--league", default="", metavar="NAME", help="The league's name.")
@click.option("--basho", default="", metavar="NAME", help="The current basho, such as Aki 2024.")
@click.option("--signup", is_flag=True, help="Make a sign-up sheet instead.")
@click.option("--slohyo", is_flag=True, help="Make a sheet for slohyo forms instead.")
@writes
def init(
    book: str,
    credentials: str | None,
    league: str,
    basho: str,
    signup: bool,
    slohyo: bool,
    **flags: bool,
) -> None:
    """Make a blank Master Sheet, or add the tabs that one lacks."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Init(league, basho, signup, slohyo))


@click.command()
@click.argument("folder", default="sheetsync-demo", metavar="[DIR]")
@never_asks
@all_option
@json_option
def demo(folder: str, **flags: bool) -> None:
    """Make an invented league, sync it, and write its report."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app
        from sheetsync.demo_league.job import FILE, REPORT, demo

        _, synced = demo(Path(folder), app.this_user(), dialogue.progress)
        index = Path(folder, REPORT, "index.html")
        dialogue.show_demo(synced.preview, str(Path(folder, FILE)), index)
