"""The bot with 50 bouts at once in a league of 300, on a file and on the Google stand-in.

python -m benchmarks.bot [file] [google] [idle]

`sheetsync bot`, the Discord that it talks to and the stand-in are three processes on loopback.
"""

import asyncio
import multiprocessing
import os
import random
import statistics
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import leagues
from benchmarks.busy_discord import FIRST_CHANNEL, BusyDiscord, buttons_of
from sheetsync.app import League
from sheetsync.app.live import OpenPairings
from tests.support.discord import server_for
from tests.support.mock_discord import TOKEN
from tests.support.sheet import Sheet
from tests.support.stand_in.server import Google

SIZE, AT_ONCE, FIRST_USER, GYOJI = 300, 50, 10**17, 1
SECONDS = {"file": 30, "google": 60}  # Until then a new bout follows each, and then all hurry.
THINKING = (3, 12)  # Seconds before each move.
LOOK_UPS = ("rikishi", "record", "why", "standings")
QUOTA, DAY = 60, 24 * 3600


def in_block_two(folder):
    """Days 1 to 6 have been fought and not synced, and days 7 to 12 are paired."""
    league = leagues.League(folder / "blank.xlsx", SIZE)
    league.begin()
    league.ready()
    league.fight()
    sheet = league.sheet
    sheet.setting("Dice seed", "")
    sheet.tabs["Events"] = [row for row in sheet.tabs["Events"] if "Yusho" not in row]
    bouts, head = sheet.rows("Matches"), sheet.tabs["Matches"][0]
    sheet.tabs["Matches"] = [head] + [
        [row[e] if row["Day"] < 7 or e in ("Basho", "Day", "East", "West") else "" for e in head]
        for row in bouts
        if row["Day"] <= 12
    ]
    roster = sheet.tabs["Rikishi"]
    roster[0] += [] if "Discord ID" in roster[0] else ["Discord ID"]
    users = {name: FIRST_USER + number for number, name in enumerate(league.names)}
    for name, user in users.items():
        sheet.put(roster, sheet.row_of(name), roster[0].index("Discord ID"), str(user))
    return sheet, users, [(e["East"], e["West"]) for e in bouts if 7 <= e["Day"] <= 12]


class Crowd:
    def __init__(self, discord, users, pairs):
        self.discord, self.users, self.pairs = discord, users, list(pairs)
        self.acknowledged, self.answered = defaultdict(list), defaultdict(list)
        self.phase, self.until, self.fought, self._busy = "idle", 0, 0, set()
        self._rng, self._tachiai = random.Random(0), asyncio.Barrier(2 * AT_ONCE)

    async def timed(self, kind, interaction, phase=""):
        answer, acknowledged, answered = await interaction
        self.acknowledged[phase or self.phase].append(acknowledged)
        if self.phase != "idle":
            self.answered[kind].append(answered)
        return answer

    async def look_up(self):
        (name, user), kind = self._rng.choice(list(self.users.items())), self._rng.choice(LOOK_UPS)
        typing = self.discord.complete(user, FIRST_CHANNEL, "rikishi", shikona=name[:9])
        await self.timed("a name's completion", typing)
        options = {} if kind == "standings" else {"shikona": name}
        await self.timed("a look-up", self.discord.slash(user, FIRST_CHANNEL, kind, **options))

    async def look_up_each_second(self):
        async with asyncio.TaskGroup() as group:
            while time.monotonic() < self.until:
                group.create_task(self.look_up())
                await asyncio.sleep(1)

    async def sync(self, after):
        await asyncio.sleep(after)
        asked = self.discord.slash(GYOJI, FIRST_CHANNEL, "gyoji sync")
        shown = await self.timed("a sync's preview", asked)
        await asyncio.sleep(3)
        confirm = self.discord.click(GYOJI, FIRST_CHANNEL, buttons_of(shown)["Confirm"])
        told = await self.timed("its Confirm", confirm)
        assert "Written, as run" in str(told), told

    async def keep_a_dohyo_busy(self, channel):
        """Every first challenge is sent in the same instant, and so is every first tachiai."""
        await self._bout(channel, "burst")
        while time.monotonic() < self.until:
            await self._bout(channel)

    async def _think(self):
        await asyncio.sleep(min(self._rng.uniform(*THINKING), self.until - time.monotonic()))

    async def _bout(self, channel, phase=""):
        pair = next(each for each in self.pairs if self._busy.isdisjoint(each))
        self.pairs.remove(pair)
        self._busy.update(pair)
        east, west = (self.users[each] for each in pair)
        asked = self.discord.slash(east, channel, "fight", opponent=pair[1])
        told = await self.timed("/fight", asked, phase)
        assert "challenge is out" in told["content"], told
        while " beats " not in str(posted := await self.discord.posts[channel].get()):
            buttons = buttons_of(posted)
            if accept := buttons.get("Accept"):
                await self._think()
                await self.timed("Accept", self.discord.click(west, channel, accept))
            elif choose := buttons.get("Choose my move"):
                await asyncio.gather(*(self._move(e, channel, choose, phase) for e in (east, west)))
                phase = ""
        self._busy.difference_update(pair)
        self.fought += 1

    async def _move(self, user, channel, choose, phase):
        panel = await self.timed("a move", self.discord.click(user, channel, choose))
        moves = [does for label, does in buttons_of(panel).items() if not label.endswith(" Die")]
        await (self._tachiai.wait() if phase else self._think())
        await self.timed(
            "a move", self.discord.click(user, channel, self._rng.choice(moves)), phase
        )


async def under_load(book, users, pairs, seconds):
    async with BusyDiscord() as discord:
        command = (sys.executable, "-m", "tests.support.mock_discord", str(discord.port))
        bot = await asyncio.create_subprocess_exec(
            *command, "bot", str(book), stdout=asyncio.subprocess.DEVNULL
        )
        try:
            await discord.is_connected.wait()
            crowd = Crowd(discord, users, pairs)
            await asyncio.sleep(3)  # discord.py waits 2 seconds for more servers.
            await discord.slash(GYOJI, FIRST_CHANNEL, "standings")
            for user in list(users.values())[:100]:
                await crowd.timed("", discord.slash(user, FIRST_CHANNEL, "help"))
            crowd.phase, crowd.until = "steady", time.monotonic() + seconds
            pulse = asyncio.create_task(discord.feel_the_pulse())
            bouts = (crowd.keep_a_dohyo_busy(FIRST_CHANNEL + 1 + n) for n in range(AT_ONCE))
            await asyncio.gather(*bouts, crowd.look_up_each_second(), crowd.sync(seconds * 2 / 3))
            pulse.cancel()
            ended = time.monotonic()
            outbox = (GYOJI, FIRST_CHANNEL, "gyoji outbox")
            while "Nothing is waiting" not in str(await discord.slash(*outbox)):
                await asyncio.sleep(2.5)
            drained = time.monotonic() - ended
        finally:
            bot.terminate()
            await bot.wait()
    assert len(League(book).ask(OpenPairings())) == len(pairs) - crowd.fought
    print(f"  {crowd.fought} bouts, all in Matches {drained:.0f} s after the last")
    idle = statistics.median(crowd.acknowledged["idle"])
    for phase, times in crowd.acknowledged.items():
        ratio = statistics.median(times) / idle
        print(f"  acknowledged, {phase:20}{spread(times)}  {ratio:.1f} times the idle median")
    for kind, times in crowd.answered.items():
        print(f"  answered, {kind:24}{spread(times)}")
    print(f"  {'stall of the event loop':34}{spread(discord.stalls)}")


def spread(times):
    marks = (sorted(times)[int(share * (len(times) - 1))] for share in (0.5, 0.99, 1))
    return "median {:6.3f}  99th {:6.3f}  worst {:6.3f} s".format(*marks) + f"  of {len(times):4}"


def serve_google(sheet, folder, pipe):
    google, calls = Google(), []
    google.keep_replies()
    serve = google.meddle
    google.meddle = lambda call, go: calls.append((call.kind, time.time())) or serve(call, go)
    pipe.send((google.host(sheet), google.url, str(google.key_file(folder / "key.json"))))
    pipe.recv()
    pipe.send(calls)


@contextmanager
def on_google(sheet, folder):
    """Gives the link, and a list that is filled at the end with each call's kind and time."""
    (ours, theirs), calls = multiprocessing.Pipe(), []
    multiprocessing.Process(target=serve_google, args=(sheet, folder, theirs), daemon=True).start()
    link, url, key = ours.recv()
    os.environ.update(SHEETSYNC_API_URL=url, GOOGLE_APPLICATION_CREDENTIALS=key)
    yield link, calls
    ours.send("Stop.")
    calls += ours.recv()


async def idle_for_a_day(link, has_talk):
    """By simcord's clock. With `has_talk`, someone says something every ten minutes."""
    async with server_for(link) as server:
        for _ in range(DAY // 600):
            await server.env.advance_time(600)
            if has_talk:
                await server.gyoji.send(server.general, "Hakkeyoi!")


def main(wanted, folder):
    os.environ.update(DISCORD_TOKEN=TOKEN, HOME=str(folder), XDG_CONFIG_HOME=str(folder))
    sheet, users, pairs = in_block_two(folder)
    if "file" in wanted:
        print("On a file")
        asyncio.run(under_load(sheet.save(folder / "league.xlsx"), users, pairs, SECONDS["file"]))
    if "google" in wanted:
        print("On Google")
        with on_google(sheet, folder) as (link, calls):
            asyncio.run(under_load(link, users, pairs, SECONDS["google"]))
        for kind in ("read", "write"):
            times = [at for each, at in calls if each == kind]
            most = max(sum(start <= at < start + 60 for at in times) for start in times)
            print(f"  {kind}s in the busiest minute: {most}, of a quota of {QUOTA}")
    if "idle" in wanted:
        for server, has_talk in (("silent", False), ("talking", True)):
            with on_google(Sheet().rikishi("Aoi"), folder) as (link, calls):
                asyncio.run(idle_for_a_day(link, has_talk))
            kinds = [kind for kind, _ in calls]
            print(f"A day, {server}: {kinds.count('read')} reads, {kinds.count('write')} writes")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(sys.argv[1:] or ("file", "google", "idle"), Path(folder))
