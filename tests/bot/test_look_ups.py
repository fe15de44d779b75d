import csv
import shutil
from contextlib import asynccontextmanager

import pytest

from sheetsync import app
from sheetsync.bot.interactions import gate
from sheetsync.bot.interactions.commands import GYOJI
from sheetsync.bot.keeping.parcel import Parcel
from sheetsync.reports.tables.bouts import head_to_head
from sheetsync.stores.xlsx.store import XlsxStore
from sheetsync.workbook.tabs import settings
from tests.support.discord import answer, labels_of, server_for, text_of
from tests.support.sheet import Sheet

EVERY = {
    "rikishi": {"shikona": "Aoi"},
    "record": {"shikona": "Aoi"},
    "why": {"shikona": "Aoi"},
    "odds": {"shikona": "Aoi", "opponent": "Makunoumi"},
    "banzuke": {},
    "standings": {},
    "torikumi": {},
}


async def look(server, command, /, member=None, **options):
    return text_of(await server.slash(member or server.gyoji, command, **options))


async def completed(server, typed, command="rikishi", option="shikona"):
    found = await server.gyoji.autocomplete(server.general, command, option, typed)
    return [each["value"] for each in found]


async def every_page(server, message):
    texts = [text_of(message)]
    while "Next" in labels_of(message):
        message = answer(await server.gyoji.click(message, label="Next"))
        texts.append(text_of(message))
    return "\n".join(texts)


@pytest.fixture
def serving(tmp_path):
    @asynccontextmanager
    async def serve(sheet):
        async with server_for(sheet.save(tmp_path / "other.xlsx")) as found:
            yield found

    return serve


@pytest.fixture
def midway():
    """Day 1 is synced, day 2 is fought by Aoi alone, and day 3 is to come."""
    sheet = Sheet().rikishi("Aoi", "M1e", kensho=1000).rikishi("Beni", "M2e")
    sheet.rikishi("Chiyo", "J1e").bout(1, "Aoi", "Beni", kimarite="Y1")
    sheet.sync()
    sheet.record("Aoi", "x", 2).bout(3, "Chiyo", "Aoi", winner="")
    return sheet


async def test_anyone_is_answered_in_the_channel(server):
    stranger = server.member("stranger")
    for name, options in EVERY.items():
        shown = answer(await server.slash(stranger, name, **options))
        assert not shown.ephemeral
        assert "Aoi" in text_of(shown)
    assert "Give a shikona" in await look(server, "rikishi", stranger)


async def test_the_card_has_the_workbooks_values(serving, small):
    small.sync()
    beni = small["Beni"]
    async with serving(small) as server:
        [player] = server.players(small, "Beni")
        card = await look(server, "rikishi", player)
    assert f"Stat Line: **{beni.stat_line}**, base die **b{beni.base_die}**" in card
    assert f"Focus: {beni.focus} of 40\nFatigue: {beni.fatigue} of 100" in card
    assert f"Injuries: {beni.injuries or 'none'}\n" in card
    assert f"Kensho: {beni.kensho:,}\n" in card
    assert "wait for a sync" not in card


async def test_in_mid_basho_a_record_counts_what_the_card_waits_for(serving, midway):
    async with serving(midway) as server:
        [aoi] = server.players(midway, "Aoi")
        assert "wait for a sync" in await look(server, "rikishi", aoi)
        assert "wait for a sync" in await look(server, "why", aoi)
        assert "wait for a sync" not in await look(server, "rikishi", shikona="Beni")
        record = await look(server, "record", aoi)
        assert "Aki 2024: M1e, **1-1** so far" in record
        assert "Day 1: beat Beni by Yorikiri" in record
        assert "Day 3: to meet Chiyo" in record
        assert "Aoi (M1e) 1-1\nBeni (M2e) 0-1" in await look(server, "standings")
        assert "Your next bout, Day 3: Chiyo" in await look(server, "torikumi", aoi)
        assert "Day 1" not in await look(server, "torikumi")
        assert "**Aoi (M1e)** beat Beni (M2e) by Yorikiri" in await look(server, "torikumi", day=1)
        chance = app.League(server.book).ask(app.OddsOf("Aoi", "Chiyo")).chance
        assert f"Aoi beats Chiyo {chance:.1%}" in await look(server, "odds", aoi)
        assert "no bout to come" in await look(server, "odds", shikona="Beni")


@pytest.mark.parametrize(
    "correction", [{"winner": "Beni"}, {"rounds": 9}, {"winner": "", "kimarite": ""}]
)
async def test_a_corrected_result_waits_for_a_sync_too(serving, midway, correction):
    midway.sync()
    midway.type_in("Matches", 1, **correction)
    async with serving(midway) as server:
        for name in ("rikishi", "why", "odds"):
            assert "wait for a sync" in await look(server, name, **EVERY[name])
        assert "wait for a sync" not in await look(server, "rikishi", shikona="Chiyo")


async def test_days_that_the_roster_counted_already_wait_for_no_sync(serving):
    sheet = Sheet().rikishi("Aoi").rikishi("Beni", "M2e").record("Aoi", "oo").record("Beni", "o")
    sheet.setting(settings.COUNTED_BASHO.name, sheet.basho)
    sheet.setting(settings.COUNTED_DAY.name, 1)
    async with serving(sheet) as server:
        assert "wait for a sync" in await look(server, "rikishi", shikona="Aoi")
        assert "wait for a sync" not in await look(server, "rikishi", shikona="Beni")


async def test_a_result_counts_while_it_waits_for_a_locked_file(serving, midway, monkeypatch):
    def locked(*_):
        raise app.StoreError("It is open in Excel.")

    async with serving(midway) as server:
        monkeypatch.setattr(XlsxStore, "write_entries", locked)
        values = {"Day": 4, "East": "Beni", "West": "Chiyo", "Winner": "Beni"}
        entry = app.BoutEntry("bout", app.this_user(), values)
        parcel = Parcel.of(entry, "The bout", server.general.id, server.gyoji.id)
        assert await server.bot.outbox.send(parcel) is None
        assert "Beni (M2e) 1-1" in await look(server, "standings")


async def test_pasted_history_is_in_a_career_and_gives_a_former_name(serving, midway):
    old = {"id": midway["Aoi"].id, "shikona": "Midori", "rank": "S1e", "prizes": "Yusho"}
    midway.add("History", basho="Haru 2023", wins=12, losses=2, absences=1, **old)
    async with serving(midway) as server:
        record = await look(server, "record", shikona="midori")
    assert "Career: **13-3-1** in 2 basho (12-2-1 before this one)" in record
    assert "Highest rank: S1e\nPrizes: 1 Yusho" in record
    assert "Haru 2023: S1e, **12-2-1**, Yusho, as Midori" in record


async def test_a_head_to_head_is_the_reports(serving, midway):
    for day, kimarite in (1, "Y1"), (2, "F"), ("Playoff", "O4"):
        midway.bout(day, "Beni", "Aoi", basho="Haru 2023", kimarite=kimarite)
    async with serving(midway) as server:
        rows = head_to_head(app.League(server.book).ask(app.SurveyOf())).rows
        [row] = [e for e in rows if (e.shikona, e.opponent) == ("Aoi", "Beni")]
        assert (row.wins, row.losses) == (1, 2)
        shown = await look(server, "record", shikona="Aoi", opponent="BENI")
        assert "Against Beni: **1-2**" in shown
        assert "Haru 2023, Playoff: lost to Beni by Oshidashi" in shown
        assert "**0-1**" in await look(server, "record", shikona="Aoi", opponent="makunoumi")
        assert "Give two" in await look(server, "record", shikona="Aoi", opponent="aoi")


async def test_a_new_banzuke_shows_only_once_it_is_in_force(serving, small):
    small.sync()
    small.begin("Kyushu 2024")
    small.place("Aoi", "K1e")
    small.place("Beni", "M9e")
    async with serving(small) as server:
        for name, options in EVERY.items():
            assert "K1e" not in await look(server, name, **options)
        assert (await look(server, "banzuke")).startswith(
            "Aki 2024: banzuke\n__Makuuchi__\nM1e Aoi"
        )
        small.sign_up("Aoi")
        small.ready()
        small.save(server.book)
        assert "Kyushu 2024: banzuke\n__Makuuchi__\nK1e Aoi" in await look(server, "banzuke")
        assert "Aoi (M1e) 3-0, **Yusho**" in await look(server, "standings")


async def test_a_banzuke_that_a_gyoji_has_posted_shows_as_it_was_posted(serving, small):
    small.sync()
    small.basho = "Kyushu 2024"
    small.place("Beni", "K1e")
    small.place("Aoi", "M9e")
    async with serving(small) as server:
        question = answer(await server.slash(server.gyoji, "gyoji post", what="banzuke"))
        assert "K1e" not in await look(server, "banzuke")
        await server.gyoji.click(question, label="Publish it")
        small.type_in("Banzuke", 2, rank="M8e")
        small.save(server.book)
        await server.restart()
        shown = await look(server, "banzuke")
        assert shown.startswith("Kyushu 2024: banzuke\n__Makuuchi__\nK1e Beni\nM9e Aoi\nThese")
        small.ready()
        small.save(server.book)
        assert (await look(server, "banzuke")).endswith("K1e Beni\nM8e Aoi")


@pytest.mark.parametrize("path", ["/interactions/*", "/webhooks/*"])
async def test_an_error_from_discord_spoils_only_that_answer(server, path):
    for name, options in EVERY.items():
        server.env.inject_error("POST", path, status=403)
        assert "went wrong" in await look(server, name, **options)
        assert "Aoi" in await look(server, name, **options)


async def test_completions_have_a_limit_for_each_user(server, monkeypatch):
    monkeypatch.setattr(gate, "COMPLETIONS_A_MINUTE", 2)
    assert [await completed(server, "ao") for _ in range(3)] == [["Aoi"], ["Aoi"], []]
    assert await server.member("other").autocomplete(server.general, "claim", "shikona", "ao")
    assert "Aoi" in await look(server, "rikishi", shikona="Aoi")
    await server.env.advance_time(61)
    assert await completed(server, "ao") == ["Aoi"]


async def test_why_gives_the_ledgers_reason(serving, midway):
    async with serving(midway) as server:
        story = await look(server, "why", shikona="aoi", field="KENSHO")
        assert f"Kensho is {midway['Aoi'].kensho:,}" in story
        assert "1,000 → " in story
        assert 'Did you mean "Kensho"?' in await look(server, "why", shikona="Aoi", field="kenso")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("y1", "Power and Balance\nCounters: Tsuppari (D5)\nCountered by: Inashi (D1)"),
        ("TAWARA kaiten", "Countered by: Uwatenage (Y3), Kirikaeshi (K4), Tsuridashi (T1)"),
        ("quick", "Counters: Surprise (tachiai)\nCountered by: Reserved (tachiai)"),
        ("yorikri", 'Did you mean "Yorikiri"?'),
    ],
)
async def test_a_move_by_name_or_code(server, name, shown):
    assert shown in await look(server, "kimarite", name=name)


async def test_fixed_lists_complete(server):
    assert await completed(server, "d5", "kimarite", "name") == ["Tsuppari"]
    assert await completed(server, "EVA", "kimarite", "name") == ["Evasive"]
    assert await completed(server, "fat", "why", "field") == ["Fatigue", "Base Fatigue"]
    assert await completed(server, "jurio", "banzuke", "division") == ["Juryo"]
    assert 'Did you mean "Juryo"?' in await look(server, "standings", division="jurio")
    assert "Nobody is ranked in Juryo" in await look(server, "standings", division="JURYO")


async def test_shikona_complete_from_the_first_keystroke_and_after_a_hand_edit(server, small):
    assert await completed(server, "b") == ["Beni"]
    small.rikishi("Hakuhō", "Y1e", former_shikona="Midori").rikishi("Beni", "J1e", id="R900")
    small.edit("Beni", id="R002")
    small.save(server.book)
    await completed(server, "")  # The first letter has the sheet read again.
    for typed in ("HAKUHO", "midor", "hakuoh"):
        assert await completed(server, typed) == ["Hakuhō"]
    assert await completed(server, "beni") == ["R002", "R900"]
    assert "R002 or R900" in await look(server, "rikishi", shikona="Beni")
    assert "J1e" in await look(server, "rikishi", shikona="r900")
    assert await completed(server, "makunou") == ["Makunoumi"]
    assert 'Did you mean "Makunoumi"?' in await look(server, "rikishi", shikona="Makunomi")


async def test_a_faulty_cell_stops_only_what_rests_on_it(serving, midway):
    midway.edit("Beni", focus="lots")
    midway.bout(5, "Aoi", "Chiyo", winner="Nobody")
    async with serving(midway) as server:
        for name, options in EVERY.items():
            assert "Aoi" in await look(server, name, **options), name
        assert "has an error" in await look(server, "standings")
        assert '"lots"' in await look(server, "rikishi", shikona="Beni")
        assert '"lots"' in await look(server, "odds", shikona="Aoi", opponent="Beni")


async def test_a_league_of_300_with_long_names_is_shown_whole(serving):
    sheet, names = Sheet(), [f"{number:03}*@everyone{'山' * 60}" for number in range(300)]
    for number, name in enumerate(names):
        sheet.rikishi(name, f"Sd{number // 2 + 1}{'ew'[number % 2]}")
    for number, name in enumerate(names[1:]):
        sheet.bout(1, names[0], name, basho=f"Old {number}")
    for east, west in zip(names[::2], names[1::2], strict=True):
        sheet.bout(1, east, west)
    async with serving(sheet) as server:
        record = answer(await server.slash(server.gyoji, "record", shikona=names[0]))
        lists = [answer(await server.gyoji.click(record, label="Every opponent"))]
        for name in ("banzuke", "standings", "torikumi"):
            lists.append(answer(await server.slash(server.gyoji, name)))
        await server.restart()
        for first in lists:
            shown = await every_page(server, first)
            assert all(f"{number:03}\\*\uff20everyone" in shown for number in range(300))
            await server.env.advance_time(61)


async def test_a_sample_that_has_had_no_run(sample, shared):
    with (shared / "samples/aki-2019.expected.csv").open(encoding="utf-8") as file:
        expected = list(csv.DictReader(file))
    async with server_for(sample("aki-2019.xlsx")) as server:
        shown = await every_page(server, answer(await server.slash(server.gyoji, "standings")))
    assert expected
    for each in expected:
        assert f"{each['Shikona']} ({each['Rank']}) {each['Wins']}-{each['Losses']}" in shown


async def test_an_adopted_sheet(shared, tmp_path, cli):
    book = shutil.copyfile(shared / "cases/own-grid.xlsx", tmp_path / "own.xlsx")
    assert cli("adopt", book, "--counted", "Hatsu 2024", "--yes").exit_code == 0
    best = max(app.League(book).ask(app.SurveyOf()).standings, key=lambda each: each.wins)
    async with server_for(book) as server:
        for name, options in EVERY.items():
            own = options | {"shikona": best.shikona} if options else {}
            assert best.shikona in await look(server, name, **own), name
        assert f"**{best.record}**" in await look(server, "record", shikona=best.shikona)
        assert "wait for a sync" not in await look(server, "rikishi", shikona=best.shikona)


async def test_names_complete_when_nothing_has_been_read_yet(book):
    whole = book.read_bytes()
    book.write_bytes(b"")
    async with server_for(book) as server:
        assert await completed(server, "ao") == []
        book.write_bytes(whole)
        await completed(server, "a")
        assert await completed(server, "ao") == ["Aoi"]


async def test_on_google_they_share_a_reading_and_outlast_an_outage(google, midway):
    async with server_for(google.host(midway)) as server:
        server.bot.league._max_age = 3600  # So that a slow machine does not outlast it.
        await look(server, "why", shikona="Aoi")
        reads = google.count("read")
        for name, options in EVERY.items():
            assert "earlier reading" not in await look(server, name, **options)
        await completed(server, "nobody")
        assert google.count("read") == reads
        server.bot.league._max_age = 0
        del google.books["master"]
        for name, options in EVERY.items():
            shown = await look(server, name, **options)
            assert "earlier reading" in shown
            assert "Aoi" in shown


async def test_help_lists_what_each_user_can_do(server, small):
    [aoi] = server.players(small, "Aoi")
    shown = await look(server, "help", aoi)
    assert "You play Aoi" in shown
    assert all(f"`/{name}`" in shown for name in EVERY)
    assert "`/gyoji" not in shown
    whole = await every_page(server, answer(await server.slash(server.gyoji, "help")))
    assert all(f"`/gyoji {each.name}`" in whole for each in GYOJI.commands)
