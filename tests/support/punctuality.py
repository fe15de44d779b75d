"""Holds the bot to Discord's time limits, which a simulated clock would let it break unseen.

It goes by order and by thread, and times nothing, so a busy machine cannot make it fail.
"""

import io
import sqlite3
import threading
import time
from contextvars import ContextVar
from functools import wraps
from inspect import isfunction

from simcord._runtime import _BOT_SCOPE
from simcord.backend import Backend
from simcord.http import router

from sheetsync.app import League
from sheetsync.stores.google.store import GoogleStore
from sheetsync.stores.xlsx.store import XlsxStore

TOKEN_LIFE = 15 * 60  # Seconds.
# Tasks and threads inherit it, so it names the interaction that any piece of work comes from.
_CAUSE = ContextVar("cause", default=None)


def watch(monkeypatch):
    """Gives a list, which gains a line for each thing that the bot should not have done."""
    breaches = []
    _watch_discord(monkeypatch, breaches)
    for owner in (League, XlsxStore, GoogleStore):
        for name, value in list(vars(owner).items()):
            if isfunction(value) and not name.startswith("_"):
                monkeypatch.setattr(owner, name, _watched(owner, name, breaches, True))
    for owner, name in ((sqlite3, "connect"), (io, "open"), (time, "sleep")):
        monkeypatch.setattr(owner, name, _watched(owner, name, breaches, False))
    return breaches


def _watched(owner, name, breaches, is_the_workbook):
    function, what = getattr(owner, name), f"{owner.__name__}.{name}"
    loop_thread = threading.current_thread()

    @wraps(function)
    def call(*arguments, **options):
        if _BOT_SCOPE.get():
            if threading.current_thread() is loop_thread:
                breaches.append(f"{what} blocked the event loop")
            if is_the_workbook and (cause := _CAUSE.get()) and not cause.responded:
                breaches.append(f"{what} came before the acknowledgement")
        return function(*arguments, **options)

    return call


def _watch_discord(monkeypatch, breaches):
    born, emit, dispatch = {}, Backend.emit, router.dispatch

    def emit_with_cause(backend, event, payload):
        cause = backend.interactions[int(payload["id"])] if event == "INTERACTION_CREATE" else None
        if cause:
            born[cause.token] = backend.clock.elapsed
        before = _CAUSE.set(cause)
        try:
            emit(backend, event, payload)
        finally:
            _CAUSE.reset(before)

    def dispatch_in_time(backend, method, path, **options):
        for token in born.keys() & path.split("/"):
            if backend.clock.elapsed - born[token] >= TOKEN_LIFE:
                breaches.append("an interaction's token was used after 15 minutes")
        return dispatch(backend, method, path, **options)

    monkeypatch.setattr(Backend, "emit", emit_with_cause)
    monkeypatch.setattr(router, "dispatch", dispatch_in_time)
