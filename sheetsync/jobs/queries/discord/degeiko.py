"""What the games between basho need to know. An event counts here before `ready` applies it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import count_bouts, current_basho, is_settled
from sheetsync.league import ready_events
from sheetsync.league.directory import Directory
from sheetsync.league.event import Event
from sheetsync.league.moves import KIMARITE_NAMES
from sheetsync.league.rank import Division
from sheetsync.league.rikishi import Status
from sheetsync.league.words import fold, tidy
from sheetsync.replay.journal import Job
from sheetsync.rules.games import alter_egos
from sheetsync.rules.games.alter_egos import AlterEgo
from sheetsync.rules.games.trials import Trial, why_barred
from sheetsync.rules.readying.rewards import KING, MOSHI_AI_CLAIMS
from sheetsync.workbook.reading.row import quoted
from sheetsync.workbook.tabs import events, history
from sheetsync.workbook.values import cells


@dataclass(frozen=True)
class Degeiko:
    """Its keys and names are shikona."""

    after_basho: str
    under_way: str  # The basho that is being fought, if one is.
    king: str
    divisions: dict[str, Division]
    fully_paid: frozenset[str]  # Those who have had all their moshi-ai prizes.


@dataclass(frozen=True)
class DegeikoNow(Query[Degeiko]):
    def answer(self, books: Books) -> Degeiko:
        reading = Reading.of(books.master())
        current, roster = current_basho(reading, None), reading.roster
        is_fought = count_bouts(reading, current).decided and not is_settled(reading, current)
        claims = Counter(
            roster[each.id].shikona
            for each in _events(reading, with_readied=True)
            if isinstance(each, ready_events.MoshiAi | ready_events.Recordkeeper)
        )
        return Degeiko(
            "".join(reading.sheet[history.TAB].basho_names[-1:]),
            current if is_fought else "",
            _king(reading),
            {
                each.shikona: each.rank.division
                for each in roster.values()
                if each.rank and each.status is not Status.RETIRED
            },
            frozenset(name for name, count in claims.items() if count >= MOSHI_AI_CLAIMS),
        )


def _king(reading: Reading) -> str:
    roster = reading.roster
    crowned = [
        *(each for each in roster.values() if fold(KING) in map(fold, each.honours)),
        *(
            roster[each.id]
            for each in _events(reading)
            if isinstance(each, ready_events.KingOfTheHill)
        ),
    ]
    return crowned[-1].shikona if crowned and crowned[-1].status is not Status.RETIRED else ""


@dataclass(frozen=True)
class WhyBarred(Query[str]):
    """Why that rikishi may not fight in the trial, or "" if they may."""

    id: str
    trial: Trial

    def answer(self, books: Books) -> str:
        reading = Reading.of(books.master())
        own = {type(each) for each in _events(reading, with_readied=True) if each.id == self.id}
        kinds = {Trial.MAEZUMO: ready_events.Maezumo, Trial.GAUNTLET: ready_events.Gauntlet}
        entered = [trial for trial, kind in kinds.items() if kind in own]
        rikishi = reading.roster[self.id]
        why = why_barred(rikishi, self.trial, entered)
        return why and f"{rikishi.shikona} {why}."


def _events(reading: Reading, with_readied: bool = False) -> Iterator[Event]:
    """The rikishi's events for a basho that is not over, in row order."""
    table = reading.sheet[events.TAB]
    names = (
        name
        for name in table.basho_names
        if not is_settled(reading, name)
        and (with_readied or reading.found.find(Job.READY, name) is None)
    )
    rows = [*table.rows_of("", with_unnamed=True), *(e for n in names for e in table.rows_of(n))]
    directory = Directory(reading.roster.values())
    found = events.read_for_ready(sorted(rows, key=lambda row: row.number), directory)
    return (each for each in found if each.id in reading.roster)


@dataclass(frozen=True)
class AlterEgoFrom(Query[AlterEgo | tuple[str, ...]]):
    """What a player typed as an alter-ego, or else all that is wrong with it."""

    shikona: str
    line: str
    base_die: str
    rank: str
    specs: str

    def answer(self, books: Books) -> AlterEgo | tuple[str, ...]:
        reading, faults = Reading.of(books.master()), []

        def read(what: str, typed: str, parse: cells.Parser[Any]) -> Any:
            try:
                return parse(typed)
            except cells.UnreadableError as fault:
                faults.append(f"The {what} is {quoted(typed)}, but should be {fault}")

        die = cells.whole(alter_egos.LOWEST_DIE, alter_egos.HIGHEST_DIE)
        ego = AlterEgo(
            tidy(self.shikona),
            read("stat line", self.line, cells.stat_line),
            read("base die", fold(self.base_die).lstrip("bd"), die),
            read("rank", self.rank, cells.rank),
            cells.codes(KIMARITE_NAMES)(self.specs),
        )
        roster, settings = reading.roster.values(), reading.setup.settings
        return tuple(faults or alter_egos.faults_of(ego, roster, settings)) or ego
