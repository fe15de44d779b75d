"""The commands. Each imports its job when it runs, so that `--help` answers at once."""

import gc
import os
from pathlib import Path

import click

from sheetsync.cli import dohyo
from sheetsync.cli.adopting import adopt
from sheetsync.cli.bot import bot
from sheetsync.cli.console import console
from sheetsync.cli.mahjong import mahjong, mahjong_hand
from sheetsync.cli.options import (
    PATH,
    all_option,
    basho_option,
    book_argument,
    final_option,
    json_option,
    matches_option,
    never_asks,
    open_dialogue,
    signup_option,
    writes,
)
from sheetsync.cli.program import Program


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


@main.command()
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


@main.command()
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


@main.command()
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


@main.command()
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


@main.command()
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


@main.command()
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
    """Print the !register lines to paste to the Discord bot."""
    with open_dialogue(**flags) as dialogue:
        from sheetsync import app

        lines = dialogue.ask(app.League(book, credentials), app.RegisterLines(everyone, ready))
        dialogue.show_register_lines(lines, ready)


@main.command()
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


@main.command()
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


@main.command()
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


@main.command()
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


@main.command()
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


@main.command()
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


@main.command()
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


main.add_command(adopt)
main.add_command(bot)
main.add_command(console)
main.add_command(mahjong)
main.add_command(mahjong_hand)
for command in dohyo.COMMANDS:
    main.add_command(command)
