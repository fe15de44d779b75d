"""`/spar`, and through it all that every live bout has: buttons, clocks and commentators."""

import pytest

from tests.support.bouts import spar
from tests.support.sheet import Sheet


@pytest.fixture
def players(server):
    sheet = Sheet(days=3, format=2).rikishi("Aoi", "M1e", power=9, focus=10)
    sheet.rikishi("Beni", "M2e").rikishi("Chiyo", "M3e").rikishi("Daigo", "M4e")
    return server.players(sheet, "Aoi", "Beni", "Chiyo")


def spars(book):
    return [
        (e["East"], e["West"], e.get("Commentators", "")) for e in Sheet.load(book).rows("Spars")
    ]


async def test_a_spar_is_told_round_by_round_and_entered(server, book, players):
    aoi, beni, _ = players
    await spar(server, aoi, "beni", beni)
    assert "wins in" in server.posted()[-1]
    assert spars(book) == [("Aoi", "Beni", "")]
    await spar(server, aoi, "Maezuoshi")
    assert len(spars(book)) == 2
