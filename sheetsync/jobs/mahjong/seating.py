"""Who sits at a table, and which of them a cell names."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sheetsync.league.directory import Directory
from sheetsync.league.words import did_you_mean, fold, listed
from sheetsync.mahjong.wins import SEATS, Seat
from sheetsync.workbook.reading.table import Row, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import mahjong as tab
from sheetsync.workbook.values import cells

GUEST = "(guest)"


class SeatedPlayer(NamedTuple):
    name: str
    id: str | None  # None for a guest.


class Seating:
    """Any seat stands in for a name that is at fault, since such a row is not played."""

    def __init__(self, start: Row, directory: Directory, known: Sequence[SeatedPlayer]) -> None:
        """`known` are the jungyo's players so far, so that a guest keeps one spelling."""
        self._directory = directory
        spelt = {fold(each.name): each for each in known}
        typed = [self._player(start, name) for name in start[tab.WHO]]
        self.players = [spelt.get(fold(each.name), each) for each in typed]
        self.names = [each.name for each in self.players]
        if len(self.names) != len(SEATS) or len(set(map(fold, self.names))) != len(SEATS):
            start.fault(tab.WHO, "A Start row needs four different players, with commas between.")

    def _player(self, start: Row, typed: str) -> SeatedPlayer:
        if typed.lower().endswith(GUEST):
            return SeatedPlayer(f"{typed[: -len(GUEST)].strip()} {GUEST}", None)
        if not self._directory.find(typed):
            hint = did_you_mean(typed, self._directory.near(typed).names)
            advice = hint or f" For a guest, put {GUEST} after the name."
            start.fault(
                tab.WHO, f"{quoted(typed)} is not a shikona or an ID in the roster.{advice}"
            )
        elif key := start.rikishi(tab.WHO, self._directory, typed):
            return SeatedPlayer(self._directory.name_to_write(key), key)
        return SeatedPlayer(typed, None)

    def find(self, name: str) -> Seat | None:
        for seat, player in enumerate(self.players):
            if fold(player.name) in (fold(name), f"{fold(name)} {GUEST}"):
                return seat
        ids = self._directory.find_all(name)
        found = [seat for seat, player in enumerate(self.players) if player.id in ids]
        return found[0] if len(found) == 1 else None

    def named(self, row: Row, column: Column[Any], name: str) -> Seat:
        seat = self.find(name)
        if seat is None:
            hint = did_you_mean(name, self.names) or f" It has {listed(self.names)}."
            row.fault(column, f"{quoted(name)} is not at this table.{hint}")
        return seat or 0

    def one(self, row: Row, column: Column[Any], wanted: str) -> Seat:
        row.need(column, wanted)
        name = row.read(column, cells.text, "")
        return self.named(row, column, name) if name else 0

    def several(self, row: Row, column: Column[tuple[str, ...]]) -> set[Seat]:
        return {self.named(row, column, name) for name in row[column]}

    def leading(self, row: Row, column: Column[Any], entry: str) -> tuple[Seat, str]:
        """Whom `entry` begins with, and the rest. A shikona may have a space in it, or a number."""
        words = entry.replace(":", " ").split()
        lengths = range(len(words), 0, -1)
        length = next((n for n in lengths if self.find(" ".join(words[:n])) is not None), 1)
        return self.named(row, column, " ".join(words[:length])), " ".join(words[length:])
