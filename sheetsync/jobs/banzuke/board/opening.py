"""From the workbook to the board."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sheetsync.banzuke.board.arrangement import Arrangement
from sheetsync.banzuke.board.board import Board, Entry, Member
from sheetsync.banzuke.board.moves import bring_on
from sheetsync.banzuke.draft import BanzukeDraft, draft
from sheetsync.banzuke.field import Arrival
from sheetsync.banzuke.roster import KYUJO_TO_COME_OFF, call_roster
from sheetsync.jobs.banzuke.draft import Drafted, coming_basho, draft_for, refuse_too_early
from sheetsync.jobs.core.past import read_history
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Books, Query
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Level, Problem
from sheetsync.league.rikishi import Rikishi, Status
from sheetsync.league.words import tidy
from sheetsync.replay.journal import Job
from sheetsync.stores.opening import Location
from sheetsync.workbook.tabs import banzuke, common, history
from sheetsync.workbook.values import cells


@dataclass(frozen=True)
class Opened:
    league: str
    basho: str
    problems: tuple[Problem, ...]
    directory: Directory
    board: Board | None = None  # None if the basho is too early, or there are errors or no roster.
    last_basho: str = ""
    is_too_early: bool = False  # The basho is under way, or over.
    is_readied: bool = False


@dataclass(frozen=True)
class BoardOf(Query[Opened]):
    basho: str = ""  # The coming one, unless it is named.
    signup: Location | None = None

    def answer(self, books: Books) -> Opened:
        return self.open(reconciled(Reading.of(books.master()), books), books)

    def open(self, reading: Reading, books: Books) -> Opened:
        past = read_history(reading)
        name, league = tidy(self.basho) or coming_basho(reading, past), reading.setup.league
        was_sound = not reading.problems.has_errors
        refuse_too_early(reading, past, name)
        errors = {each.tab for each in reading.problems if each.level is Level.ERROR}
        is_too_early = was_sound and errors == {history.TAB.name}
        drafted = None
        if reading.has_roster() and not is_too_early:
            books.progress("Drafting")
            drafted = draft_for(reading, past, name, books.other(self.signup))
        problems = tuple(
            each
            for each in reading.problems
            if past or each.level is Level.ERROR or each.tab != history.TAB.name
        )
        if drafted is None:
            return Opened(league, name, problems, Directory(()), is_too_early=is_too_early)
        return Opened(
            league,
            name,
            problems,
            drafted.directory,
            _board(reading, drafted, is_first=not past),
            last_basho=next(reversed(past), ""),
            is_readied=reading.found.find(Job.READY, name) is not None,
        )


def _board(reading: Reading, drafted: Drafted, is_first: bool) -> Board:
    field = replace(drafted.field, pinned={}, left_off=frozenset())
    roster, saved = call_roster(field), _saved(reading, drafted)
    forms, due = {form.id: form for form in roster.last}, roster.shikona
    present = {key: reading.roster[key] for key in field.streaks}
    if is_first:
        bare = draft(replace(field, pinned={key: form.rank for key, form in forms.items()}))
        why = {key: _with_no_past(each) for key, each in present.items()}
    else:
        bare = draft(field) if saved else drafted.draft
        why = {each.id: each.why for each in (*bare.places, *bare.off)}
    members = {
        key: Member(
            key,
            each.shikona,
            drafted.directory.name_to_write(key),
            each.heya,
            forms.get(key),
            why.get(key) or _not_expected(each),
            None if key in due else Arrival(key, each.shikona, each.status is not Status.AMATEUR),
        )
        for key, each in present.items()
    }
    fresh = _arranged(bare, present, {}, is_first)
    opening = _arranged(drafted.draft, present, saved, is_first) if saved else fresh
    # A few rows in the tab are the team's pins, but most of a banzuke is only a saved one.
    if len(drafted.placings) < len(drafted.unplaced):
        opening = replace(opening, pins=frozenset(drafted.field.pinned))
    return Board(drafted.basho, field, members, fresh, saved, opening, is_first)


def _saved(reading: Reading, drafted: Drafted) -> dict[str, Entry]:
    rows = reading.sheet[banzuke.TAB].rows_of(drafted.basho)
    return {
        key: Entry(row[banzuke.RANK], cells.text(row.raw(banzuke.NOTE)))
        for row in rows
        if row.has(common.SHIKONA) and (key := row.rikishi(common.SHIKONA, drafted.directory))
    }


def _arranged(
    drafted: BanzukeDraft,
    present: Mapping[str, Rikishi],
    saved: Mapping[str, Entry],
    is_first: bool,
) -> Arrangement:
    ranks = {each.id: each.rank for each in drafted.places if each.rank}
    off = {key for key, each in saved.items() if key in present and not each.rank}
    # `ready` knows only the roster's streak, and would let these keep their old ranks.
    off |= {
        key
        for key, each in present.items()
        if key not in ranks and each.status is Status.ACTIVE
        if each.kyujo_streak < KYUJO_TO_COME_OFF
    }
    notes = {key: each.note for key, each in saved.items() if key in present and each.note}
    now = Arrangement(ranks, frozenset(off), notes=notes)
    for key, each in present.items() if is_first else ():
        if each.status is Status.AMATEUR and key not in off and key not in ranks:
            now = bring_on(now, key)
    return now


def _with_no_past(rikishi: Rikishi) -> str:
    if rikishi.status is Status.BANZUKEGAI:
        return ""
    return f"The roster has {rikishi.rank}." if rikishi.rank else "Has no rank yet."


def _not_expected(rikishi: Rikishi) -> str:
    if rikishi.status is Status.AMATEUR:
        return "An amateur, with no result in the gauntlet yet."
    return "Off the banzuke, and has not signed up to return."
