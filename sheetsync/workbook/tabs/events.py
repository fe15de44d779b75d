"""The Events tab."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sheetsync.league.advice import Advice
from sheetsync.league.directory import Directory
from sheetsync.league.event import Event, Intention, OpeningValue
from sheetsync.league.problem import NOWHERE
from sheetsync.league.ready_events import Reward
from sheetsync.league.words import did_you_mean
from sheetsync.workbook import event_kinds as kinds
from sheetsync.workbook.event_kinds import Kind
from sheetsync.workbook.reading.table import Row, quoted
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import common
from sheetsync.workbook.tabs.common import SHIKONA
from sheetsync.workbook.values import cells

_BY_NAME = {kind.name: kind for kind in (*kinds.FOR_READY, *kinds.FOR_SYNC)}
_ALIASES = {
    "Outstanding Performance Prize": "Shukunsho",
    "Fighting Spirit Prize": "Kantosho",
    "Technique Prize": "Ginosho",
    "Shimpan Recognition": "Shimpan's Recognition",
    "Rookie Gauntlet": "Gauntlet",
}

BASHO = replace(
    common.BASHO, note=f"{common.BASHO.note} An event between basho goes under the coming one."
)
EVENT: Column[Kind | None] = Column(
    "Event",
    cells.one_of(_BY_NAME.values(), {alias: _BY_NAME[name] for alias, name in _ALIASES.items()}),
    None,
    "A prize, a withdrawal, a ruling, or something that happens between basho.",
    required=True,
    width=28,
    choices=tuple(dict.fromkeys(kind.name for kind in (*kinds.FOR_SYNC, *kinds.FOR_READY))),
)
VALUE = Column(
    "Value",
    cells.text,
    "",
    "\n".join(
        f"{kind}: {kind.value}" for kind in (*kinds.FOR_SYNC, *kinds.FOR_READY) if kind.value
    ),
    width=28,
    is_text=True,
)
NOTE = Column(
    "Note",
    cells.text,
    "",
    "A note for people. A Reward's note is copied into the Ledger.",
    width=50,
)
TAB = Tab(
    "Events",
    "What gyoji decide: prizes, withdrawals, rulings, and all that happens between basho.",
    (BASHO, SHIKONA, EVENT, VALUE, NOTE),
    aliases=("Event",),
    stamps=common.STAMPS,
)


def kind_of(row: Row) -> Kind | None:
    if not any(map(row.has, (SHIKONA, EVENT, VALUE))):
        return None
    row.need(EVENT, "an event, such as Kyujo or Ginosho")
    kind = row[EVENT]
    return kinds.EARLY_RECOVERY_DIE if kind is kinds.RECOVERY_DIE and not row.has(VALUE) else kind


def of_kinds(rows: Iterable[Row], *wanted: Kind) -> Iterator[tuple[Kind, Row]]:
    return ((kind, row) for row in rows if (kind := kind_of(row)) and kind in wanted)


def named(rows: Iterable[Row], kind: Kind, directory: Directory) -> list[str]:
    """Who has such an event, once for each. Faults are left to the job that applies it."""
    found = (directory.find(cells.text(row.raw(SHIKONA))) for _, row in of_kinds(rows, kind))
    return [ids[0] for ids in found if len(ids) == 1]


def withdrawn(rows: Sequence[Row], directory: Directory) -> dict[str, Intention]:
    """Who has a Kyujo or a Kosho event. Of the two, it is the kosho that counts."""
    return {
        key: Intention(kind.name)
        for kind in kinds.WITHDRAWALS
        for key in named(rows, kind, directory)
    }


def pending_shikona(rows: Iterable[Row]) -> list[tuple[str, str]]:
    """Each change as it is typed: who, and the new name."""
    changes = of_kinds(rows, *kinds.SHIKONA_CHANGES)
    return [(cells.text(row.raw(SHIKONA)), cells.text(row.raw(VALUE))) for _, row in changes]


def read_for_sync(rows: Iterable[Row], directory: Directory, days: int) -> tuple[Event, ...]:
    events: dict[object, Event] = {}
    for kind, row in of_kinds(rows, *kinds.FOR_SYNC):
        who, value = row.rikishi(SHIKONA, directory), _value(row, kind)
        # A forfeit on the last day makes the day after it the first one missed.
        if kind.parse is kinds.day_number and value and value > days + kind.may_be_empty:
            row.fault(VALUE, f"The Value of {kind} is day {value}, but a basho has {days} days.")
        if row.faulty or not who:
            continue
        event = kind.make(who, row.at(EVENT), value)
        # What it is an event about: two on one matter must agree.
        matter = event.field if isinstance(event, OpeningValue) else kind.repeats and value
        first = events.setdefault((who, kind.name, matter), event)
        if first is not event:
            same = replace(first, at=NOWHERE) == replace(event, at=NOWHERE)
            report = row.table.problems.warn if same else row.table.problems.error
            report(
                event.at,
                Advice(f"{directory.shikona(who)} has a {kind} event ", first.at.pointer, " too")
                + (". It counts once." if same else ", with another Value. Keep one."),
            )
    return tuple(events.values())


def read_for_ready(rows: Iterable[Row], directory: Directory) -> tuple[Event, ...]:
    events = []
    for kind, row in of_kinds(rows, *kinds.FOR_READY):
        if kind is kinds.HEYA_BONUS:
            row.need(SHIKONA, "the heya")
        who = row[SHIKONA] if kind is kinds.HEYA_BONUS else row.rikishi(SHIKONA, directory)
        value = _value(row, kind)
        if kind is kinds.PRESTIGE and who and value:
            value = _elder(row, value, who, directory)
        if who and not row.faulty:
            event = kind.make(who, row.at(EVENT), value)
            note = cells.text(row.raw(NOTE))[:200]
            events.append(replace(event, note=note) if isinstance(event, Reward) else event)
    return tuple(events)


def _value(row: Row, kind: Kind) -> Any:
    if not kind.value:
        return None
    what = f"The Value of {kind}"
    if not kind.may_be_empty:
        row.need(VALUE, kind.value, what)
    return row.read(VALUE, kind.parse, None, what)


def _elder(row: Row, name: str, heir: str, directory: Directory) -> str:
    """The heir may have taken the very same shikona."""
    found = [each for each in directory.find_all(name) if each != heir]
    if len(found) != 1:
        hint = " Put the ID." if found else did_you_mean(name, directory.near(name).names)
        row.fault(VALUE, f"{quoted(name)} should name one retired rikishi in the roster.{hint}")
    return found[0] if found else ""
