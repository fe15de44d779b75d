"""A torikumi, a slohyo and the odds of a bout, in words and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING

from sheetsync.jobs.bouts.card import Card
from sheetsync.jobs.queries.odds import Contender, Odds
from sheetsync.league.words import counted
from sheetsync.reports import as_json
from sheetsync.reports.text.layout import BLANK, Paragraph, heading, problem_rows, row

if TYPE_CHECKING:
    from sheetsync.dohyo.advice import TrainingOption


def preview(card: Card, basho: str) -> Iterator[Paragraph]:
    yield heading(f"{basho}: {card.title}")
    for day, theirs in groupby(card.bouts, lambda bout: bout.day):
        label, bouts = f"Day {day}" if isinstance(day, int) else day, list(theirs)
        if any(bout.outcome for bout in bouts):
            yield from (row(label, f"{bout.east} v {bout.west}. {bout.outcome}") for bout in bouts)
        else:
            yield row(label, ", ".join(f"{bout.east} v {bout.west}" for bout in bouts))
    yield from (row("" if number else "Read", told) for number, told in enumerate(card.read_as))


def for_discord(card: Card, provisional: bool = False) -> Iterator[Paragraph]:
    what = "Provisional, not to be posted:" if provisional else "For Discord,"
    for number, message in enumerate(card.discord, 1):
        yield BLANK
        yield heading(f"{what} message {number} of {len(card.discord)}:")
        yield from (Paragraph(line) for line in message.split("\n"))  # A label is never wrapped.
    if card.discord:
        yield BLANK


def tell_odds(odds: Odds) -> Iterator[Paragraph]:
    a, b = odds.a.fighter.shikona, odds.b.fighter.shikona
    yield heading(f"{a} beats {b} {odds.chance:.1%} of the time")
    yield from odds_in_detail(odds)
    yield from problem_rows(odds.problems)


def odds_in_detail(odds: Odds) -> Iterator[Paragraph]:
    a, b = odds.a.fighter.shikona, odds.b.fighter.shikona
    yield from (row(label, _contender(each)) for label, each in (("A", odds.a), ("B", odds.b)))
    usual = odds.lengths.index(max(odds.lengths))
    yield row(
        "Length",
        f"Most often {counted(usual, 'round')} ({odds.lengths[usual]:.0%}), {odds.rounds:.1f} on "
        f"average. {sum(odds.lengths[3:]):.0%} go past round 2, and {sum(odds.lengths[4:]):.0%} "
        "past round 3.",
    )
    risks = (
        f"The risk of at least one injury is {odds.a.injury_risk:.1%} for {a}, and "
        f"{odds.b.injury_risk:.1%} for {b}."
    )
    yield row("Injury", "None, in a spar." if odds.is_spar else risks)
    yield from _advice(odds)
    yield row("Assumes", "That neither uses a Focus or Fatigue Die.")


def _contender(contender: Contender) -> str:
    fighter, rikishi = contender.fighter, contender.rikishi
    parts = (
        f"{fighter.shikona} ({rikishi.rank or rikishi.status}): {fighter.line.line}",
        f"b{fighter.base_die}",
        fighter.specs and f"specs {' '.join(sorted(fighter.specs))}",
        fighter.threshold is not None
        and f"fatigue {fighter.fatigue}, threshold {fighter.threshold}",
    )
    return f"{', '.join(part for part in parts if part)}. Plays {contender.plays}."


def _advice(odds: Odds) -> Iterator[Paragraph]:
    advice, rikishi = odds.advice, odds.a.rikishi
    if advice is None or not advice.uses:
        return
    if advice.is_affordable:
        whose = f"{rikishi.shikona}'s {rikishi.tp} TP"
        cut_short = (
            f"{whose} have too many uses to try them all, so the search was cut short and may "
            "have missed a better one. The best legal uses found:"
        )
        yield row("TP", f"The best legal uses of {whose}:" if advice.is_exhaustive else cut_short)
    else:
        yield row("TP", f"{rikishi.shikona} has too few TP for a level. The best to save for:")
    for use in advice.uses:
        risk = "" if odds.is_spar else f", injury {use.risk:.1%}"
        gain = f"{100 * (use.chance - odds.chance):+.1f}"
        yield row("", f"{_use(use)}: wins {use.chance:.1%} ({gain}){risk}")


def _use(use: "TrainingOption") -> str:
    return ", ".join(filter(None, (f"Rest {use.rest}" if use.rest else "", str(use.training))))


def odds_as_json(odds: Odds) -> str:
    def side(each: Contender) -> dict[str, object]:
        who = {"id": each.rikishi.id, "shikona": each.rikishi.shikona}
        return {**who, "plays": each.plays, "injury_risk": each.injury_risk}

    uses = odds.advice.uses if odds.advice else ()
    return as_json.dumps(
        odds.basho,
        odds.settled,
        (),
        odds.problems,
        chance=odds.chance,
        rounds=odds.rounds,
        a=side(odds.a),
        b=side(odds.b),
        advice=[asdict(use) | {"training": str(use.training)} for use in uses],
    )
