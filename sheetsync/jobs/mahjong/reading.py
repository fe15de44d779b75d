"""The Mahjong tab as jungyo, each with its matches played out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from sheetsync.jobs.mahjong.match_rows import MatchRows, blaming, refuse_strays
from sheetsync.jobs.mahjong.seating import SeatedPlayer, Seating
from sheetsync.league.directory import Directory
from sheetsync.league.words import basho_key, did_you_mean, fold, squash
from sheetsync.mahjong.faults import ImpossibleError, Part
from sheetsync.mahjong.match import Match
from sheetsync.mahjong.modes import Mode, read_mode
from sheetsync.mahjong.standings import Standing, standings
from sheetsync.workbook.reading.table import Row, Table, quoted
from sheetsync.workbook.tabs import mahjong as tab
from sheetsync.workbook.tabs.mahjong import TableEvent
from sheetsync.workbook.values import cells

_OF_A_HEADING = (tab.JUNGYO, tab.TABLE, tab.ROUND, tab.NOTE)


@dataclass
class Log:
    """One jungyo's rows. Those of each match begin with its Start row."""

    name: str
    matches: list[tuple[str, list[Row]]] = field(default_factory=list)  # With the table's name.
    prizes: list[Row] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for _, rows in self.matches for row in rows]


@dataclass(frozen=True)
class Jungyo:
    name: str
    matches: dict[str, Match]  # By title, such as Table 1. One with a fault stops short of it.
    standings: tuple[Standing, ...]
    ids: dict[str, str]  # Of each player who is in the roster.
    is_sound: bool

    @property
    def in_play(self) -> list[str]:
        return [title for title, match in self.matches.items() if not match.ending]

    @property
    def is_over(self) -> bool:
        return self.is_sound and not self.in_play


def logs_in(table: Table) -> list[Log]:
    """Group the tab's rows by jungyo and match.

    Only the cells that say where a row belongs are read, so a mistake in an old jungyo stops
    nothing.
    """
    logs: dict[str, Log] = {}
    above, at_table = None, ""
    for row in table:
        name, event = row[tab.JUNGYO], squash(cells.text(row.raw(tab.EVENT)))
        log = logs.setdefault(basho_key(name), Log(name)) if name else above
        is_a_heading = not any(row.has(each) for each in table.places if each not in _OF_A_HEADING)
        if log is None:
            if not is_a_heading:
                row.fault(tab.JUNGYO, "The jungyo needs a name, such as Winter Cup 2025.")
                return []
        elif event == squash(TableEvent.PRIZE):
            log.prizes.append(row)
        else:
            above, at_table = log, row[tab.TABLE] or (at_table if log is above else "")
            if event == squash(TableEvent.START):
                log.matches.append((_title(at_table), [row]))
            elif not is_a_heading:
                _add_to_its_match(row, log, _title(at_table), logs.values())
    return list(logs.values())


def _title(table: str) -> str:
    return f"Table {table or 1}" if len(table) <= 2 else table


def _add_to_its_match(row: Row, log: Log, title: str, logs: Iterable[Log]) -> None:
    for table, rows in reversed(log.matches):
        if fold(table) == fold(title):
            rows.append(row)
            return
    # Whichever jungyo is asked for, this row may be missing from it.
    lack = f"{title} of {quoted(log.name)} has no Start row above this one."
    if log.matches:
        row.fault(tab.TABLE, lack)
    else:
        others = (each.name for each in logs if each is not log)
        row.fault(tab.JUNGYO, lack + did_you_mean(log.name, others))
    log.matches.append((title, [row]))


def play(log: Log, directory: Directory) -> Jungyo:
    matches: dict[str, Match] = {}
    players: list[SeatedPlayer] = []
    played, mode = Counter[str](), None
    for table, (start, *rows) in log.matches:
        if start[tab.EVENT] is not TableEvent.START:
            continue
        refuse_strays(start, TableEvent.START)
        mode, seating = _mode(start, mode), Seating(start, directory, players)
        if mode is None or start.faulty:
            continue
        players += seating.players
        played[fold(table)] += 1
        title = table if played[fold(table)] == 1 else f"{table}, match {played[fold(table)]}"
        matches[title] = Match(mode, seating.names)
        _refuse_other_modes(rows, mode)
        MatchRows(matches[title], seating).play(rows)
    ids = {each.name: each.id for each in players if each.id}
    is_sound = not any(row.faulty for row in log.rows)
    return Jungyo(log.name, matches, standings(matches.values()), ids, is_sound)


def _mode(start: Row, before: Mode | None) -> Mode | None:
    with blaming(start):
        return read_mode(start[tab.MODE]) if start.has(tab.MODE) or not before else before
    return None


def _refuse_other_modes(rows: list[Row], mode: Mode) -> None:
    for row in (row for row in rows if row.has(tab.MODE)):
        with blaming(row):
            if read_mode(row[tab.MODE]) is not mode:
                raise ImpossibleError(Part.MODE, f"This match began as {mode}. Add a Start row.")
