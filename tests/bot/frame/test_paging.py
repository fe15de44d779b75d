import pytest

from sheetsync.bot import client
from sheetsync.bot.area import Area
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.paging import Pages
from sheetsync.reports.discord.pages import pages_of
from tests.support.discord import answer, labels_of, text_of

LINES = []


@Pages("test.lines")
async def lines(_call, title):
    return pages_of(title, LINES)


@command("list", public=True)
async def list_them(call):
    """List them."""
    await lines.say(call, "A|B")


@pytest.fixture(autouse=True)
def _area(monkeypatch):
    monkeypatch.setattr(client, "AREAS", (Area([list_them]),))
    LINES[:] = [f"line {number}" for number in range(1, 61)]


async def test_the_user_who_asked_turns_the_pages_after_a_restart(server):
    shown = answer(await server.slash(server.gyoji, "list"))
    assert labels_of(shown) == ["Next"]
    await server.restart()
    second = answer(await server.gyoji.click(shown, label="Next"))
    assert labels_of(second) == ["Previous", "Next"]
    [posted] = server.posted()
    assert posted.startswith("A|B\nline 26\n")


async def test_another_user_gets_a_private_copy_to_turn(server):
    shown, other = answer(await server.slash(server.gyoji, "list")), server.member("other")
    copy = answer(await other.click(shown, label="Next"))
    assert copy.ephemeral
    assert "line 26" in text_of(copy)
    assert "line 60" in text_of(await other.click(copy, label="Next"))
    [posted] = server.posted()
    assert posted.startswith("A|B\nline 1\n")


async def test_a_list_that_has_shrunk_shows_its_last_page(server):
    shown = answer(await server.slash(server.gyoji, "list"))
    del LINES[2:]
    turned = answer(await server.gyoji.click(shown, label="Next"))
    assert (text_of(turned), labels_of(turned)) == ("A|B\nline 1\nline 2", [])
