"""The command that starts the console."""

import click

from sheetsync.cli.options import PATH, credentials_option, signup_option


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

    With no BOOK, it offers a demo, a new league, or one that you have already.
    """
    import threading
    import webbrowser

    from sheetsync.console.desk import Desk
    from sheetsync.console.pages.start import begin_with
    from sheetsync.console.server import Console

    desk = Desk(read_only=read_only)
    begin_with(desk, book, signup, credentials)
    try:
        server = Console(desk, port)
    except OSError as fault:
        cause = f"{port} cannot be used ({fault.strerror}). Try 0, for any that is free."
        raise click.BadParameter(cause, param_hint="--port") from fault
    click.echo(f"The console is at {server.link}")
    click.echo("Leave this window open while you use it. Ctrl+C stops it.")
    if not no_browser:
        # In a thread, as some browsers are waited for.
        threading.Thread(target=webbrowser.open, args=(server.link,), daemon=True).start()
    server.serve()
