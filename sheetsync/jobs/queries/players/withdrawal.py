"""Kyujo and kosho: for which basho and from which day, or why it cannot be."""

from dataclasses import dataclass

from sheetsync.dohyo.entrants import stint
from sheetsync.jobs.bouts.current_basho import read_current_basho
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.jobs.entries.records import EventEntry
from sheetsync.jobs.queries.membership import membership_in
from sheetsync.jobs.queries.sign_up_basho import sign_up_basho
from sheetsync.league.bout import Bout
from sheetsync.league.directory import Directory
from sheetsync.league.event import Intention
from sheetsync.league.problem import NotFoundError, WorkbookError
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.settings import DAYS
from sheetsync.league.words import basho_key
from sheetsync.rules.attendance import why_no_kosho
from sheetsync.stores.base import Snapshot
from sheetsync.stores.opening import Location
from sheetsync.workbook.event_kinds import FOR_SYNC
from sheetsync.workbook.tabs import events


@dataclass(frozen=True)
class Absence:
    shikona: str
    kind: str  # Kyujo or Kosho.
    basho: str
    first_day: int
    paired: tuple[int, ...]  # The days from then on whose bouts are on the torikumi already.
    name: str  # As a row must give it.

    def entry(self, id: str, by: Author) -> EventEntry:
        cells = {"Shikona": self.name, "Event": self.kind, "Value": str(self.first_day)}
        return EventEntry(id, by, {"Basho": self.basho, **cells})


@dataclass(frozen=True)
class AbsenceOf(Query[Absence]):
    """From the current basho or, once that is settled, from the next."""

    rikishi: str
    kind: str
    day: int | None = None  # None: the day after the last bout fought.
    signup: Location | None = None

    def answer(self, books: Books) -> Absence:
        reading = Reading.of(books.master())
        who = reading.roster[membership_in(reading).named(self.rikishi).id]
        basho, directory = sign_up_basho(reading), Directory(reading.roster.values())
        if self.kind == Intention.KOSHO and (fault := why_no_kosho(who)):
            raise NotFoundError(fault)
        if basho_key(basho) == basho_key(current_basho(reading, None)):
            bouts, declared = _so_far(reading, books.other(self.signup), who)
        else:
            rows = events.of_kinds(reading.sheet[events.TAB].rows_of(basho), *FOR_SYNC)
            own = (kind for kind, row in rows if events.named([row], kind, directory) == [who.id])
            bouts, declared = [], {kind.name.lower() for kind in own}
        if had := declared & {self.kind.lower(), "kosho"}:
            raise NotFoundError(f"{who.shikona} has declared {min(had)} for {basho} already.")
        fought = [each.day for each in bouts if each.is_decided and not each.is_forfeit]
        day, last = self.day or max(fought, default=0) + 1, reading.setup.settings[DAYS]
        if day in fought:
            raise NotFoundError(f"{who.shikona} has fought on day {day} of {basho}.")
        if day > last:
            raise NotFoundError(
                f"{basho} ends on day {last}, so {who.shikona} cannot miss day {day}. For the next "
                "basho, ask once this one has been settled."
            )
        paired = tuple(each.day for each in bouts if each.day >= day and not each.is_decided)
        return Absence(who.shikona, self.kind, basho, day, paired, directory.name_to_write(who.id))


def _so_far(reading: Reading, form: Snapshot | None, who: Rikishi) -> tuple[list[Bout], set[str]]:
    """Their bouts in the current basho, and why they are out of it, if they are."""
    current = read_current_basho(Planner.trial(reading), form)
    if current is None:
        raise WorkbookError(reading.problems)
    bouts = [each for each in current.basho.bouts_of(who.id) if not each.is_playoff]
    return bouts, {stint(who.id, current.basho, is_exhausted=False)[1]}
