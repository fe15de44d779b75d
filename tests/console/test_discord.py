"""The Discord page, whose bot talks to a mock of Discord on loopback."""

import subprocess
import sys

import msgspec
import pytest
from playwright.sync_api import expect

from sheetsync.app import discord_token
from sheetsync.app.bot_file import BotFile
from sheetsync.app.bot_status import BotStatus
from sheetsync.bot.keeping.outbox import REFUSED, WAITING, Refused
from sheetsync.bot.keeping.parcel import Parcel
from tests.support.bot_process import mock_fixture, soon  # noqa: F401
from tests.support.console import Gyoji, browsing, served
from tests.support.mock_discord import APPLICATION, SECRET, TOKEN


@pytest.fixture
def gyoji(mock, book):
    gyoji = Gyoji(book)
    yield gyoji
    gyoji.desk.bot.stop()


def give(gyoji, token=TOKEN):
    return gyoji.press(gyoji.open("/discord"), "Keep the token", {"token": token})


def page_saying(gyoji, words):
    return soon(lambda: words in (page := gyoji.open("/discord")).text and page)


def holders_of_the_token(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return [each for each in files if SECRET.encode() in each.read_bytes()]


def test_from_no_token_to_a_running_bot_and_back(gyoji, mock, book, tmp_path):
    page = give(gyoji, f" {TOKEN}\n")
    assert SECRET not in page.html
    assert ("Open the invite link", discord_token.invite_link(APPLICATION)) in page.links
    for _click in range(2):
        gyoji.press(page, "Start the bot")
    running = page_saying(gyoji, "Yobidashi is in no server yet")
    assert "started in another window" in Gyoji(book).open("/discord").text
    assert "The bot is not running" in gyoji.press(running, "Stop the bot").text
    assert soon(lambda: mock.goodbyes) == [1000]
    assert holders_of_the_token(tmp_path) == [discord_token.file()]
    gyoji.press(page, "Delete the token")
    assert holders_of_the_token(tmp_path) == []


@pytest.mark.parametrize("pasted", [SECRET, str(APPLICATION), f"{TOKEN} and more"])
def test_something_else_is_refused_and_neither_shown_nor_kept(gyoji, pasted, tmp_path):
    page = give(gyoji, pasted)
    assert ("not a bot's token" in page.text, SECRET in page.html) == (True, False)
    assert holders_of_the_token(tmp_path) == []


def test_a_token_that_cannot_be_saved_does_not_wait_among_the_unsaved(gyoji, tmp_path):
    discord_token.file().mkdir(parents=True)
    assert "could not be kept" in give(gyoji).text
    assert (holders_of_the_token(tmp_path), gyoji.desk.not_on_disk) == ([], {})


def test_a_read_only_console_starts_no_bot(gyoji, book):
    page, looker = give(gyoji), Gyoji(book, read_only=True)
    with looker.client.session_transaction() as theirs, gyoji.client.session_transaction() as ours:
        theirs.update(ours)
    assert "read-only" in looker.press(page, "Start the bot").text
    assert not looker.desk.bot.is_running


def test_it_lists_what_waits_in_the_outbox_but_not_what_is_in_it(gyoji, book):
    parcel = Parcel("1", "NewRow", '{"move": "henka"}', "<b>Aoi's slohyo", 1)
    refused = Refused(Parcel("2", "NewRow", "{}", "Beni's sign-up", 1), "why")
    kept = ((WAITING, parcel), (REFUSED, refused))
    BotFile(book).write((drawer.name, "1", msgspec.json.encode(each)) for drawer, each in kept)
    text = gyoji.open("/discord").text
    assert "next runs on this computer. <b>Aoi's slohyo 1 entry was refused" in text
    assert ("Beni's sign-up" in text, "henka" in text) == (True, False)


def test_quit_warns_that_the_bot_stops_and_then_stops_it(gyoji, book):
    warning = gyoji.press(gyoji.press(give(gyoji), "Start the bot"), "Quit")
    assert "The Discord bot stops too" in warning.text
    gyoji.press(warning, "Quit now")
    assert (gyoji.desk.bot.is_running, BotStatus(book).pulse()) == (False, None)


def test_a_bot_that_is_killed_is_said_to_have_crashed(gyoji):
    gyoji.press(give(gyoji), "Start the bot")
    gyoji.desk.bot._child.kill()
    assert "Start the bot" in page_saying(gyoji, "It crashed").text


def test_the_bot_stops_when_its_console_is_killed(mock, book):
    discord_token.keep(TOKEN)
    console = f"""
from sheetsync.console import book, bot_process
bot_process.COMMAND = {mock.command!r}
bot_process.BotProcess().start(book.Book({str(book)!r}))
input()
"""
    with subprocess.Popen([sys.executable, "-c", console], stdin=subprocess.PIPE) as run:
        soon(lambda: (pulse := BotStatus(book).pulse()) and pulse.is_connected)
        run.kill()
    assert soon(lambda: mock.goodbyes) == [1000]
    soon(lambda: BotStatus(book).pulse() is None)


def test_the_open_page_comes_to_say_why_the_bot_stopped(browser, mock, book):
    mock.closes_with = 4004
    with served(book) as link, browsing(browser, link) as page:
        page.get_by_role("link", name="Discord").click()
        page.get_by_label("The token").fill(TOKEN)
        page.get_by_role("button", name="Keep the token").click()
        page.get_by_role("button", name="Start the bot").click()
        expect(page.locator("#bot .error")).to_contain_text("refused the token", timeout=90_000)
        expect(page.get_by_role("button", name="Start the bot")).to_be_visible()
