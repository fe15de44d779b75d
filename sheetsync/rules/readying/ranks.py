"""The new banzuke. Rulebook: Momentum, and Banzukegai."""

from sheetsync.league.advice import Advice
from sheetsync.league.change import Rule
from sheetsync.league.problem import Cell
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.ready_events import Intai
from sheetsync.league.readying import shared_ranks
from sheetsync.league.rikishi import Field, Status
from sheetsync.league.words import some
from sheetsync.rules.career import Career
from sheetsync.rules.readying.league import ReadyingLeague, raise_momentum

OFF_THE_BANZUKE_AT, INTAI_AT = 2, 3  # Kyujo in a row.

# From the top down: a rung, and the momentum for reaching it the first time and again.
_RUNGS = (
    (Title.YOKOZUNA, "Yokozuna", 4, 0),
    (Title.OZEKI, "Ozeki", 4, 2),
    (Title.MAEGASHIRA, Division.MAKUUCHI, 4, 2),
    (Title.JURYO, Division.JURYO, 3, 2),
    (Title.MAKUSHITA, Division.MAKUSHITA, 3, 0),
)
SEKIWAKE_MOMENTUM = 2
_TAB = Cell("Banzuke")


def promotion_momentum(new: Rank, last: Rank | None, best: Rank | None) -> tuple[int, str]:
    earned = [(SEKIWAKE_MOMENTUM, "being ranked Sekiwake")] if new.title is Title.SEKIWAKE else []
    for title, rung, first, again in _RUNGS:
        if new.reaches(title):
            if not (best and best.reaches(title)):
                earned.append((first, f"a first promotion to {rung}"))
            elif not (last and last.reaches(title)):
                earned.append((again, f"re-promotion to {rung}"))
    return max(earned, key=lambda each: each[0], default=(0, ""))


def apply_banzuke(league: ReadyingLeague) -> None:
    basho, problems = league.basho, league.problems
    placings = {placing.id: placing.rank for placing in basho.banzuke}
    ranks = _typed_by_hand(league, placings)
    _warn_of_placings(league)
    leaving = {event.id for event in basho.events if isinstance(event, Intai)}
    left_out = []
    for career in league:
        rikishi = career.now
        if rikishi.id in ranks:
            career.set(Field.RANK, ranks[rikishi.id], Rule.BANZUKE, f"The {basho.name} banzuke")
            returns = rikishi.status is Status.BANZUKEGAI
            career.set(
                Field.STATUS,
                Status.ACTIVE,
                Rule.BANZUKE,
                f"{'Back on' if returns else 'On'} the banzuke",
            )
        elif rikishi.id in basho.left_off and rikishi.status is Status.ACTIVE:
            reason = f"Left off the {basho.name} banzuke"
            leave_the_banzuke(career, Status.BANZUKEGAI, Rule.BANZUKE, reason)
        elif placings and rikishi.status is Status.ACTIVE and rikishi.id not in leaving:
            if rikishi.kyujo_streak >= OFF_THE_BANZUKE_AT:
                reason = f"Left off the banzuke after {rikishi.kyujo_streak} kyujo in a row"
                leave_the_banzuke(career, Status.BANZUKEGAI, Rule.BANZUKE, reason)
            elif rikishi.id not in basho.joining:
                left_out.append(rikishi.shikona)
        if career.now.status is Status.ACTIVE:
            _follow_rank(career, league)
    if left_out:
        problems.warn(
            _TAB,
            f"Active, but not on the {basho.name} banzuke: {some(left_out, 20)}. The old rank "
            f"stays.",
        )
    elif not placings:
        problems.warn(_TAB, f"There is no banzuke for {basho.name}, so ranks stay as they are.")


def _warn_of_placings(league: ReadyingLeague) -> None:
    basho, problems = league.basho, league.problems
    for first, other in shared_ranks(basho.banzuke):
        problems.warn(
            other.at, Advice(f"{other.rank} is given twice, here and ", first.at.pointer, ".")
        )
    for placing in basho.banzuke:
        career = league.careers.get(placing.id)
        if career and career.now.status is Status.RETIRED:
            problems.warn(
                placing.at,
                f"{career.now.shikona} has retired, so is given no rank. To bring them back, set "
                "their Status in the roster.",
            )


def _typed_by_hand(league: ReadyingLeague, placings: dict[str, Rank]) -> dict[str, Rank]:
    """The banzuke, with any rank typed in the roster since, or on an amateur's row."""
    amateurs = (each.now for each in league if each.now.status is Status.AMATEUR)
    edited = (each.after for each in league.basho.edits if each.after.rank != each.before.rank)
    off = league.basho.left_off
    ranks = {each.id: each.rank for each in amateurs if each.rank and each.id not in off} | placings
    return ranks | {each.id: each.rank for each in edited if each.rank}


def _follow_rank(career: Career, league: ReadyingLeague) -> None:
    new, opening = career.now.rank, league.opening[career.now.id]
    if new is None:
        return
    # The rank last fought at, in case the new one has been typed into the roster already.
    last = league.basho.last_ranks.get(
        opening.id, None if opening.status is Status.AMATEUR else opening.rank
    )
    best = opening.with_values({Field.RANK: last}).best_rank
    points, cause = promotion_momentum(new, last, best)
    raise_momentum(career, points, Rule.MOMENTUM, f"{points} for {cause}")
    highest = min(filter(None, (best, new)), key=lambda rank: rank.order)
    career.set(Field.HIGHEST_RANK, highest, Rule.BANZUKE, "The highest rank so far")


def leave_the_banzuke(career: Career, status: Status, rule: Rule, reason: str) -> None:
    career.set(Field.HIGHEST_RANK, career.now.best_rank, rule, "The highest rank so far")
    career.set(Field.RANK, None, rule, reason)
    career.set(Field.STATUS, status, rule, reason)
