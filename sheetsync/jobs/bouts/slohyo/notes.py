"""What a slohyo says: a line for each bout to the gyoji, and its account to Discord."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetsync.dohyo import account
from sheetsync.dohyo.contest import Contest
from sheetsync.jobs.bouts.card import Card, CardBout, in_sections
from sheetsync.jobs.bouts.current_basho import CurrentBasho
from sheetsync.league.advice import Advice, NextStep, Option
from sheetsync.league.bout import day_name
from sheetsync.league.words import counted, for_discord, listed


class Called(NamedTuple):
    """A bout that a run has looked at."""

    contest: Contest
    faulty: tuple[str, ...] = ()  # The rikishi it waits for whose forms came but cannot be used.
    has_new_dice: bool = False


class Account(NamedTuple):
    """A bout's rounds, in Discord's markdown."""

    lines: tuple[str, ...]
    owing: tuple[str, ...]  # The IDs of those who have yet to send part 2.


def totals(
    called: Sequence[Called], idle: int, later: int, is_blind: bool = False
) -> Iterator[str]:
    unseen = sum(each.has_new_dice for each in called) if is_blind else 0
    seen = (each.contest for each in called if not (is_blind and each.has_new_dice))
    decided = [contest.bout for contest in seen if not contest.waits_for]
    rows = f"Fills in {counted(len(decided), 'row')} of Matches"
    if unseen:
        yield f"Rolls the dice for {counted(unseen, 'bout')}. Nobody sees them until it is written."
    if forfeits := sum(bout.is_forfeit for bout in decided):
        yield f"{rows}, {forfeits} by forfeit. If one was fought live, enter its result first."
    elif decided or not unseen:
        yield f"{rows}." if decided else "No bout is decided."
    if idle:
        yield f"Leaves {counted(idle, 'bout')} for which nobody has sent a form."
    if later:
        yield f"Leaves {counted(later, 'bout')} with forms waiting for a later deadline."


def card_of(current: CurrentBasho, called: Sequence[Called]) -> Card:
    contests = [each.contest for each in called]
    bouts = tuple(_billed(current, each) for each in called)
    told = (each for each in contests if each.exchanges or not each.waits_for)
    messages = in_sections((*_account(current, each), *_to_ping(current, each)) for each in told)
    is_waiting = any(each.waits_for and each.exchanges for each in contests)
    advice = (
        Advice(
            "Run this again as part 2 comes in, and with ",
            Option("part 2 deadline"),
            " after 24 hours.",
        )
        if is_waiting
        else Advice("To apply the results: ", NextStep("sync"))
    )
    return Card("Slohyo", bouts, messages, advice, bool(current.reading.setup.dice_seed))


def blind_card(current: CurrentBasho, called: Sequence[Called]) -> Card:
    """It tells which bouts are run, and not how far they go or who wins."""
    bouts = ((each.has_new_dice, _billed(current, each)) for each in called)
    blind = (
        CardBout(bout.day, bout.east, bout.west, outcome="It is run.") if is_run else bout
        for is_run, bout in bouts
    )
    return Card("Slohyo", tuple(blind), ())


def accounts(current: CurrentBasho, called: Sequence[Called]) -> tuple[Account, ...]:
    news = (each.contest for each in called if each.has_new_dice or not each.contest.waits_for)
    return tuple(Account(tuple(_account(current, each)), each.waits_for) for each in news)


def _billed(current: CurrentBasho, called: Called) -> CardBout:
    name, contest, faulty = current.directory.shikona, called.contest, called.faulty
    why = f" See the warning on what {listed(map(name, faulty))} sent." if faulty else ""
    return replace(
        current.on_the_card(contest.bout),
        waits_for=tuple(map(name, contest.waits_for)),
        outcome=_outcome(contest, name) + why,
    )


def _outcome(contest: Contest, name: Callable[[str], str]) -> str:
    bout = contest.bout
    if contest.waits_for:
        part = 2 if contest.exchanges else 1
        return f"Waits for part {part} from {listed(map(name, contest.waits_for))}."
    if bout.winner is None:
        return "Both lose by forfeit."
    length = "" if bout.is_forfeit else f" in {counted(bout.rounds, 'round')}"
    return f"{name(bout.winner)} wins by {account.kimarite_in_words(bout.kimarite)}{length}."


def _account(current: CurrentBasho, contest: Contest) -> Iterator[str]:
    def name(key: str) -> str:
        return for_discord(current.directory.shikona(key))

    bout = contest.bout
    yield f"**{day_name(bout.day)} slohyo: {name(bout.east.id)} v {name(bout.west.id)}**"
    yield from account.rounds(contest)
    yield f"**{_outcome(contest, name)}**"
    for side in () if contest.waits_for else bout.sides:
        if not current.opening(side.id).is_bot and (
            costs := list(account.costs(side, bout.rounds))
        ):
            yield f"{name(side.id)}: {'; '.join(costs)}."


def _to_ping(current: CurrentBasho, contest: Contest) -> Iterator[str]:
    players = (current.reading.roster.get(key) or current.opening(key) for key in contest.waits_for)
    if who := listed(for_discord(each.player.lstrip("@") or each.shikona) for each in players):
        yield f"To ping: {who}. Please send part 2 within 24 hours."
