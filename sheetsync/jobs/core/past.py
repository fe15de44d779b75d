"""The league's past, from History and Matches. A fault in an old row is a warning at most."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from sheetsync.jobs.core.reading import Reading
from sheetsync.league.bout import Bout, Side
from sheetsync.league.calendar import are_dated, distinct, in_order
from sheetsync.league.directory import Directory
from sheetsync.league.result import Result
from sheetsync.league.words import basho_key, fold
from sheetsync.workbook.reading.by_column import by_column
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import common, history, matches, roster


@dataclass(frozen=True)
class Past:
    """Both by basho, oldest first. Someone who has no roster row has their name for an ID."""

    history: dict[str, tuple[Result, ...]]
    bouts: dict[str, tuple[Bout, ...]]


def directory_today(reading: Reading) -> Directory:
    return Directory(
        reading.roster.values(), (each for step in reading.found.steps for each in step.states)
    )


def read_history(reading: Reading, latest: int = 0) -> dict[str, tuple[Result, ...]]:
    """Given `latest`, only that many basho are read, and the older ones have no results."""
    table, directory = by_column(reading.sheet[history.TAB]), directory_today(reading)
    names = _as_played(reading, table.basho_names)
    found: dict[str, tuple[Result, ...]] = dict.fromkeys(names[:-latest], ())
    for basho in names[-latest:]:
        results: dict[str, Result] = {}
        for row in table.rows_of(basho):
            [result] = history.read([row], directory)
            if result.id not in reading.roster:
                result = replace(result, id=_whose(reading, result, directory))
            if result.id in results:
                reading.problems.warn(
                    row.at(common.SHIKONA_THEN),
                    f"{result.shikona} is in {basho} twice. This row is left out.",
                )
            elif result.rank:
                results[result.id] = result
        if results:
            found[basho] = tuple(
                sorted(results.values(), key=lambda each: each.rank.order if each.rank else ())
            )
    return found


def _as_played(reading: Reading, names: list[str]) -> list[str]:
    """Oldest first, though old basho may be pasted in anywhere and a name may have the wrong year.

    Those that sheetsync has synced lately come last. Only a basho that is both lower in the tab
    and later in date goes after them.
    """
    synced = {basho_key(step.basho): place for place, step in enumerate(reading.found.steps)}
    own = sorted((n for n in names if basho_key(n) in synced), key=lambda n: synced[basho_key(n)])
    below = names[names.index(own[-1]) + 1 :] if own else []
    later = [n for n in below if are_dated((own[-1], n)) and in_order((own[-1], n))[-1] == n]
    last = distinct((*own, *in_order(later)))
    return [*(name for name in in_order(names) if name not in last), *last]


def _whose(reading: Reading, result: Result, directory: Directory) -> str:
    """For an ID that the roster lacks. It may be a pasted row's, of someone with no ID yet."""
    for key in directory.find(result.shikona)[:1]:
        if key in reading.entries and not reading.entries[key].row.has(roster.ID):
            return key
    return result.id or result.shikona


def read_past(reading: Reading, current: str, every_bout: bool = True) -> Past:
    """Without `every_bout`, it has only those of the current basho and of the last in History."""
    past, today = read_history(reading), directory_today(reading)
    table = by_column(reading.sheet[matches.TAB]) if every_bout else reading.sheet[matches.TAB]
    wanted = table.basho_names if every_bout else list(past)[-1:]
    ranked = {basho_key(name): results for name, results in past.items()}
    spelt = {basho_key(name): name for name in (current, *table.basho_names, *past)}
    bouts = {}
    for key in dict.fromkeys(map(basho_key, (*wanted, current))):
        held = {fold(each.shikona): each.id for each in ranked.get(key, ())}
        rows = table.rows_of(spelt[key], with_unnamed=key == basho_key(current))
        bouts[spelt[key]] = tuple(_bouts(rows, held, today))
    return Past(past, bouts)


def _bouts(rows: Iterator[Row], held: dict[str, str], today: Directory) -> Iterator[Bout]:
    """Who fought whom, and how it ended. A row that does not tell that much is passed over."""

    @cache
    def side_of(name: str) -> Side:
        return Side(held.get(fold(name)) or next(iter(today.find(name)), name))

    def winner_of(east: str, west: str, name: str) -> str | None:
        """Named by shikona or ID, or as East or West."""
        if (key := side_of(name).id) in (east, west):
            return key
        sides = {"east": east, "west": west, fold(east): east, fold(west): west}
        return sides.get(fold(key)) or sides.get(fold(name))

    for row in rows:
        row.overlook_faults()
        names = row[matches.EAST.name], row[matches.WEST.name]
        day, winner = row[matches.DAY], row[matches.WINNER]
        east, west = map(side_of, names)
        won = winner_of(east.id, west.id, winner) if winner else None
        if day is not None and all(names) and (won or not winner):
            yield Bout(day, east, west, won, row[matches.KIMARITE])
