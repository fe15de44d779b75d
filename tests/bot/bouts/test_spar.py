"""`/spar`, and through it all that every live bout has: buttons, clocks and commentators."""

import asyncio

import pytest

import sheetsync
from sheetsync.dohyo.account import kimarite_in_words
from tests.support.bouts import (
    CHOOSE,
    accept,
    bout_of,
    choices,
    latest,
    move,
    play_out,
    press,
    spar,
)
from tests.support.discord import answer, labels_of, text_of
from tests.support.sheet import Sheet

TACHIAI = ["Powerful 14", "Reserved 10", "Quick 14", "Surprise 10", "Evasive 10"]


@pytest.fixture
def sheet():
    sheet = Sheet(days=3, format=2).rikishi("Aoi", "M1e", power=9, focus=10)
    return sheet.rikishi("Beni", "M2e").rikishi("Chiyo", "M3e").rikishi("Daigo", "M4e")


@pytest.fixture
def players(server, sheet):
    return server.players(sheet, "Aoi", "Beni", "Chiyo")


@pytest.fixture
async def begun(server, players):
    """Aoi and Beni are at the tachiai."""
    await server.slash(players[0], "spar", opponent="Beni")
    await accept(server, players[1])
    return players


def spars(book):
    rows = Sheet.load(book).rows("Spars")
    return [(each["East"], each["West"], each.get("Commentators", "")) for each in rows]


def newest_for(server, member):
    return server.general.history(viewer=member)[-1]


async def test_a_spar_is_told_round_by_round_and_entered(server, book, players):
    aoi, beni, _ = players
    await spar(server, aoi, "beni", beni)
    assert "__Tachiai__ · Aoi v Beni\n> " in server.posted()[2]
    assert "Aoi, Powerful: 5d21 [" in server.posted()[2]
    assert " wins in " in server.posted()[-1]
    await spar(server, aoi, "Maezuoshi")
    assert spars(book) == [("Aoi", "Beni", ""), ("Aoi", "Maezuoshi", "")]


@pytest.mark.parametrize("is_adopted", [False, True])
async def test_its_result_goes_beside_a_leagues_own_columns(server, book, sheet, is_adopted):
    sheet.tabs["Spars"] = [
        ["East", "West", "Winner", "Winner", "Rounds", "Kimarite"],
        ["Chiyo", "Daigo", "a draw", "both", "many", "?"],
        ["", "", "Total: 1"],
    ]
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    before = [each.message for each in sheetsync.plan_ready(book, sheet.basho).problems]
    await spar(server, aoi, "Beni", beni)
    if is_adopted:
        sheetsync.plan_adopt(book, counted="none").write()
    found = Sheet.load(book)
    theirs, *_, ours = found.rows("Spars")
    assert (theirs["Rounds"], ours["Rounds"], ours["Winner"]) == ("many", "", "")
    who, how, rounds = (ours[f"{each} (sheetsync)"] for each in ("Winner", "Kimarite", "Rounds"))
    assert f"**{who} wins in {rounds} round" in server.posted()[-1]
    assert kimarite_in_words(how).partition(" (")[0] in server.posted()[-1]
    assert [each.message for each in found.ready().problems] == before


async def test_buttons_come_unasked_in_private_and_a_move_stays_sealed(server, begun):
    aoi, beni, chiyo = begun
    panel = newest_for(server, aoi)
    assert panel.flags.ephemeral
    assert labels_of(panel) == TACHIAI
    assert "counters Reserved; fears Evasive; leads to Yotsu or Nagete" in text_of(panel)
    before = server.posted()
    assert "sealed until Beni moves" in text_of(await aoi.click(panel, label="Surprise 10"))
    assert server.posted() == before
    assert text_of(await choices(server, beni)) == text_of(await choices(server, beni))
    for member in (chiyo, server.gyoji):
        assert "for the players of Aoi v Beni" in text_of(await choices(server, member))
    await move(server, beni, "Quick")
    assert "Aoi, Surprise" in server.posted()[-1]
    if bout_of(server, aoi):
        assert len(labels_of(newest_for(server, aoi))) in (5, 8)


async def test_a_second_click_changes_no_move_and_plays_no_round(server, begun):
    aoi, beni, _ = begun
    first, second, third = [await choices(server, aoi) for _ in range(3)]
    await aoi.click(first, label="Quick 14")
    assert "You chose **Quick**" in text_of(await aoi.click(second, label="Evasive 10"))
    await move(server, beni)
    await aoi.click(third, label="Evasive 10")
    bout = bout_of(server, aoi)
    assert bout is None or (bout.exchange, bout.state.sealed) == (2, None)
    assert "Aoi, Quick" in server.posted()[-1]


async def test_only_the_opponent_accepts(server, players):
    aoi, beni, chiyo = players
    await server.slash(aoi, "spar", opponent="Beni")
    assert "for Beni to accept" in text_of(await press(server, aoi, "Accept"))
    for label in ("Accept", "Decline"):
        assert "for the players" in text_of(await press(server, chiyo, label))
    await press(server, beni, "Decline")
    assert server.posted()[-1] == "**Aoi v Beni is cancelled.** Beni declined."


async def test_a_rikishi_that_is_taken_away_cannot_be_moved(server, book, sheet, begun):
    panel = await choices(server, begun[0])
    server.players(sheet, "Aoi")
    assert "for the players" in text_of(await begun[0].click(panel, label="Quick 14"))
    assert bout_of(server, begun[1]).state.sealed is None


@pytest.mark.parametrize(
    ("opponent", "why"),
    [
        ("Chiyo", "A spar takes two"),
        ("Daigo", "Daigo has no player on Discord"),
        ("Benni", 'Did you mean "Beni"?'),
        ("Beni", "Beni is in a bout already: Aoi v Beni"),
    ],
)
async def test_a_clear_no(server, begun, opponent, why):
    assert why in text_of(await server.slash(begun[2], "spar", opponent=opponent))
    assert bout_of(server, begun[2]) is None


async def test_a_stranger_starts_nothing(server, players):
    said = await server.slash(server.member("x"), "spar", opponent="Beni", rikishi="Aoi")
    assert "no rikishi yet" in text_of(said)
    assert server.posted() == []


async def test_the_command_gives_lost_buttons_back(server, begun):
    assert labels_of(answer(await server.slash(begun[0], "spar", opponent="Chiyo"))) == TACHIAI


async def test_five_minutes_to_accept(server, players):
    await server.slash(players[0], "spar", opponent="Beni")
    challenge = latest(server, "Accept")
    await server.env.advance_time(285)
    assert "one minute is left" in server.posted()[-1]
    await server.env.advance_time(16)
    assert "Beni did not accept within 5 minutes" in server.posted()[-1]
    assert "is over" in text_of(await players[1].click(challenge, label="Accept"))


async def test_five_minutes_to_move(server, book, begun):
    await server.env.advance_time(200)
    await move(server, begun[0])
    await server.env.advance_time(101)
    assert server.posted()[-1].endswith("Beni did not move within 5 minutes.")
    assert spars(book) == []


async def test_time_while_the_bot_was_off_does_not_count(server, book, begun):
    server.bot.errands.end()
    await server.env.advance_time(3600)
    await server.restart()
    await server.env.advance_time(280)
    await play_out(server, *begun[:2])
    assert len(spars(book)) == 1


async def test_time_without_discord_does_not_count(server, begun):
    server.env.inject_error("GET", "/oauth2/applications/@me", status=503)
    await server.env.advance_time(400)
    assert bout_of(server, begun[0])
    await server.env.advance_time(215)
    assert "Aoi and Beni did not move" in server.posted()[-1]


async def test_the_clock_waits_for_a_prompt_that_discord_did_not_take(server, players):
    aoi = players[0]
    server.env.inject_error("POST", "/channels/*/messages", status=500, times=7)
    await server.slash(aoi, "spar", opponent="Maezuoshi")
    await server.env.advance_time(400)
    assert server.posted() == []
    await server.env.advance_time(200)
    assert len(server.posted()) == 1
    await play_out(server, aoi)


async def test_a_channel_that_takes_no_message_frees_its_players(server, players):
    server.env.inject_error("POST", "/channels/*/messages", status=403, times=None)
    await server.slash(players[0], "spar", opponent="Beni")
    await server.env.advance_time(3615)
    assert bout_of(server, players[0]) is None


async def test_the_channels_button_serves_when_a_token_has_died(server, players):
    aoi, beni, _ = players
    await server.slash(aoi, "spar", opponent="Beni")
    server.env.inject_error("POST", "/webhooks/*", status=401, code=50027, times=2)
    await accept(server, beni)
    assert CHOOSE in labels_of(newest_for(server, aoi))
    await play_out(server, aoi, beni)


async def test_a_move_waits_for_a_slow_workbook_to_say_whose_it_is(
    server, sheet, begun, monkeypatch
):
    async def slow(query):
        await asyncio.sleep(1.5)
        return await ask(query)

    ask, panel = server.bot.reader.ask, await choices(server, begun[0])
    server.players(sheet, "Aoi")
    monkeypatch.setattr(server.bot.reader, "ask", slow)
    assert "for the players" in text_of(await begun[0].click(panel, label="Quick 14"))


async def test_a_commentator_starts_a_bout_for_two_others(server, book, players):
    aoi, beni, chiyo = players
    await server.slash(chiyo, "spar", rikishi="Aoi", opponent="Beni", commentator="Daigo")
    await accept(server, aoi)
    assert not bout_of(server, aoi).has_begun
    await play_out(server, aoi, beni)
    assert spars(book) == [("Aoi", "Beni", "Chiyo, Daigo")]


async def test_a_commentator_joins_only_with_a_players_leave(server, book, begun):
    aoi, beni, chiyo = begun
    await press(server, chiyo, "Commentate")
    assert "for the players" in text_of(await press(server, chiyo, "Yes, please"))
    await press(server, beni, "Yes, please")
    await play_out(server, aoi, beni)
    assert spars(book) == [("Aoi", "Beni", "Chiyo")]


async def test_a_pause_stops_the_clock_but_not_for_ever(server, players):
    aoi, beni, chiyo = players
    await server.slash(aoi, "spar", opponent="Beni", commentator="Chiyo")
    await accept(server, beni)
    assert "Only this bout's commentators" in text_of(await press(server, aoi, "Pause"))
    await server.env.advance_time(200)
    await press(server, chiyo, "Pause")
    await server.restart()
    await server.env.advance_time(580)
    assert "paused for commentary" in text_of(await move(server, aoi))
    await server.env.advance_time(35)
    assert "goes on" in server.posted()[-1]
    assert "has had its pause" in text_of(await press(server, chiyo, "Pause"))
    await server.env.advance_time(300)
    assert "is cancelled" in server.posted()[-1]


async def test_a_commentator_ends_a_pause(server, players):
    aoi, _, chiyo = players
    await server.slash(aoi, "spar", opponent="Makuho", commentator="Chiyo")
    await press(server, chiyo, "Pause")
    assert "Only this bout's" in text_of(await press(server, aoi, "Resume"))
    await press(server, chiyo, "Resume")
    await play_out(server, aoi)


async def test_a_spar_counts_injuries_that_are_not_synced(server, sheet):
    sheet.bout(1, "Aoi", "Daigo", east_injuries="Power 2")
    [aoi] = server.players(sheet, "Aoi")
    await server.slash(aoi, "spar", opponent="Makuho")
    assert labels_of(await choices(server, aoi))[0] == "Powerful 12"


async def test_a_long_and_odd_name_stays_text(server, sheet):
    name = "@everyone **{a}** " + "山" * 60
    sheet.edit("Beni", shikona=name)
    aoi, odd = server.players(sheet, "Aoi", name)
    await spar(server, aoi, name, odd)
    assert not any("@everyone" in each or "**{a}**" in each for each in server.posted())


async def test_partners_complete_with_players_before_bots(server, begun):
    found = await begun[0].autocomplete(server.general, "spar", "opponent", "")
    assert [each["value"] for each in found[:3]] == ["Beni", "Chiyo", "Maezuoshi"]
