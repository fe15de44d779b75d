"""Who is in the running for the next banzuke, from the roster, History and what is pending."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import takewhile

from sheetsync.banzuke.field import Arrival, Candidates
from sheetsync.banzuke.roster import KYUJO_TO_COME_OFF
from sheetsync.jobs.core.reading import Reading
from sheetsync.league import rikishi as r
from sheetsync.league.event import Event
from sheetsync.league.problem import Cell
from sheetsync.league.rank import Rank
from sheetsync.league.ready_events import Gauntlet, Intai
from sheetsync.league.result import Participation, Result
from sheetsync.league.words import did_you_mean, some
from sheetsync.workbook.tabs import history, roster

History = dict[str, tuple[Result, ...]]

_KYUJO = (Participation.KYUJO, Participation.AUTO_KYUJO)


def gather(
    reading: Reading,
    past: History,
    pending: Collection[Event],
    signed_up: Collection[str],
    pinned: Mapping[str, Rank],
) -> Candidates:
    """Collect the candidates for the next banzuke.

    `pending` holds the coming basho's events, which `ready` may not have applied yet.
    """
    leaving = {event.id for event in pending if isinstance(event, Intai)}
    gauntlets = {event.id: event.wins for event in pending if isinstance(event, Gauntlet)}
    present = {
        each.id: each
        for each in sorted(reading.roster.values(), key=lambda each: each.order)
        if each.status not in (r.Status.RETIRED, r.Status.BOT) and each.id not in leaving
    }
    *earlier, last = past.values() or [()]
    last += _placeholder_results(reading, present.values(), last)
    ranked = {result.id for result in last}
    streaks = {key: _streak(reading, each, past) for key, each in present.items()}
    banzukegai = frozenset(key for key in present if present[key].status is r.Status.BANZUKEGAI)

    entrants = []
    for key, each in present.items():
        if key in banzukegai or streaks[key] >= KYUJO_TO_COME_OFF:
            if key in signed_up or key in pinned:
                entrants.append(Arrival(key, each.shikona, is_returner=True))
        elif key not in ranked:
            gauntlet = gauntlets.get(key, _gauntlet_wins(each))
            if gauntlet is not None or each.rank or key in pinned:
                entrants.append(Arrival(key, each.shikona, gauntlet=gauntlet))
            if each.rank and each.status is r.Status.ACTIVE and key not in pinned:
                _warn_of_no_row(reading, each, last)
    renamed = tuple(
        replace(each, shikona=present[each.id].shikona) if each.id in present else each
        for each in last
    )
    return Candidates(
        (*earlier, renamed),
        tuple(entrants),
        retired=frozenset(ranked - present.keys()),
        banzukegai=banzukegai,
        streaks=streaks,
        pinned={key: rank for key, rank in pinned.items() if key in present},
        settings=reading.setup.settings,
    )


def _placeholder_results(
    reading: Reading, present: Iterable[r.Rikishi], last: tuple[Result, ...]
) -> tuple[Result, ...]:
    """A 0-0 result for each active rikishi whose division has none in the last basho.

    A pasted History may stop short of the lower divisions.
    """
    recorded, divisions = {each.id for each in last}, {each.division for each in last}
    found = tuple(
        Result(each.id, each.shikona, each.heya, each.rank, 0, 0, 0, Participation.FULL)
        for each in present
        if each.status is r.Status.ACTIVE and each.id not in recorded
        if each.rank and each.rank.division not in divisions
    )
    if found and last:  # A league's first banzuke has no results to lack.
        lacking = list(dict.fromkeys(str(each.division) for each in found))
        reading.problems.warn(
            Cell(history.TAB.name),
            f"There are no results for {some(lacking)}, so {len(found)} rikishi are drafted from "
            "their rank in the roster, as if they broke even.",
        )
    return found


def _gauntlet_wins(rikishi: r.Rikishi) -> int | None:
    digits = "".join(takewhile(str.isdecimal, rikishi.gauntlet))
    return int(digits[:3]) if digits and not rikishi.basho_completed else None


def _streak(reading: Reading, rikishi: r.Rikishi, past: History) -> int:
    """The roster's Kyujo Streak, or one counted from History if that cell is empty."""
    if reading.entries[rikishi.id].row.has(roster.COLUMNS[r.Field.KYUJO_STREAK]):
        return rikishi.kyujo_streak
    kinds = (
        each.participation
        for results in reversed(past.values())
        for each in results
        if each.id == rikishi.id and each.participation is not Participation.KOSHO
    )
    streak = len(list(takewhile(_KYUJO.__contains__, kinds)))
    if streak >= KYUJO_TO_COME_OFF and rikishi.status is r.Status.ACTIVE:
        reading.problems.warn(
            reading.at(rikishi.id, r.Field.KYUJO_STREAK),
            f"History has {streak} kyujo in a row for {rikishi.shikona}. Set their Kyujo "
            f"Streak in the roster to {streak}, so that `ready` counts them too, or to 0 to "
            "forgive them.",
        )
    return streak


def _warn_of_no_row(reading: Reading, rikishi: r.Rikishi, last: tuple[Result, ...]) -> None:
    strangers = (each.shikona for each in last if each.id not in reading.roster)
    reading.problems.warn(
        reading.at(rikishi.id, r.Field.SHIKONA),
        f"{rikishi.shikona} is ranked {rikishi.rank}, but is not in History's last basho, so is "
        f"drafted at the bottom.{did_you_mean(rikishi.shikona, strangers)}",
    )
