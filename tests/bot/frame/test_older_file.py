"""A later release reads all that an earlier one left in the bot's file, or in Discord's buttons.

The two examples are frozen. Add to them for a new name or drawer, but never change what is there.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from sheetsync.app.bot_file import BotFile
from sheetsync.bot import client  # noqa: F401  Importing it declares every name.
from sheetsync.bot.areas.bouts.ring import Occasion
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.keeping.cabinet import Cabinet, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.outbox import WAITING
from sheetsync.bot.keeping.parcel import Sequel
from sheetsync.bot.petitions import PETITIONS, Matter

EXAMPLES = Path(__file__).with_name("older_file")


@pytest.fixture
def file(tmp_path):
    found = BotFile(tmp_path / "league.xlsx")
    found.path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(found.path)) as database:
        database.executescript((EXAMPLES / "outbox.sql").read_text(encoding="utf-8"))
    return found


@pytest.fixture
async def cabinet(file):
    found = Cabinet(file)
    await found.open()
    return found


def cut_to(old, new):
    """`new` without the fields that `old` lacks, as a record may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(old[name], each) for name, each in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def assert_whole(stored, record):
    """msgspec passes over a field that it does not know, so a renamed one would be lost unseen."""
    old = json.loads(stored)
    assert cut_to(old, json.loads(msgspec.json.encode(record, order="deterministic"))) == old


@pytest.mark.parametrize("kind", [Action, Errand, Matter, Occasion, Sequel])
def test_every_stored_name_is_still_known(kind):
    stored = json.loads((EXAMPLES / "names.json").read_text(encoding="utf-8"))[kind.__name__]
    assert set(stored) - kind.named.keys() == set()


def test_every_drawer_has_an_example(file):
    assert {name for name, _, _ in file.read()} == Drawer.named.keys()


async def test_every_record_is_read_whole(file, cabinet):
    for name, key, stored in file.read():
        assert_whole(stored, cabinet[Drawer.named[name]][key])


async def test_every_entry_in_the_outbox_is_read_whole(cabinet):
    assert cabinet[WAITING]
    for parcel in cabinet[WAITING].values():
        assert_whole(parcel.json, parcel.entry)


async def test_every_request_is_read_whole(cabinet):
    petitions = cabinet[PETITIONS].values()
    assert {each.matter for each in petitions} == Matter.named.keys()
    for each in petitions:
        details = msgspec.json.decode(each.json, type=Matter.named[each.matter].details)
        assert_whole(each.json, details)
