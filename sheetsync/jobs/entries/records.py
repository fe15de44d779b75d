"""What can be entered, and what comes of it. All are only data, so they can wait in an outbox."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from sheetsync.jobs.core.request import Author
from sheetsync.jobs.entries.shown_rows import ShownRow, tab_named
from sheetsync.league.problem import Problem
from sheetsync.stores.base import Receipt
from sheetsync.workbook.grid import Value
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.tabs import events, matches, settings, sign_up, spars


@dataclass(frozen=True, init=False)
class Entry:
    """`values` go by the names of the tab's columns, such as `{"Day": 3, "East": "Aoi"}`."""

    tab_name = ""

    id: str  # Of the caller's choosing, and never used for another entry in that workbook.
    by: Author
    # Each is a `Value`. It is declared as Any because msgspec cannot decode that union.
    values: tuple[tuple[str, Any], ...]

    def __init__(self, id: str, by: Author, values: Mapping[str, Value]) -> None:
        object.__setattr__(self, "id", id)
        object.__setattr__(self, "by", by)
        object.__setattr__(self, "values", tuple(values.items()))

    @property
    def tab(self) -> Tab:
        return tab_named(self.tab_name)


class BoutEntry(Entry):
    """Fills the pair's open row on that day, or else a new row. It overwrites nothing.

    Unless given, Basho is the current one and Fought is the author's time.
    """

    tab_name = matches.TAB.name


class LiveResult(BoutEntry):
    """It also replaces a slohyo's result, and any dice or injuries typed in an open row."""


@dataclass(frozen=True, init=False)
class BoutCorrection(Entry):
    """Changes the pair's bout on that day. A value of "" clears a cell; those not given stay.

    With `was`, the cells that its author saw, it changes the bout that still has those, or none.
    Then it may also change Day, East and West, or remove the bout by clearing every cell. `meeting`
    counts the pair's bouts of that day from 1, as two in a playoff may look the same.
    """

    tab_name = matches.TAB.name

    was: tuple[tuple[str, Any], ...]
    meeting: int

    def __init__(
        self,
        id: str,
        by: Author,
        values: Mapping[str, Value],
        was: Mapping[str, Value] | None = None,
        meeting: int = 1,
    ) -> None:
        super().__init__(id, by, values)
        object.__setattr__(self, "meeting", meeting)
        object.__setattr__(self, "was", tuple((was or {}).items()))


class EventEntry(Entry):
    """Unless Basho is given, it is for the next `sync` or `ready`, whichever applies its kind."""

    tab_name = events.TAB.name


class SignUpEntry(Entry):
    """Unless given, Timestamp is the author's time."""

    tab_name = sign_up.TAB.name


class SparEntry(Entry):
    """Unless Basho is given, it counts at the next `ready`."""

    tab_name = spars.TAB.name


@dataclass(frozen=True, init=False)
class NewRow(Entry):
    """A row for any tab that people type in, such as "Rikishi". It goes last, or `before` one."""

    tab_name: str = ""
    before: ShownRow | None = None

    def __init__(
        self,
        id: str,
        by: Author,
        tab: str,
        values: Mapping[str, Value],
        before: ShownRow | None = None,
    ) -> None:
        super().__init__(id, by, values)
        object.__setattr__(self, "before", before)
        object.__setattr__(self, "tab_name", tab)


@dataclass(frozen=True, init=False)
class _OnARow(Entry):
    was: ShownRow
    tab_name: str = ""

    def __init__(self, id: str, by: Author, was: ShownRow, values: Mapping[str, Value]) -> None:
        super().__init__(id, by, values)
        object.__setattr__(self, "was", was)
        object.__setattr__(self, "tab_name", was.tab)


class RowChange(_OnARow):
    """Changes the row wherever it is now, unless somebody else has changed it since it was shown.

    A value of "" clears a cell; those not given stay.
    """


class CellChange(RowChange):
    """The same, but only the cells that it changes need be as they were shown."""


class RowClearing(_OnARow):
    """Empties the row, on the same terms."""

    def __init__(self, id: str, by: Author, was: ShownRow) -> None:
        super().__init__(id, by, was, {})


@dataclass(frozen=True, init=False)
class RowMove(_OnARow):
    """Puts the row just before another, on the same terms."""

    before: ShownRow | None = None

    def __init__(self, id: str, by: Author, was: ShownRow, before: ShownRow) -> None:
        super().__init__(id, by, was, {})
        object.__setattr__(self, "before", before)


@dataclass(frozen=True, init=False)
class SettingChange(Entry):
    """`values` go by the names of settings, and "" is the default. All are changed, or none.

    `was` has their texts as they were shown. One that has been changed since is not overwritten.
    """

    tab_name = settings.TAB.name
    was: tuple[tuple[str, str], ...]

    def __init__(
        self, id: str, by: Author, values: Mapping[str, Value], was: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(id, by, values)
        object.__setattr__(self, "was", tuple((was or {}).items()))


def kind_named(name: str) -> type[Entry]:
    """The bot's outbox stores an entry with the name of its class, so none may be renamed."""
    kinds = [Entry]
    for each in kinds:
        kinds += each.__subclasses__()
    return next(each for each in kinds if each.__name__ == name)


class EntryStatus(StrEnum):
    ENTERED = "entered"
    THERE_ALREADY = "there already"
    REFUSED = "refused"  # Nothing is kept of it, so it can be mended and sent with the same ID.


@dataclass(frozen=True)
class EntryResult:
    id: str
    status: EntryStatus
    problems: tuple[Problem, ...] = ()  # Only warnings, unless it was refused.
    faults: tuple[tuple[str, str], ...] = ()  # Each error, after its column or setting, or "".
    now: ShownRow | None = None  # The row, if somebody has changed it since it was shown.


@dataclass(frozen=True)
class Entered:
    results: tuple[EntryResult, ...]  # In the order of the entries.
    receipt: Receipt = field(default_factory=Receipt)
