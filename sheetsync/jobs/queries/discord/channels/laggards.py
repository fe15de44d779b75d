"""Who has yet to meet a deadline."""

from dataclasses import dataclass

from sheetsync.dohyo.entrants import blocks
from sheetsync.jobs.bouts.current_basho import CurrentBasho, block_days, read_current_basho
from sheetsync.jobs.bouts.slohyo.forms import Forms, within_reach
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.jobs.queries.sign_up_basho import sign_up_basho
from sheetsync.jobs.queries.sign_up_list import SignUpsFor, Standing
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.deadline import SIGN_UP, Deadline
from sheetsync.league.problem import WorkbookError
from sheetsync.league.words import basho_key
from sheetsync.stores.opening import Location


@dataclass(frozen=True)
class OpenBasho:
    """The one that deadlines are for: the current one until it is settled, and then the next."""

    name: str
    blocks: int


@dataclass(frozen=True)
class OpenBashoOf(Query[OpenBasho]):
    def answer(self, books: Books) -> OpenBasho:
        reading = Reading.of(books.master())
        return OpenBasho(sign_up_basho(reading), len(blocks(reading.setup.settings)))


@dataclass(frozen=True)
class Laggard:
    id: str
    days: tuple[int, ...] = ()  # Of their bouts that have neither a result nor their slohyo.


@dataclass(frozen=True)
class Lag:
    laggards: tuple[Laggard, ...] = ()  # From the top of the banzuke down.
    unfought: int = 0
    is_paired: bool = False


@dataclass(frozen=True)
class LagBehind(Query[Lag | None]):
    """None if its basho is over."""

    deadline: Deadline
    signup: Location | None = None
    forms: tuple[Location, ...] = ()

    def answer(self, books: Books) -> Lag | None:
        reading, basho = Reading.of(books.master()), self.deadline.basho
        if basho_key(sign_up_basho(reading)) != basho_key(basho):
            return None
        if self.deadline.what == SIGN_UP:
            found = SignUpsFor(basho, self.signup).answer(books)
            if found.problems and not found.players:
                raise WorkbookError(found.problems)
            silent = (each for each in found.who(Standing.SILENT) if not each.withdrawal)
            return Lag(tuple(Laggard(each.rikishi.id) for each in silent))
        if basho_key(current_basho(reading, None)) != basho_key(basho):
            return Lag()
        current = read_current_basho(Planner.trial(reading), books.other(self.signup))
        if current is None:
            raise WorkbookError(reading.problems)
        return _in_a_block(
            current, self.deadline.what, Forms(current, within_reach(books, self.forms))
        )


def _in_a_block(current: CurrentBasho, block: str, forms: Forms) -> Lag:
    days = block_days(current, int(block)) if block.isdecimal() else (PLAYOFF,)
    bouts = [each for each in current.basho.bouts if each.day in days]
    unfought = [each for each in bouts if not each.is_decided]
    entrants, laggards = current.entrants(), []
    for entrant in sorted(entrants.values(), key=lambda each: each.rank.order):
        owed = sorted(
            bout.day
            for bout in unfought
            if entrant.id in (bout.east.id, bout.west.id)
            and (bout.is_playoff or bout.day < entrant.days.stop)
            and not forms.standing(bout, entrant.id)
        )
        laggards += [Laggard(entrant.id, tuple(owed))] if owed else []
    return Lag(tuple(laggards), len(unfought), bool(bouts))
