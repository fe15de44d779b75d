"""Kyujo and kosho: for which basho and from which day, or why it cannot be."""

from dataclasses import dataclass

from sheetsync.dohyo.entrants import stint
from sheetsync.jobs.bouts.current_basho import read_current_basho
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.jobs.entries.records import EventEntry
from sheetsync.jobs.queries.discord.membership import membership_in
from sheetsync.jobs.queries.sign_up_basho import following_basho, sign_up_basho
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
    """From the current basho or, once they have fought all of that, from the next."""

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
        bouts, why_out, last = list[Bout](), "", reading.setup.settings[DAYS]
        if basho_key(basho) == basho_key(current_basho(reading, None)):
            bouts, why_out = _so_far(reading, books.other(self.signup), who)
        done = {each.day for each in bouts if each.is_decided}
        if last in done and len(done) == len(bouts) and not self.day:  # No bout is left to miss.
            basho, bouts, why_out = following_basho(reading, basho), [], ""
        withdrawn = events.withdrawn([*reading.sheet[events.TAB].rows_of(basho)], directory)
        if had := {why_out, withdrawn.get(who.id, "").lower()} & {self.kind.lower(), "kosho"}:
            raise NotFoundError(f"{who.shikona} has declared {min(had)} for {basho} already.")
        fought = [each.day for each in bouts if each.is_decided and not each.is_forfeit]
        day = self.day or max(fought, default=0) + 1
        if day in fought:
            raise NotFoundError(f"{who.shikona} has fought on day {day} of {basho}.")
        if day > last:
            raise NotFoundError(
                f"{basho} ends on day {last}, so {who.shikona} cannot miss day {day}. Give the "
                "first day that you will miss under day."
            )
        paired = tuple(each.day for each in bouts if each.day >= day and not each.is_decided)
        return Absence(who.shikona, self.kind, basho, day, paired, directory.name_to_write(who.id))


def _so_far(reading: Reading, form: Snapshot | None, who: Rikishi) -> tuple[list[Bout], str]:
    """Their bouts in the current basho, and why they are out of it, if they are."""
    current = read_current_basho(Planner.trial(reading), form)
    if current is None:
        raise WorkbookError(reading.problems)
    bouts = [each for each in current.basho.bouts_of(who.id) if not each.is_playoff]
    return bouts, stint(who.id, current.basho, is_exhausted=False)[1]
