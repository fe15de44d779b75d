from contextlib import contextmanager

import pytest

from sheetsync.app import League, StoreError, this_user
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.sheet import Sheet

NAMES = ("Aoi", "Beni", "Chiyo", "Daigo")


@pytest.fixture
def sheet():
    """Four rikishi, and three days of which none is paired."""
    made = Sheet(days=3, format=2)
    for number, name in enumerate(NAMES, 1):
        made.rikishi(name, f"M{number}e")
    return made


@pytest.fixture
def book(sheet, tmp_path):
    return sheet.save(tmp_path / "league.xlsx")


@pytest.fixture
def locked(monkeypatch):
    def refuse(*_):
        raise StoreError("It is open in Excel.")

    @contextmanager
    def for_a_while():
        with monkeypatch.context() as patch:
            patch.setattr(XlsxStore, "write_entries", refuse)
            yield

    return for_a_while


def run(book, request):
    """As the console would, behind the bot's back."""
    league = League(book)
    league.apply(league.propose(request, this_user()))


def edit(book, change):
    sheet = Sheet.load(book)
    change(sheet)
    sheet.save(book)
