"""A command loads only the libraries that it needs, and only the bot needs discord.py."""

import subprocess
import sys

import pytest

from tests.conftest import ROOT

FOR_REPORTS = ("pandas", "jinja2")
FOR_GOOGLE = ("gspread", "google", "google_auth_oauthlib", "requests")
FOR_THE_CONSOLE = ("flask", "flask_wtf", "werkzeug", "waitress")
FOR_THE_BOT = ("discord", "aiohttp")

WITHOUT_THE_EXTRA = """
import importlib, pkgutil, sys
sys.modules["discord"] = sys.modules["aiohttp"] = None

def load(package):
    for each in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if each.name not in ("sheetsync.bot", "sheetsync.__main__"):
            module = importlib.import_module(each.name)
            print(each.name)
            if each.ispkg:
                load(module)

load(importlib.import_module("sheetsync"))
"""


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], ["sheetsync.jobs"]),
        (
            ["sync", "BOOK", "--yes"],
            ["openpyxl", *FOR_REPORTS, *FOR_GOOGLE, *FOR_THE_CONSOLE, *FOR_THE_BOT],
        ),
        (["check", "BOOK"], ["openpyxl"]),
    ],
)
def test_a_command_on_a_file_imports_only_what_it_needs(book, arguments, unneeded):
    arguments = [book if each == "BOOK" else each for each in arguments]
    log = python("-X", "importtime", "-m", "sheetsync", *arguments).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint(unneeded), imported.intersection(unneeded)


def test_everything_but_the_bot_loads_without_the_discord_extra():
    loaded = python("-c", WITHOUT_THE_EXTRA).stdout.split()
    assert {"sheetsync.api.functions", "sheetsync.console.pages.discord"} <= set(loaded)
