"""What players and gyoji do to claim, sign up and ask, on a `Server`."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

from sheetsync.app import StoreError
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.discord import answer, labels_of, text_of
from tests.support.sheet import Sheet


def cards(server, channel="general"):
    """The requests there that still have their buttons, oldest first."""
    history = server.channels[channel].history()
    return [each for each in history if not each.flags.ephemeral and "Approve" in labels_of(each)]


async def approve(server, channel="general"):
    """The latest request."""
    return await server.gyoji.click(cards(server, channel)[-1], label="Approve")


async def claim(server, member, shikona, channel="general"):
    """`channel` is where the gyoji get it."""
    await server.slash(member, "claim", shikona=shikona)
    return await approve(server, channel)


async def press(member, message, *labels):
    for label in labels:
        message = answer(await member.click(message, label=label))
    return message


async def sign_up(server, member, *labels, **options):
    """Presses those buttons, has the bot spend whatever is left, and sends the answer."""
    planner = await press(member, answer(await server.slash(member, "signup", **options)), *labels)
    if "Send" not in labels_of(planner):
        planner = await press(member, planner, "Finish it for me")
    return text_of(await member.click(planner, label="Send"))


async def request(server, member, kind, **options):
    """Gives what the player saw before they asked."""
    offer = answer(await server.slash(member, f"request {kind}", **options))
    seen = text_of(offer)
    await member.click(offer, label="Ask the gyoji")
    return seen


def between_basho(**aoi):
    """Haru 2025 is still to be readied. Aoi has 6 TP, fatigue, momentum and money."""
    sheet = Sheet(days=15, format=2)
    sheet.begin("Haru 2025")
    stats = {"power": 8, "tp": 6, "tp_spent": 20, "fatigue": 36, "momentum": 1, "kensho": 30000}
    sheet.rikishi("Aoi", "M1e", **{"heya": "Inazuma", "highest_rank": "M1e", **stats, **aoi})
    return sheet.rikishi("Beni", "J2e", heya="Takasago", tp=2)


async def at_once(server, label, *clicks):
    """Each (member, message) is clicked and held at the gate, and then all are let in together."""
    opened, membership = asyncio.Event(), server.bot.reader.membership

    async def held(*how):
        await server.env.external_wait(opened.wait(), reason="the other clicks")
        return await membership(*how)

    with patch.object(server.bot.reader, "membership", held):
        for member, message in clicks:
            await member.click(message, label=label)
        opened.set()
        await server.env.settle()


@contextmanager
def open_in_excel():
    with patch.object(XlsxStore, "write_entries", side_effect=StoreError("It is open in Excel.")):
        yield
