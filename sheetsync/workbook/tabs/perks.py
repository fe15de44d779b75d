"""The Perks tab: the league's own price list."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from sheetsync.league.readying import PERK_REQUIREMENTS, PerkTerms, Requirement
from sheetsync.league.words import squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.values import cells


def _requirement(value: Value) -> Requirement:
    match = re.fullmatch(r"(\D+?) ?(?:[x\u00d7*] ?([0-9]{1,3}))?", cells.text(value))
    try:
        typed = match[1] if match else ""
        return Requirement(
            cells.rank("M" if squash(typed) == "makuuchi" else typed).title,
            int((match and match[2]) or 1),
        )
    except cells.UnreadableError:
        raise cells.UnreadableError(
            'a rank and how often it was held, such as "Komusubi x2"'
        ) from None


CODE = Column(
    "Code",
    cells.text,
    "",
    "The perk's code, as you type it in a Perk event and in the roster.",
    required=True,
    width=14,
)
PRICE: Column[int | None] = Column(
    "Price", cells.whole(), None, "The price, which is paid from the Intai Purse."
)
REQUIRES: Column[Requirement | None] = Column(
    "Requires",
    _requirement,
    None,
    "What the retired rikishi must have reached. Komusubi x2 means two basho at Komusubi or above.",
    width=18,
)
NOTE = Column("Note", cells.text, "", "A note for people. sheetsync does not read it.", width=50)
TAB = Tab(
    "Perks",
    "Perks that a prestige rikishi can buy. Only the rulebook's seven change a roll.",
    (CODE, PRICE, REQUIRES, NOTE),
)


def read(rows: Iterable[Row]) -> dict[str, PerkTerms]:
    """The terms of each perk by code, with the rulebook's seven even if the tab omits them."""
    perks = {str(perk): PerkTerms(None, needed) for perk, needed in PERK_REQUIREMENTS.items()}
    proper, seen = {squash(code): code for code in perks}, set()
    for row in (row for row in rows if row.has(CODE)):
        code = proper.setdefault(squash(row[CODE]), row[CODE])
        if code in seen:
            row.fault(CODE, f"{code} is listed twice. Keep one.")
        seen.add(code)
        perks[code] = PerkTerms(row[PRICE], row[REQUIRES] or perks.get(code, PerkTerms()).requires)
    return perks


def starting_lines() -> Iterator[dict[Column[Any], Value]]:
    return ({CODE: str(perk), REQUIRES: str(needed)} for perk, needed in PERK_REQUIREMENTS.items())
