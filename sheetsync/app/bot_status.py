"""A bot's status as the console sees it: whether it runs, its troubles, and its outbox."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import filelock
import msgspec

from sheetsync.app.bot_file import BotFile
from sheetsync.app.discord_token import Token
from sheetsync.stores import config
from sheetsync.stores.base import StoreError
from sheetsync.stores.opening import Location

# Seconds to wait for the lock, which the console holds for a moment to see if a bot runs.
_PATIENCE = 1
_SAME_LEAGUE = "A bot is running for this league already, in another window or as a service."
_SAME_TOKEN = "A bot with this token is running for another league, and both would answer."


@dataclass(frozen=True)
class Pulse:
    name: str = ""  # The bot's own. Empty until it has first connected.
    is_connected: bool = False
    servers: tuple[str, ...] = ()
    trouble: str = ""  # Why the workbook cannot be read or written.


@dataclass(frozen=True)
class Waiting:
    """As much of an entry in the outbox as anyone may see."""

    what: str


@dataclass(frozen=True)
class Refused:
    parcel: Waiting


class BotStatus:
    def __init__(self, book: Location) -> None:
        self._file = BotFile(book)
        self.log = self._file.path.with_name("bot.log")
        self._lock = self._file.path.with_name("running.lock")
        self._pulse = self._file.path.with_name("pulse.json")

    @contextmanager
    def as_the_only_bot(self, token: Token) -> Iterator[None]:
        """Hold the league's lock.

        Two bots would each answer every command and enter every result.
        """
        digest = hashlib.sha256(token.secret.encode()).hexdigest()[:16]
        with ExitStack() as held:
            held.enter_context(_taken(self._lock, _SAME_LEAGUE))
            held.enter_context(_taken(config.folder() / "bot" / f"{digest}.lock", _SAME_TOKEN))
            self.report(Pulse())
            yield

    def report(self, pulse: Pulse) -> bool:
        """Returns whether it was written.

        On Windows that fails while the last one is being read.
        """
        with suppress(StoreError):
            config.write_privately(
                self._pulse, msgspec.json.encode(pulse, enc_hook=str), "Its state"
            )
            return True
        return False

    def pulse(self) -> Pulse | None:
        """None if no bot runs for this league on this computer."""
        with suppress(OSError):
            if self._lock.exists():
                try:
                    with filelock.FileLock(self._lock, timeout=0):
                        return None
                except filelock.Timeout:
                    return self._last_pulse()
        return None

    def _last_pulse(self) -> Pulse:
        with suppress(OSError, ValueError):
            return msgspec.json.decode(self._pulse.read_bytes(), type=Pulse)
        return Pulse()

    def outbox(self) -> tuple[list[str], list[str]]:
        """What is on its way to the workbook, and what the workbook has refused."""
        records = self._file.read() if self._file.path.exists() else []
        waiting = (json for drawer, _, json in records if drawer == "outbox")
        refused = (json for drawer, _, json in records if drawer == "refused")
        return (
            [msgspec.json.decode(each, type=Waiting).what for each in waiting],
            [msgspec.json.decode(each, type=Refused).parcel.what for each in refused],
        )


def _taken(file: Path, if_held: str) -> AbstractContextManager[object]:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return filelock.FileLock(file).acquire(_PATIENCE)
    except filelock.Timeout:
        raise StoreError(f"{if_held} Stop that one first.") from None
    except OSError as fault:
        raise StoreError(f"The bot cannot write in {file.parent} ({fault.strerror}).") from None
