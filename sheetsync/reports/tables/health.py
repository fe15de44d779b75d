"""What a basho has earned and cost each rikishi, and who is in danger."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.attributes import NO_STATS, Attribute, Stats
from sheetsync.league.change import Rule, negated
from sheetsync.league.result import Result
from sheetsync.league.rikishi import MAX_FATIGUE, Field, Rikishi, Status
from sheetsync.league.words import listed
from sheetsync.replay.journal import Tally
from sheetsync.reports.tables.table import ReportTable, table
from sheetsync.rules import derived, injuries

TIRED_FROM = 80
WORN_FROM = injuries.DIE_DROP_AT - 2  # One injury can add 2, or more.


class _Health(NamedTuple):
    id: str
    rank: str
    shikona: str
    kensho_earned: int
    mochikyukin_earned: int
    tp_earned: int
    injured: str
    healed: str
    still_hurt: str
    fatigue: int
    base_fatigue: int
    injury_threshold: int


def health(survey: Survey) -> ReportTable[_Health]:
    rows = (_health(survey, each) for each in survey.standings if each.id in survey.roster)
    return table(_Health, rows)


def _health(survey: Survey, result: Result) -> _Health:
    rikishi, tallies = survey.roster[result.id], survey.tallies.get(result.id, ())
    return _Health(
        id=result.id,
        rank=str(result.rank),
        shikona=result.shikona,
        kensho_earned=_earned(tallies, Field.KENSHO),
        mochikyukin_earned=_earned(tallies, Field.MOCHIKYUKIN),
        tp_earned=_earned(tallies, Field.TP),
        injured=str(_injuries(tallies, Rule.INJURY)),
        healed=str(negated(_injuries(tallies, Rule.RECOVERY))),
        still_hurt=str(rikishi.injuries),
        fatigue=rikishi.fatigue,
        base_fatigue=rikishi.base_fatigue,
        injury_threshold=derived.injury_threshold(rikishi, survey.settings)[0],
    )


def _earned(tallies: Sequence[Tally], wanted: Field) -> int:
    return sum(
        amount
        for field, rule, amount in tallies
        if field is wanted and isinstance(amount, int)
        if rule not in (Rule.HAND_EDIT, Rule.OPENING_VALUE)
    )


def _injuries(tallies: Sequence[Tally], wanted: Rule) -> Stats:
    for field, rule, amount in tallies:
        if (field, rule) == (Field.INJURIES, wanted) and isinstance(amount, Stats):
            return amount
    return NO_STATS


class _Danger(NamedTuple):
    near: str
    id: str
    shikona: str
    why: str


def watch(survey: Survey) -> ReportTable[_Danger]:
    active = [each for each in survey.people if each.status is Status.ACTIVE]
    rows = (
        _Danger(danger, each.id, each.shikona, why)
        for danger, reason in DANGERS.items()
        for each in active
        if (why := reason(each))
    )
    return table(_Danger, rows)


def _forced_kyujo(rikishi: Rikishi) -> str:
    return f"Fatigue {rikishi.fatigue} of {MAX_FATIGUE}." if rikishi.fatigue >= TIRED_FROM else ""


def _permanent_injury(rikishi: Rikishi) -> str:
    counts = rikishi.injury_count
    due = [str(each) for each in Attribute if (counts[each] + 1) % injuries.PERMANENT_EVERY == 0]
    return f"One more injury to {listed(due, 'or')}." if due else ""


def _die_drop(rikishi: Rikishi) -> str:
    reasons = []
    if rikishi.base_fatigue >= WORN_FROM:
        reasons.append(f"Base fatigue {rikishi.base_fatigue} of {injuries.DIE_DROP_AT}.")
    count = sum(rikishi.injury_count)
    if lost := derived.basho_lost(count + 1) - derived.basho_lost(count):
        reasons.append(f"{count} career injuries; one more sets the die back {lost} basho.")
    return " ".join(reasons)


DANGERS = {
    "A forced kyujo": _forced_kyujo,
    "A permanent injury": _permanent_injury,
    "A die drop": _die_drop,
}
