import pytest

from sheetsync.app import StoreError
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.sheet import Sheet

NAMES = ("Aoi", "Beni", "Chiyo", "Daichi", "Enya", "Fuji")


@pytest.fixture
def sheet():
    """Six from Juryo, between basho, and a newcomer."""
    found = Sheet(days=1, format=2)
    for number, name in enumerate(NAMES, 1):
        found.rikishi(name, f"J{number}e")
    line = {"power": 4, "balance": 4, "footwork": 2, "technique": 3, "spirit": 2}
    return found.rikishi("Wakaba", "", status="Amateur", **line)


@pytest.fixture
def lock(monkeypatch):
    """`lock()` has Excel open the file, and gives the way to close it."""

    def refuse(*_):
        raise StoreError("It is open in Excel.")

    def open_it(write=XlsxStore.write_entries):
        monkeypatch.setattr(XlsxStore, "write_entries", refuse)
        return lambda: monkeypatch.setattr(XlsxStore, "write_entries", write)

    return open_it
