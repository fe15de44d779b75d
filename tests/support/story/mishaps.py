"""What can befall the bot during one step. Each ends with the trouble over, and the bot running."""

import asyncio
from contextlib import ExitStack, asynccontextmanager
from fnmatch import fnmatch
from functools import partial
from unittest.mock import patch

from simcord.backend.errors import BackendError
from simcord.http import router

from sheetsync.app.bot_file import BotFile
from sheetsync.stores.google.connection import Connection
from sheetsync.stores.xlsx.store import XlsxStore
from tests.support.stand_in.schema import ApiError
from tests.support.stand_in.server import HangUpError

_RECOVERY = 35  # Seconds, in which the bot tries again whatever has failed once.
_NONCE_LIFE = 120  # Discord says "a few minutes".
_CALLS = {"acknowledgement": "POST /interactions/*", "post": "POST /channels/*/messages"}


def _kind_of(method, path):
    return next((k for k, e in _CALLS.items() if fnmatch(f"{method} {path}", e)), "other call")


def keep_posts(monkeypatch):
    """Gives a list of all that is posted. As on Discord, but not simcord, a nonce counts once."""
    posts, taken, dispatch = [], {}, router.dispatch

    def take_once(backend, method, path, **options):
        if _kind_of(method, path) != "post":
            return dispatch(backend, method, path, **options)
        body, now = options["json"], backend.clock.elapsed
        at, message = taken.get(body["enforce_nonce"] and body["nonce"], (None, None))
        if message is None or now - at > _NONCE_LIFE:
            message = dispatch(backend, method, path, **options)
            taken[body["nonce"]] = now, message
            posts.append(message)
        return message

    monkeypatch.setattr(router, "dispatch", take_once)
    return posts


@asynccontextmanager
async def calm(_server):
    yield


class Mishap:
    strikes = 0

    @asynccontextmanager
    async def __call__(self, server):
        before = self.strikes
        with ExitStack() as self._undo:
            self.begin(server)
            yield
        if self.strikes > before:
            await self.recover(server)

    async def recover(self, server):
        await server.env.advance_time(_RECOVERY)

    def wrap(self, owner, name, wrapper):
        """`wrapper(go_on, *arguments)` stands in for it during the step."""
        real = getattr(owner, name)

        def call(*arguments, **options):
            return wrapper(lambda: real(*arguments, **options), *arguments)

        self._undo.enter_context(patch.object(owner, name, call))


class Restart(Mishap):
    def begin(self, _server):
        self.strikes += 1

    async def recover(self, server):
        await server.restart()


class Kill(Restart):
    """The bot dies just after the `nth` deed of that kind, and does nothing more."""

    def __init__(self, kind, nth=1):
        self._kind, self._nth = kind, nth

    def begin(self, server):
        self._left, loop = self._nth, asyncio.get_running_loop()
        # Whatever waits for the outbox must come to its next deed, and die there too.
        self._wake = partial(loop.call_soon_threadsafe, server.bot.outbox._stop_waiting)
        self.wrap(BotFile, "write", lambda go_on, *_: self._do("note", go_on))
        for owner, name in (
            (XlsxStore, "write"),
            (XlsxStore, "write_entries"),
            (Connection, "batch_update"),
        ):
            self.wrap(owner, name, lambda go_on, *_: self._do("write", go_on))
        self.wrap(router, "dispatch", lambda go_on, _, *call: self._do(_kind_of(*call), go_on))

    def _do(self, kind, deed):
        if self._left:
            done = deed()
            if kind != self._kind:
                return done
            self._left -= 1
            if self._left:
                return done
            self.strikes += 1
            self._wake()
        raise asyncio.CancelledError  # Nothing in the bot catches it.


class OpenInExcel(Mishap):
    def begin(self, server):
        marker = server.book.with_name(f"~${server.book.name}")
        marker.touch()
        self._undo.callback(marker.unlink)
        self.strikes += 1


class GoogleDown(Mishap):
    """With `after_a_write`, Google takes a write, and goes down before it has replied."""

    def __init__(self, after_a_write=False):
        self._after_a_write = after_a_write

    @asynccontextmanager
    async def __call__(self, server):
        await server.env.advance_time(_RECOVERY)  # So that the step needs Google, and may use it.
        async with super().__call__(server):
            yield

    def begin(self, server):
        self._is_down = not self._after_a_write
        self.wrap(server.google, "meddle", self._meddle)

    def _meddle(self, serve, call, _):
        if self._is_down:
            self.strikes += 1
            raise ApiError(503, "The service is currently unavailable.")
        reply = serve()
        if call.kind == "write":
            self._is_down = True
            raise HangUpError
        return reply


class DiscordFails(Mishap):
    """It answers those kinds of call with an error. With `but_acts`, it has carried them out."""

    def __init__(self, *kinds, but_acts=False):
        self._kinds, self._acts = kinds, but_acts

    def begin(self, _server):
        self.wrap(router, "dispatch", self._fail)

    def _fail(self, go_on, _backend, method, path):
        if _kind_of(method, path) not in self._kinds:
            return go_on()
        if self._acts:
            go_on()
        self.strikes += 1
        raise BackendError(502, 0, "Bad Gateway")
