"""All that the bot must remember through a restart: read from memory, and written to its file."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from sheetsync.app.bot_file import BotFile, Record
from sheetsync.bot.registry import Registered

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Change:
    drawer: "Drawer[Any]"
    key: str
    value: Any  # None drops it.


class Drawer(Registered, Generic[T]):
    """Frozen records of one type, by key. A type may later gain only fields with defaults."""

    def __init__(self, name: str, holds: type[T]) -> None:
        super().__init__(name)
        self.holds = holds

    def put(self, key: str, value: T) -> Change:
        return Change(self, key, value)

    def drop(self, key: str) -> Change:
        return Change(self, key, None)


class Cabinet:
    def __init__(self, file: BotFile) -> None:
        self._file = file
        self._drawers: dict[Drawer[Any], dict[str, Any]] = defaultdict(dict)
        self._writing = asyncio.Lock()  # It is fair, so changes reach the file in their order.
        # For each `keep`: its records for the file, and each change paired with its reverse.
        self._unwritten: list[tuple[Sequence[Record], list[tuple[Change, Change]]]] = []

    async def open(self) -> None:
        self._drawers.clear()
        for name, key, json in await asyncio.to_thread(self._file.read):
            try:
                drawer = Drawer.named[name]
                self._drawers[drawer][key] = msgspec.json.decode(json, type=drawer.holds)
            except (KeyError, msgspec.DecodeError):
                log.warning("A record in %s is from another version, and is left alone.", name)

    def __getitem__(self, drawer: Drawer[T]) -> Mapping[str, T]:
        """The oldest first."""
        return self._drawers[drawer]

    async def keep(self, *changes: Change) -> None:
        """Stores all of them or none.

        Memory changes before the first `await`, so a check made just before the call still holds.
        """
        records = [
            (e.drawer.name, e.key, None if e.value is None else msgspec.json.encode(e.value))
            for e in changes
        ]
        if not self._unwritten:
            self._next_write = asyncio.create_task(self._write())
        self._unwritten.append((records, [(each, self._change(each)) for each in changes]))
        await asyncio.shield(self._next_write)

    async def _write(self) -> None:
        """Writes all waiting changes in one transaction. If that fails, memory is put back."""
        async with self._writing:
            kept, self._unwritten = self._unwritten, []
            try:
                await asyncio.to_thread(self._file.write, [e for each, _ in kept for e in each])
            except Exception:
                for made, back in reversed([e for _, each in kept for e in each]):
                    if self._drawers[made.drawer].get(made.key) is made.value:
                        self._change(back)
                raise

    def _change(self, change: Change) -> Change:
        """Gives the change that would take it back."""
        held = self._drawers[change.drawer]
        was = held.get(change.key)
        if change.value is None:
            held.pop(change.key, None)
        else:
            held[change.key] = change.value
        return Change(change.drawer, change.key, was)
