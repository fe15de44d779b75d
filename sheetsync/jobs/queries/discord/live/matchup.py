"""Two rikishi's open bout on the torikumi, with each as `sync` would find them in it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from sheetsync.dohyo.live import Seat
from sheetsync.dohyo.state import Exchange
from sheetsync.jobs.bouts.current_basho import CurrentBasho, basho_in_play
from sheetsync.jobs.bouts.slohyo.order import Order
from sheetsync.jobs.bouts.slohyo.rolls import BoutDice, LiveRounds, RollBook
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Asked, Author, Books, Query
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.jobs.queries.discord.live.result import Cells, rolls_made
from sheetsync.jobs.queries.discord.live.seats import id_of, seat_for
from sheetsync.league.bout import Bout, day_name
from sheetsync.league.directory import Directory
from sheetsync.league.problem import NotFoundError
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.settings import Settings
from sheetsync.league.words import some
from sheetsync.replay.seal import key_of_bout
from sheetsync.workbook.tabs import matches

_ANY_TIME = datetime.fromtimestamp(0, UTC)  # A bout is always put after the latest one.


@dataclass(frozen=True)
class Matchup:
    key: str
    basho: str
    day: int
    seats: tuple[Seat, ...]
    settings: Settings
    league_seed: str
    rolls_before: int
    so_far: tuple[Exchange, ...]  # If it has been cancelled before.
    rolls: tuple[Cells, ...]  # Those that earlier bouts had left to `sync`. They must be kept.


@dataclass(frozen=True)
class MatchupOf(Query[Matchup]):
    """Raises `NotFoundError`, with the reason, if they may not fight now."""

    first: str
    second: str
    dice: str = field(repr=False)
    cancelled: tuple[LiveRounds, ...] = ()

    def answer(self, books: Books) -> Matchup:
        planner = Planner.of(books, Asked(Author("", _ANY_TIME), self.dice))
        reading, current = planner.reading, basho_in_play(planner)
        order = Order(current, is_live=True)
        cups = RollBook(current).open_bouts(order, self.cancelled)
        own, other = (id_of(each, current.directory, reading) for each in (self.first, self.second))
        dice = _next_between(current, cups, own, other)
        pair = [order.before(dice.bout, side) for side in dice.bout.sides]
        for rikishi in pair:
            _check_may_fight(rikishi, dice.bout, order)
        return Matchup(
            dice.key,
            current.basho.name,
            dice.bout.day,
            tuple(seat_for(each, reading, current.directory, current.settings) for each in pair),
            current.settings,
            reading.setup.dice_seed,
            dice.rolls_before,
            dice.live,
            rolls_made(current),
        )


def _next_between(current: CurrentBasho, cups: list[BoutDice], own: str, other: str) -> BoutDice:
    name = current.directory.shikona
    both = f"{name(own)} and {name(other)}"
    mine = [each for each in cups if own in (each.bout.east.id, each.bout.west.id)]
    mine.sort(key=lambda each: (each.bout.is_playoff, each.bout.day))
    theirs = [each for each in mine if each.bout.opponent_of(own) == other]
    if free := next((each for each in theirs if not each.has_begun), None):
        return free
    if theirs:
        raise NotFoundError(
            f"The bout of {both} has begun as a slohyo, and its rounds stand. Finish it by "
            "sending part 2."
        )
    met = [each for each in current.basho.bouts_of(own) if each.opponent_of(own) == other]
    if met:
        result = f"{name(met[-1].winner)} won" if met[-1].winner else "both lost by forfeit"
        why = f"The bout of {both} ({day_name(met[-1].day)}) is decided: {result}."
    else:
        why = f"{both} have no bout on the torikumi of {current.basho.name}."
    left = list(dict.fromkeys(name(each.bout.opponent_of(own)) for each in mine))
    raise NotFoundError(f"{why} {name(own)} has yet to fight {some(left, 6)}." if left else why)


def _check_may_fight(rikishi: Rikishi, bout: Bout, order: Order) -> None:
    if not (rikishi.rank or rikishi.is_bot):
        raise NotFoundError(f"{rikishi.shikona} has no rank in this basho. Tell a gyoji.")
    if why := order.why_out(rikishi, bout):
        raise NotFoundError(
            f"{rikishi.shikona} has withdrawn ({why}). A gyoji can find another opponent, or "
            "enter the forfeit."
        )


@dataclass(frozen=True)
class Pairing:
    key: str
    day: int
    ids: tuple[str, str]
    shikona: tuple[str, str]


@dataclass(frozen=True)
class OpenPairings(Query[tuple[Pairing, ...]]):
    """By day. Rows that cannot be read are passed over."""

    def answer(self, books: Books) -> tuple[Pairing, ...]:
        reading = Reading.of(books.master())
        basho, directory = current_basho(reading, None), Directory(reading.roster.values())
        found = []
        for row in reading.sheet[matches.TAB].rows_of(basho, with_unnamed=True):
            if matches.is_decided(row) or (day := matches.day_in(row)) is None:
                continue
            match [directory.find(name) for name in matches.pair_in(row)]:
                case [[east], [west]]:
                    key, name = key_of_bout(basho, day, east, west), directory.shikona
                    found.append(Pairing(key, day, (east, west), (name(east), name(west))))
        return tuple(sorted(found, key=lambda each: each.day))
