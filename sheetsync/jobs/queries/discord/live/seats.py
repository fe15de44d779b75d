"""Gives each rikishi their `Seat` in a live bout, with their values as they are now."""

from dataclasses import dataclass

from sheetsync.dohyo.fighter import rulebook_bot, step_up
from sheetsync.dohyo.live import Seat
from sheetsync.dohyo.strategies import Personality
from sheetsync.jobs.bouts.current_basho import read_current_basho
from sheetsync.jobs.bouts.slohyo.order import Order
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import count_bouts, current_basho
from sheetsync.jobs.queries.discord.membership import membership_in
from sheetsync.league.directory import Directory
from sheetsync.league.problem import NotFoundError, WorkbookError
from sheetsync.league.rikishi import UNRECORDED, Rikishi, Status
from sheetsync.league.settings import Settings
from sheetsync.league.words import did_you_mean, listed


@dataclass(frozen=True)
class Sparring:
    seats: tuple[Seat, ...]
    settings: Settings


@dataclass(frozen=True)
class SparringOf(Query[Sparring]):
    """A spar needs no basho, and no fault outside these rikishi's own rows stops it."""

    names: tuple[str, ...]

    def answer(self, books: Books) -> Sparring:
        reading = Reading.of(books.master())
        directory, settings = Directory(reading.roster.values()), reading.setup.settings
        ids = [id_of(name, directory, reading) for name in self.names]
        if any(reading.entries[key].row.faulty for key in ids if key in reading.entries):
            raise WorkbookError(reading.problems)
        found = [reading.roster.get(key) or rulebook_bot(key) for key in ids]
        decided, synced = count_bouts(reading, current_basho(reading, None))
        if decided > synced and (current := read_current_basho(Planner.trial(reading))):
            order = Order(current)
            found = [order.now(each) for each in found]
        seats = (seat_for(each, reading, directory, settings, spar=True) for each in found)
        return Sparring(tuple(seats), settings)


def id_of(name: str, directory: Directory, reading: Reading) -> str:
    found = [each for each in directory.find(name) if each != UNRECORDED]
    if len(found) > 1:
        raise NotFoundError(f'"{name}" could mean {listed(found, "or")}. Give the ID.')
    if not found:
        hint = did_you_mean(name, directory.names)
        raise NotFoundError(f'There is no rikishi called "{name}".{hint}')
    if (listed_as := reading.roster.get(found[0])) and listed_as.status is Status.RETIRED:
        raise NotFoundError(f"{listed_as.shikona} has retired.")
    return found[0]


def seat_for(
    rikishi: Rikishi, reading: Reading, directory: Directory, settings: Settings, spar: bool = False
) -> Seat:
    fighter, name = step_up(rikishi, settings, spar), directory.name_to_write(rikishi.id)
    if rikishi.is_bot:
        return Seat(fighter, rikishi.id, name, personality=Personality.of(rikishi))
    user = next((e.user for e in membership_in(reading).members if e.id == rikishi.id), None)
    return Seat(fighter, rikishi.id, name, user, rank=str(rikishi.rank or ""))
