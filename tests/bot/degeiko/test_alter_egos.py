import pytest

from tests.support import bouts
from tests.support.degeiko import spars_in
from tests.support.discord import answer, labels_of, text_of
from tests.support.sheet import Sheet

GOJIRA = {"shikona": "Gojira", "statline": "9/9/4/4/5", "basedie": "B26", "rank": "ozeki"}


@pytest.fixture
def players(server, sheet):
    sheet.edit("Beni", former_shikona="Kurenai")
    return server.players(sheet, "Aoi", "Beni", "Wakaba")


async def register(server, member, **changed):
    return answer(await server.slash(member, "alter-ego register", **GOJIRA | changed))


async def test_a_spar_as_an_alter_ego_counts_for_its_player(server, players, book):
    aoi, beni, _ = players
    before = Sheet.load(book).careers()
    await aoi.click(await register(server, aoi, specs="yorikiri"), label="Be Gojira")
    await server.restart()
    await bouts.spar(server, beni, "gojira", aoi)
    assert any("Gojira (Aoi)** Ozeki\n9 9 4 4 5 · b26\nSpecs Y1" in e for e in server.posted())
    assert spars_in(book) == [("Beni", "Aoi")]
    assert Sheet.load(book).careers() == before
    assert "as **Aoi**" in text_of(await server.slash(aoi, "alter-ego activate"))
    await server.slash(aoi, "spar", opponent="Beni")
    assert bouts.bout_of(server, aoi).seats[0].fighter.base_die == 20


async def test_it_fights_in_no_game_that_has_a_prize(server, players):
    aoi, _, wakaba = players
    for member in (aoi, wakaba):
        await register(server, member)
        await server.slash(member, "alter-ego activate", shikona="GOJIRA")
    await server.slash(wakaba, "spar", opponent="Maezuoshi")
    await server.slash(aoi, "hill", opponent="Beni")
    for member in (aoi, wakaba):
        assert bouts.bout_of(server, member).seats[0].fighter.base_die == 20


async def test_each_fault_is_named(server, players):
    for changed, said in (
        ({"shikona": " bé-ni"}, "a name in the league"),
        ({"shikona": "Kurenai"}, "a name in the league"),
        ({"shikona": "Makuho"}, "a name in the league"),
        ({"shikona": "x" * 26}, "25 characters"),
        ({"shikona": "@!"}, "needs a letter"),
        ({"statline": "9 9 4"}, "five numbers"),
        ({"statline": "10 10 4 4 4"}, "not legal"),
        ({"statline": "0 1 1 1 1"}, "from 1 to 30"),
        ({"basedie": "999"}, "from 10 to 40"),
        ({"rank": "Ozeky"}, 'Did you mean "Ozeki"'),
        ({"specs": "Yorikirri"}, 'Did you mean "Yorikiri"'),
        ({"specs": "Y1 Y2"}, "same stance"),
        ({"specs": "Y1", "rank": "J1"}, "a rank of Makuuchi"),
        ({"specs": "Y1", "statline": "5 5 5 5 5"}, "needs 8 and 5"),
    ):
        assert said in text_of(await register(server, players[0], **changed))
    assert "0 of 5" in text_of(await server.slash(players[0], "alter-ego list"))


async def test_five_at_most_each_under_any_name(server, players):
    aoi, beni, _ = players
    for name in ("@everyone", "ゴジラ", "a" + "|" * 24, "=SUM(A1)", "Gojira"):
        shown = await register(server, aoi, shikona=name)
    assert len(labels_of(shown)) == 5
    assert "@everyone" not in text_of(shown)
    assert "5 alter-egos at most" in text_of(await register(server, aoi, shikona="Mosura"))
    assert "is changed" in text_of(await register(server, aoi, shikona="GOJIRA"))
    assert "no alter-ego" in text_of(
        await server.slash(beni, "alter-ego activate", shikona="Gojira")
    )
    await aoi.click(shown, label="Be Gojira")
    assert "as **Aoi**" in text_of(await server.slash(aoi, "alter-ego remove", shikona="gojira"))
