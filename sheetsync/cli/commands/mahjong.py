"""The mahjong commands. They import the score keeper only when they run."""

from pathlib import Path

import click

from sheetsync.cli.options import book_argument, json_option, open_dialogue, writes


@click.command()
@book_argument
@click.option(
    "--jungyo", metavar="NAME", help="Score this jungyo instead of the last one in the Mahjong tab."
)
@writes
def mahjong(book: str, credentials: str | None, jungyo: str | None, **flags: bool) -> None:
    """Score a mahjong jungyo, and write its prizes.

    Shows each hand, each table's scores and the standings. Once every match is over, it adds
    Reward events for the next `ready` to pay. Run it again after a correction: it writes only the
    difference.
    """
    with open_dialogue(**flags) as dialogue:
        from sheetsync.app import League
        from sheetsync.app.mahjong import Mahjong
        from sheetsync.reports.text.jungyo import json_keys, tell

        league = League(book, credentials)
        proposal = dialogue.propose(league, Mahjong(jungyo))
        dialogue.show_first(tell(proposal.preview), json_keys(proposal.preview))
        dialogue.confirm_and_write(league, proposal)


@click.command()
@click.argument("file")
@json_option
def mahjong_hand(file: str, as_json: bool) -> None:
    """Score a JSON list of mahjong hands.

    A hand that cannot have won gets an error in its place, and the others are still scored.
    """
    with open_dialogue(as_json=as_json):
        from sheetsync.app import StoreError, paths
        from sheetsync.cli.terminal import Terminal
        from sheetsync.mahjong.hand_list import NoListError, score_list
        from sheetsync.reports.text.jungyo import hands_as_json, tell_hands

        try:
            hands = score_list(paths.meant(Path(file)).read_bytes())
        except OSError as fault:
            raise StoreError(f"{file} cannot be read ({fault.strerror}).") from fault
        except NoListError as fault:
            raise StoreError(f"{file} {fault}") from fault
        if as_json:
            Terminal().print(hands_as_json(hands))
        else:
            Terminal().show(tell_hands(hands))
