"""The commands that only read the workbook."""

from pathlib import Path

import click

from sheetsync.cli.options import (
    basho_option,
    book_argument,
    final_option,
    json_option,
    matches_option,
    never_asks,
    open_dialogue,
    signup_option,
)


@click.command()
@book_argument
@click.argument("shikona", required=False)
@click.option("--basho", metavar="NAME", help="The coming basho. By default, the next one.")
@json_option
def budgets(
    book: str, credentials: str | None, shikona: str | None, basho: str | None, **flags: bool
) -> None:
    """Tell each player what they have to spend.

    Prints a message for each, or for that one, to send before the sign-up: their TP, what a
    level costs, their fatigue and their momentum. It writes nothing.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        query = app.BudgetsFor(basho, shikona)
        dialogue.show_budgets(dialogue.ask(app.League(book, credentials), query))


@click.command()
@book_argument
@click.option("--out", required=True, metavar="DIR", help="The folder to write it in.")
@signup_option
@never_asks
@json_option
def report(book: str, credentials: str | None, out: str, signup: str | None, **flags: bool) -> None:
    """Write the banzuke team's pages and exports."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app
        from sheetsync.reports.publishing import publish

        survey = dialogue.ask(app.League(book, credentials), app.SurveyOf(signup))
        dialogue.show_report(publish(survey, Path(out), dialogue.progress))


@click.command()
@book_argument
@click.option(
    "--everyone",
    is_flag=True,
    help="Print lines for everyone, not only those whom the last run changed.",
)
@click.option(
    "--ready",
    is_flag=True,
    help="Print lines for those who compete, adding !set_basho_participated and !ready.",
)
@json_option
def register(
    book: str, credentials: str | None, everyone: bool, ready: bool, **flags: bool
) -> None:
    """Print the !register lines to paste to your league's own bot."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        lines = dialogue.ask(app.League(book, credentials), app.RegisterLines(everyone, ready))
        dialogue.show_register_lines(lines, ready)


@click.command()
@book_argument
@signup_option
@matches_option
@basho_option
@final_option
@click.option("--read-only", is_flag=True, help="Do not test whether a write would be allowed.")
@json_option
def check(
    book: str,
    credentials: str | None,
    signup: str | None,
    matches: str | None,
    basho: str | None,
    final: bool,
    read_only: bool,
    **flags: bool,
) -> None:
    """List every problem in the workbook. Writes nothing."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        league, query = app.League(book, credentials), app.Check(basho, final, signup, matches)
        dialogue.show_check(league.check(query, read_only, dialogue.progress))


@click.command()
@book_argument
@click.argument("shikona")
@click.argument("field", nargs=-1, metavar="[FIELD]")
@json_option
def why(
    book: str, credentials: str | None, shikona: str, field: tuple[str, ...], **flags: bool
) -> None:
    """Tell the story of a number, down to the days and the dice.

    With no FIELD, all that the last basho did to the rikishi. With one, such as Kensho or
    Base Die, that number over the whole career.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        query = app.Why(shikona, " ".join(field))
        dialogue.show_story(dialogue.ask(app.League(book, credentials), query))
