import logging

import pytest

from sheetsync.stores import config
from tests.support import punctuality
from tests.support.discord import server_for


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "folder", lambda: tmp_path / "config")


@pytest.fixture(autouse=True)
def _no_crash(caplog):
    """The bot tells its user that something went wrong and carries on, which would hide a bug."""
    yield
    crashes = [e for e in caplog.get_records("call") if e.exc_info or e.levelno >= logging.ERROR]
    assert not crashes, caplog.text


@pytest.fixture(autouse=True)
def breaches(monkeypatch):
    """In every test, the bot must acknowledge first and never block its event loop."""
    found = punctuality.watch(monkeypatch)
    yield found
    assert not found


@pytest.fixture
async def server(book):
    async with server_for(book) as found:
        yield found
