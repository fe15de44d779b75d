import pytest

from sheetsync.app import config
from tests.support.browser import launched


@pytest.fixture(autouse=True)
def own_config(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "folder", lambda: tmp_path / "config")


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def excel(book):
    """While this file is there, the workbook is open in Excel."""
    return book.with_name(f"~${book.name}")
