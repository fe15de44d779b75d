"""Saving the board to the Banzuke tab, as a run that `undo` can take back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sheetsync.banzuke.board.arrangement import Arrangement
from sheetsync.banzuke.board.board import Board, entries
from sheetsync.banzuke.board.view import findings
from sheetsync.banzuke.draft import Place
from sheetsync.jobs.banzuke.board.opening import BoardOf, Opened
from sheetsync.jobs.banzuke.board.turn import Turn
from sheetsync.jobs.banzuke.job import BanzukePreview
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.row_edits import RowValues, clearing, edit_rows
from sheetsync.league.advice import Advice, NextStep, Option
from sheetsync.league.banzuke_settings import DIVISION_SIZE
from sheetsync.league.problem import Cell
from sheetsync.league.settings import Setting
from sheetsync.league.words import counted, listed, some, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import banzuke, common, settings
from sheetsync.workbook.values import cells

_TAB = Cell(banzuke.TAB.name)


@dataclass(frozen=True)
class BoardPreview(BanzukePreview):
    may_set_sizes: bool = False  # Settings has other sizes for the divisions, and will keep them.


@dataclass(frozen=True)
class SaveBoard(Request[BoardPreview]):
    """Refused if the tab has changed since the work began, until the team chooses what to keep."""

    board: BoardOf
    began: str
    now: str
    sets_sizes: bool = False  # Where Settings has a size for a division, it takes the board's.

    def plan(self, books: Books, asked: Asked) -> BoardPreview:
        planner = Planner.of(books, asked)
        reading = planner.reading
        opened = self.board.open(reading, books)
        if (board := opened.board) is None:
            return planner.refusal(BoardPreview, opened.basho)
        turn = Turn.of(board, opened.directory, self.began, self.now)
        if turn.is_refused:
            reading.problems.error(_TAB, turn.said)
        elif turn.is_behind:
            names = [each.member.shikona for each in turn.differences]
            whom = f", and differs for {some(names)}" if names else ""
            reading.problems.error(
                _TAB,
                f"It has changed since you began{whom}. "
                "Go back to the board, which has your work, and choose what to keep.",
            )
        if reading.problems.has_errors:
            return planner.refusal(BoardPreview, opened.basho)

        for each in findings(board, turn.now):
            reading.problems.warn(_TAB, each.message)
        planner.note(*_notes(opened, board, turn.now))
        places = [
            Place(id, board.members[id].shikona, rank, note or _why(board, turn.now, id))
            for id, (rank, note) in entries(turn.now).items()
        ]
        on = len(turn.now.ranks)
        lines = [] if turn.is_saved else list(_lines(reading, opened, board, turn.now))
        resized = _resized(board, turn.now)
        for setting, size in resized.items():
            was = board.field.settings[setting]
            if self.sets_sizes:
                planner.note(f'Changes "{setting.name}" from {was} to {size}.')
                row = reading.setup.rows[settings.NAMED[squash(setting.name)]]
                lines.append(RowValues(settings.TAB, {settings.VALUE: size}, row))
            else:
                planner.note(f'The next draft goes back to {was} places, by "{setting.name}".')
        preview = BoardPreview(
            reading.name,
            board.basho,
            draft=tuple(places[:on]),
            off=tuple(places[on:]),
            may_set_sizes=bool(resized) and not self.sets_sizes,
        )
        return edit_rows(planner, preview, lines, f"Saved {counted(on, 'rank')} from the board")


def _resized(board: Board, now: Arrangement) -> dict[Setting[int], int]:
    """The sizes that Settings would undo. The lowest division may be short of its own."""
    lowest = next(reversed(now.sizes), None)
    return {
        setting: size
        for division, size in now.sizes.items()
        if (setting := DIVISION_SIZE.get(division)) and (allowed := board.field.settings[setting])
        if size > allowed or (size < allowed and division is not lowest)
    }


def _why(board: Board, now: Arrangement, id: str) -> str:
    drafted = board.drafted.ranks.get(id)
    if drafted == now.ranks.get(id):
        return board.members[id].why
    return f"Arranged on the board. The draft gives {drafted or 'no rank'}."


def _notes(opened: Opened, board: Board, now: Arrangement) -> Iterator[str]:
    if board.is_saved(now):
        yield "The Banzuke tab has all of this already."
        return
    sizes = now.sizes
    yield f"Saves {listed(f'{size} in {division}' for division, size in sizes.items())}."
    new = entries(now)
    if changed := [
        f"{board.members[id].shikona} ({was.rank or 'off'} to {new[id].rank or 'off'})"
        for id, was in board.saved.items()
        if id in new and was.rank != new[id].rank
    ]:
        yield f"Changes what the Banzuke tab has for {some(changed, 12)}."
    if off := [board.members[id].shikona for id in board.drafted.ranks if id not in now.ranks]:
        yield f"Leaves off {some(off)}. Anyone who has a rank now will become Banzukegai."
    ready = NextStep("ready", Option("basho", board.basho))
    if opened.is_readied:
        yield Advice(
            "It has been readied already. For these ranks to count, run ", ready, " again."
        )
    else:
        yield Advice("No rank in the roster changes until you run ", ready, ".")


def _lines(reading: Reading, opened: Opened, board: Board, now: Arrangement) -> Iterator[RowValues]:
    table, wanted = reading.sheet[banzuke.TAB], entries(now)
    rows = list(table.rows_of(board.basho))
    pairs: list[tuple[str | None, Row | None]] = list(zip_longest(wanted, rows))
    if opened.is_readied or any(map(_has_more, rows)):
        # Each keeps their row, as the league's own cells there are about them. After `ready`,
        # names that had changed rows would also be taken for a sort that went wrong.
        named = (row for row in rows if row.has(common.SHIKONA))
        own = {row.rikishi(common.SHIKONA, opened.directory): row for row in named}
        pairs = [(id, own.pop(id, None)) for id in wanted]
        pairs += [(None, row) for row in own.values()]
    for id, row in pairs:
        if id is None:
            assert row
            yield clearing(row)
            continue
        rank, note = wanted[id]
        values: dict[Column[Any], Value] = {}
        if not row:
            values[common.NAMED_BASHO] = board.basho
        if not (row and row.has(banzuke.RANK) and row[banzuke.RANK] == rank):
            values[banzuke.RANK] = str(rank or banzuke.OFF)
        if not (row and opened.directory.find(row[common.SHIKONA]) == [id]):
            values[common.SHIKONA] = board.members[id].name
        if note != (cells.text(row.raw(banzuke.NOTE)) if row else ""):
            values[banzuke.NOTE] = note
        if values:
            yield RowValues(banzuke.TAB, values, row)


def _has_more(row: Row) -> bool:
    """Whether it has a cell in some column of the league's own."""
    grid, ours = row.table.grid, row.table.places.values()
    return any(each != "" for at, each in enumerate(grid.rows[row.number]) if at not in ours)
