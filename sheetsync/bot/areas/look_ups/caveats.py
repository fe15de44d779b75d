"""What a player should know before they trust an answer."""

from collections.abc import Iterable
from dataclasses import replace

from sheetsync.app.discord import CorrectedIn, OverviewOf
from sheetsync.bot.interactions.call import Call
from sheetsync.reports.discord.message import Message

_EARLIER = "The Master Sheet is out of reach, so this is from an earlier reading."
_FAULTY = "The Master Sheet has an error. Something may be missing until a gyoji mends it."


async def waits_for_a_sync(call: Call, *keys: str) -> bool:
    """Whether the roster lacks a result of any of those rikishi, or a correction to one."""
    overview = await call.bot.reader.ask(OverviewOf())
    if overview.unsynced.intersection(keys):
        return True
    return not (await call.bot.reader.ask(CorrectedIn(overview.board.basho))).isdisjoint(keys)


def with_caveats(call: Call, pages: Iterable[Message], has_faults: bool = False) -> list[Message]:
    caveats = (call.bot.reader.trouble and _EARLIER, has_faults and _FAULTY)
    text = "\n".join(f"⚠️ {each}" for each in caveats if each)
    return [replace(each, text=text) for each in pages]
