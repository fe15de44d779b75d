"""`adopt`, the one command that has more to ask than yes or no."""

from functools import partial

import click

from sheetsync.cli.options import all_option, book_argument, open_dialogue, writes


@click.command()
@book_argument
@click.option(
    "--into",
    metavar="NEW",
    help="Leave BOOK as it is, and make this new Master Sheet from it. This reads more layouts.",
)
@click.option(
    "--counted",
    metavar="BASHO",
    help="The last basho that the roster's totals already count, or none. You are asked if you "
    "leave it out.",
)
@click.option(
    "--day",
    type=int,
    metavar="N",
    help="The totals count that basho only up to and including this day.",
)
@click.option(
    "--basho", default="", metavar="NAME", help="The basho to use for bouts that do not name one."
)
@click.option(
    "--map",
    "corrections",
    multiple=True,
    metavar="TAB:HEADING=MEANS",
    help="Correct how a column is read, as in Roster:FP=Focus, or a tab, as in Log=Matches. It "
    "can be given more than once.",
)
@click.option(
    "--signup", metavar="BOOK", help="Also work out what the questions of this sign-up form mean."
)
@all_option
@writes
def adopt(
    book: str,
    credentials: str | None,
    into: str | None,
    counted: str | None,
    day: int | None,
    basho: str,
    corrections: tuple[str, ...],
    signup: str | None,
    **flags: bool,
) -> None:
    """Move in with the sheet that you already have.

    Works out what your tabs and columns mean, and keeps that in the workbook once you agree.
    From then on every command reads and writes your own cells. With --into, your sheet is
    left as it is, and they use the new one.
    """
    if day is not None and counted is None:
        raise click.UsageError("--day needs --counted, to say of which basho.")
    if into is not None and (not into.strip() or into.lower().endswith(".csv")):
        raise click.UsageError("--into needs the name of a new file, such as new.xlsx.")
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app
        from sheetsync.cli.interview import interview

        league = app.League(book if into is None else into, credentials)
        job = app.Adopt if into is None else partial(app.AdoptInto, book)
        proposal = interview(
            dialogue,
            lambda answers: dialogue.propose(league, job(answers, signup)),
            app.AdoptAnswers(corrections, counted, day, basho),
        )
        dialogue.confirm_and_write(league, proposal)
