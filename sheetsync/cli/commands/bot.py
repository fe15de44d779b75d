"""The command that runs the Discord bot."""

from functools import partial
from importlib.util import find_spec

import click

from sheetsync.cli.options import book_argument, open_dialogue, signup_option


@click.command()
@book_argument
@signup_option
# The console's way to run it: it stops when its input ends, and says why it failed as JSON.
@click.option("--for-console", is_flag=True, hidden=True)
def bot(book: str, credentials: str | None, signup: str | None, for_console: bool) -> None:
    """Run the league's Discord bot, until Ctrl+C.

    Its token comes from the variable DISCORD_TOKEN, or from the private file in which the
    console's Discord page keeps it.
    """
    with open_dialogue(as_json=for_console):
        from sheetsync.app import League, discord_token
        from sheetsync.league.problem import NotFoundError

        if not find_spec("discord"):
            raise NotFoundError(
                "The bot needs the extra [discord], which is not installed. In the folder that "
                'you installed sheetsync from, run: pip install ".[discord]"'
            )
        if discord_token.application_in(book):
            raise NotFoundError(f"BOOK is your workbook. A token goes in {discord_token.VARIABLE}.")
        if not (token := discord_token.find()):
            raise NotFoundError(
                "The bot has no token. Paste it on the console's Discord page, set the variable "
                f"{discord_token.VARIABLE}, or put it in {discord_token.file()}. "
                "docs/discord/README.md shows how to get one."
            )
        from sheetsync.bot.running import run

        say = partial(click.echo, err=for_console)
        run(League(book, credentials), signup, token, say, until_input_ends=for_console)
