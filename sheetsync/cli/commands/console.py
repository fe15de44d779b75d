"""The command that starts the console."""

from typing import TYPE_CHECKING

import click

from sheetsync.cli.options import PATH, credentials_option, signup_option

if TYPE_CHECKING:
    from sheetsync.console.desk import Desk
    from sheetsync.console.server import Console


@click.command()
@click.argument("book", required=False, type=PATH)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port. 0 means any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option("--read-only", is_flag=True, help="Show every page, and write nothing.")
@signup_option
@credentials_option
def console(
    book: str | None,
    port: int | None,
    no_browser: bool,
    read_only: bool,
    signup: str | None,
    credentials: str | None,
) -> None:
    """Run the league in your browser.

    With no BOOK, it offers a demo, a new league, or one that you have already. If such a console
    is running already, it shows that one.
    """
    import threading
    import webbrowser
    from contextlib import ExitStack

    from sheetsync.console import running

    with ExitStack() as until_it_stops:
        with running.one_at_a_time():
            alike = [
                each
                for each in running.notes()
                if each.read_only == read_only
                and port in (None, each.port)
                and each.has(book, signup, credentials)
            ]
            if not alike:
                desk, server = _start(book, port, read_only, signup, credentials)
                until_it_stops.enter_context(running.noted(desk, server.link, server.port))
        link = alike[0].link if alike else server.link
        click.echo(f"The console is at {link}")
        if alike:
            click.echo("It was running already, in another window.")
            if not no_browser:
                webbrowser.open(link)
            return
        click.echo(
            "Leave this window open while you use it. Its Quit button stops it, as does Ctrl+C."
        )
        if not no_browser:
            # In a thread, as some browsers are waited for.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.serve()


def _start(
    book: str | None, port: int | None, read_only: bool, signup: str | None, credentials: str | None
) -> "tuple[Desk, Console]":
    from sheetsync.console.desk import Desk
    from sheetsync.console.pages.start import begin_with
    from sheetsync.console.server import Console

    desk = Desk(read_only=read_only)
    begin_with(desk, book, signup, credentials)
    try:
        return desk, Console(desk, port)
    except OSError as fault:
        cause = f"{port} cannot be used ({fault.strerror}). Try 0, for any that is free."
        raise click.BadParameter(cause, param_hint="--port") from fault
