"""What a player should know before they trust an answer."""

from collections.abc import Iterable
from dataclasses import replace

from sheetsync.bot.call import Call
from sheetsync.reports.discord.message import Message

_EARLIER = "The Master Sheet is out of reach, so this is from an earlier reading."
_FAULTY = "The Master Sheet has an error. Something may be missing until a gyoji mends it."


def with_caveats(call: Call, pages: Iterable[Message], has_faults: bool = False) -> list[Message]:
    caveats = (call.bot.reader.trouble and _EARLIER, has_faults and _FAULTY)
    text = "\n".join(f"⚠️ {each}" for each in caveats if each)
    return [replace(each, text=text) for each in pages]
