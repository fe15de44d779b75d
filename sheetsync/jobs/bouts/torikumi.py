"""`torikumi`: add a block's bouts, or a playoff's, to Matches."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetsync.dohyo import playoffs
from sheetsync.dohyo.entrants import Entrant
from sheetsync.jobs.bouts import torikumi_notes
from sheetsync.jobs.bouts.card import Card, CardPreview
from sheetsync.jobs.bouts.current_basho import (
    Block,
    CurrentBasho,
    block_days,
    read_current_basho,
    result_cells,
)
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.roster_ids import rikishi_named
from sheetsync.jobs.core.row_edits import RowValues, clearing, edit_rows
from sheetsync.jobs.core.sealed_forms import RUN_IT_THERE, sealed_bouts
from sheetsync.league.advice import Advice, Mention, NextStep, Option
from sheetsync.league.bout import Bout, Side
from sheetsync.league.moves import FUSENSHO
from sheetsync.league.problem import NOWHERE, NotFoundError
from sheetsync.league.rikishi import RULEBOOK_BOTS, Status
from sheetsync.league.words import counted, day_spans, listed, some
from sheetsync.stores.opening import Location
from sheetsync.workbook.tabs import common, matches

_MAEZUMO_BOTS = 3


@dataclass(frozen=True)
class TorikumiPreview(CardPreview):
    job = "torikumi"


@dataclass(frozen=True)
class Torikumi(Request[TorikumiPreview]):
    """Adds to Matches the bouts that a block of the current basho still lacks."""

    block: Block
    no_shows: tuple[str, ...] = ()  # Rikishi who forfeit their undecided bouts in the block.
    signup: Location | None = None

    def plan(self, books: Books, asked: Asked) -> TorikumiPreview:
        planner = Planner.of(books, asked)
        reading, current = planner.reading, read_current_basho(planner, books.other(self.signup))
        if current is None:
            return planner.refusal(TorikumiPreview, reading.setup.basho)
        books.progress("Pairing")
        absent = {rikishi_named(name, reading.roster, reading.found).id for name in self.no_shows}
        if self.block != "playoff":
            card, lines = _block(current, self.block, absent)
        elif absent:
            raise NotFoundError(
                "A no-show in a playoff is not replaced. Enter their bout as a forfeit instead."
            )
        else:
            card, lines = _playoff(current)
        preview = TorikumiPreview(reading.name, current.basho.name, current.step.settled, card=card)
        return edit_rows(
            planner, preview, lines, f"{card.title}: {counted(len(card.bouts), 'bout')}"
        )


def _block(current: CurrentBasho, block: int, no_shows: set[str]) -> tuple[Card, list[RowValues]]:
    from sheetsync.dohyo.pairing import pair_block  # Imported here, because numpy is slow to load.

    reading, basho, days = current.reading, current.basho, block_days(current, block)
    if current.step.settled:
        reading.problems.error(
            NOWHERE,
            Advice(f"{basho.name} is settled. Begin the next basho with ", NextStep("ready"), "."),
        )
    entrants, bots = current.entrants(), bots_of(current)

    unfought = [bout for bout in basho.bouts if bout.day in days and not bout.is_decided]
    retired = {key for key, each in reading.roster.items() if each.status is Status.RETIRED}
    answered = _sealed_by(current, no_shows, days)
    dropped = [
        bout
        for bout in unfought
        if _has_an_absentee(bout, entrants, retired if bout in answered else no_shows | retired)
    ]
    decided = {(bout.day, side.id) for bout in (*basho.decided, *answered) for side in bout.sides}
    forfeits = [
        Bout(day, Side(key), Side(bots[0]), bots[0], FUSENSHO)
        for key in sorted(no_shows & entrants.keys())
        for day in days
        if day in entrants[key].days and (day, key) not in decided
    ]
    gone = set(dropped)
    standing = [*(bout for bout in basho.bouts if bout not in gone), *forfeits]
    field = [each for each in entrants.values() if each.id not in no_shows]
    torikumi = pair_block(field, standing, block, bots, current.settings)

    if torikumi.bouts:
        _warn_of_open_days(current, field, days)
    torikumi_notes.note_changes(current, torikumi.bouts, dropped, forfeits, no_shows)
    torikumi_notes.note_absences(current, entrants.values(), days)
    torikumi_notes.warn_of_unranked(current, entrants)
    torikumi_notes.warn_of_bends(current, torikumi.bends)
    listed_bouts = [bout for bout in (*standing, *torikumi.bouts) if bout.day in days]
    title = f"Block {block}, {day_spans(days)}"
    card = Card(
        title,
        tuple(map(current.on_the_card, torikumi.bouts)),
        torikumi_notes.announcement(
            current, title, torikumi.bouts if dropped else listed_bouts, entrants
        ),
        Advice("At its deadline: ", NextStep("slohyo", Option("deadline", block))),
    )
    cleared = [clearing(current.row_of(bout)) for bout in dropped]
    return card, [*cleared, *(_line(current, bout) for bout in (*forfeits, *torikumi.bouts))]


def bots_of(current: CurrentBasho) -> list[str]:
    """The IDs of the league's own bots, then of the Gauntlet's whose names no player has taken."""
    own = [key for key, each in current.step.opening.items() if each.is_bot]
    named = (key for name in RULEBOOK_BOTS[_MAEZUMO_BOTS:] for key in current.directory.find(name))
    return list(dict.fromkeys([*own, *(key for key in named if current.opening(key).is_bot)]))


def _sealed_by(current: CurrentBasho, no_shows: set[str], days: range) -> set[Bout]:
    """The bouts for which a supposed no-show has sent a form, which the gyoji cannot see."""
    found = sealed_bouts(current.reading, current.basho, current.directory) if no_shows else ()
    answered = [(bout, who) for bout, who in found if who in no_shows and bout.day in days]
    for bout, who in answered:
        current.reading.problems.warn(
            bout.east.at,
            f"{current.directory.shikona(who)} has sealed a slohyo form for this bout in the "
            f"Discord bot, so it is not forfeited. {RUN_IT_THERE}",
        )
    return {bout for bout, _ in answered}


def _has_an_absentee(bout: Bout, entrants: dict[str, Entrant], away: set[str]) -> bool:
    return any(
        side.id in away or (side.id in entrants and bout.day >= entrants[side.id].days.stop)
        for side in bout.sides
    )


def _open_days(current: CurrentBasho, entrant: Entrant) -> set[int]:
    bouts = current.basho.bouts_of(entrant.id)
    return set(entrant.days).difference(bout.day for bout in bouts if bout.is_decided)


def _warn_of_open_days(current: CurrentBasho, field: Sequence[Entrant], block: range) -> None:
    open_days = {day for each in field for day in _open_days(current, each) if day < block.start}
    if open_days:
        current.reading.problems.warn(
            NOWHERE,
            Advice(
                Mention(f"Some results of {day_spans(open_days)}", "Matches"),
                " are not in yet, so this block is paired by the records so far.",
            ),
        )


def _playoff(current: CurrentBasho) -> tuple[Card, list[RowValues]]:
    reading, basho, entrants = current.reading, current.basho, current.entrants()
    field = sorted(entrants.values(), key=lambda each: (each.rank.order, each.id))
    lacking = [each.shikona for each in field if _open_days(current, each)]
    if lacking and not (current.step.final or current.step.settled):
        reading.problems.error(
            NOWHERE,
            Advice(
                f"It is too early for a playoff: not every result is in for {some(lacking)}. ",
                Mention("Enter their bouts", "Matches"),
                ", or ",
                Mention("a Kyujo event.", "Events"),
            ),
        )
    races = list(playoffs.contenders(field, basho))
    new = [bout for left in races for bout in playoffs.next_round(left, basho)]
    waiting = [bout for bout in basho.bouts if bout.is_playoff and not bout.is_decided]
    if new or waiting:
        torikumi_notes.note_changes(current, new, (), (), set())
    elif all(races):
        current.planner.note("No playoff bout is needed.")
    if not all(races):
        event = Mention("a Yusho event.", "Events")
        reading.problems.warn(
            NOWHERE, Advice("Nobody is left in a playoff. Name its winner in ", event)
        )
    longer = listed(str(left[0].rank.division) for left in races if len(left) > 2)
    advice = f"The {longer} playoff has another round. Enter these results, and pair it again "
    card = Card(
        "Playoff",
        tuple(map(current.on_the_card, new)),
        torikumi_notes.announcement(current, "Playoff", [*waiting, *new], entrants),
        f"{advice}before you sync." if longer else Advice("Enter the results: ", NextStep("sync")),
    )
    return card, [_line(current, bout) for bout in new]


def _line(current: CurrentBasho, bout: Bout) -> RowValues:
    name = current.directory.name_to_write
    return RowValues(
        matches.TAB,
        {
            common.BASHO: current.basho.name,
            matches.DAY: matches.day_cell(bout.day),
            matches.EAST.name: name(bout.east.id),
            matches.WEST.name: name(bout.west.id),
            **result_cells(bout, current.directory),
        },
    )
