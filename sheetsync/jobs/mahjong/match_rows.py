"""Plays one match from its rows of the Mahjong tab, and reports each fault at its cell."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sheetsync.jobs.mahjong.seating import Seating
from sheetsync.league.words import fold
from sheetsync.mahjong import bloodshed
from sheetsync.mahjong.bloodshed import Kan
from sheetsync.mahjong.faults import ImpossibleError, Part
from sheetsync.mahjong.match import Match
from sheetsync.mahjong.modes import BLOODSHED
from sheetsync.mahjong.pond import bonuses, read_pond
from sheetsync.mahjong.spelling import words_in
from sheetsync.mahjong.tiles import read_hand, read_tiles, read_win_tile
from sheetsync.mahjong.wins import IN_RIICHI, YAKUMAN_HAN, Flag, Seat, Value, Win, read_flags
from sheetsync.workbook.reading.table import Row, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import mahjong as tab
from sheetsync.workbook.tabs.mahjong import TableEvent
from sheetsync.workbook.values import cells

# Each part of the score keeper's record is named after its column.
_COLUMNS: dict[Part, Column[Any]] = {part: getattr(tab, part.name) for part in Part}
_KANS = {
    TableEvent.KAN: Kan.CALLED,
    TableEvent.ANKAN: Kan.CONCEALED,
    TableEvent.ADDED_KAN: Kan.ADDED,
    TableEvent.LATE_KAN: Kan.LATE,
}
_EVERYONE = ("all", "everyone")
_ON_ANY_ROW = (tab.JUNGYO, tab.TABLE, tab.ROUND, tab.EVENT, tab.MODE, tab.NOTE)
_OF_A_WIN = (
    *(tab.WHO, tab.HAN, tab.FU, tab.RIICHI, tab.WAREME, tab.HAND, tab.WIN_TILE),
    *(tab.FLAGS, tab.DORA, tab.URA_DORA, tab.POND),
)
_READ_ON: dict[TableEvent, tuple[Column[Any], ...]] = {
    TableEvent.START: (tab.WHO,),
    TableEvent.TSUMO: _OF_A_WIN,
    TableEvent.RON: (*_OF_A_WIN, tab.FROM),
    TableEvent.KAN: (tab.WHO, tab.FROM, tab.RIICHI),
    **dict.fromkeys(
        (TableEvent.ANKAN, TableEvent.ADDED_KAN, TableEvent.LATE_KAN), (tab.WHO, tab.RIICHI)
    ),
    TableEvent.DRAW: (tab.RIICHI, tab.READY, tab.PIED, tab.WAREME),
    TableEvent.ABORT: (tab.RIICHI, tab.WAREME),
    TableEvent.PAYMENT: (tab.WHO, tab.FROM, tab.POINTS),
    TableEvent.END: (),
}


@contextmanager
def blaming(row: Row) -> Iterator[None]:
    try:
        yield
    except ImpossibleError as fault:
        row.fault(_COLUMNS[fault.part], str(fault))


def refuse_strays(row: Row, event: TableEvent) -> None:
    """Report each filled cell that this event does not use, since it or the Event is a mistake."""
    for column in tab.TAB.columns:
        if row.has(column) and column not in (*_ON_ANY_ROW, *_READ_ON[event]):
            row.fault(column, f"{event} rows have no {column.name}. Clear it, or change the Event.")


class MatchRows:
    """Plays rows into a match.

    After a fault the scores are unknown, so later rows are only read.
    """

    def __init__(self, match: Match, seating: Seating) -> None:
        self.match, self._seating = match, seating
        self._is_sound = True
        self._above: Row | None = None

    def play(self, rows: Sequence[Row]) -> None:
        for row, *also in _with_their_also_rons(rows):
            event = row[tab.EVENT]
            row.need(tab.EVENT, "what happened, such as Ron or Draw")
            if event is TableEvent.ALSO_RON:
                row.fault(tab.EVENT, "Also ron goes straight below the Ron on the same discard.")
            elif event is not None:
                for each in (row, *also):
                    refuse_strays(each, event)
                    with blaming(each):
                        self._begin(each, event)
                with blaming(row):
                    self._play(event, row, also)
            self._can_play(row, *also)
            self._above = row

    def _can_play(self, *rows: Row) -> bool:
        self._is_sound = self._is_sound and not any(row.faulty for row in rows)
        return self._is_sound

    def _begin(self, row: Row, event: TableEvent) -> None:
        sticks, round_ = self._seating.several(row, tab.RIICHI), row[tab.ROUND]
        if self._can_play(row) and event not in (TableEvent.END, TableEvent.PAYMENT):
            if round_:
                self.match.check_round(*round_)
            self.match.declare_riichi(sticks)

    def _play(self, event: TableEvent, row: Row, also: Sequence[Row]) -> None:
        if event in (TableEvent.RON, TableEvent.TSUMO):
            self._win(row, also)
        elif event is TableEvent.DRAW:
            self._draw(row)
        elif event in _KANS:
            who = self._seating.one(row, tab.WHO, "who made the kan")
            wanted = "whose discard it was; other kans are Ankan, Added kan and Late kan"
            discarder = (
                self._seating.one(row, tab.FROM, wanted) if event is TableEvent.KAN else None
            )
            if self._can_play(row):
                self.match.kan(_KANS[event], who, discarder)
        elif event is TableEvent.PAYMENT:
            row.need(tab.POINTS, "how much is paid")
            payer, payee = (
                self._seating.one(row, tab.FROM, "who pays"),
                self._seating.one(row, tab.WHO, "who is paid"),
            )
            if (points := row[tab.POINTS]) and self._can_play(row):
                self.match.pay(payer, payee, points)
        elif event is TableEvent.ABORT and self._can_play(row):
            self.match.abort()
        elif event is TableEvent.END and self._can_play(row):
            self.match.end()

    def _win(self, first: Row, also: Sequence[Row]) -> None:
        wins: list[Win] = []
        for row in (first, *also):
            with blaming(row):
                wins.append(win := self._read_win(row, first))
                self._refuse_a_vague_limit(row, win)
                if self._can_play(row):
                    self.match.declare_riichi([win.winner] if win.flags & IN_RIICHI else [])
                    self.match.score(win)
                    if self.match.mode is BLOODSHED:
                        self._warn_of_kans(row, win)
        with blaming((first, *also)[-1]):
            if self._can_play(first, *also):
                self.match.win(*wins)

    def _read_win(self, row: Row, first: Row) -> Win:
        def given(column: Column[Any]) -> Row:
            """The row to read `column` from. An Also ron may leave shared cells to the first."""
            return row if row.has(column) else first

        def seat(column: Column[Any], wanted: str) -> Seat:
            return self._seating.one(given(column), column, wanted)

        winner, flags = self._seating.one(row, tab.WHO, "the winner"), read_flags(row[tab.FLAGS])
        is_in_riichi = winner in self.match.in_riichi or flags & IN_RIICHI
        han, yakuman = row[tab.HAN]
        return Win(
            winner,
            seat(tab.FROM, "whose discard it was") if first[tab.EVENT] is TableEvent.RON else None,
            read_hand(row[tab.HAND]) if row.has(tab.HAND) else None,
            read_win_tile(given(tab.WIN_TILE)[tab.WIN_TILE]),
            Value(han or yakuman * YAKUMAN_HAN, row[tab.FU], yakuman) if han or yakuman else None,
            flags,
            read_tiles(given(tab.DORA)[tab.DORA], Part.DORA),
            read_tiles((given(tab.URA_DORA) if is_in_riichi else row)[tab.URA_DORA], Part.URA_DORA),
            wareme=seat(tab.WAREME, "a player") if given(tab.WAREME).has(tab.WAREME) else None,
            pond=read_pond(row[tab.POND]),
        )

    def _refuse_a_vague_limit(self, row: Row, win: Win) -> None:
        """Refuse a named limit where the exact han are needed: a haneman may be 6 or 7."""
        if not win.stated or re.match("[0-9]", cells.text(row.raw(tab.HAN))):
            return
        if self.match.mode is BLOODSHED:
            raise ImpossibleError(Part.HAN, f"{BLOODSHED} has no named limits. Put the han.")
        if bonuses(win.pond) and not win.stated.yakuman:
            raise ImpossibleError(Part.HAN, "Put the han as a number, since the pond adds to it.")

    def _warn_of_kans(self, row: Row, win: Win) -> None:
        warn, above, kans_by = row.table.problems.warn, self._above, self.match.kans_by
        if win.hand and sum(meld.is_kan for meld in win.hand.melds) > kans_by.count(win.winner):
            warn(
                row.at(tab.HAND),
                "This hand has a kan that has no row of its own, so nobody paid for the kan.",
            )
        if (
            Flag.ROBBED_KAN in win.flags
            and above
            and above[tab.EVENT] is TableEvent.ADDED_KAN
            and kans_by[-1:] == [win.discarder]
        ):
            warn(
                above.at(tab.EVENT),
                "If this is the kan that was robbed, put Late kan, which earns nothing.",
            )

    def _draw(self, row: Row) -> None:
        entries = row[tab.READY]
        if (
            len(entries) == 1
            and fold(entries[0]) in _EVERYONE
            and self._seating.find(entries[0]) is None
        ):
            entries = tuple(self.match.players[seat] for seat in self.match.round.still_in)
        ready = dict(self._ready(row, entry) for entry in entries)
        if len(ready) < len(entries) and not row.faulty:
            row.fault(tab.READY, "Someone is named twice.")
        pied = self._seating.several(row, tab.PIED)
        if self._can_play(row):
            self.match.draw(ready, pied)

    def _ready(self, row: Row, entry: str) -> tuple[Seat, int]:
        if self.match.mode is not BLOODSHED:
            return self._seating.named(row, tab.READY, entry), 0
        seat, rest = self._seating.leading(row, tab.READY, entry)
        worth = fold(rest).strip("()=- ")
        try:
            if han := re.fullmatch(r"([1-9]) ?(han)?", worth):
                return seat, min(bloodshed.CAP, int(han[1]))
            if any(re.fullmatch("[0-9]+[mps]", word) for word in words_in(worth)):
                return seat, bloodshed.waiting_han(read_hand(worth))
        except ImpossibleError as fault:
            row.fault(tab.READY, str(fault))
        if not row.faulty:
            row.fault(
                tab.READY,
                f"{quoted(entry)} should be a name and then the han of the best wait, as in "
                f'"{self.match.players[seat]} 2", or the 13 tiles.',
            )
        return seat, 0


def _with_their_also_rons(rows: Sequence[Row]) -> list[list[Row]]:
    groups: list[list[Row]] = []
    for row in rows:
        if (
            row[tab.EVENT] is TableEvent.ALSO_RON
            and groups
            and groups[-1][0][tab.EVENT] is TableEvent.RON
        ):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups
