"""The Rolls tab."""

import re
from collections.abc import Iterable
from typing import Any

from sheetsync.league import roll as r
from sheetsync.league.attributes import Attribute, Injury
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.change import shown
from sheetsync.league.directory import Directory
from sheetsync.league.words import fold, nearest
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row, Table, quoted
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs.common import BASHO, SHIKONA
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft

TOOL = "sheetsync"
_PLAIN_NAMES = (
    r.TRAINING,
    *map(r.recovery_roll, Attribute),
    r.recovery_die_roll(1),
    r.MAEZUMO_TRAINING,
)
_IN_A_BOUT = re.compile(r"(bout|monoii) (?:play-?off|day ?(\d\d?)) ?[# ] ?(\d{1,3})")

ROLL = Column(
    "Roll",
    cells.text,
    "",
    "Training, Recovery Power, Injury Day 3 #1, Injury Playoff #1, Recovery Die, Bout Day 3 #1, "
    "and so on.",
    required=True,
    width=22,
    choices=(*_PLAIN_NAMES, r.injury_roll(1, 1)),
)
DICE: Column[tuple[int, ...]] = Column(
    "Dice",
    cells.faces,
    (),
    "What the dice showed after any rerolls, such as 12 35 7 40. For an injury roll, put the d5 "
    "first.",
    width=14,
    is_text=True,
)
RESULT: Column[int | Injury | None] = Column(
    "Result",
    cells.roll_result,
    None,
    "The total with its modifiers or, for an injury, something like Power 1. It is used only if "
    "Dice is empty.",
    width=14,
)
FORMULA = Column("Formula", cells.text, "", "The formula that was rolled.", width=22, by_tool=True)
ROLLED_BY = Column("Rolled By", cells.text, "", "A gyoji's name, or sheetsync.")
AGAINST = Column("Against", cells.text, "", "In a slohyo, the opponent.", width=20)
MOVE: Column[tuple[str, ...]] = Column(
    "Move", cells.names, (), "In a slohyo, the move and any die used.", width=26, by_tool=True
)
TAB = Tab(
    "Rolls",
    "Every roll of the dice. If you type one in, it is used as it stands. sheetsync makes the "
    "others, and adds them here.",
    (BASHO, SHIKONA, ROLL, DICE, RESULT, FORMULA, ROLLED_BY, AGAINST, MOVE),
    aliases=("Roll",),
)


def bout_roll_in(row: Row) -> str | None:
    """The name of a roll that was made in a slohyo. No other job has a use for those."""
    match = _IN_A_BOUT.fullmatch(fold(cells.text(row.raw(ROLL))))
    return match and r.bout_roll(int(match[2] or PLAYOFF), int(match[3]), match[1] == "monoii")


def _proper_name(typed: str) -> str | None:
    name = fold(typed).replace(" roll", "")
    if match := re.fullmatch(
        r"injury (?:(?:day )?play-?off|day ?(\d\d?))(?: ?[# ] ?(\d\d?))?", name
    ):
        return r.injury_roll(int(match[1] or PLAYOFF), int(match[2] or 1))
    if match := re.fullmatch(r"recovery die ?#? ?(\d)", name):
        return r.recovery_die_roll(int(match[1]))
    if name in ("maezumo", "maezumo training"):
        return r.MAEZUMO_TRAINING
    return next((each for each in _PLAIN_NAMES if fold(each) == name), None)


def read(rows: Iterable[Row], directory: Directory) -> dict[r.Roll, Row]:
    rolls: dict[tuple[str, str], tuple[r.Roll, Row]] = {}
    for row in rows:
        is_wanted = (row.has(DICE) or row.has(RESULT)) and not bout_roll_in(row)
        roll = _roll(row, directory) if is_wanted else None
        if roll is None:
            continue
        first, first_row = rolls.setdefault((roll.id, roll.name), (roll, row))
        if (first.faces or first.result) != (roll.faces or roll.result):
            row.fault(
                ROLL,
                f"{directory.shikona(roll.id)} has another {roll.name} roll in row "
                f"{first_row.number + 1}. Keep one.",
            )
    return dict(rolls.values())


def _roll(row: Row, directory: Directory) -> r.Roll | None:
    row.need(ROLL, "the roll's name, such as Training")
    name = _proper_name(row[ROLL])
    if name is None and not row.faulty:
        day = re.search(r"\d+", row[ROLL])
        close = nearest(row[ROLL], (*_PLAIN_NAMES, r.injury_roll(int(day[0][:2]) if day else 1, 1)))
        unknown = f"{quoted(row[ROLL])} is not a roll that sheetsync makes"
        if close:
            row.fault(ROLL, f'{unknown}. Did you mean "{close}"?')
        else:
            row.table.problems.warn(row.at(ROLL), f"{unknown}, so is not used.")
    if name is None:
        return None
    who, faces, result = row.rikishi(SHIKONA, directory), row[DICE], row[RESULT]
    is_injury = name.startswith("Injury")
    if is_injury and result == 0:
        result = None if faces else Injury(Attribute.POWER, 0)
    if not faces and result is not None and isinstance(result, Injury) != is_injury:
        wanted = 'the injury, such as "Power 1"' if is_injury else "the roll's total"
        row.fault(RESULT, f"Result is {quoted(row.raw(RESULT))}, but should be {wanted}.")
    if row.faulty or who is None:
        return None
    formula = cells.text(row.raw(FORMULA))
    return r.Roll(who, name, faces, result, formula, row.at(DICE), row.at(RESULT))


def add(draft: Draft, table: Table, basho: str, roll: r.Roll, directory: Directory) -> None:
    draft.append(table, line_for(basho, roll, directory))


def line_for(basho: str, roll: r.Roll, directory: Directory) -> dict[Column[Any], Value]:
    return {
        BASHO: basho,
        SHIKONA: directory.name_to_write(roll.id),
        ROLL: roll.name,
        DICE: " ".join(map(str, roll.faces)),
        RESULT: shown(roll.result),
        FORMULA: roll.formula,
        ROLLED_BY: TOOL,
    }
