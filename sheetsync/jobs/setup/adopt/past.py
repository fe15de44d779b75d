"""History for the basho that a league fought before it moved in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sheetsync.jobs.core.past import directory_today
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.row_edits import RowValues, draft_lines
from sheetsync.league import settings as s
from sheetsync.league.directory import Directory
from sheetsync.league.moves import FUSENPAI
from sheetsync.league.problem import NOWHERE, Cell
from sheetsync.league.rank import Rank
from sheetsync.league.result import Participation, Result
from sheetsync.league.rikishi import RULEBOOK_BOTS, UNRECORDED
from sheetsync.league.words import basho_key, fold, some
from sheetsync.workbook.hoshitori import layout, sources
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import banzuke, common, history, matches
from sheetsync.workbook.values import cells


def ranks_in(reading: Reading, basho: str) -> dict[str, tuple[Rank | None, str]]:
    """Rank and heya by shikona, from that basho's hoshitori and the Banzuke tab."""
    found: dict[str, tuple[Rank | None, str]] = {}
    for hoshitori in sources.of_basho(reading.sheet.hoshitori, basho):
        for row in _quietly(row for row, _ in hoshitori.rikishi):
            found[row[layout.SHIKONA]] = row[history.RANK], row[history.HEYA]
    for row in _quietly(reading.sheet[banzuke.TAB].rows_of(basho)):
        if row.has(common.SHIKONA):
            found[row[common.SHIKONA]] = (
                row[banzuke.RANK],
                found.get(row[common.SHIKONA], (None, ""))[1],
            )
    return found


def _quietly(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        row.report = lambda _at, _message: None
        yield row


def results_of(
    reading: Reading, basho: str, rows: Iterable[Row], directory: Directory
) -> list[Result]:
    """Each rikishi's result in `basho`, or none at all if any bout cannot be read."""
    faults: list[tuple[Cell, str]] = []
    wins, bouts, spelt = Counter[str](), Counter[str](), dict[str, str]()
    for row in filter(matches.is_decided, rows):
        row.report = lambda at, message: faults.append((at, message))
        day, pair, winner = row[matches.DAY], matches.pair_in(row), matches.winner_in(row)
        if winner not in pair and row[matches.KIMARITE] != FUSENPAI:
            row.fault(matches.WINNER, "The winner is neither East nor West.")
        if day:
            wins[winner] += 1
            bouts.update(pair)
            names = (cells.text(row.raw(side.name)) for side in (matches.EAST, matches.WEST))
            spelt |= zip(pair, names, strict=True)
    for at, message in faults[:1]:
        reading.problems.warn(at, f"{message} Until then, {basho} is left out of History.")
        return []

    ranks = ranks_in(reading, basho)
    spelt |= {fold(name): name for name in ranks}
    days, results = reading.setup.settings[s.DAYS], []
    for key, shikona in spelt.items():
        found = directory.find(shikona)
        who = found[0] if len(found) == 1 else ""
        if who in (*RULEBOOK_BOTS, UNRECORDED) or (
            who in reading.roster and reading.roster[who].is_bot
        ):
            continue
        rank, heya = ranks.get(shikona, (None, ""))
        if not (found or rank or bouts[key]):  # A legend under the hoshitori, say.
            continue
        absences = max(0, days - bouts[key])
        record = wins[key], bouts[key] - wins[key], absences
        results.append(
            Result(who, shikona, heya, rank, *record, _participation(bouts[key], absences))
        )
    return _by_rank(results)


def _with_roster_ranks(reading: Reading, basho: str, results: list[Result]) -> list[Result]:
    """The league has not gone on to another basho, so its roster should have this one's ranks."""
    ranks = {each.id: each.rank for each in reading.roster.values() if each.rank}
    if ranks.keys() & {each.id for each in results}:
        reading.problems.warn(
            NOWHERE,
            f"Uses the roster's ranks as the ranks of {basho}. If the roster already has the "
            "next basho's ranks, correct the old ones in History.",
        )
    return _by_rank(replace(each, rank=ranks.get(each.id)) for each in results)


def _by_rank(results: Iterable[Result]) -> list[Result]:
    return sorted(
        results, key=lambda each: (each.rank is None, each.rank.order if each.rank else ())
    )


def _participation(bouts: int, absences: int) -> Participation:
    if not absences:
        return Participation.FULL
    return Participation.MID_KYUJO if bouts else Participation.KYUJO


def draft_history(
    planner: Planner, done: list[str], fought: dict[str, list[Row]], current: str
) -> dict[str, list[tuple[Rank, str]]]:
    """Add the basho in `done` to History. Returns each rank held, with its basho, by ID."""
    reading = planner.reading
    table, directory = reading.sheet[history.TAB], directory_today(reading)
    played = {
        name: list(history.read(table.rows_of(name), directory)) for name in table.basho_names
    }
    known = set(map(basho_key, played))
    # History goes oldest first, so none can be added before one that it has.
    start = max((n + 1 for n, name in enumerate(done) if basho_key(name) in known), default=0)
    added = {name: results_of(reading, name, fought[name], directory) for name in done[start:]}
    if current in added and not any(each.rank for each in added[current]):
        added[current] = _with_roster_ranks(reading, current, added[current])
    for name, results in added.items():
        draft_lines(
            planner, (RowValues(history.TAB, history.line_for(name, each)) for each in results)
        )
    if written := [name for name, results in added.items() if results]:
        planner.note(f"Writes the History of {some(written, 4)}, with no prizes.")
    if unranked := [name for name in written if not any(each.rank for each in added[name])]:
        reading.problems.warn(
            NOWHERE,
            f"No ranks were found for {some(unranked, 4)}. `banzuke` and the report will pass over "
            "them until History has their ranks.",
        )
    ranks: dict[str, list[tuple[Rank, str]]] = {}
    for name, results in (played | added).items():
        for result in results:
            if result.rank:
                ranks.setdefault(result.id, []).append((result.rank, name))
    return ranks
