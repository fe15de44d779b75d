"""`/banzuke`, `/standings` and `/torikumi`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sheetsync.jobs.queries.bouts.schedule import Schedule, ScheduledBout, ScheduledDay
from sheetsync.jobs.queries.discord.overview import Overview
from sheetsync.jobs.queries.scoreboard import Scoreboard
from sheetsync.league.bout import PLAYOFF, day_name
from sheetsync.league.event import Prize
from sheetsync.league.problem import Level
from sheetsync.league.rank import Division
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Status
from sheetsync.league.words import for_discord
from sheetsync.reports.announcements import banzuke_lines, with_record
from sheetsync.reports.day_torikumi import corner_named
from sheetsync.reports.discord.look_ups.record import remarks
from sheetsync.reports.discord.message import Message
from sheetsync.reports.discord.pages import pages_of
from sheetsync.reports.poster import seated
from sheetsync.reports.tables.bouts import kimarite_name
from sheetsync.reports.tables.records import has_kachikoshi, has_makekoshi
from sheetsync.workbook.values import cells

_LINES = 44  # So that all of Makuuchi is on the first page.


def banzuke(overview: Overview, division: str, posted: Mapping[str, str]) -> list[Message]:
    """The coming basho's ranks, by ID, if a gyoji has `posted` them; or else the roster's.

    The Banzuke tab is never used, as it may hold a draft.
    """
    board, basho = overview.board, overview.coming if posted else overview.ranked_for
    ranked = [each for each in board.people if each.status is Status.ACTIVE]
    if posted:
        anew = (replace(e, rank=cells.rank(posted[e.id])) for e in board.people if e.id in posted)
        ranked = sorted(anew, key=lambda each: each.order)
    found = seated(ranked, board.roster)
    lines = banzuke_lines({each: found[each] for each in _wanted(division) if each in found})
    footer = "These ranks take effect once the basho is readied." if posted else ""
    return _pages(f"{for_discord(basho)}: banzuke", lines, _nobody_in(division), footer)


def standings(board: Scoreboard, division: str) -> list[Message]:
    lines = (line for each in _wanted(division) for line in _race(board, each))
    title = f"{for_discord(board.basho)}: {'results' if board.settled else 'the race so far'}"
    return _pages(title, lines, _nobody_in(division))


def torikumi(schedule: Schedule, day: int | None, key: str, own: Sequence[str]) -> list[Message]:
    """With no day, all of one rikishi's bouts, or else the days that are still being fought.

    Those are led by the next bout of the user's `own` rikishi.
    """
    days = [each for each in schedule.days if each.bouts and each.number is not None]
    lines: list[str] = []
    if day is not None:
        days = [each for each in days if each.number == day]
    elif not key:
        last = max((each.number or 0 for each in days), default=0)
        days = [e for e in days if e.is_open] or [e for e in days if e.number in (last, PLAYOFF)]
        coming = filter(None, (_next_bout(schedule, each) for each in own))
        lines += (f"Your next bout, {when.name}: {_bout(bout)}" for when, bout in coming)
    if key:
        lines += [f"{e.name}: {_bout(bout)}" for e in days for bout in _bouts_of(e, key)]
    else:
        lines += [line for each in days for line in _day(each)]
    when = "" if day is None else f" for {day_name(day)}"
    nothing = f"{'They have no bout' if key else 'There is no torikumi'}{when} yet."
    return _pages(f"{for_discord(schedule.basho)} torikumi".strip(), lines, nothing)


def next_opponent(schedule: Schedule, key: str) -> str | None:
    if (coming := _next_bout(schedule, key)) is None:
        return None
    _, bout = coming
    return bout.west.id if bout.east.id == key else bout.east.id


def has_faults(schedule: Schedule) -> bool:
    problems = (each for day in schedule.days for bout in day.bouts for each in bout.problems)
    return any(each.level is Level.ERROR for each in problems)


def _next_bout(schedule: Schedule, key: str) -> tuple[ScheduledDay, ScheduledBout] | None:
    days = (each for each in schedule.days if each.number is not None)
    return next(((d, e) for d in days for e in _bouts_of(d, key) if not e.is_decided), None)


def _pages(title: str, lines: Iterable[str], if_none: str, footer: str = "") -> list[Message]:
    return pages_of(title, list(lines) or [if_none], footer, _LINES)


def _wanted(division: str) -> list[Division]:
    return [each for each in Division if division in ("", each)]


def _nobody_in(division: str) -> str:
    return f"Nobody is ranked{f' in {division}' if division else ' yet'}."


def _race(board: Scoreboard, division: Division) -> Iterator[str]:
    """Those with the same record stay in banzuke order, but for the winner of a playoff."""
    field = (each for each in board.standings if each.division is division)
    heading = f"\n__{division}__\n"
    for each in sorted(field, key=lambda e: (-e.wins, Prize.YUSHO not in e.prizes, e.losses)):
        yield heading + ", ".join((with_record(each, board), *_marks(board, each)))
        heading = ""


def _marks(board: Scoreboard, result: Result) -> list[str]:
    """KK for a kachi-koshi and MK for a make-koshi, unless there is more to tell."""
    told = [f"**{each}**" if each is Prize.YUSHO else each for each in remarks(result)]
    koshi = {"KK": has_kachikoshi(result, board), "MK": has_makekoshi(result, board)}
    return told or [mark for mark, has_it in koshi.items() if has_it]


def _bouts_of(day: ScheduledDay, key: str) -> Iterator[ScheduledBout]:
    return (each for each in day.bouts if key in (each.east.id, each.west.id))


def _day(day: ScheduledDay) -> Iterator[str]:
    last = None
    for bout in day.bouts:
        heading = ", ".join(filter(None, (day.name, bout.division)))
        yield ("" if heading == last else f"\n__{heading}__\n") + _bout(bout)
        last = heading


def _bout(bout: ScheduledBout) -> str:
    east, west = corner_named(bout.east), corner_named(bout.west)
    winner, kimarite = bout.cells["Winner"], bout.cells["Kimarite"]
    how = f" by {for_discord(kimarite_name(kimarite))}" if kimarite else ""
    for side, (won, lost) in ("East", (east, west)), ("West", (west, east)):
        if winner and winner == bout.cells[side]:
            return f"**{won}** beat {lost}{how}"
    return f"{east} v {west}" + (": no winner" if bout.is_decided else "")
