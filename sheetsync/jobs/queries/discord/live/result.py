"""The row that a live bout comes to: in Matches, as a slohyo would write it, or in Spars."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from sheetsync.dohyo.contest import contest_of
from sheetsync.dohyo.live import Commentator, LiveBout, Seat
from sheetsync.dohyo.state import BoutState
from sheetsync.jobs.bouts.current_basho import CurrentBasho, read_current_basho, result_cells
from sheetsync.jobs.bouts.slohyo.order import Order, as_written, in_its_row
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.request import Asked, Author, Books, Query
from sheetsync.league.bout import Bout
from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import basho_key
from sheetsync.workbook.grid import Value
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import common, matches, rolls, spars

Cells: TypeAlias = Mapping[str, Value]


@dataclass(frozen=True)
class Result:
    bout: Bout
    row: Cells
    rolls: tuple[Cells, ...] = ()
    are_injuries_rolled: bool = False


@dataclass(frozen=True)
class ResultOf(Query[Result]):
    """It never fails for a fault in the sheet. Then it leaves the injury rolls to `sync`."""

    basho: str
    state: BoutState
    seats: tuple[Seat, Seat]
    commentators: tuple[Commentator, ...]
    by: Author
    dice: str = field(repr=False)

    def answer(self, books: Books) -> Result:
        current = read_current_basho(Planner.of(books, Asked(self.by, self.dice)))
        if current is None or (row := self._row_in(current)) is None:
            bout = contest_of(self.state).bout
            names = Directory(Rikishi(each.rikishi, each.name) for each in self.seats)
            voices = [each.shikona for each in self.commentators]
            return Result(bout, self._cells(bout, names, voices))
        # Someone may have decided the row meanwhile, but this bout takes the place of that one.
        others = tuple(each for each in current.basho.bouts if each is not row)
        current.basho = replace(current.basho, bouts=others)
        order, directory = Order(current, is_live=True), current.directory
        fought = contest_of(self.state, order.decided(row.east.id, row.west.id)).bout
        bout, time = order.decide(in_its_row(fought, row))
        voices = [directory.name_to_write(each) for each in row.commentators]
        voices += (_name_in(directory, each) for each in self.commentators)
        cells = self._cells(as_written(bout), directory, voices)
        cells |= {matches.FOUGHT.name: time} if time else {}
        return Result(bout, cells, rolls_made(current), are_injuries_rolled=True)

    def _row_in(self, current: CurrentBasho) -> Bout | None:
        """None too if the IDs have changed, as a sort does to a roster that has none written."""
        if basho_key(current.basho.name) != basho_key(self.basho) or any(
            current.directory.find(each.name) not in ([], [each.rikishi]) for each in self.seats
        ):
            return None
        own, other = (each.rikishi for each in self.seats)
        theirs = [
            each
            for each in current.basho.bouts_of(own)
            if each.day == self.state.day and each.opponent_of(own) == other
        ]
        return next(
            (each for each in theirs if not each.is_decided), theirs[-1] if theirs else None
        )

    def _cells(self, bout: Bout, names: Directory, voices: list[str]) -> dict[str, Value]:
        cells: dict[Column[Any], Value] = {
            common.BASHO: self.basho,
            matches.DAY: matches.day_cell(bout.day),
            matches.EAST.name: names.name_to_write(bout.east.id),
            matches.WEST.name: names.name_to_write(bout.west.id),
            matches.COMMENTATORS: ", ".join(dict.fromkeys(voices)),
        }
        return _by_name(cells | result_cells(bout, names))


def row_of_spars(bout: LiveBout) -> Cells:
    assert bout.winner
    (east, west), fought = bout.seats, contest_of(bout.state).bout
    cells: dict[Column[Any], Value] = {
        matches.EAST.name: east.name,
        matches.WEST.name: west.name,
        matches.COMMENTATORS: ", ".join(each.shikona for each in bout.commentators),
        spars.WINNER: bout.winner.name,
        spars.KIMARITE: fought.kimarite,
        spars.ROUNDS: fought.rounds,
    }
    return _by_name(cells)


def rolls_made(current: CurrentBasho) -> tuple[Cells, ...]:
    """Rows for Rolls, so that `sync` finds the same dice."""
    basho, made = current.basho.name, current.rows.dice.made
    return tuple(_by_name(rolls.line_for(basho, each, current.directory)) for each in made)


def _name_in(directory: Directory, who: Commentator) -> str:
    is_known = who.rikishi in directory.find(who.shikona)
    return directory.name_to_write(who.rikishi) if is_known else who.shikona


def _by_name(cells: Mapping[Column[Any], Value]) -> dict[str, Value]:
    return {column.name: value for column, value in cells.items() if value != ""}
