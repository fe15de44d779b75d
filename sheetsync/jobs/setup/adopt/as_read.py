"""A league's own sheet with how each tab and column would be read, for a gyoji to correct."""

from dataclasses import dataclass

from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import UNNAMED
from sheetsync.jobs.setup.adopt.moving_in import MovingIn
from sheetsync.league.problem import Level
from sheetsync.stores.opening import Location
from sheetsync.workbook.reading.header import key_of
from sheetsync.workbook.study.proposal import Correction, CorrectionError
from sheetsync.workbook.tabs.mapping import NOTHING


@dataclass(frozen=True)
class Doubt:
    level: Level
    message: str
    about: str = ""  # The rikishi or bout of its row.


@dataclass(frozen=True)
class OwnCell:
    text: str
    level: Level | None = None  # Of its worst doubt.


@dataclass(frozen=True)
class OwnColumn:
    heading: str  # Empty if no correction can name it.
    means: str  # Empty if it is not read.
    remark: str = ""
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class OwnTable:
    """Some rows of a tab: the first few, and those with doubts. Cards come as a row for each."""

    means: str
    choices: tuple[str, ...]  # What a column can mean. None, if the table is not read by column.
    columns: tuple[OwnColumn, ...]
    rows: tuple[tuple[OwnCell, ...], ...]
    more_rows: int
    remark: str = ""


@dataclass(frozen=True)
class OwnTab:
    name: str
    means: str  # Empty if it is left alone.
    choices: tuple[str, ...]
    basho: str | None  # None unless it is of a kind that may hold one basho.
    tables: tuple[OwnTable, ...]
    doubts: tuple[Doubt, ...]  # Those that are about no one column.
    more_tabs: tuple[str, ...] = ()  # They are read as one with it.

    @property
    def levels(self) -> list[Level]:
        columns = (column for table in self.tables for column in table.columns)
        of_columns = (each for column in columns for each in column.doubts)
        return [each.level for each in (*self.doubts, *of_columns)]

    def correction(self, means: str, heading: str = "", basho: str = "") -> str:
        """What says that this tab, or its column `heading`, is `means`."""
        name, means = self.name.replace(":", " "), means or NOTHING
        if heading:
            return f"{name}:{heading}={means}"
        return f"{name}={means}:{basho.replace('=', ' ')}" if basho else f"{name}={means}"


@dataclass(frozen=True)
class AsRead:
    name: str
    tabs: tuple[OwnTab, ...]
    doubts: tuple[Doubt, ...]  # Those that are about no one tab.
    moving_in: MovingIn
    has_errors: bool
    suggests_a_new_sheet: bool

    @property
    def needs_a_basho(self) -> bool:
        """Whether it has results of a basho that it does not name."""
        return UNNAMED in self.moving_in.fought


@dataclass(frozen=True)
class HowItReads(Query[AsRead]):
    """What `Adopt` would make out, or `AdoptInto` with this workbook as its source."""

    into_a_new_sheet: bool = False
    corrections: tuple[str, ...] = ()
    signup: Location | None = None

    def answer(self, books: Books) -> AsRead:
        from sheetsync.jobs.setup.adopt import showing  # Slow to load.

        return showing.as_read(books, self)


def latest_corrections(corrections: list[str]) -> tuple[str, ...]:
    """The last word on each tab and column. A tab that changes its kind starts afresh."""
    kept: dict[tuple[str, str], Correction] = {}
    for text in corrections:
        try:
            new = Correction.of(text)
        except CorrectionError:
            continue
        tab = key_of(new.tab)
        old = kept.pop((tab, key_of(new.heading)), None)
        if not new.heading and not new.basho and (old is None or old.means != new.means):
            kept = {key: each for key, each in kept.items() if key[0] != tab}
        kept[tab, key_of(new.heading)] = new
    return tuple(each.text for each in kept.values())
