"""What one row of the sign-up asks for."""

from typing import Any, TypeVar

from sheetsync.league.attributes import NO_STATS
from sheetsync.league.event import Intention, SignUp
from sheetsync.league.readying import Answer, Leaving, Part, Resting, Wishes
from sheetsync.workbook.answers import format_1
from sheetsync.workbook.answers.spending import NOTHING, Spending
from sheetsync.workbook.reading.table import Row, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs.sign_up import (
    DEGEIKO,
    FOR_READYING,
    MOMENTUM,
    PARTICIPATION,
    REST,
    SHIKONA,
    STAT_LINE,
    TOWARD,
    TRAINING,
)
from sheetsync.workbook.values import cells

T = TypeVar("T")

_ENTRIES = "Yes, Kyujo or Kosho"


def participation_in(row: Row) -> Intention | Leaving | None:
    row.need(PARTICIPATION, _ENTRIES)
    return row[PARTICIPATION]


def sign_up_in(row: Row, in_own_words: bool) -> SignUp | None:
    row.need(PARTICIPATION, _ENTRIES)
    parse = PARTICIPATION.parse if in_own_words else format_1.participation
    entry = row.read(PARTICIPATION, parse, None)
    return SignUp(entry, row.at(PARTICIPATION)) if isinstance(entry, Intention) else None


class _Cells:
    """Reads a row, and keeps each fault with the answer that it costs."""

    def __init__(self, row: Row) -> None:
        self._row = row
        self.unread: dict[Part, str] = {}

    def read(self, part: Part, column: Column[T]) -> T:
        value, fault = self._row.attempt(column)
        if fault:
            self.fault(part, fault)
        return value

    def fault(self, part: Part, message: str) -> None:
        self.unread[part] = f"{self.unread.get(part, '')} {message}".strip()

    def agreed(self, part: Part, column: Column[Any], own: T | None, other: T | None) -> T | None:
        """A cell's value, which the Training cell may give instead, or as well."""
        if own is not None and other is not None and own != other:
            self.fault(part, f"Training and {column.name} disagree.")
        return other if own is None else own


def answer_in(row: Row, in_own_words: bool) -> Answer | None:
    return _in_own_words(row) if in_own_words else _as_in_format_1(row)


def _in_own_words(row: Row) -> Answer:
    reader = _Cells(row)
    entry = reader.read(Part.PARTICIPATION, PARTICIPATION)
    if entry is None and not reader.unread:
        reader.fault(Part.PARTICIPATION, f"Participation is empty, but should be {_ENTRIES}.")
    if entry is Intention.YES:
        wishes = _wishes(reader)
    elif isinstance(entry, Intention):
        wishes = Wishes(entry, degeiko=reader.read(Part.DEGEIKO, DEGEIKO))
    else:
        wishes = Wishes()
    typed = {
        column.name: quoted(row.raw(column))[1:-1]
        for column in (PARTICIPATION, *FOR_READYING)
        if row.has(column)
    }
    unasked = tuple(column.name for column in (REST, TOWARD) if column not in row.table.places)
    is_retiring = entry is Leaving.RETIRING
    return Answer(wishes, row.at(SHIKONA), (), reader.unread, is_retiring, typed, unasked)


def wishes_if_competing(row: Row) -> Wishes:
    """What the other cells ask for, whatever Participation says."""
    return _wishes(_Cells(row))


def _wishes(reader: _Cells) -> Wishes:
    part = Part.TRAINING
    training = reader.read(part, TRAINING)
    stat_line = reader.agreed(part, STAT_LINE, reader.read(part, STAT_LINE), training.stat_line)
    rests = [reader.read(part, REST), training.rest]
    if Resting.SOME in rests and any(each and each is not Resting.SOME for each in rests):
        rests[rests.index(Resting.SOME)] = None  # The other cell says how much.
    rest = reader.agreed(part, REST, *rests)
    toward = reader.agreed(part, TOWARD, reader.read(part, TOWARD), training.toward)
    if rest is Resting.ALL and training.share.attributes:
        reader.fault(part, "Training and Rest both take all of your TP.")
    own: Spending | None = reader.read(Part.MOMENTUM, MOMENTUM)
    own = None if own == NOTHING else own
    momentum = reader.agreed(Part.MOMENTUM, MOMENTUM, own, training.momentum) or NOTHING
    return Wishes(
        Intention.YES,
        training.levels,
        stat_line,
        rest if isinstance(rest, int) else 0,
        toward,
        momentum.levels,
        reader.read(Part.DEGEIKO, DEGEIKO),
        tp_in=training.tp_in,
        raised_from=training.raised_from,
        raised_to=training.raised_to,
        training_share=training.share,
        resting=rest if isinstance(rest, Resting) else None,
        momentum_share=momentum.share,
    )


def _as_in_format_1(row: Row) -> Answer | None:
    """As the first release read it: see `answers/format_1.py`."""
    sign_up = sign_up_in(row, in_own_words=False)
    if sign_up is None:
        return None
    if sign_up.entry is not Intention.YES:
        wishes = Wishes(sign_up.entry, degeiko=row.read(DEGEIKO, format_1.degeiko, 0))
        return Answer(wishes, row.at(SHIKONA))
    faults: list[str] = []
    row.report = lambda _at, message: faults.append(message.rstrip("."))
    wishes = Wishes(
        Intention.YES,
        row.read(TRAINING, cells.attribute_list, NO_STATS),
        row.read(STAT_LINE, cells.stat_line, None),
        row.read(REST, format_1.rest, 0),
        row.read(TOWARD, cells.attribute, None),
        row.read(MOMENTUM, cells.attribute_list, NO_STATS),
        row.read(DEGEIKO, format_1.degeiko, 0),
    )
    return Answer(wishes, row.at(SHIKONA), tuple(faults))
