"""A player's own words beside what they were read as, and what an answer does to the rikishi."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetsync.jobs.queries.sign_up_list import Player
from sheetsync.league.change import Shown, shown
from sheetsync.league.readying import Part
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.reports.text.answers import COLUMNS, meanings
from sheetsync.rules.derived import stat_line

_MOVED = (Field.FATIGUE, Field.FOCUS, Field.TP, Field.DEGEIKO)


class ReadPart(NamedTuple):
    part: Part
    typed: str
    read: str  # Empty if it is not applied.
    is_faulty: bool


def read_parts(player: Player) -> Iterator[ReadPart]:
    answer, readied = None if player.sent_as else player.answer, player.outcome.readied
    read = dict(meanings(player.rikishi, answer, readied)) if answer else {}
    faulty = readied.refused if readied else answer.unread if answer else {}
    if answer and answer.is_retiring:
        read[Part.PARTICIPATION] = {Part.PARTICIPATION: "Retiring"}
    for part in Part:
        names = COLUMNS.get(part, (part,))
        typed = {name: text for name, text in player.words.items() if name in names}
        if typed or read.get(part) or part in faulty:
            meant = (_joined(part, read[part], " ") or "None") if part in read else ""
            yield ReadPart(part, _joined(part, typed, ": "), meant, part in faulty)


def _joined(part: Part, cells: dict[str, str], between: str) -> str:
    return "; ".join(
        text if name == part else name + between + text for name, text in cells.items()
    )


def effects(player: Player, after: Rikishi) -> dict[str, tuple[Shown, Shown]]:
    """The stat line and each number that a sign-up can move, before and after."""
    before, settings = player.rikishi, player.planner.circumstances.basho.settings
    lines = stat_line(before, settings)[0], stat_line(after, settings)[0]
    return {"Stat line": lines} | {str(f): (shown(before[f]), shown(after[f])) for f in _MOVED}
