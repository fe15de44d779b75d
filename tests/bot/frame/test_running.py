"""`sheetsync bot`, as a process that talks to a mock of Discord on loopback."""

import shutil
import signal
import socket
import subprocess
import sys

import discord
import pytest

from sheetsync.app import discord_token
from sheetsync.app.bot_status import BotStatus
from tests.support.bot_process import mock_fixture, soon  # noqa: F401
from tests.support.mock_discord import APPLICATION, SECRET, TOKEN
from tests.support.sheet import Sheet

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal or mode")


@pytest.fixture
def start(mock):
    started = []

    def run(*arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen([*mock.command, "bot", *arguments], text=True, **pipes))
        return started[-1]

    discord_token.keep(TOKEN)
    yield run
    for each in started:
        with each:
            each.kill()


def ending(run):
    """Its status and all that it printed, in which the token never is."""
    status, printed = run.wait(90), run.stdout.read() + run.stderr.read()
    logs = "".join(each.read_text("utf-8") for each in discord_token.file().parent.rglob("*.log"))
    assert SECRET not in printed + logs
    return status, printed


def connected(book):
    return soon(lambda: (pulse := BotStatus(book).pulse()) and pulse.is_connected)


@on_posix
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_it_gives_the_invite_link_and_stops_cleanly(start, mock, book, sign):
    run = start(book)
    connected(book)
    run.send_signal(sign)
    status, printed = ending(run)
    assert (status, soon(lambda: mock.goodbyes), BotStatus(book).pulse()) == (0, [1000], None)
    assert discord_token.invite_link(APPLICATION) in printed
    assert "Yobidashi is running, in no server yet" in printed
    assert "Traceback" not in printed


def test_a_second_bot_is_refused_until_the_first_is_gone(start, book):
    first = start(book)
    connected(book)
    status, printed = ending(start(book.parent / ".." / book.parent.name / book.name))
    assert (status, "for this league already" in printed) == (3, True)
    status, printed = ending(start(shutil.copy(book, book.with_name("other.xlsx"))))
    assert (status, "for another league" in printed) == (3, True)
    first.kill()
    soon(lambda: BotStatus(book).pulse() is None)
    third = start(book, "--for-console")
    connected(book)
    third.stdin.close()
    assert ending(third)[0] == 0


@pytest.mark.parametrize(
    ("how", "expected", "words"),
    [
        ({"closes_with": 4004}, 2, "Discord refused the token"),
        ({"has_gateway": False}, 3, "Discord cannot be reached"),
        ({"quotes_the_token": True}, 3, "Bot [the token]"),
    ],
)
def test_it_says_why_discord_turned_it_away(start, mock, book, how, expected, words):
    vars(mock).update(how)
    status, printed = ending(start(book))
    assert (status, words in printed) == (expected, True)


def test_it_runs_without_the_message_content_intent(start, mock, book):
    mock.grants_content = False
    run = start(book, "--for-console")
    connected(book)
    run.stdin.close()
    status, printed = ending(run)
    assert (status, "Intent is off" in printed, "Traceback" in printed) == (0, True, False)


def test_the_variable_comes_before_the_file(start, book, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f"old.{SECRET}")
    status, printed = ending(start(book))
    assert (status, "refused the token in DISCORD_TOKEN" in printed) == (2, True)


def test_with_no_network(start, mock, book):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        mock.port = deaf.getsockname()[1]
        status, printed = ending(start(book))
    assert (status, "cannot be reached" in printed, "Traceback" in printed) == (3, True, False)


def test_what_is_wrong_here_is_said_before_discord_is_asked(cli, mock, book, monkeypatch):
    def refusal(*arguments):
        result = cli("bot", *arguments)
        assert SECRET not in result.output
        return f"{result.exit_code} {result.stderr.removeprefix('Error').strip()}"

    monkeypatch.setattr("sheetsync.bot.running.Bot", None)
    assert refusal(book).startswith("2 The bot has no token")
    assert refusal(TOKEN).startswith("2 BOOK is your workbook")
    monkeypatch.setenv("DISCORD_TOKEN", f"token: {TOKEN}")
    assert refusal(book).startswith("2 DISCORD_TOKEN should hold")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert refusal(book.with_name("nowhere.xlsx")).startswith("3 There is no file")
    assert refusal(book, "--signup", "nowhere.csv").startswith("3 There is no file")
    foreign = Sheet()
    foreign.tabs = {"Ours": [["Name"], ["Aoi"]]}
    assert refusal(foreign.save(book)).startswith("1 The workbook has a layout of its own")
    monkeypatch.setitem(sys.modules, "discord", None)
    assert refusal(book).startswith("2 The bot needs the extra [discord]")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_token_is_read_however_it_was_saved(mock, encoding):
    discord_token.keep(TOKEN)
    discord_token.file().write_text(f' "Bot {TOKEN}"\r\n', encoding)
    assert (discord_token.find().secret, SECRET in repr(discord_token.find())) == (TOKEN, False)


@on_posix
def test_a_token_that_others_can_read_is_not_used(cli, mock, book, monkeypatch):
    monkeypatch.setattr("sheetsync.bot.running.Bot", None)
    discord_token.keep(TOKEN)
    discord_token.file().chmod(0o644)
    assert "chmod 600" in cli("bot", book).stderr
    discord_token.keep(TOKEN)
    assert discord_token.file().stat().st_mode & 0o777 == 0o600


def test_the_invite_asks_for_the_permissions_that_it_names():
    names = (each.lower().replace(" ", "_") for each in discord_token.PERMISSIONS)
    named = discord.Permissions(**{each.replace("channels", "channel"): True for each in names})
    assert discord_token.invite_link(1).endswith(f"&permissions={named.value}")
