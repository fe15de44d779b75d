"""Which results are a slohyo's. Rulebook: a bout that is fought live overrides its slohyo.

The seal keeps what each slohyo decided. A row that a gyoji has corrected since is theirs.
"""

from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.bout import Bout
from sheetsync.league.problem import Cell
from sheetsync.league.words import listed
from sheetsync.replay.seal import SlohyoResult, key_of_bout
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.values import cells

OUTCOME = (matches.WINNER, matches.KIMARITE, matches.ROUNDS)
COLUMNS = (*OUTCOME, *matches.EAST[1:], *matches.WEST[1:])
"""The cells that a slohyo fills, all of which a live result replaces."""


def keep(planner: Planner, basho: str, bout: Bout) -> None:
    key = key_of_bout(basho, bout.day, bout.east.id, bout.west.id)
    planner.sealing.verdicts[key] = SlohyoResult(bout.winner or "", bout.kimarite, bout.rounds)


def of(reading: Reading, basho: str, day: int | None, *ids: str) -> SlohyoResult | None:
    verdicts = reading.witnesses.seal.verdicts
    return None if day is None else verdicts.get(key_of_bout(basho, day, *ids))


def warn_of_replacing(row: Row, live: Cell) -> None:
    had = listed(f"{each.name} {cells.text(row.raw(each))}" for each in COLUMNS if row.has(each))
    row.table.problems.warn(
        row.at(matches.WINNER), f"The live result at {live} replaces the slohyo's, which had {had}."
    )
