"""The rows of a tab as a list shows them, and the names that a form can suggest."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from sheetsync.jobs.banzuke.draft import coming_basho
from sheetsync.jobs.core.past import read_history
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import current_basho, is_settled, known_basho
from sheetsync.jobs.entries.order import ORDERED, tables_of
from sheetsync.jobs.entries.shown_rows import ShownRow, tab_named, text_in
from sheetsync.jobs.forms.fields import Names
from sheetsync.league.problem import NotFoundError, Problems
from sheetsync.league.rikishi import RULEBOOK_BOTS, Rikishi, Status
from sheetsync.league.words import basho_key, fold
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.reading.table import Table
from sheetsync.workbook.tabs import events, mahjong, roster
from sheetsync.workbook.tabs.common import SHIKONA

EVERY_BASHO = "*"
_EARLIER_SHOWN = 40


@dataclass(frozen=True)
class Listed:
    row: ShownRow
    group: str = ""  # Such as its basho, or its division.
    words: str = ""  # To search in.
    rikishi: Rikishi | None = None  # In the roster.
    is_faulty: bool = False  # Then some of that rikishi's values are only defaults.

    @classmethod
    def of(cls, row: Row, group: str, rikishi: Rikishi | None = None) -> "Listed":
        shown = ShownRow.of(row)
        words = fold(" ".join((group, *(text for _, text in shown.values))))
        return cls(shown, group, words, rikishi, row.faulty)


@dataclass(frozen=True)
class Listing:
    rows: tuple[Listed, ...]
    basho_names: tuple[str, ...] = ()  # The latest first.
    is_sound: bool = True  # If not, a fault in its headings hides its rows.

    def matching(self, search: str) -> list[Listed]:
        wanted = fold(search).split()
        return [each for each in self.rows if all(word in each.words for word in wanted)]


@dataclass(frozen=True)
class RowsIn(Query[Listing]):
    """With no `basho`, those of the current one and of any still to come."""

    tab: str
    basho: str = ""

    def answer(self, books: Books) -> Listing:
        reading = Reading.of(books.master())
        table = reading.sheet[tab_named(self.tab)]
        is_sound = all(page.is_sound for page in table.pages if page.exists)
        if table.tab is roster.TAB:
            return Listing(_roster(reading), is_sound=is_sound)
        if table.tab is mahjong.TAB:
            return Listing(_by_table(_rows(table)), is_sound=is_sound)
        if not any(column.name == "Basho" for column in table.tab.columns):
            return Listing(tuple(Listed.of(row, "") for row in _rows(table)), is_sound=is_sound)
        rows = (
            Listed.of(row, name)
            for name in self._basho_shown(reading, table.basho_names)
            for row in reversed([each for page in table.pages for each in page.rows_of(name)])
        )
        return Listing(tuple(rows), tuple(reversed(table.basho_names)), is_sound)

    def _basho_shown(self, reading: Reading, names: list[str]) -> list[str]:
        if self.basho:
            return ["", *reversed(names)] if self.basho == EVERY_BASHO else [self.basho]
        current = current_basho(reading, None)
        known, keys = known_basho(reading, current), list(map(basho_key, names))
        last = max((place for place, key in enumerate(keys) if key in known), default=-1)
        coming = ["", *reversed(names[last + 1 :])]
        return [*coming, current] if is_settled(reading, current) else [current, *coming]


def _rows(table: Table) -> Iterator[Row]:
    """The tab's rows, without those that are read from a hoshitori, which is never written to."""
    return (row for page in table.pages for row in page)


def _roster(reading: Reading) -> tuple[Listed, ...]:
    def order(rikishi: Rikishi) -> tuple[object, ...]:
        rank = rikishi.rank.order if rikishi.rank and rikishi.status is Status.ACTIVE else (99,)
        return rank, list(Status).index(rikishi.status), fold(rikishi.shikona)

    def group(rikishi: Rikishi) -> str:
        is_ranked = rikishi.status is Status.ACTIVE
        return str(rikishi.rank.division if is_ranked and rikishi.rank else rikishi.status)

    entries = sorted(reading.entries.values(), key=lambda each: order(each.rikishi))
    return tuple(Listed.of(each.row, group(each.rikishi), each.rikishi) for each in entries)


def _by_table(rows: Iterable[Row]) -> tuple[Listed, ...]:
    """The latest table first, each in the order of play."""
    tables: dict[str, list[Listed]] = {}
    for row, jungyo, table in tables_of(rows):
        group = ", ".join(filter(None, (jungyo, f"table {table}" if table else "prizes")))
        tables.setdefault(group, []).append(Listed.of(row, group))
    return tuple(each for listed in reversed(tables.values()) for each in listed)


def key_of(row: ShownRow) -> str:
    """Short enough for an address. It finds the row for as long as that holds the same."""
    return f"{row.number}-{zlib.crc32(repr(row.values).encode()):08x}"


@dataclass(frozen=True)
class OpenRow:
    row: ShownRow
    obstacles: Mapping[str, str]  # Why a column may not be written, by its name.
    earlier: tuple[ShownRow, ...] | None  # Those that it might go before, if order matters.

    @classmethod
    def of(cls, row: Row, table: Table) -> "OpenRow":
        found = {str(column.name): row.obstacle(column) for column in row.table.tab.columns}
        obstacles = {name: why for name, why in found.items() if why}
        earlier = tuple(map(ShownRow.of, _earlier(row, table))) if table.tab in ORDERED else None
        return cls(ShownRow.of(row), obstacles, earlier)


def _earlier(row: Row, table: Table) -> list[Row]:
    """At the same mahjong table, or about the same rikishi in what may be the same basho."""
    rows = [e for e in _rows(table) if e.table is row.table and e.number <= row.number]
    if table.tab is mahjong.TAB:
        seats = list(tables_of(rows))
        return [each[0] for each in seats[:-1] if each[1:] == seats[-1][1:]][-_EARLIER_SHOWN:]
    # An event can name a second rikishi in its Value, as Prestige does.
    named = {fold(text_in(row, each)) for each in (SHIKONA, events.VALUE)}
    basho = basho_key(text_in(row, events.BASHO))
    own = (each for each in rows[:-1] if fold(text_in(each, SHIKONA)) in named)
    same = [e for e in own if not basho or basho_key(text_in(e, events.BASHO)) in (basho, "")]
    return same[-_EARLIER_SHOWN:]


@dataclass(frozen=True)
class OneRow(Query[OpenRow]):
    """By its key or, in the roster, by `who`: an ID or a shikona."""

    tab: str
    key: str = ""
    who: str = ""

    def answer(self, books: Books) -> OpenRow:
        table = MasterSheet(books.master().book, Problems())[tab_named(self.tab)]
        if row := next(self._found(table), None):
            return OpenRow.of(row, table)
        raise NotFoundError("That row has been changed or removed. Go back, and find it again.")

    def _found(self, table: Table) -> Iterator[Row]:
        number, _, digest = self.key.partition("-")
        for page in table.pages if number.isdecimal() and len(number) < 9 else ():
            is_there = int(number) < len(page.grid.rows)
            if is_there and key_of(ShownRow.of(row := page.row(int(number)))) == self.key:
                yield row
        for column in (roster.ID, roster.SHIKONA) if self.who else ():
            yield from (row for row in _rows(table) if fold(text_in(row, column)) == fold(self.who))
        yield from (row for row in _rows(table) if digest == key_of(ShownRow.of(row))[-8:])


@dataclass(frozen=True)
class Known:
    names: Mapping[Names, tuple[str, ...]]
    basho: str  # The current one.
    is_settled: bool
    amateurs: tuple[tuple[Rikishi, tuple[str, ...]], ...]  # Each with the events that they await.


@dataclass(frozen=True)
class KnownNames(Query[Known]):
    def answer(self, books: Books) -> Known:
        reading = Reading.of(books.master())
        everyone = sorted(reading.roster.values(), key=lambda each: fold(each.shikona))
        here = [each for each in everyone if each.status is not Status.RETIRED]
        current = current_basho(reading, None)
        coming = coming_basho(reading, read_history(reading))
        played = (step.basho for step in reversed(reading.found.steps))
        names: dict[Names, Iterable[str]] = {
            Names.SHIKONA: (*(each.shikona for each in here), *RULEBOOK_BOTS),
            Names.RETIRED: (each.shikona for each in everyone if each.status is Status.RETIRED),
            Names.HEYA: sorted(each.heya for each in here if each.heya),
            Names.BASHO: (current, coming, *played),
            Names.PERKS: reading.perks,
        }
        unique = {kind: tuple(dict.fromkeys(each)) for kind, each in names.items()}
        amateurs = [each for each in here if each.status is Status.AMATEUR]
        return Known(unique, current, is_settled(reading, current), _awaiting(reading, amateurs))


def _awaiting(
    reading: Reading, amateurs: list[Rikishi]
) -> tuple[tuple[Rikishi, tuple[str, ...]], ...]:
    rows = reading.sheet[events.TAB] if amateurs else ()
    had = {(fold(text_in(row, SHIKONA)), str(row[events.EVENT])) for row in rows}

    def awaited(who: Rikishi) -> Iterator[str]:
        own = {event for name, event in had if name in (fold(who.shikona), fold(who.id))}
        if not (who.maezumo or "Maezumo" in own):
            yield "Maezumo"
        if not (who.gauntlet or own & {"Gauntlet", "Joined"}):
            yield "Gauntlet"

    return tuple((each, tuple(awaited(each))) for each in amateurs)
