import discord
import pytest

from sheetsync.app import Ready, Slohyo, Sync
from tests.bot.channels.conftest import edit, run
from tests.support.channels import (
    choose_channels,
    is_taken,
    own_bot,
    record,
    replies_to,
    while_away,
)
from tests.support.discord import server_for, text_of
from tests.support.sheet import Sheet
from tests.support.stand_in.schema import ApiError

AOI_WINS = "Aoi defeats Beni by Yorikiri in 3 rounds"
CHIYO_WINS = "Chiyo defeats Daigo by O4 in 2 rounds"


@pytest.fixture
def sheet(sheet):
    sheet.bout(2, "Beni", "Aoi", winner="")
    sheet.bout(2, "Chiyo", "Daigo", winner="")
    return sheet


def results(book):
    sheet = book if isinstance(book, Sheet) else Sheet.load(book)
    return [(row["Day"], row["Winner"]) for row in sheet.rows("Matches") if row["Winner"]]


async def test_a_record_fills_its_bout_once_with_no_set_up(server, book):
    await server.env.advance_time(90)
    message = await record(server, own_bot(server), f"**{AOI_WINS}**\n{CHIYO_WINS}!")
    await server.restart()
    assert results(book) == [(2, "Aoi"), (2, "Chiyo")]
    row = Sheet.load(book).rows("Matches")[0]
    assert (row["Rounds"], row["Fought"]) == (3, f"{message.created_at:%Y-%m-%d %H:%M:%S}")
    assert is_taken(server, message)
    assert not replies_to(server, message)


async def test_an_embed_with_mentions_is_read(server, sheet, book):
    aoi, beni = server.players(sheet, "Aoi", "Beni")
    hook = server.guild.create_webhook(server.channels["match-recording"])
    text = f"{aoi.mention} defeats {beni.mention} by Y1 in 3 rounds"
    assert is_taken(server, await hook.send(embed=discord.Embed(title="Result", description=text)))
    assert results(book) == [(2, "Aoi")]


async def test_only_the_chosen_bot_and_a_gyoji_count(server, book):
    chosen, other = own_bot(server), own_bot(server, "Echo")
    await server.slash(server.gyoji, "gyoji setup", record_bot=chosen)
    for author in (server.member("SumoBot"), other):
        await record(server, author, AOI_WINS)
    await while_away(server, server.member("player"), AOI_WINS)
    await while_away(server, server.gyoji, CHIYO_WINS)
    await server.restart()
    assert results(book) == [(2, "Chiyo")]
    assert is_taken(server, await record(server, chosen, AOI_WINS))


@pytest.mark.parametrize(
    ("typed", "said"),
    [("!say {}", "{}"), ("!{}", "Unknown command: {}"), ('t!quote <#1> "{}"', "Beni said:\n> {}")],
)
async def test_a_player_cannot_speak_through_the_leagues_bot(server, book, typed, said):
    bot, player = own_bot(server), server.member("player")
    await server.slash(server.gyoji, "gyoji setup", record_bot=bot)
    await player.delete(await player.send(server.general, typed.format(AOI_WINS)))
    echo = await record(server, bot, said.format(AOI_WINS))
    assert "a player's command" in replies_to(server, echo)[0].content
    await while_away(server, player, typed.format(CHIYO_WINS))
    await while_away(server, bot, said.format(CHIYO_WINS))
    await server.restart()
    await server.slash(server.gyoji, "gyoji reread")
    assert results(book) == []


async def test_an_honest_command_does_not_hold_up_a_record(server, book):
    bot = own_bot(server)
    for typed in ("!match Aoi Beni", "!x by Yorikiri in 3 rounds", "!say Beni defeats Aoi by Y1"):
        await record(server, server.member("player"), typed)
    await record(server, server.gyoji, f"!record {CHIYO_WINS}")
    await record(server, bot, f"{AOI_WINS}\n{CHIYO_WINS}")
    assert results(book) == [(2, "Aoi"), (2, "Chiyo")]


async def test_only_the_chosen_bot_may_record_in_answer_to_a_slash_command(server, book):
    bot, player, backend = own_bot(server), server.member("player"), server.env.backend
    user = {"id": str(player.id), "username": "player", "discriminator": "0", "avatar": None}
    asked = {"id": "1", "type": 2, "user": user, "authorizing_integration_owners": {}}

    async def answer_it():
        channel = server.channels["match-recording"]
        backend.create_message(channel.id, bot.id, AOI_WINS, interaction_metadata=asked)
        await server.env.settle()

    await answer_it()
    assert results(book) == []
    await server.slash(server.gyoji, "gyoji setup", record_bot=bot)
    await answer_it()
    assert results(book) == [(2, "Aoi")]


async def test_chatter_is_left_alone(server):
    await record(server, own_bot(server), "Rolling for Aoi: 14")
    for talk in ("Aoi won that one, Beni lost his nerve", f"{AOI_WINS}?"):
        assert not is_taken(server, await record(server, server.gyoji, talk))
    assert len(server.posted("match-recording")) == 3


async def test_a_fault_is_told_once_and_an_edit_mends_it(server, book):
    bot = own_bot(server)
    message = await record(server, bot, AOI_WINS.replace("Beni", "Benni") + f"\n{CHIYO_WINS}")
    await server.slash(server.gyoji, "gyoji reread")
    [reply] = replies_to(server, message)
    assert "Taken: 1 result" in reply.content
    assert 'Did you mean "Beni"?' in reply.content
    assert not is_taken(server, message)
    await bot.edit(message, f"{AOI_WINS}\n{CHIYO_WINS}")
    assert results(book) == [(2, "Aoi"), (2, "Chiyo")]
    assert is_taken(server, message)
    assert "Nothing is waiting" in text_of(await server.gyoji.click(reply, label="Read it again"))
    assert len(replies_to(server, message)) == 1


async def test_a_disagreement_waits_for_a_gyoji(server, book):
    bot = own_bot(server)
    await record(server, bot, AOI_WINS)
    assert is_taken(server, await record(server, bot, AOI_WINS))
    other = await record(server, bot, "Beni defeats Aoi by O4 in 5 rounds")
    [reply] = replies_to(server, other)
    assert "disagrees with their bout of Day 2, which has Winner Aoi" in reply.content
    edit(book, lambda sheet: sheet.type_in("Matches", 1, winner="", kimarite="", rounds=""))
    refused = await server.member("player").click(reply, label="Read it again")
    assert "Only a gyoji" in text_of(refused)
    await server.gyoji.click(reply, label="Read it again")
    assert results(book) == [(2, "Beni")]


async def test_the_same_words_again_are_the_playoff(server, book):
    bot = own_bot(server)
    first = await record(server, bot, AOI_WINS)
    edit(book, lambda sheet: sheet.bout("Playoff", "Aoi", "Beni", winner=""))
    await server.slash(server.gyoji, "gyoji reread", message=first.jump_url)
    assert results(book) == [(2, "Aoi")]
    await record(server, bot, AOI_WINS)
    assert results(book) == [(2, "Aoi"), ("Playoff", "Aoi")]


async def test_a_live_result_replaces_a_slohyos(server, book):
    run(book, Slohyo(deadline=1))
    message = await record(server, own_bot(server), AOI_WINS)
    assert results(book) == [(2, "Aoi")]
    assert is_taken(server, message)
    assert "replaces the slohyo's" in replies_to(server, message)[0].content


async def test_a_bout_off_the_torikumi_is_added_and_said_to_be(server, book):
    message = await record(server, own_bot(server), "Aoi defeats Daigo by Y1 in 3 rounds")
    assert results(book) == [(1, "Aoi")]
    assert "new bout, on Day 1" in replies_to(server, message)[0].content


async def test_it_catches_up_in_order_over_many_pages(server, book):
    bot, chatter = own_bot(server), ["Rolling"] * 120
    await server.env.settle()
    texts = AOI_WINS, *chatter, "Beni defeats Aoi by O4 in 5 rounds", *chatter, CHIYO_WINS
    missed = await while_away(server, bot, *texts)
    server.env.inject_error("GET", "/channels/*/messages", status=500, times=2)
    await server.restart()
    await server.env.advance_time(60)
    assert results(book) == [(2, "Aoi"), (2, "Chiyo")]
    assert [is_taken(server, missed[n]) for n in (0, 121, -1)] == [True, False, True]


async def test_an_edit_made_while_it_was_off_is_found(server, book):
    message = await record(server, own_bot(server), "The bout is under way.")
    backend = server.env.backend
    listeners, backend.subscribers = backend.subscribers, []
    backend.edit_message(message.channel.id, message.id, {"content": AOI_WINS})
    backend.subscribers = listeners
    await server.restart()
    assert results(book) == [(2, "Aoi")]


async def test_a_channels_history_is_not_imported(server, book):
    bot = own_bot(server)
    old = await bot.send(server.general, AOI_WINS)
    await server.slash(server.gyoji, "gyoji setup", record_channel=server.general)
    await bot.edit(old, f"{AOI_WINS}.")
    await server.restart()
    await bot.send(server.general, CHIYO_WINS)
    assert results(book) == [(2, "Chiyo")]


async def test_it_can_be_switched_off(server, book):
    await server.slash(server.gyoji, "gyoji setup", clear="record_channel")
    await record(server, own_bot(server), AOI_WINS)
    assert results(book) == []


async def test_a_record_of_the_last_basho_never_lands_in_this_one(server, book):
    bot = own_bot(server)
    await server.env.settle()
    missed = await while_away(server, bot, AOI_WINS, CHIYO_WINS)
    await server.env.advance_time(100)
    run(book, Slohyo(deadline=1))
    run(book, Sync(final=True))
    run(book, Ready("Kyushu 2024"))
    edit(book, lambda sheet: sheet.bout(1, "Aoi", "Beni", winner="", basho="Kyushu 2024"))
    await server.restart()
    assert results(book) == []
    assert "2 messages" in replies_to(server, missed[1])[0].content
    await record(server, bot, AOI_WINS)
    assert results(book) == [(1, "Aoi")]


async def test_nothing_new_goes_into_a_settled_basho(server, book):
    run(book, Slohyo(deadline=1))
    run(book, Sync(final=True))
    message = await record(server, own_bot(server), "Aoi defeats Daigo by Y1 in 3 rounds")
    assert "is settled" in replies_to(server, message)[0].content
    assert results(book) == []


async def test_the_mark_waits_for_a_locked_file(server, book, locked):
    with locked():
        message = await record(server, own_bot(server), AOI_WINS)
        await server.restart()
        assert not is_taken(server, message)
    server.env.inject_error("PUT", "/channels/*/reactions/*", status=500)
    await server.env.advance_time(60)
    assert results(book) == [(2, "Aoi")]
    assert is_taken(server, message)


async def test_an_entry_that_is_refused_late_gets_a_reply(server, book, locked):
    with locked():
        message = await record(server, own_bot(server), AOI_WINS)
        edit(book, lambda sheet: sheet.type_in("Matches", 1, winner="Beni"))
    await server.env.advance_time(30)
    assert "Not taken" in replies_to(server, message)[0].content
    assert not is_taken(server, message)


async def test_withheld_content_is_told_once(server, book):
    bot = own_bot(server)
    server.bot.http.message_content_access = False
    for _ in range(2):
        await record(server, bot, AOI_WINS)
    assert sum("Message Content" in each for each in server.posted("match-recording")) == 1
    await server.restart()
    await server.slash(server.gyoji, "gyoji reread")
    assert results(book) == [(2, "Aoi")]


async def test_a_channel_that_it_may_not_read_is_told_of(server):
    barred = {server.guild.default_role: discord.PermissionOverwrite(read_message_history=False)}
    channel = server.guild.create_text_channel("records", overwrites=barred)
    await choose_channels(server, record_channel=channel)
    await own_bot(server).send(channel, AOI_WINS)
    [told] = server.posted("gyoji")
    assert "Read Message History" in told


async def test_a_faulty_wording_holds_records_until_it_is_mended(server, book):
    edit(book, lambda sheet: sheet.setting("Match record", "{winer} beats {loser}"))
    await record(server, own_bot(server), "Aoi beats Beni")
    assert "until this is mended" in server.posted("match-recording")[-1]
    edit(book, lambda sheet: sheet.setting("Match record", "{winner} beats {loser}"))
    await server.env.advance_time(130)
    assert results(book) == [(2, "Aoi")]


async def test_a_leagues_own_tab_of_winners_and_losers(sheet, book):
    sheet.tabs["Matches"] = [["Basho", "Day", "Winner", "Loser"], ["Aki 2024", 1, "Daigo", "Aoi"]]
    async with server_for(sheet.save(book)) as server:
        message = await record(server, own_bot(server), AOI_WINS)
        assert is_taken(server, message)
    [row] = Sheet.load(book).rows("Matches (sheetsync)")
    assert (row["Day"], row["Winner"], row["West"]) == (2, "Aoi", "Beni")


async def test_a_later_message_adds_what_the_first_left_out(server, book):
    wording = "{winner} beats {loser} OR {winner} defeats {loser} by {kimarite} in {rounds} rounds"
    edit(book, lambda sheet: sheet.setting("Match record", wording))
    bot = own_bot(server)
    await server.env.settle()
    missed = await while_away(server, bot, "Aoi beats Beni", AOI_WINS)
    await record(server, bot, "Chiyo beats Daigo")
    await record(server, bot, CHIYO_WINS)
    assert [row["Rounds"] for row in Sheet.load(book).rows("Matches")] == [3, 2]
    assert all(is_taken(server, each) for each in missed)


async def test_a_record_waits_while_google_is_down(google, sheet):
    def down(_call, _serve):
        raise ApiError(500, "Injected")

    async with server_for(google.host(sheet)) as server:
        usual, google.meddle = google.meddle, down
        await server.env.advance_time(20)
        message = await record(server, own_bot(server), AOI_WINS)
        assert not is_taken(server, message)
        google.meddle = usual
        await server.env.advance_time(200)
        assert is_taken(server, message)
        assert results(google.books["master"].as_a_sheet()) == [(2, "Aoi")]
