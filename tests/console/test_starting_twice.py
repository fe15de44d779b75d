import os
import re
import shutil
import stat
import subprocess
import sys

import pytest
import requests

from sheetsync.console import running
from sheetsync.console.book import Book
from sheetsync.console.desk import Desk
from sheetsync.console.server import Console

LINK = "http://127.0.0.1:1/?token=first"


@pytest.fixture
def first(book):
    desk = Desk(Book(str(book)))
    with running.noted(desk, LINK, 1):
        yield desk


@pytest.fixture
def link_for(cli, monkeypatch):
    monkeypatch.setattr(Console, "serve", lambda self: None)

    def link(*arguments):
        result = cli("console", "--no-browser", *arguments)
        assert result.exit_code == 0
        return result.stdout.splitlines()[0].split()[-1]

    return link


def test_the_running_console_is_shown_if_it_has_what_is_asked_for(
    first, link_for, book, monkeypatch
):
    monkeypatch.chdir(book.parent)
    assert {link_for(), link_for(book), link_for(book.name), link_for("--port", 1)} == {LINK}


def test_the_browser_is_sent_to_it(first, cli, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert ("running already" in cli("console").stdout, opened) == (True, [LINK])


def test_anything_else_gets_a_console_of_its_own(first, link_for, book):
    other = shutil.copy(book, book.with_name("other.xlsx"))
    for asked in ([other], ["--read-only"], ["--port", 0], [book, "--signup", other]):
        assert link_for(*asked) != LINK
    assert [each.link for each in running.notes()] == [LINK]
    first.open(Book(str(other)))
    assert (link_for(other) == LINK, link_for(book) == LINK) == (True, False)


def test_a_console_starts_where_it_can_keep_no_note(link_for, tmp_path):
    (tmp_path / "config").touch()
    assert link_for().startswith("http://127.0.0.1:")


@pytest.mark.skipif(sys.platform == "win32", reason="There the user's own folder keeps it private")
def test_only_its_owner_can_read_the_link(first, tmp_path):
    [note] = (tmp_path / "config" / "consoles").glob("*.json")
    assert stat.S_IMODE(note.stat().st_mode) == 0o600


def test_two_at_once_make_one_and_a_crash_leaves_nothing_in_the_way(tmp_path):
    own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path))
    command, started = [sys.executable, "-m", "sheetsync", "console", "--no-browser"], []

    def start():
        run = subprocess.Popen(command, env=os.environ | own, stdout=subprocess.PIPE, text=True)
        started.append(run)
        return run

    try:
        pair = [start(), start()]
        [link] = {each.stdout.readline().split()[-1] for each in pair}
        second, first = sorted(pair, key=lambda each: "already" not in each.stdout.readline())
        assert (second.wait(60), first.poll()) == (0, None)
        first.kill()
        first.wait()
        third, browser = start(), requests.Session()
        fresh = third.stdout.readline().split()[-1]
        assert fresh != link
        secret = re.search('name="csrf_token" value="(.+?)"', browser.get(fresh).text)[1]
        farewell = browser.post(fresh.partition("?")[0] + "quit", {"csrf_token": secret})
        assert ("has stopped" in farewell.text, third.wait(60)) == (True, 0)
        assert not list(tmp_path.rglob("consoles/*.json"))
    finally:
        for each in started:
            each.kill()
            each.communicate()
