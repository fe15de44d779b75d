"""Columns that several tabs share."""

from dataclasses import replace

from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells

BASHO = Column(
    "Basho",
    cells.text,
    "",
    "The basho, such as Aki 2024. An empty cell means the current basho, and is filled in when "
    "that is settled.",
    width=14,
    is_text=True,
)
NAMED_BASHO = replace(BASHO, note="The basho, such as Aki 2024.", required=True)
SHIKONA = Column(
    "Shikona",
    cells.text,
    "",
    "The rikishi's shikona in that basho, or their ID.",
    required=True,
    aliases=("Rikishi",),
    width=20,
    names_a_rikishi=True,
)
ID = Column("ID", cells.text, "", "The rikishi's ID in the roster.", width=8, is_text=True)
SHIKONA_THEN = Column(
    "Shikona", cells.text, "", "The rikishi's shikona at the time.", required=True, width=20
)

# Named so that no league has such a column already. A row that holds only these counts as empty.
ENTRY_IDS = Column(
    "Sheetsync Entry",
    cells.text,
    "",
    "The ID of each entry made in this row. Leave it, so that none is entered twice.",
    by_tool=True,
    is_text=True,
)
ENTRY_AUTHORS = Column(
    "Sheetsync Author",
    cells.text,
    "",
    "Who made each of those entries, and when.",
    width=34,
    by_tool=True,
    is_text=True,
)
STAMPS = (ENTRY_IDS, ENTRY_AUTHORS)
