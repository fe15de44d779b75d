"""From the first claim to the next basho's sign-up, with no cell typed."""

import re
from collections import Counter
from types import SimpleNamespace

import pytest
from discord.utils import utcnow

from sheetsync.bot.interactions import call
from sheetsync.league.moves import KIMARITE_NAMES
from tests.support.channels import TAKEN
from tests.support.discord import server_for
from tests.support.sheet import Sheet
from tests.support.story import mishaps
from tests.support.story.mishaps import DiscordFails, GoogleDown, Kill, OpenInExcel, Restart
from tests.support.story.scenes import BASHO, NEXT_BASHO, Story, league

WHOLE, SMALL = (30, (6, 6, 2, 1)), (6, (1, 1))
SCENES = {
    *("setup", "claim", "spar", "sign-up", "ready", "torikumi", "fight", "fight with a bot"),
    *("form, part 1", "form, part 2", "slohyo", "record", "forfeit", "kyujo"),
    *("sync", "playoff", "settling", "next sign-up"),
}
# These hold times, or what is made from them or from an entry's random ID.
_VARIES = re.compile("Sheetsync .*|Time|Timestamp|Fought|Sealed Form")
_undisturbed = []  # The small story with no mishap, once it has been told.


@pytest.fixture
def tell(tmp_path, monkeypatch, request):
    """Plays the story in a new league, and gives all that is left of it."""
    posts = mishaps.keep_posts(monkeypatch)
    # An author's time is by the computer's clock, which here has to be simcord's.
    monkeypatch.setattr(call, "datetime", SimpleNamespace(now=lambda _zone: utcnow()))

    async def play(store, size, blocks, mishap=mishaps.calm):
        sheet, name = league(size, blocks), "calm" if mishap is mishaps.calm else "troubled"
        google = request.getfixturevalue("google") if store == "Google" else None
        if google:
            google.keep_replies()
        book = google.host(sheet, name) if google else sheet.save(tmp_path / f"{name}.xlsx")
        posts.clear()
        async with server_for(book) as server:
            server.google = google
            story = Story(server, sheet, mishap)
            await story.tell(blocks)
            assert "Nothing is waiting" in await story.look_in_the_outbox()
            return SimpleNamespace(
                story=story,
                sheet=google.books[name].as_a_sheet() if google else Sheet.load(book),
                posts=by_channel(server, posts),
                marks=[e.reactions for e in server.channels["match-recording"].history()],
            )

    return play


def by_channel(server, posts):
    """As they were first sent, less each round's line of colour, which is picked at random."""
    names = {str(each.id): name for name, each in server.channels.items()}
    found = {name: [] for name in server.channels}
    for each in posts:
        panels = (f"{e.get('title')}\n{e.get('description')}" for e in each["embeds"])
        text = "\n".join([each["content"], *panels])
        found[names[each["channel_id"]]].append(re.sub(r"(?m)^\*[^*].*\*$", "", text))
    return found


def bouts_in(sheet):
    for row in sheet.rows("Matches"):
        day = row["Day"] if row["Day"] == "Playoff" else f"Day {row['Day']}"
        [loser] = {row["East"], row["West"]} - {row["Winner"]}
        yield day, row["Winner"], loser, row


def check_the_channels(told):
    """Each row of Matches was announced once as a pairing, and once as a result."""
    bouts, results = list(bouts_in(told.sheet)), told.posts["results"]
    paired = [(day, *pair) for day, pairs in told.story.torikumi().items() for pair in pairs]
    assert Counter(paired) == Counter((day, e["East"], e["West"]) for day, _, _, e in bouts)

    synced, day = [], None
    for line in "\n".join(results).splitlines():
        if heading := re.fullmatch(r"__(Day \d+|Playoff)__", line):
            day = heading[1]
        elif result := re.fullmatch(r"\*\*(\w+)\*\* beat (\w+) by (.*)", line):
            synced.append((day, *result.groups()))
    names = KIMARITE_NAMES | {"F": "forfeit", "CRIT": "critical tachiai", "R": "reversal"}
    assert Counter(synced) == Counter(
        (day, winner, loser, names.get(row["Kimarite"], row["Kimarite"]))
        for day, winner, loser, row in bouts
    )

    live = re.findall(rf"{BASHO}, (.*)\n\*\*(\w+) beats (\w+) in (\d+) round", "\n".join(results))
    fought = [e for e in bouts if e[3]["Sheetsync Entry"].startswith("live-")]
    assert Counter(live) == Counter((*each[:3], str(each[3]["Rounds"])) for each in fought)
    assert len(live) == sum(
        told.story.scenes[e] for e in ("fight", "fight with a bot", "playoff bout")
    )
    assert [[str(e.emoji) for e in each] for each in told.marks] == [[TAKEN]] * len(told.marks)

    assert (
        sum("needs new lines" in each for each in told.posts["gyoji"]) <= 3
    )  # `ready`, two syncs.

    spars = told.story.spars
    assert [(row["East"], row["West"]) for row in told.sheet.rows("Spars")] == spars
    assert sum(" wins in " in each for each in told.posts["keiko"]) == len(spars)
    assert max(Counter(told.posts["keiko"]).values()) == 1


def careers_by_the_commands(played, size, blocks, cli, book):
    """A gyoji types the same rows into the sheet as it was at first, and syncs only once."""
    sheet = league(size, blocks)
    for tabs, command in (
        (("Spars", "Sign-up"), ("ready", book, "--basho", BASHO)),
        (("Matches", "Events"), ("sync", book)),
    ):
        for tab in tabs:
            rows = [row for row in played.rows(tab) if row["Basho"] == BASHO]
            columns = [each for each in rows[0] if not each.startswith("Sheetsync")]
            sheet.tabs[tab] = [columns, *([row[each] for each in columns] for row in rows)]
        sheet.save(book)
        done = cli(*command, "--yes")
        assert done.exit_code == 0, done.output
        sheet = Sheet.load(book)
    return sheet


@pytest.mark.parametrize("store", ["a file", "Google"])
async def test_thirty_players_go_through_a_whole_basho(tell, store, cli, tmp_path):
    told = await tell(store, *WHOLE)
    sheet, players = told.sheet, told.story.players
    assert told.story.scenes.keys() >= SCENES | {"slohyo, part 2"}
    check_the_channels(told)

    days = Counter(name for day, *pair, _ in bouts_in(sheet) if day != "Playoff" for name in pair)
    *others, withdrawn = players
    assert [days[name] for name in players] == [*[15] * len(others), 6]
    assert sheet.history(withdrawn)["Absences"] == 9
    answers = Counter((row["Basho"], row["Shikona"]) for row in sheet.rows("Sign-up"))
    assert answers == Counter((basho, name) for basho in (BASHO, NEXT_BASHO) for name in players)
    wins, names = Counter(winner for _, winner, _, _ in bouts_in(sheet)), list(players)
    for division in (names[:10], names[10:20], names[20:]):
        [champion] = (name for name in division if "Yusho" in sheet.history(name)["Prizes"])
        assert wins[champion] == max(wins[name] for name in division)

    careers = sheet.careers()
    assert {name: careers[name].pop("Discord ID") for name in careers} == {
        name: str(member.id) for name, member in players.items()
    }
    wanted = careers_by_the_commands(sheet, *WHOLE, cli, tmp_path / "typed.xlsx")
    assert careers == wanted.careers()
    assert sheet.rows("History") == wanted.rows("History")


def lasting(sheet):
    return {
        tab: [{k: v for k, v in row.items() if not _VARIES.fullmatch(k)} for row in sheet.rows(tab)]
        for tab in sheet.tabs
        if not _VARIES.fullmatch(tab) and tab != "Spars"  # A spar's dice are never seeded.
    }


MISHAPS = {
    "a restart": ("a file", Restart),
    "killed once it has acknowledged": ("a file", lambda: Kill("acknowledgement")),
    "killed once it has made a note": ("a file", lambda: Kill("note")),
    "killed at its third note": ("a file", lambda: Kill("note", 3)),
    "killed once it has posted": ("a file", lambda: Kill("post")),
    "killed once it has written the file": ("a file", lambda: Kill("write")),
    "killed once it has written to Google": ("Google", lambda: Kill("write")),
    "open in Excel": ("a file", OpenInExcel),
    "Google is down": ("Google", GoogleDown),
    "Google's reply is lost": ("Google", lambda: GoogleDown(after_a_write=True)),
    "Discord is down": ("a file", lambda: DiscordFails("acknowledgement", "post", "other call")),
    "Discord fails later": ("a file", lambda: DiscordFails("post", "other call")),
    "Discord's reply is lost": (
        "a file",
        lambda: DiscordFails("post", "other call", but_acts=True),
    ),
}


@pytest.mark.parametrize("name", MISHAPS)
async def test_a_mishap_at_each_step_loses_and_doubles_nothing(tell, name):
    store, mishap = MISHAPS[name][0], MISHAPS[name][1]()
    if not _undisturbed:
        _undisturbed.append(await tell("a file", *SMALL))
    [wanted], told = _undisturbed, await tell(store, *SMALL, mishap)
    assert told.story.scenes.keys() >= SCENES | {"playoff bout"}
    assert mishap.strikes >= 15
    check_the_channels(told)
    found, wanted_tabs = lasting(told.sheet), lasting(wanted.sheet)
    for tab in found | wanted_tabs:
        assert found[tab] == wanted_tabs[tab], tab
    for channel in told.posts.keys() - {"keiko"}:
        posts = [each for each in told.posts[channel] if "was written after all" not in each]
        assert posts == wanted.posts[channel], channel
