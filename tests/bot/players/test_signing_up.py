from unittest.mock import patch

import pytest

import sheetsync
from sheetsync.jobs.queries import sign_up_list
from tests.support.discord import answer, labels_of, server_for, text_of
from tests.support.players import at_once, between_basho, claim, open_in_excel, press, sign_up
from tests.support.sheet import Sheet, warnings_of


@pytest.fixture
def sheet():
    return between_basho()


@pytest.fixture
def aoi(server, sheet):
    return server.players(sheet, "Aoi")[0]


async def planner(server, member, *labels):
    return await press(member, answer(await server.slash(member, "signup")), *labels)


async def pick(member, message, label):
    rows = [each if isinstance(each, dict) else each.to_dict() for each in message.components]
    menus = (item for row in rows for item in row["components"] if "options" in item)
    [(menu, value)] = [
        (menu["custom_id"], each["value"])
        for menu in menus
        for each in menu["options"]
        if each["label"] == label
    ]
    return answer(await member.select(message, [value], custom_id=menu))


def readied(book):
    sheet = Sheet.load(book)
    sheet.basho = "Haru 2025"
    assert not [each for each in warnings_of(sheet.ready()) if "Aoi" in each]
    return sheet


async def test_what_is_shown_is_what_ready_does(server, aoi, book):
    shown = await planner(server, aoi)
    assert "Next level 2 TP" in text_of(shown)
    assert "Send" not in labels_of(shown)
    shown = await press(aoi, shown, "Power +1", "Rest +1")
    await server.restart()
    shown = await press(aoi, shown, "Spirit +1")
    assert "Balance +1" not in labels_of(shown)
    shown = await pick(aoi, await pick(aoi, shown, "Toward Balance"), "Momentum in Technique")
    form = await aoi.click(shown, label="Degeiko points")
    assert "whole number" in text_of(await aoi.submit_modal(form, {"points": "many"}))
    form = await aoi.click(shown, label="Degeiko points")
    shown = answer(await aoi.submit_modal(form, {"points": "25"}))
    assert "Stat line: 8 5 5 5 5 → **9 5 5 6 6**" in text_of(shown)
    await at_once(server, "Send", (aoi, shown), (aoi, shown))
    after = readied(book)
    assert [row["Degeiko"] for row in after.rows("Sign-up")] == [25]
    assert after["Aoi"].values("stat_line fatigue toward") == ("9 5 5 6 6", 0, "Balance")


async def test_only_what_is_legal_is_offered(server):
    aoi, beni = server.players(between_basho(power=10, tp=2), "Aoi", "Beni")
    offered = labels_of(await planner(server, aoi))
    assert {"Kosho", "Balance +1"} <= set(offered)
    assert "Power +1" not in offered
    assert "Kosho" not in labels_of(await planner(server, beni))


async def test_each_answer_replaces_the_last_though_the_file_is_locked(server, aoi, book):
    assert "Your answer is in" in await sign_up(server, aoi, "Kyujo")
    with open_in_excel():
        assert "is safe" in await sign_up(server, aoi, "Compete", "Spirit +1")
        await sign_up(server, aoi, "Kyujo")
        await server.restart()
        await sign_up(server, aoi, "Compete", *["Footwork +1"] * 3, "Finish it for me")
    await server.env.advance_time(130)
    assert readied(book)["Aoi"].values("footwork spirit") == (8, 5)


async def test_an_error_from_discord_doubles_nothing(server, aoi, book):
    shown = await planner(server, aoi, "Kyujo")
    server.env.inject_error("PATCH", "/webhooks/*", status=403)
    await aoi.click(shown, label="Send")
    assert "Your answer is in" in text_of(await aoi.click(shown, label="Send"))
    assert len(Sheet.load(book).rows("Sign-up")) == 1


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda sheet: sheet.edit("Aoi", tp=2), "Not sent"),
        (lambda sheet: sheet.edit("Aoi", discord_id=""), "no rikishi yet"),
        (lambda sheet: sheet.begin("Natsu 2025"), "for another basho"),
        (lambda sheet: sheet.record("Aoi", "o"), "has closed"),
        (lambda sheet: sheet.edit("Beni", power="lots"), "is not open"),
    ],
)
async def test_a_change_between_clicks_is_caught(server, aoi, sheet, book, edit, why):
    shown = await planner(server, aoi, "Finish it for me")
    edit(sheet)
    sheet.save(book)
    assert why in text_of(await aoi.click(shown, label="Send"))
    assert Sheet.load(book).rows("Sign-up") == []


async def test_it_opens_for_the_next_basho_once_this_one_is_settled(server, small, book):
    [aoi] = server.players(small, "Aoi")
    assert "Aki 2024 has closed" in text_of(await planner(server, aoi))
    sheetsync.plan_sync(book, final=True).write()
    assert "Signed up: Aoi, Kyushu 2024" in await sign_up(server, aoi)
    assert [row["Basho"] for row in Sheet.load(book).rows("Sign-up")] == ["Kyushu 2024"]


async def test_a_player_of_two_says_which(server, aoi, book):
    await claim(server, aoi, "Beni")
    assert "You play Aoi and Beni" in text_of(await planner(server, aoi))
    await sign_up(server, aoi, rikishi="beni")
    assert [row["Shikona"] for row in Sheet.load(book).rows("Sign-up")] == ["Beni"]


async def test_it_counts_over_an_answer_on_the_leagues_form(sheet, book, tmp_path):
    form = tmp_path / "form.csv"
    form.write_text("Shikona,Participation,Training\nAoi,Yes,power or spirit\n")
    async with server_for(book, signup=form) as server:
        [aoi] = server.players(sheet, "Aoi")
        assert "could not be applied" in text_of(await planner(server, aoi))
        await sign_up(server, aoi, *["Balance +1"] * 3)
    sheetsync.plan_ready(book, "Haru 2025", signup=form).write()
    assert Sheet.load(book)["Aoi"].balance == 8


async def test_on_google(google, sheet):
    async with server_for(google.host(sheet)) as server:
        player = server.member("player")
        await claim(server, player, "Beni")
        await sign_up(server, player, "Spirit +1", "Spirit +1")
        await server.env.advance_time(60)
    [row] = google.books["master"].as_a_sheet().rows("Sign-up")
    assert (row["Shikona"], row["Training"]) == ("Beni", "Spirit 2")


async def test_ready_is_tried_once_for_each_player_however_often_they_click(server, sheet):
    names = [f"Yama{letter}" for letter in "abcde"]
    for number, name in enumerate(names, 3):
        sheet.rikishi(name, f"M{number}e", tp=3)
    members = server.players(sheet, *names)
    with patch.object(sign_up_list, "ready", wraps=sign_up_list.ready) as ready:
        for each in members:
            await sign_up(server, each, "Power +1", "Spirit +1", "Balance +1")
    assert ready.call_count == len(members)


async def test_and_once_for_all_who_click_at_the_same_moment(server, sheet, book):
    members = server.players(sheet, "Aoi", "Beni")
    clicks = [(each, await planner(server, each)) for each in members]
    sheet.edit("Aoi", kensho=1)
    sheet.save(book)
    with patch.object(sign_up_list, "ready", wraps=sign_up_list.ready) as ready:
        await at_once(server, "Kyujo", *clicks)
    assert ready.call_count == 1
