"""The columns of the Matches tab. `matches_reading.py` reads its rows as bouts."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from sheetsync.league import moves
from sheetsync.league.attributes import Injury
from sheetsync.league.bout import PLAYOFF, day_name
from sheetsync.league.directory import Directory
from sheetsync.league.words import fold
from sheetsync.replay.seal import SlohyoResult
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column, ColumnShape, Tab
from sheetsync.workbook.tabs.common import BASHO, SHIKONA, STAMPS
from sheetsync.workbook.values import cells, times


class SideColumns(NamedTuple):
    name: Column[str]
    focus_dice: Column[int]
    fatigue_dice: Column[int]
    injuries: Column[tuple[Injury, ...] | int]


def _side(side: str) -> SideColumns:
    return SideColumns(
        replace(SHIKONA, name=side, aliases=()),
        Column(
            f"{side} Focus Dice",
            cells.whole(0, 99),
            0,
            "How many Focus Dice this rikishi used.",
            aliases=(f"{side} Focus Die",),
        ),
        Column(
            f"{side} Fatigue Dice",
            cells.none_or_one("a bout allows one Fatigue Die"),
            0,
            "1 if this rikishi used a Fatigue Die, which is not allowed below Juryo.",
            aliases=(f"{side} Fatigue Die",),
        ),
        Column(
            f"{side} Injuries",
            cells.injuries,
            0,
            "Each injury as it was rolled, such as Power 2, Spirit 1. Or just a number, to "
            "have sheetsync make that many rolls.",
            aliases=(f"{side} Injury",),
            width=20,
        ),
    )


DAY: Column[int | None] = Column(
    "Day",
    cells.day,
    None,
    "The day's number, or Playoff.",
    required=True,
    choices=(*map(str, range(1, 16)), "Playoff"),
)
EAST, WEST = _side("East"), _side("West")
WINNER = replace(
    SHIKONA,
    name="Winner",
    note="Leave it empty if the bout has not been fought, or if both rikishi forfeit.",
    aliases=(),
)
KIMARITE = Column(
    "Kimarite",
    cells.kimarite,
    "",
    "A code such as Y1, or a name. F is a win by forfeit, and L with no winner is a double "
    "forfeit.",
    width=14,
    choices=(
        *moves.KIMARITE,
        *(moves.CRITICAL_TACHIAI, moves.REVERSAL, moves.FUSENSHO, moves.FUSENPAI),
    ),
)
ROUNDS = Column("Rounds", cells.whole(0, 999), 0, "Each round past the third adds 1 fatigue.")
FOUGHT: Column[times.Moment | None] = Column(
    "Fought",
    times.moment,
    None,
    "When the bout was fought. Bouts apply in this order if every decided bout has a time, and "
    "otherwise in the order of the rows.",
    width=18,
)
COMMENTATORS: Column[tuple[str, ...]] = Column(
    "Commentators", cells.names, (), "Shikona, with commas between.", width=26
)
LOSER = replace(SHIKONA, name="Loser", note="In place of East and West.", aliases=())
TAB = Tab(
    "Matches",
    "The bouts, with a row for each. It can hold any number of basho.",
    (
        *(BASHO, DAY, EAST.name, WEST.name, WINNER, KIMARITE, ROUNDS, FOUGHT),
        *(*EAST[1:], *WEST[1:], COMMENTATORS),
    ),
    aliases=("Bouts", "Match"),
    required=True,
    forms=(
        ColumnShape(EAST.name, (WINNER, LOSER), itemgetter(0)),
        ColumnShape(WEST.name, (LOSER, WINNER), itemgetter(0)),
    ),
    is_divided=True,
    stamps=STAMPS,
)
OTHER_SIDE = dict(zip((*EAST, *WEST), (*WEST, *EAST), strict=True))
OTHER_WORD = {"east": "West", "west": "East"}  # For a Winner that is given as a side.


def day_cell(day: int) -> int | str:
    return day_name(day) if day == PLAYOFF else day


def is_entered(row: Row) -> bool:
    """A row with nothing but its Basho and Day is only laid out for later."""
    return any(row.has(column) for column in TAB.columns if column not in (BASHO, DAY))


def is_decided(row: Row) -> bool:
    return row.has(WINNER) or row.has(KIMARITE)


def day_in(row: Row) -> int | None:
    """This and the next two tell rows apart as they are typed, and report no fault."""
    with suppress(cells.UnreadableError):
        return cells.day(row.raw(DAY))
    return None


def pair_in(row: Row) -> tuple[str, str]:
    return fold(cells.text(row.raw(EAST.name))), fold(cells.text(row.raw(WEST.name)))


def winner_in(row: Row) -> str:
    typed = fold(cells.text(row.raw(WINNER)))
    return dict(zip(("east", "west"), pair_in(row), strict=True)).get(typed, typed)


def result_in(row: Row, directory: Directory) -> SlohyoResult:
    """To compare with what a slohyo decided."""
    rounds = cells.as_shown(row.raw(ROUNDS))
    return SlohyoResult(
        "".join(directory.find(winner_in(row))),
        cells.kimarite(row.raw(KIMARITE)),
        rounds if isinstance(rounds, int) else 0,
    )


def fighters(rows: Iterable[Row], directory: Directory) -> frozenset[str]:
    """Who has a decided bout. Faults are left to `sync`."""
    names = (row.raw(side.name) for row in rows if is_decided(row) for side in (EAST, WEST))
    return frozenset(key for name in names for key in directory.find(cells.text(name)))
