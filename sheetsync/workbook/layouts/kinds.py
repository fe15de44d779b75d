"""Our tabs, with the further columns that a league may have and that moving in makes use of."""

from dataclasses import replace

from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import banzuke, common, history, matches, roster
from sheetsync.workbook.values import cells


def _text(name: str, *aliases: str) -> Column[str]:
    return Column(name, cells.text, "", "", aliases=aliases)


DIVISION = _text("Division", "Div")
SIDE = Column(
    "Side",
    cells.one_of(("East", "West"), {"E": "East", "W": "West", "東": "East", "西": "West"}),
    "",
    "",
    aliases=("E/W", "East/West"),
)
RANK_NUMBER = Column("Rank Number", cells.whole(1, 999), 0, "", aliases=("Rank No", "No", "Number"))
OF_A_RANK = (DIVISION, SIDE, RANK_NUMBER)
ROSTER = replace(roster.TAB, columns=(*roster.TAB.columns, *OF_A_RANK))

RESULT = _text("Result", "Outcome", "W/L", "Win/Loss", "Score")
EAST_RESULT = _text("East Result", "East Kimarite", "East Code", "East W/L", "East Score")
WEST_RESULT = _text("West Result", "West Kimarite", "West Code", "West W/L", "West Score")
OPPONENT = _text("Opponent", "Opp", "Against", "Versus")
BOUT = _text("Bout", "Match", "Matchup", "Pairing", "Fight")
BOUTS = replace(
    matches.TAB,
    columns=(
        *matches.TAB.columns,
        *(RESULT, EAST_RESULT, WEST_RESULT, common.SHIKONA, OPPONENT, BOUT),
    ),
)

HISTORY = replace(history.TAB, columns=(*history.TAB.columns, *OF_A_RANK))
BANZUKE = replace(
    banzuke.TAB,
    columns=(common.NAMED_BASHO, common.SHIKONA_THEN, history.RANK, history.HEYA, *OF_A_RANK),
)

HEYA_NAME = replace(_text("Heya"), required=True)
BONUS = Column(
    "Heya Bonus",
    cells.attribute,
    None,
    "",
    aliases=("Bonus", "Boost", "Heya Boost", "Stable Bonus", "Bonus Stat", "Bonus Attribute"),
)
MEMBERS = _text(
    "Members", "Member", "Member 1", "Rikishi 1", "Rikishi", "Roster", "Wrestlers", "Deshi"
)
HEYA = Tab("Heya", "The stables.", (HEYA_NAME, BONUS, MEMBERS), aliases=("Stables", "Heyas"))
