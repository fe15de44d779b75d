"""Reads the rows of the Matches tab as bouts, in the order that they were fought."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from sheetsync.league import moves
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.bout import PLAYOFF, Bout, Side
from sheetsync.league.directory import Directory
from sheetsync.league.rikishi import UNRECORDED
from sheetsync.league.words import did_you_mean, fold
from sheetsync.workbook.reading.table import Row, quoted
from sheetsync.workbook.tabs.common import ENTRY_IDS
from sheetsync.workbook.tabs.matches import (
    COMMENTATORS,
    DAY,
    EAST,
    FOUGHT,
    KIMARITE,
    ROUNDS,
    WEST,
    WINNER,
    SideColumns,
    is_entered,
)
from sheetsync.workbook.values import cells, times

LIKELY_ROUNDS = 15


def read(
    rows: Iterable[Row],
    directory: Directory,
    bots: set[str],
    days: int,
    date_order: times.DateOrder | None,
) -> tuple[tuple[Bout, ...], datetime | None]:
    """The bouts in the order fought, and the time of the last one if that is known."""
    found = in_row_order(rows, directory, bots, days)
    decided = [(bout, row) for bout, row in found if bout.is_decided]
    undecided = [bout for bout, _ in found if not bout.is_decided]
    moments = {place: moment for place, (_, row) in enumerate(decided) if (moment := row[FOUGHT])}
    if not (moments and goes_by_time([row for _, row in decided])):
        untimed = [row for _, row in decided if not row.has(FOUGHT)]
        if moments and untimed:
            untimed[0].table.problems.warn(
                untimed[0].at(FOUGHT),
                f"{len(untimed)} of {len(decided)} bouts have no Fought time, so all are applied "
                "in row order.",
            )
        return (*(bout for bout, _ in decided), *undecided), None

    def in_order(when: list[datetime]) -> list[int]:
        known = dict(zip(moments, when, strict=True))
        return order_fought([known.get(place) for place in range(len(decided))])

    located = [(moment, decided[place][1].at(FOUGHT)) for place, moment in moments.items()]
    order, when = times.by_time(located, date_order, in_order, decided[0][1].table.problems)
    last = max(when) if len(when) == len(decided) else None
    return (*(decided[place][0] for place in order), *undecided), last


def in_row_order(
    rows: Iterable[Row], directory: Directory, bots: set[str], days: int
) -> list[tuple[Bout, Row]]:
    """Of two bouts that clash, the lower one is at fault."""
    found = [
        (bout, row) for row in rows if is_entered(row) and (bout := _bout(row, directory, days))
    ]
    _refuse_second_bouts(found, directory, bots)
    return found


def goes_by_time(decided: Sequence[Row]) -> bool:
    """If every bout has a time, or an entered one has.

    A basho that was only typed in goes by its rows once a time is missing, and may have been
    synced that way.
    """
    timed = [row for row in decided if row.has(FOUGHT)]
    return bool(timed) and (len(timed) == len(decided) or any(row.has(ENTRY_IDS) for row in timed))


def times_are_overruled(decided: Sequence[Row]) -> bool:
    """The basho goes by its rows, against its times. An entered time would reorder it."""
    if goes_by_time(decided):
        return False
    when = [min(moment.values()) for row in decided if (moment := row[FOUGHT])]
    return when != sorted(when)


def order_fought(when: Sequence[datetime | None]) -> list[int]:
    """The places of bouts, given the time of each in row order.

    One with no time comes just before the earliest of the rows below it. So neither it nor a
    bout that is fought later changes the order of the others.
    """
    keys, earliest = {}, datetime.max
    for place, time in reversed(list(enumerate(when))):
        earliest = min(earliest, time or earliest)
        keys[place] = time or earliest, place
    return sorted(keys, key=keys.__getitem__)


def _bout(row: Row, directory: Directory, days: int) -> Bout | None:
    row.need(DAY, "a day's number, or Playoff")
    day = row[DAY]
    if day is not None and day > days:
        row.fault(DAY, f"Day is {day}, but a basho has {days} days. For a playoff, put Playoff.")
        day = None
    east, west = _read_side(row, EAST, directory), _read_side(row, WEST, directory)
    kimarite, rounds = row[KIMARITE], row[ROUNDS]
    commentators = commentators_in(row, directory)
    if east and west and east.id == west.id:
        row.fault(WEST.name, f"{directory.shikona(east.id)} is both East and West.")
        return None
    if not (east and west):
        return None
    winner = _winner(row, east.id, west.id, directory)
    if row.has(WINNER) and kimarite == moves.FUSENPAI:
        row.fault(
            KIMARITE,
            f"{cells.text(row.raw(KIMARITE))} is a double forfeit, which has no winner. Put F for "
            "a win by forfeit, or clear Winner.",
        )
    elif kimarite not in ("", moves.FUSENPAI):
        row.need(WINNER, f"whoever won by {kimarite}; a double forfeit has the code L")
    _warn_of_oddities(row, kimarite if winner else "", rounds)
    if winner and not (kimarite or rounds):
        _warn_if_unfought(row)
    if day is None:
        return None
    return Bout(day, east, west, winner, kimarite, rounds, commentators)


def _warn_of_oddities(row: Row, kimarite: str, rounds: int) -> None:
    if kimarite and not cells.is_known_kimarite(kimarite):
        hint = did_you_mean(kimarite, (*moves.KIMARITE_NAMES.values(), "Fusen", "Forfeit"))
        row.table.problems.warn(
            row.at(KIMARITE),
            f"{quoted(kimarite)} is not a kimarite that sheetsync knows, so it is paid as a fought "
            f"win. For a win by forfeit, put F.{hint}",
        )
    if rounds > LIKELY_ROUNDS:
        row.table.problems.warn(
            row.at(ROUNDS),
            f"Rounds is {rounds}, but hardly any bout lasts over {LIKELY_ROUNDS}. Each round past "
            "the third costs both rikishi 1 fatigue, so correct it if it is a slip.",
        )


def _warn_if_unfought(row: Row) -> None:
    """A dash for the kimarite, or 0 rounds, may be how a league writes a forfeit."""
    if cells.text(row.raw(KIMARITE)) or row.has(ROUNDS):
        row.table.problems.warn(
            row.at(KIMARITE),
            "This bout has no kimarite and no rounds, but is paid as a fought win. For a win by "
            "forfeit, put F.",
        )


def _read_side(row: Row, columns: SideColumns, directory: Directory) -> Side | None:
    rikishi_id = row.rikishi(columns.name, directory)
    focus_dice, fatigue_dice = row[columns.focus_dice], row[columns.fatigue_dice]
    hurt = row[columns.injuries]
    if rikishi_id is None:
        return None
    return Side(
        rikishi_id,
        focus_dice,
        fatigue_dice,
        injuries=() if isinstance(hurt, int) else hurt,
        injury_rolls=hurt if isinstance(hurt, int) else 0,
        at=row.at(columns.name),
        focus_dice_at=row.at(columns.focus_dice),
        fatigue_dice_at=row.at(columns.fatigue_dice),
    )


def _winner(row: Row, east: str, west: str, directory: Directory) -> str | None:
    typed = row[WINNER]
    if not typed:
        return None
    found = [each for each in directory.find(typed) if each in (east, west)]
    if len(found) == 1:
        return found[0]
    if not found and fold(typed) in ("east", "west"):
        return east if fold(typed) == "east" else west
    pair = directory.shikona(east), directory.shikona(west)
    hint = " Both go by that name, so put the ID." if found else did_you_mean(typed, pair)
    row.fault(WINNER, f"Winner is {quoted(typed)}, but should be {pair[0]} or {pair[1]}.{hint}")
    return None


def commentators_in(row: Row, directory: Directory) -> tuple[str, ...]:
    names = row[COMMENTATORS]
    if len(names) > 1 and directory.find(", ".join(names)):
        names = (", ".join(names),)
    found = (row.rikishi(COMMENTATORS, directory, name) for name in names)
    return tuple(dict.fromkeys(each for each in found if each))


def _refuse_second_bouts(
    found: list[tuple[Bout, Row]], directory: Directory, bots: set[str]
) -> None:
    first: dict[tuple[str, int], Row] = {}
    for bout, row in found:
        for side, columns in zip(bout.sides, (EAST, WEST), strict=True):
            earlier = first.setdefault((side.id, bout.day), row)
            is_limited = bout.day != PLAYOFF and side.id not in bots and side.id != UNRECORDED
            if earlier is not row and is_limited:
                pair = " v ".join(cells.text(earlier.raw(each.name)) for each in (EAST, WEST))
                there = earlier.seen_from(row)
                message = Advice(
                    f"{directory.shikona(side.id)} has a bout on day {bout.day} already",
                    Pointer(f", in {there}", f": {pair}", there.row),
                    ". Correct the day or the name, or remove one ",
                    Pointer("row.", "of the two."),
                )
                row.fault(columns.name, message)
