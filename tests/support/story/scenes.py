"""A whole basho on a `Server`, played by people who know only what Discord shows them."""

import random
import re
from collections import Counter
from itertools import count, cycle

from sheetsync.workbook.tabs import events, rolls, sign_up, slohyo, spars
from tests.support.channels import USUAL, own_bot
from tests.support.discord import labels_of, text_of
from tests.support.sheet import ATTRIBUTES, Sheet
from tests.support.slohyo import menus_of
from tests.support.story.mishaps import calm
from tests.support.story.people import People

BASHO, NEXT_BASHO = "Haru 2025", "Natsu 2025"
NAMES = [
    start + end
    for end in ("kaze", "yama", "umi", "nishiki", "ryu")
    for start in ("Ao", "Beni", "Chiyo", "Dai", "Fuji", "Haku")
]
_PAIRING = re.compile(r"^(\w+)(?: \(.*\))? v (\w+)(?: \(.*\))?$")


def league(size, blocks):
    """Between basho, with nobody claimed. Its dice are seeded, so that two tellings agree."""
    sheet, rng = Sheet(days=sum(blocks), format=2, dice_seed="b"), random.Random(size)
    sheet.begin(BASHO)
    # A tab that a job adds to a Google Sheet has 1,000 rows, which the stand-in is slow to serve.
    for each in (events, rolls, sign_up, slohyo, spars):
        sheet.tabs[each.TAB.name] = [[column.name for column in each.TAB.columns]]
    for number, days in enumerate(blocks, 1):
        sheet.setting(f"Days in block {number}", days)
    for place, name in enumerate(NAMES[:size]):
        rank = f"{('M', 'J', 'Ms')[place // 10]}{place % 10 // 2 + 1}{'ew'[place % 2]}"
        stats = {each.lower(): rng.randint(4, 8) for each in ATTRIBUTES}
        cells = {"tp": rng.randint(2, 7), "focus": rng.randint(0, 12), "kensho": 5000}
        sheet.rikishi(name, rank, heya=f"Heya {place % 15}", **stats, **cells)
    return sheet


class Story(People):
    """`mishap` strikes every step of the first scene of each kind."""

    def __init__(self, server, sheet, mishap=calm):
        super().__init__(server)
        names = [row["Shikona"] for row in sheet.rows("Rikishi")]
        self.players = {name: server.member(name.lower()) for name in names}
        self.their_bot = own_bot(server)
        server.channels["keiko"] = server.guild.create_text_channel("keiko")
        self.scenes, self.spars = Counter(), []
        self._mishap, self._paired = mishap, set()
        self._ways = cycle([self.fight, self.slohyo, self.record, self.forfeit, *[self.fight] * 13])

    async def tell(self, blocks):
        gyoji, (first, second, *_, last) = self.server.gyoji, self.players
        channels = {option: self.server.channels[name] for option, name in USUAL.items()}
        self.scene("setup")
        await self.slash(gyoji, "gyoji setup", **channels, record_bot=self.their_bot)
        for name in self.players:
            await self.claim(name)
        await self.spar(first, second)
        await self.spar(last, first)
        for name in self.players:
            await self.sign_up(name)
        await self.job("ready")
        for block in range(1, len(blocks) + 1):
            await self.job("torikumi")
            await self.fight_what_is_posted()
            if block == 1:
                await self.withdraw(last)
                await self.job("sync")
        while await self.job("torikumi", scene="playoff", block="playoff"):
            await self.fight_what_is_posted(self.fight)
        await self.job("sync", scene="settling")
        for name in self.players:
            await self.sign_up(name, "next sign-up")
        await self.wait(600)

    def scene(self, kind):
        self.befalls = calm if self.scenes[kind] else self._mishap
        self._rng = random.Random(f"{kind} {self.scenes[kind]}")
        self.scenes[kind] += 1

    async def claim(self, name):
        self.scene("claim")
        await self.slash(self.players[name], "claim", shikona=name.upper())
        await self.approve()

    async def approve(self):
        gyoji = self.server.gyoji
        await self.press(gyoji, self.find(gyoji, "Approve", "gyoji"), "Approve")

    async def sign_up(self, name, scene="sign-up"):
        self.scene(scene)
        player = self.players[name]
        planner = await self.slash(player, "signup")
        if levels := [each for each in labels_of(planner) if each.endswith("+1")]:
            planner = await self.press(player, planner, self._rng.choice(levels))
        if "Send" not in labels_of(planner):
            planner = await self.press(player, planner, "Finish it for me")
        await self.press(player, planner, "Send")

    async def withdraw(self, name):
        self.scene("kyujo")
        player = self.players[name]
        await self.press(player, await self.slash(player, "request kyujo"), "Ask the gyoji")
        await self.approve()

    async def job(self, name, scene="", **options):
        """Says whether there was anything to confirm."""
        self.scene(scene or name)
        shown = await self.slash(self.server.gyoji, f"gyoji {name}", **options)
        if "Confirm" not in labels_of(shown):
            assert scene == "playoff", text_of(shown)
            return False
        told = text_of(await self.press(self.server.gyoji, shown, "Confirm"))
        assert re.search("[Ww]ritten, as run", told), told
        return True

    async def fight_what_is_posted(self, way=None):
        for day, bouts in self.torikumi().items():
            for pair in bouts:
                if (day, *pair) not in self._paired:
                    self._paired.add((day, *pair))
                    east, west = sorted(pair, key=lambda name: name not in self.players)
                    by = way or (next(self._ways) if west in self.players else self.fight)
                    await by(east, west, day)
            await self.wait(3600)

    async def fight(self, east, west, day):
        kind = "fight" if west in self.players else "fight with a bot"
        self.scene("playoff bout" if day == "Playoff" else kind)
        await self._live("fight", east, west, "general")

    async def spar(self, east, west):
        self.scene("spar")
        self.spars.append((east, west))
        await self._live("spar", east, west, "keiko")

    async def _live(self, command, east, west, channel):
        corners = [self.players[name] for name in (east, west) if name in self.players]
        began = self.env.backend.snowflake()
        await self.slash(corners[0], command, channel, opponent=west)
        for player in corners[1:]:
            await self.press(player, self.find(player, "Accept", channel, began), "Accept")
        prompt = None
        while " wins in " not in "".join(map(text_of, self.seen(None, channel, began))):
            before, prompt = prompt, self.find(None, "Choose my move", channel, began)
            assert not before or before.id != prompt.id, f"It is stuck at {text_of(prompt)}"
            for player in corners:
                await self._move(player, prompt, channel)

    async def _move(self, player, prompt, channel):
        offered = (each for each in self.seen(player, channel, prompt.id) if each.ephemeral)
        panel = next(filter(labels_of, offered), None) or await self.press(
            player, prompt, "Choose my move"
        )
        dice = [each for each in labels_of(panel) if each.endswith(" Die")]
        if dice and self._rng.random() < 0.2:
            panel = await self.press(player, panel, dice[0])
        moves = [each for each in labels_of(panel) if not each.endswith(" Die")]
        await self.press(player, panel, self._rng.choice(moves))

    async def slohyo(self, east, west, day):
        """East sends both parts at once, and West sends part 2 only if the channel asks."""
        began = self.env.backend.snowflake()
        for name, part in ((east, 1), (east, 2), (west, 1)):
            await self._send_form(self.players[name], day, part)
        await self.job("slohyo")
        if "send part 2" in "".join(map(text_of, self.seen(None, "results", began))):
            await self._send_form(self.players[west], day, 2)
            await self.job("slohyo", scene="slohyo, part 2")

    async def _send_form(self, player, day, part):
        self.scene(f"form, part {part}")
        shown = await self.slash(player, "slohyo")
        for menu in menus_of(shown):
            [bout] = (each for each in menu["options"] if each["label"].startswith(f"{day}:"))
            shown = await self.choose(player, shown, menu, bout)
        shown = await self.press(player, shown, f"Send part {part}")
        for place in count():
            if "Seal" in labels_of(shown):
                break
            menu = menus_of(shown)[place]
            shown = await self.choose(player, shown, menu, self._rng.choice(menu["options"]))
        assert "is sealed" in text_of(await self.press(player, shown, "Seal"))

    async def record(self, east, west, _day):
        self.scene("record")
        winner, loser = self._rng.sample([east, west], 2)
        await self._recorded(f"{winner} defeats {loser} by Oshidashi in 3 rounds")

    async def forfeit(self, east, west, _day):
        self.scene("forfeit")
        await self._recorded(f"{west} defeats {east} by fusensho")

    async def _recorded(self, text):
        await self.say(self.their_bot, "match-recording", text)

    async def look_in_the_outbox(self):
        self.befalls = calm
        return text_of(await self.slash(self.server.gyoji, "gyoji outbox"))

    def torikumi(self):
        days = {}
        for line in "\n".join(self.read("torikumi")).splitlines():
            if heading := re.search(r"torikumi: (Day \d+|Playoff)|^(Playoff): ", line):
                bouts = days.setdefault(heading[1] or heading[2], [])
            if pairing := _PAIRING.match(line.removeprefix("Playoff: ")):
                bouts.append(pairing.groups())
        return days
