"""Serves the console to this computer alone."""

import logging
import secrets
import socket
import threading
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from sheetsync.console.application import application
from sheetsync.console.desk import Desk
from sheetsync.console.guard import LONGEST_REQUEST

USUAL_PORT = 8154
_LOOPBACK = "127.0.0.1"


class Console:
    def __init__(self, desk: Desk, port: int | None = None) -> None:
        """With no port it takes the usual one or, if that is taken, any that is free."""
        listener = _listen(port)
        self.port: int = listener.getsockname()[1]
        token = secrets.token_urlsafe(24)
        self.link = f"http://{_LOOPBACK}:{self.port}/?token={token}"
        self._connections: dict[int, socket.socket] = {}
        self._stopped = threading.Lock()
        # A moment later, so that both clicks of a double click get their page.
        desk.on_quit = lambda: threading.Timer(1, self.stop).start()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short wait is no news.
        self._server: Any = create_server(
            application(desk, token, self.port),
            self._connections,
            sockets=[listener],
            threads=8,
            # Above the console's own limit, whose page says what to do.
            max_request_body_size=8 * LONGEST_REQUEST,
        )

    def serve(self) -> None:
        """Until Quit or Ctrl+C."""
        self._server.run()

    def stop(self) -> None:
        if self._stopped.acquire(blocking=False):
            self._server.task_dispatcher.shutdown()
            # If something else wakes the server first, it may have closed the trigger.
            with suppress(OSError):
                self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._connections))


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, USUAL_PORT))
    return socket.create_server((_LOOPBACK, port or 0))
