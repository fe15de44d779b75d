"""Claiming a rikishi, joining as a new one, and how any request waits for a gyoji."""

import asyncio

import openpyxl
import pytest

import sheetsync
from sheetsync.app.discord import MembershipOf
from sheetsync.bot.petitions import MOST_WAITING, PETITIONS
from tests.support.discord import answer, labels_of, server_for, text_of
from tests.support.players import approve, at_once, between_basho, cards, claim, open_in_excel
from tests.support.sheet import Sheet


def player_of(book, shikona):
    return Sheet.load(book)[shikona].discord_id


async def test_a_claim_is_approved_once_and_kept_as_text(server, book):
    player = server.member("player")
    assert "with the gyoji" in text_of(await server.slash(player, "claim", shikona="aoi"))
    await server.slash(player, "claim", shikona="Aoi")
    [card] = cards(server)
    assert "Only a gyoji" in text_of(await player.click(card, label="Approve"))
    assert not player_of(book, "Aoi")
    await server.restart()
    other = server.member("other", server.role)
    await at_once(server, "Approve", (server.gyoji, card), (other, card))
    await server.restart()
    assert player_of(book, "Aoi") == str(player.id)
    assert sum("**Aoi** is yours" in each for each in server.posted()) == 1
    assert cards(server) == []
    assert not server.bot.cabinet[PETITIONS]
    tab = openpyxl.load_workbook(book)["Rikishi"]
    cell = tab.cell(2, tab.max_column)
    assert cell.number_format == tab.column_dimensions[cell.column_letter].number_format == "@"
    assert "yours already" in text_of(await server.slash(player, "claim", shikona="Aoi"))


async def test_on_google_and_in_a_mirror_of_it(google, small, tmp_path):
    link = google.host(small)
    async with server_for(link) as server:
        player = server.member("player")
        await claim(server, player, "Beni")
    assert "TEXT" in ascii(google.calls)
    await asyncio.to_thread(lambda: sheetsync.plan_sync(link).write())
    assert google.books["master"].as_a_sheet()["Beni"].discord_id == str(player.id)
    await asyncio.to_thread(sheetsync.mirror, link, tmp_path / "mirror.xlsx")
    assert player_of(tmp_path / "mirror.xlsx", "Beni") == str(player.id)


async def test_on_an_adopted_sheet_whose_discord_id_column_has_names(server, small, book):
    small.edit("Aoi", discord_id="aoi#1234")
    small.tabs["Wrestlers"] = small.tabs.pop("Rikishi")
    sheetsync.plan_adopt(small.save(book), counted="none").write()
    player = server.member("player")
    await claim(server, player, "Aoi")
    row = Sheet.load(book).rows("Wrestlers")[0]
    assert (row["Discord ID"], row["Discord ID (sheetsync)"]) == ("aoi#1234", str(player.id))


async def test_a_claim_mends_an_id_that_was_stored_as_a_number(server, small, book):
    player = server.member("player")
    small.edit("Aoi", discord_id=player.id)
    small.save(book)
    assert "no rikishi yet" in text_of(await server.slash(player, "signup"))
    await claim(server, player, "Aoi")
    assert player_of(book, "Aoi") == str(player.id)


async def test_of_two_claims_one_wins_and_the_other_is_told(server, small, book):
    small.setting("Discord: gyoji channel", "#gyoji")
    small.save(book)
    first, second = server.member("first"), server.member("second")
    for each in (first, second):
        await server.slash(each, "claim", shikona="Aoi")
    one, two = cards(server, "gyoji")
    assert "Someone else has claimed" in text_of(two)
    await at_once(server, "Approve", (server.gyoji, one), (server.gyoji, two))
    winner, loser = sorted((first, second), key=lambda e: str(e.id) != player_of(book, "Aoi"))
    assert sorted(server.posted()) == sorted(
        [
            f"<@{loser.id}> A gyoji has given Aoi to another player.",
            f"<@{winner.id}> **Aoi** is yours. Sign up for a basho with `/signup`.",
        ]
    )
    assert "/gyoji assign" in text_of(await server.slash(loser, "claim", shikona="Aoi"))


@pytest.mark.parametrize("is_synced", [False, True])
async def test_it_follows_the_rikishi_through_a_sort_and_a_newcomer(server, small, book, is_synced):
    if is_synced:
        small.sync()
    small.save(book)
    player = server.member("player")
    await server.slash(player, "claim", shikona="Beni")
    small.rikishi("Aaa", "M9e")
    small.tabs["Rikishi"][1:] = small.tabs["Rikishi"][:0:-1]
    small.save(book)
    await approve(server)
    assert [bool(player_of(book, each)) for each in ("Aaa", "Aoi", "Beni")] == [False, False, True]


async def test_after_a_rename_the_gyoji_is_shown_the_new_name_first(server, small, book):
    small.sync()
    small.save(book)
    player = server.member("player")
    await server.slash(player, "claim", shikona="Beni")
    small.edit("Beni", shikona="Kurenai")
    small.save(book)
    assert "Not approved yet" in text_of(await approve(server))
    assert not player_of(book, "Kurenai")
    await approve(server)
    assert player_of(book, "Kurenai") == str(player.id)


async def test_it_waits_for_a_locked_file_in_which_the_row_is_edited(server, small, book):
    player = server.member("player")
    with open_in_excel():
        await claim(server, player, "Aoi")
        assert "yours already" in text_of(await server.slash(player, "claim", shikona="Aoi"))
        small.edit("Aoi", kensho=5)
        small.save(book)
        await server.restart()
    await server.env.advance_time(60)
    assert Sheet.load(book)["Aoi"].values("discord_id kensho") == (str(player.id), 5)


async def test_one_that_the_workbook_then_refuses_goes_back_to_the_gyoji(server, small, book):
    player = server.member("player")
    with open_in_excel():
        await claim(server, player, "Aoi")
        small.edit("Aoi", discord_id="to be asked")
        small.save(book)
    await server.env.advance_time(60)
    assert any("back with the gyoji" in each for each in server.posted())
    assert "Discord ID is now" in text_of(cards(server)[-1])
    assert "It replaces this Discord ID: to be asked" in text_of(await approve(server))
    await approve(server)
    assert player_of(book, "Aoi") == str(player.id)


async def test_a_gyoji_declines_with_a_reason_or_the_player_withdraws(server, book):
    player = server.member("player")
    await server.slash(player, "claim", shikona="Aoi")
    form = await server.gyoji.click(cards(server)[0], label="Decline with a reason")
    await server.gyoji.submit_modal(form, {"reason": "@everyone knows *better*"})
    assert server.posted()[-1].endswith("**Claim to Aoi**.\n> \uff20everyone knows \\*better\\*")
    assert cards(server) == []
    await player.click(answer(await server.slash(player, "claim", shikona="Aoi")), label="Withdraw")
    assert "no longer waiting" in text_of(await approve(server))
    assert not player_of(book, "Aoi")


async def test_the_list_has_what_could_not_be_posted(server, small, book):
    for number in range(MOST_WAITING + 1):
        small.rikishi(f"Yama_{number}", f"J{number + 1}e")
    small.save(book)
    server.env.inject_error("POST", "/channels/*/messages", status=404, times=None)
    player, other = server.member("player"), server.member("other")
    for number in range(MOST_WAITING + 1):
        said = await server.slash(player, "claim", shikona=f"Yama_{number}")
    assert "the limit" in text_of(said)
    await server.slash(other, "claim", shikona="Aoi")
    assert "Only a gyoji" in text_of(await server.slash(player, "gyoji requests"))
    first = answer(await server.slash(server.gyoji, "gyoji requests"))
    assert "11 requests waiting" in text_of(first)
    second = answer(await server.gyoji.click(first, label="Next"))
    key = list(server.bot.cabinet[PETITIONS])[-1]
    card = answer(await server.gyoji.select(second, [key]))
    assert labels_of(answer(await server.gyoji.click(card, label="Approve"))) == []
    assert player_of(book, "Aoi") == str(other.id)


async def test_a_gyoji_reassigns_and_releases_even_while_the_file_is_locked(server, small, book):
    [old] = server.players(small, "Aoi")
    new = server.member("new")
    assert "Only a gyoji" in text_of(await server.slash(old, "gyoji release", shikona="Beni"))
    with open_in_excel():
        said = await server.slash(server.gyoji, "gyoji release", shikona="Aoi")
        assert text_of(said) == f"**Aoi** now has no player. It was <@{old.id}>."
        await server.slash(server.gyoji, "gyoji assign", shikona="Aoi", player=new)
    await server.env.advance_time(60)
    assert player_of(book, "Aoi") == str(new.id)


async def test_a_newcomer_is_screened_and_gets_a_row(server, book):
    sheet = between_basho().rikishi("Oji", "", status="Retired")
    [player] = server.players(sheet, "Oji")
    assert "use `/join`" in text_of(await server.slash(server.gyoji, "claim", shikona="Oji"))
    await server.slash(player, "join", shikona="=Oji", heya="inazuma", build="Oshi")
    await server.slash(player, "join", shikona="Oji", heya="Inazma", build="Oshi")
    replaced, latest = cards(server)
    for words in ("used before", 'Did you mean "Inazuma"', "needs a Prestige event"):
        assert words in text_of(latest)
    assert "no longer waiting" in text_of(await server.gyoji.click(replaced, label="Approve"))
    await server.slash(
        player, "join", shikona="=Mago", heya="inazuma", build="Custom", stats="5 4 2 2 2"
    )
    await approve(server)
    row = Sheet.load(book)["=Mago"].values("heya status power player discord_id")
    assert row == ("Inazuma", "Amateur", 5, "oji", str(player.id))
    assert "Sign-up: =Mago" in text_of(await server.slash(player, "signup"))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"shikona": "AOI"}, "is taken"),
        ({"shikona": "Makunoumi"}, "is taken"),
        ({"shikona": "a, b"}, "no comma"),
        ({"shikona": "-"}, "needs both"),
        ({"build": "Custom"}, "five stats"),
        ({"build": "Custom", "stats": "9 9 9 9 9"}, "adds up to 15"),
        ({"stats": "3 3 3 3 3"}, "choose the Custom build"),
    ],
)
async def test_a_newcomer_hears_at_once_what_cannot_be(server, options, why):
    options = {"shikona": "Mago", "heya": "Inazuma", "build": "Oshi"} | options
    assert why in text_of(await server.slash(server.member("new"), "join", **options))
    assert cards(server) == []


@pytest.mark.parametrize("is_synced", [False, True])
async def test_a_newcomer_shifts_nobodys_id(server, small, book, is_synced):
    """Buttons, live bouts and maezumo go by IDs, which no run may have written yet."""
    if is_synced:
        small.sync()
    small.save(book)
    for name in ("Abe", "Aa"):
        before = ids_of(server)
        await join(server, server.member(name), name)
        assert ids_of(server).items() > before.items()
    before = ids_of(server)
    sheetsync.plan_sync(book).write()
    assert ids_of(server) == before
    assert Sheet.load(book)["Aa"].values("id status") == ("R004", "Amateur")


def ids_of(server):
    return {each.shikona: each.id for each in server.bot.league.ask(MembershipOf()).members}


async def join(server, member, shikona):
    await server.slash(member, "join", shikona=shikona, heya="Inazuma", build="Oshi")
    await approve(server)


async def test_a_newcomer_whose_id_is_taken_meanwhile_gets_another(server, small, book):
    with open_in_excel():
        await join(server, server.member("new"), "Mago")
        small.rikishi("Typed", "", status="Amateur").sync()
        small.save(book)
    await server.env.advance_time(60)
    await approve(server)
    assert ids_of(server) == {"Aoi": "R001", "Beni": "R002", "Typed": "R003", "Mago": "R004"}


@pytest.mark.parametrize("is_synced", [False, True])
async def test_repair_restores_claims_that_no_run_has_seen(server, small, book, is_synced):
    if is_synced:
        small.sync()
    small.save(book)
    old, new = server.member("old"), server.member("new")
    await claim(server, old, "Beni")
    await join(server, new, "Mago")
    workbook = openpyxl.load_workbook(book)
    tab = workbook["Rikishi"]
    tab.delete_cols([each.value for each in tab[1]].index("Discord ID") + 1)
    workbook.save(book)
    sheetsync.plan_repair(book).write()
    found = [player_of(book, each) for each in ("Aoi", "Beni", "Mago")]
    assert found == [0, str(old.id), str(new.id)]
    assert not sheetsync.plan_sync(book).has_errors
