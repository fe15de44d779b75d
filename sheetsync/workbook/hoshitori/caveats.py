"""What a basho's hoshitori cannot tell, and what looks amiss where no opponents are named."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from sheetsync.league.bout import PLAYOFF, Bout
from sheetsync.league.problem import Cell
from sheetsync.league.result import Result
from sheetsync.league.rikishi import UNRECORDED
from sheetsync.league.words import counted, day_spans, fold, some
from sheetsync.workbook.hoshitori import layout
from sheetsync.workbook.hoshitori.reading import Hoshitori
from sheetsync.workbook.hoshitori.sources import by_day
from sheetsync.workbook.hoshitori.stars import Mark
from sheetsync.workbook.tabs import history
from sheetsync.workbook.values import cells

NO_DETAILS = (
    "A hoshitori has no rounds, dice, injuries or commentators, so none are counted unless the "
    "bout has a row in Matches too."
)
NO_OPPONENTS = (
    "With no opponent named, a kinboshi cannot be seen, and L counts as a fought loss: put FL for "
    "a loss by forfeit."
)
_FORFEITS_FOR_KYUJO = 6


def of(hoshitori: list[Hoshitori], bouts: Sequence[Bout]) -> Iterator[tuple[Cell, str]]:
    if not (hoshitori and any(bout.is_decided for bout in bouts)):
        return
    tab = Cell(hoshitori[0].grid.name)
    one_sided = [bout for bout in bouts if bout.west.id == UNRECORDED]
    yield tab, f"{NO_DETAILS} {NO_OPPONENTS}" if one_sided else NO_DETAILS

    balance: Counter[int] = Counter()
    for bout in one_sided:
        balance[bout.day] += -1 if bout.winner == UNRECORDED else 1
    if uneven := [day for day, surplus in balance.items() if surplus and day != PLAYOFF]:
        yield (
            tab,
            f"Wins and losses do not add up on {day_spans(uneven)}. That is right only for bouts "
            "against bots, or double forfeits.",
        )
    unfought = {(bout.east.at, bout.day) for bout in one_sided if bout.winner == UNRECORDED}
    days, running = by_day(hoshitori), Counter[str]()
    for day in sorted(days.keys() - {PLAYOFF}):
        for key, entry in days[day].items():
            is_doubtful = entry.star.mark is Mark.LOST and (entry.star.at, day) in unfought
            running[key] = (running[key] + 1) * (is_doubtful and not entry.star.kimarite)
            if running[key] == _FORFEITS_FOR_KYUJO:
                yield (
                    entry.star.at,
                    f"{entry.shikona} has {counted(running[key], 'L')} in a row. If they are "
                    "forfeits, which would be an auto-kyujo, put FL.",
                )


def other_ranks(
    hoshitori: list[Hoshitori], results: Iterable[Result]
) -> Iterator[tuple[Cell, str]]:
    """Warn where the roster's ranks differ from the hoshitori's.

    The roster may have the next basho's ranks already, and this one would be paid by them.
    """
    ours = {fold(each.shikona): each for each in results}
    differing = []
    for row, _ in (rikishi for each in hoshitori for rikishi in each.rikishi):
        with suppress(cells.UnreadableError, KeyError):
            result, rank = ours[fold(cells.text(row.raw(layout.SHIKONA)))], row.raw(history.RANK)
            if row.has(history.RANK) and history.RANK.parse(rank) != result.rank:
                differing.append((row, f"{result.shikona} ({result.rank})"))
    if differing:
        rows, names = zip(*differing, strict=True)
        yield (
            rows[0].at(history.RANK),
            f"The roster has other ranks than this hoshitori for {some(names)}. The roster's are "
            "used, so it needs those that were held in this basho.",
        )
