"""Connects the bot and keeps it running, until it is told to stop or Discord refuses it."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress

import aiohttp
import discord

from sheetsync.app import FirstLook, League, StoreError, WhatNext, discord_token
from sheetsync.app.bot_status import BotStatus, Pulse
from sheetsync.app.discord_token import Token
from sheetsync.bot.client import Bot
from sheetsync.bot.log import logging_to
from sheetsync.league.advice import Advice, NextStep
from sheetsync.league.problem import NOWHERE, NotFoundError, Problems, WorkbookError
from sheetsync.league.words import listed

_BETWEEN_PULSES = 1  # Seconds.
_UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound)
log = logging.getLogger(__name__)


def run(
    league: League,
    signup: str | None,
    token: Token,
    say: Callable[[str], None],
    until_input_ends: bool,
) -> None:
    """A fault that only a person can mend is a `NotFoundError`; any other is a `StoreError`."""
    _check(league, signup)
    status = BotStatus(league.book)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # It uses no voice.
    with status.as_the_only_bot(token), logging_to(status.log, token):
        try:
            asyncio.run(
                _until_stopped(_serve(league, signup, token, status, say), until_input_ends)
            )
        except Exception as fault:
            plain = _in_plain_words(fault, token)
            log.error("The bot has stopped: %s", fault, exc_info=plain is None)
            # Not `from fault`, as a library's error may hold the request, token and all.
            raise plain or StoreError(
                f"The bot met a fault. {status.log} has the details."
            ) from None
        log.info("The bot has stopped.")


def _check(league: League, signup: str | None) -> None:
    now = league.ask(WhatNext())
    if now.next_job == "adopt":
        problems = Problems()
        problems.error(NOWHERE, Advice(f"{now.state} Run ", NextStep("adopt"), " first."))
        raise WorkbookError(problems)
    if signup:
        league.ask(FirstLook(signup))


async def _until_stopped(serving: Coroutine[None, None, None], until_input_ends: bool) -> None:
    told_to_stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # It has stopped already.
            loop.call_soon_threadsafe(told_to_stop.set)

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, stop)
    if until_input_ends:
        _when_input_ends(stop)
    await _until_one_ends(serving, told_to_stop.wait())


async def _until_one_ends(*work: Coroutine[None, None, object]) -> None:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in ended:
        task.result()


def _when_input_ends(stop: Callable[[], None]) -> None:
    """The console holds the other end, which closes however the console ends."""
    pipe = os.dup(0)
    # On Windows, loading a library can hang for as long as the standard input is being read.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        stop()

    threading.Thread(target=wait, daemon=True).start()


async def _serve(
    league: League, signup: str | None, token: Token, status: BotStatus, say: Callable[[str], None]
) -> None:
    async with Bot(league, signup) as bot:
        await bot.login(token.secret)
        assert bot.application_id
        say(f"To add the bot to your server, open {discord_token.invite_link(bot.application_id)}")
        say("Leave this window open while the bot is needed. Ctrl+C stops it.")
        with suppress(discord.PrivilegedIntentsRequired):
            return await _until_one_ends(_connect(bot), _report(bot, status))
    log.warning("Message Content Intent is off, so the bot cannot read another bot's results.")
    async with Bot(league, signup, reads_messages=False) as bot:
        await bot.login(token.secret)
        return await _until_one_ends(_connect(bot), _report(bot, status))


async def _connect(bot: Bot) -> None:
    try:
        await bot.connect()
    except AttributeError as fault:
        # If its first connection fails, discord.py trips over the socket that it does not have.
        raise (fault.__context__ if bot.ws is None else None) or fault from None


async def _report(bot: Bot, status: BotStatus) -> None:
    was = Pulse()
    while True:
        await asyncio.sleep(_BETWEEN_PULSES)
        if not bot.is_ready():
            continue
        servers = tuple(each.name for each in bot.guilds)
        trouble = str(bot.outbox.trouble or bot.reader.trouble)
        now = Pulse(str(bot.user), bot.ws.open, servers, trouble)
        if now != was and await asyncio.to_thread(status.report, now):
            if now.is_connected and not was.is_connected:
                log.info("%s is running, in %s.", now.name, listed(servers) or "no server yet")
            was = now


def _in_plain_words(fault: Exception, token: Token) -> Exception | None:
    is_refused = isinstance(fault, discord.ConnectionClosed) and fault.code == 4004
    if is_refused or isinstance(fault, discord.LoginFailure):
        return NotFoundError(
            f"Discord refused the token in {token.source}. It may have been reset since. "
            f"{discord_token.NEW_TOKEN} Then give sheetsync the new one."
        )
    if isinstance(fault, _UNREACHABLE):
        return StoreError(
            "Discord cannot be reached. Check this computer's internet connection, and start the "
            "bot again. Whatever is in its outbox is kept."
        )
    return fault if isinstance(fault, StoreError) else None
