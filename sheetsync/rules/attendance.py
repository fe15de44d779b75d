"""Who took part, and how far. Rulebook: Kyujo, Kosho, and Fusen."""

from collections.abc import Container
from dataclasses import dataclass

from sheetsync.league import settings as s
from sheetsync.league.advice import Advice, Mention
from sheetsync.league.event import Intention, Joined, Withdrawal
from sheetsync.league.problem import NOWHERE, Problems
from sheetsync.league.rank import Division
from sheetsync.league.result import Participation, Result
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import day_spans
from sheetsync.rules.basho import Basho

AUTO_KYUJO_DAYS = 6


@dataclass(frozen=True)
class Attendance:
    result: Result
    fought: int  # Bouts fought, without forfeits and playoffs.
    days: int  # How many days they were due to fight, which is fewer for a late joiner.
    lacking: tuple[int, ...]  # Days that nothing accounts for yet.


def is_kachikoshi(result: Result, settings: s.Settings) -> bool:
    absences = result.absences if settings[s.ABSENCES_AGAINST_KACHIKOSHI] else 0
    return result.wins > result.losses + absences


def attend(rikishi: Rikishi, basho: Basho, exhausted: bool, problems: Problems) -> Attendance:
    bouts = [bout for bout in basho.bouts_of(rikishi.id) if not bout.is_playoff]
    decided = {bout.day: bout for bout in bouts if bout.is_decided}
    fought = [day for day, bout in decided.items() if not bout.is_forfeit]
    won = {day for day, bout in decided.items() if bout.winner == rikishi.id}
    forfeited = decided.keys() - won - set(fought)
    days = _days_of(rikishi, basho, min(decided, default=None), problems)
    absent = [day for day in days if day not in decided]

    withdrawals = _withdrawals(rikishi, basho, len(fought), problems)
    kosho = any(each.kosho and _may_kosho(rikishi, each, problems) for each in withdrawals)
    if withdrawals or exhausted:
        participation = _declared(kosho, with_bouts=bool(decided))
    elif not decided or _six_in_a_row(days, forfeited.union(absent)):
        participation = Participation.AUTO_KYUJO
    else:
        participation = Participation.FULL

    excused_from = [each.first_day_missed or max(fought, default=0) + 1 for each in withdrawals]
    excused_from.append(1 if exhausted else _six_in_a_row(days, forfeited) or days.stop)
    if exhausted and (earlier := [day for day in absent if day < max(decided, default=0)]):
        problems.warn(
            NOWHERE,
            Advice(
                f"{rikishi.shikona} withdrew at fatigue 100 with no result on "
                f"{day_spans(earlier)}. That counts as absent; if it was fought, ",
                Mention("enter the bout.", "Matches"),
            ),
        )
    expected = basho.is_due(rikishi.id)
    lacking = tuple(day for day in absent if expected and day < min(excused_from))

    record = len(won), len(decided) - len(won), len(absent)
    result = Result(rikishi.id, rikishi.shikona, rikishi.heya, rikishi.rank, *record, participation)
    return Attendance(result, len(fought), len(days), lacking)


def _days_of(rikishi: Rikishi, basho: Basho, first_bout: int | None, problems: Problems) -> range:
    joined = basho.event_of(rikishi.id, Joined)
    if joined and first_bout and first_bout < joined.first_day:
        problems.error(
            joined.at,
            f"{rikishi.shikona} joined on day {joined.first_day}, but has a bout on day "
            f"{first_bout}. Correct one of the two.",
        )
    return range(joined.first_day if joined else 1, basho.settings[s.DAYS] + 1)


def _withdrawals(
    rikishi: Rikishi, basho: Basho, fought: int, problems: Problems
) -> list[Withdrawal]:
    """The rikishi's withdrawals. A Kyujo or Kosho on the sign-up counts as one from day 1."""
    events = basho.events_of(rikishi.id, Withdrawal)
    sign_up = basho.sign_ups.get(rikishi.id)
    if sign_up is None or sign_up.entry is Intention.YES:
        return events
    if fought and not events:
        problems.warn(
            sign_up.at,
            f"{rikishi.shikona} signed up as {sign_up.entry} but fought. That stands, as a "
            "mid-basho withdrawal. If the answer is meant for another basho, put that under its "
            "Basho.",
        )
    return [*events, Withdrawal(rikishi.id, sign_up.at, sign_up.entry is Intention.KOSHO, 1)]


def why_no_kosho(rikishi: Rikishi) -> str:
    """Empty if they may declare it."""
    if rikishi.kosho_used:
        return f"{rikishi.shikona} has used their one kosho."
    if not rikishi.best_rank or rikishi.best_rank.division is not Division.MAKUUCHI:
        return (
            f"{rikishi.shikona} has no Highest Rank in Makuuchi in the roster, which kosho needs."
        )
    return ""


def _may_kosho(rikishi: Rikishi, withdrawal: Withdrawal, problems: Problems) -> bool:
    if fault := why_no_kosho(rikishi):
        problems.warn(withdrawal.at, f"{fault} It counts as kyujo.")
    return not fault


def _declared(kosho: bool, with_bouts: bool) -> Participation:
    if with_bouts:
        return Participation.MID_KOSHO if kosho else Participation.MID_KYUJO
    return Participation.KOSHO if kosho else Participation.KYUJO


def _six_in_a_row(days: range, missed: Container[int]) -> int | None:
    """The first day of the first run of six missed days, or None if there is none."""
    return next(
        (day for day in days if all(day + step in missed for step in range(AUTO_KYUJO_DAYS))), None
    )
