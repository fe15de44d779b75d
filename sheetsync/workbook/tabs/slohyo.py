"""The Slohyo tab. Players fill it in, so a faulty answer only warns and holds up its own bout."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.strategies import Choice, PartOne, PartTwo
from sheetsync.league.moves import DEFENSES, FOLLOW_UPS, KIMARITE, STANCES, TACHIAI, Move
from sheetsync.league.problem import Cell, Problems
from sheetsync.league.words import fold, listed
from sheetsync.workbook.answers import moves, slohyo_questions
from sheetsync.workbook.grid import Book, Value
from sheetsync.workbook.reading.header import Naming
from sheetsync.workbook.reading.page import Page
from sheetsync.workbook.reading.table import Row, Table, quoted
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import common, matches, sign_up
from sheetsync.workbook.values import cells


def _label(move: Move) -> str:
    return move.name if move.code == move.name else f"{move.code} {move.name}"


def _move(name: str, known: Mapping[str, Move], wanted: str, note: str) -> Column[Move | None]:
    several = moves.MoveList(known, wanted)

    def parse(value: Value) -> Move:
        first, *others = several(value)
        if set(others) - {first}:
            raise cells.UnreadableError(f"only one: {wanted}")
        return first

    return Column(name, parse, None, note, width=18, choices=tuple(map(_label, known.values())))


def _die(name: str, when: str) -> Column[Die | None]:
    note = f"Part 1. A die to use {when}, if any."
    return Column(f"{name} Die", moves.die(), None, note, choices=("None", "Focus", "Fatigue"))


_A_KIMARITE, _A_DEFENSE = "a kimarite, such as Y1 or Yorikiri", "a defense, such as D1 or Inashi"

TIMESTAMP = replace(
    sign_up.TIMESTAMP,
    note="When the player answered. The latest answer to each part is the one that counts.",
)
BASHO = sign_up.BASHO
SHIKONA = common.SHIKONA
OPPONENT = replace(
    common.SHIKONA, name="Opponent", aliases=("Against",), note="The other rikishi in the bout."
)
DAY = replace(matches.DAY, required=False, parse=moves.day, note="The bout's day, or Playoff.")
FIRST_MOVE = _move("Tachiai", TACHIAI, listed(TACHIAI, "or"), "Part 1. The move for round 1.")
ATTACK = _move(
    "Kimarite",
    KIMARITE,
    _A_KIMARITE,
    "Part 1. For round 2, if you win the tachiai. It must be from a stance that your tachiai leads "
    "to: " + "; ".join(f"{name} {' or '.join(m.stances)}" for name, m in TACHIAI.items()) + ".",
)
DEFENSE = _move("Defense", DEFENSES, _A_DEFENSE, "Part 1. For round 2, if you lose the tachiai.")
PART_ONE = {
    FIRST_MOVE: _die("Tachiai", "at the tachiai"),
    ATTACK: _die("Kimarite", "with that kimarite"),
    DEFENSE: _die("Defense", "with that defense"),
}
# For a form that asks "Use a Focus Die on the tachiai?"
_YES_OR_NO = {
    move: tuple(
        Column(f"{move.name} {each}", moves.die(each), None, f"Whether to use a {each}.")
        for each in Die
    )
    for move in PART_ONE
}
LATER_ATTACKS: Column[tuple[Move, ...]] = Column(
    "Later Kimarite",
    moves.MoveList(KIMARITE, 'kimarite in the order wanted, such as "Y1, K2, O4"'),
    (),
    "Part 2. For your attacks from round 3 on, in turn, such as: Y1, K2. One that your stances do "
    "not allow is passed over.",
    width=24,
)
LATER_DEFENSES: Column[tuple[Move, ...]] = Column(
    "Later Defenses",
    moves.MoveList(DEFENSES, 'defenses in the order wanted, such as "D1, D4"'),
    (),
    "Part 2. For your defenses from round 3 on, in turn, such as: D1, D4.",
    width=24,
)
LATER_FOCUS, LATER_FATIGUE = (
    Column[tuple[int, ...]](name, moves.later_rounds, (), f"Part 2. {note}", is_text=True)
    for name, note in (
        ("Later Focus Dice", "The rounds in which to use one, such as: 3, 5."),
        ("Later Fatigue Die", "The round in which to use it."),
    )
)
PART_TWO = (LATER_ATTACKS, LATER_DEFENSES, LATER_FOCUS, LATER_FATIGUE)
SEALED = Column(
    "Sealed Form",
    cells.text,
    "",
    "Says that the Discord bot keeps this row's moves, and under which key. Leave it as it is.",
    width=28,
    by_tool=True,
    is_text=True,
)
TAB = Tab(
    "Slohyo",
    "Players' moves for a bout that they cannot fight live, as a tab or in a file of their own. "
    "A row holds part 1, part 2 or both. No run writes to it.",
    (
        *(TIMESTAMP, BASHO, SHIKONA, OPPONENT, DAY),
        *(column for pair in PART_ONE.items() for column in pair),
        *PART_TWO,
        SEALED,
    ),
    extras=tuple(column for pair in _YES_OR_NO.values() for column in pair),
    asked_for=slohyo_questions.columns_asked_for,
)


class Seal(NamedTuple):
    part: int
    key: str

    def __str__(self) -> str:
        return f"Part {self.part} is in the bot ({self.key})"


def seal_in(row: Row) -> Seal | None:
    """Moves that a gyoji has typed in the same row count in place of the sealed ones."""
    found = re.match(r"Part ([12])\b.*\((\w+)\)", cells.text(row.raw(SEALED)), re.IGNORECASE)
    if not found or _gives(row, *PART_ONE, *PART_TWO):
        return None
    return Seal(int(found[1]), found[2].lower())


def tables_in(
    book: Book, source: str, problems: Problems, naming: Naming | None = None
) -> list[Table]:
    """Find the answers in a separate file, where tabs may have any name and hold either part."""
    pages = (Page(TAB, grid, Problems(), naming) for grid in book.values())
    asking = [page for page in pages if page.places.keys() & {FIRST_MOVE, LATER_ATTACKS}]
    # Another tab may have a heading that only sounds like a move, such as "Opening balance".
    likely = [page for page in asking if OPPONENT in page.places or not page.header.questions]
    grids = [page.grid for page in likely or asking]
    if not grids:
        problems.error(Cell(TAB.name), f"{source} has no tab with a Tachiai column.")
    return [Table(Page(TAB, grid, problems, naming)) for grid in grids]


def parts_in(row: Row) -> set[int]:
    """Which parts of the form the row answers: 1, 2 or both."""
    if seal := seal_in(row):
        return {seal.part}
    if _gives(row, *PART_ONE):
        return {1, 2} if _gives(row, LATER_ATTACKS, LATER_DEFENSES) else {1}
    return {2} if _gives(row, *PART_TWO) else {1}


def _gives(row: Row, *columns: Column[Any]) -> bool:
    return any(row.has(each) and not moves.is_nothing(row.raw(each)) for each in columns)


def part_one(row: Row) -> PartOne | None:
    row.faulty, choices = False, []
    for column, die in PART_ONE.items():
        row.need(column, "a move, as part 1 needs a tachiai, a kimarite and a defense")
        move, chosen = row[column], _die_chosen(row, (die, *_YES_OR_NO[column]))
        if move:
            choices.append(Choice(move, chosen))
    if row.faulty:
        return None
    part = PartOne(*choices)
    tachiai, kimarite = part.tachiai.move, part.kimarite.move
    if kimarite not in FOLLOW_UPS[tachiai]:
        row.fault(
            ATTACK,
            f"{kimarite.name} is {STANCES[kimarite.code[0]]}, but a {tachiai.name} tachiai leads "
            f"to {tachiai.leads_to}.",
        )
    return None if row.faulty else part


def _die_chosen(row: Row, columns: tuple[Column[Die | None], ...]) -> Die | None:
    chosen = {die: column for column in columns if (die := row[column])}
    if len(chosen) > 1:
        row.fault(chosen[Die.FATIGUE], "This move has a Focus Die too, and a round allows one.")
    return next(iter(chosen), None)


def in_own_words(row: Row, part: int) -> Iterator[str]:
    """How each answer to that part was read, unless it is just the name of what was read."""
    ours = PART_TWO if part == 2 else (*PART_ONE, *PART_ONE.values(), *TAB.extras)
    for column in (each for each in ours if row.has(each)):
        read = row.attempt(column)[0]
        items = read if type(read) is tuple else (read or "None",)
        told = ", ".join(_label(each) if isinstance(each, Move) else str(each) for each in items)
        typed = re.findall(r"\w+", fold(moves.without_asides(cells.text(row.raw(column)))))
        if not set(typed) <= {*re.findall(r"\w+", fold(told)), "yes", "no", "none"}:
            yield f"{column.name} {quoted(row.raw(column))} as {told or 'None'}."


def part_two(row: Row) -> PartTwo | None:
    row.faulty = False
    for column in (LATER_ATTACKS, LATER_DEFENSES):
        row.need(column, "at least one move, as part 2 needs both kimarite and defenses")
    focus, fatigue = row[LATER_FOCUS], row[LATER_FATIGUE]
    if len(fatigue) > 1:
        row.fault(
            LATER_FATIGUE, f"This is {len(fatigue)} rounds, but a bout allows one Fatigue Die."
        )
    elif set(fatigue) & set(focus):
        row.fault(LATER_FATIGUE, f"Round {fatigue[0]} has a Focus Die too, and a round allows one.")
    dice = dict.fromkeys(focus, Die.FOCUS) | dict.fromkeys(fatigue, Die.FATIGUE)
    part = PartTwo(row[LATER_ATTACKS], row[LATER_DEFENSES], dice)
    return None if row.faulty else part
