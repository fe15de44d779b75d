"""A basho from its opening values: every decided bout and, once all is in, the settling."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from sheetsync.league.advice import Advice, Mention
from sheetsync.league.attributes import NO_STATS
from sheetsync.league.change import Rule
from sheetsync.league.event import Award, OpeningValue, Prize, RecoveryDie
from sheetsync.league.problem import NOWHERE, Problems
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Field, Rikishi, Roster, Status
from sheetsync.league.words import day_spans, some
from sheetsync.rules.attendance import Attendance, attend
from sheetsync.rules.basho import Basho
from sheetsync.rules.bouts import pay_commentator
from sheetsync.rules.career import Career
from sheetsync.rules.dice import Dice
from sheetsync.rules.prizes import check_awards, hand_out, prizes_of
from sheetsync.rules.progress import Progress
from sheetsync.rules.settling import Default, settle
from sheetsync.rules.titles import Tie, decide_titles


@dataclass(frozen=True)
class Outcome:
    careers: Mapping[str, Career]
    applied: dict[str, tuple[str, ...]]  # The turns of each rikishi that have been applied.
    bouts: int
    settled: bool
    results: tuple[Result, ...]  # In banzuke order; the standings so far, until settled.
    lacking: Mapping[str, tuple[int, ...]]
    exhausted: tuple[str, ...]
    ties: tuple[Tie, ...]
    defaults: tuple[Default, ...]
    prizes: Mapping[str, tuple[Prize, ...]]  # Of anyone: a commentator needs no rank.


def play(opening: Roster, basho: Basho, dice: Dice, problems: Problems) -> Outcome:
    def about(rikishi_id: str) -> Problems:
        """Where to report this rikishi's problems.

        If their row has an error they are dropped, since they would only follow from it.
        """
        return Problems() if rikishi_id in basho.unreadable else problems

    everyone = {
        rikishi.id: Progress(rikishi, basho, dice, about(rikishi.id))
        for rikishi in sorted(opening.values(), key=lambda rikishi: rikishi.order)
    }
    for progress in everyone.values():
        progress.open()
    people = {key: each for key, each in everyone.items() if not each.career.now.is_bot}
    _fight_bouts(everyone, people, basho)

    # Taken now, as the settling adds fatigue that forces nobody out.
    exhausted = tuple(key for key, each in people.items() if each.exhausted and basho.is_due(key))
    attendances = {
        key: attend(each.career.now, basho, key in exhausted, about(key))
        for key, each in people.items()
        if _is_expected(each.career.now, basho)
    }
    for key, each in people.items():
        check_awards(each.career.now, basho, about(key))
    _warn_of_idle_events(everyone, attendances, basho, problems)

    ranked = [each.result for each in attendances.values() if each.result.rank]
    lacking = {key: each.lacking for key, each in attendances.items() if each.lacking}
    finished = bool(basho.decided) and (basho.final or not lacking)
    titles, ties = decide_titles(ranked, basho, problems) if finished else ({}, [])
    if not problems.has_errors:  # A row with an error is left out, and would pass for missing.
        _warn_of_gaps(attendances.values(), basho, problems)
        for tie in ties:
            report = problems.error if basho.final else problems.warn
            ways = (
                Mention("their playoff in Matches", "Matches"),
                ", or ",
                Mention("a Yusho event.", "Events"),
            )
            report(NOWHERE, Advice(f"{tie}. Enter ", *ways))

    settled = finished and not ties
    prizes = {key: prizes_of(key, titles.get(key), basho) for key in people} if settled else {}
    defaults = _settle(people, attendances, prizes, basho, dice) if settled else []
    for progress in everyone.values():
        progress.close()
    return Outcome(
        careers={key: each.career for key, each in everyone.items()},
        applied={key: tuple(each.applied) for key, each in people.items() if each.applied},
        bouts=len(basho.decided),
        settled=settled,
        results=tuple(replace(result, prizes=prizes.get(result.id, ())) for result in ranked),
        lacking={} if settled else lacking,
        exhausted=exhausted,
        ties=tuple(ties),
        defaults=tuple(defaults),
        prizes={key: won for key, won in prizes.items() if won},
    )


def _fight_bouts(
    everyone: Mapping[str, Progress], people: Mapping[str, Progress], basho: Basho
) -> None:
    for bout in basho.decided:
        # Both are read before the bout, so a hand edit after one side's turn cannot affect the
        # other.
        before = {
            side.id: everyone[side.id].career.now for side in bout.sides if side.id in everyone
        }
        for side, opponent in (bout.sides, bout.sides[::-1]):
            if side.id in people:
                people[side.id].fight(bout, side, before.get(opponent.id))
        for commentator in bout.commentators:
            if commentator in people and not basho.is_counted(bout.day):
                pay_commentator(people[commentator].career, bout)


def _is_expected(rikishi: Rikishi, basho: Basho) -> bool:
    """Whether the rikishi should take part in this basho.

    Banzukegai rikishi are expected too, because a third absence in a row proposes their intai.
    """
    if any(bout.is_decided for bout in basho.bouts_of(rikishi.id)):
        return True
    return rikishi.id not in basho.bystanders and (
        rikishi.status in (Status.ACTIVE, Status.BANZUKEGAI)
    )


def _settle(
    people: Mapping[str, Progress],
    attendances: Mapping[str, Attendance],
    prizes: Mapping[str, tuple[Prize, ...]],
    basho: Basho,
    dice: Dice,
) -> list[Default]:
    defaults = []
    for key, progress in people.items():
        hand_out(progress.career, prizes[key], basho.settings)
        if attendance := attendances.get(key):
            attendance = replace(attendance, result=replace(attendance.result, prizes=prizes[key]))
            defaults.append(settle(progress.career, attendance, progress.kinboshi, basho, dice))
        if attendance or key not in basho.bystanders:
            progress.career.set(Field.BOOSTS, NO_STATS, Rule.MOMENTUM, "Boosts last one basho")
    return [default for default in defaults if default]


def _warn_of_idle_events(
    everyone: Mapping[str, Progress],
    attendances: Mapping[str, Attendance],
    basho: Basho,
    problems: Problems,
) -> None:
    for event in basho.events:
        rikishi = everyone[event.id].career.now if event.id in everyone else None
        if isinstance(event, OpeningValue) and rikishi:
            continue
        if rikishi is None or rikishi.is_bot:
            problems.warn(event.at, "Bots get nothing, so this event is left out.")
            continue
        needs_no_part = isinstance(event, RecoveryDie) or (
            isinstance(event, Award) and event.prize not in (Prize.YUSHO, Prize.JUN_YUSHO)
        )
        if event.id not in attendances and not needs_no_part:
            problems.warn(
                event.at, f"{rikishi.shikona} is not in {basho.name}, so this event is left out."
            )


def _warn_of_gaps(attendances: Iterable[Attendance], basho: Basho, problems: Problems) -> None:
    """Warn of missing results, up to the latest day on which anyone has fought."""
    latest = max((bout.day for bout in basho.decided), default=0)
    names = defaultdict(list)
    for each in attendances:
        if gaps := tuple(day for day in each.lacking if basho.final or day <= latest):
            names[gaps].append(each.result.shikona)
    for gaps, who in names.items():
        event = Mention("a Kyujo or Joined event.", "Events", "" if who[1:] else who[0])
        advice = Advice(Mention("Enter the bout", "Matches"), ", or ", event)
        told = f"No result on {day_spans(gaps)} for {some(who, 12)}. "
        problems.warn(NOWHERE, told + ("Counted as absent." if basho.final else advice))
