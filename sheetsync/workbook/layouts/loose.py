"""Values as a league writes them for people to read, such as `9/40`, `35% (4)` and `22.8k`."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import Any

from sheetsync.league.attributes import Attribute
from sheetsync.league.rikishi import MAX_FOCUS, Derived, Field, Status
from sheetsync.league.words import fold, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.layouts import kinds
from sheetsync.workbook.layouts.headings import LONGEST, day_in
from sheetsync.workbook.layouts.rows import NO_RESULT
from sheetsync.workbook.layouts.titles import is_a_rank
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import history, matches, roster
from sheetsync.workbook.values import cells

_NOTHING = {"none", "n/a", "na", "nil", "--", "---", "none yet", "no injuries", "healthy"}
_UNITS = r"[¥$£€]|yen|jpy|円|kensho(?:kin)?|fp|tp|pts?\.?|points?|bashos?|rounds?|rds?|x"
_AMOUNT = re.compile(rf"(?:[¥$£€x+]|jpy|yen)? ?(-?[0-9][0-9,.' ]*?) ?(k|m)? ?(?:{_UNITS})?")
_OUT_OF = re.compile(r"([0-9]+) ?%? ?(?:/|\(?(?:of|out of|max)|\() ?([0-9]+) ?(?:%|fp)?\)?")
_AND_BASE = re.compile(
    r"([0-9]+) ?%? ?(?:[(\[/,|] ?(?:base|min|bf)?|base|min|bf)\D{0,10}?"
    r"([0-9]+) ?%? ?(?:base)?[)\]]?"
)
_WITH_A_CHANGE = re.compile(r"([0-9]+) ?\(? ?([+\u2212-]) ?([0-9]+) ?\)?")
_LETTERED = re.compile(r"\W*".join(rf"{each}[a-z]*\W*([0-9]+)" for each in "pbfts"))
_STATUSES = {
    **roster.STATUS_UNDER,
    **dict.fromkeys(("mz", "new", "rookie", "recruit", "debut"), Status.AMATEUR),
    **dict.fromkeys(("bg", "inactive", "unranked", "hiatus", "onhiatus"), Status.BANZUKEGAI),
    **dict.fromkeys(("ret", "halloffame", "hof"), Status.RETIRED),
    **dict.fromkeys(("npc", "cpu"), Status.BOT),
}
_STILL_ACTIVE = ("kyujo", "kosho", "injured", "kadoban", "competing", "yes", "y", "true", "ok")
_TICKS = {"✅": "Yes", "☑": "Yes", "✓": "Yes", "❌": "No", "✗": "No", "☐": "No"}
FATIGUE, BASE_FATIGUE = roster.COLUMNS[Field.FATIGUE], roster.COLUMNS[Field.BASE_FATIGUE]
ATTRIBUTES = {roster.COLUMNS[Field.trained(each)]: each for each in Attribute}


def plainly(value: Value, column: Column[Any]) -> Value:
    """`value` as our column takes it. One that is not understood stays as it is."""
    if column.is_percentage and isinstance(value, float) and 0 < value < 1:
        return cells.as_shown(f"{value * 100:.6g}")
    if column.name == Field.DIE_DROPS and isinstance(value, int | float):
        return abs(value)  # A reduction may be written as -2.
    if isinstance(value, bool):
        value = "Yes" if value else "No"
    if not isinstance(value, str) or len(value) > LONGEST:
        return value
    text = fold(value)
    if text in _NOTHING or (value == NO_RESULT and column.by_tool):
        return ""
    if reader := _READERS.get(column):
        return reader(text) or value
    if column in (roster.RANK, history.RANK) and (rank := _rank(text)):
        return rank
    if column.spelling:
        return _TICKS.get(text.rstrip("\ufe0f")) or column.spelling.read(value)
    if type(column.default) is int and (amount := _amount(text)) is not None:
        return amount
    if column in ATTRIBUTES and (match := _WITH_A_CHANGE.fullmatch(text)):
        return int(match[1])
    return value


def base_fatigue_in(value: Value) -> int | None:
    """The 4 of `35% (4)`."""
    text = fold(cells.text(value))[:LONGEST]
    match = None if _is_out_of(text, 100) else _AND_BASE.fullmatch(text)
    return int(match[2]) if match else None


def change_in(value: Value) -> int:
    """The boost of `9 (+1)`, or the injury of `9 (-2)`."""
    match = _WITH_A_CHANGE.fullmatch(fold(cells.text(value)))
    return int(match[3]) * (1 if match[2] == "+" else -1) if match else 0


def status_in(value: Value) -> Status | None:
    """For a word that stands in place of a rank, such as Maezumo."""
    words = re.findall(r"[^\W\d]+", fold(cells.text(value)))
    return _STATUSES.get(squash(cells.text(value))) or _STATUSES.get(next(iter(words), ""))


def _amount(text: str) -> int | None:
    match = _AMOUNT.fullmatch(text)
    with suppress(cells.UnreadableError, ArithmeticError):
        if match and match[2]:
            amount = Decimal(match[1]) * (1000 if match[2] == "k" else 1_000_000)
            return int(amount) if amount == int(amount) else None
        if match:
            is_dotted = re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", match[1])
            return cells.whole(-cells.MAX_NUMBER)(match[1].replace(".", "," if is_dotted else "."))
    return None


def _is_out_of(text: str, most: int) -> str:
    match = _OUT_OF.fullmatch(text)
    return match[1] if match and int(match[2]) == most else ""


def _focus(text: str) -> str:
    amount = _amount(text)
    return _is_out_of(text, MAX_FOCUS) or ("" if amount is None else str(amount))


def _fatigue(text: str) -> str:
    match = _AND_BASE.fullmatch(text)
    return _is_out_of(text, 100) or (match[1] if match else "")


def _line(text: str) -> str:
    """`9/9/3/3/5 (29)`, `9 | 9 | 3 | 3 | 5` or `POW 9, BAL 9, FTW 3, TEC 3, SPI 5`."""
    text = re.sub(r"(?<=[0-9]) ?(\((total )?[0-9]+\)|= ?[0-9]+)$", "", text).replace("|", " ")
    if lettered := _LETTERED.fullmatch(text):
        text = " ".join(lettered.groups())
    with suppress(cells.UnreadableError):
        return cells.stat_line(text).line
    with suppress(cells.UnreadableError):
        stats = cells.attribute_list(text)
        return stats.line if all(stats) else ""
    return ""


def _injury_count(text: str) -> str:
    with suppress(cells.UnreadableError):
        return str(cells.stat_line(text)) or "0"
    return ""


def _status(text: str) -> str:
    if text in ("no", "n", "false"):  # Under the heading Active.
        return Status.BANZUKEGAI
    return Status.ACTIVE if text in _STILL_ACTIVE else status_in(text) or ""


def _rank(text: str) -> str:
    """`Maegashira 3, East` or `M.3/e`."""
    if not is_a_rank(text) and is_a_rank(
        bare := re.sub(r"(?<![0-9])[,./]|[,./](?! ?[0-9])", "", text)
    ):
        return bare
    return ""


def _rounds(text: str) -> Value:
    return _amount(re.sub(r"^(round|rd|r)\.? ?| ?r$", "", text)) or ""


def _bonus(text: str) -> str:
    return re.sub(r"\+ ?1|\bto\b|\ball\b", "", text).strip()


def _record(text: str) -> str:
    return re.sub(r"\s*[^0-9]+$", "", text)


def _kimarite(text: str) -> str:
    code = cells.kimarite(text)
    return "" if code == text else code


def _day(text: str) -> Value:
    with suppress(cells.UnreadableError):
        return matches.day_cell(cells.day(re.split("[(:]", text)[0]))
    day = day_in(text)
    return int(day) if day.isdecimal() else ""


_READERS: dict[Column[Any], Callable[[str], Value]] = {
    roster.COLUMNS[Field.FOCUS]: _focus,
    FATIGUE: _fatigue,
    roster.TRAINED_LINE: _line,
    roster.DERIVED[Derived.STAT_LINE]: _line,
    roster.COLUMNS[Field.INJURY_COUNT]: _injury_count,
    roster.STATUS: _status,
    matches.ROUNDS: _rounds,
    kinds.BONUS: _bonus,
    history.RECORD: _record,
    matches.DAY: _day,
    matches.KIMARITE: _kimarite,
}
