"""The commands for bouts: who meets whom, slohyo, and odds."""

import re
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from sheetsync.app import Block

_PLAYS = click.Choice(("basic", "aggressive", "defensive", "balanced", "random"), False)


def _block(_context: click.Context, _option: click.Parameter, typed: str | None) -> "Block | None":
    if typed is None:
        return None
    if re.fullmatch("play-?offs?", typed.strip().lower()):
        return "playoff"
    if not re.fullmatch("[0-9]{1,3}", typed.strip()):
        raise click.BadParameter("it should be a block's number, or playoff.")
    return int(typed)


@click.command()
@book_argument
@click.option(
    "--block", required=True, metavar="N", callback=_block, help="The block's number, or playoff."
)
@click.option(
    "--no-show",
    "no_shows",
    multiple=True,
    metavar="SHIKONA",
    help="Forfeit this rikishi's open bouts in the block, and pair their opponents again. It can "
    "be given more than once.",
)
@signup_option
@writes
def torikumi(
    book: str,
    credentials: str | None,
    block: "Block",
    no_shows: tuple[str, ...],
    signup: str | None,
    **flags: bool,
) -> None:
    """Pair a block of the current basho, or its playoffs.

    Bouts that Matches has already stay. Run it again after a withdrawal or for a late joiner, or
    to print the block for Discord once more.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Torikumi(block, no_shows, signup))


@click.command()
@book_argument
@click.option(
    "--forms",
    type=PATH,
    multiple=True,
    metavar="BOOK",
    help="Read answers from this workbook too. It can be given more than once.",
)
@click.option(
    "--deadline",
    metavar="N",
    callback=_block,
    help="The deadline of block N, or of the playoff, has passed: whoever sent no form forfeits.",
)
@click.option(
    "--part-2-deadline",
    is_flag=True,
    help="The 24 hours have passed: whoever was asked for part 2 and sent none forfeits.",
)
@all_option
@writes
def slohyo(
    book: str,
    credentials: str | None,
    forms: tuple[str, ...],
    deadline: "Block | None",
    part_2_deadline: bool,
    **flags: bool,
) -> None:
    """Run the bouts that players have sent slohyo forms for.

    A bout that has been fought live is left alone. One that outlasts part 1 waits, and goes on
    from the same rolls.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        dialogue.run(app.League(book, credentials), app.Slohyo(forms, deadline, part_2_deadline))


@click.command()
@book_argument
@click.argument("a")
@click.argument("b")
@click.option(
    "--a-plays",
    type=_PLAYS,
    metavar="HOW",
    help="How A chooses moves: basic, aggressive, defensive, balanced or random. By default a "
    "player is random, and a bot plays its own way.",
)
@click.option("--b-plays", type=_PLAYS, metavar="HOW", help="The same for B.")
@click.option("--spar", is_flag=True, help="Give the odds of a spar, in which nobody is injured.")
@never_asks
@json_option
def odds(
    book: str,
    credentials: str | None,
    a: str,
    b: str,
    a_plays: str | None,
    b_plays: str | None,
    spar: bool,
    **flags: bool,
) -> None:
    """Give the chance that A beats B, and the best use of A's TP."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        query = app.OddsOf(a, b, a_plays, b_plays, spar)
        dialogue.show_odds(dialogue.ask(app.League(book, credentials), query))
