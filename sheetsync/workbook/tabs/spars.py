"""The Spars tab: the log from which Degeiko points are counted."""

from collections.abc import Iterable
from dataclasses import replace

from sheetsync.league.directory import Directory
from sheetsync.league.readying import Spar
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.table import Row
from sheetsync.workbook.tabs import common
from sheetsync.workbook.tabs.matches import COMMENTATORS, EAST, WEST, commentators_in

BASHO = replace(
    common.BASHO, note="The coming basho. An empty cell is filled in when that basho is readied."
)
TAB = Tab(
    "Spars",
    "The Degeiko spars, with a row for each. It does not matter who won. Spars with bots earn no "
    "points.",
    (BASHO, EAST.name, WEST.name, COMMENTATORS),
    stamps=common.STAMPS,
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
