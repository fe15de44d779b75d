"""What a slohyo says: a line for each bout to the gyoji, and its account to Discord."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetsync.dohyo import account
from sheetsync.dohyo.contest import Contest
from sheetsync.jobs.bouts.card import Card, CardBout, in_sections
from sheetsync.jobs.bouts.current_basho import CurrentBasho
from sheetsync.jobs.core.planner import Planner
from sheetsync.league.advice import Advice, NextStep, Option
from sheetsync.league.bout import Bout, day_name
from sheetsync.league.problem import NOWHERE
from sheetsync.league.words import counted, for_discord, listed
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import slohyo


class Called(NamedTuple):
    """A bout that a run has looked at."""

    contest: Contest
    faulty: tuple[str, ...]  # The rikishi it waits for whose forms came but cannot be used.
    is_news: bool  # This run rolls dice for it, or plays moves that were sealed.
    sealed: Mapping[str, Row]  # By rikishi, the sealed forms that it needs and was not given.

    @property
    def late(self) -> tuple[str, ...]:
        return tuple(key for key in self.contest.waits_for if key not in self.sealed)


class Account(NamedTuple):
    """A bout's rounds, in Discord's markdown."""

    lines: tuple[str, ...]
    owing: tuple[str, ...]  # The IDs of those who have yet to send part 2.


def totals(
    called: Sequence[Called], idle: int, later: int, is_blind: bool = False
) -> Iterator[str]:
    unseen = sum(each.is_news for each in called) if is_blind else 0
    seen = (each.contest for each in called if not (is_blind and each.is_news))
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


def send_to_the_bot(planner: Planner, called: Sequence[Called], is_due: bool) -> None:
    if count := sum(bool(each.sealed) and not each.late for each in called):
        told = (
            f"Leaves {counted(count, 'bout')} waiting, as the moves are sealed in the Discord bot. "
            f"Run {'them' if count > 1 else 'it'} from the bot, with /gyoji slohyo."
        )
        if is_due:
            planner.reading.problems.warn(NOWHERE, told)
        else:
            planner.note(told)


def warn_of_lost(current: CurrentBasho, called: Sequence[Called]) -> None:
    for key, row in (pair for each in called for pair in each.sealed.items()):
        who = current.directory.shikona(key)
        current.reading.problems.warn(
            row.at(slohyo.SEALED),
            f"The bot does not have this form of {who}'s: its outbox file has been lost, or the "
            f"row has been changed. Have {who} send it again with /slohyo, or clear this row.",
        )


def warn_of_those_fighting(
    current: CurrentBasho, put_off: Sequence[Bout], fighting: Container[str]
) -> None:
    ids = dict.fromkeys(side.id for bout in put_off for side in bout.sides if side.id in fighting)
    if names := list(map(current.directory.shikona, ids)):
        current.reading.problems.warn(
            NOWHERE,
            f"Leaves {counted(len(put_off), 'bout')} alone, as {listed(names)} "
            f"{'are' if names[1:] else 'is'} fighting live now. Run this again afterwards.",
        )


def card_of(current: CurrentBasho, called: Sequence[Called]) -> Card:
    bouts = tuple(_billed(current, each) for each in called)
    told = (each for each in called if each.contest.exchanges or not each.contest.waits_for)
    messages = in_sections((*_account(current, each), *_to_ping(current, each)) for each in told)
    is_waiting = any(each.late and each.contest.exchanges for each in called)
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
    bouts = ((each.is_news, _billed(current, each)) for each in called)
    blind = (
        CardBout(bout.day, bout.east, bout.west, outcome="It is run.") if is_run else bout
        for is_run, bout in bouts
    )
    return Card("Slohyo", tuple(blind), ())


def accounts(current: CurrentBasho, called: Sequence[Called]) -> tuple[Account, ...]:
    news = (each for each in called if each.is_news or not each.contest.waits_for)
    return tuple(Account(tuple(_account(current, each)), each.late) for each in news)


def _billed(current: CurrentBasho, called: Called) -> CardBout:
    name, contest, faulty = current.directory.shikona, called.contest, called.faulty
    why = f" See the warning on what {listed(map(name, faulty))} sent." if faulty else ""
    return replace(
        current.on_the_card(contest.bout),
        waits_for=tuple(map(name, contest.waits_for)),
        outcome=_outcome(called, name) + why,
    )


def _outcome(called: Called, name: Callable[[str], str]) -> str:
    contest, bout = called.contest, called.contest.bout
    if called.sealed and not called.late:
        return f"Waits for the moves that {listed(map(name, called.sealed))} sealed in the bot."
    if contest.waits_for:
        part = 2 if contest.exchanges else 1
        return f"Waits for part {part} from {listed(map(name, contest.waits_for))}."
    if bout.winner is None:
        return "Both lose by forfeit."
    length = "" if bout.is_forfeit else f" in {counted(bout.rounds, 'round')}"
    return f"{name(bout.winner)} wins by {account.kimarite_in_words(bout.kimarite)}{length}."


def _account(current: CurrentBasho, called: Called) -> Iterator[str]:
    def name(key: str) -> str:
        return for_discord(current.directory.shikona(key))

    contest, bout = called.contest, called.contest.bout
    yield f"**{day_name(bout.day)} slohyo: {name(bout.east.id)} v {name(bout.west.id)}**"
    yield from account.rounds(contest)
    yield f"**{_outcome(called, name)}**"
    for side in () if contest.waits_for else bout.sides:
        if not current.opening(side.id).is_bot and (
            costs := list(account.costs(side, bout.rounds))
        ):
            yield f"{name(side.id)}: {'; '.join(costs)}."


def _to_ping(current: CurrentBasho, called: Called) -> Iterator[str]:
    players = (current.reading.roster.get(key) or current.opening(key) for key in called.late)
    if who := listed(for_discord(each.player.lstrip("@") or each.shikona) for each in players):
        yield f"To ping: {who}. Please send part 2 within 24 hours."
