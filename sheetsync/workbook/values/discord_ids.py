"""A player's ID on Discord. It has more digits than a spreadsheet keeps of a number."""

import re

from sheetsync.league.words import fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

ROUNDED = (
    "has been stored as a number, and a spreadsheet rounds a number to 15 digits. So it matches "
    "nobody on Discord. Format the column as text and paste the ID again, or have the player "
    "claim the rikishi again."
)
_WHOLE = re.compile(r"'?(?:<@!?|@)?([0-9]{15,20})>?")
_SHORTENED = re.compile(r"[0-9][.,]?[0-9]*e\+?1[4-9]")


def parse(value: Value) -> str:
    """Its digits. One that has been rounded comes as `1.23E+17`, so that it stays plain to see."""
    if cells.is_rounded(value):
        return f"{value:.14E}"
    typed = fold(cells.text(value)).replace(" ", "")
    if whole := _WHOLE.fullmatch(typed):
        return whole[1]
    if _SHORTENED.fullmatch(typed):
        return typed.upper()
    raise cells.UnreadableError("the long number that Discord gives with Copy User ID")


def is_rounded(parsed: str) -> bool:
    return "E" in parsed
