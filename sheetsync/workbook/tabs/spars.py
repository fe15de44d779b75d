"""The Spars tab: the log from which Degeiko points are counted."""

from collections.abc import Iterable
from dataclasses import replace

from sheetsync.league.directory import Directory
from sheetsync.league.readying import Spar
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import OURS, Column, Tab
from sheetsync.workbook.tabs import common
from sheetsync.workbook.tabs.matches import COMMENTATORS, EAST, WEST
from sheetsync.workbook.tabs.matches_reading import commentators_in
from sheetsync.workbook.values import cells

BASHO = replace(
    common.BASHO, note="The coming basho. An empty cell is filled in when that basho is readied."
)
# A live spar's result, which no job reads. A league's own Winner column stays its own.
WINNER = Column(f"Winner{OURS}", cells.text, "", "Who won on Discord.", width=22, by_tool=True)
KIMARITE = Column(f"Kimarite{OURS}", cells.text, "", "Its code, as in Matches.", by_tool=True)
ROUNDS = Column(f"Rounds{OURS}", cells.whole(0, 999), 0, "How long the spar took.", by_tool=True)
TAB = Tab(
    "Spars",
    "The Degeiko spars, with a row for each. It does not matter who won. Spars with bots earn no "
    "points.",
    (BASHO, EAST.name, WEST.name, COMMENTATORS),
    stamps=(WINNER, KIMARITE, ROUNDS, *common.STAMPS),
)


def read(rows: Iterable[Row], directory: Directory) -> tuple[Spar, ...]:
    spars = []
    for row in (row for row in rows if row.has(EAST.name) or row.has(WEST.name)):
        east, west = row.rikishi(EAST.name, directory), row.rikishi(WEST.name, directory)
        commentators = commentators_in(row, directory)
        if east and east == west:
            row.fault(WEST.name, f"{directory.shikona(east)} is both East and West.")
        elif east and west:
            spars.append(Spar((east, west), commentators))
    return tuple(spars)
