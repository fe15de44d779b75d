"""The bot's log, on the screen and in a file. The token is taken out of every line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from sheetsync.app.discord_token import Token
from sheetsync.league.limits import MB


class _WithoutToken(logging.Formatter):
    """It works on the finished text, so a library's tracebacks are covered too."""

    def __init__(self, token: Token) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token.secret, "[the token]")


@contextmanager
def logging_to(file: Path, token: Token) -> Iterator[None]:
    in_file = RotatingFileHandler(file, "a", MB, 1, "utf-8", delay=True, errors="replace")
    handlers = (logging.StreamHandler(), in_file)
    logging.getLogger("sheetsync").setLevel(logging.INFO)
    for each in handlers:
        each.setFormatter(_WithoutToken(token))
        logging.root.addHandler(each)
    try:
        yield
    finally:
        for each in handlers:
            logging.root.removeHandler(each)
            each.close()
