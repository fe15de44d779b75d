"""For tests that run the bot as a process. It only ever talks to the mock."""

import time

import platformdirs
import pytest

from sheetsync.app import config
from sheetsync.console import bot_process
from tests.conftest import ROOT
from tests.support.mock_discord import mock_discord


@pytest.fixture(name="mock")
def mock_fixture(tmp_path, monkeypatch):
    """This process and its children share a config folder of their own."""
    for name in ("HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    folder = platformdirs.user_config_path("sheetsync", appauthor=False)
    monkeypatch.setattr(config, "folder", lambda: folder)
    with mock_discord() as mock:
        monkeypatch.setattr(bot_process, "COMMAND", mock.command)
        yield mock


def soon(look):
    """What `look` gives, once that is true."""
    for _ in range(900):
        if found := look():
            return found
        time.sleep(0.1)
    raise AssertionError("It never happened.")
