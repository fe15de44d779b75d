"""`odds`: the chances in a bout, and the best use of the first rikishi's TP."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sheetsync.dohyo.fighter import Fighter, rulebook_bot, step_up
from sheetsync.dohyo.strategies import Personality
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.roster_ids import rikishi_named
from sheetsync.jobs.core.which_basho import count_bouts
from sheetsync.league.problem import NOWHERE, NotFoundError, Problem, WorkbookError
from sheetsync.league.rikishi import RULEBOOK_BOTS, Rikishi
from sheetsync.league.words import counted, fold, listed
from sheetsync.replay.journal import Job
from sheetsync.rules.exhaustion import may_fight

if TYPE_CHECKING:
    from sheetsync.dohyo.advice import TrainingAdvice


@dataclass(frozen=True)
class Contender:
    rikishi: Rikishi
    fighter: Fighter
    plays: Personality
    injury_risk: float


@dataclass(frozen=True)
class Odds:
    basho: str
    settled: bool
    a: Contender
    b: Contender
    chance: float  # The chance that A wins.
    lengths: tuple[float, ...]  # The chance of each number of rounds, from 0.
    advice: "TrainingAdvice | None"  # How A should spend TP, or None if A is a bot.
    is_spar: bool
    problems: tuple[Problem, ...]

    @property
    def rounds(self) -> float:
        return sum(rounds * chance for rounds, chance in enumerate(self.lengths))


@dataclass(frozen=True)
class OddsOf(Query[Odds]):
    """Asks for the odds of `a` against `b`, each playing as one of the bots' personalities."""

    a: str
    b: str
    a_plays: str | None = None
    b_plays: str | None = None
    spar: bool = False
    overlooks_others: bool = False  # Only a fault in one of their own two rows stops it.

    def answer(self, books: Books) -> Odds:
        reading = Reading.of(books.master())
        if (
            not self.overlooks_others
            and (reading := reconciled(reading, books)).problems.has_errors
        ):
            raise WorkbookError(reading.problems)
        books.progress("Working out the odds")
        return _odds(reading, self)


def _odds(reading: Reading, asked: OddsOf) -> Odds:
    # Imported here, as no other command should wait for numpy.
    from sheetsync.dohyo import odds as exact
    from sheetsync.dohyo.advice import advise
    from sheetsync.dohyo.chances import Bookmaker, Player

    settings, pair = reading.setup.settings, (_named(reading, asked.a), _named(reading, asked.b))
    if pair[0] is pair[1]:
        raise NotFoundError(f"Both names are {pair[0].shikona}. Give two rikishi.")
    if faults := [fault for each in pair for fault in reading.faults_of(each.id)]:
        raise WorkbookError(faults)
    first, second = (
        Player(step_up(each, settings, asked.spar), _personality(each, plays))
        for each, plays in zip(pair, (asked.a_plays, asked.b_plays), strict=True)
    )
    bookmaker = Bookmaker(settings)
    found = exact.odds(first, second, bookmaker)
    _warn_of_lag(reading)
    for each in (each for each in pair if not (asked.spar or may_fight(each))):
        reading.problems.warn(
            NOWHERE, f"{each.shikona} is at fatigue 100, which forces a withdrawal from a basho."
        )
    place = reading.found.find(Job.SYNC, reading.setup.basho)
    return Odds(
        reading.setup.basho,
        place is not None and reading.found.steps[place].settled,
        Contender(pair[0], first.fighter, first.plays, found.risks[0]),
        Contender(pair[1], second.fighter, second.plays, found.risks[1]),
        found.chance,
        found.lengths,
        None if pair[0].is_bot else advise(pair[0], first.plays, second, bookmaker, asked.spar),
        asked.spar,
        tuple(reading.problems),
    )


def _named(reading: Reading, name: str) -> Rikishi:
    try:
        return rikishi_named(name, reading.roster, reading.found)
    except NotFoundError:
        for bot in RULEBOOK_BOTS:
            if fold(bot) == fold(name):
                return rulebook_bot(bot)
        raise


def _personality(rikishi: Rikishi, plays: str | None) -> Personality:
    """The personality named by `plays`, or else a bot's own, or Random for a player.

    Random is the default because counters outweigh stats, so a predictable player loses.
    """
    if plays is None:
        return Personality.of(rikishi) if rikishi.is_bot else Personality.RANDOM
    if plays.title() not in list(Personality):
        raise NotFoundError(f'"{plays}" should be {listed(Personality, "or")}.')
    return Personality(plays.title())


def _warn_of_lag(reading: Reading) -> None:
    decided, synced = count_bouts(reading, reading.setup.basho)
    if decided > synced:
        reading.problems.warn(
            NOWHERE,
            f"These odds go by the roster, which lacks {counted(decided - synced, 'bout')} not "
            "yet synced.",
        )
